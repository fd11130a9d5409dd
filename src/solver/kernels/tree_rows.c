// The rows of the joints in trees: limits, motors, springs and drives, and the locks of joints that are not
// point joints. tree_row_t has their one law, and joint_axis.h and joint_drive.h what each of them means.
//
// A sweep solves the active rows exactly. Which those are is guessed from the last impulses, and corrected
// between sweeps, by the primal-dual active set method of Hintermuller, Ito and Kunisch (2002).
#include "solver/kernels/tree_batch.h"

#define SPEED_TOLERANCE 1e-4F // m/s or rad/s by which a row must miss its law to be activated
#define BOUND_TOLERANCE 2e-4F // the fraction by which a drive's impulse may pass its bound
#define MIN_RESISTANCE 1e-12F // of a spring, so that its compliance is finite
#define UNBOUNDED_IMPULSE 1e30F

// The `yield` of a limit that retreats at its greatest speed. The way back may be blocked, as by the ground
// or by friction, and a rigid row would then fling the bodies.
#define LIMIT_YIELD 0.05F

// Of a distance or a cone's angle: the curvature for going 37 degrees round it in a sub-step. A sideways move
// that is longer than the radius could not be met at all, and each guess would pull harder than the last.
#define MAX_CURVED_SHARE 0.2F

// ---- Measuring

// Sets a row's J from its direction at b's anchor.
FORCE_INLINE void set_along(const nodes_t *nodes, tree_row_t *row, wtwist_t along) {
    along = row->is_angular ? (wtwist_t){wvec_zero(), along.angular}
                            : (wtwist_t){along.linear, wvec_cross(nodes->rows->to_anchor, along.linear)};
    row->along = wspatial_from_twist(
        wtwist_scale(along, lane_select(row->is_present, nodes->batch->sign, lane_zero())));
}

// Finds the errors and the directions of all DOFS locks, as joint_locks.h does for a joint that slides.
static void measure_locks(const joint_rows_t *joint, const joint_pose_t *pose, measure_t *measures) {
    wangular_t axes[ANGULAR_DIM];
    lane_t errors[ANGULAR_DIM];
    EACH(i, DIM) {
        const wvec_t direction = wrot_axis(pose->frames[0], i);
        measures[i] = (measure_t){.position = lane_sub(wvec_dot(direction, pose->gap), joint->offsets.at[i]),
                                  .along = {direction, wangular_zero()}};
    }
    angular_lock_rows(pose, &joint->is_locked[DIM], &joint->camber, axes, errors);
    EACH(i, ANGULAR_DIM)
    measures[DIM + i] = (measure_t){.position = errors[i], .along = {wvec_zero(), axes[i]}};
}

// Visits the lock rows, each with the index `dof` of what it locks.
#define FOR_EACH_LOCK(row, dof, joint)                                                                       \
    for (tree_row_t * (row) = (joint)->rows, *once = (row); once && (joint)->lock_count; once = NULL)        \
        for (int(dof) = 0; (dof) < DOFS; (row) += mask_bits((joint)->is_locked[dof]) != 0, ++(dof))          \
            if (mask_bits((joint)->is_locked[dof]))

void rows_measure(const nodes_t *nodes, const joint_pose_t *pose) {
    joint_rows_t *joint = nodes->rows;
    measure_t locks[DOFS];
    if (joint->lock_count) measure_locks(joint, pose, locks);
    FOR_EACH_LOCK(row, dof, joint) {
        row->position = lane_select(row->is_present, locks[dof].position, lane_zero());
        set_along(nodes, row, locks[dof].along);
    }
    const wrot_t rotation = relative_rotation(pose);
    FOR_EACH_TREE_AXIS(axis, joint) {
        axis_measure(&axis->batch, pose, &rotation);
        for (int i = 0; i < AXIS_ROWS; ++i) {
            if (axis->rows[i]) set_along(nodes, axis->rows[i], axis->batch.measure.along);
        }
    }
    FOR_EACH_TREE_DRIVE(drive, joint) {
        if (nodes->batch->is_factored)
            drive->batch.net_impulse = wvec_length(vector_of_angular(nodes->batch->impulse.angular));
        drive_measure(&drive->batch, pose, nodes->view->step.h);
    }
}

