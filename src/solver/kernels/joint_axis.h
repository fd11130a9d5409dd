// One driven axis of a batch of joints: its spring, its motor and its joint limit.
//
// The three rows share the axis's coordinate x, its Jacobian J with the speed u = J v, and the K of
// driven_joints.c. Each row takes u and its own accumulated impulse L, and returns the new L. A lane that
// lacks the row takes zero instead, so a row that no lane has can be skipped.
//
// The rows are bounded as in Erin Catto's "Iterative Dynamics with Temporal Coherence" (GDC 2005). The
// springs and the softness of hard limits follow his "Soft Constraints" (GDC 2011).
#pragma once

#include "solver/kernels/common.h"

#include DIM_HEADER(solver, joint_angles.h)

// It stands for an infinite bound, so that no arithmetic meets infinity.
#define FAR_BOUND 1e12F

typedef struct axis_batch {
    uint32_t axis;
    bool has_spring, has_motor, has_hard_limit, has_soft_limit; // in some lane
    bool is_idle;                                               // see axis_may_idle
    mask_t is_driven, has_row[AXIS_ROWS];
    measure_t measure;
    lane_t impulses[AXIS_ROWS];

    // A unit impulse along it with the locks' reaction, the velocities that the two give, K and 1 / K. They
    // are not set while the axis is idle.
    wtwist_t unit;
    wtwists_t response;
    lane_t inverse_mass, mass;

    lane_t last_position;                                // before the bodies moved
    lane_t settings[FIELD(axis_settings_t, second_max)]; // `measure` has the last
    uint32_t records[LANES];                             // NO_INDEX where a lane has none
} axis_batch_t;

#define SETTING(batch, name) ((batch)->settings[FIELD(axis_settings_t, name)])

// ---- Measuring

FORCE_INLINE void measure_length(wvec_t offset, wvec_t fallback, measure_t *measure) {
    measure->position = wvec_length(offset);
    measure->along.linear = direction_or(offset, measure->position, fallback);
}

// Measures a linear axis from the gap d between the anchors, with J = (-n, -(r_a + d) x n, n, r_b x n).
//
//     along an axis e of a's frame    x = e . d                n = e
//     distance                        x = |d|                  n = d / x
//     radial, from the axis e         x = |d - (e . d) e|      n = (d - (e . d) e) / x
FORCE_INLINE void measure_linear_axis(const joint_pose_t *pose, uint32_t axis, measure_t *measure) {
    if (axis == ED_AXIS_DISTANCE) {
        measure_length(pose->gap, wvec_splat(vec_axis(0)), measure);
        return;
    }
    wvec_t basis[DIM];
    EACH(i, DIM) basis[i] = wrot_axis(pose->frames[0], i);
    const uint32_t i = axis % DIM;
    const lane_t along = wvec_dot(basis[i], pose->gap);
    if (axis < DIM) {
        measure->position = along;
        measure->along.linear = basis[i];
    } else {
        measure_length(wvec_sub(pose->gap, wvec_scale(basis[i], along)), basis[(i + 1) % DIM], measure);
    }
}

// Measures an angular axis. A twist is unwrapped to the angle nearest the position that `measure` comes with.
FORCE_INLINE void measure_angle(const joint_pose_t *pose, wrot_t rotation, uint32_t axis,
                                measure_t *measure) {
    const lane_t near = measure->position;
    measure_angular_axis(pose, rotation, axis, measure);
    if (axis_is_in(TWIST_AXES, axis)) measure->position = lane_unwrap(measure->position, near);
}

// ---- Loading

