// Continuous collision: following a fast body from its previous pose along its travel.
#pragma once

#include "world/world.h"

enum {
    FIXED_TREES = 1 << TREE_STATIC | 1 << TREE_UNBOUNDED,
    MOVING_TREES = 1 << TREE_MOVING,
    ALL_TREES = FIXED_TREES | MOVING_TREES
};

// Finds the shapes in some trees whose boxes lie in a shape's path.
void sweep_search(const world_t *world, uint32_t shape, uint32_t trees, tree_found_fn *found, void *context);

// Stretches the leaves of fast bodies back along their paths, so that searches find them there, or puts the
// leaves right again.
void sweep_show_paths(world_t *world, const indices_t *bodies, bool shown);

// Whether two shapes overlapped at any time in the step, and when first, from 0 to 1.
bool sweep_overlaps(const world_t *world, uint32_t shape_a, uint32_t shape_b, float *time);

// Takes a dynamic body back to where it first hit a static shape, if it did. The next step's contact does the
// rest. It may run on many threads, for different bodies.
void sweep_against_static(world_t *world, uint32_t body, float time_step);

// The same against bodies that move, one body at a time. Returns the body that it hit, which may have been
// stopped too, or NO_INDEX.
uint32_t sweep_against_moving(world_t *world, uint32_t body, float time_step);
