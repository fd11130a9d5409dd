// Height fields.
#include "io/level.h"

#include "io/3d/terrain.h"
#include "io/action.h"

#include <stdlib.h>

static bool read_height_row(const reader_t *reader, const node_t *node, void *to) {
    const terrain_t *terrain = to;
    const uint32_t columns = terrain->def.columns;
    if (node_length(node) != columns)
        return refuse(reader, node, "must be a list of %u heights, as the first row is", columns);
    return read_each(reader, node, read_real, &terrain->heights[node->index * columns], sizeof(float));
}

static bool read_material_row(const reader_t *reader, const node_t *node, void *to) {
    const terrain_t *terrain = to;
    const size_t cells = terrain->def.columns - 1;
    return read_material_indices(reader, node, cells, "cell", &terrain->materials[node->index * cells]);
}

static bool read_hole(const reader_t *reader, const node_t *node, void *to) {
    const terrain_t *terrain = to;
    if (node_length(node) != 2) return refuse(reader, node, "must be a cell's [column, row]");
    const int64_t cells[2] = {terrain->def.columns - 1, terrain->def.rows - 1};
    int64_t place[2] = {0};
    for (size_t i = 0; i < 2; ++i) {
        const node_t part = node_item(node, i);
        if (!read_whole(reader, &part, 0, cells[i] - 1, &place[i])) return false;
    }
    terrain->holes[place[1] * cells[0] + place[0]] = true;
    return true;
}

static bool read_spacing(const reader_t *reader, const node_t *shape, ed3_height_field_def *def) {
    const node_t node = node_member(shape, "spacing");
    float spacing[2] = {0};
    if (!node_has(shape, "spacing")) return true;
    if (node_length(&node) != 2) return refuse(reader, &node, "must be a list of 2 lengths, along x and z");
    if (!read_each(reader, &node, read_size, spacing, sizeof *spacing)) return false;
    def->column_spacing = spacing[0];
    def->row_spacing = spacing[1];
    return true;
}

static bool read_heights(const reader_t *reader, const node_t *shape, terrain_t *terrain) {
    const node_t rows = node_member(shape, "heights");
    if (!expect_items(reader, &rows)) return false;
    const node_t first = node_item(&rows, 0);
    const size_t row_count = node_length(&rows);
    const size_t column_count = node_length(&first);
    if (row_count < 2 || column_count < 2)
        return refuse(reader, &rows, "must be a list of at least 2 rows, each a list of at least 2 heights");
    terrain->def.rows = (uint32_t)row_count;
    terrain->def.columns = (uint32_t)column_count;
    terrain->def.heights = terrain->heights = calloc(row_count, column_count * sizeof(float));
    terrain->def.holes = terrain->holes = calloc(row_count, column_count * sizeof(bool));
    terrain->materials = calloc(row_count, column_count);
    if (!terrain->heights || !terrain->holes || !terrain->materials) return fail_memory(reader->source);
    return read_each(reader, &rows, read_height_row, terrain, 0);
}

static bool read_cells(const reader_t *reader, const node_t *shape, terrain_t *terrain) {
    const node_t holes = node_member(shape, "holes");
    const node_t rows = node_member(shape, "material_indices");
    if (node_has(shape, "holes") && !read_each(reader, &holes, read_hole, terrain, 0)) return false;
    if (!node_has(shape, "material_indices")) return true;
    if (node_length(&rows) != terrain->def.rows - 1)
        return refuse(reader, &rows, "must have a list for each row of cells, which is %u",
                      terrain->def.rows - 1);
    terrain->def.materials = terrain->materials;
    return read_each(reader, &rows, read_material_row, terrain, 0);
}

ed3_mesh *read_level_mesh(const reader_t *reader, const node_t *shape, level_type_t type) {
    (void)type;
    terrain_t terrain = {0};
    ed3_height_field_def_init(&terrain.def);
    terrain.def.allocator = reader->scene->def.allocator;
    ed3_mesh *mesh = NULL;
    if (read_spacing(reader, shape, &terrain.def) && read_heights(reader, shape, &terrain) &&
        read_cells(reader, shape, &terrain)) {
        ed_error verdict;
        mesh = ed3_mesh_create_height_field(&terrain.def, &verdict);
        engine_accepted(reader->source, shape, &verdict);
    }
    free(terrain.heights);
    free(terrain.materials);
    free(terrain.holes);
    return mesh;
}

// ---- 3D has no tile maps. These are never reached: the type and the verb are refused by name.

bool add_tile_map(const reader_t *reader, const node_t *shape, ed3_body body, const ed3_shape_def *def,
                  const material_list_t *materials) {
    (void)body;
    (void)def;
    (void)materials;
    return refuse(reader, shape, "applies only to a 2D scene");
}

bool settle_set_tiles(const reader_t *reader, const node_t *node, action_t *action) {
    (void)action;
    return refuse(reader, node, "applies only to a 2D scene");
}

void play_set_tiles(ed_scene *scene, const action_t *action) {
    (void)scene;
    (void)action;
}
