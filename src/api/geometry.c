// Hulls, geometries, and the tests between two that need no world.
#include "check/check.h"
#include "geometry/hull/hull_build.h"
#include "world/shapes.h"

enum { MAX_HULL_POINTS = 1 << 26 };

static bool check_point_count(call_t *call, size_t count) {
    return count <= MAX_HULL_POINTS ||
           call_fail(call, ED_ERROR_OUT_OF_RANGE, "count is %llu, but a hull is made from at most %d points",
                     (unsigned long long)count, MAX_HULL_POINTS);
}

edn_hull *edn_hull_create(const edn_vec *points, size_t count, const ed_allocator *allocator,
                          ed_error *error) {
    call_t call = call_begin(__func__, error);
    hull_t *hull = NULL;
    if (check_allocator(&call, allocator) && check_point_count(&call, count) &&
        check_vertices(&call, points, count, "points")) {
        const ed_status status = hull_build(points, count, allocator, &hull);
        if (status == ED_ERROR_FLAT_HULL) {
            call_fail(&call, status, "the hull is flat: its %llu points lie %s", (unsigned long long)count,
                      TERM_FLAT);
        }
        check_memory(&call, status == ED_OK);
    }
    return call_end(&call) == ED_OK ? hull : NULL;
}

void edn_hull_release(edn_hull *hull) {
    shared_release(hull);
}

size_t edn_hull_get_vertices(const edn_hull *hull, edn_vec *vertices, size_t capacity) {
    if (!hull || (capacity && !vertices)) return 0;
    for (size_t i = 0; i < capacity && i < hull->vertex_count; ++i)
        vertices[i] = hull->vertices[i];
    return hull->vertex_count;
}

edn_geometry edn_geometry_box(edn_vec size) {
    return (edn_geometry){.type = ED_GEOMETRY_BOX, .size = size};
}

edn_geometry edn_geometry_capsule(float radius, float height) {
    return (edn_geometry){.type = ED_GEOMETRY_CAPSULE, .radius = radius, .height = height};
}

edn_geometry edn_geometry_hull(const edn_hull *hull) {
    return (edn_geometry){.type = ED_GEOMETRY_HULL, .hull = hull};
}

edn_geometry edn_geometry_mesh(const edn_mesh *mesh) {
    return (edn_geometry){.type = ED_GEOMETRY_MESH, .mesh = mesh};
}

edn_geometry edn_geometry_scaled_mesh(const edn_mesh *mesh, edn_vec scale) {
    return (edn_geometry){.type = ED_GEOMETRY_MESH, .mesh = mesh, .scale = scale};
}

edn_geometry edn_geometry_plane(void) {
    return (edn_geometry){.type = ED_GEOMETRY_PLANE};
}

static edn_closest_points closest_points(const char *name, const edn_geometry *a, pose_t pose_a,
                                         const edn_geometry *b, pose_t pose_b, ed_error *error) {
    call_t call = call_begin(name, error);
    edn_closest_points result = {0};
    if (check_geometry(&call, a, "a") && check_geometry(&call, b, "b") && a->type == ED_GEOMETRY_PLANE &&
        b->type == ED_GEOMETRY_PLANE) {
        call_fail(&call, ED_ERROR_UNSUPPORTED, "a and b are both planes");
    }
    if (check_pose(&call, &pose_a, "pose_a") && check_pose(&call, &pose_b, "pose_b")) {
        const geometry_t geometry_a = geometry_from_public(a);
        const geometry_t geometry_b = geometry_from_public(b);
        const closest_t closest = geometry_distance(&geometry_a, &geometry_b, pose_relative(pose_a, pose_b));
        result = (edn_closest_points){.point_a = pose_apply(pose_a, closest.point_a),
                                      .point_b = pose_apply(pose_a, closest.point_b),
                                      .normal = rot_apply(pose_a.rotation, closest.normal),
                                      .distance = closest.distance};
    }
    call_end(&call);
    return result;
}

bool edn_geometry_overlap(const edn_geometry *a, edn_pose pose_a, const edn_geometry *b, edn_pose pose_b,
                          ed_error *error) {
    return closest_points(__func__, a, pose_a, b, pose_b, error).distance < 0;
}

float edn_geometry_distance(const edn_geometry *a, edn_pose pose_a, const edn_geometry *b, edn_pose pose_b,
                            ed_error *error) {
    return closest_points(__func__, a, pose_a, b, pose_b, error).distance;
}

edn_closest_points edn_geometry_closest_points(const edn_geometry *a, edn_pose pose_a, const edn_geometry *b,
                                               edn_pose pose_b, ed_error *error) {
    return closest_points(__func__, a, pose_a, b, pose_b, error);
}
