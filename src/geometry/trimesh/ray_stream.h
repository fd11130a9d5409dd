// Batched ray casts against triangle meshes. Each first hit is just what trimesh_trace and facet_raycast
// give.
#pragma once

#include "geometry/trimesh/trimesh.h"
#include "tree/ray_stream.h"

typedef struct trimesh_stream_ray {
    const geometry_t *trimesh;
    vec_t origin, translation;
    uint32_t facet; // NO_INDEX for a miss
    cast_hit_t hit;
} trimesh_stream_ray_t;

typedef struct trimesh_ray_stream {
    ed_simd path;
    trimesh_stream_ray_t casts[RAY_STREAM_SIZE];
    tree_rays_t traversal; // in the meshes' own frames; the hit of a ray that is `lost` is not valid
} trimesh_ray_stream_t;

// Adds a ray to a stream that is not full.
FORCE_INLINE void trimesh_ray_stream_add(trimesh_ray_stream_t *stream, const geometry_t *trimesh,
                                         vec_t origin, vec_t translation, float limit) {
    tree_rays_t *traversal = &stream->traversal;
    ASSERT(traversal->count < RAY_STREAM_SIZE);
    const uint32_t at = traversal->count++;
    trimesh_stream_ray_t *ray = &stream->casts[at];
    ray->trimesh = trimesh;
    ray->origin = origin;
    ray->translation = translation;
    ray->facet = NO_INDEX;
    tree_ray_set(&traversal->rays[at], trimesh_unscale(trimesh, origin),
                 trimesh_unscale(trimesh, translation));
    traversal->nodes[at] = trimesh->mesh->tree.nodes.data;
    traversal->limits[at] = limit;
}

// Finds the first hit of every ray in the stream.
void trimesh_ray_stream_trace(trimesh_ray_stream_t *stream);

// Pairs of a ray and a facet that it may hit.
typedef struct ray_candidates {
    uint32_t count;
    uint32_t rays[FACETS_PER_LEAF * RAY_STREAM_MAX_LEAF_HITS],
        facets[FACETS_PER_LEAF * RAY_STREAM_MAX_LEAF_HITS];
} ray_candidates_t;

// A kernel that lists the facets of the leaves that their rays may hit, and culls nearly all others.
typedef void ray_cull_fn(const trimesh_ray_stream_t *stream, const leaf_hits_t *leaf_hits,
                         ray_candidates_t *candidates);

#define DECLARE_RAY_CULL(id, path) ray_cull_fn DIM_SYMBOL(ray_cull_##path);
FOR_EACH_PATH(DECLARE_RAY_CULL)
