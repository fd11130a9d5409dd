// Tile maps.
#include "check/fields.h"
#include "features/tile_map/2d/fields.h"
#include "features/tile_map/2d/tile_maps.h"
#include "world/materials.h"

void ed2_tile_map_def_init_sized(ed2_tile_map_def *def, size_t size) {
    def_init(def, size, &tile_map_defaults.header);
}

// The range of a tile's size depends on the counts, so it comes before the table's.
static bool check_grid(call_t *call, const ed2_tile_map_def *def) {
    const double longest = (double)ED_MAX_SIZE;
    uint32_t columns = def->columns;
    uint32_t rows = def->rows;
    if (!CHECK_SETTING(call, tile_map, columns, columns) || !CHECK_SETTING(call, tile_map, rows, rows) ||
        !check_range(call, (double)def->columns * def->rows, 1, MAX_TILES, "columns times rows") ||
        !check_positive(call, def->tile_size.x, ED_MIN_SIZE, longest / def->columns, "tile_size.x") ||
        !check_positive(call, def->tile_size.y, ED_MIN_SIZE, longest / def->rows, "tile_size.y"))
        return false;
    return vec_largest(def->tile_size) <= MAX_TILE_ASPECT * vec_smallest(def->tile_size) ||
           call_fail(call, ED_ERROR_OUT_OF_RANGE, "tile_size is over %d times as long as it is wide",
                     MAX_TILE_ASPECT);
}

static bool check_tiles(call_t *call, tile_area_t area, const ed2_tile *tiles) {
    for (uint32_t i = 0; tiles && i < area.columns * area.rows; ++i) {
        if (tiles[i].form <= ED_TILE_UPPER_RIGHT) continue;
        return call_fail(call, ED_ERROR_OUT_OF_RANGE,
                         "the tile for column %u of row %u has the form %u, which is no ed_tile_form",
                         area.column + i % area.columns, area.row + i / area.columns, tiles[i].form);
    }
    return true;
}

static bool check_def(call_t *call, ed2_tile_map_def *def) {
    check_range(call, (double)def->material_count, 0, UINT8_MAX + 1, "material_count");
    check_buffer(call, def->materials, def->material_count, "materials");
    for (size_t i = 0; i < def->material_count && call_ok(call); ++i)
        check_material(call, &def->materials[i]);
    return check_grid(call, def) && check_fields(call, tile_map_fields(), def, NULL) &&
           check_material_reserved(call, &def->material) &&
           check_tiles(call, (tile_area_t){0, 0, def->columns, def->rows}, def->tiles);
}

// The body of a map with no tiles can be made dynamic, so edits ask too.
static bool check_owner(call_t *call, const world_t *world, uint32_t body) {
    return !body_is_dynamic(world, body) ||
           call_fail(call, ED_ERROR_WRONG_BODY_TYPE, "a tile map needs a static or kinematic body");
}

static bool check_outcome(call_t *call, ed_status status) {
    if (status == ED_ERROR_LIMIT) call_fail(call, status, "a world holds at most %d shapes", MAX_HANDLES - 1);
    return check_memory(call, status == ED_OK);
}

ed2_tile_map ed2_tile_map_create(ed2_world *world, ed2_body body, const ed2_tile_map_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t owner = check_body(&call, world, body, "body");
    ed2_tile_map_def own = tile_map_defaults;
    ed2_tile_map map = {0};
    if (def_take(&call, tile_map_fields(), def, &own) && check_owner(&call, world, owner) &&
        check_def(&call, &own) && check_room(&call, &world_tile_maps(world)->pool, "tile maps")) {
        tile_maps_t *maps = world_tile_maps(world);
        uint32_t index = 0;
        if (check_outcome(&call, tile_map_create(maps, world, owner, &own, &index)))
            map.id = pool_handle(&maps->pool, index, world->settings.id);
    }
    call_end(&call);
    return map;
}

static uint32_t check_map(call_t *call, const world_t *world, ed2_tile_map map) {
    return call_ok(call) ? check_handle(call, world, &world_tile_maps(world)->pool, map.id, "map") : NO_INDEX;
}

ed_status ed2_tile_map_destroy(ed2_world *world, ed2_tile_map map) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_map(&call, world, map);
    if (call_ok(&call)) check_memory(&call, tile_map_destroy(world_tile_maps(world), world, index));
    return call_end(&call);
}

bool ed2_tile_map_is_valid(const ed2_world *world, ed2_tile_map map) {
    return world && pool_holds(&world_tile_maps(world)->pool, map.id, world->settings.id);
}

