import { allocate } from './frame.js';

/** Moves one kind of value in and out of the module's memory. `what` names the value in a message. */
export interface Codec<T> {
  readonly size: number;
  read(at: number): T;
  write(at: number, value: unknown, what: string): void;
  /** Gives zeroed memory its default. */
  init?(at: number): void;
  /** Runs when the whole of the record that it is in has been written. */
  verify?(at: number, value: unknown, what: string): void;
  /** If a list of them may be given as plain numbers, and is read as a typed array: the codec of each number. */
  readonly part?: Codec<number> & { readonly array: NumberArrayType };
}

/** One that is passed in a register too. */
export interface Scalar<T, Raw> extends Codec<T> {
  lower(value: unknown, what: string): Raw;
  lift(raw: Raw): T;
}

export type NumberArrayType =
  Float32ArrayConstructor | Float64ArrayConstructor | Uint32ArrayConstructor | Uint8ArrayConstructor;

/** The address of a default value, in this frame. */
export function blank(codec: Codec<unknown>): number {
  const at = allocate(codec.size);
  codec.init?.(at);
  return at;
}

/** The address of a copy, in this frame. */
export function put(codec: Codec<unknown>, value: unknown, what: string): number {
  const at = blank(codec);
  codec.write(at, value, what);
  return at;
}
