import { BodyBase } from './body-base.js';
import { enrol } from './classes.js';
import * as c from './generated/calls.js';
import type { TileMapOptions } from './generated/types.js';
import type { TileMap } from './tile-map.js';

/** A rigid body. `world.createBody` makes one. */
export class Body extends BodyBase {
  static { enrol('Body', this); }

  /** The body must be static or kinematic. */
  addTileMap(options: TileMapOptions): TileMap { return c.tile_map_create(this, options); }

  get tileMaps(): TileMap[] { return c.body_get_tile_maps(this); }
}
