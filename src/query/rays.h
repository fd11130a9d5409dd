// The closest hits of many rays, a bundle at a time. Each is what world_cast gives.
#pragma once

#include "query/names.h"
#include "query/probe.h"

// Returns how many hit.
uint32_t world_cast_rays(const world_t *world, const edn_ray *rays, uint32_t count,
                         const query_filter_t *filter, edn_hit *hits);
