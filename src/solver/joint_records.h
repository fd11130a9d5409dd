// The solver's records of joints. A joint has locked degrees of freedom, which are solved as one block, a
// list of driven axes, which are those with a limit, a motor or a spring, and a list of drives.
#pragma once

#include "solver/records.h"

// ---- Sets of axes, with a bit for each ed_joint_axis

#define AXIS_BIT(axis) (1U << (axis))

enum { AXIS_COUNT = ED_AXIS_STEERING + 1, FIRST_TWIST_AXIS = ED_AXIS_ANGULAR_Z + 1 - ANGULAR_DIM };

enum {
    TRANSLATION_AXES = AXIS_BIT(DIM) - 1,
    TWIST_AXES = AXIS_BIT(ED_AXIS_ANGULAR_Z + 1) - AXIS_BIT(FIRST_TWIST_AXIS),
    ANGULAR_AXES = ALL_AXES & (AXIS_BIT(AXIS_COUNT) - AXIS_BIT(ED_AXIS_ANGULAR_X)),
    // The distances and unsigned angles. They have no direction at zero.
    RADIAL_AXES = ALL_AXES & ~(TRANSLATION_AXES | TWIST_AXES | AXIS_BIT(ED_AXIS_STEERING)),
    SWING_AXES = ALL_AXES & (AXIS_BIT(ED_AXIS_SWING_Z + 1) - AXIS_BIT(ED_AXIS_SWING_X)),
    // What the kinds KIND_DRIVEN_BALL and KIND_SLIDER can drive.
    BALL_AXES = ANGULAR_AXES & ~AXIS_BIT(ED_AXIS_STEERING),
    SLIDER_AXES =
        ALL_AXES & (AXIS_BIT(ED_AXIS_TRAVEL) | AXIS_BIT(ED_AXIS_ANGLE) | AXIS_BIT(ED_AXIS_STEERING)),
    // A lock that is no axis: it keeps a wheel's axle perpendicular to its steering axis. It takes the row of
    // ANGULAR_X.
    CAMBER_LOCK = AXIS_BIT(AXIS_COUNT)
};

static inline bool axis_is_in(uint32_t axes, uint32_t axis) {
    return axes >> axis & 1U;
}

// ---- Drives: springs and friction that act on a whole vector. They are solved in this order.

enum { DRIVE_POSITION, DRIVE_ROTATION, DRIVE_LINEAR_FRICTION, DRIVE_ANGULAR_FRICTION, DRIVE_COUNT };

#define DRIVE_BIT(drive) (1U << (drive))

enum {
    LINEAR_DRIVES = DRIVE_BIT(DRIVE_POSITION) | DRIVE_BIT(DRIVE_LINEAR_FRICTION),
    ANGULAR_DRIVES = DRIVE_BIT(DRIVE_ROTATION) | DRIVE_BIT(DRIVE_ANGULAR_FRICTION)
};

static inline bool drive_is_angular(uint32_t drive) {
    return ANGULAR_DRIVES & DRIVE_BIT(drive);
}

static inline bool drive_is_friction(uint32_t drive) {
    return drive >= DRIVE_LINEAR_FRICTION;
}

// ---- Records

typedef struct joint_frames {
    alignas(16) vec_t arms[2]; // from each body's centre, in its axes
    rot_t rotations[2];
} joint_frames_t;

// The cache for warm starting.
typedef struct joint_cache {
    alignas(16) float forces[DOFS]; // of the locks
    float angle;                    // a plain hinge's rough angle, which counts its revolutions
} joint_cache_t;

typedef struct joint_setup {
    alignas(16) vec_t offsets; // at which the locks hold X, Y and Z
    uint32_t locks;            // of TRANSLATION_AXES, TWIST_AXES and CAMBER_LOCK
    uint32_t driven;           // the axes of its list that the solver visits
    uint32_t first_axis;       // of its list, which is in rising order; NO_INDEX ends it
    uint32_t drives;           // the drives of its other list that the solver visits
    uint32_t first_drive;
} joint_setup_t;

enum { JOINT_HOLDS, JOINT_BROKEN_BY_FORCE, JOINT_BROKEN_BY_TORQUE };

// Over a step, a joint's summed impulse is no longer than the force, or the torque, times the step. The
// kernel that has to cut it short sets `outcome`, which step/joint_events.c reads and clears.
typedef struct joint_breaking {
    alignas(16) float force; // these two are copies of joint_info_t's, and may be infinite
    float torque;
    uint32_t outcome; // such as JOINT_HOLDS
} joint_breaking_t;

typedef struct joint {
    joint_frames_t frames;
    joint_cache_t cache;
    joint_breaking_t breaking;
    twist_t reaction;                 // on body b at its anchor: the mean over the last step
    body_transform_t world_transform; // replaces WORLD_BODY's; it is at the anchor, to keep the arm short
    joint_setup_t setup;
} joint_t;

static inline bool joint_can_break(const joint_t *joint) {
    return min_float(joint->breaking.force, joint->breaking.torque) < INFINITY;
}

// The rows that an axis may have, in the order of solving.
enum { ROW_SPRING, ROW_MOTOR, ROW_LIMIT, AXIS_ROWS };

typedef struct axis_settings {
    float min, max, limit_stiffness, limit_damping;
    float motor_speed, motor_force;
    float stiffness, damping, target, target_speed, spring_force;
    float accelerates; // 1 in acceleration mode
    float second_max;  // of an elliptical cone, or 0
} axis_settings_t;

typedef struct axis_cache {
    alignas(16) float forces[AXIS_ROWS];
    float position; // it counts a twist's revolutions
} axis_cache_t;

typedef struct joint_axis {
    axis_cache_t cache;
    axis_settings_t settings;
    uint32_t next;
    uint8_t axis;
    bool is_default_limit; // its limit is the one that it started with
} joint_axis_t;

static inline joint_axis_t idle_axis(void) {
    return (joint_axis_t){.settings = {.min = -INFINITY, .max = INFINITY}, .next = NO_INDEX};
}

static inline float cone_aspect(const axis_settings_t *settings) {
    return settings->second_max > 0 ? settings->max / settings->second_max : 0;
}

// Friction has only `max_force`.
typedef struct drive_settings {
    alignas(16) float target[ROT_SIZE]; // a rotation or a position, in a's frame
    float velocity[DIM];                // likewise
    float frequency, damping_ratio, stiffness, damping;
    float max_force;
} drive_settings_t;

typedef struct joint_drive {
    drive_settings_t settings;
    alignas(16) float force[4]; // for warm starting, in the world's axes
    uint32_t next;
    uint8_t drive;
} joint_drive_t;

static inline joint_drive_t idle_drive(uint32_t drive) {
    joint_drive_t idle = {.next = NO_INDEX, .drive = (uint8_t)drive};
    if (drive == DRIVE_ROTATION) rot_store(idle.settings.target, rot_identity());
    return idle;
}

static inline bool drive_is_on(uint32_t drive, const drive_settings_t *settings) {
    if (drive_is_friction(drive)) return settings->max_force > 0;
    return settings->frequency > 0 || settings->stiffness > 0 || settings->damping > 0;
}

// ---- Reading an axis between steps

// A joint's pose and velocity, in the world's axes. `velocity` is b's relative to a's, at b's anchor.
typedef struct joint_state {
    vec_t gap;
    rot_t frames[2];
    twist_t velocity;
    float near;   // a twist is unwrapped to the angle nearest this
    float aspect; // see measure_t
} joint_state_t;

typedef struct axis_reading {
    float position, speed;
} axis_reading_t;
