// A joint in a mechanism: its locks, and the spring, the motor, the limit, the drive and the friction of one
// axis.
//
// The mechanism solves the axis of a geared joint, by the rules of kernels/joint_axis.h and
// kernels/joint_drive.h. Every other row
// foresees what the tree solver would do. Leaving such a row out makes a coupling softer, and foreseeing one
// that does not hold would throw a body. So only the rows that are sure to hold are used.
#include "solver/mechanisms/parts.h"

// As a fraction of J M^-1 J^T, and on the change in an impulse. It is that of a ground loop in the tree
// solver.
#define REDUNDANT_COMPLIANCE 1e-4

static mechanism_row_t *axis_row(const mechanism_job_t *job, const part_t *part, uint32_t row) {
    return part_row(job, part, DOFS + row);
}

static double axis_impulse(const mechanism_job_t *job, const part_t *part) {
    double sum = 0;
    for (uint32_t i = 0; i < PART_AXIS_ROWS; ++i)
        sum += axis_row(job, part, i)->impulse;
    return sum;
}

// ---- Loading

// Returns the axis of a joint with no gear that is most likely to bear a load.
static ed_joint_axis main_axis(const joint_setup_t *setup) {
    if (axis_is_in(setup->driven, ED_AXIS_TRAVEL)) return ED_AXIS_TRAVEL;
    const bool is_hinge = setup->locks == ((TRANSLATION_AXES | TWIST_AXES) & ~AXIS_BIT(ED_AXIS_ANGLE));
    return is_hinge ? ED_AXIS_ANGLE : ED_AXIS_DISTANCE;
}

static joint_axis_t *find_axis_record(const mechanism_job_t *job, const part_t *part) {
    const solver_arrays_t *world = &job->view->world;
    const joint_setup_t *setup = &world->joints[part->index].setup;
    if (!axis_is_in(part->joint.is_geared ? ~setup->locks : setup->driven, part->joint.axis)) return NULL;
    uint32_t index = setup->first_axis;
    while (index != NO_INDEX && world->joint_axes[index].axis != part->joint.axis)
        index = world->joint_axes[index].next;
    return index == NO_INDEX ? NULL : &world->joint_axes[index];
}

// Returns a geared joint's drive or friction along its axis, or null.
static joint_drive_t *find_axis_drive(const mechanism_job_t *job, const part_t *part, uint32_t wanted) {
    const solver_arrays_t *world = &job->view->world;
    const joint_setup_t *setup = &world->joints[part->index].setup;
    if (!part->joint.is_geared || axis_is_in(setup->locks, part->joint.axis)) return NULL;
    uint32_t index = setup->first_drive;
    while (index != NO_INDEX && world->joint_drives[index].drive != wanted)
        index = world->joint_drives[index].next;
    joint_drive_t *drive = index == NO_INDEX ? NULL : &world->joint_drives[index];
    return drive && drive_is_on(wanted, &drive->settings) ? drive : NULL;
}

static bool uses_axis_row(const part_t *part, uint32_t row) {
    const joint_axis_t *axis = part->joint.record;
    if (row >= AXIS_ROWS) return row == ROW_DRIVE ? part->joint.drive : part->joint.friction;
    if (!axis) return false;
    const axis_settings_t *settings = &axis->settings;
    if (row == ROW_MOTOR) return settings->motor_force > 0;
    if (row == ROW_SPRING) return part->joint.is_geared && settings->stiffness + settings->damping > 0;
    const bool has_limit = settings->min > -INFINITY || settings->max < INFINITY;
    if (part->joint.is_geared) return has_limit;
    return has_limit && settings->limit_stiffness == 0 &&
           (settings->min == settings->max || axis->cache.forces[ROW_LIMIT] != 0);
}

static bool has_axis_rows(const part_t *part) {
    return part->joint.record || part->joint.drive || part->joint.friction;
}

static bool is_angle(const part_t *part) {
    return part->joint.axis == ED_AXIS_ANGLE;
}

// Returns the part of a drive's vector along a direction of the axis's sort.
static float along_axis(const part_t *part, twist_t direction, const float *vector) {
    return is_angle(part) ? angular_dot(direction.angular, angular_load(vector))
                          : vec_dot(direction.linear, vec_load(vector));
}

