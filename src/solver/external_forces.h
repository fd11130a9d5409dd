// The force stage: gameplay's forces, asked for anew in every sub-step and applied implicitly.
//
// A force held for a whole step makes a float gain energy, and an explicit one makes a light body explode. So
// a source also says how its force varies, and the body's velocity v changes by dv in
//
//     (M + added_mass + h damping + h^2 stiffness) dv = h (M a + force - h stiffness v),
//
// where a is the acceleration that gravity and the user's forces give. Constraints see the body's own mass.
#pragma once

#include "solver/kernels.h"

// A body at the start of a sub-step.
typedef struct body_sample {
    pose_t center; // of mass, with the body's rotation
    twist_t velocity;
    twist_t acceleration; // that gravity and the user's forces give
    slot_mass_t mass;     // as the body is turned now
    uint32_t body;
    float sub_step; // its length
} body_sample_t;

// The acceleration that a force gives.
static inline twist_t acceleration_from_force(const slot_mass_t *mass, twist_t force) {
    return (twist_t){vec_mul(mass->inverse_mass, force.linear),
                     inertia_apply(mass->inverse_inertia, force.angular)};
}

// In the world's axes, about the centre of mass. The matrices are symmetric and not negative. Their rows and
// columns are the linear axes and then the angular ones.
typedef struct external_force {
    twist_t force;
    float stiffness[DOFS][DOFS]; // minus the change of `force` with displacement
    float damping[DOFS][DOFS];   // minus its change with velocity
    float added_mass[DOFS][DOFS];
} external_force_t;

typedef struct force_query {
    const body_sample_t *sample;
    external_force_t *sum; // add to it: other sources may have been first
    uint32_t item;         // as in the request
} force_query_t;

// `time` is from the step's start. It runs on many threads at once, for different bodies, and its answer for
// one query must not depend on which others come with it.
typedef void force_generator_fn(void *context, const force_query_t *queries, uint32_t count, float time);

typedef struct force_generator {
    force_generator_fn *evaluate;
    void *context;
} force_generator_t;

// That a source acts on an awake dynamic body in this step. A body's requests must be in the order of their
// sources, which is the order in which their loads are summed.
typedef struct force_request {
    uint32_t body, generator, item;
} force_request_t;

typedef struct external_forces {
    const force_generator_t *generators;
    uint32_t generator_count;
    ARRAY(force_request_t) requests;
    keys_t order, spare_keys; // the body's place among the plan's bodies, and the request
} external_forces_t;

void external_forces_register(external_forces_t *forces, registry_t *scratch);

// Lines the requests up with the plan. False when out of memory.
bool external_forces_sort(heap_t *heap, external_forces_t *forces, const plan_t *plan,
                          const uint32_t *awake_of_body);

// Fills `view->accelerations` for the group's bodies from `begin` up to `end`, which count from 0.
void external_forces_evaluate(const external_forces_t *forces, const group_view_t *view,
                              const plan_group_t *group, uint32_t begin, uint32_t end, float time);

// The first request, in `order`, for a body at or after this place among the plan's bodies.
static inline uint32_t external_forces_from(const external_forces_t *forces, uint32_t body_index) {
    uint32_t low = 0;
    for (uint32_t high = forces->order.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (forces->order.data[middle] >> 32 < body_index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
