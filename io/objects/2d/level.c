// Reads segments, chains and polygons, and writes the meshes that are chains.
#include "io/objects/level.h"

#include "features/tile_map/2d/fields.h"
#include "fields/2d/outline.h"
#include "io/objects/fields.h"
#include "io/objects/material.h"
#include "io/objects/vectors.h"
#include "io/scene/put.h"

#include <stdlib.h>

// ---- Reading

// A shape's "points", and after them those of its "holes".
typedef struct point_lists {
    vec_t *points;
    size_t count;
    size_t *hole_starts;
    size_t hole_count;
    uint8_t *materials; // null if it has none
} point_lists_t;

static bool read_points(const reader_t *reader, const node_t *node, void *to) {
    point_lists_t *lists = to;
    vec_t *first = lists->points + lists->count;
    lists->count += node_length(node);
    return expect_items(reader, node) && read_each(reader, node, read_vec, first, sizeof *first);
}

static bool read_hole(const reader_t *reader, const node_t *node, void *to) {
    point_lists_t *lists = to;
    lists->hole_starts[lists->hole_count++] = lists->count;
    return read_points(reader, node, lists);
}

static bool read_point_lists(const reader_t *reader, const node_t *shape, bool is_closed,
                             point_lists_t *lists) {
    const node_t points = node_member(shape, "points");
    const node_t holes = node_member(shape, "holes");
    const node_t indices = node_member(shape, "material_indices");
    const bool has_indices = node_has(shape, "material_indices");
    size_t room = node_length(&points) + 1;
    for (size_t i = 0; i < node_length(&holes); ++i) {
        const node_t hole = node_item(&holes, i);
        room += node_length(&hole);
    }
    lists->points = calloc(room, sizeof *lists->points);
    lists->hole_starts = calloc(node_length(&holes) + 1, sizeof *lists->hole_starts);
    lists->materials = has_indices ? calloc(room, 1) : NULL;
    if (!lists->points || !lists->hole_starts || (has_indices && !lists->materials))
        return fail_memory(reader->source);
    return read_points(reader, &points, lists) &&
           (!node_has(shape, "holes") || read_each(reader, &holes, read_hole, lists, 0)) &&
           (!has_indices ||
            read_material_indices(reader, &indices, lists->count - !is_closed, "side", lists->materials));
}

static ed2_mesh *read_chain(const reader_t *reader, const node_t *shape, point_lists_t *lists,
                            ed_error *engine_error) {
    ed2_chain_def def = chain_defaults;
    if (!read_fields(reader, shape, chain_fields(), &def) ||
        !read_point_lists(reader, shape, def.closed, lists))
        return NULL;
    def.points = lists->points;
    def.point_count = lists->count;
    def.materials = lists->materials;
    def.allocator = reader->scene->def.allocator;
    return ed2_mesh_create_chain(&def, engine_error);
}

static ed2_mesh *read_polygon(const reader_t *reader, const node_t *shape, point_lists_t *lists,
                              ed_error *engine_error) {
    ed2_polygon_def def = polygon_defaults;
    if (!read_point_lists(reader, shape, true, lists) || !read_fields(reader, shape, polygon_fields(), &def))
        return NULL;
    def.points = lists->points;
    def.point_count = lists->count;
    def.hole_starts = lists->hole_starts;
    def.hole_count = lists->hole_count;
    def.materials = lists->materials;
    def.allocator = reader->scene->def.allocator;
    return ed2_mesh_create_polygon(&def, engine_error);
}

const field_table_t *level_fields(level_type_t type) {
    switch (type) {
    case LEVEL_CHAIN: return chain_fields();
    case LEVEL_POLYGON: return polygon_fields();
    case LEVEL_TILE_MAP: return tile_grid_fields();
    default: return NULL;
    }
}

ed2_mesh *read_level_mesh(const reader_t *reader, const node_t *shape, level_type_t type) {
    const node_t points = node_member(shape, "points");
    if (type == LEVEL_SEGMENT && node_length(&points) != 2) {
        refuse(reader, &points, "must be a list of 2 points; a \"chain\" may have more");
        return NULL;
    }
    point_lists_t lists = {0};
    ed_error engine_error = {.status = ED_OK};
    ed2_mesh *mesh =
        (type == LEVEL_POLYGON ? read_polygon : read_chain)(reader, shape, &lists, &engine_error);
    engine_accepted(reader->source, shape, &engine_error);
    free(lists.points);
    free(lists.hole_starts);
    free(lists.materials);
    return mesh;
}

// ---- Writing

// Whether each side starts where the last ended.
static bool is_one_line(const ed2_mesh_info *info) {
    for (size_t i = 2; i < info->index_count; i += 2)
        if (info->indices[i] != info->indices[i - 1]) return false;
    return true;
}

// A closed chain would be solid if it were written as a mesh, so each shape gets its own copy, with its scale
// applied.
bool write_level_mesh(writer_t *writer, json_object *to, const ed2_geometry *geometry, bool is_shared) {
    const ed2_mesh_info info = ed2_mesh_get_info(geometry->mesh);
    if (!info.is_level_only || info.volume > 0 || !is_one_line(&info)) return false;
    const bool is_closed = info.indices[0] == info.indices[info.index_count - 1];
    if (!is_closed && (is_shared || !same_vec(geometry->scale, vec_splat(1)))) return false;

    const size_t sides = info.index_count / 2;
    put_text(writer, to, "type", "chain");
    json_object *points = put_list(writer, to, "points");
    for (size_t i = 0; i < sides + !is_closed; ++i) {
        const ed2_vec point = info.vertices[info.indices[i ? 2 * i - 1 : 0]];
        put_vec(writer, points, NULL, vec_mul(point, geometry->scale));
    }
    put_optional_bool(writer, to, "closed", is_closed, false);
    if (info.materials) put_indices(writer, to, "material_indices", info.materials, sides);
    return true;
}