static ed2_tile_map_def describe(const tile_maps_t *maps, uint32_t index) {
    const material_table_t *table = (const material_table_t *)maps->material_tables.data[index].block;
    ed2_tile_map_def def = maps->maps.data[index].def;
    def.materials = table ? table->materials : NULL;
    def.material_count = table ? table->count : 0;
    return def;
}

ed_status ed2_tile_map_get_def(const ed2_world *world, ed2_tile_map map, ed2_tile_map_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_map(&call, world, map);
    ed2_tile_map_def given = tile_map_defaults;
    if (def_take(&call, tile_map_fields(), def, &given)) {
        const ed2_tile_map_def own = describe(world_tile_maps(world), index);
        def_give(tile_map_fields(), def, &own);
    }
    return call_end(&call);
}

size_t ed2_body_get_tile_maps(const ed2_world *world, ed2_body body, ed2_tile_map *maps, size_t capacity) {
    call_t call = call_on_world(__func__, world);
    const uint32_t owner = check_body(&call, world, body, "body");
    const tile_maps_t *all = check_buffer(&call, maps, capacity, "maps") ? world_tile_maps(world) : NULL;
    size_t count = 0;
    for (uint32_t map = 0; all && map < all->pool.slots.count; ++map) {
        if (!pool_is_live(&all->pool, map) || all->maps.data[map].body != owner) continue;
        if (count < capacity) maps[count].id = pool_handle(&all->pool, map, world->settings.id);
        ++count;
    }
    call_end(&call);
    return count;
}

static size_t list_shapes(const world_t *world, uint32_t index, ed2_shape *shapes, size_t capacity) {
    const tile_maps_t *maps = world_tile_maps(world);
    const tile_map_t *map = &maps->maps.data[index];
    const uint32_t last_chunk = tile_map_chunk(map, map->grid.columns - 1, map->grid.rows - 1);
    size_t count = 0;
    for (uint32_t chunk = map->first_chunk; chunk <= last_chunk; ++chunk) {
        for (uint32_t layer = 0; layer < TILE_LAYER_COUNT; ++layer) {
            const uint32_t shape = chunk_shape(maps, world, chunk, layer);
            if (shape == NO_INDEX) continue;
            if (count < capacity) shapes[count] = shape_handle(world, shape);
            ++count;
        }
    }
    return count;
}

size_t ed2_tile_map_get_shapes(const ed2_world *world, ed2_tile_map map, ed2_shape *shapes, size_t capacity) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_map(&call, world, map);
    const size_t count =
        check_buffer(&call, shapes, capacity, "shapes") ? list_shapes(world, index, shapes, capacity) : 0;
    call_end(&call);
    return count;
}

static bool check_area(call_t *call, const world_t *world, uint32_t map, tile_area_t area) {
    if (!call_ok(call)) return false;
    const tile_grid_t *grid = &world_tile_maps(world)->maps.data[map].grid;
    return check_range(call, area.column, 0, grid->columns - 1, "column") &&
           check_range(call, area.row, 0, grid->rows - 1, "row") &&
           check_range(call, area.columns, 0, grid->columns - area.column, "columns") &&
           check_range(call, area.rows, 0, grid->rows - area.row, "rows");
}

ed2_tile ed2_tile_map_get_tile(const ed2_world *world, ed2_tile_map map, uint32_t column, uint32_t row) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_map(&call, world, map);
    ed2_tile tile = {0};
    if (check_area(&call, world, index, (tile_area_t){column, row, 1, 1}))
        tile = tile_map_tile(world_tile_maps(world), index, column, row);
    call_end(&call);
    return tile;
}

static ed_status set_tiles(const char *name, world_t *world, ed2_tile_map map, tile_area_t area,
                           const ed2_tile *tiles) {
    call_t call = call_on_world(name, world);
    const uint32_t index = check_map(&call, world, map);
    if (check_area(&call, world, index, area) && check_tiles(&call, area, tiles) &&
        check_owner(&call, world, world_tile_maps(world)->maps.data[index].body))
        check_outcome(&call, tile_map_edit(world_tile_maps(world), world, index, area, tiles));
    return call_end(&call);
}

ed_status ed2_tile_map_set_tile(ed2_world *world, ed2_tile_map map, uint32_t column, uint32_t row,
                                ed2_tile tile) {
    return set_tiles(__func__, world, map, (tile_area_t){column, row, 1, 1}, &tile);
}

ed_status ed2_tile_map_set_tiles(ed2_world *world, ed2_tile_map map, uint32_t column, uint32_t row,
                                 uint32_t columns, uint32_t rows, const ed2_tile *tiles) {
    return set_tiles(__func__, world, map, (tile_area_t){column, row, columns, rows}, tiles);
}
