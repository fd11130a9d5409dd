// Each part of the API, against physics.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  type Body, type BodyWithShapesOptions, Camera, Geometry, LayerMatrix, Material, Mesh, Pose, Probe, Rotation, Stepper, Waves, World,
} from 'eider-physics/3d';

import { near, present, roundTrip, run } from './support/checks.js';

const xyz = (x: number, y: number, z: number) => ({ x, y, z });
const weightless = (): World => new World({ gravity: [0, 0, 0] });
const addBall = (world: World, options: BodyWithShapesOptions = {}): Body =>
  world.createBody({ shapes: [{ geometry: Geometry.sphere(0.5) }], mass: 2, ...options });
const addGround = (world: World): Body => world.createBody({ type: 'static', shapes: [{ geometry: Geometry.plane() }] });

test('the settings of a body and of its shape make a copy', () => {
  const world = new World();
  const body = addBall(world, { name: 'ball', position: [1, 2, 3], drag: 0.5 });
  const copy = world.createBody({ ...body.settings, shapes: body.shapes.map((shape) => shape.settings) });
  assert.deepEqual([copy.name, copy.position, copy.drag], ['ball', xyz(1, 2, 3), 0.5]);
  assert.deepEqual(copy.shapes[0]?.geometry, body.shapes[0]?.geometry);
});

test('what is set is read back', () => {
  const world = new World({ mixPriority: ['minimum'] });
  assert.deepEqual(world.settings.mixPriority, ['minimum', 'maximum', 'multiply', 'geometricMean', 'average']);
  roundTrip(world, { gravity: xyz(1, 2, 3), subSteps: 6, bounceThreshold: 2, waterTime: 0.1, wind: xyz(3, 2, 1), airDensity: 2 });
  const body = addBall(world);
  roundTrip(body, {
    mass: 3, centerOfMass: xyz(0, 1, 0), velocity: xyz(1, 2, 3), angularVelocity: xyz(4, 5, 6), drag: 0.5, angularDrag: 0.25,
    inertia: { xx: 1, yy: 2, zz: 2.5, xy: 0, xz: 0, yz: 0 }, gravityScale: 2, locks: ['positionX', 'rotationZ'], continuous: true,
    name: 'æðarfugl 🦆', tag: 'Duck', userData: 2n ** 64n - 1n, allowSleep: false, enabled: false, type: 'kinematic',
  });
  roundTrip(present(body.shapes[0]), {
    geometry: Geometry.cone(1, 2), transform: { position: xyz(1, 2, 3), rotation: Rotation.identity() }, density: 5,
    material: Material.create(0.25, 0.5), filter: { belongsTo: [0, 63], collidesWith: 'all', group: -2 }, response: 'none',
    callsHook: true, userData: 7,
  });
  roundTrip(world.createJoint({ bodyB: addBall(world) }), { breakForce: 5, breakTorque: 6, userData: 2 ** 40 });
});

test('forces, and poses in bulk', () => {
  const world = weightless();
  const body = addBall(world, { position: [1e6, 0, 0], angularDrag: 0 });
  body.addForce([120, 0, 0]);
  body.addTorque([0, 0, 0.2], 'impulse');
  assert.deepEqual(body.pending.force, xyz(120, 0, 0));
  world.step();
  near(body.velocity.x, 1);
  near(body.getPointVelocity({ ...body.position, y: 1 }).x, 0);
  body.addForceAtPosition([2, 0, 0], body.worldCenterOfMass, 'impulse');
  near(body.velocity.x, 2);
  const { position, rotation } = body.getInterpolatedPose(0.5);
  const transforms = world.getTransforms([body, body], { origin: [1e6, 0, 0], blend: 0.5 });
  [position.x - 1e6, 0, 0, 0, 0, rotation.z, rotation.w].forEach((value, i) => { near(transforms[7 + i], value, 1e-6); });
  assert.deepEqual(world.moveEvents[0]?.pose, body.pose);
  assert.ok(body.massOverrides.hasMass);
  body.resetMass();
  near(body.mass, 1000 * Math.PI / 6, 0.01);
  body.movePosition([1e6, 1, 0]);
  body.moveRotation(Rotation.identity());
  world.step();
  near(body.position.y, 1);
  body.sleep();
  assert.ok(body.isAsleep);
  body.wake();
  assert.ok(!body.isAsleep);
});

