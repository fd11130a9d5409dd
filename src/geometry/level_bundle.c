#include "geometry/level_bundle.h"

static void try_facet(level_shot_t *shot, uint32_t index, float *limit) {
    level_facet_t facet;
    level_corners(shot->level, index, &facet);
    cast_hit_t hit;
    const level_ray_t line = level_ray(shot->origin, shot->shift);
    if (!passes_through(&facet, &line) ||
        !facet_raycast(shot->level, &facet, shot->origin, shot->shift, *limit, false, &hit) ||
        (hit.fraction == *limit && index > shot->facet))
        return;
    shot->facet = index;
    shot->hit = hit;
    *limit = hit.fraction;
}

static void try_leaves(void *context, meetings_t *meetings) {
#define SIEVE_ROW(id, name) [id] = DIM_SYMBOL(facet_sieve_##name),
    static facet_sieve_fn *const sieves[] = {FOR_EACH_PATH(SIEVE_ROW)};
    level_bundle_t *bundle = context;
    suspects_t suspects;
    sieves[bundle->path](bundle, meetings, &suspects);
    for (uint32_t i = 0; i < suspects.count; ++i)
        try_facet(&bundle->shots[suspects.rays[i]], suspects.facets[i],
                  &bundle->walks.limits[suspects.rays[i]]);
}

void level_bundle_trace(level_bundle_t *bundle) {
    tree_trace_for(bundle->path)(&bundle->walks, try_leaves, bundle);
}