static joint_drive_t *drive_of_row(const part_t *part, uint32_t row) {
    joint_drive_t *drive = row == ROW_DRIVE ? part->joint.drive : part->joint.friction;
    ASSERT(drive);
    return drive;
}

static float cached_row_force(const part_t *part, twist_t direction, uint32_t row) {
    if (row < AXIS_ROWS) return part->joint.record->cache.forces[row];
    return along_axis(part, direction, drive_of_row(part, row)->force);
}

static void load_axis_rows(const mechanism_job_t *job, part_t *part) {
    joint_part_t *joint = &part->joint;
    const joint_geometry_t geometry = part_joint_geometry(job, part, part->index, 0);
    // A geared hinge is a plain one to the rest of the solver, which counts its turns.
    const float near =
        joint->is_geared ? job->view->world.joints[part->index].cache.angle : joint->record->cache.position;
    joint->track = (axis_track_t){.position = near};
    joint->position =
        (double)near + part_track_axis(job, part, &geometry, (ed_joint_axis)joint->axis, &joint->track);
    for (uint32_t i = 0; i < PART_AXIS_ROWS; ++i) {
        if (!uses_axis_row(part, i)) continue;
        mechanism_row_t *row = axis_row(job, part, i);
        row->role = i == ROW_LIMIT ? ROLE_LIMIT : ROLE_DRIVE;
        row->is_own = joint->is_geared;
        row->is_left_to_tree = !row->is_own && i == ROW_MOTOR;
        if (i == ROW_LIMIT && !row->is_own && joint->record->settings.min == joint->record->settings.max)
            row->role = ROLE_LOCK;
        row->impulse = (double)cached_row_force(part, joint->track.along, i) * job->h;
        row->tree_impulse = joint->is_geared ? 0 : row->impulse;
        if (i == ROW_SPRING || i == ROW_DRIVE ||
            (i == ROW_LIMIT && joint->record->settings.limit_stiffness > 0))
            joint->sprung_row = (uint8_t)(DOFS + i);
    }
}

static void load_joint(const mechanism_job_t *job, part_t *part) {
    const joint_t *record = &job->view->world.joints[part->index];
    joint_part_t *joint = &part->joint;
    if (!joint->is_geared) joint->axis = (uint8_t)main_axis(&record->setup);
    joint->record = find_axis_record(job, part);
    joint->drive = find_axis_drive(job, part, is_angle(part) ? DRIVE_ROTATION : DRIVE_POSITION);
    joint->friction =
        find_axis_drive(job, part, is_angle(part) ? DRIVE_ANGULAR_FRICTION : DRIVE_LINEAR_FRICTION);
    joint->is_released = false;
    joint->sprung_row = 0;
    for (uint32_t i = 0; i < DOFS; ++i)
        part_row(job, part, i)->role = ROLE_LOCK;
    if (joint->is_geared) part_limit_strength(job, part, is_angle(part), 1);
    if (has_axis_rows(part)) load_axis_rows(job, part);
}

// ---- Jacobians

// A lone angular lock is about no axis of a's frame, and is left out.
static uint32_t foreseen_locks(const mechanism_job_t *job, const part_t *part) {
    const uint32_t locks = part->joint.is_exact ? job->view->world.joints[part->index].setup.locks : 0;
    const uint32_t twists = locks & TWIST_AXES;
    return twists == TWIST_AXES || twists & (twists - 1) ? locks : locks & TRANSLATION_AXES;
}

static twist_t lock_direction(rot_t frame, uint32_t row) {
    float unit[DOFS] = {0};
    unit[row] = 1;
    return (twist_t){rot_apply(frame, vec_load(unit)), rot_apply_angular(frame, angular_load(unit + DIM))};
}

// In a loop, or on a body with axis locks, rows may be redundant but for a slight misalignment. If they were
// rigid they would then lock the whole mechanism.
static bool may_be_redundant(const mechanism_job_t *job, const part_t *part) {
    bool has_axis_lock = false;
    for (uint32_t term = 0; term < part->term_count; ++term) {
        const body_mass_t *mass =
            &job->view->world.masses[job->all->bodies.data[part->terms[term].body].body];
        has_axis_lock |= vec_smallest(mass->inverse_mass) == 0 || angular_length(mass->locked) > 0;
    }
    return part->joint.closes_loop || has_axis_lock;
}

