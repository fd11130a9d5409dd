// A rope over two pulleys. With the spans l_a and l_b from the anchors to their pulleys, and the directions n
// of those spans,
//
//     C = length - l_a - ratio l_b >= 0,    dC/dt = winch speed + sum(weight n . (v_anchor - v_pulley)).
//
// Each span pulls equally on its anchor and on the carrier, along one line, so a pulley conserves momentum.
//
// A stop keeps each anchor from passing through its pulley, where its span would have no direction.
//
// The tension T also acts as a spring across the rope, of stiffness T / l, and as one of stiffness T r on the
// rotation of a body that it pulls by the arm r. That geometric stiffness is explicit, so a light hook under
// a heavy load would ring. It gets just the damping that makes it stable, after Andrews, Teichmann and Kry,
// "Geometric Stiffness for Real-time Constrained Multibody Dynamics" (2017).
#include "solver/mechanisms/parts.h"

#define LEAST_SPAN 0.01 // m

// The dampers of one span: across it, and on the rotation of the anchor's body and of the carrier.
enum { DAMPER_SWING, DAMPER_BODY, DAMPER_CARRIER, DAMPERS_PER_SPAN };

typedef struct span {
    vec_t direction;
    vec_t arms[2]; // to the anchor from its body's centre, and to the pulley from the carrier's
    uint32_t side;
} span_t;

static double falls_of(const part_t *part, uint32_t side) {
    return side ? (double)part->coupling->ratio : 1;
}

static double taut_length(const part_t *part) {
    return part->pulley.spans[0] + falls_of(part, 1) * part->pulley.spans[1];
}

static void load_pulley(const mechanism_job_t *job, part_t *part) {
    part->pulley = (pulley_part_t){.length = part->coupling->pulley.length};
    for (uint32_t i = 0; i < PULLEY_PART_ROWS; ++i) {
        mechanism_row_t *row = part_row(job, part, i);
        row->role = i == ROPE_ROW ? ROLE_ROPE : i < FIRST_DAMPER_ROW ? ROLE_LIMIT : ROLE_DRIVE;
        row->is_own = true;
        row->lower = i < FIRST_DAMPER_ROW ? 0 : -HUGE_VAL;
    }
    part_row(job, part, ROPE_ROW)->impulse = (double)part->coupling->force * job->h;
    part_limit_strength(job, part, false, falls_of(part, 1));
}

// ---- Rows

// Adds the anchor's velocity relative to its pulley, along a direction.
static void add_span_row(const mechanism_job_t *job, const part_t *part, uint32_t row, const span_t *span,
                         vec_t along, double weight) {
    part_add_to_row(job, part, row, span->side, (twist_t){along, vec_cross(span->arms[0], along)}, weight);
    part_add_to_row(job, part, row, CARRIER, (twist_t){along, vec_cross(span->arms[1], along)}, -weight);
}

static void add_damper_row(const mechanism_job_t *job, const part_t *part, uint32_t row, const span_t *span,
                           uint32_t damper, vec_t axis) {
    if (damper == DAMPER_SWING) {
        add_span_row(job, part, row, span,
                     vec_add_scaled(axis, span->direction, -vec_dot(axis, span->direction)), 1);
        return;
    }
    const vec_t arm = vec_normalize_or(span->arms[damper - DAMPER_BODY], vec_splat(0));
    part_add_to_row(job, part, row, damper == DAMPER_BODY ? span->side : CARRIER,
                    (twist_t){.angular = vec_cross(arm, axis)}, 1);
}

// Builds a damper for the stiffness k, given h^2 k. Semi-implicit Euler is stable while h^2 k < 4 m + 2 h c,
// so the damping h c = h^2 k - m leaves a margin, and is none at all for a body of ordinary mass.
static void update_damper(const mechanism_job_t *job, const part_t *part, const span_t *span, uint32_t damper,
                          double stiffness) {
    const uint32_t first = FIRST_DAMPER_ROW + (span->side * DAMPERS_PER_SPAN + damper) * DIM;
    double inverse_mass = 0;
    for (uint32_t i = 0; i < DIM; ++i) {
        if (!part_begin_row(job, part, first + i, stiffness > 0)) continue;
        add_damper_row(job, part, first + i, span, damper, vec_axis((int)i));
        inverse_mass += part_row(job, part, first + i)->scale;
    }
    const double excess = stiffness * inverse_mass - 1;
    for (uint32_t i = 0; i < DIM; ++i) {
        if (excess > 0) {
            part_row(job, part, first + i)->compliance = inverse_mass / excess;
        } else {
            part_begin_row(job, part, first + i, false);
        }
    }
}

static void update_span(const mechanism_job_t *job, part_t *part, const joint_geometry_t *geometry,
                        uint32_t side) {
    const pose_t carrier = part_body_pose(job, part, CARRIER);
    const point_t pulley = pulley_point(part->coupling, (int)side, carrier);
    part->pulley.spans[side] = span_between(geometry->anchors[side], pulley);
    const span_t span = {vec_normalize_or(point_sub(pulley, geometry->anchors[side]), vec_splat(0)),
                         {geometry->arms[side], point_sub(pulley, carrier.position)},
                         side};
    if (side) part->pulley.direction_b = span.direction;
    add_span_row(job, part, ROPE_ROW, &span, span.direction, falls_of(part, side));
    if (part_begin_row(job, part, FIRST_STOP_ROW + side, part->bodies[side] != part->bodies[CARRIER]))
        add_span_row(job, part, FIRST_STOP_ROW + side, &span, span.direction, -1);

    const double pull = job->h * (falls_of(part, side) * part_row(job, part, ROPE_ROW)->impulse -
                                  part_row(job, part, FIRST_STOP_ROW + side)->impulse);
    const double held = part->bodies[side] == part->bodies[CARRIER] ? 0 : pull;
    update_damper(job, part, &span, DAMPER_SWING,
                  held / clamp_double(part->pulley.spans[side], LEAST_SPAN, HUGE_VAL));
    update_damper(job, part, &span, DAMPER_BODY, held * (double)vec_length(span.arms[0]));
    update_damper(job, part, &span, DAMPER_CARRIER, held * (double)vec_length(span.arms[1]));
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
    rope->softened_from = rope->compliance > 0 ? rope->impulse : HUGE_VAL;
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
        stop->target = least_speed(job, part->pulley.spans[side] - LEAST_SPAN, 0);
        stop->upper = part->is_broken ? 0 : HUGE_VAL;
    }
}

static void sum_pulley(const mechanism_job_t *job, part_t *part) {
    const double impulse = part_row(job, part, ROPE_ROW)->impulse;
    part->reaction.linear =
        vec_add_scaled(part->reaction.linear, part->pulley.direction_b, (float)(falls_of(part, 1) * impulse));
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

const part_methods_t pulley_part_methods = {load_pulley, update_pulley, aim_pulley, sum_pulley, store_pulley};