test('events, contacts, fields and explanations', () => {
  const world = new World();
  const [ground, body] = [addGround(world), addBall(world, { position: [0, 0.6, 0] })];
  const zone = ground.addShape({ geometry: Geometry.box([9, 9, 9]), response: 'trigger' });
  zone.field = { push: [0, -2.19, 0] };
  assert.equal(zone.field?.mode, 'acceleration');
  world.step();
  assert.equal(world.triggerEvents[0]?.overlap.visitor.body, body);
  assert.equal(body.overlaps[0]?.trigger.shape, zone);
  run(world, 25);
  near(body.contacts[0]?.impulse, 2 * 12 / 60, 0.01);
  assert.match(world.explain(body, ground).text, /\w/);
  assert.equal(world.explain(body, ground).verdict, 'touching');
  present(body.shapes[0]).callsHook = true;
  world.contactHook = (contact) => contact.points.length !== 1;
  run(world, 20);
  assert.ok(body.position.y < 0);
});

test('queries', () => {
  const world = weightless();
  const balls = Array.from({ length: 20 }, (_, i) => addBall(world, { position: [2 + 2 * i, 0, 0] }));
  const [origin, sphere, ray] = [[0, 0, 0], Geometry.sphere(1), { origin: [0, 0, 0], displacement: [50, 0, 0] }];
  const probe = Probe.ray(origin, ray.displacement);
  near(world.raycast(origin, ray.displacement, { ignoredBody: balls[0] })?.distance, 3.5);
  assert.equal(world.raycast(origin, ray.displacement, { layers: [1] }), null);
  near(world.shapeCast(sphere, {}, ray.displacement)?.distance, 0.5, 0.01);
  near(world.shapeCastBatch(sphere, Rotation.identity(), [ray])[0]?.distance, 0.5, 0.01);
  assert.deepEqual(world.raycastBatch([ray, { origin, displacement: [0, 1, 0] }]).map((hit) => hit?.collider.body?.id), [balls[0]?.id, undefined]);
  assert.deepEqual(world.queryAll(probe).map((hit) => balls.findIndex((one) => one === hit.collider.body)), [...balls.keys()]);
  assert.equal(world.queryEach(probe, (hit) => hit.distance < 10), 5);
  assert.equal(world.queryEach(probe, (_, collector) => { collector.earlyOut = true; }), 1);
  near(world.queryClosest(Probe.closestPoint(origin, 9))?.distance, 1.5);
  near(world.queryClosest(Probe.distance(sphere, {}, 9))?.distance, 0.5);
  assert.deepEqual([Probe.overlap(sphere, {}), Probe.shapeCast(sphere, {}, [1, 0, 0])].map((one) => world.queryAny(one)), [false, true]);
  assert.deepEqual([world.overlapSphere(origin, 4).length, world.overlapBox({}, [12, 1, 1]).length], [2, 3]);
  const apart = { position: [0, 5, 0] };
  near(Geometry.distance(sphere, {}, Geometry.cylinder(1, 2), apart), 3, 1e-3);
  near(Geometry.closestPoints(sphere, {}, Geometry.capsule(1, 4), apart).pointB.y, 3);
  assert.ok(!Geometry.overlap(sphere, {}, sphere, apart));
});

test('joints', () => {
  const world = new World();
  const body = addBall(world);
  const hinge = world.createJoint({ type: 'hinge', bodyB: body });
  hinge.setMotor('angle', { speed: 2, maxForce: 100 });
  hinge.setLimit('angle', { max: 1 });
  hinge.setSpring('angle', { damping: 0.5 });
  run(world, 10);
  near(hinge.getSpeed('angle'), 2, 0.01);
  run(world, 40);
  near(hinge.getPosition('angle'), 1, 0.01);
  near(hinge.force.y, 2 * 9.81, 0.1);
  assert.deepEqual([hinge.getLimit('angle').min, hinge.getMotor('angle').speed, hinge.getSpring('angle').damping], [-Infinity, 2, 0.5]);
  assert.deepEqual([hinge.type, hinge.bodyA, hinge.isAxisFree('x'), hinge.isAxisHeld('angle')], ['hinge', null, false, false]);
  near(hinge.anchorA.y, hinge.anchorB.y, 0.01);
  assert.ok(hinge.bodyB === body && body.joints[0] === hinge && world.joints[0] === hinge && hinge.settings.useFrames);
  hinge.breakForce = 1;
  world.step();
  assert.ok(world.jointEvents[0]?.type === 'brokenByForce' && !hinge.isValid);
});

