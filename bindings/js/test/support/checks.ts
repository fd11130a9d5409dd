import assert from 'node:assert/strict';

export function near(actual: number | undefined, expected: number, tolerance = 1e-4): void {
  assert.ok(actual !== undefined && Math.abs(actual - expected) <= tolerance, `${String(actual)} is not ${expected} ± ${tolerance}`);
}

export function run(world: { step(): void }, steps: number): void {
  for (let step = 0; step < steps; ++step) world.step();
}

export function present<T>(value: T | null | undefined): T {
  assert.ok(value !== null && value !== undefined);
  return value;
}

/** Sets each property, and reads it back. The numbers must be exact as floats. */
export function roundTrip<T extends object>(target: T, values: Partial<T>): void {
  for (const [key, value] of Object.entries(values)) {
    assert.notDeepEqual(Reflect.get(target, key), value, key);
    Object.assign(target, { [key]: value });
    assert.deepEqual(Reflect.get(target, key), value, key);
  }
}
