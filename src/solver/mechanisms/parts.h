// What the parts of a mechanism share: their bodies' poses, and the building of their rows.
#pragma once

#include "solver/mechanisms/records.h"

// A mechanism that is being solved.
typedef struct mechanism_job {
    const mechanisms_t *all;
    mechanism_t *mechanism;
    const group_view_t *view;
    double h;
    float time;       // from the step's start to the bodies' present poses
    bool relaxes;     // the pass removes no position error
    bool looks_ahead; // poses are those to which the present velocities lead in a sub-step
} mechanism_job_t;

#define FOR_EACH_PART(part, job)                                                                             \
    for (part_t * (part) = &(job)->all->parts.data[(job)->mechanism->first_part],                            \
                  *part##_end = (part) + (job)->mechanism->part_count;                                       \
         (part) < part##_end; ++(part))

#define FOR_EACH_MECHANISM_BODY(body, job)                                                                   \
    for (mechanism_body_t * (body) = &(job)->all->bodies.data[(job)->mechanism->first_body],                 \
                            *body##_end = (body) + (job)->mechanism->body_count;                             \
         (body) < body##_end; ++(body))

typedef void part_fn(const mechanism_job_t *job, part_t *part);

// What a type of part does, in the order in which it first does it.
typedef struct part_methods {
    part_fn *load;   // reads its record, and sets its rows' roles and impulses
    part_fn *update; // measures its errors, and builds the Jacobians of the rows that it uses
    part_fn *aim;    // sets those rows' targets and bounds for a pass
    bool (*review)(const mechanism_job_t *job, part_t *part); // after a solve; returns whether rows changed
    // Returns the time in which its errors could close at their greatest speeds.
    double (*closing_time)(const mechanism_job_t *job, const part_t *part);
    part_fn *sum; // adds up a sub-step's impulses
    part_fn *store;
} part_methods_t;

// Aims a joint's foreseen rows at ending the sub-step closed, as the tree solver will, with the bodies'
// present velocities as the guess.
void joint_part_look_ahead(const mechanism_job_t *job, part_t *part);

// Aims a taut rope at ending the sub-step with its length, in the same way.
void pulley_part_look_ahead(const mechanism_job_t *job, part_t *part);

// Adds an impulse to what a gear has given in the step.
void gear_part_give(part_t *part, double impulse);

extern const part_methods_t joint_part_methods, gear_part_methods, pulley_part_methods, hub_part_methods;

static inline const part_methods_t *methods_of(const part_t *part) {
    static const part_methods_t *const methods[PART_TYPE_COUNT] = {&joint_part_methods, &gear_part_methods,
                                                                   &pulley_part_methods, &hub_part_methods};
    return methods[part->type];
}

// The fraction of a position error that a sub-step removes. An exact solve could remove it all, but contacts
// are solved apart from it.
#define ERROR_REDUCTION 0.5

// In m/s or rad/s. An impulse that would give a row's own bodies this speed is taken for a sign of a jam.
#define MAX_JERK_SPEED 1000.0

// Returns the speed that removes an error, up to a greatest.
static inline double correcting_speed(const mechanism_job_t *job, double error, double most) {
    const double speed = job->relaxes ? 0 : -ERROR_REDUCTION * error / job->h;
    return speed > most ? most : speed < -most ? -most : speed;
}

// Returns the least speed of a coordinate that must stay above zero. It may just reach zero in a sub-step.
static inline double least_speed(const mechanism_job_t *job, double room, double most) {
    return room > 0 ? -room / job->h : correcting_speed(job, room, most);
}

static inline double closing_speed_of(uint32_t axis) {
    return (double)(axis == ED_AXIS_ANGLE ? MAX_ALIGNING_SPEED : MAX_CLOSING_SPEED);
}

static inline double clamp_double(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static inline mechanism_row_t *part_row(const mechanism_job_t *job, const part_t *part, uint32_t row) {
    ASSERT(row < part_row_count(part));
    return &job->all->rows.data[part->first_row + row];
}

static inline jacobian_t *part_jacobians(const mechanisms_t *all, const part_t *part, uint32_t row) {
    return &all->jacobians.data[part->first_jacobian + row * part->term_count];
}

// Returns the mean force of a step's impulse.
static inline twist_t mean_force(const mechanism_job_t *job, twist_t impulse) {
    return twist_scale(impulse, 1 / job->view->step.time_step);
}

// Returns the force to warm start from: see step_settings_t.warm_start_blend.
static inline float cached_force(const mechanism_job_t *job, float old, double impulse) {
    const float force = old + job->view->step.warm_start_blend * ((float)(impulse / job->h) - old);
    return fabsf(force) > TINY ? force : 0;
}

// Returns the present pose of the centre of mass at one of a part's ends.
pose_t part_body_pose(const mechanism_job_t *job, const part_t *part, uint32_t end);

// A joint's frames, in the world's axes. Its bodies are at the part's ends `first_end` and the next.
typedef struct joint_geometry {
    rot_t frames[2];
    point_t anchors[2];
    vec_t arms[2]; // from each body's centre to its own anchor
    vec_t gap;     // from a's anchor to b's
    uint32_t first_end;
} joint_geometry_t;

joint_geometry_t part_joint_geometry(const mechanism_job_t *job, const part_t *part, uint32_t joint,
                                     uint32_t first_end);

// Follows an axis to the present pose, and returns how far it has moved.
double part_track_axis(const mechanism_job_t *job, const part_t *part, const joint_geometry_t *geometry,
                       ed_joint_axis axis, axis_track_t *track);

// Clears a row's Jacobian, and returns `is_used`. A row that is not used loses its impulse.
bool part_begin_row(const mechanism_job_t *job, const part_t *part, uint32_t row, bool is_used);

// Adds `weight` times `along` to a row's Jacobian, for the body at one end.
void part_add_to_row(const mechanism_job_t *job, const part_t *part, uint32_t row, uint32_t end,
                     twist_t along, double weight);

// Adds b's velocity relative to a's, at b's anchor, along a direction.
void part_add_joint_row(const mechanism_job_t *job, const part_t *part, uint32_t row,
                        const joint_geometry_t *geometry, twist_t along, double weight);

// Sets a row's bounds, and narrows them so that the part gives no more than its break impulse in the step.
// `others` is the impulse of its other rows along the same axis.
void part_bound_row(const part_t *part, mechanism_row_t *row, double lower, double upper, double others);

static inline bool part_can_break(const mechanism_job_t *job, const part_t *part) {
    return joint_can_break(&job->view->world.joints[part->index]);
}

// Lowers a part's break impulse to what its joint's break force or torque allows. A unit impulse on the
// part's row is `leverage` of that.
static inline void part_limit_strength(const mechanism_job_t *job, part_t *part, bool by_torque,
                                       double leverage) {
    const joint_breaking_t *breaking = &job->view->world.joints[part->index].breaking;
    const double most = (double)(by_torque ? breaking->torque : breaking->force) *
                        (double)job->view->step.time_step / leverage;
    if (!(most < part->break_impulse)) return;
    part->break_impulse = most;
    part->breaks_by_torque = by_torque;
}

// Adds a sub-step's impulse to a part's sum. A part that has given its break impulse gives no more.
static inline void part_give(part_t *part, double impulse) {
    part->given += impulse;
    part->is_broken |= fabs(part->given) >= part->break_impulse * (1 - 1e-9);
}

// ---- In dampers.c

// In m. A shorter span has the geometric stiffness of one this long, and an anchor stops this far from its
// pulley.
#define LEAST_SPAN 0.01F

// Adds the first point's velocity relative to the second's, along a direction.
void span_add_to_row(const mechanism_job_t *job, const part_t *part, uint32_t row, const span_t *span,
                     vec_t along, double weight);

// Builds a span's dampers for the impulse of its tension, and returns whether it needs any.
bool span_build_dampers(const mechanism_job_t *job, const part_t *part, span_t *span, double tension);

// Does so only if the tension has grown by much.
bool span_raise_dampers(const mechanism_job_t *job, const part_t *part, span_t *span, double tension);

// ---- In system.c

// Computes J M^-1 J^T from the Jacobians.
void mechanism_assemble(const mechanism_job_t *job);

// Adds to a row's impulse, and to its bodies' velocities.
void mechanism_apply(const mechanism_job_t *job, uint32_t row, double impulse);

double mechanism_row_speed(const mechanism_job_t *job, uint32_t row);

// ---- In strain.c

// Notes the energy with which the step begins. The masses must be up to date.
void mechanism_prepare_strain(const mechanism_job_t *job);

bool mechanism_has_strained_part(const mechanism_job_t *job);

// Slows a strained mechanism to which a pass has given too much energy.
void mechanism_limit_energy(const mechanism_job_t *job);

// Takes back a warm start that would throw the bodies. Their `velocity` must be what it adds.
void mechanism_limit_warm_start(const mechanism_job_t *job);

// Shrinks the impulses with which a strained mechanism ends a sub-step.
void mechanism_limit_impulses(const mechanism_job_t *job);

// ---- In active_set.c

// Solves the rows within their bounds.
void mechanism_solve(const mechanism_job_t *job);

// Brings to rest the rows of the locks.
void mechanism_solve_locks(const mechanism_job_t *job);

// Brings to rest the rows of the locks and the gears that cannot break. Their impulses are left in the
// matrix's x, and are not added to the rows'.
void mechanism_solve_rigid(const mechanism_job_t *job);

// Returns the speed that a unit impulse gives a row, while the locks and the gears hold.
double mechanism_measure_inverse_mass(const mechanism_job_t *job, uint32_t row);
