// A rope over two pulleys. With the spans l_a and l_b from the anchors to their pulleys, and the directions n
// of those spans,
//
//     C = length - l_a - ratio l_b >= 0,    dC/dt = winch speed + sum(weight n . (v_anchor - v_pulley)).
//
// Each span pulls equally on its anchor and on the carrier, along one line, so a pulley conserves momentum.
//
// A stop keeps each anchor from passing through its pulley, where its span would have no direction.
#include "solver/mechanisms/parts.h"

#define LEAST_WHIP_SPEED 0.1 // m/s; less is left to the next sub-step

static double falls_of(const part_t *part, uint32_t side) {
    return side ? (double)part->coupling->ratio : 1;
}

static double taut_length(const part_t *part) {
    return part->pulley.lengths[0] + falls_of(part, 1) * part->pulley.lengths[1];
}

static void load_pulley(const mechanism_job_t *job, part_t *part) {
    part->pulley = (pulley_part_t){.length = part->coupling->pulley.length};
    for (uint32_t i = 0; i < FIRST_SPAN_ROW; ++i) {
        mechanism_row_t *row = part_row(job, part, i);
        row->role = i == ROPE_ROW ? ROLE_ROPE : ROLE_LIMIT;
        row->is_own = true;
        row->lower = 0;
    }
    part_row(job, part, ROPE_ROW)->impulse = (double)part->coupling->force * job->h;
    part_limit_strength(job, part, false, falls_of(part, 1));
}

// ---- Rows

static bool is_on_carrier(const part_t *part, uint32_t side) {
    return part->bodies[side] == part->bodies[CARRIER];
}

// Returns the impulse with which a span pulls, less that of its stop.
static double span_tension(const mechanism_job_t *job, const part_t *part, uint32_t side) {
    if (is_on_carrier(part, side)) return 0;
    return falls_of(part, side) * part_row(job, part, ROPE_ROW)->impulse -
           part_row(job, part, FIRST_STOP_ROW + side)->impulse;
}

static void update_span(const mechanism_job_t *job, part_t *part, const joint_geometry_t *geometry,
                        uint32_t side) {
    const pose_t carrier = part_body_pose(job, part, CARRIER);
    const point_t pulley = pulley_point(part->coupling, (int)side, carrier);
    span_t *span = &part->pulley.spans[side];
    part->pulley.lengths[side] = span_between(geometry->anchors[side], pulley);
    *span = (span_t){.direction = vec_normalize_or(point_sub(pulley, geometry->anchors[side]), vec_splat(0)),
                     .arms = {geometry->arms[side], point_sub(pulley, carrier.position)},
                     .inverse_length = 1 / max_float((float)part->pulley.lengths[side], LEAST_SPAN),
                     .ends = {side, CARRIER},
                     .first_row = FIRST_SPAN_ROW + side * SPAN_ROWS};
    span_add_to_row(job, part, ROPE_ROW, span, span->direction, falls_of(part, side));
    if (part_begin_row(job, part, FIRST_STOP_ROW + side, !is_on_carrier(part, side)))
        span_add_to_row(job, part, FIRST_STOP_ROW + side, span, span->direction, -1);
    span_build_dampers(job, part, span, span_tension(job, part, side));
}

static bool review_pulley(const mechanism_job_t *job, part_t *part) {
    bool has_changed = false;
    for (uint32_t side = 0; side < 2; ++side)
        has_changed |=
            span_raise_dampers(job, part, &part->pulley.spans[side], span_tension(job, part, side));
    return has_changed;
}

// ---- The winch

// Runs the winch through a sub-step. It pays out whatever a greater force than its own has pulled. It winds
// in only as fast as the bodies follow, so a jammed rope stores up no error.
static void run_winch(const mechanism_job_t *job, part_t *part) {
    const pulley_t *pulley = &part->coupling->pulley;
    const double old = part->pulley.length;
    const double step = (double)pulley->winch_speed * job->h;
    const double taut = taut_length(part);
    double length = clamp_double(old + step, 0, (double)ED_MAX_SIZE);
    if (step < 0) length = clamp_double(taut + step, length, old);
    if (part_row(job, part, ROPE_ROW)->impulse >= (double)pulley->winch_force * job->h * (1 - 1e-9))
        length = clamp_double(taut, length, (double)ED_MAX_SIZE);
    part->pulley.length = length;
    part->is_winding |= step != 0 && (length - old) / step > 0.5;
}

