// Builds the demos' page as static files, and serves them.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { context } from 'esbuild';

import { BUILD, PACKAGE, ROOT } from './paths.js';

export const PAGE = join(BUILD, 'web');

/** Listens on this machine alone. A port of 0 takes any that is free. */
export async function servePage(port?: number): Promise<{ url: string; close: () => Promise<void> }> {
  for (const name of ['index.html', 'style.css']) cpSync(join(PACKAGE, 'web', name), join(PAGE, name));
  for (const [, name = ''] of readFileSync(join(PAGE, 'index.html'), 'utf8').matchAll(/href="#([\w-]+)"/g)) {
    cpSync(join(ROOT, `scenes/${name}.json`), join(PAGE, `scenes/${name}.json`));
  }
  const bundler = await context({
    entryPoints: [join(PACKAGE, 'web/main.ts')], outdir: PAGE, bundle: true, minify: true, format: 'esm', target: 'es2022',
  });
  await bundler.rebuild();
  const server = await bundler.serve({ host: '127.0.0.1', port, servedir: PAGE });
  return { url: `http://127.0.0.1:${server.port}/`, close: () => bundler.dispose() };
}
