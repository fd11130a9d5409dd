// Turns the engine's failures into exceptions.
import { EiderError } from '../common/error.js';
import type { Codec } from './codec.js';
import { raw, view } from './instance.js';

/** Where each call's `ed_error` goes, whether it has a world or not. */
export const errorSlot = raw.address_of_last_error();

/** A function that passes on a call's result, unless the call has failed. */
export function failureCheck(codec: Codec<unknown>): <T>(result: T) => T {
  return (result) => {
    if (view.getUint32(errorSlot, true) === 0) return result;
    const { status, message } = codec.read(errorSlot) as EiderError;
    view.setUint32(errorSlot, 0, true);
    throw new EiderError(status, message);
  };
}