FORCE_INLINE void set_curvature(tree_row_t *row, lane_t growth, const wtwist_t *guess, float inverse_h) {
    row->curvature =
        lane_sub(lane_times(growth, inverse_h), wspatial_dot(row->along, wspatial_from_twist(*guess)));
}

// A hard limit gets a curvature, which rods, ropes and cones need. A motor beside it must have the same.
static void aim_axis(tree_axis_t *axis, const joint_pose_t *pose, const wtwist_t *guess,
                     const step_settings_t *step) {
    tree_row_t *motor = axis->rows[ROW_MOTOR];
    tree_row_t *limit = axis->rows[ROW_LIMIT];
    if (!limit) return;
    measure_t measure = axis->batch.measure;
    if (limit->is_angular) {
        const lane_t speed = wspatial_dot(limit->along, wspatial_from_twist(*guess));
        measure.position = lane_add(measure.position, lane_times(speed, step->h));
        measure_angle(pose, relative_rotation(pose), axis->batch.axis, &measure);
    } else {
        measure_linear_axis(pose, axis->batch.axis, &measure);
    }
    set_curvature(limit, lane_sub(measure.position, axis->batch.measure.position), guess, step->inverse_h);
    if (axis_is_in(RADIAL_AXES, axis->batch.axis))
        limit->curvature = lane_min(
            limit->curvature, lane_times(axis->batch.measure.position, MAX_CURVED_SHARE * step->inverse_h));
    limit->curvature = lane_select(mask_and(limit->is_present, mask_not(has_soft_limit(&axis->batch))),
                                   limit->curvature, lane_zero());
    if (motor) motor->curvature = limit->curvature;
}

void rows_aim(const nodes_t *nodes, const joint_pose_t *pose, const wtwist_t *guess) {
    joint_rows_t *joint = nodes->rows;
    const float inverse_h = nodes->view->step.inverse_h;
    measure_t locks[DOFS];
    if (joint->lock_count) measure_locks(joint, pose, locks);
    FOR_EACH_LOCK(row, dof, joint)
    set_curvature(row, lane_sub(locks[dof].position, row->position), guess, inverse_h);
    joint->guessed_velocity = twist_moved(*guess, joint->to_anchor).linear;
    FOR_EACH_TREE_AXIS(axis, joint) aim_axis(axis, pose, guess, &nodes->view->step);
}

// ---- The laws

FORCE_INLINE void set_law(tree_row_t *row, lane_t low, lane_t high, lane_t compliance, lane_t most) {
    row->low = low;
    row->high = high;
    row->compliance = compliance;
    row->most = lane_min(most, lane_splat(UNBOUNDED_IMPULSE));
}

// A lock closes its error within the sub-step, unless the joint is far apart. A loop then closes as in
// softness_of_locks.
static void set_lock_laws(const nodes_t *nodes, const axis_pass_t *pass) {
    joint_rows_t *joint = nodes->rows;
    lane_t time_sq = lane_zero();
    for (tree_row_t *row = joint->rows; row < joint->rows + joint->lock_count; ++row) {
        const lane_t time =
            lane_times(row->position, 1 / (row->is_angular ? MAX_ALIGNING_SPEED : MAX_CLOSING_SPEED));
        time_sq = lane_add_product(time_sq, time, time);
    }
    joint->closing_time = lane_sqrt(time_sq);
    lane_t excess = lane_max(lane_sub(joint->closing_time, lane_splat(pass->h)), lane_zero());
    if (nodes->run->kind == NODE_GROUND_LOOP) {
        const wangular_t spin = nodes->batch->relative.angular;
        excess = lane_add_product(excess, excess,
                                  lane_times(wangular_dot(spin, spin), 1 / (FADING_SPIN * FADING_SPIN)));
    }
    const lane_t rate = lane_div(lane_splat(pass->relaxes ? 0 : -1), lane_add(excess, lane_splat(pass->h)));
    for (tree_row_t *row = joint->rows; row < joint->rows + joint->lock_count; ++row) {
        const lane_t speed = lane_mul(row->position, rate);
        set_law(row, speed, speed, lane_zero(), lane_splat(UNBOUNDED_IMPULSE));
        row->is_active = row->is_present;
        row->side = lane_splat(1);
    }
}

