// What the solver's kernels see, and the table that holds one path's.
#pragma once

#include "base/bitset.h"
#include "graph/plan.h"
#include "math/simd.h"
#include "solver/joint_records.h"
#include "solver/settings.h"

// The world's arrays.
typedef struct solver_arrays {
    const body_place_t *places;
    body_dynamics_t *dynamics;
    const body_response_t *responses;
    body_travel_t *travels;
    const link_t *pair_links;
    const pair_pose_t *pair_poses;
    uint32_t pair_count;
    const uint32_t *contact_indices; // by pair
    contact_t *contacts;
    flags_t *touch_changed; // out: pairs whose `touching` is no longer true to the facts
    const link_t *joint_links;
    joint_t *joints;
    joint_axis_t *joint_axes;
    row_t *rows;
} solver_arrays_t;

// In the world's axes, for the whole step.
typedef struct slot_mass {
    alignas(16) vec_t inverse_mass;
    inertia_t inverse_inertia;
    float gravity_scale;
} slot_mass_t;

typedef struct slot_turn {
    alignas(16) rot_t rotation;
} slot_turn_t;

// One group's working memory. The four arrays of bodies are indexed by slot.
typedef struct group_view {
    step_settings_t step;
    solver_arrays_t world;
    const plan_entry_t *entries;
    const uint32_t *bodies; // from FIRST_SLOT on
    uint32_t dynamic_count;
    bool has_constraints;
    float time; // from the step's start to that of this sub-step

    twist_t *velocities;
    twist_t *shifts;    // since the step began; the angular part is the sum of w h
    slot_turn_t *turns; // likewise, as a rotation
    slot_mass_t *masses;
    twist_t *accelerations; // what the force stage adds in this sub-step; null if it has no body here
    char *body_batches, *medium_batches;
    char *batches;
    atomic_bool *bounces; // set by preparing a contact that may bounce
    atomic_bool *rolls;   // and one that resists rolling
} group_view_t;

// The passes over bodies, and over constraints, in the order in which they first run.
typedef enum body_pass {
    BODIES_LOAD,
    BODIES_ACCELERATE,
    BODIES_MOVE,
    BODIES_STORE,
    BODY_PASS_COUNT
} body_pass_t;

typedef enum constraint_pass {
    PASS_PREPARE,
    PASS_WARM,   // applies the last step's forces
    PASS_SOLVE,  // with the springs that remove errors
    PASS_RELAX,  // after the bodies have moved: measures the errors, and takes out the springs' speed
    PASS_REWARM, // corrects a later sub-step's warm start for levers that have turned
    PASS_BOUNCE,
    PASS_STORE,
    CONSTRAINT_PASS_COUNT
} constraint_pass_t;

// For the batches of bodies from `begin` up to `end`.
typedef void body_kernel_fn(const group_view_t *view, uint32_t begin, uint32_t end);
typedef void constraint_kernel_fn(const group_view_t *view, const plan_run_t *run);

typedef struct constraint_kernels {
    size_t (*batch_size)(uint32_t kind);
    constraint_kernel_fn *passes[CONSTRAINT_PASS_COUNT]; // null where there is nothing to do
} constraint_kernels_t;

typedef struct body_kernels {
    size_t batch_size;
    body_kernel_fn *passes[BODY_PASS_COUNT];
} body_kernels_t;

// Picks out the pairs that have moved beyond their allowance, with their present poses. Returns how many.
typedef uint32_t stale_pairs_fn(const solver_arrays_t *world, const uint32_t *pairs, uint32_t count,
                                uint32_t *stale, pair_pose_t *poses);

typedef axis_reading_t read_axis_fn(const joint_state_t *state, ed_joint_axis axis);

typedef struct solver_kernels {
    uint32_t lanes;
    const body_kernels_t *bodies;
    const constraint_kernels_t *constraints[KIND_COUNT];
    stale_pairs_fn *find_stale_pairs;
    read_axis_fn *read_axis;
} solver_kernels_t;

#define DECLARE_SOLVER_KERNELS(id, path) extern const solver_kernels_t DIM_SYMBOL(solver_kernels_##path);
FOR_EACH_PATH(DECLARE_SOLVER_KERNELS)

// The path must be available.
const solver_kernels_t *solver_kernels_for(ed_simd path);
