// What 2D has that 3D has not.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Camera, Geometry, Mesh, Rotation, TRANSFORM_STRIDE, World } from 'eider-physics/2d';

import { near, present, roundTrip, run } from './support/checks.js';

test('a rotation is an angle', () => {
  const world = new World();
  const body = world.createBody({ position: [1, 2], rotation: 0.5, shapes: [{ geometry: Geometry.circle(1) }] });
  near(body.rotation, 0.5, 1e-6);
  roundTrip(body, { angularVelocity: 3, inertia: 2 });
  const transforms = world.getTransforms([body]);
  assert.equal(transforms.length, TRANSFORM_STRIDE);
  [1, 2, Math.cos(0.5), Math.sin(0.5)].forEach((value, i) => { near(transforms[i], value); });
  near(Rotation.rotate(Rotation.multiply(2, Rotation.inverse(1)), [1, 0]).y, Math.sin(1));
  assert.equal(world.overlapCircle([1, 4], 1.5)[0]?.shape?.geometry.type, 'circle');
  assert.deepEqual(Camera.getPoint({ width: 8, height: 4, viewHeight: 2 }, 8, 0), { x: 2, y: 1 });
});

test('outlines', () => {
  const square = (side: number) => [[-side, -side], [side, -side], [side, side], [-side, side]];
  near(Mesh.createPolygon({ points: [...square(2), ...square(1)], holeStarts: [4] }).getInfo().volume, 12);
  assert.deepEqual(Mesh.createChain({ points: square(1), materials: [1, 1, 1] }).getInfo().materials, new Uint8Array([1, 1, 1]));
  assert.throws(() => Mesh.createChain({ points: square(1), closed: true, materials: [1, 1, 1] }), /must have 4 items/);
  assert.equal(Mesh.createSegment([0, 0], [1, 0]).getInfo().openCount, 2);
});

test('a tile map holds a ball until it is dug away', () => {
  const world = new World();
  const level = world.createBody({ type: 'static' });
  const map = level.addTileMap({ columns: 2, rows: 2, tiles: [{ form: 'full' }, { form: 'full' }, {}, {}] });
  const ball = world.createBody({ position: [0.5, 1.5], shapes: [{ geometry: Geometry.circle(0.25) }] });
  run(world, 60);
  near(ball.position.y, 1.25, 0.01);
  assert.ok(level.tileMaps[0] === map && map.settings.columns === 2 && ball.contacts[0]?.b.shape === map.shapes[0]);
  map.setTile(1, 1, { form: 'lowerRight', material: 3 });
  assert.deepEqual(map.getTile(1, 1), { form: 'lowerRight', material: 3 });
  assert.throws(() => { map.setTiles(0, 0, 2, 1, [{}]); }, /must have 2 items/);
  map.setTiles(0, 0, 2, 1, null);
  run(world, 60);
  assert.ok(ball.position.y < 0);
});

test('a boomerang turns at its range, and is caught', () => {
  const world = new World({ gravity: [0, 0] });
  const shapes = [{ geometry: Geometry.circle(0.2) }];
  const [thrower, boomerang] = [world.createBody({ type: 'kinematic', shapes }), world.createBody({ shapes, enabled: false })];
  boomerang.throwBoomerang({ thrower, direction: [1, 0], range: 4 });
  assert.equal(boomerang.boomerangFlight?.thrower, thrower);
  const events = Array.from({ length: 90 }, () => {
    world.step();
    return world.boomerangEvents;
  }).flat();
  assert.deepEqual(events.map(({ type }) => type), ['turn', 'catch']);
  near(present(events[0]).position.x, 4, 0.05);
});
