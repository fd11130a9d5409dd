// Vectors and rotations in 2D.
import type { Codec } from './codec.js';
import { vector } from './composites.js';
import { allocate, frame } from './frame.js';
import { bytes, raw } from './instance.js';
import { double, float } from './scalars.js';

/** A vector or a point. It is a copy, so changing it would change nothing. */
export interface Vec {
  readonly x: number;
  readonly y: number;
}
export type VecLike = Vec | readonly number[];

/** An anticlockwise angle. One that is read is from -pi to pi. */
export type Rotation = number;
export type RotationLike = number;

/** An angular velocity or a torque, anticlockwise. */
export type Angular = number;
export type AngularLike = number;

export const ZERO = [0, 0];
export const X_AXIS = [1, 0];

export const vec = vector<Vec>(float, ['x', 'y']);
export const point = vector<Vec>(double, ['x', 'y']);
export const angular = float;

// The engine has a cosine and a sine. It converts them itself, since Math's results differ between browsers.
export const rot: Codec<Rotation> = {
  size: vec.size,
  init: (at) => { raw.rot_identity(at); },
  write: (at, angle, what) => { raw.rot_from_angle(at, float.lower(angle, what)); },
  read: (at) => frame(null, () => {
    const copy = allocate(rot.size); // a C function may overwrite its argument
    bytes.copyWithin(copy, at, at + rot.size);
    return raw.rot_to_angle(copy);
  }),
};
