// A small game, which package.test.ts builds outside the checkout: throw a ball, and knock a tower off its table.
import { World as FlatWorld } from 'eider-physics/2d';
import { type Body, Geometry, Stepper, World } from 'eider-physics/3d';

const world = new World();
const floor = world.createBody({ type: 'static', shapes: [{ geometry: Geometry.plane() }] });
world.createBody({ type: 'static', position: [0, 0.5, 0], shapes: [{ geometry: Geometry.box([0.6, 1, 0.6]) }] });
const crates = [1.25, 1.75, 2.25].map((y) =>
  world.createBody({ position: [0, y, 0], mass: 1, shapes: [{ geometry: Geometry.box([0.5, 0.5, 0.5]) }] }));
world.createBody({ position: [-3, 1.75, 0], velocity: [20, 0, 0], mass: 20, shapes: [{ geometry: Geometry.sphere(0.6) }] });

const fallen = new Set<Body | null>();
const stepper = new Stepper();
for (let frame = 0; frame < 120; ++frame) {
  for (let steps = stepper.advance(1 / 30); steps > 0; --steps) {
    world.step(stepper.timeStep);
    for (const { contact: { a, b } } of world.collisionEvents) {
      if (a.body === floor || b.body === floor) fallen.add(a.body).add(b.body);
    }
  }
}
console.log(`${crates.filter((crate) => fallen.has(crate)).length} of 3 crates fell`);

export function mistakes(): void {
  // @ts-expect-error: no such key
  world.createBody({ postion: [0, 0, 0] });
  // @ts-expect-error: no such word
  floor.addForce([0, 1, 0], 'push');
  // @ts-expect-error: a body of the other dimension
  new FlatWorld().getTransforms([floor]);
}
