import { enrol } from './classes.js';
import * as c from './generated/calls.js';
import * as r from './generated/records.js';
import type { Tile, TileInit, TileMapSettings } from './generated/types.js';
import { Handle } from './handle.js';
import { raw } from './instance.js';
import { checkLength, frame, putList, uint32 } from './marshal.js';
import type { Shape } from './shape.js';

/** A grid of level geometry that can be edited while the world runs. Row 0 is the lowest. `body.addTileMap` makes one. */
export class TileMap extends Handle {
  static { enrol('TileMap', this); }

  destroy(): void { c.tile_map_destroy(this); }

  /** Its `tiles` are null. */
  get settings(): TileMapSettings { return c.tile_map_get_def(this); }

  /** One for each patch of tiles. Events and queries name these, with `child` as the tile's index. */
  get shapes(): Shape[] { return c.tile_map_get_shapes(this); }

  getTile(column: number, row: number): Tile { return c.tile_map_get_tile(this, column, row); }
  setTile(column: number, row: number, tile: TileInit): void { c.tile_map_set_tile(this, column, row, tile); }

  /** Sets a rectangle from its lower left tile, row by row. Null empties it. */
  setTiles(column: number, row: number, columns: number, rows: number, tiles: readonly TileInit[] | null): void {
    frame(this.world, () => {
      const [width, height] = [uint32.lower(columns, 'columns'), uint32.lower(rows, 'rows')];
      const [list, count] = tiles === null ? [0, width * height] : putList(r.tile, tiles, 'tiles');
      checkLength('tiles', count, width * height);
      c.checked(raw.tile_map_set_tiles(r.world.lower(this.world, 'the world'), this.id, uint32.lower(column, 'column'),
        uint32.lower(row, 'row'), width, height, list));
    });
  }

  /** @internal */
  protected exists(): boolean { return c.tile_map_is_valid(this); }
}
