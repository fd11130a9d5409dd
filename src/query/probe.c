#include "query/probe.h"

#include "geometry/queries/trimesh_queries.h"
#include "geometry/trimesh/trimesh.h"
#include "world/events.h"

#include <string.h>

// A point is treated as a small sphere, which gives GJK and EPA a size for their tolerances.
static const geometry_t point_sphere = {.type = ED_GEOMETRY_SPHERE, .radius = 1.0F / 1024};

typedef struct search {
    const world_t *world;
    const probe_t *probe;
    const query_filter_t *filter;
    hit_collector_fn *collect;
    void *context;
    float limit;
    bool accepts_all; // the filter accepts everything, so its data need not be read
} search_t;

// The narrow-phase test of one shape, with the probe in that shape's frame.
typedef struct shape_test {
    search_t *search;
    uint32_t shape;
    const geometry_t *target;
    const geometry_t *geometry; // the probe's, or point_sphere
    transform_t transform;
    vec_t translation;
} shape_test_t;

static bool offer(const shape_test_t *shape_test, const query_hit_t *found) {
    search_t *search = shape_test->search;
    search->limit = search->collect(search->context, found);
    return true;
}

// offer_cast and offer_gap return whether there was a hit to pass to the collector.
static bool offer_cast(const shape_test_t *shape_test, uint32_t facet, cast_result_t result,
                       const cast_hit_t *hit) {
    if (result == CAST_HIT)
        return offer(shape_test, &(query_hit_t){shape_test->shape, facet, *hit, 0, false});
    return result == CAST_STARTED_INSIDE && shape_test->search->filter->hit_from_inside &&
           offer(shape_test, &(query_hit_t){.shape = shape_test->shape, .facet = facet, .is_inside = true});
}

static bool offer_gap(const shape_test_t *shape_test, uint32_t facet, const closest_t *closest) {
    const probe_t *probe = shape_test->search->probe;
    const float gap = probe->geometry ? closest->distance : closest->distance + point_sphere.radius;
    const float fraction = gap > 0 ? gap / max_float(probe->range, 1e-25F) : 0;
    const bool is_near = probe->type == ED_PROBE_OVERLAP ? gap < 0 : gap <= probe->range;
    return is_near && fraction <= shape_test->search->limit &&
           offer(shape_test,
                 &(query_hit_t){
                     shape_test->shape, facet, {closest->point_a, closest->normal, fraction}, gap, gap < 0});
}

static void try_convex(const shape_test_t *shape_test) {
    const probe_t *probe = shape_test->search->probe;
    const float limit = shape_test->search->limit;
    cast_hit_t hit;
    if (probe->type != ED_PROBE_CAST) {
        const closest_t closest =
            geometry_distance(shape_test->target, shape_test->geometry, shape_test->transform);
        offer_gap(shape_test, NO_INDEX, &closest);
    } else if (probe->geometry) {
        offer_cast(shape_test, NO_INDEX,
                   geometry_cast(shape_test->target, shape_test->geometry, shape_test->transform,
                                 shape_test->translation, limit, &hit),
                   &hit);
    } else {
        offer_cast(shape_test, NO_INDEX,
                   geometry_raycast(shape_test->target, shape_test->transform.position,
                                    shape_test->translation, limit, &hit),
                   &hit);
    }
}

static float try_facet(void *context, trimesh_facet_t *facet) {
    const shape_test_t *shape_test = context;
    const search_t *search = shape_test->search;
    cast_hit_t hit;
    if (search->probe->type != ED_PROBE_CAST) {
        closest_t closest = facet_distance(facet, shape_test->geometry, shape_test->transform);
        // A point is never inside a facet.
        if (!search->probe->geometry) closest.distance = max_float(closest.distance, -point_sphere.radius);
        if (offer_gap(shape_test, facet->index, &closest) && search->filter->whole_shapes) return -1;
    } else if (search->probe->geometry) {
        offer_cast(shape_test, facet->index,
                   facet_cast(shape_test->target, facet, shape_test->geometry, shape_test->transform,
                              shape_test->translation, search->limit, &hit),
                   &hit);
    } else if (facet_raycast(shape_test->target, facet, shape_test->transform.position,
                             shape_test->translation, search->limit, false, &hit)) {
        offer_cast(shape_test, facet->index, CAST_HIT, &hit);
    }
    return search->limit;
}

static aabb_t probe_bounds(const probe_t *probe, rot_t rotation) {
    return probe->geometry ? geometry_bounds(probe->geometry, rotation)
                           : (aabb_t){vec_splat(0), vec_splat(0)};
}