// The law of spring_impulse, as the speed at which it gives no impulse, and its compliance.
typedef struct spring_law {
    lane_t speed, compliance;
} spring_law_t;

FORCE_INLINE spring_law_t law_of_spring(wspring_t spring, lane_t inverse_mass, float h) {
    const lane_t least = lane_max(lane_times(spring.stiffness, 1e-6F * h), lane_splat(MIN_RESISTANCE));
    const lane_t inverse = lane_div(
        lane_splat(1), lane_max(spring_resistance(spring.stiffness, spring.damping, inverse_mass, h), least));
    const lane_t pull =
        lane_sub_product(lane_mul(spring.damping, spring.target_speed), spring.stiffness, spring.stretch);
    return (spring_law_t){lane_mul(pull, inverse), lane_times(inverse, 1 / h)};
}

FORCE_INLINE lane_t bound_or_none(lane_t force, float h) {
    return lane_select(lane_is_positive(force), lane_times(force, h), lane_splat(UNBOUNDED_IMPULSE));
}

static void set_spring_law(tree_row_t *row, const axis_batch_t *axis, const axis_pass_t *pass) {
    const spring_law_t law = law_of_spring(axis_spring(axis, pass), axis->inverse_mass, pass->h);
    set_law(row, law.speed, law.speed, law.compliance, bound_or_none(SETTING(axis, spring_force), pass->h));
}

// A hard limit with no range leaves a motor nothing to do.
static void set_motor_law(tree_row_t *row, const axis_batch_t *axis, const axis_pass_t *pass) {
    const lane_t speed = motor_target(axis, pass);
    row->is_present =
        mask_and(axis->has_row[ROW_MOTOR],
                 mask_or(lane_less(SETTING(axis, min), SETTING(axis, max)), has_soft_limit(axis)));
    set_law(row, speed, speed, lane_zero(), lane_times(SETTING(axis, motor_force), pass->h));
}

// A hard limit allows the speeds that leave the axis within its bounds. A soft one is a spring at the nearer.
static void set_limit_law(tree_row_t *row, const axis_batch_t *axis, const axis_pass_t *pass) {
    const lane_t position = axis->measure.position;
    const mask_t has_range = lane_less(SETTING(axis, min), SETTING(axis, max));
    const lane_t low = lane_neg(allowed_speed(axis, pass, lane_sub(position, SETTING(axis, min))));
    const lane_t high = allowed_speed(axis, pass, lane_sub(SETTING(axis, max), position));
    const lane_t nearer = lane_select(lane_less(lane_abs(low), lane_abs(high)), low, high);
    set_law(row, lane_select(has_range, low, nearer), lane_select(has_range, high, nearer), lane_zero(),
            lane_splat(UNBOUNDED_IMPULSE));
    const lane_t retreat = lane_max(lane_max(row->low, lane_neg(row->high)), lane_zero());
    row->yield = lane_select(has_soft_limit(axis), lane_zero(),
                             lane_times(retreat, LIMIT_YIELD / closing_speed(axis)));
    row->borne = axis->impulses[ROW_LIMIT];
    if (!axis->has_soft_limit) return;
    const bound_t bound = nearer_bound(axis, sprung_position(axis, pass));
    const spring_law_t law = law_of_spring(limit_spring(axis, pass, &bound), axis->inverse_mass, pass->h);
    const mask_t is_soft = has_soft_limit(axis);
    const lane_t far = lane_splat(UNBOUNDED_IMPULSE);
    row->low = lane_select(
        is_soft, lane_select(lane_is_positive(bound.max_impulse), law.speed, lane_neg(far)), row->low);
    row->high = lane_select(is_soft, lane_select(lane_less(bound.min_impulse, lane_zero()), law.speed, far),
                            row->high);
    row->compliance = lane_select(is_soft, law.compliance, lane_zero());
}

