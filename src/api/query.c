// Casts and overlaps.
#include "world/query.h"
#include "api/check.h"
#include "world/shapes.h"

static edn_query_def default_def(void) {
    return (edn_query_def){.header = DEF_HEADER(edn_query_def, DEF_QUERY),
                           .layers = ED_ALL_LAYERS,
                           .hit_triggers = true,
                           .hit_static = true,
                           .hit_kinematic = true,
                           .hit_dynamic = true};
}

void edn_query_def_init_sized(edn_query_def *def, size_t size) {
    const edn_query_def defaults = default_def();
    def_init(def, size, &defaults.header);
}

static query_filter_t check_filter(call_t *call, const world_t *world, const edn_query_def *def) {
    edn_query_def own = default_def();
    if (def) def_read(call, def, &own.header, PUBLIC_NAME(edn_query_def_init));
    return (query_filter_t){
        .layers = own.layers,
        .ignored_bodies = {own.ignored_body.id ? check_body(call, world, own.ignored_body, "ignored_body")
                                               : NO_INDEX,
                           NO_INDEX},
        .body_types = (uint32_t)own.hit_dynamic << ED_DYNAMIC | (uint32_t)own.hit_kinematic << ED_KINEMATIC |
                      (uint32_t)own.hit_static << ED_STATIC,
        .responses = own.hit_triggers ? UINT32_MAX : ~(1U << ED_RESPONSE_TRIGGER),
        .hit_from_inside = own.hit_from_inside,
    };
}

static bool check_displacement(call_t *call, vec_t displacement) {
    if (!check_vec(call, displacement, ED_MAX_COORDINATE, "displacement")) return false;
    return vec_length_sq(displacement) > 1e-30F ||
           call_fail(call, ED_ERROR_ZERO_VECTOR, "displacement has no length");
}

bool edn_world_raycast(const edn_world *world, edn_point origin, edn_vec displacement,
                       const edn_query_def *def, edn_hit *hit) {
    call_t call = call_on_world(__func__, world);
    const query_filter_t filter = check_filter(&call, world, def);
    const bool found = check_point(&call, origin, "origin") && check_displacement(&call, displacement) &&
                       world_cast(world, NULL, (pose_t){origin, rot_identity()}, displacement, &filter, hit);
    call_end(&call);
    return found;
}

bool edn_world_shape_cast(const edn_world *world, const edn_geometry *geometry, edn_pose start,
                          edn_vec displacement, const edn_query_def *def, edn_hit *hit) {
    call_t call = call_on_world(__func__, world);
    const query_filter_t filter = check_filter(&call, world, def);
    bool found = false;
    if (check_geometry(&call, geometry, "geometry") && geometry->type == ED_GEOMETRY_PLANE)
        call_fail(&call, ED_ERROR_UNSUPPORTED, "a plane cannot be cast");
    if (check_pose(&call, &start, "start") && check_displacement(&call, displacement)) {
        const geometry_t form = geometry_from_public(geometry);
        found = world_cast(world, &form, start, displacement, &filter, hit);
    }
    call_end(&call);
    return found;
}

static size_t overlap(const char *name, const world_t *world, edn_geometry geometry, pose_t pose,
                      const edn_query_def *def, edn_collider *colliders, size_t capacity) {
    call_t call = call_on_world(name, world);
    const query_filter_t filter = check_filter(&call, world, def);
    const bool is_box = geometry.type == ED_GEOMETRY_BOX;
    size_t count = 0;
    if (check_geometry(&call, &geometry, is_box ? "box" : "ball") &&
        check_pose(&call, &pose, is_box ? "pose" : "center") &&
        check_buffer(&call, colliders, capacity, "colliders")) {
        const geometry_t form = geometry_from_public(&geometry);
        count = world_overlap(world, &form, pose, &filter, colliders, capacity);
    }
    call_end(&call);
    return count;
}

size_t overlap_ball(const char *name, const world_t *world, point_t center, float radius,
                    const edn_query_def *def, edn_collider *colliders, size_t capacity) {
    const edn_geometry ball = {.type = ED_GEOMETRY_SPHERE, .radius = radius};
    return overlap(name, world, ball, (pose_t){center, rot_identity()}, def, colliders, capacity);
}

size_t edn_world_overlap_box(const edn_world *world, edn_pose pose, edn_vec size, const edn_query_def *def,
                             edn_collider *colliders, size_t capacity) {
    return overlap(__func__, world, edn_geometry_box(size), pose, def, colliders, capacity);
}
