import { enrol } from './classes.js';
import * as c from './generated/calls.js';
import type { Collider, QueryOptions } from './generated/types.js';
import type { Vec, VecLike } from './values.js';
import { WorldBase } from './world-base.js';

/** Holds bodies, joints and waters, and steps them. */
export class World extends WorldBase {
  static { enrol('World', this); }

  overlapSphere(center: VecLike, radius: number, options: QueryOptions = {}): Collider[] {
    return c.world_overlap_sphere(this, center, radius, options);
  }

  /** Only wings feel the air. */
  get wind(): Vec { return c.world_get_wind(this); }
  set wind(value: VecLike) { c.world_set_wind(this, value); }

  get airDensity(): number { return c.world_get_air_density(this); }
  set airDensity(value: number) { c.world_set_air_density(this, value); }
}
