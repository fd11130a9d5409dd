// Vectors and rotations in 3D.
import type { Codec } from './codec.js';
import { vector } from './composites.js';
import { raw } from './instance.js';
import { double, float } from './scalars.js';

/** A vector or a point. It is a copy, so changing it would change nothing. */
export interface Vec {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}
export type VecLike = Vec | readonly number[];

/** A unit quaternion. */
export interface Rotation extends Vec {
  readonly w: number;
}
export type RotationLike = Rotation | readonly number[];

/** An angular velocity or a torque, about the world's axes. */
export type Angular = Vec;
export type AngularLike = VecLike;

export const ZERO = [0, 0, 0];
export const X_AXIS = [1, 0, 0];

export const vec = vector<Vec>(float, ['x', 'y', 'z']);
export const point = vector<Vec>(double, ['x', 'y', 'z']);
export const angular = vec;

const quaternion = vector<Rotation>(float, ['x', 'y', 'z', 'w']);
export const rot: Codec<Rotation> = { ...quaternion, init: (at) => { raw.rot_identity(at); } };
