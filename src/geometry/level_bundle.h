// The first hits of many rays on level geometry, each of which is what level_trace and facet_raycast give.
#pragma once

#include "geometry/level_ray.h"
#include "tree/bundle.h"

typedef struct level_shot {
    const geometry_t *level;
    vec_t origin, shift;
    uint32_t facet; // NO_INDEX for a miss
    cast_hit_t hit;
} level_shot_t;

typedef struct level_bundle {
    ed_simd path;
    level_shot_t shots[BUNDLE_SIZE];
    tree_rays_t walks; // in the meshes' own frames; the shot of one that is lost is not to be trusted
} level_bundle_t;

#define level_bundle_trace DIM_SYMBOL(level_bundle_trace)

// There must be room.
FORCE_INLINE void level_bundle_add(level_bundle_t *bundle, const geometry_t *level, vec_t origin, vec_t shift,
                                   float limit) {
    tree_rays_t *walks = &bundle->walks;
    const uint32_t at = walks->count++;
    level_shot_t *shot = &bundle->shots[at];
    shot->level = level;
    shot->origin = origin;
    shot->shift = shift;
    shot->facet = NO_INDEX;
    tree_ray_set(&walks->rays[at], unscaled(level, origin), unscaled(level, shift));
    walks->nodes[at] = level->mesh->tree.nodes.data;
    walks->limits[at] = limit;
}

void level_bundle_trace(level_bundle_t *bundle);

// Lists the facets of the leaves that their rays may pass through, in lanes, and leaves out nearly all
// others.
typedef struct suspects {
    uint32_t count;
    uint32_t rays[FACETS_PER_LEAF * BUNDLE_MAX_MEETINGS], facets[FACETS_PER_LEAF * BUNDLE_MAX_MEETINGS];
} suspects_t;

typedef void facet_sieve_fn(const level_bundle_t *bundle, const meetings_t *meetings, suspects_t *suspects);

#define DECLARE_FACET_SIEVE(id, path) facet_sieve_fn DIM_SYMBOL(facet_sieve_##path);
FOR_EACH_PATH(DECLARE_FACET_SIEVE)
