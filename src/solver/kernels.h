// What the solver's kernels see, and the table that holds one path's.
#pragma once

#include "base/bitset.h"
#include "graph/plan.h"
#include "math/simd.h"
#include "solver/joint_records.h"
#include "solver/settings.h"

// The world's arrays.
typedef struct solver_arrays {
    const body_transform_t *transforms;
    body_dynamics_t *dynamics;
    const body_mass_t *masses;
    body_delta_t *deltas;
    const graph_edge_t *pair_edges;
    const pair_pose_t *pair_poses;
    uint32_t pair_count;
    const uint32_t *contact_indices; // by pair
    contact_t *contacts;
    flags_t *touch_changed; // out: pairs whose `touching` is no longer true to the facts
    const graph_edge_t *joint_edges;
    const edge_list_t *joint_lists; // by body
    joint_t *joints;
    joint_axis_t *joint_axes;
    row_t *rows;
} solver_arrays_t;

// In the world's axes, for the whole step.
typedef struct slot_mass {
    alignas(16) vec_t inverse_mass;
    inertia_t inverse_inertia;
    float gravity_scale;
    float spin_class; // 2 if it is slender, 1 if its inertia turns with it otherwise, or 0: see 3d/spin.h
} slot_mass_t;

typedef struct slot_rotation {
    alignas(16) rot_t rotation;
} slot_rotation_t;

// The long axis of a slender body as the step began, and how its end has moved since. Zeros for other bodies.
typedef struct slot_tilt {
    alignas(16) vec_t axis;
    vec_t change;
    float is_far; // 1 once contacts have to follow it
} slot_tilt_t;

// Sums over a body's constraints, in the last sub-step.
typedef struct slot_stress {
    float impulse;       // of their sizes
    float contact_share; // of the share of each pressing contact's give that is this body's
} slot_stress_t;

// What the impacts of one round of bouncing do to a body.
typedef struct slot_impact {
    alignas(16) vec_t linear;
    angular_t angular;
    float time_left; // of the sub-step, after the first of them
} slot_impact_t;

// What the kernels find out about a group. Only work that some lane needs depends on these, never a result.
enum {
    GROUP_HAS_RESTITUTION = 1,        // a contact has restitution
    GROUP_HAS_ROLLING_RESISTANCE = 2, // one resists rolling
    GROUP_UPDATES_CONTACTS = 4,       // one may have to follow a turning body
    GROUP_HAS_WORK_LEFT = 8           // the last pass has left work for the next
};

// One group's working memory. The arrays of bodies are indexed by slot.
typedef struct group_view {
    step_settings_t step;
    solver_arrays_t world;
    const plan_entry_t *entries;
    const uint32_t *bodies; // from FIRST_SLOT on
    uint32_t dynamic_count;
    bool has_constraints;
    float time; // from the step's start to that of this sub-step

    twist_t *velocities;
    twist_t *translations;      // since the step began; the angular part is the sum of w h
    slot_rotation_t *rotations; // likewise, as a rotation
    slot_mass_t *masses;
    twist_t *accelerations; // what the force stage adds in this sub-step; null if it has no body here
    slot_tilt_t *tilts;     // null unless the group follows
    twist_t *corrections;   // likewise: what the next warm start lacks, since contacts have followed
    slot_impact_t *impacts;
    slot_stress_t *stresses;
    float *cold_starts;       // 1 for a body whose warm start is a blow: see contact_cool.c
    bool has_applied_impacts; // in this sub-step
    char *body_batches, *medium_batches;
    char *batches;
    atomic_uint *flags;
} group_view_t;

static inline bool group_has(const group_view_t *view, uint32_t flag) {
    return atomic_load_explicit(view->flags, memory_order_relaxed) & flag;
}

static inline void group_set(const group_view_t *view, uint32_t flag) {
    if (!group_has(view, flag)) atomic_fetch_or_explicit(view->flags, flag, memory_order_relaxed);
}

// The passes over bodies, and over constraints, in the order in which they first run.
typedef enum body_pass {
    BODIES_LOAD,
    BODIES_APPLY_IMPACTS,
    BODIES_INTEGRATE_VELOCITIES,
    BODIES_CHECK_WARM_START,
    BODIES_INTEGRATE_POSITIONS,
    BODIES_STORE,
    BODY_PASS_COUNT
} body_pass_t;

typedef enum constraint_pass {
    PASS_PREPARE,
    PASS_FIND_IMPACTS, // these three are a round of bouncing: see kernels/contact_bounce.c
    PASS_SOLVE_IMPACTS,
    PASS_IMPACT_FRICTION,
    PASS_WARM_START, // applies the last step's forces
    PASS_COLD_START, // takes back those that would be a blow
    PASS_SOLVE_BACK, // these two go from the last contact to the first: see graph/substep_level.h
    PASS_SOLVE,      // with the springs that remove errors
    PASS_RELAX,      // after the bodies have moved: measures the errors, and takes out the springs' speed
    PASS_RELAX_BACK,
    PASS_CORRECT_WARM_START, // corrects a later sub-step's warm start for levers that have turned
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
