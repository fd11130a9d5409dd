// The codecs of numbers, words, flags and texts.
import { checkList, unknownWord, wrongType } from '../common/mistakes.js';
import type { Codec, NumberArrayType, Scalar } from './codec.js';
import { allocate } from './frame.js';
import { bytes, view } from './instance.js';

/** `'all'`, or a list of numbers from 0 to 63. */
export type Layers = 'all' | readonly number[];

interface Storage<Raw> {
  size: number;
  get(at: number): Raw;
  set(at: number, raw: Raw): void;
}

const u8: Storage<number> = { size: 1, get: (at) => view.getUint8(at), set: (at, raw) => { view.setUint8(at, raw); } };
export const u32: Storage<number> =
  { size: 4, get: (at) => view.getUint32(at, true), set: (at, raw) => { view.setUint32(at, raw, true); } };
export const u64: Storage<bigint> =
  { size: 8, get: (at) => view.getBigUint64(at, true), set: (at, raw) => { view.setBigUint64(at, raw, true); } };
const f32: Storage<number> =
  { size: 4, get: (at) => view.getFloat32(at, true), set: (at, raw) => { view.setFloat32(at, raw, true); } };
const f64: Storage<number> =
  { size: 8, get: (at) => view.getFloat64(at, true), set: (at, raw) => { view.setFloat64(at, raw, true); } };

export function scalar<T, Raw>(
  storage: Storage<Raw>, lower: (value: unknown, what: string) => Raw, lift: (raw: Raw) => T,
): Scalar<T, Raw> {
  return {
    size: storage.size,
    lower,
    lift,
    read: (at) => lift(storage.get(at)),
    write: (at, value, what) => { storage.set(at, lower(value, what)); },
  };
}

function packed(codec: Scalar<number, number>, array: NumberArrayType): Scalar<number, number> {
  return { ...codec, part: { ...codec, array } };
}

function real(value: unknown, what: string): number {
  if (typeof value !== 'number') throw wrongType(what, 'a number', value);
  return value;
}

const whole = (low: number, high: number) => (value: unknown, what: string): number => {
  if (typeof value === 'number' && Number.isInteger(value) && value >= low && value <= high) return value;
  throw wrongType(what, `a whole number from ${low} to ${high}`, value);
};

export const float = packed(scalar(f32, real, (raw) => raw), Float32Array);
export const double = packed(scalar(f64, real, (raw) => raw), Float64Array);
export const uint8 = packed(scalar(u8, whole(0, 255), (raw) => raw), Uint8Array);
export const uint32 = packed(scalar(u32, whole(0, 2 ** 32 - 1), (raw) => raw >>> 0), Uint32Array);
export const int32 = scalar(u32, whole(-(2 ** 31), 2 ** 31 - 1), (raw) => raw | 0);

export const bool = scalar(u8, (value, what) => {
  if (typeof value !== 'boolean') throw wrongType(what, 'true or false', value);
  return Number(value);
}, (raw) => raw !== 0);

// A 64-bit result comes from the module with a sign.
export const unsigned = (raw: bigint): bigint => BigInt.asUintN(64, raw);

function wide(value: unknown, what: string): bigint {
  const raw = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  if (typeof raw === 'bigint' && raw === unsigned(raw)) return raw;
  throw wrongType(what, 'a whole number or a bigint that fits 64 bits without a sign', value);
}

export const count64 = scalar(u64, wide, Number);
export const hash = scalar(u64, wide, (raw) => unsigned(raw).toString(16).padStart(16, '0'));
export const uint64 = scalar(u64, wide, (raw) => unsigned(raw) <= Number.MAX_SAFE_INTEGER ? Number(raw) : unsigned(raw));

const ALL_LAYERS = unsigned(-1n);
const LAYER_NUMBERS = Array.from({ length: 64 }, (_, layer) => layer);
const layerNumber = whole(0, 63);

export const layers = scalar<Layers, bigint>(u64, (value, what) => {
  if (value === 'all') return ALL_LAYERS;
  if (!Array.isArray(value)) throw wrongType(what, '"all" or a list of layers', value);
  return value.reduce((mask: bigint, layer) => mask | 1n << BigInt(layerNumber(layer, `a layer in ${what}`)), 0n);
}, (raw) => unsigned(raw) === ALL_LAYERS ? 'all' : LAYER_NUMBERS.filter((layer) => raw >> BigInt(layer) & 1n));

/** Of two words for one value, the first is read. */
export function choice<Word extends string>(table: Record<Word, number>): Scalar<Word, number> & { words: Word[] } {
  const values = new Map<unknown, number>(Object.entries(table));
  const words: Word[] = [];
  for (const word of Object.keys(table) as Word[]) words[table[word]] ??= word;
  const lower = (value: unknown, what: string): number => {
    const raw = values.get(value);
    if (raw !== undefined) return raw;
    throw typeof value === 'string' ? unknownWord(what, 'word', value, Object.keys(table)) : wrongType(what, 'a word', value);
  };
  return { ...scalar(u32, lower, (raw) => words[raw] as Word), words };
}

export const asByte = <T>(codec: Scalar<T, number>): Codec<T> =>
  scalar(u8, (value, what) => codec.lower(value, what), (raw) => codec.lift(raw));

/** A list of words. One that stands for several flags is taken, and read as its parts. */
export function flags<Word extends string>(table: Record<Word, number>): Scalar<Word[], number> {
  const flag = choice(table);
  const singles = (Object.keys(table) as Word[]).filter((word) => (table[word] & (table[word] - 1)) === 0);
  return scalar(
    u32,
    (value, what) => Array.from(checkList(value, what)).reduce((all: number, word) => all | flag.lower(word, what), 0),
    (raw) => singles.filter((word) => raw & table[word]),
  );
}

/** A table with a rank for each word but the first, as a list from the highest down. Words left out follow. */
export function ranking<Word>(word: Scalar<Word, number> & { words: Word[] }, size: number): Codec<Word[]> {
  const rankOf = (at: number, one: Word): number => u8.get(at + word.lower(one, ''));
  const read = (at: number): Word[] => word.words.slice(1).sort((a, b) => rankOf(at, b) - rankOf(at, a));
  const write = (at: number, value: unknown, what: string): void => {
    const order = new Set([...Array.from(checkList(value, what)), ...read(at)]);
    [...order].forEach((one, place) => { u8.set(at + word.lower(one, what), order.size - place); });
  };
  return { size, read, write };
}

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const readText = (at: number): string => decoder.decode(bytes.subarray(at, bytes.indexOf(0, at)));

export const text = scalar(u32, (value, what) => {
  if (typeof value !== 'string' || value.includes('\0')) throw wrongType(what, 'a text with no NUL', value);
  const encoded = encoder.encode(value);
  const at = allocate(encoded.length + 1);
  bytes.set(encoded, at);
  return at;
}, (at) => at ? readText(at) : '');

/** An array of `char` in a record, which only the engine writes. */
export const inlineText: Pick<Codec<string>, 'read'> = { read: readText };