FORCE_INLINE lane_t sign_of(lane_t value) {
    return lane_select(lane_less(value, lane_zero()), lane_splat(-1), lane_splat(1));
}

// Starts a row as its last impulse suggests. One with a dead zone is active if it has pushed and is still
// near that edge, or if its speed is past an edge.
FORCE_INLINE void guess_row(const node_batch_t *batch, tree_row_t *row, lane_t last) {
    const lane_t speed = wspatial_dot(row->along, wspatial_from_twist(batch->relative));
    const mask_t is_nearer_low = lane_less(lane_sub(speed, row->low), lane_sub(row->high, speed));
    const lane_t edge = lane_select(is_nearer_low, lane_splat(1), lane_splat(-1));
    const mask_t pushes = mask_or(lane_is_positive(lane_mul(edge, last)),
                                  mask_or(lane_less(speed, row->low), lane_less(row->high, speed)));
    const lane_t side =
        lane_select(lane_less(row->low, row->high), lane_select(pushes, edge, lane_zero()), sign_of(last));
    const mask_t is_within = lane_less(lane_abs(last), lane_times(row->most, 1 - 1e-5F));
    row->side = lane_select(row->is_present, side, lane_zero());
    row->is_active = mask_and(is_within, lane_is_positive(lane_abs(row->side)));
    row->impulse = lane_mul(row->side, lane_select(is_within, lane_zero(), row->most));
}

// A motor and a hard limit are never both active, since they would hold one speed at two values. While the
// motor holds its own, that is one which the limit allows.
static void yield_to_motor(tree_axis_t *axis) {
    tree_row_t *limit = axis->rows[ROW_LIMIT];
    if (!limit || !axis->rows[ROW_MOTOR]) return;
    const mask_t yields = mask_and(axis->rows[ROW_MOTOR]->is_active, mask_not(has_soft_limit(&axis->batch)));
    limit->is_active = mask_and(limit->is_active, mask_not(yields));
    limit->side = lane_select(yields, lane_zero(), limit->side);
    limit->impulse = lane_select(yields, lane_zero(), limit->impulse);
}

static void begin_axis(const node_batch_t *batch, tree_axis_t *axis, const axis_pass_t *pass) {
    if (axis->rows[ROW_SPRING]) set_spring_law(axis->rows[ROW_SPRING], &axis->batch, pass);
    if (axis->rows[ROW_MOTOR]) set_motor_law(axis->rows[ROW_MOTOR], &axis->batch, pass);
    if (axis->rows[ROW_LIMIT]) set_limit_law(axis->rows[ROW_LIMIT], &axis->batch, pass);
    for (int i = 0; i < AXIS_ROWS; ++i) {
        if (!axis->rows[i]) continue;
        axis->rows[i]->earlier = pass->relaxes ? axis->batch.impulses[i] : lane_zero();
        guess_row(batch, axis->rows[i], axis->batch.impulses[i]);
    }
    yield_to_motor(axis);
}

// ---- Drives. Their vectors here are in parts along their directions.

FORCE_INLINE lane_t drive_bound(const nodes_t *nodes, const tree_drive_t *drive) {
    return lane_times(drive->batch.max_force, nodes->view->step.h);
}

// Returns how far a drive is from its target velocity, at the child's relative velocity at the pivot.
FORCE_INLINE wvec_t drive_shortfall(const nodes_t *nodes, const tree_drive_t *drive, wtwist_t relative) {
    const wtwist_t of_b = wtwist_scale(twist_moved(relative, nodes->rows->to_anchor), nodes->batch->sign);
    return drive_parts(&drive->batch, wvec_sub(drive->target, drive_half(&drive->batch, of_b)));
}

FORCE_INLINE wvec_t drive_result(const tree_drive_t *drive) {
    wvec_t impulse = wvec_zero();
    EACH(i, DIM) impulse = wvec_add_scaled(impulse, drive->basis[i], drive->rows[i].impulse);
    return impulse;
}