static void update_locks(const mechanism_job_t *job, const part_t *part, const joint_geometry_t *geometry) {
    const uint32_t locks = foreseen_locks(job, part);
    const double softness = may_be_redundant(job, part) ? REDUNDANT_COMPLIANCE : 0;
    for (uint32_t i = 0; i < DOFS; ++i) {
        if (!part_begin_row(job, part, i, axis_is_in(locks, i < DIM ? i : FIRST_TWIST_AXIS + i - DIM)))
            continue;
        part_add_joint_row(job, part, i, geometry, lock_direction(geometry->frames[0], i), 1);
        part_row(job, part, i)->compliance = softness * part_row(job, part, i)->scale;
    }
}

// A rotation drive goes the shorter way round.
static float drive_error(const part_t *part, const joint_geometry_t *geometry) {
    const float *target = part->joint.drive->settings.target;
    if (!is_angle(part)) return part->joint.track.position - target[1];
    const rot_t wanted = rot_mul(geometry->frames[0], rot_load(target));
    return angular_dot(part->joint.track.along.angular, rot_difference(wanted, geometry->frames[1]));
}

static bool is_applied_for_tree(const mechanism_row_t *row) {
    return row->is_used && !row->is_own && !row->is_left_to_tree;
}

static twist_t row_direction(const part_t *part, uint32_t row) {
    return row < DOFS ? lock_direction(part->joint.frame, row) : part->joint.track.along;
}

// Returns the impulse on b that the mechanism applies for the tree solver in this sub-step.
static twist_t foreseen_impulse(const mechanism_job_t *job, const part_t *part) {
    twist_t sum = {0};
    for (uint32_t i = 0; i < JOINT_PART_ROWS; ++i) {
        const mechanism_row_t *row = part_row(job, part, i);
        if (is_applied_for_tree(row))
            sum = twist_add_scaled(sum, row_direction(part, i), (float)(row->impulse - row->tree_impulse));
    }
    return sum;
}

// Returns about the size of the impulse that the mechanism passes through the joint.
static double joint_tension(const mechanism_job_t *job, const part_t *part) {
    if (part->joint.span.inverse_length > 0) return fabs(axis_impulse(job, part));
    return (double)vec_length(foreseen_impulse(job, part).linear);
}

// A geared joint is no span, since its gear keeps it from swinging.
static void update_joint_span(const mechanism_job_t *job, part_t *part, const joint_geometry_t *geometry) {
    const bool swings = part->joint.axis == ED_AXIS_DISTANCE && part->joint.record;
    part->joint.span =
        (span_t){.direction = vec_normalize_or(geometry->gap, vec_splat(0)),
                 .arms = {geometry->arms[0], geometry->arms[1]},
                 .inverse_length = swings ? 1 / max_float(vec_length(geometry->gap), LEAST_SPAN) : 0,
                 .ends = {0, 1},
                 .first_row = JOINT_PART_ROWS};
    span_build_dampers(job, part, &part->joint.span, joint_tension(job, part));
}

// Only one solver can keep a joint within its break impulse. So when that runs out, the mechanism takes back
// all that it has given in the step, and leaves the joint to the tree solver.
static void release_rows_to_tree(const mechanism_job_t *job, const part_t *part) {
    for (uint32_t i = 0; i < JOINT_PART_ROWS; ++i) {
        mechanism_row_t *row = part_row(job, part, i);
        if (!is_applied_for_tree(row)) continue;
        const twist_t along = row_direction(part, i);
        row->lower = row->upper =
            row->tree_impulse - (double)(vec_dot(along.linear, part->reaction.linear) +
                                         angular_dot(along.angular, part->reaction.angular));
    }
}

// Returns whether the joint has to be released. The tree solver's share is taken to be what it last was.
static bool check_strength(const mechanism_job_t *job, part_t *part) {
    const joint_t *record = &job->view->world.joints[part->index];
    const twist_t mean = mean_force(job, twist_add_scaled(part->reaction, foreseen_impulse(job, part), 1));
    const bool by_force = vec_length(mean.linear) > record->breaking.force;
    if (!part->is_broken && (by_force || angular_length(mean.angular) > record->breaking.torque)) {
        part->is_broken = true;
        part->breaks_by_torque = !by_force;
    }
    return part->is_broken ||
           vec_length(mean.linear) + vec_length(vec_load(record->cache.forces)) > record->breaking.force;
}