FORCE_INLINE void axis_load(axis_batch_t *batch, const char *const *records, float h) {
    lane_t cache[FLOATS(axis_cache_t)];
    lane_gather(records, offsetof(joint_axis_t, settings), batch->settings, (int)COUNT_OF(batch->settings));
    batch->measure.aspect = lane_zero();
    if (axis_is_in(SWING_AXES, batch->axis)) {
        float aspects[LANES];
        EACH(i, LANES) aspects[i] = cone_aspect(&((const joint_axis_t *)records[i])->settings);
        batch->measure.aspect = lane_load(aspects);
    }
    lane_gather(records, offsetof(joint_axis_t, cache), cache, FLOATS(axis_cache_t));
    EACH(row, AXIS_ROWS) batch->impulses[row] = lane_times(cache[row], h);
    batch->measure.position = cache[FIELD(axis_cache_t, position)];

    const lane_t far = lane_splat(FAR_BOUND);
    lane_t min = lane_max(SETTING(batch, min), lane_neg(far));
    if (axis_is_in(RADIAL_AXES, batch->axis)) min = lane_select(lane_is_positive(min), min, lane_neg(far));
    SETTING(batch, min) = min;
    SETTING(batch, max) = lane_min(SETTING(batch, max), far);
    batch->has_row[ROW_SPRING] =
        lane_is_positive(lane_add(SETTING(batch, stiffness), SETTING(batch, damping)));
    batch->has_row[ROW_MOTOR] = lane_is_positive(SETTING(batch, motor_force));
    batch->has_row[ROW_LIMIT] = mask_or(lane_less(lane_neg(far), min), lane_less(SETTING(batch, max), far));
    const uint32_t soft = mask_bits(lane_is_positive(SETTING(batch, limit_stiffness)));
    batch->has_spring = mask_bits(batch->has_row[ROW_SPRING]);
    batch->has_motor = mask_bits(batch->has_row[ROW_MOTOR]);
    batch->has_hard_limit = mask_bits(batch->has_row[ROW_LIMIT]) & ~soft;
    batch->has_soft_limit = soft;
}

// ---- Rows

// The settings of a pass. In relaxation a hard limit is rigid, and removes no error.
typedef struct axis_pass {
    float h, inverse_h;
    softness_t soft;
    bool relaxes;
} axis_pass_t;

FORCE_INLINE float closing_speed(const axis_batch_t *batch) {
    return axis_is_in(ANGULAR_AXES, batch->axis) ? MAX_ALIGNING_SPEED : MAX_CLOSING_SPEED;
}

FORCE_INLINE mask_t has_soft_limit(const axis_batch_t *axis) {
    return lane_is_positive(SETTING(axis, limit_stiffness));
}

// Returns the time in which an axis that is past a hard limit could be back, at its greatest speed.
FORCE_INLINE lane_t time_to_reach_limit(const axis_batch_t *axis) {
    const lane_t position = axis->measure.position;
    const lane_t excess =
        lane_max(lane_sub(SETTING(axis, min), position), lane_sub(position, SETTING(axis, max)));
    return lane_select(has_soft_limit(axis), lane_zero(), lane_times(excess, 1 / closing_speed(axis)));
}

typedef struct wspring {
    lane_t stiffness, damping, stretch, target_speed;
} wspring_t;

// Shortens a stiff angular spring's stretch: see followable_share.
FORCE_INLINE wspring_t shorten_stretch(const axis_batch_t *batch, wspring_t spring, lane_t impulse, float h) {
    if (axis_is_in(ANGULAR_AXES, batch->axis))
        spring.stretch =
            lane_mul(spring.stretch, followable_share(spring.stiffness, spring.damping, batch->mass,
                                                      lane_abs(spring.stretch), lane_abs(impulse), h));
    return spring;
}

// The greatest k h^2 K of a spring that is solved iteratively. An iteration lets go of 1 / (1 + h r K) of its
// impulse, and pulls by h k / r of its stretch. If it pulls by more, warm starting feeds a wave along any
// chain of joints that is slow to converge.
#define MAX_ITERATED_STIFFNESS 1.0F

// In sub-steps: the c / k that a spring gains when it is far too stiff, in place of implicit Euler's damping.
#define SOFTENED_DAMPING_TIME 4.0F

// Keeps a spring to MAX_ITERATED_STIFFNESS, with at least its damping ratio.
FORCE_INLINE void soften_spring(lane_t *stiffness, lane_t *damping, lane_t inverse_mass, float h) {
    const lane_t one = lane_splat(1);
    const lane_t ratio = lane_mul(lane_times(*stiffness, h * h / MAX_ITERATED_STIFFNESS), inverse_mass);
    if (!mask_bits(lane_less(one, ratio))) return;
    const lane_t share = lane_div(one, lane_max(ratio, one));
    *stiffness = lane_mul(*stiffness, share);
    *damping = lane_add_product(lane_mul(*damping, lane_sqrt(share)), lane_sub(one, share),
                                lane_times(*stiffness, SOFTENED_DAMPING_TIME * h));
}

