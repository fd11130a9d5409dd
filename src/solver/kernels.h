// The interface of the solver's SIMD kernels: the arrays that they see, their passes, and each path's table
// of them.
#pragma once

#include "base/bitset.h"
#include "graph/plan.h"
#include "math/simd.h"
#include "solver/joint_records.h"
#include "solver/settings.h"
#include "solver/tree_records.h"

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
    flags_t *touch_changed; // out: the pairs that have begun or ceased to touch
    const graph_edge_t *joint_edges;
    const edge_list_t *joint_lists; // by body
    const uint32_t *awake_of_body;
    joint_t *joints;
    joint_axis_t *joint_axes;
    joint_drive_t *joint_drives;
    struct coupling *couplings;
    row_t *rows;
} solver_arrays_t;

// A body's inverse mass and inverse inertia in the world's axes, as the step began.
typedef struct slot_mass {
    alignas(16) vec_t inverse_mass;
    inertia_t inverse_inertia;
    float gravity_scale;
    float spin_class; // 2 for a slender body, 1 for another gyroscopic one, or else 0: see 3d/spin.h
} slot_mass_t;

typedef struct slot_rotation {
    alignas(16) rot_t rotation;
} slot_rotation_t;

// A slender body's long axis as the step began, and the change in it since. Both are zero for other bodies.
typedef struct slot_tilt {
    alignas(16) vec_t axis;
    vec_t change;
    float is_far; // 1 once the body has rotated so far that its contacts need updating
} slot_tilt_t;

// Sums over a body's constraints in the last sub-step, for adaptive sub-stepping.
typedef struct slot_stress {
    float impulse;       // the magnitudes of their impulses
    float contact_share; // this body's fraction of the two inverse masses, at each loaded contact
    uint32_t free_tree;  // the number of the body's tree of joints if that has none to the ground, or else 0
} slot_stress_t;

// The change in a body's velocity from one round of impacts.
typedef struct slot_impact {
    alignas(16) vec_t linear;
    angular_t angular;
    float time_left; // in the sub-step, after the earliest impact
} slot_impact_t;

// Flags that the kernels set for a group. They only let passes skip work that no lane needs, and change no
// result.
enum {
    GROUP_HAS_RESTITUTION = 1,        // in some contact
    GROUP_HAS_ROLLING_RESISTANCE = 2, // in some contact
    GROUP_UPDATES_CONTACTS = 4,       // see kernels/contact_update.c
    GROUP_HAS_WORK_LEFT = 8,          // the last pass has not converged
    GROUP_HAS_DIVERGED = 16,          // some body: see divergence.h
    GROUP_HAS_LEAPT = 32              // some body: see jams.h
};

// What becomes of a body's step. Unless it is SOLVED, its constraints store nothing.
enum {
    SOLVED,
    JAMMED,  // see jams.h
    HELD,    // its island has diverged, so it does not move in this step
    SUSPECT, // held, and it may be the cause
    BLAMED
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
    slot_rotation_t *rotations; // since the step began; null if nothing needs them
    slot_mass_t *masses;
    twist_t *accelerations; // from force generators, in this sub-step; null if none acts here
    slot_tilt_t *tilts;     // null without GROUP_UPDATES_CONTACTS
    twist_t *corrections;   // to the next warm start, for updated contacts; null like `tilts`
    slot_impact_t *impacts; // null without GROUP_HAS_RESTITUTION
    slot_stress_t *stresses;
    bool *strained;           // by a joint that is in no tree; null unless the group has both kinds
    float *cold_starts;       // such as BODY_STARTS_COLD, or 0
    uint8_t *outcomes;        // such as SOLVED; set once the sub-steps are over
    bool has_applied_impacts; // in this sub-step
    char *body_batches, *medium_batches;
    char *batches;
    const tree_plan_t *trees;
    uint32_t first_node_run;
    const plan_run_t *runs; // the plan's
    const support_link_t *support_links;
    support_record_t *support_records;
    void *nodes;                 // see forest_kernels_t
    node_record_t *node_records; // by node
    tree_state_t *tree_states;   // by tree
    atomic_uint *flags;
} group_view_t;

