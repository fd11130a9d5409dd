#include "features/tile_map/2d/tile_outline.h"

// A tile's corners count anticlockwise from the lower left, and its side k goes from corner k to the next.
enum { CORNERS = 4, MAX_SIDES = CORNERS * CHUNK_SIDE * CHUNK_SIDE, GRID_SIDE = CHUNK_SIDE + 1 };

static const uint8_t corner_x[CORNERS] = {0, 1, 1, 0};
static const uint8_t corner_y[CORNERS] = {0, 0, 1, 1};

// A bit for each corner that a tile of each ED_TILE_ form has.
static const uint8_t form_corners[] = {
    [ED_TILE_EMPTY] = 0,         [ED_TILE_FULL] = 0xF,       [ED_TILE_LOWER_LEFT] = 0xB,
    [ED_TILE_LOWER_RIGHT] = 0x7, [ED_TILE_UPPER_LEFT] = 0xD, [ED_TILE_UPPER_RIGHT] = 0xE};

typedef struct outline_builder {
    const tile_grid_t *grid;
    const tile_block_t *block;
    uint32_t layer;
    uint32_t side_count;
    vec_t vertices[GRID_SIDE * GRID_SIDE];
    uint32_t indices[2 * MAX_SIDES];
    uint32_t keys[MAX_SIDES];
    uint8_t materials[MAX_SIDES];
} outline_builder_t;

// Returns a bit for each corner of a tile, or 0 if the tile is outside the chunk or the layer.
static uint32_t corners_at(const outline_builder_t *builder, uint32_t x, uint32_t y) {
    if (x >= CHUNK_SIDE || y >= CHUNK_SIDE) return 0;
    const ed2_tile tile = builder->block->tiles[y][x];
    return tile_layer_bit(builder->grid, tile, x, y) >> builder->layer & 1U ? form_corners[tile.form] : 0;
}

static bool has_corner(uint32_t corners, uint32_t k) {
    return corners >> k % CORNERS & 1U;
}

// Returns whether the neighbouring tile covers this side of a tile.
static bool is_hidden(const outline_builder_t *builder, uint32_t x, uint32_t y, uint32_t side) {
    const uint32_t beyond_x[CORNERS] = {x, x + 1, x, x - 1};
    const uint32_t beyond_y[CORNERS] = {y - 1, y, y + 1, y};
    const uint32_t beyond = corners_at(builder, beyond_x[side], beyond_y[side]);
    return has_corner(beyond, side + 2) && has_corner(beyond, side + 3);
}

static void trace_tile(outline_builder_t *builder, uint32_t x, uint32_t y) {
    const tile_block_t *block = builder->block;
    const uint32_t corners = corners_at(builder, x, y);
    for (uint32_t from = 0; from < CORNERS; ++from) {
        const bool is_slope = !has_corner(corners, from + 1);
        if (!has_corner(corners, from) || (!is_slope && is_hidden(builder, x, y, from))) continue;
        const uint32_t to = (from + (is_slope ? 2 : 1)) % CORNERS;
        const size_t side = builder->side_count++;
        ASSERT(side < MAX_SIDES);
        builder->indices[2 * side] = (y + corner_y[from]) * GRID_SIDE + x + corner_x[from];
        builder->indices[2 * side + 1] = (y + corner_y[to]) * GRID_SIDE + x + corner_x[to];
        builder->keys[side] = (block->row + y) * builder->grid->columns + block->column + x;
        builder->materials[side] = block->tiles[y][x].material;
    }
}

static void trace(outline_builder_t *builder) {
    builder->side_count = 0;
    for (uint32_t y = 0; y < GRID_SIDE; ++y) {
        for (uint32_t x = 0; x < GRID_SIDE; ++x) {
            const vec_t position = {(float)(builder->block->column + x), (float)(builder->block->row + y)};
            builder->vertices[y * GRID_SIDE + x] = vec_mul(position, builder->grid->tile_size);
            trace_tile(builder, x, y);
        }
    }
}

bool tile_outline_build(const tile_grid_t *grid, const tile_block_t *block, uint32_t layer,
                        const ed_allocator *allocator, mesh_t **mesh) {
    ASSERT(layer < TILE_LAYER_COUNT);
    heap_t heap;
    heap_init(&heap, allocator);
    *mesh = NULL;
    outline_builder_t *builder = heap_allocate(&heap, sizeof *builder);
    if (!builder) return false;
    builder->grid = grid;
    builder->block = block;
    builder->layer = layer;
    trace(builder);
    const mesh_source_t source = {.vertices = builder->vertices,
                                  .indices = builder->indices,
                                  .vertex_count = COUNT_OF(builder->vertices),
                                  .facet_count = builder->side_count,
                                  .materials = builder->materials,
                                  .keys = builder->keys,
                                  .inside = INSIDE_AS_WOUND,
                                  .is_level_only = true};
    const bool allocated = !source.facet_count || mesh_build(&source, allocator, mesh) == ED_OK;
    heap_release(&heap, builder, sizeof *builder);
    return allocated;
}
