// The core of world queries: the ray cast (raycast), shape cast (shapecast), overlap test (overlap query),
// point query and closest-point search. A probe is a query's input. It traverses the broad phase's BVHs, and
// passes each hit that the query filter accepts to a collector, which may end the search (an early out).
// Queries only read the world.
#pragma once

#include "query/names.h"
#include "world/world.h"

enum { SOLID_RESPONSES = 1 << ED_RESPONSE_COLLIDE | 1 << ED_RESPONSE_COLLIDE_WITH_EVENTS };

typedef struct query_filter {
    uint64_t layers;
    uint32_t ignored_bodies[2];     // or NO_INDEX
    uint32_t body_types, responses; // a bit for each value that the query accepts
    bool hit_from_inside;
    bool whole_shapes; // a triangle mesh gives one hit, as other shapes do; not for casts
} query_filter_t;

static inline bool filter_accepts(const world_t *world, const query_filter_t *filter, uint32_t shape) {
    const shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
    return shape_is_on_layers(world, shape, filter->layers) && proxy->body != filter->ignored_bodies[0] &&
           proxy->body != filter->ignored_bodies[1] && filter->responses >> proxy->response & 1U &&
           filter->body_types >> body_type(world, proxy->body) & 1U;
}

static inline bool filter_accepts_all(const query_filter_t *filter) {
    const uint32_t types = 1U << ED_DYNAMIC | 1U << ED_KINEMATIC | 1U << ED_STATIC;
    return filter->layers == ED_ALL_LAYERS &&
           (filter->ignored_bodies[0] & filter->ignored_bodies[1]) == NO_INDEX &&
           filter->responses == UINT32_MAX && (filter->body_types & types) == types;
}

typedef struct probe {
    ed_probe_type type;
    const geometry_t *geometry; // null for a point or a ray
    pose_t pose;
    vec_t translation; // of a cast
    float range;       // of a closest-point search
} probe_t;

// A hit, in its shape's frame.
typedef struct query_hit {
    uint32_t shape;
    uint32_t facet; // NO_INDEX unless the shape is a triangle mesh
    cast_hit_t at;
    float gap; // the signed distance; 0 for a cast
    bool is_inside;
} query_hit_t;

// Orders hits by fraction, and then by gap, shape and facet.
static inline bool query_hit_precedes(const query_hit_t *a, const query_hit_t *b) {
    if (a->at.fraction != b->at.fraction || a->gap != b->gap)
        return a->at.fraction < b->at.fraction || a->gap < b->gap;
    return a->shape == b->shape ? a->facet < b->facet : a->shape < b->shape;
}

// A collector of hits. It returns the fraction beyond which it wants no more, or a negative one to end the
// search.
typedef float hit_collector_fn(void *context, const query_hit_t *found);

// Passes the hits up to the fraction `limit` to `collect`, roughly nearest first.
void world_probe(const world_t *world, const probe_t *probe, const query_filter_t *filter, float limit,
                 hit_collector_fn *collect, void *context);

// These functions convert a hit to the public records, in world space.
edn_collider query_hit_collider(const world_t *world, const query_hit_t *found);
void describe_cast(const world_t *world, const point_t *start, const vec_t *translation,
                   const query_hit_t *found, edn_hit *hit);
edn_hit probe_describe(const world_t *world, const probe_t *probe, const query_hit_t *found);
