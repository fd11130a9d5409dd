// Functions on plain values, gathered under the names of their types.
import * as c from './generated/calls.js';
import type * as t from './generated/types.js';
import type { Vec, VecLike } from './values.js';

/** The engine's, as "major.minor.patch". */
export const version: string = c.version();

export type Material = t.Material;
export const Material = {
  /** With the same static and dynamic friction. */
  create: (friction: number, restitution = 0): Material => c.material_make(friction, restitution),
};

export type Pose = t.Pose;
export const Pose = {
  toWorld: (pose: t.PoseInit, local: VecLike): Vec => c.pose_to_world(pose, local),
  toLocal: (pose: t.PoseInit, point: VecLike): Vec => c.pose_to_local(pose, point),
};

/** A question for a world's `query` methods. */
export type Probe = t.Probe;
export const Probe = {
  ray: (origin: VecLike, displacement: VecLike): Probe => c.probe_ray(origin, displacement),

  shapeCast: (geometry: t.GeometryInit, start: t.PoseInit, displacement: VecLike): Probe =>
    c.probe_shape_cast(geometry, start, displacement),

  overlap: (geometry: t.GeometryInit, pose: t.PoseInit): Probe => c.probe_overlap(geometry, pose),

  /** Finds the shapes that the point is inside. */
  point: (point: VecLike): Probe => c.probe_point(point),

  /** Finds the nearest point of each shape within `maxDistance`. */
  closestPoint: (point: VecLike, maxDistance: number): Probe => c.probe_closest_point(point, maxDistance),

  distance: (geometry: t.GeometryInit, pose: t.PoseInit, maxDistance: number): Probe =>
    c.probe_distance(geometry, pose, maxDistance),
};
