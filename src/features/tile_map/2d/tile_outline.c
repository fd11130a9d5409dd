#include "features/tile_map/2d/tile_outline.h"

// A tile's corners count anticlockwise from the lower left, and its side k goes from corner k to the next.
enum { CORNERS = 4, MOST_SIDES = CORNERS * CHUNK_SIDE * CHUNK_SIDE, GRID_SIDE = CHUNK_SIDE + 1 };

static const uint8_t corner_x[CORNERS] = {0, 1, 1, 0};
static const uint8_t corner_y[CORNERS] = {0, 0, 1, 1};

// A bit for each corner that it has.
static const uint8_t form_corners[] = {
    [ED_TILE_EMPTY] = 0,         [ED_TILE_FULL] = 0xF,       [ED_TILE_LOWER_LEFT] = 0xB,
    [ED_TILE_LOWER_RIGHT] = 0x7, [ED_TILE_UPPER_LEFT] = 0xD, [ED_TILE_UPPER_RIGHT] = 0xE};

typedef struct tracing {
    const tile_grid_t *grid;
    const tile_block_t *block;
    uint32_t layer;
    uint32_t side_count;
    vec_t vertices[GRID_SIDE * GRID_SIDE];
    uint32_t indices[2 * MOST_SIDES];
    uint32_t keys[MOST_SIDES];
    uint8_t materials[MOST_SIDES];
} tracing_t;

// None outside the chunk or the layer.
static uint32_t corners_at(const tracing_t *tracing, uint32_t x, uint32_t y) {
    if (x >= CHUNK_SIDE || y >= CHUNK_SIDE) return 0;
    const ed2_tile tile = tracing->block->tiles[y][x];
    return tile_layer_bit(tracing->grid, tile, x, y) >> tracing->layer & 1U ? form_corners[tile.form] : 0;
}

static bool has_corner(uint32_t corners, uint32_t k) {
    return corners >> k % CORNERS & 1U;
}

static bool is_hidden(const tracing_t *tracing, uint32_t x, uint32_t y, uint32_t side) {
    const uint32_t beyond_x[CORNERS] = {x, x + 1, x, x - 1};
    const uint32_t beyond_y[CORNERS] = {y - 1, y, y + 1, y};
    const uint32_t beyond = corners_at(tracing, beyond_x[side], beyond_y[side]);
    return has_corner(beyond, side + 2) && has_corner(beyond, side + 3);
}

static void trace_tile(tracing_t *tracing, uint32_t x, uint32_t y) {
    const tile_block_t *block = tracing->block;
    const uint32_t corners = corners_at(tracing, x, y);
    for (uint32_t from = 0; from < CORNERS; ++from) {
        const bool is_slope = !has_corner(corners, from + 1);
        if (!has_corner(corners, from) || (!is_slope && is_hidden(tracing, x, y, from))) continue;
        const uint32_t to = (from + (is_slope ? 2 : 1)) % CORNERS;
        const size_t side = tracing->side_count++;
        tracing->indices[2 * side] = (y + corner_y[from]) * GRID_SIDE + x + corner_x[from];
        tracing->indices[2 * side + 1] = (y + corner_y[to]) * GRID_SIDE + x + corner_x[to];
        tracing->keys[side] = (block->row + y) * tracing->grid->columns + block->column + x;
        tracing->materials[side] = block->tiles[y][x].material;
    }
}

static void trace(tracing_t *tracing) {
    tracing->side_count = 0;
    for (uint32_t y = 0; y < GRID_SIDE; ++y) {
        for (uint32_t x = 0; x < GRID_SIDE; ++x) {
            const vec_t place = {(float)(tracing->block->column + x), (float)(tracing->block->row + y)};
            tracing->vertices[y * GRID_SIDE + x] = vec_mul(place, tracing->grid->tile_size);
            trace_tile(tracing, x, y);
        }
    }
}

bool tile_outline_build(const tile_grid_t *grid, const tile_block_t *block, uint32_t layer,
                        const ed_allocator *allocator, mesh_t **mesh) {
    heap_t heap;
    heap_init(&heap, allocator);
    *mesh = NULL;
    tracing_t *tracing = heap_allocate(&heap, sizeof *tracing);
    if (!tracing) return false;
    tracing->grid = grid;
    tracing->block = block;
    tracing->layer = layer;
    trace(tracing);
    const mesh_source_t source = {.vertices = tracing->vertices,
                                  .indices = tracing->indices,
                                  .vertex_count = COUNT_OF(tracing->vertices),
                                  .facet_count = tracing->side_count,
                                  .materials = tracing->materials,
                                  .keys = tracing->keys,
                                  .inside = INSIDE_AS_WOUND,
                                  .is_level_only = true};
    const bool allocated = !source.facet_count || mesh_build(&source, allocator, mesh) == ED_OK;
    heap_release(&heap, tracing, sizeof *tracing);
    return allocated;
}
