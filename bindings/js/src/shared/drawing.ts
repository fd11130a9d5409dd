// Gathers the engine's debug drawing into arrays.
import * as r from './generated/records.js';
import type { DrawOptions } from './generated/types.js';
import { raw } from './instance.js';
import { float, put, u32, visiting } from './marshal.js';
import { vec } from './values.js';

export interface Primitives {
  /** The coordinates of each corner, relative to the origin that was given. */
  positions: Float32Array;
  /** Each corner's red, green, blue and alpha. */
  colors: Uint8Array;
}

export interface Drawing {
  points: Primitives;
  lines: Primitives;
  /** Anticlockwise. */
  triangles: Primitives;
}

class Batch {
  private readonly positions: number[] = [];
  private readonly colors: number[] = [];

  add(at: number, color: number, corners: number): void {
    for (let offset = 0; offset < corners * vec.size; offset += float.size) this.positions.push(float.read(at + offset));
    for (let i = 0; i < corners; ++i) this.colors.push(color >>> 24, color >>> 16 & 255, color >>> 8 & 255, color & 255);
  }

  pack(): Primitives {
    return { positions: new Float32Array(this.positions), colors: new Uint8Array(this.colors) };
  }
}

/** Runs inside a frame. `draw` gets the address of the definition. */
export function gatherDrawing(options: DrawOptions, draw: (def: number) => void): Drawing {
  const def = put(r.draw_def, options, 'options');
  u32.set(def + r.draw_def_wiring.point, raw.address_of_draw_point());
  u32.set(def + r.draw_def_wiring.line, raw.address_of_draw_line());
  u32.set(def + r.draw_def_wiring.triangle, raw.address_of_draw_triangle());
  const batches = [new Batch(), new Batch(), new Batch()] as const;
  visiting((at, color, corners) => {
    batches[corners - 1]?.add(at, color, corners);
    return true;
  }, true, () => { draw(def); });
  return { points: batches[0].pack(), lines: batches[1].pack(), triangles: batches[2].pack() };
}
