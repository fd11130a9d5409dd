// Solves together the springs on a joint's X, Y, Z and twist axes.
//
// A limb's inertia about its length is small, so the rows of its three twists are strongly coupled. Solved
// one after another, stiff springs on them would never converge. So they first take one step as a block,
//
//     (K + diag(1 / (h r))) dL = b,
//
// where r is a spring's resistance, and b is what its own row lacks. Each is then solved alone as usual.
#pragma once

#include "solver/kernels/joint_axis.h"
#include "solver/kernels/joint_locks.h"

// Returns whether an axis has a row in the block, in some lane.
FORCE_INLINE bool is_block_spring(const axis_batch_t *axis) {
    return axis->has_spring && axis_is_in(TRANSLATION_AXES | TWIST_AXES, axis->axis);
}

#define solve_spring_block PATH_SYMBOL(solve_spring_block)

// Changes the springs' impulses and `v`. A lane with fewer than two such springs keeps its values.
void solve_spring_block(const locks_t *locks, axis_batch_t *axes, uint32_t count, const axis_pass_t *pass,
                        wtwists_t *v);