static bool review_joint(const mechanism_job_t *job, part_t *part) {
    if (job->relaxes && !part->joint.is_released && part_can_break(job, part) && check_strength(job, part)) {
        part->joint.is_released = true;
        release_rows_to_tree(job, part);
        return true;
    }
    return !part->joint.is_geared &&
           span_raise_dampers(job, part, &part->joint.span, joint_tension(job, part));
}

static void update_joint(const mechanism_job_t *job, part_t *part) {
    joint_part_t *joint = &part->joint;
    const joint_geometry_t geometry = part_joint_geometry(job, part, part->index, 0);
    joint->frame = geometry.frames[0];
    update_locks(job, part, &geometry);
    if (!joint->is_geared) update_joint_span(job, part, &geometry);
    if (!has_axis_rows(part)) return;
    joint->last_position = joint->position;
    joint->position += part_track_axis(job, part, &geometry, (ed_joint_axis)joint->axis, &joint->track);
    joint->drive_errors[1] = joint->drive_errors[0];
    if (joint->drive) joint->drive_errors[0] = drive_error(part, &geometry);
    for (uint32_t i = 0; i < PART_AXIS_ROWS; ++i) {
        if (part_begin_row(job, part, DOFS + i, uses_axis_row(part, i)))
            part_add_joint_row(job, part, DOFS + i, &geometry, joint->track.along, 1);
    }
}

// ---- Targets and bounds

typedef struct spring_terms {
    double stiffness, damping, stretch, target_speed;
} spring_terms_t;

// Aims a row at the impulse -h (k (C + s h u) + c (u - target speed)), as spring_impulse does. The share s is
// from the mass of the whole train, since by a pinion's alone the spring would be damped.
static void aim_spring(const mechanism_job_t *job, const part_t *part, mechanism_row_t *row,
                       spring_terms_t spring) {
    const double ratio = 16 * job->h * job->h * spring.stiffness * part->joint.inverse_mass;
    const double resistance = spring.damping + job->h * spring.stiffness * ratio / (1 + ratio);
    if (!(resistance > 0)) {
        row->lower = row->upper = 0;
        return;
    }
    row->compliance = 1 / (job->h * resistance);
    row->target = (spring.damping * spring.target_speed - spring.stiffness * spring.stretch) / resistance;
}

// A spring is physical, so relaxation keeps the stretch that it had.
static double sprung_position_of(const mechanism_job_t *job, const part_t *part) {
    return job->relaxes ? part->joint.last_position : part->joint.position;
}

static void bound_axis_row(const mechanism_job_t *job, const part_t *part, mechanism_row_t *row, double lower,
                           double upper) {
    if (part->joint.is_geared) {
        part_bound_row(part, row, lower, upper, axis_impulse(job, part) - row->impulse);
    } else {
        row->lower = lower;
        row->upper = upper;
    }
}

static void aim_axis_spring(const mechanism_job_t *job, const part_t *part, mechanism_row_t *row) {
    const axis_settings_t *settings = &part->joint.record->settings;
    const double most = settings->spring_force > 0 ? (double)settings->spring_force * job->h : HUGE_VAL;
    const double inverse_mass = part->joint.inverse_mass;
    const double scale = settings->accelerates > 0 && inverse_mass > 0 ? 1 / inverse_mass : 1;
    bound_axis_row(job, part, row, -most, most);
    aim_spring(job, part, row,
               (spring_terms_t){scale * (double)settings->stiffness, scale * (double)settings->damping,
                                sprung_position_of(job, part) - (double)settings->target,
                                (double)settings->target_speed});
}

static void aim_motor(const mechanism_job_t *job, const part_t *part, mechanism_row_t *row) {
    const axis_settings_t *settings = &part->joint.record->settings;
    const double closing = closing_speed_of(part->joint.axis);
    const double position = part->joint.position;
    row->target = (double)settings->motor_speed;
    if (settings->limit_stiffness == 0)
        row->target = clamp_double(row->target, least_speed(job, position - (double)settings->min, closing),
                                   -least_speed(job, (double)settings->max - position, closing));
    const double most = (double)settings->motor_force * job->h;
    bound_axis_row(job, part, row, -most, most);
}

