// One drive of a batch of joints: a spring or friction that acts on a whole vector, linear or angular. It is
// a position drive, a rotation drive (slerp drive), or joint friction.
//
// With the error C and the velocity u of b's frame relative to a's, both within the directions that the locks
// leave free, a spring pushes b with
//
//     F = -k C - c (u - target velocity),    |F| <= max force.
//
// Friction holds u at zero within the same bound. All vectors are in the world's axes. An angular one is a
// wvec_t too, whose second part is zero in 2D.
//
// This file loads, measures and stores a drive, for any solver. joint_drive_rows.h solves it iteratively.
#pragma once

#include "solver/kernels/joint_pose.h"

typedef struct drive_batch {
    uint32_t drive; // such as DRIVE_ROTATION
    mask_t is_driven;
    lane_t stiffness, damping; // k and c, both zero for friction
    lane_t max_force;          // finite, even where there is no bound
    lane_t inverse_mass;       // of the greatest mass or inertia that a spring moves
    wvec_t impulse;            // on b, in a sub-step
    lane_t net_impulse; // the size of the whole joint's angular one, if known; a limit's push is no load

    // drive_measure sets these. Each direction is a unit vector perpendicular to the others, or zero if it is
    // locked or the lane has no such drive. The vectors have no part outside them.
    wvec_t directions[DIM];
    wvec_t error, target_velocity;

    wrot_t target; // a rotation, or a position in its first parts
    wvec_t local_velocity;
    lane_t frequency, damping_ratio;
    mask_t is_locked[DOFS], camber;
    uint32_t records[LANES]; // NO_INDEX where a lane has none
} drive_batch_t;

// The two bodies of a drive, with the arms from their centres of mass to b's anchor.
typedef struct drive_bodies {
    wmass_t masses[2];
    wvec_t arms[2];
} drive_bodies_t;

// Returns the half of a twist on which a drive acts.
FORCE_INLINE wvec_t drive_half(const drive_batch_t *batch, wtwist_t twist) {
    return drive_is_angular(batch->drive) ? vector_of_angular(twist.angular) : twist.linear;
}

// Returns a twist that has `vector` in a drive's half, and zero in the other.
FORCE_INLINE wtwist_t drive_twist(const drive_batch_t *batch, wvec_t vector) {
    return drive_is_angular(batch->drive) ? (wtwist_t){wvec_zero(), wangular_from(vector.at)}
                                          : (wtwist_t){vector, wangular_zero()};
}

// Returns a vector's parts along a drive's directions.
FORCE_INLINE wvec_t drive_parts(const drive_batch_t *batch, wvec_t vector) {
    wvec_t parts;
    EACH(i, DIM) parts.at[i] = wvec_dot(batch->directions[i], vector);
    return parts;
}

// Returns the vector that has these parts.
FORCE_INLINE wvec_t drive_vector(const drive_batch_t *batch, wvec_t parts) {
    wvec_t vector = wvec_zero();
    EACH(i, DIM) vector = wvec_add_scaled(vector, batch->directions[i], parts.at[i]);
    return vector;
}

// Returns the set of the drives that any joint of a batch has.
FORCE_INLINE uint32_t drives_of_batch(const group_view_t *view, const plan_entry_t *entries) {
    uint32_t drives = 0;
    EACH(i, LANES)
    drives |= entry_is_used(&entries[i]) ? view->world.joints[entries[i].index].setup.drives : 0;
    return drives;
}

// ---- In joint_drive.c

#define drive_load PATH_SYMBOL(drive_load)
#define drive_weigh PATH_SYMBOL(drive_weigh)
#define inverse_mass_along PATH_SYMBOL(inverse_mass_along)
#define drive_measure PATH_SYMBOL(drive_measure)
#define drive_store PATH_SYMBOL(drive_store)
#define solve_within_bound PATH_SYMBOL(solve_within_bound)

// Loads the settings and the last step's impulse of one drive. A lane that lacks it gets zeros.
void drive_load(const group_view_t *view, drive_batch_t *batch, const plan_entry_t *entries, uint32_t drive);

// Finds the mass that a loaded spring moves, and from it the stiffness and the damping of one that has a
// frequency. It is needed once in a step, before drive_measure.
void drive_weigh(drive_batch_t *batch, const joint_pose_t *pose, const drive_bodies_t *bodies);

// Returns the K of a row between these two bodies alone, with the locks in force.
lane_t inverse_mass_along(const mask_t *is_locked, mask_t camber, const joint_pose_t *pose,
                          const drive_bodies_t *bodies, const wtwist_t *along);

// Finds the directions, the error and the target velocity at a pose, for sub-steps of length h. The impulse
// loses its part outside the new directions.
void drive_measure(drive_batch_t *batch, const joint_pose_t *pose, float h);

void drive_store(const group_view_t *view, const drive_batch_t *batch, const plan_entry_t *entries);

// Returns the x that minimises x . A x / 2 - b . x within |x| <= most. `a` is the lower triangle of A, whose
// eigenvalues must be from 0 to about 1.
wvec_t solve_within_bound(const lane_t *a, wvec_t b, lane_t most);
