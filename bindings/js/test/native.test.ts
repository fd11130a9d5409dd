// The same bits as the native build.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

import * as Eider2 from 'eider-physics/2d';
import * as Eider3 from 'eider-physics/3d';

import { BUILD, PACKAGE, ROOT } from '../tools/paths.js';
import { type Action, bodyNamed, buildWorld, explosionOf, parseScene, throwOf } from '../web/scene.js';
import { run } from './support/checks.js';

const STEPS = 240;
const folder = mkdtempSync(join(tmpdir(), 'eider-'));
after(() => { rmSync(folder, { recursive: true }); });

const output = (command: string, ...words: string[]): string => execFileSync(command, words, { encoding: 'utf8' });

for (const [dimension, engine] of [['2', Eider2], ['3', Eider3]] as const) {
  const stepSave = join(folder, `step_save_${dimension}d`);
  output(process.env.CC ?? 'cc', `-DED_DIM=${dimension}`, '-I', join(ROOT, 'include'), '-I', join(ROOT, 'src'),
    join(PACKAGE, 'test/support/step_save.c'), join(BUILD, 'libeider.a'), '-lm', '-pthread', '-o', stepSave);
  const fixture = join(ROOT, `tests/fixtures/version_1_${dimension}d.eider`);
  for (const simd of ['wasm', 'scalar'] as const) {
    test(`a ${dimension}D save with every feature steps alike on the ${simd} kernels, and goes back`, () => {
      const world = new engine.World({ simd });
      world.load(readFileSync(fixture));
      assert.equal(world.simd, simd);
      run(world, STEPS / 2);
      writeFileSync(join(folder, 'half'), world.save());
      run(world, STEPS / 2);
      assert.equal(world.hash(), output(stepSave, fixture, String(STEPS)));
      assert.equal(world.hash(), output(stepSave, join(folder, 'half'), String(STEPS / 2)));
    });
  }
}

function act(world: Eider2.World, action: Action): void {
  if (action.do === 'explode') world.explode(explosionOf(action));
  else {
    const boomerang = bodyNamed(world, action.body);
    if (boomerang.boomerangPhase === 'ready') boomerang.throwBoomerang(throwOf(world, action));
  }
}

for (const name of ['duck-pond', 'hello-world', 'explosion', 'boomerang']) {
  test(`${name}, built through the API, has the hash that eider run gives`, () => {
    const path = join(ROOT, `scenes/${name}.json`);
    const file = parseScene(readFileSync(path, 'utf8'));
    const world = buildWorld(file.dimensions === 2 ? Eider2 : Eider3, file);
    for (let step = 1; step <= STEPS; ++step) {
      for (const action of file.actions ?? []) if (action.step === step) act(world as Eider2.World, action);
      world.step();
    }
    const report = JSON.parse(output(join(BUILD, 'eider'), 'run', path, '--json', `--steps=${STEPS}`)) as { hash: string };
    assert.equal(world.hash(), report.hash);
  });
}
