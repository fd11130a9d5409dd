import * as Eider from 'eider-physics/2d';
import * as THREE from 'three';

import type { Demo } from '../demo.js';
import { buildWorld, explosionOf, firstAction, type SceneFile } from '../scene.js';
import { flatMesh, View2d } from '../view2d.js';
import { Fades } from './fades.js';

function makeHills(): THREE.Mesh[] {
  return Array.from({ length: 13 }, (_, i) => {
    const isFar = i % 2 === 0;
    return flatMesh(new THREE.CircleGeometry(7, 96, 0, Math.PI), isFar ? 0xbcdcd8 : 0xaed3b4, isFar ? -2 : -1)
      .translateX(4.7 * (i - 6)).translateY((isFar ? -4 : -5.3) + 0.5 * Math.sin(2.4 * i));
  });
}

export function explosion(file: SceneFile): Demo {
  const world = buildWorld(Eider, file);
  const view = new View2d(world, file);
  const options = explosionOf(firstAction(file, 'explode'));
  const flashes = new Fades(view.scene, 0.45);
  let status = '';
  view.scene.add(...makeHills());

  function flash({ x, y }: Eider.Vec, radius = 1): void {
    flashes.add(new THREE.RingGeometry(0.95 * radius, radius, 64), 0xffffff, { x, y, z: 5 });
    flashes.add(new THREE.CircleGeometry(0.55 * radius, 48), 0xff7a2e, { x, y, z: 6 });
    flashes.add(new THREE.CircleGeometry(0.33 * radius, 48), 0xffe066, { x, y, z: 7 });
  }

  return {
    world,
    view,
    help: 'Hold Shift to drag a body.',
    press(pointer) {
      if (pointer.shiftKey) return view.grab(pointer);
      const position = view.pointAt(pointer);
      const { length } = world.explode({ ...options, position });
      status = `${length} ${length === 1 ? 'body' : 'bodies'} pushed`;
      flash(position, options.radius);
      return {};
    },
    animate: (seconds) => { flashes.animate(seconds); },
    status: () => status,
  };
}