// Returns a spring as the iterative kernels solve it.
FORCE_INLINE wspring_t iterated_spring(const axis_batch_t *batch, wspring_t spring, int row, float h) {
    soften_spring(&spring.stiffness, &spring.damping, batch->inverse_mass, h);
    return shorten_stretch(batch, spring, batch->impulses[row], h);
}

// Returns c + s h k: see spring_impulse.
FORCE_INLINE lane_t spring_resistance(lane_t stiffness, lane_t damping, lane_t inverse_mass, float h) {
    const lane_t one = lane_splat(1);
    const lane_t stiffness_ratio = lane_mul(lane_times(stiffness, 16 * h * h), inverse_mass);
    const lane_t share = lane_sub(one, lane_div(one, lane_add(one, stiffness_ratio)));
    return lane_add_product(damping, share, lane_times(stiffness, h));
}

// Returns the impulse of a spring and damper with the stretch C:
//
//     L = -h (k (C + s h u) + c (u - target speed)),    u = u_free + K L.
//
// With s = 1 this is implicit Euler, which is always stable but damps. With s = 0 it keeps the energy, while
// w h is small, where w^2 = k K. So s = 16 (w h)^2 / (1 + 16 (w h)^2), which passes 1/2, where any spring is
// stable, long before it has to.
FORCE_INLINE lane_t spring_impulse(const axis_batch_t *batch, wspring_t spring, lane_t speed, lane_t impulse,
                                   float h) {
    const lane_t resistance = spring_resistance(spring.stiffness, spring.damping, batch->inverse_mass, h);
    const lane_t free_speed = lane_sub_product(speed, batch->inverse_mass, impulse);
    const lane_t pull =
        lane_sub_product(lane_mul(spring.damping, spring.target_speed), spring.stiffness, spring.stretch);
    return lane_div(lane_sub_product(pull, resistance, free_speed),
                    lane_add_product(lane_splat(1 / h), resistance, batch->inverse_mass));
}

// A spring is physical, so relaxation must keep the velocity that it gave. It solves the same row again, with
// the stretch that it had.
FORCE_INLINE lane_t sprung_position(const axis_batch_t *batch, const axis_pass_t *pass) {
    return pass->relaxes ? batch->last_position : batch->measure.position;
}

// The spring has C = x - target. In acceleration mode its k and c are scaled by the effective mass 1 / K.
FORCE_INLINE wspring_t whole_axis_spring(const axis_batch_t *batch, const axis_pass_t *pass) {
    const lane_t scale =
        lane_select(lane_is_positive(SETTING(batch, accelerates)), batch->mass, lane_splat(1));
    const wspring_t spring = {
        lane_mul(SETTING(batch, stiffness), scale), lane_mul(SETTING(batch, damping), scale),
        lane_sub(sprung_position(batch, pass), SETTING(batch, target)), SETTING(batch, target_speed)};
    return spring;
}

// Returns the spring as a direct solver takes it.
FORCE_INLINE wspring_t axis_spring(const axis_batch_t *batch, const axis_pass_t *pass) {
    return shorten_stretch(batch, whole_axis_spring(batch, pass), batch->impulses[ROW_SPRING], pass->h);
}

FORCE_INLINE lane_t spring_row(const axis_batch_t *batch, const axis_pass_t *pass, lane_t speed) {
    const lane_t impulse =
        spring_impulse(batch, iterated_spring(batch, whole_axis_spring(batch, pass), ROW_SPRING, pass->h),
                       speed, batch->impulses[ROW_SPRING], pass->h);
    const lane_t most = lane_times(SETTING(batch, spring_force), pass->h);
    return lane_select(lane_is_positive(most), lane_clamp(impulse, lane_neg(most), most), impulse);
}

// Returns the greatest speed towards a bound that a hard limit allows, with this much room.
FORCE_INLINE lane_t allowed_speed(const axis_batch_t *batch, const axis_pass_t *pass, lane_t room) {
    const lane_t retreat =
        pass->relaxes ? lane_zero()
                      : lane_max(lane_times(room, pass->soft.bias_rate), lane_splat(-closing_speed(batch)));
    return lane_select(lane_is_positive(room), lane_times(room, pass->inverse_h), retreat);
}

