// Builds dist. With --types-only it leaves out the WebAssembly, and so needs no Emscripten.
import { spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { delimiter, join } from 'node:path';

import { generate } from './generator/generate.js';
import { BUILD, type Dimension, DIMENSIONS, PACKAGE, ROOT } from './paths.js';

const DIST = join(PACKAGE, 'dist');
const WASM = join(BUILD, 'wasm');

// Debian's Emscripten looks for its own modules here, which only Debian's Node knows.
const NODE_PATH = [process.env.NODE_PATH, '/usr/share/nodejs'].filter(Boolean).join(delimiter);

function run(command: string, ...words: string[]): void {
  const { status, error } = spawnSync(command, words, { cwd: PACKAGE, stdio: 'inherit', env: { ...process.env, NODE_PATH } });
  if (status === 0) return;
  console.error(`${[command, ...words].join(' ')} failed${error ? `: ${error.message}` : ''}`);
  process.exit(1);
}

/** src/shared is compiled into each dimension's folder, as the engine's own shared source is. */
function compileTypeScript(dimension: Dimension): void {
  generate(dimension);
  run(process.execPath, 'node_modules/typescript/bin/tsc', '--project', `src/${dimension}d`);
  cpSync(join(DIST, 'shared'), join(DIST, `${dimension}d`), { recursive: true });
  rmSync(join(DIST, 'shared'), { recursive: true });
}

function compileEngine(): void {
  if (!existsSync(join(WASM, 'Makefile'))) {
    run('emcmake', 'cmake', '-S', '.', '-B', WASM, '-G', 'Unix Makefiles', '--log-level=WARNING',
      '-DCMAKE_BUILD_TYPE=Release', '-DCMAKE_C_FLAGS_RELEASE=-O3 -DNDEBUG', '-DCMAKE_TARGET_MESSAGES=OFF');
  }
  run('cmake', '--build', WASM, '--parallel', process.env.JOBS ?? String(availableParallelism()));
}

/** As text in a module, it needs nothing of a bundler or a server. */
function embed(dimension: Dimension): void {
  const base64 = readFileSync(join(WASM, `eider${dimension}d.wasm`), 'base64');
  writeFileSync(join(DIST, `${dimension}d/generated/binary.js`), `export const base64 = '${base64}';\n`);
}

rmSync(DIST, { recursive: true, force: true });
DIMENSIONS.forEach(compileTypeScript);
if (!process.argv.includes('--types-only')) {
  compileEngine();
  DIMENSIONS.forEach(embed);
  copyFileSync(join(ROOT, 'LICENSE'), join(PACKAGE, 'LICENSE'));
}
