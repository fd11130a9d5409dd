// Segments, chains and polygons.
#include "fields/2d/outline.h"
#include "api/mesh.h"
#include "check/fields.h"
#include "geometry/mesh/2d/polygon.h"

#include <stdio.h>

static bool check_points(call_t *call, const vec_t *points, size_t count, uint32_t least) {
    return check_pointer(call, points, "points") &&
           check_range(call, (double)count, least, MAX_MESH_FACETS, "point_count") &&
           check_vertices(call, points, count, "points");
}

// ---- Chains

void ed2_chain_def_init_sized(ed2_chain_def *def, size_t size) {
    def_init(def, size, &chain_defaults.header);
}

static mesh_t *make_chain(call_t *call, const ed2_chain_def *def) {
    const uint32_t count = (uint32_t)def->point_count;
    const mesh_source_t source = {.vertices = def->points,
                                  .vertex_count = count,
                                  .facet_count = def->closed ? count : count - 1,
                                  .materials = def->materials,
                                  .inside = INSIDE_NOWHERE,
                                  .is_level_only = true};
    mesh_t *mesh = NULL;
    if (check_allocator(call, &def->allocator))
        check_mesh_built(call, mesh_build(&source, &def->allocator, &mesh));
    return mesh;
}

ed2_mesh *ed2_mesh_create_chain(const ed2_chain_def *def, ed_error *error) {
    call_t call = call_begin(__func__, error);
    ed2_chain_def own = chain_defaults;
    mesh_t *mesh = NULL;
    if (def_accept(&call, chain_fields(), def, &own) &&
        check_points(&call, own.points, own.point_count, own.closed ? 3 : 2))
        mesh = make_chain(&call, &own);
    call_end(&call);
    return mesh;
}

ed2_mesh *ed2_mesh_create_segment(ed2_vec from, ed2_vec to, const ed_allocator *allocator, ed_error *error) {
    call_t call = call_begin(__func__, error);
    const vec_t ends[] = {from, to};
    ed2_chain_def def = {.points = ends, .point_count = COUNT_OF(ends)};
    if (allocator) def.allocator = *allocator;
    mesh_t *mesh = NULL;
    if (check_vec(&call, from, ED_MAX_SIZE, "from") && check_vec(&call, to, ED_MAX_SIZE, "to"))
        mesh = make_chain(&call, &def);
    call_end(&call);
    return mesh;
}

// ---- Polygons

void ed2_polygon_def_init_sized(ed2_polygon_def *def, size_t size) {
    def_init(def, size, &polygon_defaults.header);
}

static bool check_holes(call_t *call, const ed2_polygon_def *def) {
    if (!check_buffer(call, def->hole_starts, def->hole_count, "hole_starts")) return false;
    for (size_t i = 0; i < def->hole_count; ++i) {
        const unsigned long long before = i ? def->hole_starts[i - 1] : 0;
        if (def->hole_starts[i] > before && def->hole_starts[i] < def->point_count) continue;
        return call_fail(call, ED_ERROR_OUT_OF_RANGE,
                         "hole_starts[%llu] must be above %llu and below the point_count of %llu, not %llu",
                         (unsigned long long)i, before, (unsigned long long)def->point_count,
                         (unsigned long long)def->hole_starts[i]);
    }
    return true;
}

typedef struct loop_name {
    char text[24];
} loop_name_t;

static loop_name_t name_loop(uint32_t loop) {
    loop_name_t name = {"the outer loop"};
    if (loop) (void)snprintf(name.text, sizeof name.text, "hole %u", loop - 1);
    return name;
}

static void report_fault(call_t *call, const ed2_polygon_def *def, const polygon_fault_t *fault) {
    const ed_status status = ED_ERROR_BAD_POLYGON;
    const loop_name_t first = name_loop(fault->loops[0]);
    const loop_name_t second = name_loop(fault->loops[1]);
    const vec_t a = def->points[fault->sides[0]];
    const vec_t b = def->points[fault->sides[1]];
    switch (fault->type) {
    case POLYGON_SOUND: break;
    case LOOP_TOO_SHORT: call_fail(call, status, "%s has fewer than 3 different points", first.text); break;
    case HOLE_OUTSIDE: call_fail(call, status, "%s lies outside %s", first.text, second.text); break;
    case HOLE_IN_HOLE: call_fail(call, status, "%s lies inside %s", first.text, second.text); break;
    case SIDES_MEET:
        call_fail(call, status,
                  "sides %u and %u cross or touch: they start at (%g, %g) on %s and at (%g, %g) on %s",
                  fault->sides[0], fault->sides[1], (double)a.x, (double)a.y, first.text, (double)b.x,
                  (double)b.y, second.text);
    }
}

static mesh_t *make_polygon(call_t *call, const ed2_polygon_def *def) {
    polygon_fault_t fault;
    mesh_t *mesh = NULL;
    const ed_status status = polygon_build(def, &fault, &mesh);
    report_fault(call, def, &fault);
    if (!check_mesh_built(call, status) || mesh->is_solid) return mesh;
    shared_release(mesh);
    call_fail(call, ED_ERROR_BAD_POLYGON, "the polygon is too thin to enclose anything; use a chain");
    return NULL;
}

ed2_mesh *ed2_mesh_create_polygon(const ed2_polygon_def *def, ed_error *error) {
    call_t call = call_begin(__func__, error);
    ed2_polygon_def own = polygon_defaults;
    mesh_t *mesh = NULL;
    if (def_accept(&call, polygon_fields(), def, &own) && check_allocator(&call, &own.allocator) &&
        check_points(&call, own.points, own.point_count, 3) && check_holes(&call, &own))
        mesh = make_polygon(&call, &own);
    call_end(&call);
    return mesh;
}
