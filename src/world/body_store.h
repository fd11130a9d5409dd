// The storage of rigid bodies: parallel arrays that a body's index addresses, split by how often each is
// read.
#pragma once

#include "base/versioned_array.h"
#include "fields/body.h"
#include "solver/solver.h"

// A body's flags, its sleep timer and its extents for CCD: what the end of every step reads.
typedef struct body_status {
    uint64_t user_data;
    float sleep_time;       // how long the body has been nearly still, in seconds
    float trend;            // seconds of steady speeding up while slow; negative for slowing down
    float aabb_margin_left; // how far the body can move before a shape may need a new fat AABB
    float inner_radius;     // the least of its shapes' inner radii
    float extent;           // from the centre of mass to the farthest surface
    body_stress_t stress;
    uint32_t next_in_flood; // the next body on the stack of island_flood
    uint32_t ignored_body;  // a body not to collide with, such as a boomerang's thrower; or WORLD_BODY
    uint8_t type;
    bool enabled, allow_sleep, continuous;
} body_status_t;

// A body's mass properties and settings, from which body_mass_t is derived.
typedef struct body_info {
    vec_t center;     // of mass, in the body's frame
    vec_t own_center; // the user's override, if `has_own_center`
    float mass;
    inertia_t inertia;
    bool has_own_center, has_own_mass, has_own_inertia;
    uint8_t locks;
    uint32_t move;      // the index in `moves`, or NO_INDEX
    uint32_t labels[2]; // the offsets in `texts` of the name and the tag
    edge_list_t shapes;
    BODY_KEPT_FIELDS(FIELD_MEMBER) // such as drag and gravity_scale
} body_info_t;

// A target pose, from move_position or move_rotation, that waits for the next step.
typedef struct body_move {
    uint32_t body;
    bool has_position, has_rotation;
    pose_t target;
} body_move_t;

typedef struct body_store {
    pool_t pool;
    ARRAY(body_transform_t) transforms;
    ARRAY(pose_t) previous; // the centre of mass and the rotation before the last step
    ARRAY(body_dynamics_t) dynamics;
    VERSIONED_ARRAY(body_mass_t) masses;
    ARRAY(body_status_t) statuses;
    VERSIONED_ARRAY(body_info_t) infos;
    ARRAY(color_set_t) colors;
    bitset_t awake; // the active bodies: enabled, not static and not asleep
    bitset_t kinematic;
    ARRAY(body_move_t) moves;
    ARRAY(char) texts;
} body_store_t;
