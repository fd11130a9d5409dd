// The package keeps up with the C API.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { version } from 'eider-physics/3d';

import { readApi } from '../tools/generator/api.js';
import { LEFT_OUT } from '../tools/generator/conventions.js';
import { DIMENSIONS, PACKAGE } from '../tools/paths.js';

const readFolder = (folder: string): string => readdirSync(folder)
  .filter((name) => name.endsWith('.ts'))
  .map((name) => readFileSync(join(folder, name), 'utf8')).join('\n');

const matches = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, name = '']) => name);

for (const dimension of DIMENSIONS) {
  test(`each public ${dimension}D function is called from src, or is left out for a reason`, () => {
    const declared = readApi(dimension).functions.map(({ name }) => name);
    const source = readFolder(join(PACKAGE, 'src/shared')) + readFolder(join(PACKAGE, `src/${dimension}d`));
    const records = readFileSync(join(PACKAGE, `src/${dimension}d/generated/records.ts`), 'utf8');
    const called = new Set(matches(source + records, /\b(?:c|raw)\.(\w+)/g));
    assert.deepEqual(declared.filter((name) => !called.has(name)).sort(), Object.keys(LEFT_OUT).sort());
  });
}

test('the package has the engine\'s version', () => {
  assert.equal((JSON.parse(readFileSync(join(PACKAGE, 'package.json'), 'utf8')) as { version: string }).version, version);
});