// A motor asks for no more speed than a hard limit allows, or a strong one would push through.
FORCE_INLINE lane_t motor_target(const axis_batch_t *batch, const axis_pass_t *pass) {
    const lane_t position = batch->measure.position;
    const lane_t allowed =
        lane_clamp(SETTING(batch, motor_speed),
                   lane_neg(allowed_speed(batch, pass, lane_sub(position, SETTING(batch, min)))),
                   allowed_speed(batch, pass, lane_sub(SETTING(batch, max), position)));
    return lane_select(lane_is_positive(SETTING(batch, limit_stiffness)), SETTING(batch, motor_speed),
                       allowed);
}

// The motor is the velocity constraint dC/dt = u - motor speed, with |L| <= h motor_force.
FORCE_INLINE lane_t motor_row(const axis_batch_t *batch, const axis_pass_t *pass, lane_t speed) {
    const lane_t target = motor_target(batch, pass);
    const lane_t most = lane_times(SETTING(batch, motor_force), pass->h);
    return lane_clamp(lane_add_product(batch->impulses[ROW_MOTOR], batch->mass, lane_sub(target, speed)),
                      lane_neg(most), most);
}

// The nearer of a limit's two bounds.
typedef struct bound {
    lane_t error;                    // C = x - bound
    mask_t is_clear;                 // the position is on the right side
    lane_t min_impulse, max_impulse; // it only pushes, unless the two are equal
} bound_t;

FORCE_INLINE bound_t nearer_bound(const axis_batch_t *batch, lane_t position) {
    const lane_t over_min = lane_sub(position, SETTING(batch, min));
    const lane_t under_max = lane_sub(SETTING(batch, max), position);
    const mask_t has_range = lane_less(SETTING(batch, min), SETTING(batch, max));
    const mask_t is_low = lane_less(over_min, under_max);
    const mask_t is_high = lane_at_most(under_max, over_min);
    return (bound_t){lane_select(is_low, over_min, lane_neg(under_max)),
                     lane_is_positive(lane_min(over_min, under_max)),
                     lane_select(mask_and(has_range, is_low), lane_zero(), lane_splat(-FLT_MAX)),
                     lane_select(mask_and(has_range, is_high), lane_zero(), lane_splat(FLT_MAX))};
}

// A hard limit has C = x - min >= 0 with L >= 0, or C = x - max <= 0 with L <= 0. While it is clear it is
// speculative: the bias C / h lets the axis just reach the bound in a sub-step. Beyond the bound it is as
// soft as a lock.
FORCE_INLINE lane_t hard_limit_row(const axis_batch_t *batch, const axis_pass_t *pass, lane_t speed) {
    const bound_t bound = nearer_bound(batch, batch->measure.position);
    const lane_t old = batch->impulses[ROW_LIMIT];
    const lane_t speculative_bias =
        lane_select(bound.is_clear, lane_times(bound.error, pass->inverse_h), lane_zero());
    lane_t impulse = lane_sub_product(old, batch->mass, lane_add(speed, speculative_bias));
    if (!pass->relaxes) {
        const lane_t closing = lane_times(bound.error, pass->soft.bias_rate);
        const lane_t most = lane_splat(closing_speed(batch));
        const lane_t share = lane_div(most, lane_max(lane_abs(closing), most));
        const lane_t kept = lane_sub_product(old, old, lane_times(share, pass->soft.impulse_scale));
        const lane_t softly = lane_sub_product(kept, lane_times(batch->mass, pass->soft.mass_scale),
                                               lane_add_product(speed, closing, share));
        impulse = lane_select(bound.is_clear, impulse, softly);
    }
    return lane_clamp(impulse, bound.min_impulse, bound.max_impulse);
}

// A soft limit is a spring with C = x - bound, which only pushes, and is damped only beyond the bound.
FORCE_INLINE wspring_t limit_spring(const axis_batch_t *batch, const axis_pass_t *pass,
                                    const bound_t *bound) {
    const wspring_t spring = {SETTING(batch, limit_stiffness),
                              lane_select(bound->is_clear, lane_zero(), SETTING(batch, limit_damping)),
                              bound->error, lane_zero()};
    return shorten_stretch(batch, spring, batch->impulses[ROW_LIMIT], pass->h);
}

