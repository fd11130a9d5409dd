import type { Body } from './body.js';
import { enrol } from './classes.js';
import * as c from './generated/calls.js';
import type * as t from './generated/types.js';
import { Handle } from './handle.js';

/** A collider: a geometry on a body. `body.addShape` makes one. A record that is set starts from the defaults. */
export class Shape extends Handle {
  static { enrol('Shape', this); }

  destroy(): void { c.shape_destroy(this); }

  /** Options that make the shape as it is now, without its `materials` or its `field`. */
  get settings(): t.ShapeSettings { return c.shape_get_def(this); }

  get body(): Body { return c.shape_get_body(this); }

  get geometry(): t.Geometry { return c.shape_get_geometry(this); }
  set geometry(value: t.GeometryInit) { c.shape_set_geometry(this, value); }

  /** In the body's frame. */
  get transform(): t.Transform { return c.shape_get_transform(this); }
  set transform(value: t.TransformInit) { c.shape_set_transform(this, value); }

  /** In the world. */
  get pose(): t.Pose { return c.shape_get_pose(this); }

  get density(): number { return c.shape_get_density(this); }
  set density(value: number) { c.shape_set_density(this, value); }

  get material(): t.Material { return c.shape_get_material(this); }
  set material(value: t.MaterialInit) { c.shape_set_material(this, value); }

  /** For level geometry: those that its facets' material indices choose from. */
  get materials(): t.Material[] { return c.shape_get_materials(this); }
  set materials(value: readonly t.MaterialInit[]) { c.shape_set_materials(this, value); }

  get filter(): t.Filter { return c.shape_get_filter(this); }
  set filter(value: t.FilterInit) { c.shape_set_filter(this, value); }

  get response(): t.ShapeResponse { return c.shape_get_response(this); }
  set response(value: t.ShapeResponse) { c.shape_set_response(this, value); }

  /** Whether its contacts go to the world's `contactHook`. */
  get callsHook(): boolean { return c.shape_get_calls_hook(this); }
  set callsHook(value: boolean) { c.shape_set_calls_hook(this, value); }

  /** A trigger's force field, or null. */
  get field(): t.FieldSettings | null { return c.shape_get_field(this); }
  set field(value: t.FieldOptions | null) { c.shape_set_field(this, value); }

  get userData(): number | bigint { return c.shape_get_user_data(this); }
  set userData(value: number | bigint) { c.shape_set_user_data(this, value); }

  /** @internal */
  protected exists(): boolean { return c.shape_is_valid(this); }
}
