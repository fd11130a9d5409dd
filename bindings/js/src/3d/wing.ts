import type { Body } from './body.js';
import { enrol } from './classes.js';
import * as c from './generated/calls.js';
import type { Transform, TransformInit, WingSettings } from './generated/types.js';
import { Handle } from './handle.js';

/** A flat surface that feels lift and drag, with its chord along x and its span along z. `body.addWing` makes one. */
export class Wing extends Handle {
  static { enrol('Wing', this); }

  destroy(): void { c.wing_destroy(this); }

  get body(): Body { return c.wing_get_body(this); }
  get settings(): WingSettings { return c.wing_get_def(this); }

  /** In the body's frame. Turn it to steer. */
  get transform(): Transform { return c.wing_get_transform(this); }
  set transform(value: TransformInit) { c.wing_set_transform(this, value); }

  /** @internal */
  protected exists(): boolean { return c.wing_is_valid(this); }
}
