import { BodyBase } from './body-base.js';
import { enrol } from './classes.js';
import * as c from './generated/calls.js';
import type { WingOptions } from './generated/types.js';
import type { Wing } from './wing.js';

/** A rigid body. `world.createBody` makes one. */
export class Body extends BodyBase {
  static { enrol('Body', this); }

  addWing(options: WingOptions): Wing { return c.wing_create(this, options); }

  /** Oldest first. */
  get wings(): Wing[] { return c.body_get_wings(this); }
}
