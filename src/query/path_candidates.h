// The broad phase of a sweep: finds the shapes that a body's shapes may hit along a segment of its path.
#pragma once

#include "query/names.h"
#include "query/path.h"

typedef void path_candidate_fn(void *context, uint32_t shape, uint32_t other);

// For each shape of the segment's body, calls `found` with each shape whose AABB is in its way. `trees` has a
// bit for each BVH to search. The AABBs of kinematic shapes are inflated by `kinematic_margin`.
void path_find_candidates(const world_t *world, const path_segment_t *segment, uint32_t trees,
                          float kinematic_margin, path_candidate_fn *found, void *context);

// Returns an upper bound on the length of the path of any point of a shape's core.
float path_segment_distance(const world_t *world, const path_segment_t *segment, uint32_t shape);