// Sets a drive's rows in the lanes of `changes`. At the bound L = most s / |s|, for the shortfall s. Newton's
// method holds L along its last direction, and gives the rows across that the compliance |s| / most.
static void set_drive_rows(const nodes_t *nodes, tree_drive_t *drive, mask_t changes, mask_t is_bound,
                           const wvec_t *impulse, const wvec_t *shortfall) {
    const drive_batch_t *batch = &drive->batch;
    const lane_t most = drive_bound(nodes, drive);
    const wvec_t first = wvec_splat(vec_axis(0));
    wvec_t basis[DIM] = {
        wvec_select(is_bound,
                    direction_or(wvec_scale(*impulse, lane_inverse_or_zero(most)),
                                 lane_mul(wvec_length(*impulse), lane_inverse_or_zero(most)), first),
                    first)};
    complete_basis(basis);
    const lane_t turning = lane_min(lane_mul(wvec_length(*shortfall), lane_inverse_or_zero(most)),
                                    lane_splat(1 / MIN_RESISTANCE));
    const lane_t compliance = lane_select(is_bound, lane_max(drive->compliance, turning), drive->compliance);
    for (int i = 0; i < DIM; ++i) {
        tree_row_t *row = &drive->rows[i];
        drive->basis[i] = wvec_select(changes, basis[i], drive->basis[i]);
        const wvec_t direction = drive_vector(batch, drive->basis[i]);
        const mask_t is_held = i ? no_lanes() : is_bound;
        const lane_t speed = wvec_dot(direction, drive->target);
        row->is_present = lane_less(lane_splat(0.01F), wvec_dot(direction, direction));
        set_along(nodes, row, drive_twist(batch, direction));
        set_law(row, speed, speed, lane_select(changes, compliance, row->compliance), most);
        row->earlier = wvec_dot(direction, drive->earlier);
        row->side = lane_splat(1);
        row->is_active = mask_select(changes, mask_and(row->is_present, mask_not(is_held)), row->is_active);
        row->impulse = lane_select(changes, lane_select(is_held, most, lane_zero()), row->impulse);
    }
}

// The relax pass keeps a spring's law as it was, as sprung_position does.
static void begin_drive(const nodes_t *nodes, tree_drive_t *drive, const axis_pass_t *pass) {
    const drive_batch_t *batch = &drive->batch;
    if (!pass->relaxes) {
        EACH(i, DIM) {
            const wspring_t spring = {batch->stiffness, batch->damping, batch->error.at[i],
                                      batch->target_velocity.at[i]};
            const spring_law_t law = law_of_spring(spring, batch->inverse_mass, pass->h);
            drive->target.at[i] = law.speed;
            drive->compliance = drive_is_friction(batch->drive) ? lane_zero() : law.compliance;
        }
    }
    drive->earlier = pass->relaxes ? batch->impulse : wvec_zero();
    const wvec_t impulse = drive_parts(batch, batch->impulse);
    const wvec_t shortfall = drive_shortfall(nodes, drive, nodes->batch->relative);
    const mask_t is_bound = lane_less(lane_times(drive_bound(nodes, drive), 0.98F), wvec_length(impulse));
    set_drive_rows(nodes, drive, mask_not(no_lanes()), is_bound, &impulse, &shortfall);
}

static mask_t review_drive(const nodes_t *nodes, tree_drive_t *drive, mask_t may_change) {
    const joint_rows_t *joint = nodes->rows;
    const lane_t most = drive_bound(nodes, drive);
    const wvec_t impulse = drive_result(drive);
    const wvec_t shortfall =
        drive_shortfall(nodes, drive, wtwist_add(nodes->batch->relative, wspatial_to_twist(joint->change)));
    const lane_t slack = lane_sub_product(wvec_dot(shortfall, drive->basis[0]), drive->compliance, most);
    const mask_t is_held = mask_and(drive->rows[0].is_present, mask_not(drive->rows[0].is_active));
    const mask_t sticks = mask_and(is_held, lane_less(slack, lane_splat(-SPEED_TOLERANCE)));
    const mask_t is_over = lane_less(lane_times(most, 1 + BOUND_TOLERANCE), wvec_length(impulse));
    const mask_t changes = mask_and(may_change, mask_or(sticks, is_over));
    if (mask_bits(changes)) set_drive_rows(nodes, drive, changes, mask_not(sticks), &impulse, &shortfall);
    return changes;
}

