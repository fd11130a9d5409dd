#include "query/probe.h"

#include "geometry/queries/trimesh_queries.h"
#include "geometry/trimesh/trimesh.h"
#include "world/events.h"

#include <string.h>

// A point is measured as a small ball, which gives the searches a size for their tolerances.
static const geometry_t speck = {.type = ED_GEOMETRY_SPHERE, .radius = 1.0F / 1024};

typedef struct search {
    const world_t *world;
    const probe_t *probe;
    const query_filter_t *filter;
    find_fn *take;
    void *context;
    float limit;
    bool sees_all; // so the filter's records need not be read
} search_t;

// One shape's part in the search. The probe is in that shape's frame.
typedef struct trial {
    search_t *search;
    uint32_t shape;
    const geometry_t *target;
    const geometry_t *form; // the probe's, or the speck
    transform_t place;
    vec_t translation;
} trial_t;

static bool offer(const trial_t *trial, const find_t *find) {
    search_t *search = trial->search;
    search->limit = search->take(search->context, find);
    return true;
}

// These two return whether there was a hit to offer.
static bool offer_cast(const trial_t *trial, uint32_t facet, cast_result_t result, const cast_hit_t *hit) {
    if (result == CAST_HIT) return offer(trial, &(find_t){trial->shape, facet, *hit, 0, false});
    return result == CAST_STARTED_INSIDE && trial->search->filter->hit_from_inside &&
           offer(trial, &(find_t){.shape = trial->shape, .facet = facet, .is_inside = true});
}

static bool offer_gap(const trial_t *trial, uint32_t facet, const closest_t *closest) {
    const probe_t *probe = trial->search->probe;
    const float gap = probe->geometry ? closest->distance : closest->distance + speck.radius;
    const float fraction = gap > 0 ? gap / max_float(probe->range, 1e-25F) : 0;
    const bool is_near = probe->type == ED_PROBE_OVERLAP ? gap < 0 : gap <= probe->range;
    return is_near && fraction <= trial->search->limit &&
           offer(trial,
                 &(find_t){trial->shape, facet, {closest->point_a, closest->normal, fraction}, gap, gap < 0});
}

static void try_convex(const trial_t *trial) {
    const probe_t *probe = trial->search->probe;
    const float limit = trial->search->limit;
    cast_hit_t hit;
    if (probe->type != ED_PROBE_CAST) {
        const closest_t closest = geometry_distance(trial->target, trial->form, trial->place);
        offer_gap(trial, NO_INDEX, &closest);
    } else if (probe->geometry) {
        offer_cast(trial, NO_INDEX,
                   geometry_cast(trial->target, trial->form, trial->place, trial->translation, limit, &hit),
                   &hit);
    } else {
        offer_cast(trial, NO_INDEX,
                   geometry_raycast(trial->target, trial->place.position, trial->translation, limit, &hit),
                   &hit);
    }
}

static float try_facet(void *context, trimesh_facet_t *facet) {
    const trial_t *trial = context;
    const search_t *search = trial->search;
    cast_hit_t hit;
    if (search->probe->type != ED_PROBE_CAST) {
        closest_t closest = facet_distance(facet, trial->form, trial->place);
        // A point is never inside a facet.
        if (!search->probe->geometry) closest.distance = max_float(closest.distance, -speck.radius);
        if (offer_gap(trial, facet->index, &closest) && search->filter->whole_shapes) return -1;
    } else if (search->probe->geometry) {
        offer_cast(trial, facet->index,
                   facet_cast(trial->target, facet, trial->form, trial->place, trial->translation,
                              search->limit, &hit),
                   &hit);
    } else if (facet_raycast(trial->target, facet, trial->place.position, trial->translation, search->limit,
                             false, &hit)) {
        offer_cast(trial, facet->index, CAST_HIT, &hit);
    }
    return search->limit;
}

static aabb_t probe_bounds(const probe_t *probe, rot_t rotation) {
    return probe->geometry ? geometry_bounds(probe->geometry, rotation)
                           : (aabb_t){vec_splat(0), vec_splat(0)};
}

