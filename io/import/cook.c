// Makes hulls and meshes from soups, once for each way that they are used.
#include "io/import/import.h"

#include <stdlib.h>
#include <string.h>

// The thickness that a wide flat hull is given, as a fraction of its width.
#define LEAST_RELATIVE_THICKNESS 1e-4F

// The triangles that a key selects, transformed by it, with only the vertices that they use.
typedef struct lists {
    vec_t *vertices;
    size_t vertex_count;
    uint32_t *indices;
    size_t index_count;
    uint32_t *places; // for each of the soup's vertices, its place here plus one
    bool has_loose_points;
} lists_t;

static void release_lists(lists_t *lists) {
    free(lists->vertices);
    free(lists->indices);
    free(lists->places);
}

static bool pick_corner(const reader_t *reader, const node_t *node, const cook_key_t *key, const soup_t *soup,
                        uint32_t vertex, lists_t *lists) {
    if (!lists->places[vertex]) {
        const point_t at = affine_apply(&key->affine, soup->vertices[vertex]);
        const double most = ED_MAX_SIZE;
        if (!(fabs(at.x) <= most && fabs(at.y) <= most && fabs(at.z) <= most))
            return refuse(reader, node, "has a vertex at (%g, %g, %g), more than %g m from its origin", at.x,
                          at.y, at.z, most);
        lists->vertices[lists->vertex_count++] = point_to_vec(at);
        lists->places[vertex] = (uint32_t)lists->vertex_count;
    }
    lists->indices[lists->index_count++] = lists->places[vertex] - 1;
    return true;
}

static bool pick_range(const reader_t *reader, const node_t *node, const cook_key_t *key, const soup_t *soup,
                       soup_part_t range, lists_t *lists) {
    const bool mirrors = affine_determinant(&key->affine) < 0;
    for (size_t i = range.first; i < range.end; ++i) {
        const uint32_t *corners = soup->triangles[i];
        if (key->type != COOK_HULL && corners[0] == corners[1] && corners[0] == corners[2]) {
            lists->has_loose_points = true;
            continue;
        }
        for (int k = 0; k < 3; ++k)
            if (!pick_corner(reader, node, key, soup, corners[mirrors ? 2 - k : k], lists)) return false;
    }
    return true;
}

// Adds the triangles of the parts that the key names. Parts are in the order of their starts, and may be
// nested.
static bool pick_parts(const reader_t *reader, const node_t *node, const cook_key_t *key, const soup_t *soup,
                       lists_t *lists) {
    const soup_part_t *wanted = key->part;
    size_t done = 0;
    for (size_t i = 0; i < soup->part_count; ++i) {
        soup_part_t range = soup->parts[i];
        if (range.end <= done || strcmp(range.name, wanted->name) != 0) continue;
        if (range.first < done) range.first = done;
        if (!pick_range(reader, node, key, soup, range, lists)) return false;
        done = range.end;
    }
    return true;
}

static bool pick_lists(const reader_t *reader, const node_t *node, const cook_key_t *key, const soup_t *soup,
                       lists_t *lists) {
    lists->vertices = calloc(soup->vertex_count + 1, sizeof *lists->vertices);
    lists->places = calloc(soup->vertex_count + 1, sizeof *lists->places);
    lists->indices = calloc(soup->triangle_count + 1, 3 * sizeof *lists->indices);
    if (!lists->vertices || !lists->places || !lists->indices) return fail_memory(reader->source);
    const soup_part_t all = {.end = soup->triangle_count};
    if (!(key->part ? pick_parts(reader, node, key, soup, lists)
                    : pick_range(reader, node, key, soup, all, lists)))
        return false;
    if (lists->index_count == 0) return refuse(reader, node, "has no triangles");
    return !lists->has_loose_points ||
           add_warning(reader, node, "its points and lines are left out of the mesh");
}

// ---- Hulls

