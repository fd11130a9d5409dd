// A batch of fast bodies' paths, each as one AABB that holds the body at any rotation. Searching for them
// together shows cheaply that most fast bodies have nothing in their way.
#pragma once

#include "contact/names.h"
#include "tree/box_batch.h"
#include "world/world.h"

// In extents of the body. The AABB of a longer path would overlap far more leaves than a cast does.
#define MAX_BATCHED_PATH 8.0F

typedef struct path_batch {
    uint32_t count;
    aabb_t boxes[BOX_BATCH_SIZE];
    uint8_t items[BOX_BATCH_SIZE]; // the caller's number for each box
} path_batch_t;

// Adds a body whose centre stays within `path`, an AABB about `start`. Returns false, and adds nothing, if
// the body needs a search of its own.
FORCE_INLINE bool path_batch_add(path_batch_t *batch, uint32_t item, const body_status_t *status,
                                 point_t start, aabb_t path) {
    ASSERT(batch->count < BOX_BATCH_SIZE);
    if (status->type != ED_DYNAMIC || status->continuous ||
        !(vec_largest(vec_sub(path.high, path.low)) < MAX_BATCHED_PATH * status->extent))
        return false;
    batch->items[batch->count] = (uint8_t)item;
    batch->boxes[batch->count++] = aabb_to_world(aabb_inflate(path, status->extent + MAX_MARGIN), start);
    return true;
}

// Finds the shapes in `trees` whose AABBs overlap the paths'. Those of kinematic shapes are inflated by
// `kinematic_margin`.
void path_batch_search(const world_t *world, const path_batch_t *batch, uint32_t trees,
                       float kinematic_margin, box_hits_fn *found, void *context);
