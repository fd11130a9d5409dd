import { enrol } from './classes.js';
import * as c from './generated/calls.js';
import type { Collider, QueryOptions } from './generated/types.js';
import type { VecLike } from './values.js';
import { WorldBase } from './world-base.js';

/** Holds bodies, joints and waters, and steps them. */
export class World extends WorldBase {
  static { enrol('World', this); }

  overlapCircle(center: VecLike, radius: number, options: QueryOptions = {}): Collider[] {
    return c.world_overlap_circle(this, center, radius, options);
  }
}