static void update_pulley(const mechanism_job_t *job, part_t *part) {
    const joint_geometry_t geometry = part_joint_geometry(job, part, part->index, 0);
    part_begin_row(job, part, ROPE_ROW, true);
    for (uint32_t side = 0; side < 2; ++side)
        update_span(job, part, &geometry, side);
    if (job->relaxes) run_winch(job, part);
}

// ---- Passes

// Two ropes that pull a body nearly opposite ways could only shorten by throwing it sideways. So a rope that
// has to shorten yields in proportion to the change in its impulse, which keeps that below MAX_JERK_SPEED. A
// steady load is held as before.
static void soften_rope(mechanism_row_t *rope) {
    rope->compliance = rope->target > 0 ? rope->scale * rope->target / MAX_JERK_SPEED : 0;
    rope->target += rope->compliance * rope->impulse;
}

static void aim_pulley(const mechanism_job_t *job, part_t *part) {
    const pulley_t *pulley = &part->coupling->pulley;
    const double slack = part->pulley.length - taut_length(part);
    const double speed = least_speed(job, slack, (double)MAX_CLOSING_SPEED);
    mechanism_row_t *rope = part_row(job, part, ROPE_ROW);
    rope->target = speed - (double)pulley->winch_speed;
    rope->correction = slack < 0 ? speed : 0;
    soften_rope(rope);
    part_bound_row(part, rope, 0, (double)pulley->winch_force * job->h, 0);
    for (uint32_t side = 0; side < 2; ++side) {
        mechanism_row_t *stop = part_row(job, part, FIRST_STOP_ROW + side);
        stop->target = least_speed(job, part->pulley.lengths[side] - (double)LEAST_SPAN, 0);
        stop->upper = part->is_broken ? 0 : HUGE_VAL;
    }
}

// Returns the length of rope that the job's poses need.
static double needed_length(const mechanism_job_t *job, const part_t *part) {
    const joint_geometry_t geometry = part_joint_geometry(job, part, part->index, 0);
    const pose_t carrier = part_body_pose(job, part, CARRIER);
    double length = 0;
    for (uint32_t side = 0; side < 2; ++side)
        length += falls_of(part, side) *
                  span_between(geometry.anchors[side], pulley_point(part->coupling, (int)side, carrier));
    return length;
}

// A winch may be paying out, in a sub-step that is still to come.
static double pulley_closing_time(const mechanism_job_t *job, const part_t *part) {
    const double paid = job->looks_ahead ? fabs((double)part->coupling->pulley.winch_speed) * job->h : 0;
    return (needed_length(job, part) - part->pulley.length - paid) / (double)MAX_CLOSING_SPEED;
}

// A hook that is whipped round as the rope snaps taut takes up rope that the Jacobian does not show. This
// aims to make up for it.
void pulley_part_look_ahead(const mechanism_job_t *job, part_t *part) {
    mechanism_row_t *rope = part_row(job, part, ROPE_ROW);
    if (rope->impulse <= 0) return;
    mechanism_job_t later = *job;
    later.looks_ahead = true;
    const double growth = needed_length(&later, part) - taut_length(part);
    const double excess =
        growth / job->h + mechanism_row_speed(job, part->first_row + ROPE_ROW) + rope->outside_speed;
    if (excess > LEAST_WHIP_SPEED) rope->target += excess - LEAST_WHIP_SPEED;
}

static void sum_pulley(const mechanism_job_t *job, part_t *part) {
    const double impulse = part_row(job, part, ROPE_ROW)->impulse;
    part->reaction.linear = vec_add_scaled(part->reaction.linear, part->pulley.spans[1].direction,
                                           (float)(falls_of(part, 1) * impulse));
    part_give(part, impulse);
}

// A stop starts each step with no impulse, so the rope keeps only what no stop has taken.
static void store_pulley(const mechanism_job_t *job, part_t *part) {
    coupling_t *coupling = part->coupling;
    double impulse = part_row(job, part, ROPE_ROW)->impulse;
    for (uint32_t side = 0; side < 2; ++side)
        impulse -= part_row(job, part, FIRST_STOP_ROW + side)->impulse / falls_of(part, side);
    coupling->force = cached_force(job, coupling->force, impulse > 0 ? impulse : 0);
    coupling->pulley.length = part->pulley.length;
    job->view->world.joints[part->index].reaction = mean_force(job, part->reaction);
}

const part_methods_t pulley_part_methods = {load_pulley,         update_pulley, aim_pulley,  review_pulley,
                                            pulley_closing_time, sum_pulley,    store_pulley};
