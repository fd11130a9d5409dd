// Bad input, and the life of objects and memory.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Body, EiderError, Geometry, Hull, Mesh, Probe, Shape, Stepper, World } from 'eider-physics/3d';

import { near, present, run } from './support/checks.js';

const ball = { shapes: [{ geometry: Geometry.sphere(0.5), callsHook: true }] };
const TETRAHEDRON = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
const STALE = { status: 'ED_ERROR_STALE_HANDLE' };

function ballOnGround(): { world: World; body: Body } {
  const world = new World();
  world.createBody({ type: 'static', shapes: [{ geometry: Geometry.plane() }] });
  return { world, body: world.createBody({ position: [0, 0.5, 0], ...ball }) };
}

test('a refusal has the engine\'s status and message, and changes nothing', () => {
  const { world, body } = ballOnGround();
  const hash = world.hash();
  assert.throws(() => { body.mass = -1; }, { name: 'EiderError', status: 'ED_ERROR_NOT_POSITIVE', message: /mass must be positive, not -1/ });
  assert.throws(() => { body.velocity = [NaN, 0, 0]; }, EiderError);
  assert.throws(() => new World({ subSteps: 0 }), { status: 'ED_ERROR_OUT_OF_RANGE' });
  assert.throws(() => new Stepper(0), { status: 'ED_ERROR_NOT_POSITIVE' });
  assert.throws(() => Hull.create([0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]), { status: 'ED_ERROR_FLAT_HULL' });
  assert.throws(() => { world.load(world.save().slice(0, -1)); }, { status: 'ED_ERROR_FORMAT' });
  assert.throws(() => world.explain(body, ballOnGround().body), { status: 'ED_ERROR_WRONG_WORLD' });
  assert.equal(world.hash(), hash);
  assert.throws(() => world.createBody({ shapes: [{ geometry: Geometry.sphere(0) }] }), EiderError);
  assert.equal(world.bodies.length, 2);
});

test('an argument of the wrong form is named', () => {
  const { world, body } = ballOnGround();
  const cases: [() => unknown, RegExp][] = [
    [() => world.createBody({ postion: [0, 0, 0] } as never), /unknown key "postion"; did you mean "position"\?/],
    [() => world.createBody({ gravity_scale: 0 } as never), /did you mean "gravityScale"/],
    [() => world.createBody({ shape: [] } as never), /did you mean "shapes"/],
    [() => body.addShape({ geometry: Geometry.sphere(1), material: { restitusion: 1 } as never }), /options.material: .*"restitution"/],
    [() => world.createBody({ type: 'statc' as never }), /unknown word "statc"; did you mean "static"/],
    [() => world.createBody({ position: [1, 2] }), /options.position must be \[x, y, z\].* not a list of 2/],
    [() => world.createBody({ position: { x: 1, y: 2 } as never }), /options.position.z must be a number, not undefined/],
    [() => world.createBody({ enabled: 1 as never }), /true or false/],
    [() => world.createBody({ userData: -1 }), /64 bits/],
    [() => world.createBody({ name: 'a\0b' }), /no NUL/],
    [() => body.addShape({} as never), /options.geometry must be given/],
    [() => world.raycast([0, 0, 0], [1, 0, 0], { layers: [64] }), /from 0 to 63, not 64/],
    [() => world.createJoint({ bodyA: body.shapes[0] as never }), /must be a Body, not a Shape/],
    [() => world.getTransforms([body], { out: new Float32Array(6) }), /at least 7/],
    [() => Hull.create([1, 2, 3, 4]), /no multiple of 3/],
    [() => Mesh.create({ vertices: TETRAHEDRON, indices: [0, 1, 1.5] }), /indices\[2\] must be a whole number/],
    [() => Mesh.create({ vertices: TETRAHEDRON, indices: [0, 1, 2], materials: [] }), /materials must have 1 items, not 0/],
    [() => Mesh.createHeightField({ heights: [0, 0, 0], columns: 2, rows: 2 }), /heights must have 4 items, not 3/],
  ];
  const hash = world.hash();
  for (const [call, message] of cases) assert.throws(call, { name: 'TypeError', message });
  assert.equal(world.hash(), hash);
});

test('whatever is disposed or destroyed throws', () => {
  const { world, body } = ballOnGround();
  const snapshot = world.snapshot();
  body.destroy();
  assert.throws(() => body.position, STALE);
  world.restore(snapshot);
  assert.ok(body.isValid);
  snapshot.dispose();
  assert.throws(() => { world.restore(snapshot); }, STALE);
  world.dispose();
  world.dispose();
  assert.equal(body.isValid, false);
  const uses = [() => { world.step(); }, () => body.mass, () => world.draw(), () => world.getTransforms([]), () => world.contactHook = null];
  for (const use of uses) assert.throws(use, { ...STALE, message: 'the world has been disposed' });
});

test('a hull lasts while a shape or an object has it', () => {
  const world = new World();
  const hull = Hull.create(TETRAHEDRON);
  const { vertices } = hull;
  const geometry = Geometry.hull(hull);
  const shape = world.createBody().addShape({ geometry });
  assert.equal(shape.geometry.hull, hull);
  hull.dispose();
  assert.throws(() => shape.body.addShape({ geometry }), STALE);
  const borrowed = present(shape.geometry.hull);
  world.dispose();
  for (let i = 0; i < 50; ++i) Hull.create(TETRAHEDRON.map((x) => 2 * x));
  assert.deepEqual(borrowed.vertices, vertices);
});

test('a callback may throw, try to change the world, or dispose of it', () => {
  const { world, body } = ballOnGround();
  world.contactHook = () => { throw new RangeError('mine'); };
  assert.throws(() => { world.step(); }, RangeError);
  world.contactHook = () => { body.destroy(); };
  assert.throws(() => { world.step(); }, { status: 'ED_ERROR_BUSY' });
  assert.throws(() => world.queryEach(Probe.point([0, 0.5, 0]), () => { throw new RangeError('mine'); }), RangeError);
  assert.equal(world.stats.stepCount, 2);
  world.validate();
  world.contactHook = () => { world.dispose(); };
  world.step();
  assert.throws(() => { world.step(); }, STALE);
});

test('each body has one object, however many come and go', () => {
  const { world, body } = ballOnGround();
  run(world, 2);
  const { id } = present(body.shapes[0]);
  assert.equal(world.fromId(Shape, id)?.body, body);
  body.destroy();
  for (let i = 0; i < 300; ++i) world.createBody().destroy();
  world.step();
  const { type, contact: { a, b } } = present(world.collisionEvents[0]);
  assert.equal(type, 'exit');
  assert.ok(a.body === body || b.body === body);
  assert.equal(world.fromId(Body, body.id), null);
  assert.equal(new World({ id: 65535 }).createBody().addShape({ geometry: Geometry.sphere(1) }).body.shapes.length, 1);
});

test('results, and a call that is running, outlast the growth of memory', () => {
  const { world, body } = ballOnGround();
  const transforms = world.getTransforms([body]);
  world.contactHook = (contact) => {
    assert.throws(() => Hull.create(new Float32Array(3 * 2 ** 22).fill(NaN)), EiderError); // 48 MB
    contact.surfaceVelocity = { x: 1, y: 0, z: 0 };
  };
  world.step();
  near(Math.abs(body.velocity.x), 0.6 * 9.81 / 60, 0.02);
  assert.deepEqual([...transforms], [0, 0.5, 0, 0, 0, 0, 1]);
});
