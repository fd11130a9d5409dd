// The storage of rigid bodies: parallel arrays that a body's index addresses, split by how often each is
// read.
#pragma once

#include "base/versioned_array.h"
#include "solver/solver.h"

// What the end of every step looks at.
typedef struct body_status {
    uint64_t user_data;
    float sleep_time;
    float trend;            // how long it has been speeding up steadily while slow; negative for slowing down
    float aabb_margin_left; // how far it can move before a shape may need a new box
    float inner_radius;     // the least of its shapes'
    float extent;           // from the centre to the farthest surface
    body_stress_t stress;
    uint32_t next_in_flood;
    uint32_t ignored_body; // a body that it does not collide with, as a boomerang its thrower; or WORLD_BODY
    uint8_t type;
    bool enabled, allow_sleep, continuous;
} body_status_t;

// What the user has set, from which body_mass_t is derived.
typedef struct body_info {
    vec_t center;     // of mass, in the body's frame
    vec_t own_center; // as set by hand
    float mass;
    inertia_t inertia;
    bool has_own_center, has_own_mass, has_own_inertia;
    uint8_t locks;
    float drag, angular_drag, gravity_scale;
    uint32_t move;      // its place in `moves`, or NO_INDEX
    uint32_t labels[2]; // the name and the tag, in `texts`
    link_list_t shapes;
} body_info_t;

// A move_position or move_rotation that waits for the next step.
typedef struct body_move {
    uint32_t body;
    bool has_position, has_rotation;
    pose_t target;
} body_move_t;

typedef struct body_store {
    pool_t pool;
    ARRAY(body_transform_t) transforms;
    ARRAY(pose_t) previous; // the centre and the rotation before the last step
    ARRAY(body_dynamics_t) dynamics;
    VERSIONED_ARRAY(body_mass_t) masses;
    ARRAY(body_status_t) statuses;
    VERSIONED_ARRAY(body_info_t) infos;
    ARRAY(color_set_t) colors;
    bitset_t awake; // enabled, not static and not asleep
    bitset_t kinematic;
    ARRAY(body_move_t) moves;
    ARRAY(char) texts;
} body_store_t;