// The row is for the nearer bound. `sign` is the way that it pushes.
static void aim_limit(const mechanism_job_t *job, const part_t *part, mechanism_row_t *row) {
    const axis_settings_t *settings = &part->joint.record->settings;
    const bool is_soft = settings->limit_stiffness > 0;
    const bool is_locked = settings->min == settings->max;
    const double position = is_soft ? sprung_position_of(job, part) : part->joint.position;
    const double rooms[2] = {position - (double)settings->min, (double)settings->max - position};
    const double sign = rooms[0] < rooms[1] ? 1 : -1;
    const double room = rooms[sign < 0];
    bound_axis_row(job, part, row, is_locked || sign < 0 ? -HUGE_VAL : 0,
                   is_locked || sign > 0 ? HUGE_VAL : 0);
    if (is_soft) {
        const double damping = room > 0 ? 0 : (double)settings->limit_damping;
        aim_spring(job, part, row,
                   (spring_terms_t){(double)settings->limit_stiffness, damping, sign * room, 0});
        return;
    }
    row->target = sign * least_speed(job, room, closing_speed_of(part->joint.axis));
    row->correction = room < 0 ? row->target : 0;
}

// For the frequency f, the damping ratio z and the mass m, k = m (2 pi f)^2 and c = 2 m z (2 pi f).
static void aim_drive(const mechanism_job_t *job, const part_t *part, mechanism_row_t *row) {
    const drive_settings_t *settings = &part->joint.drive->settings;
    const double most = settings->max_force > 0 ? (double)settings->max_force * job->h : HUGE_VAL;
    const double rate = (double)(2 * PI * settings->frequency);
    const double mass = part->joint.inverse_mass > 0 ? 1 / part->joint.inverse_mass : 0;
    bound_axis_row(job, part, row, -most, most);
    aim_spring(job, part, row,
               (spring_terms_t){(double)settings->stiffness + mass * rate * rate,
                                (double)settings->damping + 2 * mass * (double)settings->damping_ratio * rate,
                                (double)part->joint.drive_errors[job->relaxes],
                                (double)settings->velocity[is_angle(part) ? ANGULAR_DIM - 1 : 1]});
}

static void aim_friction(const mechanism_job_t *job, const part_t *part, mechanism_row_t *row) {
    const double most = (double)part->joint.friction->settings.max_force * job->h;
    bound_axis_row(job, part, row, -most, most);
}

static void aim_joint(const mechanism_job_t *job, part_t *part) {
    static void (*const aims[PART_AXIS_ROWS])(const mechanism_job_t *, const part_t *,
                                              mechanism_row_t *) = {[ROW_SPRING] = aim_axis_spring,
                                                                    [ROW_MOTOR] = aim_motor,
                                                                    [ROW_LIMIT] = aim_limit,
                                                                    [ROW_DRIVE] = aim_drive,
                                                                    [ROW_FRICTION] = aim_friction};
    for (uint32_t i = 0; i < DOFS; ++i)
        part_row(job, part, i)->target = part_row(job, part, i)->compliance * part_row(job, part, i)->impulse;
    for (uint32_t i = 0; i < PART_AXIS_ROWS; ++i) {
        if (axis_row(job, part, i)->is_used) aims[i](job, part, axis_row(job, part, i));
    }
    if (part->joint.is_released) release_rows_to_tree(job, part);
}

// ---- Looking ahead: see kernels/tree_poses.c

// Finds the errors of all DOFS locks, and then the position of the axis if it is linear.
static void measure_joint(const mechanism_job_t *job, const part_t *part, float positions[DOFS + 1]) {
    const joint_setup_t *setup = &job->view->world.joints[part->index].setup;
    const joint_geometry_t geometry = part_joint_geometry(job, part, part->index, 0);
    const rot_t relative = rot_relative(geometry.frames[0], geometry.frames[1]);
    const uint32_t free_twists = ~setup->locks & TWIST_AXES;
    vec_store(positions, vec_sub(rot_unapply(geometry.frames[0], geometry.gap), setup->offsets));
    if (free_twists) {
        const vec_t axle = vec_axis((int)(lowest_bit(free_twists) - FIRST_TWIST_AXIS));
        angular_store(positions + DIM, vec_cross(axle, rot_apply(relative, axle)));
    } else {
        angular_store(positions + DIM, rot_to_angular(relative));
    }
    positions[DOFS] =
        is_angle(part) ? 0 : joint_position(geometry.frames, geometry.gap, (ed_joint_axis)part->joint.axis);
}

