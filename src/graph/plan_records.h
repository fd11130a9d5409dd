// The records of the solver's plan: see plan.h.
#pragma once

#include "graph/substep_level.h"
#include "graph/tree_plan.h"

// A group numbers its bodies by slot. Slot 0 stands for every body that is still, the dynamic bodies start at
// slot 1, and after them each constraint on a moving kinematic body has its own copy of that body.
enum { STILL_SLOT = 0, FIRST_SLOT = 1 };

// The entries end with this many spare ones, so that a kernel may read ahead to prefetch.
enum { PLAN_LOOK_AHEAD = 16 };

// One lane of a batch. A padding lane repeats a constraint index of its batch, with STILL_SLOT for both
// bodies.
typedef struct plan_entry {
    uint32_t index;
    uint32_t slot[2];
} plan_entry_t;

// A run of batches of one kind and one colour.
typedef struct plan_run {
    size_t offset; // of its batches in the group's memory
    uint32_t first_entry;
    uint32_t batch_count;
    uint32_t kind;
} plan_run_t;

typedef struct plan_color {
    uint32_t first_run, run_count;
    uint32_t batch_count;
    uint32_t kinds; // a bit for each kind of constraint in the colour
    bool overflow;  // the overflow colour: each batch has one constraint, and they are solved in order
} plan_color_t;

typedef struct plan_group {
    uint32_t first_body;    // the index in `bodies` of the body in FIRST_SLOT
    uint32_t dynamic_count; // the number of dynamic bodies
    uint32_t body_count;    // with the kinematic copies; `bodies` pads it to whole batches with body 0
    uint32_t slot_count;    // what `body_count` will be once the plan is built
    uint32_t first_color, color_count;
    uint32_t first_run, run_count;
    uint32_t constraint_count;
    uint32_t kinds; // of those that are not in trees
    uint32_t first_forest, forest_count;
    uint32_t first_node_run, node_run_count;
    uint32_t first_tree, tree_count; // in the tree plan's `order`
    uint32_t first_support, support_count;
    uint32_t substep_level;
    size_t batch_bytes; // of all its constraints
} plan_group_t;

// The machine that the plan is made for.
typedef struct plan_target {
    uint32_t lanes, threads;
    uint32_t group_weight; // about how many bodies and constraints fit a core's cache
    size_t batch_sizes[KIND_COUNT];
    uint32_t contact_kinds;
    size_t (*node_batch_size)(const node_run_t *run);
} plan_target_t;

typedef struct plan {
    islands_t islands;
    joint_trees_t joint_trees;
    tree_shapes_t tree_shapes;
    substep_levels_t substep_levels;
    tree_plan_t trees;
    ARRAY(plan_group_t) groups;
    uint32_t shared_count; // the shared groups are the first
    ARRAY(plan_color_t) colors;
    ARRAY(plan_run_t) runs;
    ARRAY(plan_entry_t) entries;
    indices_t bodies;
    indices_t slot_of_body; // a table for value_at_body; NO_INDEX for a kinematic body
    indices_t group_of_island;
    indices_t buckets;              // for each group, kind and colour
    indices_t bucket_of_constraint; // from the first that is in no tree
} plan_t;

#define FOR_EACH_GROUP(group, plan)                                                                          \
    for (plan_group_t * (group) = (plan)->groups.data; (group) < (plan)->groups.data + (plan)->groups.count; \
         ++(group))

static inline plan_group_t *group_of_island(const plan_t *plan, uint32_t island) {
    return &plan->groups.data[plan->group_of_island.data[island]];
}

// ---- While a plan is being built

typedef struct planner {
    heap_t *heap;
    plan_t *plan;
    const workload_t *work;
    const plan_target_t *target;
} planner_t;

// Returns the slot of a constraint's body. A kinematic body gets a new copy.
static inline uint32_t slot_for(const planner_t *planner, const indices_t *slot_of_body, uint32_t awake,
                                plan_group_t *group) {
    const uint32_t slot = value_at_body(slot_of_body, awake);
    if (slot != NO_INDEX) return slot;
    ASSERT(group->body_count < group->slot_count);
    planner->plan->bodies.data[group->first_body + group->body_count] = planner->work->awake_bodies[awake];
    return FIRST_SLOT + group->body_count++;
}
