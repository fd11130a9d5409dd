#include "geometry/trimesh/ray_stream.h"

#include "geometry/trimesh/ray.h"

static void try_facet(trimesh_shot_t *shot, uint32_t index, float *limit) {
    trimesh_facet_t facet;
    trimesh_corners(shot->level, index, &facet);
    cast_hit_t hit;
    const trimesh_ray_t line = trimesh_ray(shot->origin, shot->translation);
    if (!passes_through(&facet, &line) ||
        !facet_raycast(shot->level, &facet, shot->origin, shot->translation, *limit, false, &hit) ||
        (hit.fraction == *limit && index > shot->facet))
        return;
    shot->facet = index;
    shot->hit = hit;
    *limit = hit.fraction;
}

static void try_leaves(void *context, leaf_hits_t *meetings) {
#define SIEVE_ROW(id, name) [id] = DIM_SYMBOL(facet_sieve_##name),
    static facet_sieve_fn *const sieves[] = {FOR_EACH_PATH(SIEVE_ROW)};
    trimesh_ray_stream_t *bundle = context;
    suspects_t suspects;
    sieves[bundle->path](bundle, meetings, &suspects);
    for (uint32_t i = 0; i < suspects.count; ++i)
        try_facet(&bundle->shots[suspects.rays[i]], suspects.facets[i],
                  &bundle->walks.limits[suspects.rays[i]]);
}

void trimesh_ray_stream_trace(trimesh_ray_stream_t *bundle) {
    tree_trace_for(bundle->path)(&bundle->walks, try_leaves, bundle);
}
