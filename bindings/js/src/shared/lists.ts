// Lists of values in the module's memory. What is read is always a copy, which growth cannot spoil.
import { checkList, wrongType } from '../common/mistakes.js';
import type { Codec } from './codec.js';
import { allocate } from './frame.js';
import { bytes } from './instance.js';
import { u32 } from './scalars.js';

type List<T> = T[] | Float32Array | Float64Array | Uint32Array | Uint8Array;

function writeEach(codec: Codec<unknown>, at: number, list: ArrayLike<unknown>, what: string): void {
  for (let i = 0; i < list.length; ++i) {
    codec.init?.(at + i * codec.size);
    codec.write(at + i * codec.size, list[i], `${what}[${i}]`);
  }
}

function readEach<T>(codec: Codec<T>, at: number, count: number): T[] {
  const list: T[] = [];
  for (let i = 0; i < count; ++i) list.push(codec.read(at + i * codec.size));
  return list;
}

/** The address of a copy in this frame, and its count. */
export function putList(codec: Codec<unknown>, value: unknown, what: string): [number, number] {
  const list = checkList(value, what);
  const item = codec.part && typeof list[0] === 'number' ? codec.part : codec;
  const count = list.length * item.size / codec.size;
  if (!Number.isInteger(count)) {
    throw new TypeError(`${what} has ${list.length} numbers, which is no multiple of ${codec.size / item.size}`);
  }
  const at = allocate(count * codec.size);
  if (codec.part && list instanceof codec.part.array) bytes.set(new Uint8Array(list.buffer, list.byteOffset, list.byteLength), at);
  else writeEach(item, at, list, what);
  return [at, count];
}

export function readList<T>(codec: Codec<T>, at: number, count: number): List<T> {
  if (!codec.part) return readEach(codec, at, count);
  return new codec.part.array(bytes.slice(at, at + count * codec.size).buffer);
}

/** For a call that fills a buffer, and returns how many there are. It is made again if there are too many. */
export function fillList<T>(codec: Codec<T>, call: (at: number, capacity: number) => number, capacity = 16): List<T> {
  const at = allocate(capacity * codec.size);
  const count = call(at, capacity);
  return count <= capacity ? readList(codec, at, count) : fillList(codec, call, count);
}

/** An array inside a record. */
export const fixedList = <T>(codec: Codec<T>, length: number): Codec<T[]> => ({
  size: codec.size * length,
  read: (at) => readEach(codec, at, length),
  write(at, value, what) {
    const list = checkList(value, what);
    if (list.length > length) throw wrongType(what, `a list of at most ${length}`, value);
    writeEach(codec, at, list, what);
  },
});

export function checkLength(what: string, length: number, wanted: number): void {
  if (length !== wanted) throw new TypeError(`${what} must have ${wanted} items, not ${length}`);
}

/**
 * A pointer at `offset` in a record. `length` is the offset of its count, or works that out from the record.
 * The engine cannot see how long such a list is, so it is checked here.
 */
export function listField<T>(
  codec: Codec<T>, offset: number, length: number | ((at: number) => number), isNullable: boolean,
): Codec<List<T> | null> {
  const countAt = typeof length === 'number' ? (at: number) => u32.get(at + length) : length;
  return {
    size: u32.size,
    read: (at) => isNullable && !u32.get(at + offset) ? null : readList(codec, u32.get(at + offset), countAt(at)),
    write(at, value, what) {
      const [address, count] = value === null ? [0, 0] : putList(codec, value, what);
      u32.set(at + offset, address);
      if (typeof length === 'number') u32.set(at + length, count);
    },
    verify(at, value, what) {
      if (typeof length !== 'number' && value !== null) checkLength(what, checkList(value, what).length, length(at));
    },
  };
}