// The damping is switched off after the spring is softened, since that adds some.
FORCE_INLINE lane_t soft_limit_row(const axis_batch_t *batch, const axis_pass_t *pass, lane_t speed) {
    const bound_t bound = nearer_bound(batch, sprung_position(batch, pass));
    const wspring_t whole = {SETTING(batch, limit_stiffness), SETTING(batch, limit_damping), bound.error,
                             lane_zero()};
    wspring_t spring = iterated_spring(batch, whole, ROW_LIMIT, pass->h);
    spring.damping = lane_select(bound.is_clear, lane_zero(), spring.damping);
    return lane_clamp(spring_impulse(batch, spring, speed, batch->impulses[ROW_LIMIT], pass->h),
                      bound.min_impulse, bound.max_impulse);
}

FORCE_INLINE lane_t limit_row(const axis_batch_t *batch, const axis_pass_t *pass, lane_t speed) {
    const lane_t hard = batch->has_hard_limit ? hard_limit_row(batch, pass, speed) : lane_zero();
    if (!batch->has_soft_limit) return hard;
    return lane_select(lane_is_positive(SETTING(batch, limit_stiffness)), soft_limit_row(batch, pass, speed),
                       hard);
}

// Returns whether the axis has only hard limits, of which none pushes. Its K is then not needed until one is
// reached.
FORCE_INLINE bool axis_may_idle(const axis_batch_t *batch) {
    return !(batch->has_spring | batch->has_motor | batch->has_soft_limit) &&
           mask_bits(lane_at_most(lane_abs(batch->impulses[ROW_LIMIT]), lane_zero())) == (1U << LANES) - 1;
}

// Returns whether no lane reaches a bound in the sub-step, so that hard_limit_row would leave an idle axis at
// zero.
FORCE_INLINE bool axis_stays_clear(const axis_batch_t *batch, const axis_pass_t *pass, lane_t speed) {
    const lane_t over_min = lane_sub(batch->measure.position, SETTING(batch, min));
    const lane_t under_max = lane_sub(SETTING(batch, max), batch->measure.position);
    const mask_t is_slow = mask_and(lane_at_most(lane_neg(speed), lane_times(over_min, pass->inverse_h)),
                                    lane_at_most(speed, lane_times(under_max, pass->inverse_h)));
    return mask_bits(mask_and(is_slow, lane_is_positive(lane_min(over_min, under_max)))) == (1U << LANES) - 1;
}

FORCE_INLINE void take_impulse(axis_batch_t *batch, int row, lane_t impulse, lane_t *change) {
    impulse = lane_select(batch->has_row[row], impulse, lane_zero());
    *change = lane_add(*change, lane_sub(impulse, batch->impulses[row]));
    batch->impulses[row] = impulse;
}

// Solves the rows in order, and returns the change in their summed impulse.
FORCE_INLINE lane_t axis_solve(axis_batch_t *batch, const axis_pass_t *pass, lane_t speed) {
    lane_t change = lane_zero();
    if (batch->has_spring) take_impulse(batch, ROW_SPRING, spring_row(batch, pass, speed), &change);
    if (batch->has_motor)
        take_impulse(batch, ROW_MOTOR,
                     motor_row(batch, pass, lane_add_product(speed, change, batch->inverse_mass)), &change);
    take_impulse(batch, ROW_LIMIT,
                 limit_row(batch, pass, lane_add_product(speed, change, batch->inverse_mass)), &change);
    return change;
}

// ---- In joint_axis.c

#define axis_load_from_joints PATH_SYMBOL(axis_load_from_joints)
#define axis_measure PATH_SYMBOL(axis_measure)
#define axis_store PATH_SYMBOL(axis_store)

// Loads an axis's settings and last impulses. A lane that does not drive it gets those of an idle axis.
void axis_load_from_joints(const group_view_t *view, axis_batch_t *batch, const plan_entry_t *entries,
                           uint32_t axis);

// Finds the coordinate and the Jacobian at a pose, whose relative rotation is `rotation`. A lane that does
// not drive the axis gets a row of zeros.
void axis_measure(axis_batch_t *batch, const joint_pose_t *pose, const wrot_t *rotation);

void axis_store(const group_view_t *view, const axis_batch_t *batch, const plan_entry_t *entries);
