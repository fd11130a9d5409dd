// Casts, overlaps and distances.
#include "fields/query.h"
#include "api/query.h"
#include "check/fields.h"

#include "query/batch.h"
#include "world/shapes.h"

#include <stdio.h>

void edn_query_def_init_sized(edn_query_def *def, size_t size) {
    def_init(def, size, &query_defaults.header);
}

query_filter_t check_query_def(call_t *call, const world_t *world, const edn_query_def *def) {
    edn_query_def own = query_defaults;
    if (def) def_accept(call, query_fields(), def, &own);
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

static bool has_length(vec_t displacement) {
    return vec_length_sq(displacement) > 1e-30F;
}

static bool check_displacement(call_t *call, vec_t displacement, const char *what) {
    return check_vec(call, displacement, ED_MAX_COORDINATE, what) &&
           (has_length(displacement) || call_fail(call, ED_ERROR_ZERO_VECTOR, "%s has no length", what));
}

static geometry_t check_convex(call_t *call, const edn_geometry *geometry, const char *what) {
    if (check_geometry(call, geometry, what) && geometry->type == ED_GEOMETRY_PLANE)
        call_fail(call, ED_ERROR_UNSUPPORTED, "%s is a plane, which a query cannot use", what);
    return call_ok(call) ? geometry_from_public(geometry) : (geometry_t){0};
}

// ---- Probes

edn_probe edn_probe_ray(edn_point origin, edn_vec displacement) {
    return edn_probe_shape_cast((edn_geometry){0}, (pose_t){origin, rot_identity()}, displacement);
}

edn_probe edn_probe_shape_cast(edn_geometry geometry, edn_pose start, edn_vec displacement) {
    return (edn_probe){
        .type = ED_PROBE_CAST, .geometry = geometry, .pose = start, .displacement = displacement};
}

edn_probe edn_probe_overlap(edn_geometry geometry, edn_pose pose) {
    return (edn_probe){.type = ED_PROBE_OVERLAP, .geometry = geometry, .pose = pose};
}

edn_probe edn_probe_point(edn_point point) {
    return edn_probe_overlap((edn_geometry){0}, (pose_t){point, rot_identity()});
}

edn_probe edn_probe_closest_point(edn_point point, float max_distance) {
    return edn_probe_distance((edn_geometry){0}, (pose_t){point, rot_identity()}, max_distance);
}

edn_probe edn_probe_distance(edn_geometry geometry, edn_pose pose, float max_distance) {
    return (edn_probe){
        .type = ED_PROBE_DISTANCE, .geometry = geometry, .pose = pose, .max_distance = max_distance};
}

// A query whose arguments have been checked.
typedef struct query {
    call_t call;
    query_filter_t filter;
    probe_t probe;
    geometry_t geometry;
} query_t;

static bool begin_query(query_t *query, const char *name, const world_t *world, const edn_probe *probe,
                        const edn_query_def *def) {
    call_t *call = &query->call;
    *call = call_on_world(name, world);
    query->filter = check_query_def(call, world, def);
    if (!check_pointer(call, probe, "probe") ||
        !check_choice(call, probe->type, ED_PROBE_CAST, ED_PROBE_DISTANCE, "probe.type"))
        return false;
    if (!CHECK_RESERVED(call, probe, "probe")) return false;
    query->probe = (probe_t){.type = probe->type, .pose = probe->pose};
    if (probe->geometry.type) {
        query->geometry = check_convex(call, &probe->geometry, "probe.geometry");
        query->probe.geometry = &query->geometry;
    }
    if (probe->type == ED_PROBE_CAST)
        check_displacement(call, query->probe.translation = probe->displacement, "probe.displacement");
    if (probe->type == ED_PROBE_DISTANCE)
        check_range(call, query->probe.range = probe->max_distance, 0, FLT_MAX, "probe.max_distance");
    return check_pose(call, &query->probe.pose, "probe.pose");
}

bool edn_world_query_any(const edn_world *world, const edn_probe *probe, const edn_query_def *def) {
    query_t query;
    const bool found = begin_query(&query, __func__, world, probe, def) &&
                       world_closest(world, &query.probe, &query.filter, NULL);
    call_end(&query.call);
    return found;
}

bool edn_world_query_closest(const edn_world *world, const edn_probe *probe, const edn_query_def *def,
                             edn_hit *hit) {
    query_t query;
    const bool found = begin_query(&query, __func__, world, probe, def) &&
                       check_pointer(&query.call, hit, "hit") &&
                       world_closest(world, &query.probe, &query.filter, hit);
    call_end(&query.call);
    return found;
}

size_t edn_world_query_all(const edn_world *world, const edn_probe *probe, const edn_query_def *def,
                           edn_hit *hits, size_t capacity) {
    query_t query;
    size_t count = 0;
    if (begin_query(&query, __func__, world, probe, def) && check_buffer(&query.call, hits, capacity, "hits"))
        count = world_all(world, &query.probe, &query.filter, hits, capacity);
    call_end(&query.call);
    return count;
}

typedef struct collection {
    const world_t *world;
    const probe_t *probe;
    edn_collector *collector;
    float limit;
} collection_t;

// The limit only ever falls, whatever the collector writes.
static float report_hit(void *context, const query_hit_t *found) {
    collection_t *collection = context;
    edn_collector *collector = collection->collector;
    const edn_hit hit = probe_describe(collection->world, collection->probe, found);
    const bool accepted = collector->add_hit && collector->add_hit(collector, &hit);
    collector->hit_count += accepted;
    if (collector->max_fraction < collection->limit) collection->limit = collector->max_fraction;
    return accepted && collector->early_out ? -1 : collection->limit;
}

ed_status edn_world_query_collect(const edn_world *world, const edn_probe *probe, const edn_query_def *def,
                                  edn_collector *collector) {
    query_t query;
    call_t *call = &query.call;
    if (begin_query(&query, __func__, world, probe, def) && check_pointer(call, collector, "collector") &&
        (collector->add_hit || call_fail(call, ED_ERROR_NULL, "collector.add_hit is null")) &&
        check_range(call, collector->max_fraction, 0, 1, "collector.max_fraction") &&
        CHECK_RESERVED(call, collector, "collector")) {
        collection_t collection = {world, &query.probe, collector, collector->max_fraction};
        world_lock(world);
        world_probe(world, &query.probe, &query.filter, collection.limit, report_hit, &collection);
        world_unlock(world);
    }
    return call_end(call);
}

// ---- Batches

static bool is_valid_ray(const edn_ray *ray) {
    bool is_valid = has_length(ray->displacement);
    for (int axis = 0; axis < DIM; ++axis) {
        is_valid &= fabs(point_at(ray->origin, axis)) <= ED_MAX_COORDINATE;
        is_valid &= fabsf(vec_at(ray->displacement, axis)) <= (float)ED_MAX_COORDINATE;
    }
    return is_valid;
}

static bool check_rays(call_t *call, const edn_ray *rays, size_t count) {
    if (!check_range(call, (double)count, 0, INT32_MAX, "count") || !check_buffer(call, rays, count, "rays"))
        return false;
    for (size_t i = 0; i < count && call_ok(call); ++i) {
        if (is_valid_ray(&rays[i])) continue;
        char name[48];
        (void)snprintf(name, sizeof name, "rays[%u].origin", (unsigned)i);
        check_point(call, rays[i].origin, name);
        (void)snprintf(name, sizeof name, "rays[%u].displacement", (unsigned)i);
        check_displacement(call, rays[i].displacement, name);
    }
    return call_ok(call);
}

static size_t cast_batch(call_t *call, const world_t *world, cast_batch_t batch, const edn_query_def *def) {
    batch.filter = check_query_def(call, world, def);
    size_t found = 0;
    if (check_rays(call, batch.rays, batch.count) && check_buffer(call, batch.hits, batch.count, "hits"))
        found = world_cast_batch(world, &batch);
    call_end(call);
    return found;
}

size_t edn_world_raycast_batch(const edn_world *world, const edn_ray *rays, size_t count,
                               const edn_query_def *def, edn_hit *hits) {
    call_t call = call_on_world(__func__, world);
    return cast_batch(&call, world,
                      (cast_batch_t){.rotation = rot_identity(), .rays = rays, .count = count, .hits = hits},
                      def);
}

size_t edn_world_shape_cast_batch(const edn_world *world, const edn_geometry *geometry, edn_rot rotation,
                                  const edn_ray *rays, size_t count, const edn_query_def *def,
                                  edn_hit *hits) {
    call_t call = call_on_world(__func__, world);
    const geometry_t convex = check_convex(&call, geometry, "geometry");
    check_rot(&call, &rotation, "rotation");
    return cast_batch(
        &call, world,
        (cast_batch_t){.geometry = &convex, .rotation = rotation, .rays = rays, .count = count, .hits = hits},
        def);
}

// ---- Short forms

bool edn_world_raycast(const edn_world *world, edn_point origin, edn_vec displacement,
                       const edn_query_def *def, edn_hit *hit) {
    call_t call = call_on_world(__func__, world);
    const query_filter_t filter = check_query_def(&call, world, def);
    const bool found = check_point(&call, origin, "origin") &&
                       check_displacement(&call, displacement, "displacement") &&
                       world_cast(world, NULL, (pose_t){origin, rot_identity()}, displacement, &filter, hit);
    call_end(&call);
    return found;
}

bool edn_world_shape_cast(const edn_world *world, const edn_geometry *geometry, edn_pose start,
                          edn_vec displacement, const edn_query_def *def, edn_hit *hit) {
    call_t call = call_on_world(__func__, world);
    const query_filter_t filter = check_query_def(&call, world, def);
    const geometry_t convex = check_convex(&call, geometry, "geometry");
    const bool found = check_pose(&call, &start, "start") &&
                       check_displacement(&call, displacement, "displacement") &&
                       world_cast(world, &convex, start, displacement, &filter, hit);
    call_end(&call);
    return found;
}

static size_t overlap(const char *name, const world_t *world, edn_geometry geometry, pose_t pose,
                      const edn_query_def *def, edn_collider *colliders, size_t capacity) {
    call_t call = call_on_world(name, world);
    const query_filter_t filter = check_query_def(&call, world, def);
    const bool is_box = geometry.type == ED_GEOMETRY_BOX;
    size_t count = 0;
    if (check_geometry(&call, &geometry, is_box ? "box" : "ball") &&
        check_pose(&call, &pose, is_box ? "pose" : "center") &&
        check_buffer(&call, colliders, capacity, "colliders")) {
        const geometry_t convex = geometry_from_public(&geometry);
        count = world_overlap(world, &convex, pose, &filter, colliders, capacity);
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