static void try_level(trial_t *trial) {
    const search_t *search = trial->search;
    const probe_t *probe = search->probe;
    const bool is_cast = probe->type == ED_PROBE_CAST;
    closest_t closest;
    uint32_t facet = 0;
    if ((!is_cast || search->filter->hit_from_inside) &&
        trimesh_engulfs(trial->target, trial->form, trial->place, &closest, &facet)) {
        if (!is_cast) {
            offer_gap(trial, facet, &closest);
            return;
        }
        offer_cast(trial, facet, CAST_STARTED_INSIDE, NULL);
    }
    const aabb_t around = probe_bounds(probe, trial->place.rotation);
    const aabb_t box = {vec_add(around.low, trial->place.position),
                        vec_add(around.high, trial->place.position)};
    if (is_cast && !probe->geometry) {
        trimesh_trace(trial->target, trial->place.position, trial->translation, search->limit, try_facet,
                      trial);
    } else if (is_cast) {
        trimesh_cast(trial->target, box, trial->translation, search->limit, try_facet, trial);
    } else {
        trimesh_nearby(trial->target, box, probe->range, search->limit, try_facet, trial);
    }
}

static float try_shape(void *context, uint32_t shape) {
    search_t *search = context;
    const probe_t *probe = search->probe;
    if (!search->sees_all && !filter_sees(search->world, search->filter, shape)) return search->limit;
    const pose_t pose = shape_pose(search->world, shape);
    trial_t trial = {search,
                     shape,
                     &search->world->shapes.collision.data[shape].geometry,
                     probe->geometry ? probe->geometry : &speck,
                     {pose_unapply(pose, probe->pose.position),
                      probe->geometry ? rot_relative(pose.rotation, probe->pose.rotation) : rot_identity()},
                     rot_unapply(pose.rotation, probe->translation)};
    if (trial.target->type == ED_GEOMETRY_MESH) {
        try_level(&trial);
    } else {
        try_convex(&trial);
    }
    return search->limit;
}

// A shape's own test may find a hit a little before its box's does, by rounding. Boxes have their margin for
// that, so which hit is closest does not depend on the order of the search.
void world_probe(const world_t *world, const probe_t *probe, const query_filter_t *filter, float limit,
                 find_fn *take, void *context) {
    search_t search = {world, probe, filter, take, context, limit, filter_sees_all(filter)};
    const aabb_t box = aabb_place(probe_bounds(probe, probe->pose.rotation), probe->pose.position);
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

FORCE_INLINE void describe_collider(const world_t *world, const find_t *find, edn_collider *collider) {
    fill_collider(world, find->shape, collider);
    if (find->facet != NO_INDEX)
        collider->child =
            mesh_facet_key(world->shapes.collision.data[find->shape].geometry.mesh, find->facet);
}

edn_collider find_collider(const world_t *world, const find_t *find) {
    edn_collider collider = {0};
    describe_collider(world, find, &collider);
    return collider;
}

FORCE_INLINE void describe_surface(const world_t *world, const find_t *find, edn_hit *hit) {
    const pose_t pose = shape_pose(world, find->shape);
    hit->point = pose_apply(pose, find->at.point);
    hit->normal = rot_apply(pose.rotation, find->at.normal);
}

// It writes each field once and in place, since copying a record that was just filled stalls the processor.
void describe_cast(const world_t *world, const point_t *start, const vec_t *translation, const find_t *find,
                   edn_hit *hit) {
    memset(hit, 0, sizeof *hit);
    describe_collider(world, find, &hit->collider);
    hit->fraction = find->at.fraction;
    hit->distance = find->at.fraction * vec_length(*translation);
    hit->started_inside = find->is_inside;
    if (find->is_inside) {
        hit->point = *start;
        hit->normal = vec_normalize_or(vec_neg(*translation), vec_axis(1));
    } else {
        describe_surface(world, find, hit);
    }
}

edn_hit probe_describe(const world_t *world, const probe_t *probe, const find_t *find) {
    edn_hit hit = {.fraction = find->at.fraction, .distance = find->gap, .started_inside = find->is_inside};
    if (probe->type == ED_PROBE_CAST) {
        describe_cast(world, &probe->pose.position, &probe->translation, find, &hit);
    } else {
        describe_collider(world, find, &hit.collider);
        describe_surface(world, find, &hit);
    }
    return hit;
}
