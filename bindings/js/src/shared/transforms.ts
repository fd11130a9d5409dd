// The poses of many bodies as one typed array.
import { checkKeys, wrongType } from '../common/mistakes.js';
import type { Body } from './body.js';
import * as c from './generated/calls.js';
import * as r from './generated/records.js';
import { raw } from './instance.js';
import { allocate, blank, float, frame, putList } from './marshal.js';
import { point, type VecLike } from './values.js';
import type { WorldBase } from './world-base.js';

/** The floats for each body: x, y, z and a quaternion's x, y, z, w; or in 2D, x, y, cosine and sine. */
export const TRANSFORM_STRIDE: number = r.transform.size / float.size;

export interface TransformsOptions {
  /** Positions are relative to it. Keep it near the camera, and they stay exact in a large world. */
  origin?: VecLike;
  /** From the poses before the last step, at 0, to the present ones; 1. */
  blend?: number;
  /** An array to fill and return, in place of a new one. It may be longer than is needed. */
  out?: Float32Array;
}

export function readTransforms(world: WorldBase, bodies: readonly Body[], options: TransformsOptions): Float32Array {
  checkKeys(options, ['origin', 'blend', 'out'], 'options');
  return frame(world, () => {
    const [list, count] = putList(r.body, bodies, 'bodies');
    const length = count * TRANSFORM_STRIDE;
    const { origin, blend = 1, out = new Float32Array(length) } = options;
    if (!(out instanceof Float32Array) || out.length < length) {
      throw wrongType('options.out', `a Float32Array of at least ${length}`, out);
    }
    const camera = blank(point);
    if (origin !== undefined) point.write(camera, origin, 'options.origin');
    const at = allocate(length * float.size);
    c.checked(raw.world_get_transforms(r.world.lower(world, 'the world'), list, count, camera,
      float.lower(blend, 'options.blend'), at));
    out.set(new Float32Array(raw.memory.buffer, at, length));
    return out;
  });
}