// ---- A pass

static void idle_rows(tree_row_t *begin, const tree_row_t *end, mask_t lanes) {
    for (tree_row_t *row = begin; row < end; ++row) {
        row->is_active = mask_and(row->is_active, mask_not(lanes));
        row->impulse = lane_select(lanes, lane_zero(), row->impulse);
    }
}

// A limb that presses on a cone of angle t with the torque T slides along its wall with the stiffness T / tan
// t.
// This doubles that, for the ends of an ellipse.
static lane_t find_cone_stiffness(const joint_rows_t *joint, float h) {
    lane_t stiffness = lane_zero();
    FOR_EACH_TREE_AXIS(axis, joint) {
        if (!axis_is_in(ANGULAR_AXES & RADIAL_AXES, axis->batch.axis)) continue;
        const lane_t angle = lane_clamp(axis->batch.measure.position, lane_splat(0.1F), lane_splat(1));
        stiffness = lane_add(stiffness,
                             lane_div(lane_times(lane_abs(axis->batch.impulses[ROW_LIMIT]), h * 2), angle));
    }
    return stiffness;
}

// Only the locks pass on an impact. A joint that has broken gives nothing more.
void rows_begin(const nodes_t *nodes, tree_pass_t pass) {
    joint_rows_t *joint = nodes->rows;
    const step_settings_t *step = &nodes->view->step;
    const bool is_impact = pass == TREES_SOLVE_IMPACTS;
    const axis_pass_t settings = {
        step->h, step->inverse_h, {.bias_rate = step->inverse_h}, is_impact || pass == TREES_RELAX};
    FOR_EACH_ROW(row, joint) {
        row->earlier = pass == TREES_RELAX ? row->impulse : lane_zero();
        row->curvature = lane_zero();
    }
    set_lock_laws(nodes, &settings);
    joint->cone_stiffness = find_cone_stiffness(joint, step->h);
    if (nodes->run->kind == NODE_GROUND_LOOP) FOR_EACH_TREE_AXIS(axis, joint)
    joint->closing_time = lane_max(joint->closing_time, time_to_reach_limit(&axis->batch));
    if (is_impact) {
        idle_rows(joint->rows + joint->lock_count, joint->rows + joint->count, mask_not(no_lanes()));
    } else {
        FOR_EACH_TREE_AXIS(axis, joint) begin_axis(nodes->batch, axis, &settings);
        FOR_EACH_TREE_DRIVE(drive, joint) begin_drive(nodes, drive, &settings);
    }
    if (!joint->can_break) return;
    joint->is_released = lane_min(joint->outcome, lane_splat(1));
    idle_rows(joint->rows, joint->rows + joint->count, lane_is_positive(joint->is_released));
}

void rows_prepare_sweep(const nodes_t *nodes) {
    joint_rows_t *joint = nodes->rows;
    const wspatial_t relative = wspatial_from_twist(nodes->batch->relative);
    wspatial_t held = wspatial_zero();
    FOR_EACH_ROW(row, joint) {
        row->speed = lane_add(wspatial_dot(row->along, relative), row->curvature);
        held = wspatial_add_scaled(
            held, row->along, lane_select(row->is_active, lane_zero(), lane_sub(row->impulse, row->earlier)));
    }
    joint->held = held;
}

