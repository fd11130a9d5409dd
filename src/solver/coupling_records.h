// The solver's records of couplings: gears and pulleys. A coupling is one constraint on up to four bodies.
#pragma once

#include "solver/records.h"

// A gear has the bodies a and b of its first joint, and then those of its second. A pulley has its bodies a
// and b, and then its carrier, twice.
enum { COUPLING_BODIES = 4, CARRIER = 2 };

// The error adds up the changes in the joints' positions. So it needs no count of turns, and no rounding
// builds up in it.
typedef struct gear {
    double error;       // how far the second joint is ahead of the ratio times the first
    float positions[2]; // when the error was last measured; an angle is from -pi to pi
    uint32_t joints[2];
    uint8_t axes[2]; // ED_AXIS_ANGLE or ED_AXIS_TRAVEL
} gear_t;

typedef struct pulley {
    point_t points[2]; // in the carrier's frame, which for WORLD_BODY is the world's
    double length;     // a slow winch adds less in a sub-step than a float would keep
    vec_t center;      // the carrier's centre of mass, in its frame
    float winch_speed, winch_force;
} pulley_t;

typedef struct coupling {
    union {
        gear_t gear;
        pulley_t pulley;
    };
    float ratio;
    float force; // for warm starting: that on a gear's second joint, or a rope's tension
    uint32_t joint;
    uint32_t bodies[COUPLING_BODIES];
    uint32_t next[COUPLING_BODIES]; // in each body's list: see coupling_store_t
    bool is_gear;
    bool holds; // all its bodies are enabled, and one is dynamic
} coupling_t;

// Each body but WORLD_BODY has a list of its couplings, in falling order of their joints. That order follows
// from the state, so a save need not hold it.
typedef struct coupling_store {
    pool_t pool;
    ARRAY(coupling_t) records;
    indices_t heads; // by body, as far as the last that has had a coupling
} coupling_store_t;

static inline coupling_t *coupling_at(const coupling_store_t *store, uint32_t index) {
    return index == NO_INDEX ? NULL : &store->records.data[index];
}

static inline coupling_t *coupling_first(const coupling_store_t *store, uint32_t body) {
    return body < store->heads.count ? coupling_at(store, store->heads.data[body]) : NULL;
}

// Returns the first of a coupling's ends that is at a body.
static inline uint32_t coupling_end_at(const coupling_t *coupling, uint32_t body) {
    uint32_t end = 0;
    while (end + 1 < COUPLING_BODIES && coupling->bodies[end] != body)
        ++end;
    ASSERT(coupling->bodies[end] == body);
    return end;
}

#define FOR_EACH_COUPLING(coupling, store, body)                                                             \
    for (coupling_t * (coupling) = coupling_first(store, body); coupling;                                    \
         (coupling) = coupling_at(store, (coupling)->next[coupling_end_at(coupling, body)]))

// Returns where a rope leaves one of its pulleys, given the pose of the carrier's centre of mass.
static inline point_t pulley_point(const coupling_t *coupling, int side, pose_t carrier) {
    const pulley_t *pulley = &coupling->pulley;
    if (coupling->bodies[CARRIER] == WORLD_BODY) return pulley->points[side];
    return pose_apply(carrier, vec_sub(point_to_vec(pulley->points[side]), pulley->center));
}

static inline double span_between(point_t from, point_t to) {
    double length_sq = 0;
    for (int i = 0; i < DIM; ++i)
        length_sq += (point_at(to, i) - point_at(from, i)) * (point_at(to, i) - point_at(from, i));
    return sqrt(length_sq);
}

// Returns a hinge's angle, from -pi to pi, or else the offset along y or the distance. `gap` is from the
// anchor on a to that on b.
static inline float joint_position(const rot_t frames[2], vec_t gap, ed_joint_axis axis) {
    if (axis == ED_AXIS_DISTANCE) return vec_length(gap);
    if (axis == ED_AXIS_TRAVEL) return vec_dot(gap, rot_apply(frames[0], vec_axis(1)));
    const vec_t x = rot_apply(rot_relative(frames[0], frames[1]), vec_axis(0));
    return (float)arc_tangent((double)x.y, (double)x.x);
}