// Returns the longest offset of a point from the first, measured perpendicular to `along`, which may be zero.
static vec_t widest_reach(const vec_t *points, size_t count, vec_t along) {
    vec_t widest = {0};
    for (size_t i = 1; i < count; ++i) {
        const vec_t reach = vec_sub(points[i], points[0]);
        const vec_t across = vec_add_scaled(reach, along, -vec_dot(reach, along));
        if (vec_length_sq(across) > vec_length_sq(widest)) widest = across;
    }
    return widest;
}

static ed3_hull *make_thickened_hull(const reader_t *reader, const node_t *node, const vec_t *points,
                                     size_t count) {
    const vec_t length = widest_reach(points, count, vec_splat(0));
    const vec_t along = vec_normalize_or(length, vec_axis(0));
    const vec_t normal = vec_normalize_or(vec_cross(along, widest_reach(points, count, along)), vec_axis(1));
    const float thickness = fmaxf(LEAST_THICKNESS, LEAST_RELATIVE_THICKNESS * vec_length(length));
    vec_t *pairs = calloc(count + 1, 2 * sizeof *pairs);
    if (!pairs) {
        fail_memory(reader->source);
        return NULL;
    }
    for (size_t i = 0; i < 2 * count; ++i)
        pairs[i] = vec_add_scaled(points[i / 2], normal, i % 2 ? thickness / 2 : -thickness / 2);
    ed_error engine_error;
    ed3_hull *hull = ed3_hull_create(pairs, 2 * count, &reader->scene->def.allocator, &engine_error);
    free(pairs);
    if (engine_error.status == ED_ERROR_FLAT_HULL)
        refuse(reader, node, "encloses nothing: its points are in one line, or too close together");
    else if (engine_accepted(reader->source, node, &engine_error) &&
             add_warning(reader, node, "the hull is flat, so it is made %g mm thick",
                         1000 * (double)thickness))
        return hull;
    ed3_hull_release(hull);
    return NULL;
}

static ed3_hull *make_hull(const reader_t *reader, const node_t *node, const vec_t *points, size_t count) {
    ed_error engine_error;
    ed3_hull *hull = ed3_hull_create(points, count, &reader->scene->def.allocator, &engine_error);
    if (engine_error.status == ED_ERROR_FLAT_HULL) return make_thickened_hull(reader, node, points, count);
    engine_accepted(reader->source, node, &engine_error);
    return hull;
}

// ---- Meshes

static ed3_mesh *make_mesh(const reader_t *reader, const node_t *node, const lists_t *lists,
                           const cook_key_t *key) {
    ed3_mesh_def def;
    ed3_mesh_def_init(&def);
    def.vertices = lists->vertices;
    def.vertex_count = lists->vertex_count;
    def.indices = lists->indices;
    def.index_count = lists->index_count;
    def.level_only = key->type == COOK_LEVEL_MESH;
    if (key->max_pieces) def.max_pieces = key->max_pieces;
    def.piece_tolerance = key->piece_tolerance;
    def.allocator = reader->scene->def.allocator;
    ed_error engine_error;
    ed3_mesh *mesh = ed3_mesh_create(&def, &engine_error);
    engine_accepted(reader->source, node, &engine_error);
    return mesh;
}

// A debug-drawing callback that collects triangles. While there is no list of vertices, it only counts them.
static void add_drawn_triangle(void *context, vec_t a, vec_t b, vec_t c, uint32_t color) {
    (void)color;
    lists_t *lists = context;
    const vec_t corners[] = {a, b, c};
    if (lists->vertices) memcpy(lists->vertices + lists->vertex_count, corners, sizeof corners);
    lists->vertex_count += 3;
}

static void draw_hull(const ed3_hull *hull, lists_t *lists) {
    ed3_draw_def def;
    ed3_draw_def_init(&def);
    def.switches = ED_DRAW_COLLIDERS;
    def.range = 2 * ED_MAX_SIZE;
    def.triangle = add_drawn_triangle;
    def.context = lists;
    lists->vertex_count = 0;
    const ed3_geometry geometry = ed3_geometry_hull(hull);
    ed3_geometry_draw(&geometry, (ed3_pose){.rotation = rot_identity()}, 0, &def, NULL);
}

