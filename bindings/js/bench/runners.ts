// One scene in each engine, with its default solver and with sleep off.
import RAPIER from '@dimforge/rapier3d-simd-compat';
import * as Eider from 'eider-physics/3d';

import { buildWorld, type SceneFile } from '../web/scene.js';

export interface Runner {
  step(): void;
  /** In the file's order. */
  states(): { position: Eider.Vec; velocity: Eider.Vec }[];
  dispose(): void;
}

await RAPIER.init();

export function startEider(file: SceneFile): Runner {
  const world = buildWorld(Eider, file);
  return { step: () => { world.step(1 / 60); }, states: () => world.bodies, dispose: () => { world.dispose(); } };
}

function colliderOf(shape: SceneFile['bodies'][number]['shapes'][number]): RAPIER.ColliderDesc | null {
  const { type, radius = 0, height = 0, size: [x = 0, y = 0, z = 0] = [], points = [] } = shape;
  if (type === 'box') return RAPIER.ColliderDesc.cuboid(x / 2, y / 2, z / 2);
  if (type === 'sphere') return RAPIER.ColliderDesc.ball(radius);
  if (type === 'capsule') return RAPIER.ColliderDesc.capsule(height / 2 - radius, radius);
  return type === 'hull' ? RAPIER.ColliderDesc.convexHull(new Float32Array(points.flat())) : null;
}

export function startRapier(file: SceneFile): Runner {
  const world = new RAPIER.World(new RAPIER.Vector3(...file.gravity as [number, number, number]));
  world.timestep = 1 / 60;
  const bodies = file.bodies.map(({ type, position, shapes }) => {
    const kind = type === 'static' ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic();
    const body = world.createRigidBody(kind.setTranslation(...position as [number, number, number]).setCanSleep(false));
    for (const shape of shapes) {
      const collider = colliderOf(shape);
      if (!collider) throw new Error(`Rapier has no such ${shape.type}`);
      world.createCollider(collider.setDensity(shape.density ?? 0).setFriction(shape.friction ?? 0), body);
    }
    return body;
  });
  return {
    // World.step also visits each of its JavaScript objects, which is no part of the physics.
    step: () => {
      world.physicsPipeline.step(world.gravity, world.integrationParameters, world.islands, world.broadPhase,
        world.narrowPhase, world.bodies, world.colliders, world.softBodies, world.impulseJoints,
        world.multibodyJoints, world.ccdSolver);
    },
    states: () => bodies.map((body) => ({ position: body.translation(), velocity: body.linvel() })),
    dispose: () => { world.free(); },
  };
}
