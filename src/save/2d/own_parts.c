// What only 2D saves: tile maps. Their outlines are saved as the shapes that they are.
#include "save/sections.h"
#include "world/materials.h"

enum { MAX_SIDE = 1 << 16, LEAST_CHUNK_SIZE = 4 + 8 * TILE_LAYER_COUNT };

static ed2_tile_map_def describe(const tile_map_t *map) {
    return (ed2_tile_map_def){.columns = map->grid.columns,
                              .rows = map->grid.rows,
                              .tile_size = map->grid.tile_size,
                              .offset = map->shape.offset,
                              .rotation = map->shape.rotation,
                              .material = map->shape.material,
                              .filter = map->shape.filter,
                              .response = map->shape.response,
                              .calls_hook = map->shape.calls_hook,
                              .user_data = map->shape.user_data};
}

static bool grid_fits(const ed2_tile_map_def *def) {
    const vec_t size = vec_mul(def->tile_size, (vec_t){(float)def->columns, (float)def->rows});
    return def->columns && def->rows && (uint64_t)def->columns * def->rows <= 1U << 28U &&
           vec_largest(size) <= 1.001F * ED_MAX_SIZE &&
           vec_largest(def->tile_size) <= 1000 * vec_smallest(def->tile_size);
}

// Returns the palette, which its shapes share.
static const palette_t *pass_def(stream_t *stream, ed2_tile_map_def *def, const palette_t *palette) {
    PASS_WORD(stream, "columns", def->columns, MAX_SIDE);
    PASS_WORD(stream, "rows", def->rows, MAX_SIDE);
    PASS_FLOATS(stream, "tile_size", def->tile_size, SIZES);
    stream_require(stream, grid_fits(def), "has a size that is out of range");
    PASS_FLOATS(stream, "offset", def->offset, OFFSETS);
    pass_rot(stream, "rotation", &def->rotation);
    pass_material(stream, &def->material);
    palette = pass_asset(stream, "materials", pass_palette, palette);
    def->materials = palette ? palette->materials : NULL;
    def->material_count = palette ? palette->count : 0;
    pass_filter(stream, &def->filter);
    PASS_BYTE(stream, "response", def->response, ED_RESPONSE_NONE);
    PASS_BOOL(stream, "calls_hook", def->calls_hook);
    pass_u64(stream, "user_data", &def->user_data);
    return palette;
}

// A form and a material for each tile, row by row. Only edits need its place, and they set it.
static const void *pass_block(stream_t *stream, const void *given) {
    tile_block_t *block = given ? (tile_block_t *)given
                                : shared_allocate(&stream->heap.allocator, sizeof *block, sizeof *block);
    if (!block) return NULL;
    pass_bytes(stream, "tiles", block->tiles, sizeof block->tiles);
    for (uint32_t i = 0; stream_has_read(stream) && i < CHUNK_SIDE * CHUNK_SIDE; ++i) {
        stream_require(stream, block->tiles[i / CHUNK_SIDE][i % CHUNK_SIDE].form <= ED_TILE_UPPER_RIGHT,
                       "has a tile of no known form");
    }
    return block;
}

static void pass_chunk(stream_t *stream, world_t *world, uint32_t body, uint32_t chunk) {
    tile_maps_t *maps = &world->play->tile_maps;
    const void *block = pass_asset(stream, "tiles", pass_block, maps->blocks.data[chunk].block);
    if (stream_reads(stream)) asset_set(&maps->blocks.data[chunk], block);
    for (uint32_t layer = 0; layer < TILE_LAYER_COUNT; ++layer) {
        pass_handle(stream, "shape", &maps->shapes.data[chunk].of_layer[layer].id, &world->shapes.pool,
                    world->settings.id);
        const uint32_t shape = chunk_shape(maps, world, chunk, layer);
        stream_require(stream, shape == NO_INDEX || world->shapes.forms.data[shape].body == body,
                       "has a shape of another body");
    }
}

static void pass_map(stream_t *stream, world_t *world, slot_t slot) {
    tile_maps_t *maps = &world->play->tile_maps;
    const bool knows = !stream_reads(stream);
    uint32_t body = knows ? maps->maps.data[slot.index].body : WORLD_BODY;
    ed2_tile_map_def def = knows ? describe(&maps->maps.data[slot.index]) : (ed2_tile_map_def){0};
    const void *palette = knows ? maps->palettes.data[slot.index].block : NULL;
    if (slot.is_live) {
        pass_owner(stream, "body", &body, world);
        palette = pass_def(stream, &def, palette);
    }
    const uint32_t chunks = divide_up(def.columns, CHUNK_SIDE) * divide_up(def.rows, CHUNK_SIDE);
    uint32_t map = slot.index;
    if (stream_has_read(stream) && stream_can_hold(stream, chunks, LEAST_CHUNK_SIZE) &&
        stream_had_room(stream, tile_map_create(maps, world, body, &def, &map) == ED_OK)) {
        asset_set(&maps->palettes.data[map], palette);
        slot_settle(&maps->pool, slot);
    }
    for (uint32_t i = 0; i < chunks && stream_ok(stream); ++i)
        pass_chunk(stream, world, body, maps->maps.data[map].first_chunk + i);
}

void pass_own_parts(stream_t *stream, world_t *world) {
    FOR_EACH_SLOT(slot, stream, "tile_map", &world->play->tile_maps.pool, 0) {
        if (slot.is_live || stream_reads(stream)) pass_map(stream, world, slot);
    }
}

pool_t *own_parts_pool(world_t *world) {
    return &world->play->tile_maps.pool;
}

void pass_water_heading(stream_t *stream, ed2_water_def *def) {
    (void)stream;
    (void)def;
}
