import type { Body } from './body.js';
import { enrol } from './classes.js';
import * as c from './generated/calls.js';
import type { GrabSettings } from './generated/types.js';
import { Handle } from './handle.js';
import type { Vec, VecLike } from './values.js';

/** A spring from a point of a dynamic body to a target, for dragging. `world.createGrab` makes one. */
export class Grab extends Handle {
  static { enrol('Grab', this); }

  /** Lets go. The body keeps its velocity, so it can be thrown. */
  destroy(): void { c.grab_destroy(this); }

  get target(): Vec { return c.grab_get_target(this); }
  set target(value: VecLike) { c.grab_set_target(this, value); }

  get body(): Body { return c.grab_get_body(this); }

  /** Where the grabbed point is now. */
  get point(): Vec { return c.grab_get_point(this); }

  /** What it pulled with at the end of the last step. */
  get force(): Vec { return c.grab_get_force(this); }

  get settings(): GrabSettings { return c.grab_get_def(this); }

  /** @internal */
  protected exists(): boolean { return c.grab_is_valid(this); }
}
