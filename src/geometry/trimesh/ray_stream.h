// The first hits of many rays on level geometry, each of which is what trimesh_trace and facet_raycast give.
#pragma once

#include "geometry/trimesh/trimesh.h"
#include "tree/ray_stream.h"

typedef struct trimesh_shot {
    const geometry_t *level;
    vec_t origin, translation;
    uint32_t facet; // NO_INDEX for a miss
    cast_hit_t hit;
} trimesh_shot_t;

typedef struct trimesh_bundle {
    ed_simd path;
    trimesh_shot_t shots[RAY_STREAM_SIZE];
    tree_rays_t walks; // in the meshes' own frames; the shot of one that is lost is not to be trusted
} trimesh_ray_stream_t;

// There must be room.
FORCE_INLINE void trimesh_ray_stream_add(trimesh_ray_stream_t *bundle, const geometry_t *level, vec_t origin,
                                         vec_t translation, float limit) {
    tree_rays_t *walks = &bundle->walks;
    const uint32_t at = walks->count++;
    trimesh_shot_t *shot = &bundle->shots[at];
    shot->level = level;
    shot->origin = origin;
    shot->translation = translation;
    shot->facet = NO_INDEX;
    tree_ray_set(&walks->rays[at], unscaled(level, origin), unscaled(level, translation));
    walks->nodes[at] = level->mesh->tree.nodes.data;
    walks->limits[at] = limit;
}

void trimesh_ray_stream_trace(trimesh_ray_stream_t *bundle);

// Lists the facets of the leaves that their rays may pass through, in lanes, and leaves out nearly all
// others.
typedef struct suspects {
    uint32_t count;
    uint32_t rays[FACETS_PER_LEAF * RAY_STREAM_MAX_LEAF_HITS],
        facets[FACETS_PER_LEAF * RAY_STREAM_MAX_LEAF_HITS];
} suspects_t;

typedef void facet_sieve_fn(const trimesh_ray_stream_t *bundle, const leaf_hits_t *meetings,
                            suspects_t *suspects);

#define DECLARE_FACET_SIEVE(id, path) facet_sieve_fn DIM_SYMBOL(facet_sieve_##path);
FOR_EACH_PATH(DECLARE_FACET_SIEVE)
