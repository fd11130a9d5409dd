// A gear between two joints with the positions s_a and s_b, each an angle or a travel:
//
//     C = s_b - ratio s_a - constant,    J = J_b - ratio J_a.
//
// Each joint's row is equal and opposite on its two bodies, so a gear conserves momentum.
#include "solver/mechanisms/parts.h"

// The rounding of a measured position, for each radian or metre. Removing it would only shake the train.
#define POSITION_ROUNDING 4e-7

// The correction may be this fraction of a gear's speed, since a fast wheel is rotated by slightly too
// little.
#define SPEED_CORRECTION 0.1

static double weight_of(const part_t *part, uint32_t side) {
    return side ? 1 : -(double)part->coupling->ratio;
}

// A gear's reaction is that on its second joint, and a rack's is that on both.
static uint32_t first_reported_side(const gear_t *gear) {
    return gear->axes[0] == gear->axes[1];
}

static void load_gear(const mechanism_job_t *job, part_t *part) {
    const gear_t *gear = &part->coupling->gear;
    part->gear =
        (gear_part_t){{{.position = gear->positions[0]}, {.position = gear->positions[1]}}, gear->error, 0};
    mechanism_row_t *row = part_row(job, part, 0);
    row->role = ROLE_GEAR;
    row->is_own = true;
    row->impulse = (double)part->coupling->force * job->h;
    for (uint32_t side = first_reported_side(gear); side < 2; ++side)
        part_limit_strength(job, part, gear->axes[side] == ED_AXIS_ANGLE, fabs(weight_of(part, side)));
}

static void update_gear(const mechanism_job_t *job, part_t *part) {
    const gear_t *gear = &part->coupling->gear;
    part_begin_row(job, part, 0, true);
    for (uint32_t side = 0; side < 2; ++side) {
        axis_track_t *track = &part->gear.tracks[side];
        const joint_geometry_t geometry = part_joint_geometry(job, part, gear->joints[side], 2 * side);
        const double motion = part_track_axis(job, part, &geometry, (ed_joint_axis)gear->axes[side], track);
        part->gear.error += weight_of(part, side) * motion;
        part->gear.speed = fabs(motion) / job->h;
        part_add_joint_row(job, part, 0, &geometry, track->along, weight_of(part, side));
    }
}

// The error closes no faster than either joint could close one of its own.
static double closing_speed_of_gear(const part_t *part) {
    double most = HUGE_VAL;
    for (uint32_t side = 0; side < 2; ++side)
        most = clamp_double(fabs(weight_of(part, side)) * closing_speed_of(part->coupling->gear.axes[side]),
                            0, most);
    return most + SPEED_CORRECTION * part->gear.speed;
}

static double gear_closing_time(const mechanism_job_t *job, const part_t *part) {
    (void)job;
    return fabs(part->gear.error) / closing_speed_of_gear(part);
}

static void aim_gear(const mechanism_job_t *job, part_t *part) {
    double rounding = 0;
    for (uint32_t side = 0; side < 2; ++side)
        rounding += fabs(weight_of(part, side)) * POSITION_ROUNDING *
                    (1 + fabs((double)part->gear.tracks[side].position));
    const double error = part->gear.error - clamp_double(part->gear.error, -rounding, rounding);
    mechanism_row_t *row = part_row(job, part, 0);
    row->target = row->correction = correcting_speed(job, error, closing_speed_of_gear(part));
    part_bound_row(part, row, -HUGE_VAL, HUGE_VAL, 0);
}

void gear_part_give(part_t *part, double impulse) {
    for (uint32_t side = first_reported_side(&part->coupling->gear); side < 2; ++side)
        part->reaction = twist_add_scaled(part->reaction, part->gear.tracks[side].along,
                                          (float)(weight_of(part, side) * impulse));
    part_give(part, impulse);
}

static void sum_gear(const mechanism_job_t *job, part_t *part) {
    gear_part_give(part, part_row(job, part, 0)->impulse);
}

static void store_gear(const mechanism_job_t *job, part_t *part) {
    coupling_t *coupling = part->coupling;
    coupling->force = cached_force(job, coupling->force, part_row(job, part, 0)->impulse);
    coupling->gear.error = part->gear.error;
    for (int side = 0; side < 2; ++side)
        coupling->gear.positions[side] = part->gear.tracks[side].position;
    job->view->world.joints[part->index].reaction = mean_force(job, part->reaction);
}

const part_methods_t gear_part_methods = {load_gear,         update_gear, aim_gear,  NULL,
                                          gear_closing_time, sum_gear,    store_gear};