test("a joint's drives, friction and frames", () => {
  const world = new World({ gravity: [0, -10, 0] });
  const body = addBall(world);
  const joint = world.createJoint({ type: 'configurable', bodyB: body });
  joint.setFrameA({ position: [1, 0, 0] });
  joint.setFrameB({ position: [0, 0, 0.5] });
  joint.setRotationDrive({ rotation: Rotation.fromAxisAngle([0, 0, 1], 2), frequency: 3, dampingRatio: 1 });
  joint.setPositionDrive({ position: [0, 1, 0], stiffness: 200, damping: 40 });
  run(world, 180);
  near(joint.getPosition('angle'), 2, 0.01);
  near(joint.anchorB.x, 1, 0.01);
  near(joint.anchorB.y, 1 - 2 * 10 / 200, 0.01);
  joint.setPositionDrive({});
  joint.setFriction({ maxForce: 100 });
  run(world, 30);
  near(joint.anchorB.y, 0.9, 0.01);
  assert.deepEqual([joint.getRotationDrive().frequency, joint.getPositionDrive().stiffness, joint.getFriction().maxForce], [3, 0, 100]);
});

test('gears and pulleys', () => {
  const world = new World();
  const pinion = world.createJoint({ type: 'hinge', bodyB: addBall(world) });
  const lift = world.createBody({ position: [3, 0, 0], mass: 5 });
  const rack = world.createJoint({ type: 'slider', bodyB: lift, anchor: [3, 0, 0] });
  const gear = world.createGear({ jointA: pinion, jointB: rack, ratio: 0.25 });
  const load = world.createBody({ position: [6, 0, 0], mass: 2 });
  const rope = world.createPulley({ bodyA: lift, bodyB: load, anchor: [3, 0, 0], anchorB: [6, 0, 0], pulleyA: [3, 5, 0], pulleyB: [6, 5, 0] });
  pinion.setMotor('angle', { speed: -2, maxForce: Infinity });
  gear.setRatio(0.5);
  rope.setLength(0);
  rope.setWinch(-0.5);
  run(world, 60);
  near(load.velocity.y, 1.5, 0.01);
  near(rope.pulley.length, 9.5, 0.02);
  assert.ok(gear.type === 'gear' && gear.gear.jointB === rack && gear.gear.ratio === 0.5);
  assert.throws(() => { rope.setRatio(2); }, /is a pulley joint/);
  pinion.destroy();
  world.step();
  assert.ok(world.jointEvents[0]?.type === 'jointDestroyed' && !gear.isValid);
});

test('a character on terrain', () => {
  const world = new World();
  const mesh = Mesh.createHeightField({ heights: new Float32Array(9).fill(1), columns: 3, rows: 3, materials: [0, 1, 1, 0], holes: [false, false, false, true] });
  assert.equal(mesh.getInfo().indices.length, 18);
  const land = world.createBody({ type: 'static' }).addShape({ geometry: Geometry.mesh(mesh, [9, 1, 9]) });
  land.materials = [{}, { restitution: 0.5 }];
  near(land.materials[1]?.staticFriction, 0.6);
  const player = world.createBody({ type: 'kinematic', position: [2, 1.1, 2] }).makeCharacter({ height: 1.5 });
  player.move([2, 0, 0]);
  run(world, 30);
  near(player.body.velocity.x, 2, 0.01);
  assert.ok(player.state.ground.shape === land && player.body.character === player && player.settings.height === 1.5);
  player.jump(Math.sqrt(2 * 9.81));
  run(world, 27);
  near(player.body.position.y, 2, 0.03);
  player.crouch();
  assert.ok(player.state.wantsToCrouch && player.hits.length === 0);
  player.remove();
  assert.throws(() => { player.drop(); }, { status: 'ED_ERROR_NOT_A_CHARACTER' });
});

