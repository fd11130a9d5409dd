import { enrol } from './classes.js';
import * as c from './generated/calls.js';
import { raw } from './instance.js';
import { Asset } from './resource.js';
import type { VecLike } from './values.js';

/** A convex hull, which any number of shapes and worlds may share. */
export class Hull extends Asset {
  static { enrol('Hull', this); }

  private constructor(address: number) { super(address, raw.hull_release); }

  /** The hull of any cloud of points that is not flat. */
  static create(points: readonly VecLike[] | ArrayLike<number>): Hull { return new Hull(c.hull_create(points)); }

  get vertices(): Float32Array { return c.hull_get_vertices(this); }
}
