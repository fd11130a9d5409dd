// Finds the meshes that are height fields. The engine keeps only their triangles, so the grid is guessed from
// those, and the guess is built and compared.
#include "io/3d/terrain.h"
#include "io/decimal.h"
#include "io/write/describe.h"

#include <string.h>

// With more holes than this to each facet, triangles are the shorter way to write it.
enum { MOST_CELLS_PER_FACET = 4 };

// The shortest length that puts every vertex on a line of the grid, given the first cell's. 0 if none does.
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

// In a grid that is `columns` wide.
static size_t place_of(const ed3_height_field_def *def, ed3_vec vertex, size_t columns) {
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
        terrain->heights[place_of(def, info->vertices[i], def->columns)] = info->vertices[i].y;
    for (size_t i = 0; i < count; ++i)
        terrain->holes[i] = true;
    for (size_t facet = 0; facet < info->index_count / 3; facet += 2) {
        const size_t cell = place_of(def, info->vertices[info->indices[3 * facet]], def->columns - 1);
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

static void offer_holes(writer_t *writer, json_object *to, const ed3_height_field_def *def) {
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

static void put_terrain(writer_t *writer, json_object *to, const ed3_height_field_def *def) {
    const float spacing[] = {def->column_spacing, def->row_spacing};
    put_text(writer, to, "type", "height_field");
    if (spacing[0] != 1 || spacing[1] != 1) put_floats(writer, to, "spacing", spacing, COUNT_OF(spacing));
    json_object *heights = put_list(writer, to, "heights");
    for (size_t row = 0; row < def->rows; ++row)
        put_floats(writer, heights, NULL, &def->heights[row * def->columns], def->columns);
    offer_holes(writer, to, def);
    json_object *indices = def->materials ? put_list(writer, to, "material_indices") : NULL;
    for (size_t row = 0; def->materials && row + 1 < def->rows; ++row)
        put_indices(writer, indices, NULL, &def->materials[row * (def->columns - 1)], def->columns - 1);
}

bool put_level_form(writer_t *writer, json_object *to, const ed3_geometry *geometry, bool is_shared) {
    const ed3_mesh_info info = ed3_mesh_get_info(geometry->mesh);
    if (!info.is_level_only || is_shared || !same_vec(geometry->scale, vec_splat(1))) return false;
    terrain_t terrain = {0};
    ed3_height_field_def_init(&terrain.def);
    if (!guess_grid(&info, &terrain.def) || !fill_grid(writer, &info, &terrain) ||
        !builds_the_same(&terrain.def, &info))
        return false;
    put_terrain(writer, to, &terrain.def);
    return true;
}

// ---- 3D has no tile maps

void enter_tile_maps(writer_t *writer, const entry_t *body) {
    (void)writer;
    (void)body;
}

void put_tile_maps(writer_t *writer, json_object *list, const entry_t *body, const entry_t *map) {
    (void)list;
    (void)map;
    (void)writer;
    (void)body;
}

void put_picture(writer_t *writer, json_object *to, const entry_t *map, const void *tiles, uint32_t columns,
                 uint32_t rows) {
    (void)writer;
    (void)to;
    (void)map;
    (void)tiles;
    (void)columns;
    (void)rows;
}
