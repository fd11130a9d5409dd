// Searching the world with a probe. It only reads the world.
#pragma once

#include "query/names.h"
#include "world/world.h"

enum { SOLID_RESPONSES = 1 << ED_RESPONSE_COLLIDE | 1 << ED_RESPONSE_COLLIDE_WITH_EVENTS };

typedef struct query_filter {
    uint64_t layers;
    uint32_t ignored_bodies[2];     // or NO_INDEX
    uint32_t body_types, responses; // a bit for each that it sees
    bool hit_from_inside;
    bool whole_shapes; // level geometry gives one hit, as other shapes do; not for casts
} query_filter_t;

static inline bool filter_sees(const world_t *world, const query_filter_t *filter, uint32_t shape) {
    const shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
    return shape_is_on_layers(world, shape, filter->layers) && proxy->body != filter->ignored_bodies[0] &&
           proxy->body != filter->ignored_bodies[1] && filter->responses >> proxy->response & 1U &&
           filter->body_types >> body_type(world, proxy->body) & 1U;
}

static inline bool filter_sees_all(const query_filter_t *filter) {
    const uint32_t types = 1U << ED_DYNAMIC | 1U << ED_KINEMATIC | 1U << ED_STATIC;
    return filter->layers == ED_ALL_LAYERS &&
           (filter->ignored_bodies[0] & filter->ignored_bodies[1]) == NO_INDEX &&
           filter->responses == UINT32_MAX && (filter->body_types & types) == types;
}

typedef struct probe {
    ed_probe_type type;
    const geometry_t *geometry; // null for a point
    pose_t pose;
    vec_t translation; // of a cast
    float range;       // of a search by distance
} probe_t;

// A hit, in its shape's frame.
typedef struct find {
    uint32_t shape;
    uint32_t facet; // NO_INDEX unless it is level geometry
    cast_hit_t at;
    float gap; // 0 for a cast
    bool is_inside;
} find_t;

static inline bool find_precedes(const find_t *a, const find_t *b) {
    if (a->at.fraction != b->at.fraction || a->gap != b->gap)
        return a->at.fraction < b->at.fraction || a->gap < b->gap;
    return a->shape == b->shape ? a->facet < b->facet : a->shape < b->shape;
}

// Returns the fraction beyond which it wants no more. A negative one ends the search.
typedef float find_fn(void *context, const find_t *find);

// Offers the hits up to the fraction `limit`, the nearer ones mostly first.
void world_probe(const world_t *world, const probe_t *probe, const query_filter_t *filter, float limit,
                 find_fn *take, void *context);

edn_collider find_collider(const world_t *world, const find_t *find);
void describe_cast(const world_t *world, const point_t *start, const vec_t *translation, const find_t *find,
                   edn_hit *hit);
edn_hit probe_describe(const world_t *world, const probe_t *probe, const find_t *find);
