// The iterative solution of a joint's drive: a block of one row for each of its directions. joint_drive.h has
// the drive, and driven_joints.c builds the rows.
#pragma once

#include "solver/kernels/block.h"
#include "solver/kernels/joint_axis.h"
#include "solver/kernels/joint_drive.h"

typedef struct drive_rows {
    drive_batch_t drive;
    wvec_t last_error;              // before the bodies moved
    wtwist_t units[DIM];            // a unit impulse along each direction, with the locks' reaction
    lane_t coupling[TRIANGLE(DIM)]; // K
} drive_rows_t;

// Returns the impulse at the anchor, with the locks' reaction, for these parts along the directions.
FORCE_INLINE wtwist_t drive_rows_impulse(const drive_rows_t *rows, wvec_t parts) {
    wtwist_t sum = wtwist_scale(rows->units[0], parts.at[0]);
    EACH(i, DIM - 1) sum = wtwist_add(sum, wtwist_scale(rows->units[i + 1], parts.at[i + 1]));
    return sum;
}

// Solves the block for the relative velocity u, and returns the change in the impulse's parts. A spring is
// that of spring_impulse in joint_axis.h, with vectors:
//
//     (I / h + r K) L = c (target velocity) - k C - r u_free,    r = c + s h k.
//
// Friction is its limit for an infinite c. Both sides are divided by 1 / h + r trace(K), so nothing
// overflows. soften_spring has kept the heaviest direction to MAX_ITERATED_STIFFNESS. A light one, such as a
// limb's twist, is kept to it by `give`, a compliance in proportion to K.
FORCE_INLINE wvec_t drive_rows_solve(drive_rows_t *rows, wvec_t velocity, float h, bool relaxes) {
    drive_batch_t *drive = &rows->drive;
    const wvec_t old = drive_parts(drive, drive->impulse);
    wvec_t own_speed;
    block_multiply(rows->coupling, old.at, own_speed.at, DIM);
    const wvec_t free_speed = wvec_sub(drive_parts(drive, velocity), own_speed);
    lane_t trace = lane_zero();
    EACH(i, DIM) trace = lane_add(trace, rows->coupling[triangle_at(i, i)]);

    lane_t softness = lane_zero();
    const lane_t least_mass = lane_inverse_or_zero(trace);
    lane_t gain = least_mass;
    lane_t give = lane_zero();
    wvec_t pull = wvec_zero();
    if (!drive_is_friction(drive->drive)) {
        const lane_t resistance = spring_resistance(drive->stiffness, drive->damping, trace, h);
        const lane_t scale = lane_div(lane_splat(1), lane_add_product(lane_splat(1 / h), resistance, trace));
        softness = lane_times(scale, 1 / h);
        gain = lane_mul(scale, resistance);
        const lane_t excess =
            lane_sub(lane_times(drive->stiffness, h * h / MAX_ITERATED_STIFFNESS), least_mass);
        give = lane_mul(softness, lane_max(excess, lane_zero()));
        pull = wvec_sub(
            wvec_scale(drive->target_velocity, lane_mul(scale, drive->damping)),
            wvec_scale(relaxes ? rows->last_error : drive->error, lane_mul(scale, drive->stiffness)));
    }
    lane_t matrix[TRIANGLE(DIM)];
    EACH(i, TRIANGLE(DIM)) matrix[i] = lane_mul(lane_add(gain, give), rows->coupling[i]);
    EACH(i, DIM) matrix[triangle_at(i, i)] = lane_add(matrix[triangle_at(i, i)], softness);
    const wvec_t parts =
        solve_within_bound(matrix, wvec_sub(drive_parts(drive, pull), wvec_scale(free_speed, gain)),
                           lane_times(drive->max_force, h));
    drive->impulse = drive_vector(drive, parts);
    return wvec_sub(parts, old);
}