// Returns false for a padding lane.
FORCE_INLINE bool entry_is_used(const plan_entry_t *entry) {
    return entry->slot[0] != STILL_SLOT || entry->slot[1] != STILL_SLOT;
}

FORCE_INLINE contact_t *contact_of_entry(const group_view_t *view, const plan_entry_t *entry) {
    return &view->world.contacts[view->world.contact_indices[entry->index]];
}

static inline uint32_t body_in_slot(const group_view_t *view, uint32_t slot) {
    return view->bodies[slot - FIRST_SLOT];
}

// Returns the arm by which a spin counts as a speed. A ball, or a body with no shape, has no reach of its
// own.
static inline float reach_of_slot(const group_view_t *view, uint32_t slot) {
    return max_float(view->world.transforms[body_in_slot(view, slot)].reach, 0.25F);
}

// Returns the mass by which a kinetic energy counts as a speed. A body that is locked in place has only its
// inertia.
static inline float moving_mass_of_slot(const group_view_t *view, uint32_t slot) {
    const float inverse_mass = vec_largest(view->masses[slot].inverse_mass);
    const float reach = reach_of_slot(view, slot);
    const angular_t inverse_moments = view->world.masses[body_in_slot(view, slot)].inverse_moments;
    return 1 / (inverse_mass > 0 ? inverse_mass : angular_length(inverse_moments) * reach * reach);
}

static inline bool slot_has_failed(const group_view_t *view, uint32_t slot) {
    return view->outcomes[slot] != SOLVED;
}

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
    PASS_FIND_IMPACTS, // these three are one round of kernels/contact_restitution.c
    PASS_SOLVE_IMPACTS,
    PASS_IMPACT_FRICTION,
    PASS_WARM_START, // applies the last step's forces
    PASS_COLD_START, // takes back those that are stale
    PASS_SOLVE_BACK, // the _BACK passes reverse the order, for symmetric Gauss-Seidel
    PASS_SOLVE,      // with soft constraints, whose bias removes position error
    PASS_RELAX,      // after position integration: measures the errors, and solves with no bias
    PASS_RELAX_BACK,
    PASS_CORRECT_WARM_START, // in later sub-steps, for joints whose Jacobians have changed
    PASS_STORE,
    CONSTRAINT_PASS_COUNT
} constraint_pass_t;

// The passes over trees of joints, which follow those over the other constraints.
typedef enum tree_pass {
    TREES_LOAD,
    TREES_SOLVE_IMPACTS,
    TREES_WARM_START, // solves them before the first sub-step's contacts, which later ones need not
    TREES_COLD_START, // takes that back where the contacts' warm start is stale
    TREES_SOLVE,
    TREES_RELAX,
    TREES_STORE
} tree_pass_t;

typedef struct forest_kernels {
    size_t nodes_size; // of what they keep beside each batch
    size_t (*batch_size)(const node_run_t *run);
    void (*run_pass)(const group_view_t *view, const forest_t *forest, tree_pass_t pass);
} forest_kernels_t;

// A body kernel works on the batches from `begin` up to `end`.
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

// Lists the pairs that have moved beyond their recycle distance, with their present poses. Returns how many.
typedef uint32_t stale_pairs_fn(const solver_arrays_t *world, const uint32_t *pairs, uint32_t count,
                                uint32_t *stale, pair_pose_t *poses);

typedef axis_reading_t read_axis_fn(const joint_state_t *state, ed_joint_axis axis);

typedef struct solver_kernels {
    uint32_t lanes;
    const body_kernels_t *bodies;
    const constraint_kernels_t *constraints[KIND_COUNT];
    const forest_kernels_t *trees;
    stale_pairs_fn *find_stale_pairs;
    read_axis_fn *read_axis;
} solver_kernels_t;

#define DECLARE_SOLVER_KERNELS(id, path) extern const solver_kernels_t DIM_SYMBOL(solver_kernels_##path);
FOR_EACH_PATH(DECLARE_SOLVER_KERNELS)

// Returns the kernels of a path, which must be available.
const solver_kernels_t *solver_kernels_for(ed_simd path);
