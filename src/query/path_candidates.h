// The broad phase of a sweep: finds the shapes that a body's shapes may hit along a segment of its path.
#pragma once

#include "query/names.h"
#include "query/path.h"

typedef void path_candidate_fn(void *context, uint32_t shape, uint32_t other);

// For each shape of the segment's body, calls `found` with each shape whose AABB is in its way. `trees` has a
// bit for each BVH to search. The AABBs of kinematic shapes are inflated by `kinematic_margin`.
void path_find_candidates(const world_t *world, const path_segment_t *segment, uint32_t trees,
                          float kinematic_margin, path_candidate_fn *found, void *context);

// Whether some point of a shape's core may go farther than `distance` along the segment.
bool path_segment_may_exceed(const world_t *world, const path_segment_t *segment, uint32_t shape,
                             float distance);
