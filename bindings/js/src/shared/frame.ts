// The life of one call into the engine. Calls nest, since a callback may ask questions.
import { EiderError } from '../common/error.js';
import { bytes, host, raw, type Visitor } from './instance.js';
import type { WorldBase } from './world-base.js';

const ARENA_SIZE = 1 << 16;
const arena = raw.malloc(ARENA_SIZE);

let used = 0;
let depth = 0;
const largeBlocks: number[] = [];
const deferred: (() => void)[] = [];

/** The world whose handles the running call takes and gives. */
export let currentWorld: WorldBase | null = null;

/** Zeroed memory that lasts until the frame ends. */
export function allocate(size: number): number {
  let address = arena + used;
  if (size <= ARENA_SIZE - used) used += (size + 7) & ~7;
  else {
    address = size < 2 ** 31 ? raw.malloc(size) : 0;
    if (!address) throw new EiderError('ED_ERROR_OUT_OF_MEMORY', `there is no room for ${size} bytes`);
    largeBlocks.push(address);
  }
  bytes.fill(0, address, address + size);
  return address;
}

export function frame<T>(world: WorldBase | null, call: () => T): T {
  const outerWorld = currentWorld;
  const outerUsed = used;
  const outerBlocks = largeBlocks.length;
  currentWorld = world;
  ++depth;
  try {
    return call();
  } finally {
    currentWorld = outerWorld;
    used = outerUsed;
    while (largeBlocks.length > outerBlocks) raw.free(largeBlocks.pop() ?? 0);
    if (--depth === 0) while (deferred.length) deferred.pop()?.();
  }
}

/** Waits for the outermost call to end, since the engine may be using what `release` frees. */
export function whenIdle(release: () => void): void {
  if (depth) deferred.push(release);
  else release();
}

/**
 * Makes a call whose callbacks go to `visitor`. An exception must not unwind through the engine, which would be
 * left half way. So the first is thrown once the call is over, and until then each callback answers `fallback`.
 */
export function visiting(visitor: Visitor, fallback: boolean, call: () => void): void {
  const outer = host.visitor;
  const thrown: unknown[] = [];
  host.visitor = (record, detail, corners) => {
    try {
      return thrown.length ? fallback : visitor(record, detail, corners);
    } catch (error) {
      thrown.push(error);
      return fallback;
    }
  };
  try {
    call();
  } catch (error) {
    thrown.push(error);
  }
  host.visitor = outer;
  if (thrown.length) throw thrown[0];
}
