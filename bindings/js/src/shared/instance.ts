// Starts the WebAssembly module, and is its host.
import { base64 } from './generated/binary.js';
import type { EngineExports } from './generated/exports.js';

type Address = 'last_error' | 'keep_error' | 'edit_contact' | 'add_hit' | 'draw_point' | 'draw_line' | 'draw_triangle';

interface GlueExports extends Record<`address_of_${Address}`, () => number> {
  memory: { readonly buffer: ArrayBuffer };
  _initialize: () => void;
  malloc: (size: number) => number;
  free: (address: number) => void;
  retain: (address: number) => void;
}

export type Visitor = (record: number, detail: number, corners: number) => boolean;

/** Hears of each of the engine's callbacks. */
export const host: { visitor: Visitor | null } = { visitor: null };

function decode(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  const decoded = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; ++i) decoded[i] = letters.charCodeAt(i);
  return decoded;
}

function readClock(_clock: number, _precision: bigint, nanoseconds: number): number {
  view.setBigUint64(nanoseconds, BigInt(Math.round(performance.now() * 1e6)), true);
  return 0;
}

function renewViews(): void {
  view = new DataView(raw.memory.buffer);
  bytes = new Uint8Array(raw.memory.buffer);
}

// The engine writes only to print errors, and every world here keeps them instead.
const NOT_SUPPORTED = (): number => 58;

const { exports } = new WebAssembly.Instance(new WebAssembly.Module(decode(base64)), {
  host: { visit: (record: number, detail: number, corners: number) => host.visitor?.(record, detail, corners) },
  env: { emscripten_notify_memory_growth: renewViews },
  wasi_snapshot_preview1: {
    clock_time_get: readClock,
    fd_close: NOT_SUPPORTED,
    fd_seek: NOT_SUPPORTED,
    fd_write: NOT_SUPPORTED,
    proc_exit: () => { throw new Error('the engine has stopped'); },
  },
});

/** The module's exports, without Eider's prefixes. */
export const raw = Object.fromEntries(
  Object.entries(exports).map(([name, value]) => [name.replace(/^ed[23]?_/, ''), value]),
) as unknown as EngineExports & GlueExports;

// Growth replaces these two, so never keep one across anything that may allocate.
export let view = new DataView(raw.memory.buffer);
export let bytes = new Uint8Array(raw.memory.buffer);

raw._initialize();
