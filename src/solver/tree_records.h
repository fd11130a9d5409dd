// The working memory of the solver for trees of joints: what its nodes hand to each other.
#pragma once

#include "math/symmetric.h"
#include "solver/joint_records.h"

// The geometric stiffness that a body's joints put on it, times h^2.
enum {
    STIFFNESS_ANGULAR,
    STIFFNESS_OVER_INERTIA, // the angular one's ratio to the body's own inertia
    STIFFNESS_LINEAR,
    STIFFNESS_PARTS
};

// The first three members are sums over a node and its earlier siblings, about their parent's centre of mass.
// A sweep so changes nothing that it reads, and may be repeated. The record of NO_NODE is all zeros.
typedef struct node_record {
    alignas(16) float inertia[TRIANGLE(DOFS)];
    alignas(16) float stiffness[STIFFNESS_PARTS];
    twist_t impulse; // on the parent, if its velocity does not change
    twist_t change;  // in the node's own velocity
    twist_t guess;   // at that velocity in the coming sub-step
    alignas(16) rot_t guessed_rotation;
} node_record_t;

// A contact of a node's body with the ground: see kernels/tree_supports.c. A body's first has the sums for
// all. The record of NO_SUPPORT is all zeros.
typedef struct support_record {
    alignas(16) float inertia[TRIANGLE(DOFS)];
    alignas(16) float bias[DOFS];
    alignas(16) bool is_active[MAX_POINTS];
} support_record_t;

// What a sweep may have got wrong, from the least to the worst.
enum { WRONG_GUESS, WRONG_TENSION, WRONG_ACTIVE_SET, WRONG_STRENGTH };

typedef struct tree_state {
    uint32_t sweeps; // how many it is known to need in this pass
    uint32_t fault;  // the worst that was found in the sweep before its last
    float most;      // the greatest of some value over its nodes
    bool is_marked;  // some test holds for one of them
} tree_state_t;

// joint_traits_t.parts has a joint's driven axes, and above them its drives.
static inline uint32_t parts_of_joint(const joint_setup_t *setup) {
    return setup->driven | setup->drives << AXIS_COUNT;
}

static inline uint32_t axes_in_parts(uint32_t parts) {
    return parts & (AXIS_BIT(AXIS_COUNT) - 1);
}

static inline uint32_t drives_in_parts(uint32_t parts) {
    return parts >> AXIS_COUNT;
}
