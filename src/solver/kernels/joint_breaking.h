// The bound on a breakable joint's impulse. Over a step the impulses sum to no more than the break force, or
// the break torque, times the step. A joint that would give more gives what is left, and nothing after that.
#pragma once

#include "solver/kernels/common.h"

// No batch may be setting an outcome meanwhile, since this reads whole records.
FORCE_INLINE bool any_joint_can_break(const char *const *joints) {
    lane_t limits[2];
    lane_gather(joints, offsetof(joint_t, breaking), limits, 2);
    return mask_bits(lane_at_most(lane_min(limits[0], limits[1]), lane_splat(FLT_MAX)));
}

#define bearable_share PATH_SYMBOL(bearable_share)

// Returns the fraction of `impulse` that each joint of a batch can add to `total`, which is what it has given
// in this step. That is exactly 1 if it can give all. With `is_final`, a joint that cannot is marked as
// broken. An impulse that relaxation will revise is not final.
lane_t bearable_share(const group_view_t *view, const plan_entry_t *entries, const wtwist_t *total,
                      const wtwist_t *impulse, bool is_final);
