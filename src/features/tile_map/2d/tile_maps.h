// Tile maps (tilemaps). A map is cut into chunks, each with an immutable block of tiles and a shape for each
// of its layers. An edit replaces blocks and meshes, so a snapshot only refers to them.
#pragma once

#include "features/tile_map/2d/tile_outline.h"
#include "features/tile_map/names.h"
#include "world/world.h"

typedef struct tile_map {
    uint32_t body;
    uint32_t first_chunk; // its chunks follow, row by row
    tile_grid_t grid;
    ed2_tile_map_def def; // without its tiles and materials
} tile_map_t;

// The shapes of a chunk. They are handles, since the user can destroy the shapes. A layer with no tiles has
// the null handle.
typedef struct chunk_shapes {
    ed2_shape of_layer[TILE_LAYER_COUNT];
} chunk_shapes_t;

typedef struct tile_maps {
    pool_t pool;
    ARRAY(tile_map_t) maps;
    assets_t material_tables;     // by map
    assets_t blocks;              // by chunk; null if the chunk has never had a tile
    ARRAY(chunk_shapes_t) shapes; // by chunk
} tile_maps_t;

typedef struct tile_area {
    uint32_t column, row, columns, rows;
} tile_area_t;

extern const feature_t tile_map_feature;
extern const section_t tile_map_sections[];

static inline tile_maps_t *world_tile_maps(const world_t *world) {
    return world_feature(world, &tile_map_feature);
}

// These two return ED_OK, or else ED_ERROR_OUT_OF_MEMORY or ED_ERROR_LIMIT and change nothing.
ed_status tile_map_create(tile_maps_t *maps, world_t *world, uint32_t body, const ed2_tile_map_def *def,
                          uint32_t *map);
ed_status tile_map_edit(tile_maps_t *maps, world_t *world, uint32_t map, tile_area_t area,
                        const ed2_tile *tiles);

// Destroys a map and its shapes. Returns false when out of memory.
bool tile_map_destroy(tile_maps_t *maps, world_t *world, uint32_t map);

ed2_tile tile_map_tile(const tile_maps_t *maps, uint32_t map, uint32_t column, uint32_t row);

// Returns the chunk that has a tile.
static inline uint32_t tile_map_chunk(const tile_map_t *map, uint32_t column, uint32_t row) {
    ASSERT(column < map->grid.columns && row < map->grid.rows);
    return map->first_chunk + row / CHUNK_SIDE * divide_up(map->grid.columns, CHUNK_SIDE) +
           column / CHUNK_SIDE;
}

// Returns the shape of a chunk's layer, or NO_INDEX if it has none or that has been destroyed.
static inline uint32_t chunk_shape(const tile_maps_t *maps, const world_t *world, uint32_t chunk,
                                   uint32_t layer) {
    ASSERT(chunk < maps->shapes.count && layer < TILE_LAYER_COUNT);
    const uint64_t id = maps->shapes.data[chunk].of_layer[layer].id;
    return pool_holds(&world->shapes.pool, id, world->settings.id) ? handle_index(id) : NO_INDEX;
}
