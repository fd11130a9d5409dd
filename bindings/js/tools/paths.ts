import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PACKAGE = fileURLToPath(new URL('..', import.meta.url));
export const ROOT = resolve(PACKAGE, '../..');

/** The native build. The modules and the page are built in folders inside it. */
export const BUILD = resolve(ROOT, process.env.BUILD ?? 'build');

export const DIMENSIONS = [2, 3] as const;
export type Dimension = (typeof DIMENSIONS)[number];
