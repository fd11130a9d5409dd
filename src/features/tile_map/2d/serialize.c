// The save's section of tile maps. Their outlines are saved as the shapes that they are.
#include "features/tile_map/2d/fields.h"
#include "features/tile_map/2d/tile_maps.h"
#include "state/sections.h"
#include "world/materials.h"

enum { LEAST_CHUNK_SIZE = 4 + 8 * TILE_LAYER_COUNT };

static bool grid_fits(const ed2_tile_map_def *def) {
    const vec_t size = vec_mul(def->tile_size, (vec_t){(float)def->columns, (float)def->rows});
    return (uint64_t)def->columns * def->rows <= MAX_TILES && vec_largest(size) <= 1.001F * ED_MAX_SIZE &&
           vec_largest(def->tile_size) <= MAX_TILE_ASPECT * vec_smallest(def->tile_size);
}

// Returns the material table, which the map's shapes share.
static const material_table_t *serialize_def(stream_t *stream, ed2_tile_map_def *def,
                                             const material_table_t *material_table) {
    serialize_field_span(stream, tile_map_fields(), def, FIRST_FIELD, offsetof(ed2_tile_map_def, filter));
    stream_require(stream, grid_fits(def), "has a size that is out of range");
    material_table = serialize_asset(stream, "materials", serialize_material_table, material_table);
    def->materials = material_table ? material_table->materials : NULL;
    def->material_count = material_table ? material_table->count : 0;
    serialize_field_span(stream, tile_map_fields(), def, offsetof(ed2_tile_map_def, filter), LAST_FIELD);
    return material_table;
}

// A block has a form and a material for each tile, row by row. Only edits need its position, and they set it.
static const void *serialize_block(stream_t *stream, const void *given) {
    tile_block_t *block = given ? (tile_block_t *)given
                                : shared_allocate(&stream->heap.allocator, sizeof *block, sizeof *block);
    if (!block) return NULL;
    serialize_bytes(stream, "tiles", block->tiles, sizeof block->tiles);
    for (uint32_t i = 0; stream_has_read(stream) && i < CHUNK_SIDE * CHUNK_SIDE; ++i) {
        stream_require(stream, block->tiles[i / CHUNK_SIDE][i % CHUNK_SIDE].form <= ED_TILE_UPPER_RIGHT,
                       "has a tile of no known form");
    }
    return block;
}

static void serialize_chunk(stream_t *stream, world_t *world, uint32_t body, uint32_t chunk) {
    tile_maps_t *maps = world_tile_maps(world);
    const void *block = serialize_asset(stream, "tiles", serialize_block, maps->blocks.data[chunk].block);
    if (stream_reads(stream)) asset_set(&maps->blocks.data[chunk], block);
    for (uint32_t layer = 0; layer < TILE_LAYER_COUNT; ++layer) {
        serialize_handle(stream, "shape", &maps->shapes.data[chunk].of_layer[layer].id, &world->shapes.pool,
                         world->settings.id);
        const uint32_t shape = chunk_shape(maps, world, chunk, layer);
        stream_require(stream, shape == NO_INDEX || world->shapes.collision.data[shape].body == body,
                       "has a shape of another body");
    }
}

static void serialize_map(stream_t *stream, world_t *world, slot_t slot) {
    tile_maps_t *maps = world_tile_maps(world);
    const bool writes = !stream_reads(stream);
    uint32_t body = writes ? maps->maps.data[slot.index].body : WORLD_BODY;
    ed2_tile_map_def def = writes ? maps->maps.data[slot.index].def : tile_map_defaults;
    const void *material_table = writes ? maps->material_tables.data[slot.index].block : NULL;
    if (slot.is_live) {
        serialize_owner(stream, "body", &body, world);
        material_table = serialize_def(stream, &def, material_table);
    }
    const uint32_t chunks = divide_up(def.columns, CHUNK_SIDE) * divide_up(def.rows, CHUNK_SIDE);
    uint32_t map = slot.index;
    if (stream_has_read(stream) && stream_can_hold(stream, chunks, LEAST_CHUNK_SIZE) &&
        stream_allocated(stream, tile_map_create(maps, world, body, &def, &map) == ED_OK)) {
        asset_set(&maps->material_tables.data[map], material_table);
        slot_restore(&maps->pool, slot);
    }
    for (uint32_t i = 0; i < chunks && stream_ok(stream); ++i)
        serialize_chunk(stream, world, body, maps->maps.data[map].first_chunk + i);
}

static void serialize_tile_maps(stream_t *stream, world_t *world) {
    FOR_EACH_SLOT(slot, stream, "tile_map", &world_tile_maps(world)->pool, 0) {
        if (slot.is_live || stream_reads(stream)) serialize_map(stream, world, slot);
    }
}

const section_t tile_map_sections[] = {
    {{"TILE", SECTION_STATE, .since = 1, .order = 11, SECTION_TABLES(tile_map_fields)}, serialize_tile_maps},
    {.serialize = NULL},
};
