#include "geometry/trimesh/ray_stream.h"

#include "geometry/trimesh/ray.h"

// Keeps a facet's hit if it is the nearest so far. A tie goes to the lower index, so the order of the leaves
// does not matter.
static void try_facet(trimesh_stream_ray_t *ray, uint32_t index, float *limit) {
    trimesh_facet_t facet;
    trimesh_corners(ray->trimesh, index, &facet);
    cast_hit_t hit;
    const trimesh_ray_t line = trimesh_ray(ray->origin, ray->translation);
    if (!ray_crosses_facet(&facet, &line) ||
        !facet_raycast(ray->trimesh, &facet, ray->origin, ray->translation, *limit, false, &hit) ||
        (hit.fraction == *limit && index > ray->facet))
        return;
    ray->facet = index;
    ray->hit = hit;
    *limit = hit.fraction;
}

static void try_leaves(void *context, leaf_hits_t *leaf_hits) {
#define RAY_CULL_ROW(id, name) [id] = DIM_SYMBOL(ray_cull_##name),
    static ray_cull_fn *const kernels[] = {FOR_EACH_PATH(RAY_CULL_ROW)};
    trimesh_ray_stream_t *stream = context;
    ray_candidates_t candidates;
    kernels[stream->path](stream, leaf_hits, &candidates);
    for (uint32_t i = 0; i < candidates.count; ++i)
        try_facet(&stream->casts[candidates.rays[i]], candidates.facets[i],
                  &stream->traversal.limits[candidates.rays[i]]);
}

void trimesh_ray_stream_trace(trimesh_ray_stream_t *stream) {
    tree_trace_for(stream->path)(&stream->traversal, try_leaves, stream);
}
