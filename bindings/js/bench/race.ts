// Races Rapier on the pyramid and the rubble of bench/workloads.py. docs/javascript.md has the method.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { ROOT } from '../tools/paths.js';
import { parseScene, type SceneFile } from '../web/scene.js';
import { type Runner, startEider, startRapier } from './runners.js';

interface Workload {
  file: SceneFile;
  steps: number;
}

/** A fast wrong answer is worth nothing, so each scene has a measure of error. */
const ERRORS: Record<string, { name: string; of: (runner: Runner, file: SceneFile) => number }> = {
  pyramid: {
    name: 'worst drift, m',
    of: (runner, file) => Math.max(...runner.states().map(({ position }, index) => {
      const [x = 0, y = 0, z = 0] = file.bodies[index]?.position as number[];
      return Math.hypot(position.x - x, position.y - y, position.z - z);
    })),
  },
  rubble: {
    name: 'mean speed, m/s',
    of: (runner, file) => runner.states().reduce((sum, { velocity: { x, y, z } }) => sum + Math.hypot(x, y, z), 0)
      / file.bodies.filter(({ type }) => !type).length,
  },
};

const DESCRIBE = `
import json, random, sys, workloads
work = workloads.Workload(3, float(sys.argv[2]), random.Random(1))
getattr(workloads, sys.argv[1])(work)
print(work.steps, json.dumps(work.document()), sep="\\n")`;

function describe(scene: string, size: string): Workload {
  const options = { cwd: join(ROOT, 'bench'), encoding: 'utf8', maxBuffer: 1 << 28 } as const;
  const [steps, text = ''] = execFileSync('python3', ['-B', '-c', DESCRIBE, scene, size], options).split('\n');
  return { file: parseScene(text), steps: Number(steps) };
}

const { values: options } = parseArgs({
  options: {
    size: { type: 'string', default: '1' },
    repeats: { type: 'string', default: '3' },
    cpu: { type: 'boolean', default: false },
  },
});

function milliseconds(): number {
  if (!options.cpu) return performance.now();
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The engines take turns, ten steps each, so that both meet the same noise and each has a warm cache. */
function timeSteps(runners: Runner[], steps: number): number[] {
  const times = runners.map(() => 0);
  for (let done = 0; done < steps; done += 10) {
    runners.forEach((runner, index) => {
      const start = milliseconds();
      for (let step = done; step < Math.min(done + 10, steps); ++step) runner.step();
      times[index] = (times[index] ?? 0) + (milliseconds() - start) / steps;
    });
  }
  return times;
}

function race(scene: string, error: (typeof ERRORS)[string]): void {
  const { file, steps } = describe(scene, options.size);
  let best = [Infinity, Infinity];
  let errors: number[] = [];
  for (let repeat = 0; repeat < Number(options.repeats); ++repeat) {
    const runners = [startEider(file), startRapier(file)];
    best = timeSteps(runners, steps).map((time, index) => Math.min(time, best[index] ?? time));
    errors = runners.map((runner) => error.of(runner, file));
    for (const runner of runners) runner.dispose();
  }
  const [own = 0, rival = 0] = best;
  const cells = [scene, file.bodies.length, own.toFixed(2), rival.toFixed(2), `${(rival / own).toFixed(2)}×`,
    `${errors.map((value) => value.toPrecision(2)).join(' and ')} (${error.name})`];
  console.log(`| ${cells.join(' | ')} |`);
}

console.log('| Scene | Bodies | Eider, ms | Rapier, ms | Speed | Their errors |\n|---|---|---|---|---|---|');
for (const [scene, error] of Object.entries(ERRORS)) race(scene, error);
