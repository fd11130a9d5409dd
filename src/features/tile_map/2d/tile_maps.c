// The store of tile maps: creating, reading and destroying them.
#include "features/tile_map/2d/tile_maps.h"

#include "step/solve.h"
#include "world/events.h"
#include "world/materials.h"
#include "world/shapes.h"

static uint32_t chunk_count(const tile_grid_t *grid) {
    return divide_up(grid->columns, CHUNK_SIDE) * divide_up(grid->rows, CHUNK_SIDE);
}

static tile_facing_t facing_of(const ed_material *material) {
    if (!material_is_one_way(material)) return FACES_ALL_WAYS;
    return fabsf(material->one_way[0]) > fabsf(material->one_way[1]) ? FACES_ALONG_X : FACES_ALONG_Y;
}

static tile_map_t map_from(const ed2_tile_map_def *def, uint32_t body, uint32_t first_chunk) {
    tile_map_t map = {.body = body,
                      .first_chunk = first_chunk,
                      .grid = {def->columns, def->rows, def->tile_size, {0}},
                      .def = *def};
    map.def.tiles = NULL;
    map.def.materials = NULL;
    map.def.material_count = 0;
    for (size_t i = 0; i < COUNT_OF(map.grid.facings); ++i)
        map.grid.facings[i] =
            (uint8_t)facing_of(i < def->material_count ? &def->materials[i] : &def->material);
    return map;
}

// Takes a map's chunks out of the arrays, and leaves their shapes.
static void clear_slot(tile_maps_t *maps, uint32_t map) {
    const uint32_t first = maps->maps.data[map].first_chunk;
    const uint32_t count = chunk_count(&maps->maps.data[map].grid);
    ASSERT(first + count <= maps->blocks.count && maps->shapes.count == maps->blocks.count);
    for (uint32_t chunk = first; chunk < first + count; ++chunk)
        asset_set(&maps->blocks.data[chunk], NULL);
    maps->shapes.count = maps->blocks.count -= count;
    for (uint32_t chunk = first; chunk < maps->blocks.count; ++chunk) {
        maps->blocks.data[chunk] = maps->blocks.data[chunk + count];
        maps->shapes.data[chunk] = maps->shapes.data[chunk + count];
    }
    for (uint32_t other = 0; other < maps->maps.count; ++other) {
        if (maps->maps.data[other].first_chunk > first) maps->maps.data[other].first_chunk -= count;
    }
    asset_set(&maps->material_tables.data[map], NULL);
    maps->maps.data[map] = (tile_map_t){0};
}

// Adds a map whose tiles are all empty. Returns false when out of memory.
static bool fill_slot(tile_maps_t *maps, heap_t *heap, uint32_t map, uint32_t body,
                      const ed2_tile_map_def *def) {
    const tile_map_t record = map_from(def, body, maps->blocks.count);
    const size_t chunks = (size_t)record.first_chunk + chunk_count(&record.grid);
    if (!pool_reserve(heap, &maps->pool) || !EXTEND(heap, maps->maps, (size_t)map + 1) ||
        !EXTEND(heap, maps->material_tables, (size_t)map + 1) || !RESERVE(heap, maps->blocks, chunks) ||
        !RESERVE(heap, maps->shapes, chunks) ||
        !material_table_store(&maps->material_tables.data[map], heap, def->materials,
                              (uint32_t)def->material_count))
        return false;
    maps->maps.data[map] = record;
    return EXTEND(heap, maps->blocks, chunks) && EXTEND(heap, maps->shapes, chunks);
}

ed_status tile_map_create(tile_maps_t *maps, world_t *world, uint32_t body, const ed2_tile_map_def *def,
                          uint32_t *map) {
    *map = pool_next(&maps->pool);
    if (!fill_slot(maps, &world->heap, *map, body, def)) return ED_ERROR_OUT_OF_MEMORY;
    const tile_area_t all = {0, 0, def->columns, def->rows};
    const ed_status status = def->tiles ? tile_map_edit(maps, world, *map, all, def->tiles) : ED_OK;
    if (status == ED_OK) {
        pool_take(&maps->pool);
    } else {
        clear_slot(maps, *map);
    }
    return status;
}

static void release_slot(tile_maps_t *maps, uint32_t map) {
    clear_slot(maps, map);
    pool_give(&maps->pool, map);
}

bool tile_map_destroy(tile_maps_t *maps, world_t *world, uint32_t map) {
    const tile_map_t *record = &maps->maps.data[map];
    if (!events_reserve_exits(world, record->body)) return false;
    for (uint32_t i = 0; i < chunk_count(&record->grid); ++i) {
        for (uint32_t layer = 0; layer < TILE_LAYER_COUNT; ++layer) {
            const uint32_t shape = chunk_shape(maps, world, record->first_chunk + i, layer);
            if (shape != NO_INDEX) shape_destroy(world, shape);
        }
    }
    release_slot(maps, map);
    return true;
}

ed2_tile tile_map_tile(const tile_maps_t *maps, uint32_t map, uint32_t column, uint32_t row) {
    const uint32_t chunk = tile_map_chunk(&maps->maps.data[map], column, row);
    const tile_block_t *block = (const tile_block_t *)maps->blocks.data[chunk].block;
    return block ? block->tiles[row % CHUNK_SIDE][column % CHUNK_SIDE] : (ed2_tile){0};
}

static void body_changes(void *context, world_t *world, uint32_t body, body_change_t change) {
    (void)world;
    tile_maps_t *maps = context;
    for (uint32_t map = 0; change == BODY_DESTROYED && map < maps->maps.count; ++map) {
        if (pool_is_live(&maps->pool, map) && maps->maps.data[map].body == body) release_slot(maps, map);
    }
}

static void install(void *context, world_t *world) {
    tile_maps_t *maps = context;
    registry_add_pool(&world->state, &maps->pool);
    REGISTER(&world->state, maps->maps);
    REGISTER(&world->state, maps->shapes);
    world_register_assets(world, &maps->material_tables);
    world_register_assets(world, &maps->blocks);
}

static pool_t *handle_pool(void *context) {
    return &((tile_maps_t *)context)->pool;
}

const feature_t tile_map_feature = {
    .size = sizeof(tile_maps_t),
    .install = install,
    .body_changes = body_changes,
    .sections = tile_map_sections,
    .pool = handle_pool,
    .pool_name = "tile_maps",
};