static void try_trimesh(shape_test_t *shape_test) {
    const search_t *search = shape_test->search;
    const probe_t *probe = search->probe;
    const bool is_cast = probe->type == ED_PROBE_CAST;
    closest_t closest;
    uint32_t facet = 0;
    if ((!is_cast || search->filter->hit_from_inside) &&
        trimesh_contains_shape(shape_test->target, shape_test->geometry, shape_test->transform, &closest,
                               &facet)) {
        if (!is_cast) {
            offer_gap(shape_test, facet, &closest);
            return;
        }
        offer_cast(shape_test, facet, CAST_STARTED_INSIDE, NULL);
    }
    const aabb_t around = probe_bounds(probe, shape_test->transform.rotation);
    const aabb_t box = {vec_add(around.low, shape_test->transform.position),
                        vec_add(around.high, shape_test->transform.position)};
    if (is_cast && !probe->geometry) {
        trimesh_trace(shape_test->target, shape_test->transform.position, shape_test->translation,
                      search->limit, try_facet, shape_test);
    } else if (is_cast) {
        trimesh_cast(shape_test->target, box, shape_test->translation, search->limit, try_facet, shape_test);
    } else {
        trimesh_nearby(shape_test->target, box, probe->range, search->limit, try_facet, shape_test);
    }
}

static float try_shape(void *context, uint32_t shape) {
    search_t *search = context;
    const probe_t *probe = search->probe;
    if (!search->accepts_all && !filter_accepts(search->world, search->filter, shape)) return search->limit;
    const pose_t pose = shape_pose(search->world, shape);
    shape_test_t shape_test = {
        search,
        shape,
        &search->world->shapes.collision.data[shape].geometry,
        probe->geometry ? probe->geometry : &point_sphere,
        {pose_unapply(pose, probe->pose.position),
         probe->geometry ? rot_relative(pose.rotation, probe->pose.rotation) : rot_identity()},
        rot_unapply(pose.rotation, probe->translation)};
    if (shape_test.target->type == ED_GEOMETRY_MESH) {
        try_trimesh(&shape_test);
    } else {
        try_convex(&shape_test);
    }
    return search->limit;
}

// By rounding, a shape's own test may find a hit a little before the test of its AABB does. The AABB's margin
// covers that, so the closest hit does not depend on the order of traversal.
void world_probe(const world_t *world, const probe_t *probe, const query_filter_t *filter, float limit,
                 hit_collector_fn *collect, void *context) {
    search_t search = {world, probe, filter, collect, context, limit, filter_accepts_all(filter)};
    const aabb_t box = aabb_to_world(probe_bounds(probe, probe->pose.rotation), probe->pose.position);
    for (int i = TREE_COUNT; i-- > 0;) {
        const tree_t *tree = &world->shapes.trees[i];
        if (!tree->state.leaf_count) continue;
        if (probe->type == ED_PROBE_CAST) {
            world->tree_kernels->cast(tree, box, probe->translation, search.limit, try_shape, &search);
        } else {
            world->tree_kernels->nearby(tree, box, probe->range, search.limit, try_shape, &search);
        }
    }
}

FORCE_INLINE void describe_collider(const world_t *world, const query_hit_t *found, edn_collider *collider) {
    fill_collider(world, found->shape, collider);
    if (found->facet != NO_INDEX)
        collider->child =
            mesh_facet_key(world->shapes.collision.data[found->shape].geometry.mesh, found->facet);
}

edn_collider query_hit_collider(const world_t *world, const query_hit_t *found) {
    edn_collider collider = {0};
    describe_collider(world, found, &collider);
    return collider;
}

FORCE_INLINE void describe_surface(const world_t *world, const query_hit_t *found, edn_hit *hit) {
    const pose_t pose = shape_pose(world, found->shape);
    hit->point = pose_apply(pose, found->at.point);
    hit->normal = rot_apply(pose.rotation, found->at.normal);
}

// Each field is written once and in place, since copying a record that was just filled stalls store
// forwarding.
void describe_cast(const world_t *world, const point_t *start, const vec_t *translation,
                   const query_hit_t *found, edn_hit *hit) {
    memset(hit, 0, sizeof *hit);
    describe_collider(world, found, &hit->collider);
    hit->fraction = found->at.fraction;
    hit->distance = found->at.fraction * vec_length(*translation);
    hit->started_inside = found->is_inside;
    if (found->is_inside) {
        hit->point = *start;
        hit->normal = vec_normalize_or(vec_neg(*translation), vec_axis(1));
    } else {
        describe_surface(world, found, hit);
    }
}

edn_hit probe_describe(const world_t *world, const probe_t *probe, const query_hit_t *found) {
    edn_hit hit = {
        .fraction = found->at.fraction, .distance = found->gap, .started_inside = found->is_inside};
    if (probe->type == ED_PROBE_CAST) {
        describe_cast(world, &probe->pose.position, &probe->translation, found, &hit);
    } else {
        describe_collider(world, found, &hit.collider);
        describe_surface(world, found, &hit);
    }
    return hit;
}
