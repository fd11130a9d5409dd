// Functions on geometries, rotations and cameras, gathered under the names of their types.
import * as c from './generated/calls.js';
import type * as t from './generated/types.js';
import { sharedGeometry } from './geometry-base.js';
import type * as v from './values.js';

export type Geometry = t.Geometry;
export const Geometry = {
  ...sharedGeometry,
  sphere: (radius: number): Geometry => c.geometry_sphere(radius),

  /** Along y, and centred. */
  cylinder: (radius: number, height: number): Geometry => c.geometry_cylinder(radius, height),

  /** Its base is at y = -height / 2, and its tip at y = height / 2. */
  cone: (radius: number, height: number): Geometry => c.geometry_cone(radius, height),
};

/** These give the same bits on every platform, which `Math.sin` does not. */
export type Rotation = v.Rotation;
export const Rotation = {
  identity: (): Rotation => c.rot_identity(),
  fromAxisAngle: (axis: v.VecLike, angle: number): Rotation => c.rot_from_axis_angle(axis, angle),

  /** The rotation by `first` and then by `second`. */
  multiply: (second: v.RotationLike, first: v.RotationLike): Rotation => c.rot_multiply(second, first),
  inverse: (rotation: v.RotationLike): Rotation => c.rot_inverse(rotation),
  rotate: (rotation: v.RotationLike, vector: v.VecLike): v.Vec => c.rotate(rotation, vector),
};

/** A place on the screen is in pixels from its top left. */
export type Camera = t.CameraInit;
export const Camera = {
  getRay: (camera: Camera, x: number, y: number, length: number): t.Ray => c.camera_get_ray(camera, x, y, length),

  /** How far a point is in front of it. */
  getDepth: (camera: Camera, point: v.VecLike): number => c.camera_get_depth(camera, point),

  /** The point at this depth that is seen there. */
  getPoint: (camera: Camera, x: number, y: number, depth: number): v.Vec => c.camera_get_point(camera, x, y, depth),
};
