import * as Eider from 'eider-physics/3d';
import * as THREE from 'three';

import type { Demo } from '../demo.js';
import { bodyNamed, buildWorld, type SceneFile } from '../scene.js';
import { View3d } from '../view3d.js';
import { Fades } from './fades.js';

const LOST_BELOW = -8; // m
const LEAST_SPLASH = 0.8; // m/s

export function duckPond(file: SceneFile, canvas: HTMLCanvasElement): Demo {
  const world = buildWorld(Eider, file);
  const view = new View3d(world, file, canvas);
  const ducks = world.bodies.filter((body) => body.type === 'dynamic');
  const floatPoints = bodyNamed(world, 'springy').floats;
  const countOnPoints = (): number => ducks.filter((duck) => duck.floats).length;
  const splashes = new Fades(view.scene, 0.9);

  return {
    world,
    view,
    help: 'Drag anywhere else to look round.',
    press: (pointer) => view.grab(pointer),
    afterStep() {
      for (const { point } of world.waterEvents.filter(({ speed }) => speed > LEAST_SPLASH)) {
        splashes.add(new THREE.RingGeometry(0.6, 0.66, 48).rotateX(-Math.PI / 2), 0xffffff, { ...point, y: point.y + 0.03 });
      }
      for (const duck of ducks.filter(({ position }) => position.y < LOST_BELOW)) {
        duck.teleport([0, 3, 0]);
        duck.velocity = [0, 0, 0];
      }
    },
    animate: (seconds) => { splashes.animate(seconds); },
    status: () => `${ducks.length - countOnPoints()} on true buoyancy, ${countOnPoints()} on float points`,
    action: {
      key: 'KeyB',
      label: () => countOnPoints() < ducks.length ? 'Use float points' : 'Use true buoyancy',
      run() {
        const floats = countOnPoints() < ducks.length ? floatPoints : null;
        for (const duck of ducks) duck.floats = floats;
      },
    },
  };
}