static ed3_mesh *make_hull_mesh(const reader_t *reader, const node_t *node, const ed3_hull *hull) {
    lists_t lists = {0};
    draw_hull(hull, &lists);
    lists.vertices = calloc(lists.vertex_count + 1, sizeof *lists.vertices);
    if (!lists.vertices) {
        fail_memory(reader->source);
        return NULL;
    }
    draw_hull(hull, &lists);
    ed3_mesh *mesh = make_mesh(reader, node, &lists, &(cook_key_t){.type = COOK_MESH});
    release_lists(&lists);
    return mesh;
}

// ---- The table

void cooked_release(cooked_t *cooked) {
    ed3_hull_release(cooked->hull);
    ed3_mesh_release(cooked->mesh);
    free(cooked);
}

cooked_t *find_cooked(const reader_t *reader, const cook_key_t *key) {
    void *cooked = NULL;
    lh_table_lookup_ex(reader->source->importer->cooked, key, &cooked);
    return cooked;
}

// Adds a hull or a mesh to the importer's table, which then owns it. If both are null, cooking has failed.
static cooked_t *keep_cooked(const reader_t *reader, const cook_key_t *key, ed3_hull *hull, ed3_mesh *mesh) {
    if (!hull && !mesh) return NULL;
    const importer_t *importer = reader->source->importer;
    cooked_t *cooked = malloc(sizeof *cooked);
    if (cooked) *cooked = (cooked_t){*key, hull, mesh, 0};
    if (!cooked || lh_table_insert(importer->cooked, &cooked->key, cooked) != 0) {
        ed3_hull_release(hull);
        ed3_mesh_release(mesh);
        free(cooked);
    } else if (!mesh || lh_table_insert(importer->made, mesh, cooked) == 0) {
        return cooked;
    }
    fail_memory(reader->source);
    return NULL;
}

cooked_t *cook_geometry(const reader_t *reader, const node_t *node, const cook_key_t *key,
                        const soup_t *soup) {
    lists_t lists = {0};
    cooked_t *cooked = NULL;
    if (pick_lists(reader, node, key, soup, &lists)) {
        cooked =
            key->type == COOK_HULL
                ? keep_cooked(reader, key, make_hull(reader, node, lists.vertices, lists.vertex_count), NULL)
                : keep_cooked(reader, key, NULL, make_mesh(reader, node, &lists, key));
    }
    if (cooked) cooked->triangle_count = lists.index_count / 3;
    release_lists(&lists);
    return cooked;
}

static bool warn_of_hull(const reader_t *reader, const node_t *node, const ed3_mesh_info *info) {
    if (info->open_count == 0)
        return add_warning(reader, node,
                           "the mesh is flat or passes through itself, so its convex hull is used");
    return add_warning(reader, node,
                       "the mesh is not closed (it has %zu open edges), so its convex hull is used",
                       info->open_count);
}

bool close_geometry(const reader_t *reader, const node_t *node, bool stays_mesh, ed3_geometry *geometry) {
    void *found = NULL;
    if (!lh_table_lookup_ex(reader->source->importer->made, geometry->mesh, &found)) return true;
    cooked_t *cooked = found;
    const ed3_mesh_info info = ed3_mesh_get_info(cooked->mesh);
    if (cooked->key.type != COOK_MESH || info.volume > 0) return true;
    if (!cooked->hull) {
        if (!warn_of_hull(reader, node, &info)) return false;
        cooked->hull = make_hull(reader, node, info.vertices, info.vertex_count);
        if (!cooked->hull) return false;
    }
    *geometry = ed3_geometry_hull(cooked->hull);
    if (!stays_mesh) return true;
    const cook_key_t key = {.origin = cooked->hull, .type = COOK_HULL_MESH};
    const cooked_t *closed = find_cooked(reader, &key);
    if (!closed) closed = keep_cooked(reader, &key, NULL, make_hull_mesh(reader, node, cooked->hull));
    if (closed) *geometry = ed3_geometry_mesh(closed->mesh);
    return closed != NULL;
}
