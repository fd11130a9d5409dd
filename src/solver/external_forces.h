// External forces from force generators, evaluated in every sub-step and integrated by linearised implicit
// Euler.
//
// A force held for a whole step makes a floating body gain energy, and an explicit one makes a light body
// explode. So a generator also gives its force's derivatives, and the body's velocity v changes by dv in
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
    slot_mass_t mass;     // at the body's present rotation
    uint32_t body;
    float sub_step; // its length
} body_sample_t;

// Returns M^-1 force.
static inline twist_t acceleration_from_force(const slot_mass_t *mass, twist_t force) {
    return (twist_t){vec_mul(mass->inverse_mass, force.linear),
                     inertia_apply(mass->inverse_inertia, force.angular)};
}

// A force and its derivatives, in the world's axes and about the centre of mass. The matrices are symmetric
// and positive semi-definite. Their rows and columns are the linear axes and then the angular ones.
typedef struct external_force {
    twist_t force;
    float stiffness[DOFS][DOFS]; // minus the change of `force` with displacement
    float damping[DOFS][DOFS];   // minus its change with velocity
    float added_mass[DOFS][DOFS];
} external_force_t;

typedef struct force_query {
    const body_sample_t *sample;
    external_force_t *sum; // add to it: other generators may have been first
    uint32_t item;         // as in the request
} force_query_t;

// Adds a generator's forces, at `time` from the step's start. It runs on many threads at once, for different
// bodies, and its answer for one query must not depend on which others come with it.
typedef void force_generator_fn(void *context, const force_query_t *queries, uint32_t count, float time);

typedef struct force_generator {
    force_generator_fn *evaluate;
    void *context;
} force_generator_t;

// Says that a generator acts on an awake dynamic body in this step. A body's requests must be in the order of
// their generators, which is the order in which their forces are summed.
typedef struct force_request {
    uint32_t body, generator, item;
} force_request_t;

typedef struct external_forces {
    const force_generator_t *generators;
    uint32_t generator_count;
    ARRAY(force_request_t) requests;
    keys_t order, spare_keys; // the body's index in the plan's `bodies`, and the request
} external_forces_t;

void external_forces_register(external_forces_t *forces, registry_t *scratch);

// Sorts the requests into the plan's order of bodies. Returns false when out of memory.
bool external_forces_sort(heap_t *heap, external_forces_t *forces, const plan_t *plan,
                          const uint32_t *awake_of_body);

// Fills `view->accelerations` for the group's bodies from `begin` up to `end`, which count from 0.
void external_forces_evaluate(const external_forces_t *forces, const group_view_t *view,
                              const plan_group_t *group, uint32_t begin, uint32_t end, float time);

// Returns the index in `order` of the first request for a body at or after this index in the plan's `bodies`.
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
