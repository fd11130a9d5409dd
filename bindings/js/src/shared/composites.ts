// The codecs of vectors and records.
import { checkKeys, wrongType } from '../common/mistakes.js';
import { blank, type Codec } from './codec.js';
import { allocate } from './frame.js';
import { u32 } from './scalars.js';

/** Read as an object, and taken as an object or a list. An object may have other keys, as three.js's do. */
export function vector<T>(number: Codec<number>, axes: readonly (keyof T & string)[]): Codec<T> {
  const wanted = `[${axes.join(', ')}] or { ${axes.join(', ')} }`;
  return {
    size: axes.length * number.size,
    part: number.part,
    read(at) {
      const value: Record<string, number> = {};
      for (const axis of axes) {
        value[axis] = number.read(at);
        at += number.size;
      }
      return value as T;
    },
    write(at, value, what) {
      if (typeof value !== 'object' || value === null) throw wrongType(what, wanted, value);
      const isList = Array.isArray(value) || ArrayBuffer.isView(value);
      if (isList && (value as unknown[]).length !== axes.length) throw wrongType(what, wanted, value);
      axes.forEach((axis, i) => {
        const part = isList ? (value as unknown[])[i] : (value as Record<string, unknown>)[axis];
        number.write(at + i * number.size, part, typeof part === 'number' ? what : `${what}.${axis}`);
      });
    },
  };
}

type Field = [offset: number, codec: Pick<Codec<unknown>, 'read'> & Partial<Codec<unknown>>];

interface Extras {
  initSized?: (at: number, size: number) => void;
  defaults?: () => unknown;
  /** Maps a key to a flag that giving it sets. */
  implied?: Record<string, string>;
  required?: string[];
}

export interface RecordCodec<T> extends Codec<T> {
  readonly keys: readonly string[];
}

/** A struct. Writing changes only the fields that are given, and refuses keys that it lacks. */
export function record<T>(size: number, table: Record<string, Field>, extras: Extras): RecordCodec<T> {
  const keys = Object.keys(table);
  const fields = Object.entries(table).map(([key, [offset, codec]]) => ({ key, offset, codec }));
  let defaults: unknown;

  function writeFields(at: number, given: Record<string, unknown>, what: string): void {
    const present = fields.filter(({ key }) => given[key] !== undefined);
    for (const { key, offset, codec } of present) codec.write?.(at + offset, given[key], `${what}.${key}`);
    for (const { key, offset, codec } of present) codec.verify?.(at + offset, given[key], `${what}.${key}`);
  }

  return {
    size,
    keys,
    init(at) {
      if (extras.initSized) extras.initSized(at, size);
      else if (extras.defaults) writeFields(at, (defaults ??= extras.defaults()) as Record<string, unknown>, 'a default');
      else for (const { offset, codec } of fields) codec.init?.(at + offset);
    },
    read(at) {
      const value: Record<string, unknown> = {};
      for (const { key, offset, codec } of fields) value[key] = codec.read(at + offset);
      return value as T;
    },
    write(at, value, what) {
      const given = checkKeys(value, keys, what);
      const missing = extras.required?.find((key) => given[key] === undefined);
      if (missing) throw new TypeError(`${what}.${missing} must be given`);
      for (const [key, flag] of Object.entries(extras.implied ?? {})) {
        if (given[key] !== undefined) writeFields(at, { [flag]: true }, what);
      }
      writeFields(at, given, what);
    },
  };
}

/** A record that is null while its type, which is its first field, is 0. */
export const ifTyped = <T>(codec: Codec<T>): Codec<T | null> => ({
  size: codec.size,
  read: (at) => u32.get(at) ? codec.read(at) : null,
  write: (at, value, what) => { if (value !== null) codec.write(at, value, what); },
});

/** What the engine's init function gives a field. */
export const defaultOf = (codec: Codec<unknown>, key: string): unknown =>
  (codec.read(blank(codec)) as Record<string, unknown>)[key];

/** The record that a C function writes to an address. */
export function madeBy<T>(codec: Codec<T>, make: (at: number) => void): T {
  const at = allocate(codec.size);
  make(at);
  return codec.read(at);
}
