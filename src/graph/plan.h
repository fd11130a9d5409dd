// How a step's solving is laid out over lanes, caches and threads.
//
// Small islands are packed into groups that fit a core's cache, and one worker takes a group through all its
// sub-steps with no barrier. Islands too big to leave to one worker form shared groups, on which all work
// together, colour by colour. A group's islands all have the same effort.
//
// Results depend on colours and efforts alone, never on the groups. So the plan is no part of the state, it
// may suit the machine, and it is kept for as long as the same constraints hold with the same efforts.
#pragma once

#include "graph/substep_level.h"

// A group numbers its bodies by slot. Slot 0 stands for every body that is still, the dynamic bodies start at
// slot 1, and after them each constraint on a moving kinematic body has its own copy of that body.
enum { STILL_SLOT = 0, FIRST_SLOT = 1 };

// The entries end with this many spare ones, so that a kernel may look ahead for what to prefetch.
enum { PLAN_LOOK_AHEAD = 16 };

// One lane of a batch. A lane with nothing to do repeats an index of its batch, with both slots still.
typedef struct plan_entry {
    uint32_t index;
    uint32_t slot[2];
} plan_entry_t;

// Batches of one kind and colour.
typedef struct plan_run {
    size_t offset; // of its batches in the group's memory
    uint32_t first_entry;
    uint32_t batch_count;
    uint32_t kind;
} plan_run_t;

typedef struct plan_color {
    uint32_t first_run, run_count;
    uint32_t batch_count;
    uint32_t kinds; // a bit for each that it has
    bool overflow;  // its batches have one constraint each, and must be solved in order
} plan_color_t;

typedef struct plan_group {
    uint32_t first_body;    // in `bodies`; that one has FIRST_SLOT
    uint32_t dynamic_count; // of its bodies
    uint32_t body_count;    // with the kinematic copies; `bodies` pads it to whole batches with body 0
    uint32_t first_color, color_count;
    uint32_t first_run, run_count;
    uint32_t first_constraint, constraint_count; // in `order`
    uint32_t kinds;
    uint32_t substep_level;
    size_t batch_bytes; // of all its constraints
} plan_group_t;

// What the plan has to suit.
typedef struct plan_target {
    uint32_t lanes, threads;
    uint32_t group_weight; // about how many bodies and constraints fit a core's cache
    size_t batch_sizes[KIND_COUNT];
} plan_target_t;

typedef struct plan {
    islands_t islands;
    substep_levels_t substep_levels;
    ARRAY(plan_group_t) groups;
    uint32_t shared_count; // the shared groups are the first
    ARRAY(plan_color_t) colors;
    ARRAY(plan_run_t) runs;
    ARRAY(plan_entry_t) entries;
    indices_t bodies;
    indices_t slot_of_body; // by place in the awake list; STILL_SLOT if not dynamic
    indices_t group_of_island;
    indices_t order; // the constraints, group by group
} plan_t;

void plan_register(plan_t *plan, registry_t *scratch);

// The plan has its islands and their efforts. False when out of memory.
bool plan_build(heap_t *heap, plan_t *plan, const workload_t *work, const plan_target_t *target);
