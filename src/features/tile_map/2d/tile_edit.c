// Editing a tile map. All the new blocks and meshes are made first, and only then put in place, so an edit
// that fails changes nothing.
#include "features/tile_map/2d/tile_maps.h"
#include "world/shapes.h"

#include <string.h>

typedef struct chunk_change {
    uint32_t chunk;
    uint32_t layers; // a bit for each layer that changes
    tile_block_t *block;
    mesh_t *meshes[TILE_LAYER_COUNT];
} chunk_change_t;

typedef struct edit {
    tile_maps_t *maps;
    world_t *world;
    uint32_t map;
    tile_area_t area;
    const ed2_tile *tiles; // null to empty the area
    ARRAY(chunk_change_t) changes;
    uint32_t mesh_count;
} edit_t;

// Writes the edit's part of a block, and returns the layers that change.
static uint32_t write_tiles(const edit_t *edit, tile_block_t *block) {
    const tile_grid_t *grid = &edit->maps->maps.data[edit->map].grid;
    const tile_area_t area = edit->area;
    const uint32_t end_column = min_u32(area.column + area.columns, block->column + CHUNK_SIDE);
    const uint32_t end_row = min_u32(area.row + area.rows, block->row + CHUNK_SIDE);
    uint32_t layers = 0;
    for (uint32_t row = max_u32(area.row, block->row); row < end_row; ++row) {
        for (uint32_t column = max_u32(area.column, block->column); column < end_column; ++column) {
            const size_t index = (size_t)(row - area.row) * area.columns + column - area.column;
            const bool is_empty = !edit->tiles || edit->tiles[index].form == ED_TILE_EMPTY;
            const ed2_tile tile = is_empty ? (ed2_tile){0} : edit->tiles[index];
            ed2_tile *stored = &block->tiles[row - block->row][column - block->column];
            if (stored->form == tile.form && stored->material == tile.material) continue;
            layers |= tile_layer_bit(grid, *stored, column, row) | tile_layer_bit(grid, tile, column, row);
            *stored = tile;
        }
    }
    return layers;
}

// Returns a bit for each layer of a chunk whose shape the user has destroyed.
static uint32_t lost_layers(const edit_t *edit, uint32_t chunk) {
    uint32_t layers = 0;
    for (uint32_t layer = 0; layer < TILE_LAYER_COUNT; ++layer) {
        if (edit->maps->shapes.data[chunk].of_layer[layer].id &&
            chunk_shape(edit->maps, edit->world, chunk, layer) == NO_INDEX)
            layers |= 1U << layer;
    }
    return layers;
}

// Makes the new block and meshes of the chunk that starts at this tile. Returns false when out of memory.
static bool prepare_chunk(edit_t *edit, uint32_t column, uint32_t row) {
    const tile_map_t *map = &edit->maps->maps.data[edit->map];
    heap_t *heap = &edit->world->heap;
    const uint32_t chunk = tile_map_chunk(map, column, row);
    const tile_block_t *old = (const tile_block_t *)edit->maps->blocks.data[chunk].block;
    if (!RESERVE_MORE(heap, edit->changes, 1)) return false;
    tile_block_t *block = shared_allocate(&heap->allocator, sizeof *block, sizeof *block);
    if (!block) return false;
    block->column = column;
    block->row = row;
    if (old) memcpy(block->tiles, old->tiles, sizeof block->tiles);
    const uint32_t layers = write_tiles(edit, block) | lost_layers(edit, chunk);
    if (!layers) {
        shared_release(block);
        return true;
    }
    chunk_change_t *change = &PUSH(edit->changes);
    *change = (chunk_change_t){.chunk = chunk, .layers = layers, .block = block};
    for (uint32_t left = layers; left; left &= left - 1) {
        mesh_t **mesh = &change->meshes[lowest_bit(left)];
        if (!tile_outline_build(&map->grid, block, lowest_bit(left), &heap->allocator, mesh)) return false;
        edit->mesh_count += *mesh != NULL;
    }
    return true;
}

static ed_status prepare(edit_t *edit) {
    const tile_area_t area = edit->area;
    for (uint32_t row = area.row - area.row % CHUNK_SIDE; row < area.row + area.rows; row += CHUNK_SIDE) {
        for (uint32_t column = area.column - area.column % CHUNK_SIDE; column < area.column + area.columns;
             column += CHUNK_SIDE) {
            if (!prepare_chunk(edit, column, row)) return ED_ERROR_OUT_OF_MEMORY;
        }
    }
    if (edit->world->shapes.pool.slots.count + edit->mesh_count >= MAX_HANDLES) return ED_ERROR_LIMIT;
    const uint32_t body = edit->maps->maps.data[edit->map].body;
    return shapes_reserve(edit->world, body, ED_GEOMETRY_MESH, edit->mesh_count) ? ED_OK
                                                                                 : ED_ERROR_OUT_OF_MEMORY;
}

static ed2_shape add_shape(const edit_t *edit, const ed2_geometry *geometry) {
    world_t *world = edit->world;
    const tile_map_t *map = &edit->maps->maps.data[edit->map];
    ed2_shape_def def = shape_defaults;
    def.geometry = *geometry;
    def.offset = map->def.offset;
    def.rotation = map->def.rotation;
    def.density = 1;
    def.material = map->def.material;
    def.filter = map->def.filter;
    def.response = map->def.response;
    def.calls_hook = map->def.calls_hook;
    def.user_data = map->def.user_data;
    const uint32_t shape = shape_create(world, map->body, &def);
    ASSERT(shape != NO_INDEX); // prepare has reserved the memory
    asset_set(&world->shapes.material_tables.data[shape], edit->maps->material_tables.data[edit->map].block);
    shape_set_material(world, shape, def.material);
    return shape_handle(world, shape);
}

static void commit_layer(const edit_t *edit, const chunk_change_t *change, uint32_t layer) {
    ed2_shape *handle = &edit->maps->shapes.data[change->chunk].of_layer[layer];
    const uint32_t shape = chunk_shape(edit->maps, edit->world, change->chunk, layer);
    const ed2_geometry geometry = {.type = ED_GEOMETRY_MESH, .mesh = change->meshes[layer]};
    if (!geometry.mesh) {
        if (shape != NO_INDEX) shape_destroy(edit->world, shape);
        handle->id = 0;
    } else if (shape == NO_INDEX) {
        *handle = add_shape(edit, &geometry);
    } else {
        shape_set_geometry(edit->world, shape, &geometry);
    }
}

static void commit(const edit_t *edit, const chunk_change_t *change) {
    asset_set(&edit->maps->blocks.data[change->chunk], change->block);
    for (uint32_t left = change->layers; left; left &= left - 1)
        commit_layer(edit, change, lowest_bit(left));
}

ed_status tile_map_edit(tile_maps_t *maps, world_t *world, uint32_t map, tile_area_t area,
                        const ed2_tile *tiles) {
    edit_t edit = {.maps = maps, .world = world, .map = map, .area = area, .tiles = tiles};
    const ed_status status = prepare(&edit);
    for (uint32_t i = 0; i < edit.changes.count; ++i) {
        const chunk_change_t *change = &edit.changes.data[i];
        if (status == ED_OK) commit(&edit, change);
        shared_release(change->block);
        for (uint32_t layer = 0; layer < TILE_LAYER_COUNT; ++layer)
            shared_release(change->meshes[layer]);
    }
    RELEASE(&world->heap, edit.changes);
    return status;
}
