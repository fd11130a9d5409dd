// Tile maps: grids of level geometry (static collision) that can be edited while the world runs. 3D has none.
//
// A map gives its body shapes, each for a patch of tiles, and makes and destroys them as the tiles change.
// Events and queries name those shapes, with `child` (the sub-shape id) as the tile's index: row * columns +
// column. The tiles are part of a snapshot, and the map goes when its body does.
#ifndef EIDER_2D_TILE_MAP_H
#define EIDER_2D_TILE_MAP_H

#include "types.h"

ED_BEGIN_DECLS

typedef struct ed2_tile_map {
    uint64_t id;
} ed2_tile_map;

// A tile's geometry. A slope is half of a tile, and is named for the corner that it fills.
typedef enum ed_tile_form {
    ED_TILE_EMPTY,
    ED_TILE_FULL,
    ED_TILE_LOWER_LEFT,
    ED_TILE_LOWER_RIGHT,
    ED_TILE_UPPER_LEFT,
    ED_TILE_UPPER_RIGHT
} ed_tile_form;

typedef struct ed2_tile {
    uint8_t form;     // an ed_tile_form
    uint8_t material; // an index into the map's `materials`; an index beyond them gives its `material`
} ed2_tile;

// Columns count along x and rows along y, so row 0 is the lowest. Arrays of tiles go row by row.
typedef struct ed2_tile_map_def {
    ed_def_header header;
    uint32_t columns, rows;       // must be set; at most 65,536 each, and 2^28 tiles in all
    ed2_vec tile_size;            // 1 m square
    const ed2_tile *tiles;        // if null, all are empty
    const ed_material *materials; // at most 256; they are copied
    size_t material_count;

    // The remaining fields are those of the map's shapes, with the same defaults as any shape's.
    ed2_vec offset; // of the map's lower left corner
    ed2_rot rotation;
    ed_material material;
    ed_filter filter;
    ed_response response;
    bool calls_hook;
    uint64_t user_data;
} ed2_tile_map_def;

ED_API void ed2_tile_map_def_init_sized(ed2_tile_map_def *def, size_t size);

static inline void ed2_tile_map_def_init(ed2_tile_map_def *def) {
    ed2_tile_map_def_init_sized(def, sizeof *def);
}

// Creates a tile map on a body, which must be static or kinematic.
ED_API ed2_tile_map ed2_tile_map_create(ed2_world *world, ed2_body body, const ed2_tile_map_def *def);

// Destroys the map and its shapes.
ED_API ed_status ed2_tile_map_destroy(ed2_world *world, ed2_tile_map map);

// Returns whether the handle names a tile map of this world, and reports no error.
ED_API bool ed2_tile_map_is_valid(const ed2_world *world, ed2_tile_map map);

// Fills `def`, whose `tiles` are null and whose materials last as long as the map. `def` must have been
// through its init function.
ED_API ed_status ed2_tile_map_get_def(const ed2_world *world, ed2_tile_map map, ed2_tile_map_def *def);

// Copies up to `capacity` handles, and returns how many there are.
ED_API size_t ed2_body_get_tile_maps(const ed2_world *world, ed2_body body, ed2_tile_map *maps,
                                     size_t capacity);
ED_API size_t ed2_tile_map_get_shapes(const ed2_world *world, ed2_tile_map map, ed2_shape *shapes,
                                      size_t capacity);

ED_API ed2_tile ed2_tile_map_get_tile(const ed2_world *world, ed2_tile_map map, uint32_t column,
                                      uint32_t row);

// Sets one tile. An edit wakes what rests on the patches that it changes.
ED_API ed_status ed2_tile_map_set_tile(ed2_world *world, ed2_tile_map map, uint32_t column, uint32_t row,
                                       ed2_tile tile);

// Sets a rectangle from its lower left tile, much faster than one by one. Null `tiles` empties the rectangle.
ED_API ed_status ed2_tile_map_set_tiles(ed2_world *world, ed2_tile_map map, uint32_t column, uint32_t row,
                                        uint32_t columns, uint32_t rows, const ed2_tile *tiles);

ED_END_DECLS

#endif
