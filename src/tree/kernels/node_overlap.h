// The test of a box against all of a node's children.
#pragma once

#include "math/wide.h"
#include "tree/tree.h"

// Returns a bit for each child whose box overlaps or touches the one from `low` to `high`.
FORCE_INLINE uint32_t overlapping_slots(const tree_node_t *node, wvec_t low, wvec_t high) {
    uint32_t slots = 0;
    UNROLL for (int first = 0; first < TREE_WIDTH; first += LANES) {
        mask_t hit[DIM];
        EACH(axis, DIM) {
            hit[axis] = mask_and(lane_at_most(lane_load(&node->bounds[0][axis][first]), high.at[axis]),
                                 lane_at_most(low.at[axis], lane_load(&node->bounds[1][axis][first])));
        }
        slots |= mask_bits(mask_and(mask_and(hit[0], hit[1]), hit[DIM - 1])) << first;
    }
    return slots;
}
