// Reads height fields, and writes the meshes that are height fields.
#include "io/objects/level.h"

#include "fields/3d/height_field.h"
#include "io/json/decimal.h"
#include "io/objects/material.h"
#include "io/objects/vectors.h"
#include "io/scene/put.h"

#include <stdlib.h>
#include <string.h>

// A height field's definition, with writable pointers to its arrays.
typedef struct terrain {
    ed3_height_field_def def;
    float *heights;
    uint8_t *materials;
    bool *holes;
} terrain_t;

// ---- Reading

const field_table_t *level_fields(level_type_t type) {
    return type == LEVEL_HEIGHT_FIELD ? height_field_fields() : NULL;
}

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
    int64_t cell[2] = {0};
    for (size_t i = 0; i < 2; ++i) {
        const node_t part = node_item(node, i);
        if (!read_whole(reader, &part, 0, cells[i] - 1, &cell[i])) return false;
    }
    terrain->holes[cell[1] * cells[0] + cell[0]] = true;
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
        ed_error engine_error;
        mesh = ed3_mesh_create_height_field(&terrain.def, &engine_error);
        engine_accepted(reader->source, shape, &engine_error);
    }
    free(terrain.heights);
    free(terrain.materials);
    free(terrain.holes);
    return mesh;
}

// ---- Writing

// The engine keeps only a height field's triangles, so the grid is guessed from those, and the guess is built
// and compared. With more cells than this to each facet, triangles are the shorter way to write it.
enum { MOST_CELLS_PER_FACET = 4 };

// Returns the shortest decimal spacing that puts every vertex on a line of the grid, given the first cell's.
// 0 if none does.
static float find_spacing(const ed3_mesh_info *info, int axis, float cell, uint32_t *lines) {
    float farthest = 0;
    for (size_t i = 0; i < info->vertex_count; ++i)
        farthest = max_float(farthest, vec_at(info->vertices[i], axis));
    if (!(cell > 0) || farthest < cell || farthest / cell > (float)(MOST_CELLS_PER_FACET * info->index_count))
        return 0;
    const float cells = roundf(farthest / cell);
    *lines = (uint32_t)cells + 1;
    for (int digits = 1; digits <= FLT_DECIMAL_DIG + 1; ++digits) {
        const float spacing =
            digits > FLT_DECIMAL_DIG ? cell : (float)decimal_round((double)farthest / (double)cells, digits);
        bool fits = cells * spacing == farthest;
        for (size_t i = 0; fits && i < info->vertex_count; ++i) {
            const float along = vec_at(info->vertices[i], axis);
            fits = along >= 0 && roundf(along / spacing) * spacing == along;
        }
        if (fits) return spacing;
    }
    return 0;
}

// A cell's first triangle goes from its least corner along z, and then along x.
static bool guess_grid(const ed3_mesh_info *info, ed3_height_field_def *def) {
    const ed3_vec corner = info->vertices[info->indices[0]];
    def->row_spacing = find_spacing(info, 2, info->vertices[info->indices[1]].z - corner.z, &def->rows);
    def->column_spacing = find_spacing(info, 0, info->vertices[info->indices[2]].x - corner.x, &def->columns);
    return def->row_spacing > 0 && def->column_spacing > 0 &&
           (uint64_t)(def->rows - 1) * (def->columns - 1) <=
               MOST_CELLS_PER_FACET * (uint64_t)(info->index_count / 3);
}

// The index of a vertex in a grid that is `columns` wide.
static size_t grid_index(const ed3_height_field_def *def, ed3_vec vertex, size_t columns) {
    return (size_t)roundf(vertex.z / def->row_spacing) * columns +
           (size_t)roundf(vertex.x / def->column_spacing);
}

static bool fill_grid(writer_t *writer, const ed3_mesh_info *info, terrain_t *terrain) {
    ed3_height_field_def *def = &terrain->def;
    const size_t count = (size_t)def->rows * def->columns;
    def->heights = terrain->heights = writer_allocate(writer, count, sizeof(float));
    def->holes = terrain->holes = writer_allocate(writer, count, sizeof(bool));
    terrain->materials = writer_allocate(writer, count, 1);
    if (!terrain->heights || !terrain->holes || !terrain->materials) return false;
    if (info->materials) def->materials = terrain->materials;
    for (size_t i = 0; i < info->vertex_count; ++i)
        terrain->heights[grid_index(def, info->vertices[i], def->columns)] = info->vertices[i].y;
    for (size_t i = 0; i < count; ++i)
        terrain->holes[i] = true;
    for (size_t facet = 0; facet < info->index_count / 3; facet += 2) {
        const size_t cell = grid_index(def, info->vertices[info->indices[3 * facet]], def->columns - 1);
        terrain->holes[cell] = false;
        if (info->materials) terrain->materials[cell] = info->materials[facet];
    }
    return true;
}

static bool builds_the_same(const ed3_height_field_def *def, const ed3_mesh_info *info) {
    ed3_mesh *mesh = ed3_mesh_create_height_field(def, NULL);
    const ed3_mesh_info again = ed3_mesh_get_info(mesh);
    const bool is_same =
        again.hash == info->hash && again.index_count == info->index_count &&
        (!info->materials || memcmp(again.materials, info->materials, info->index_count / 3) == 0);
    ed3_mesh_release(mesh);
    return is_same;
}

static void write_holes(writer_t *writer, json_object *to, const ed3_height_field_def *def) {
    json_object *list = put_list(writer, to, "holes");
    const uint32_t columns = def->columns - 1;
    for (uint32_t cell = 0; cell < columns * (def->rows - 1); ++cell) {
        if (!def->holes[cell]) continue;
        json_object *hole = put_list(writer, list, NULL);
        put_whole(writer, hole, NULL, cell % columns);
        put_whole(writer, hole, NULL, cell / columns);
    }
    drop_if_empty(to, "holes");
}

static void write_height_field(writer_t *writer, json_object *to, const ed3_height_field_def *def) {
    const float spacing[] = {def->column_spacing, def->row_spacing};
    put_text(writer, to, "type", "height_field");
    if (spacing[0] != 1 || spacing[1] != 1) put_floats(writer, to, "spacing", spacing, COUNT_OF(spacing));
    json_object *heights = put_list(writer, to, "heights");
    for (size_t row = 0; row < def->rows; ++row)
        put_floats(writer, heights, NULL, &def->heights[row * def->columns], def->columns);
    write_holes(writer, to, def);
    json_object *indices = def->materials ? put_list(writer, to, "material_indices") : NULL;
    for (size_t row = 0; def->materials && row + 1 < def->rows; ++row)
        put_indices(writer, indices, NULL, &def->materials[row * (def->columns - 1)], def->columns - 1);
}

bool write_level_mesh(writer_t *writer, json_object *to, const ed3_geometry *geometry, bool is_shared) {
    const ed3_mesh_info info = ed3_mesh_get_info(geometry->mesh);
    if (!info.is_level_only || is_shared || !same_vec(geometry->scale, vec_splat(1))) return false;
    terrain_t terrain = {0};
    ed3_height_field_def_init(&terrain.def);
    if (!guess_grid(&info, &terrain.def) || !fill_grid(writer, &info, &terrain) ||
        !builds_the_same(&terrain.def, &info))
        return false;
    write_height_field(writer, to, &terrain.def);
    return true;
}
