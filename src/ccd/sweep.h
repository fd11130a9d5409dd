// The sweep of continuous collision detection: the first time of impact of a body along a segment of its
// path.
#pragma once

#include "ccd/names.h"
#include "query/path.h"

typedef struct impact {
    uint32_t shape; // of the body that was swept
    uint32_t other; // NO_INDEX if it hit nothing
    float fraction; // of the segment, at the impact
} impact_t;

// Returns the first impact with a shape in `trees`. Only a shape that the body would penetrate deeply counts.
// The sweep only reads the world, so it may run on many threads.
impact_t sweep_path_segment(const world_t *world, const path_segment_t *segment, uint32_t trees);

// Returns whether two shapes overlapped at any time in the step, and sets `time` to the first such fraction
// of the step. `path` is that of shape a's body.
bool sweep_overlaps(const world_t *world, const path_t *path, uint32_t shape_a, uint32_t shape_b,
                    float *time);
