// Ray casts in streams, which traverse the BVHs many rays at a time. Each ray's hit is the same as
// world_cast's.
#pragma once

#include "query/names.h"
#include "query/probe.h"

// Writes each ray's closest hit, and returns the number of rays that hit.
uint32_t world_cast_rays(const world_t *world, const edn_ray *rays, uint32_t count,
                         const query_filter_t *filter, edn_hit *hits);
