// The relative pose of a joint's two frames, and the coordinate of one axis in it.
#pragma once

#include "math/wide_angles.h"
#include "solver/kernels/common.h"

// A joint's frames, in the world's axes.
typedef struct joint_pose {
    wvec_t gap; // from a's anchor to b's
    wrot_t frames[2];
} joint_pose_t;

// An axis's coordinate and its Jacobian. The coordinate's rate is `along` . (b's velocity relative to a's, at
// b's anchor). A linear axis uses only the linear half of `along`, and an angular axis only the angular half.
typedef struct measure {
    lane_t position;
    wtwist_t along;
    lane_t aspect; // a swing is measured for an elliptical cone of this max / second_max, unless it is 0
} measure_t;

// Returns the rotation of b's frame in a's.
FORCE_INLINE wrot_t relative_rotation(const joint_pose_t *pose) {
    return wrot_mul_rot(wrot_inverse(pose->frames[0]), pose->frames[1]);
}

// Normalises a vector of a known length. Returns `fallback` if it is too short to have a direction.
FORCE_INLINE wvec_t direction_or(wvec_t v, lane_t length, wvec_t fallback) {
    const lane_t least = lane_splat(1e-12F);
    return wvec_select(lane_less(least, length),
                       wvec_scale(v, lane_div(lane_splat(1), lane_max(length, least))), fallback);
}

// In radians: the most that a spring sets out to turn its bodies in one sub-step.
#define MAX_SPRING_TURN 0.25F

// Returns the fraction of its angle C that an angular spring may pull by. A stiff one would close any angle
// in one sub-step, which no Jacobian can follow. Beyond the load L that it already bears, implicit Euler
// turns an inertia m from rest by
//
//     (k C - L / h) / (m / h^2 + c / h + k),
//
// which this keeps to MAX_SPRING_TURN. So a spring that is held still comes to its whole torque.
FORCE_INLINE lane_t followable_share(lane_t stiffness, lane_t damping, lane_t inertia, lane_t angle,
                                     lane_t impulse, float h) {
    const lane_t resistance =
        lane_add(stiffness, lane_times(lane_add(damping, lane_times(inertia, 1 / h)), 1 / h));
    const lane_t most = lane_add(lane_times(resistance, MAX_SPRING_TURN), lane_times(impulse, 1 / h));
    const lane_t torque = lane_mul(stiffness, angle);
    const mask_t is_far = lane_less(most, torque);
    return mask_bits(is_far)
               ? lane_select(is_far, lane_mul(most, lane_inverse_or_zero(torque)), lane_splat(1))
               : lane_splat(1);
}

FORCE_INLINE mask_t lanes_locking(const char *const *joints, uint32_t lock) {
    float flags[LANES];
    EACH(i, LANES) flags[i] = ((const joint_t *)joints[i])->setup.locks & lock ? 1.0F : 0.0F;
    return lane_is_positive(lane_load(flags));
}

// Finds the lanes that lock each of the DOFS rows, and those whose first angular row is a wheel's camber.
FORCE_INLINE void load_locked_rows(const char *const *joints, mask_t *is_locked, mask_t *camber) {
    for (int row = 0; row < DOFS; ++row) {
        const uint32_t lock = AXIS_BIT(row < DIM ? row : FIRST_TWIST_AXIS + row - DIM);
        is_locked[row] = lanes_locking(joints, row == DIM ? lock | CAMBER_LOCK : lock);
    }
    *camber = lanes_locking(joints, CAMBER_LOCK);
}
