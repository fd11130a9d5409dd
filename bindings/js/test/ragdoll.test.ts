// Ragdolls.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import * as flat from 'eider-physics/2d';
import { Geometry, Ragdoll, Rotation, World } from 'eider-physics/3d';

import { near, present, run } from './support/checks.js';

test('a humanoid is held up, follows a pose, and keeps its velocity when it goes limp', () => {
  const world = new World();
  const bones = Ragdoll.humanoid(1.8, 80);
  const ragdoll = world.createRagdoll({ bones });
  const pose = ragdoll.getPose();
  const head = present(ragdoll.getBone(bones.findIndex(({ name }) => name === 'head')).body);
  assert.equal(head.ragdoll, ragdoll);
  assert.deepEqual(world.ragdolls, [ragdoll]);

  ragdoll.drive({}, pose, 0, bones.map(() => 2));
  run(world, 30);
  near(head.position.y, 0.845 * 1.8, 0.01);
  assert.equal(ragdoll.getBone(1).strength, 2);
  assert.throws(() => { ragdoll.drive({}, pose, 0, [1]); }, /strengths must have 16 items/);

  ragdoll.teleport({}, pose);
  ragdoll.follow({ position: [3, 0, 0] }, pose, 1);
  run(world, 30);
  assert.equal(ragdoll.state.mode, 'kinematic');
  ragdoll.goLimp();
  near(head.velocity.x, 3, 1e-3);
  ragdoll.destroy();
  assert.ok(!ragdoll.isValid && !head.isValid);
});

test('a bone needs only a geometry and a parent', () => {
  const world = new World();
  const geometry = Geometry.sphere(0.1);
  const ragdoll = world.createRagdoll({ bones: [{ geometry }, { geometry, parent: 0, position: [1, 0, 0], mass: 2 }] });
  ragdoll.teleport({ rotation: Rotation.fromAxisAngle([0, 0, 1], Math.PI / 2) }, [{}, {}]);
  near(present(ragdoll.getBone(1).body).position.y, 1);
  assert.equal(present(ragdoll.getBone(1).joint).getLimit('angle').max, Infinity);
  assert.throws(() => world.createRagdoll({ bones: [{ geometry, parent: 0 }] }), { status: 'ED_ERROR_BAD_SKELETON' });
});

test('in 2D a pose has angles', () => {
  const ragdoll = new flat.World().createRagdoll({ bones: flat.Ragdoll.humanoid(1.8, 80) });
  ragdoll.teleport({}, ragdoll.getPose().map(({ position }) => ({ position, rotation: 0.1 })));
  near(present(ragdoll.getBone(3).body).rotation, 0.4, 1e-5);
});