static double curvature_of(const mechanism_job_t *job, const part_t *part, uint32_t row, float now,
                           float ahead) {
    return ((double)ahead - (double)now) / job->h - mechanism_row_speed(job, part->first_row + row) -
           part_row(job, part, row)->outside_speed;
}

void joint_part_look_ahead(const mechanism_job_t *job, part_t *part) {
    if (!part->joint.is_exact || part->joint.is_released) return;
    mechanism_job_t later = *job;
    later.looks_ahead = true;
    float now[DOFS + 1];
    float ahead[DOFS + 1];
    measure_joint(job, part, now);
    measure_joint(&later, part, ahead);
    for (uint32_t i = 0; i < DOFS; ++i) {
        mechanism_row_t *row = part_row(job, part, i);
        if (!row->is_used) continue;
        const double most = (double)(i < DIM ? MAX_CLOSING_SPEED : MAX_ALIGNING_SPEED);
        row->target = row->compliance * row->first_impulse -
                      clamp_double((double)now[i] / job->h, -most, most) -
                      curvature_of(job, part, i, now[i], ahead[i]);
    }
    mechanism_row_t *limit = axis_row(job, part, ROW_LIMIT);
    if (!limit->is_used || limit->is_own || is_angle(part)) return;
    aim_limit(job, part, limit);
    limit->target -= curvature_of(job, part, DOFS + ROW_LIMIT, now[DOFS], ahead[DOFS]);
}

static double joint_closing_time(const mechanism_job_t *job, const part_t *part) {
    float errors[DOFS + 1];
    double time = 0;
    measure_joint(job, part, errors);
    for (uint32_t i = 0; i < DOFS; ++i) {
        const float speed = i < DIM ? MAX_CLOSING_SPEED : MAX_ALIGNING_SPEED;
        if (part_row(job, part, i)->is_used)
            time = clamp_double((double)(fabsf(errors[i]) / speed), time, HUGE_VAL);
    }
    if (!axis_row(job, part, ROW_LIMIT)->is_used || part->joint.record->settings.limit_stiffness > 0)
        return time;
    const axis_settings_t *settings = &part->joint.record->settings;
    const double position = is_angle(part) ? part->joint.position : (double)errors[DOFS];
    const double excess = position - clamp_double(position, (double)settings->min, (double)settings->max);
    return clamp_double(fabs(excess) / closing_speed_of(part->joint.axis), time, HUGE_VAL);
}

// ---- Storing

static void sum_joint(const mechanism_job_t *job, part_t *part) {
    part->reaction = twist_add_scaled(part->reaction, foreseen_impulse(job, part), 1);
    if (!part->joint.is_geared || !has_axis_rows(part)) return;
    const double impulse = axis_impulse(job, part);
    part->reaction = twist_add_scaled(part->reaction, part->joint.track.along, (float)impulse);
    part_give(part, impulse);
}

static void store_row_force(const mechanism_job_t *job, const part_t *part, uint32_t row) {
    const twist_t along = part->joint.track.along;
    const float force =
        cached_force(job, cached_row_force(part, along, row), axis_row(job, part, row)->impulse);
    if (row < AXIS_ROWS) {
        part->joint.record->cache.forces[row] = force;
        return;
    }
    float *vector = drive_of_row(part, row)->force;
    if (is_angle(part)) {
        angular_store(vector, angular_scale(along.angular, force));
    } else {
        vec_store(vector, vec_scale(along.linear, force));
    }
}

// The rest of the joint's reaction has been stored. A plain hinge in 2D leaves its torque as it was.
static void store_joint(const mechanism_job_t *job, part_t *part) {
    twist_t *reaction = &job->view->world.joints[part->index].reaction;
    if (part->joint.is_geared && has_axis_rows(part)) {
        for (uint32_t i = 0; i < PART_AXIS_ROWS; ++i) {
            if (axis_row(job, part, i)->is_used) store_row_force(job, part, i);
        }
        const twist_t along = part->joint.track.along;
        *reaction = twist_add_scaled(*reaction, along,
                                     -vec_dot(along.linear, reaction->linear) -
                                         angular_dot(along.angular, reaction->angular));
    }
    *reaction = twist_add_scaled(*reaction, mean_force(job, part->reaction), 1);
}

const part_methods_t joint_part_methods = {load_joint,         update_joint, aim_joint,  review_joint,
                                           joint_closing_time, sum_joint,    store_joint};
