import * as Eider from 'eider-physics/3d';

import type { Demo } from '../demo.js';
import { buildWorld, type SceneFile } from '../scene.js';
import { View3d } from '../view3d.js';

const LOST_BELOW = -15; // m

export function helloWorld(file: SceneFile, canvas: HTMLCanvasElement): Demo {
  const world = buildWorld(Eider, file);
  const view = new View3d(world, file, canvas);
  const starts = world.bodies.map((body) => ({ body, pose: body.pose }));
  return {
    world,
    view,
    help: 'Drag anywhere else to look round.',
    press: (pointer) => view.grab(pointer),
    afterStep() {
      for (const { body, pose } of starts.filter((start) => start.body.position.y < LOST_BELOW)) {
        body.teleport({ ...pose.position, y: 6 }, pose.rotation);
        body.velocity = body.angularVelocity = [0, 0, 0];
      }
    },
  };
}
