// Batches of ray casts and shape casts, spread over the world's threads.
#pragma once

#include "query/names.h"
#include "query/probe.h"

typedef struct cast_batch {
    const geometry_t *geometry; // null for rays
    rot_t rotation;
    const edn_ray *rays;
    size_t count;
    query_filter_t filter;
    edn_hit *hits;
} cast_batch_t;

// Writes each cast's closest hit, and returns the number of casts that hit.
size_t world_cast_batch(const world_t *world, const cast_batch_t *batch);
