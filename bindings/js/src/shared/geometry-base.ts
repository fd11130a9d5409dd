import { type Drawing, gatherDrawing } from './drawing.js';
import * as c from './generated/calls.js';
import * as r from './generated/records.js';
import type * as t from './generated/types.js';
import type { Hull } from './hull.js';
import { raw } from './instance.js';
import { errorSlot, frame, put, uint32 } from './marshal.js';
import type { Mesh } from './mesh.js';
import type { VecLike } from './values.js';

/** What 2D and 3D geometries share. Each is a plain object, which the call that uses it checks. */
export const sharedGeometry = {
  /** `size` holds the full lengths. */
  box: (size: VecLike): t.Geometry => c.geometry_box(size),

  /** Along y. `height` is from tip to tip. */
  capsule: (radius: number, height: number): t.Geometry => c.geometry_capsule(radius, height),

  hull: (hull: Hull): t.Geometry => c.geometry_hull(hull),

  /** On a dynamic body it must be closed, and may be concave. Only level geometry may have a scale. */
  mesh: (mesh: Mesh, scale?: VecLike): t.Geometry =>
    scale === undefined ? c.geometry_mesh(mesh) : c.geometry_scaled_mesh(mesh, scale),

  /** Everything at or below y = 0. A dynamic body cannot have one. */
  plane: (): t.Geometry => c.geometry_plane(),

  /** Forms that only touch do not overlap. */
  overlap: (a: t.GeometryInit, poseA: t.PoseInit, b: t.GeometryInit, poseB: t.PoseInit): boolean =>
    c.geometry_overlap(a, poseA, b, poseB),

  /** The gap between the surfaces, or minus the depth of their overlap. */
  distance: (a: t.GeometryInit, poseA: t.PoseInit, b: t.GeometryInit, poseB: t.PoseInit): number =>
    c.geometry_distance(a, poseA, b, poseB),

  closestPoints: (a: t.GeometryInit, poseA: t.PoseInit, b: t.GeometryInit, poseB: t.PoseInit): t.ClosestPoints =>
    c.geometry_closest_points(a, poseA, b, poseB),

  /** Its triangles or edges, to make a model from. `color` is 0xRRGGBBAA. */
  draw: (geometry: t.GeometryInit, options: t.DrawOptions = {}, pose: t.PoseInit = {}, color = 0xFFFFFFFF): Drawing =>
    frame(null, () => gatherDrawing(options, (def) => {
      c.checked(raw.geometry_draw(put(r.geometry, geometry, 'geometry'), put(r.pose, pose, 'pose'),
        uint32.lower(color, 'color'), def, errorSlot));
    })),
};
