// World queries, by how they collect hits: any hit, the closest hit, or all. Ties go to the shape, and then
// the child, with the lowest index.
#pragma once

#include "query/names.h"
#include "query/probe.h"

// Finds the closest hit, and returns whether there is one. With a null `hit`, the search stops at the first
// hit.
bool world_closest(const world_t *world, const probe_t *probe, const query_filter_t *filter, edn_hit *hit);

// Finds the closest hit of a shape cast, or of a ray cast if `geometry` is null.
static inline bool world_cast(const world_t *world, const geometry_t *geometry, pose_t start,
                              vec_t translation, const query_filter_t *filter, edn_hit *hit) {
    return world_closest(world, &(probe_t){ED_PROBE_CAST, geometry, start, translation, 0}, filter, hit);
}

// Writes the closest `capacity` hits, in order, and returns the total number of hits.
size_t world_all(const world_t *world, const probe_t *probe, const query_filter_t *filter, edn_hit *hits,
                 size_t capacity);

// Writes the `capacity` overlapping shapes with the lowest indices, in order, and returns the total number.
size_t world_overlap(const world_t *world, const geometry_t *geometry, pose_t pose,
                     const query_filter_t *filter, edn_collider *colliders, size_t capacity);
