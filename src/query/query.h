// The ways of taking a probe's hits. Ties go to the shape, and then the child, with the lowest index.
#pragma once

#include "query/names.h"
#include "query/probe.h"

// With a null `hit`, it stops at the first that it finds.
bool world_closest(const world_t *world, const probe_t *probe, const query_filter_t *filter, edn_hit *hit);

// A null `geometry` is a ray.
static inline bool world_cast(const world_t *world, const geometry_t *geometry, pose_t start,
                              vec_t translation, const query_filter_t *filter, edn_hit *hit) {
    return world_closest(world, &(probe_t){ED_PROBE_CAST, geometry, start, translation, 0}, filter, hit);
}

// Writes the closest, in order, and returns how many there are in all.
size_t world_all(const world_t *world, const probe_t *probe, const query_filter_t *filter, edn_hit *hits,
                 size_t capacity);

// Writes the shapes with the lowest indices, in order, and returns how many there are in all.
size_t world_overlap(const world_t *world, const geometry_t *geometry, pose_t pose,
                     const query_filter_t *filter, edn_collider *colliders, size_t capacity);
