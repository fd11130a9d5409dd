import { enrol } from './classes.js';
import * as c from './generated/calls.js';
import { raw } from './instance.js';
import { Resource } from './resource.js';
import type { WorldBase } from './world-base.js';

/** The whole state of a world, for `world.restore`. It may outlive the world. */
export class Snapshot extends Resource {
  static { enrol('Snapshot', this); }

  constructor(world: WorldBase) { super(c.snapshot_create(world), raw.snapshot_destroy); }

  /** Overwrites it with the world as it is now, and reuses its memory. */
  update(world: WorldBase): void { c.snapshot_update(world, this); }
}
