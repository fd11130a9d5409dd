// Writes the layer between the C library and the classes in src, from schema/api.json.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { type Dimension, PACKAGE } from '../paths.js';
import { readApi } from './api.js';
import { emitCalls, emitExportTypes, exportedFunctions } from './calls.js';
import { OTHER_EXPORTS, RAW_INPUTS, RAW_OUTPUTS, RAW_UNPUBLISHED } from './conventions.js';
import { Records } from './records.js';
import { emitLayoutChecks } from './wasm.js';

const NOTE = '// Made from schema/api.json by tools/generator.';

/** A file that has not changed keeps its time, so that nothing is linked again. */
function write(name: string, ...parts: string[]): void {
  const path = join(PACKAGE, name);
  const text = `${parts.join('\n')}\n`;
  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
}

export function generate(dimension: Dimension): void {
  const api = readApi(dimension);
  const records = new Records(api);
  const calls = emitCalls(records);
  for (const type of RAW_INPUTS) records.formOf(type).input();
  for (const type of RAW_OUTPUTS) records.formOf(type).output();
  for (const type of RAW_UNPUBLISHED) records.formOf(type);

  const folder = `src/${dimension}d/generated`;
  const classes = "import type * as api from '../index.js';";
  const helpers = ["import * as k from '../marshal.js';", "import * as v from '../values.js';"];
  const shared = [NOTE, classes, ...helpers, "import { raw } from '../instance.js';", "import type * as t from './types.js';"];
  const ownNames = (text: string, prefix: string) => text.replace(new RegExp(String.raw`(?<![\w'])${prefix}\.(?=\w)`, 'g'), '');
  write(`${folder}/types.ts`, NOTE, classes, ...helpers.map((line) => line.replace('import', 'import type')), '',
    ownNames(records.emitTypes(), 't'));
  write(`${folder}/index.ts`, NOTE, `export type { ${records.exportedTypes().join(', ')} } from './types.js';`);
  write(`${folder}/records.ts`, ...shared, '', ownNames(records.emitCodecs(), 'r'));
  write(`${folder}/calls.ts`, ...shared, "import * as r from './records.js';",
    "import type { WorldBase } from '../world-base.js';", '', 'export const checked = k.failureCheck(r.error);', '', calls);
  write(`${folder}/exports.ts`, NOTE, emitExportTypes(api));
  write(`${folder}/binary.d.ts`, 'export declare const base64: string;');

  const exports = [...OTHER_EXPORTS, ...exportedFunctions(api).map(({ cName }) => cName)];
  write(`generated/exports${dimension}d.json`, JSON.stringify(exports.map((name) => `_${name}`)));
  write(`generated/layout${dimension}d.c`, NOTE, emitLayoutChecks(api));
}
