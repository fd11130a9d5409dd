import { checkKeys } from '../common/mistakes.js';
import { enrol } from './classes.js';
import * as c from './generated/calls.js';
import * as r from './generated/records.js';
import type * as t from './generated/types.js';
import { Handle } from './handle.js';
import { raw } from './instance.js';
import { allocate, float, frame, put, readList } from './marshal.js';
import { point, vec, type VecLike } from './values.js';

/** A sea, a pool or a river, in which every dynamic body floats. `world.createWater` makes one. */
export class Water extends Handle {
  static { enrol('Water', this); }

  destroy(): void { c.water_destroy(this); }

  get settings(): t.WaterSettings { return c.water_get_def(this); }

  /** Changes the settings that are given, and keeps the rest. */
  update(changes: t.WaterOptions): void {
    const given = Object.entries(checkKeys(changes, r.water_def.keys, 'changes')).filter(([, value]) => value !== undefined);
    c.water_set_def(this, { ...this.settings, ...Object.fromEntries(given) });
  }

  /** In m/s, whether that was given or came from gravity. */
  getWaveSpeed(index: number): number { return c.water_get_wave_speed(this, index); }

  /** The y of the surface straight above or below a point, as if the water had no bounds. */
  getHeight(at: VecLike): number { return c.water_get_height(this, at); }
  getHeights(points: readonly VecLike[] | ArrayLike<number>): Float64Array { return c.water_get_heights(this, points); }

  getSample(at: VecLike): t.WaterSample { return c.water_get_sample(this, at); }
  getSamples(points: readonly VecLike[] | ArrayLike<number>): t.WaterSample[] { return c.water_get_samples(this, points); }

  /** Where the waves have taken the points of a patch, row by row, for drawing it. */
  getGrid(grid: t.WaterGridInit): { vertices: Float32Array; normals: Float32Array } {
    return frame(this.world, () => {
      const at = put(r.water_grid, grid, 'grid');
      const { columns, rows = 1 }: { columns: number; rows?: number } = r.water_grid.read(at);
      const count = columns * rows;
      const [vertices, normals] = [allocate(count * vec.size), allocate(count * vec.size)];
      c.checked(raw.water_fill_grid(r.world.lower(this.world, 'the world'), this.id, at, vertices, normals));
      return { vertices: readList(vec, vertices, count) as Float32Array, normals: readList(vec, normals, count) as Float32Array };
    });
  }

  /**
   * The array of vec4 `ed_water`, for `Waves.shader`. The shader's coordinates are relative to `origin`. With
   * blended poses, `timeOffset` is (blend - 1) times the step.
   */
  getUniforms(origin: VecLike, timeOffset = 0): Float32Array {
    return frame(this.world, () => {
      const out = allocate(r.water_uniforms.size);
      c.checked(raw.water_get_uniforms(r.world.lower(this.world, 'the world'), this.id, put(point, origin, 'origin'),
        float.lower(timeOffset, 'timeOffset'), out));
      return readList(float, out, r.water_uniforms.size / float.size) as Float32Array;
    });
  }

  /** @internal */
  protected exists(): boolean { return c.water_is_valid(this); }
}

export const Waves = {
  /** A pond's crossing ripples, up to 5 cm times `strength` high, at `rate` rad/s. */
  duckPond: (strength = 1, rate = 1): t.Wave[] => c.waves_duck_pond(strength, rate),

  /** The open sea under a steady, level wind. */
  fromWind: (wind: VecLike, count = 16, seed: number | bigint = 0): t.Wave[] => c.waves_from_wind(wind, seed, count),

  /** Source for `ed_water_position`, `ed_water_normal` and `ed_water_height`, to put before your own. */
  shader: (language: t.ShaderLanguage = 'glsl'): string => c.water_shader(language),
};