static mask_t review_row(const joint_rows_t *joint, tree_row_t *row, mask_t may_change) {
    const lane_t speed = lane_add(row->speed, wspatial_dot(row->along, joint->change));
    const lane_t tolerance = lane_splat(SPEED_TOLERANCE);
    const mask_t is_below = lane_less(tolerance, lane_sub(row->low, speed));
    const mask_t is_outside = mask_or(is_below, lane_less(tolerance, lane_sub(speed, row->high)));
    const lane_t slack = lane_sub_product(lane_mul(row->side, lane_sub(row->low, speed)), row->compliance,
                                          lane_abs(row->impulse));
    const mask_t is_idle = lane_at_most(lane_abs(row->side), lane_zero());
    may_change = mask_and(may_change, row->is_present);
    const mask_t starts = mask_and(mask_and(may_change, mask_not(row->is_active)),
                                   mask_select(is_idle, is_outside, lane_less(slack, lane_neg(tolerance))));
    const mask_t may_stop = mask_and(may_change, row->is_active);
    const mask_t saturates = mask_and(may_stop, lane_less(row->most, lane_abs(row->impulse)));
    const mask_t pulls = mask_and(mask_and(may_stop, lane_less(row->low, row->high)),
                                  lane_less(lane_mul(row->side, row->impulse), lane_zero()));
    const mask_t stops = mask_or(saturates, pulls);
    row->side = lane_select(mask_and(starts, is_idle), lane_select(is_below, lane_splat(1), lane_splat(-1)),
                            row->side);
    row->side = lane_select(stops, lane_select(pulls, lane_zero(), sign_of(row->impulse)), row->side);
    row->impulse = lane_select(stops, lane_mul(row->side, row->most), row->impulse);
    row->is_active = mask_or(starts, mask_and(row->is_active, mask_not(stops)));
    return mask_or(starts, stops);
}

mask_t rows_review(const nodes_t *nodes) {
    joint_rows_t *joint = nodes->rows;
    const mask_t may_change = lane_at_most(joint->is_released, lane_zero());
    mask_t changes = no_lanes();
    for (uint32_t i = joint->lock_count; i < joint->count - DIM * joint->drive_count; ++i)
        changes = mask_or(changes, review_row(joint, &joint->rows[i], may_change));
    FOR_EACH_TREE_AXIS(axis, joint) yield_to_motor(axis);
    FOR_EACH_TREE_DRIVE(drive, joint)
    changes = mask_or(changes, review_drive(nodes, drive, may_change));
    return changes;
}

// Freezing is always possible and gives no energy, which a wrong active set may well. Nothing reviews the
// sweep that follows, so in a pass that moves the bodies an idle limit is frozen too, or it could be passed
// by any amount. The relax pass takes that impulse back.
void rows_freeze(const nodes_t *nodes, mask_t lanes, bool relaxes) {
    joint_rows_t *joint = nodes->rows;
    lanes = mask_and(lanes, lane_at_most(joint->is_released, lane_zero()));
    for (tree_row_t *row = joint->rows + joint->lock_count; row < joint->rows + joint->count; ++row) {
        const mask_t is_rigid = mask_and(lanes, lane_at_most(row->compliance, lane_zero()));
        const mask_t matters = relaxes ? lane_is_positive(lane_abs(row->side)) : row->is_present;
        const mask_t freezes = mask_and(is_rigid, mask_and(row->is_present, matters));
        row->low = lane_select(freezes, lane_zero(), row->low);
        row->high = lane_select(freezes, lane_zero(), row->high);
        row->yield = lane_select(freezes, lane_zero(), row->yield);
        row->is_active = mask_or(row->is_active, freezes);
    }
}

wtwist_t rows_increment(const nodes_t *nodes) {
    wtwist_t sum = wtwist_zero();
    FOR_EACH_ROW(row, nodes->rows) {
        const wtwist_t part =
            wtwist_scale(wspatial_to_twist(row->along), lane_sub(row->impulse, row->earlier));
        if (row->is_angular) {
            sum.angular = wangular_add(sum.angular, part.angular);
        } else {
            sum.linear = wvec_add(sum.linear, part.linear);
        }
    }
    return wtwist_scale(sum, nodes->batch->sign);
}

void rows_finish(const nodes_t *nodes) {
    FOR_EACH_TREE_AXIS(axis, nodes->rows) {
        for (int i = 0; i < AXIS_ROWS; ++i)
            axis->batch.impulses[i] =
                axis->rows[i] ? lane_add(axis->rows[i]->impulse, lane_zero()) : lane_zero();
    }
    FOR_EACH_TREE_DRIVE(drive, nodes->rows)
    drive->batch.impulse = drive_vector(&drive->batch, drive_result(drive));
}
