// Functions on geometries, rotations and cameras, gathered under the names of their types.
import * as c from './generated/calls.js';
import type * as t from './generated/types.js';
import { sharedGeometry } from './geometry-base.js';
import type * as v from './values.js';

export type Geometry = t.Geometry;
export const Geometry = {
  ...sharedGeometry,
  circle: (radius: number): Geometry => c.geometry_circle(radius),
};

/** These give the same bits on every platform, which `Math.sin` does not. */
export type Rotation = v.Rotation;
export const Rotation = {
  identity: (): Rotation => c.rot_identity(),

  /** The rotation by `first` and then by `second`. */
  multiply: (second: Rotation, first: Rotation): Rotation => c.rot_multiply(second, first),
  inverse: (rotation: Rotation): Rotation => c.rot_inverse(rotation),
  rotate: (rotation: Rotation, vector: v.VecLike): v.Vec => c.rotate(rotation, vector),
};

export type Camera = t.CameraInit;
export const Camera = {
  /** The point that is seen at a place on the screen, in pixels from its top left. */
  getPoint: (camera: Camera, x: number, y: number): v.Vec => c.camera_get_point(camera, x, y),
};
