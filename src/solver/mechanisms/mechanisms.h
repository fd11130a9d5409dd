// The direct solver for gears and pulleys.
//
// A mechanism is a set of couplings, with the joints that connect their bodies. Iterations would not do for
// it: each stage of a gear train multiplies a mass by the square of its ratio, and a rope often holds a heavy
// load by a light hook. So all its rows are solved at once, with sparse factors of J M^-1 J^T.
//
// - Its own rows are the couplings, and the limits, motors and springs of the geared joints. A motor on a
//   pinion so feels the whole train.
// - Its other rows *foresee* the joints that the tree solver makes exact, so that a coupling feels all that
//   it moves. Their impulses are applied with the rest, and count in the joints' reactions. The trees are
//   then handed velocities that nearly satisfy them, which they need, since they add inertia to light bodies.
// - A bound can be kept by only one solver. So a foreseen motor's impulse is not applied, and the tree solver
//   finds it again. A joint that is about to break is left to that altogether.
//
// A mechanism runs after the colours in each pass and before the trees, and once more after the trees' solve
// pass. The code is scalar, and the same on every SIMD path.
#pragma once

#include "solver/common/sparse.h"
#include "solver/coupling_records.h"
#include "solver/kernels.h"
#include "solver/mechanisms/names.h"

// records.h has the items.
typedef struct mechanisms {
    ARRAY(struct mechanism) list;
    const plan_group_t *groups; // the plan's
    indices_t first_of_group;
    ARRAY(struct mechanism_body) bodies;
    ARRAY(struct mechanism_part) parts;
    ARRAY(struct mechanism_row) rows;
    ARRAY(struct mechanism_jacobian) jacobians;
    sparse_t matrix;
    // For planning.
    ARRAY(struct mechanism_part) found;
    indices_t body_of_awake;
    bytes_t joint_flags;
} mechanisms_t;

// What planning reads of the world.
typedef struct mechanism_sources {
    const plan_t *plan;
    const workload_t *work;
    const uint32_t *awake_of_body;
    const graph_t *joints;
    const coupling_store_t *couplings;
} mechanism_sources_t;

void mechanisms_register(mechanisms_t *mechanisms, registry_t *scratch);

// Finds the mechanisms of a plan. Returns false when out of memory.
bool mechanisms_plan(heap_t *heap, mechanisms_t *mechanisms, const mechanism_sources_t *sources);

// Runs a pass over one group's mechanisms.
void mechanisms_run(const mechanisms_t *mechanisms, const group_view_t *view, const plan_group_t *group,
                    constraint_pass_t pass);

// Corrects them after TREES_SOLVE.
void mechanisms_follow_trees(const mechanisms_t *mechanisms, const group_view_t *view,
                             const plan_group_t *group);

// How a mechanism's step has gone. strain.c says when it is strained.
typedef struct mechanism_review {
    uint32_t slot;      // of one of its bodies
    float ground_speed; // of the fastest body that holds it and is not dynamic
    bool began_strained, ends_strained;
} mechanism_review_t;

typedef void mechanism_reviewer_fn(const void *context, const mechanism_review_t *review);

void mechanisms_review(const mechanisms_t *mechanisms, const group_view_t *view, const plan_group_t *group,
                       mechanism_reviewer_fn *reviewer, const void *context);

// Stores their forces.
void mechanisms_store(const mechanisms_t *mechanisms, const group_view_t *view, const plan_group_t *group);
