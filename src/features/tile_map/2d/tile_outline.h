// The collision meshes of a chunk of tiles. Sides that neighbouring tiles share are left out, so a chunk has
// no internal edges to cause ghost collisions.
#pragma once

#include "features/tile_map/names.h"
#include "geometry/mesh/mesh.h"

// Each layer of a chunk has a closed outline of its own, so a tile hides only the sides of tiles in its own
// layer. Layer 0 has the ordinary tiles. One-way tiles take the others by the axis that they face along, and
// alternately along that axis, so that each tile in a pile is a platform.
enum { CHUNK_SIDE = 32, TILE_LAYER_COUNT = 5 };

typedef enum tile_facing { FACES_ALL_WAYS, FACES_ALONG_X, FACES_ALONG_Y } tile_facing_t;

typedef struct tile_grid {
    uint32_t columns, rows;
    vec_t tile_size;
    uint8_t facings[UINT8_MAX + 1]; // by material index
} tile_grid_t;

typedef struct tile_block {
    shared_t shared;
    uint32_t column, row; // of its first tile
    ed2_tile tiles[CHUNK_SIDE][CHUNK_SIDE];
} tile_block_t;

// Returns the tile's layer as a bit, or 0 for an empty tile.
static inline uint32_t tile_layer_bit(const tile_grid_t *grid, ed2_tile tile, uint32_t column, uint32_t row) {
    if (tile.form == ED_TILE_EMPTY) return 0;
    const uint8_t facing = grid->facings[tile.material];
    if (facing == FACES_ALL_WAYS) return 1;
    return facing == FACES_ALONG_X ? 2U << column % 2 : 8U << row % 2;
}

// Builds the outline of one layer of a block, or gives null if the layer has no tiles. The mesh is in the
// map's frame, so that chunks meet exactly. Returns false when out of memory.
bool tile_outline_build(const tile_grid_t *grid, const tile_block_t *block, uint32_t layer,
                        const ed_allocator *allocator, mesh_t **mesh);