test('a mesh floats on its volume, and the surface is one for all who ask', () => {
  const world = new World();
  const water = world.createWater();
  const mesh = Mesh.create({ vertices: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] });
  assert.equal(mesh.getPieces().hulls[0]?.vertices.length, 12);
  const body = world.createBody({ position: [0, -0.2, 0], drag: 2, angularDrag: 2, shapes: [{ geometry: Geometry.mesh(mesh), density: 250 }] });
  world.step();
  assert.equal(world.waterEvents[0]?.water, water);
  run(world, 500);
  near(body.immersion.volume, 0.25 / 6, 0.002);

  world.waterTime = 0;
  water.update({ waves: [{ amplitude: 0.5, wavelength: 40, speed: 3 }] });
  const crest = [10, -1, 0];
  const grid = water.getGrid({ origin: [0, 0, 0], size: [20, 0, 2], columns: 2, rows: 3 });
  for (const height of [water.getHeight(crest), water.getHeights(crest)[0], water.getSample(crest).height, water.getSamples([crest])[0]?.height, grid.vertices[16]]) {
    near(height, 0.5);
  }
  assert.ok(water.getWaveSpeed(0) === 3 && world.findWater(crest) === water && water.getUniforms(crest)[1] === 1);
  assert.equal(Waves.fromWind([5, 0, 0], 20).length, 20);
});

test('explosions, grabs and wings', () => {
  const world = weightless();
  const balls = Array.from({ length: 20 }, (_, i) => addBall(world, { position: [2 + 2 * i, 0, 0] }));
  const body = present(balls[0]);
  assert.equal(world.explode({ force: 2 }).length, 20);
  body.addExplosionForce(-2, [0, 0, 0], 0, 0, 'impulse');
  assert.deepEqual([body.velocity.x, balls[19]?.velocity.x], [0, 1]);

  const camera = { pose: { position: [2, 0, 10] }, width: 200, height: 100, fieldOfView: Math.PI / 2 };
  const { point } = present(world.pick(camera, 100, 50));
  near(Camera.getRay(camera, 100, 50, 3).displacement.z, -3);
  const grab = world.createGrab({ body, point });
  grab.target = Camera.getPoint(camera, 100, 40, Camera.getDepth(camera, point));
  run(world, 120);
  near(grab.point.y, 1.9, 0.01);
  grab.destroy();

  const glider = addBall(world, { position: [0, 9, 0] });
  const wing = glider.addWing({ span: 1, chord: 0.1, camberLift: 0.5 });
  world.wind = [-10, 0, 0];
  world.step();
  near(glider.velocity.y, 0.5 * 1.225 * 100 * 0.1 * 0.5 / 2 / 60, 0.001);
  assert.ok(glider.wings[0] === wing && wing.body === glider && wing.settings.span === 1);
});

test('rollback, drawing and the helpers', () => {
  const world = new World();
  const body = world.createBody({ name: 'crate', shapes: [{ geometry: Geometry.box([2, 2, 2]) }] });
  const { lines, triangles } = world.draw({ switches: ['colliders', 'colliderEdges'] });
  assert.deepEqual([lines.positions.length, triangles.positions.length, triangles.colors.length], [12 * 6, 12 * 9, 12 * 12]);
  const [snapshot, copy] = [world.snapshot(), new World()];
  world.step();
  snapshot.update(world);
  copy.load(world.save());
  world.step();
  assert.ok(world.compare(copy));
  world.restore(snapshot);
  assert.ok(world.compare(copy) === null && copy.findBody('crate')?.id === body.id);

  const quarter = Rotation.fromAxisAngle([0, 0, 1], Math.PI / 2);
  near(Rotation.rotate(Rotation.multiply(quarter, quarter), [1, 0, 0]).x, -1);
  near(Pose.toWorld({ rotation: Rotation.inverse(quarter) }, [1, 0, 0]).y, -1);
  near(Pose.toLocal({ position: [1, 0, 0] }, [3, 0, 0]).x, 2);
  const stepper = new Stepper(0.25, 2);
  assert.deepEqual([stepper.advance(0.875), stepper.blend, stepper.droppedTime], [2, 0.5, 0.25]);
  const matrix = new LayerMatrix();
  matrix.set(0, 63, false);
  assert.deepEqual(matrix.filter(63).collidesWith, Array.from({ length: 63 }, (_, i) => i + 1));
});
