// The packed archive, installed outside the checkout, with a game and the manual's samples as its users.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { PACKAGE, ROOT } from '../tools/paths.js';

const folder = mkdtempSync(join(tmpdir(), 'eider-game-'));

const samples = [join(PACKAGE, 'README.md'), join(ROOT, 'docs/javascript.md')]
  .flatMap((path) => [...readFileSync(path, 'utf8').matchAll(/^```ts\n([^]*?)^```$/gm)].map(([, code = '']) => code));

function output(command: string, ...words: string[]): string {
  const { status, stdout, stderr } = spawnSync(command, words, { cwd: folder, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
  return stdout.trim();
}

before(() => {
  const write = (name: string, text: string): void => { writeFileSync(join(folder, name), text); };
  write('package.json', JSON.stringify({ private: true, type: 'module' }));
  const archive = output('npm', 'pack', PACKAGE, '--ignore-scripts', '--silent');
  output('npm', 'install', `./${archive}`, '--prefix', '.', '--offline', '--no-audit', '--no-fund');

  // With neither the browser's types nor Node's, the package's own must stand alone.
  write('tsconfig.json', JSON.stringify({ compilerOptions: { strict: true, module: 'nodenext', target: 'es2022', lib: ['es2022'], types: [] } }));
  write('console.d.ts', 'declare const console: { log(...values: unknown[]): void };');
  copyFileSync(join(PACKAGE, 'test/support/game.ts'), join(folder, 'game.ts'));
  samples.forEach((code, index) => { write(`sample${index}.ts`, code); });
});

after(() => { rmSync(folder, { recursive: true }); });

// This one needs no WebAssembly, so the lint runs it too. The others run what it compiles.
test('a game and the samples type-check', () => {
  assert.equal(output(process.execPath, join(PACKAGE, 'node_modules/typescript/bin/tsc')), '');
});

test('the game runs', () => {
  assert.equal(output(process.execPath, 'game.js'), '3 of 3 crates fell');
  assert.ok(existsSync(join(folder, 'node_modules/eider-physics/LICENSE')));
});

test('each sample prints what its comments say', () => {
  assert.ok(samples.length > 1);
  samples.forEach((code, index) => {
    const promised = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => line);
    assert.equal(output(process.execPath, `sample${index}.js`), promised.join('\n'), code);
  });
});
