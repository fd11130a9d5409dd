// What the parts of the planner share.
#pragma once

#include "graph/plan.h"

typedef struct planner {
    heap_t *heap;
    plan_t *plan;
    const workload_t *work;
    const plan_target_t *target;
} planner_t;

// Returns the slot of a constraint's body. A kinematic body gets a new copy.
static inline uint32_t slot_for(const planner_t *planner, plan_group_t *group, uint32_t awake) {
    if (awake == NO_INDEX) return STILL_SLOT;
    const uint32_t slot = planner->plan->slot_of_body.data[awake];
    if (slot != STILL_SLOT) return slot;
    planner->plan->bodies.data[group->first_body + group->body_count] = planner->work->awake_bodies[awake];
    return FIRST_SLOT + group->body_count++;
}
