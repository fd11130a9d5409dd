// Islands: the sets of awake dynamic bodies that constraints connect.
#pragma once

#include "graph/colors.h"

// A link that is to be solved, with its bodies as places in the list of awake bodies.
typedef struct constraint {
    uint32_t index;    // among the links of its kind
    uint32_t awake[2]; // NO_INDEX for a body that is not awake, and so stands still
    uint8_t kind, color;
} constraint_t;

typedef struct island {
    uint32_t body_count;
    uint32_t constraint_count;
    uint32_t substep_level; // see effort.h
} island_t;

typedef struct islands {
    indices_t of_body;    // by place in the awake list; NO_INDEX for a body that is not dynamic
    ARRAY(island_t) list; // in the order of their first bodies
} islands_t;

// How many bodies of about its own mass, or more, press on a body.
enum { LOADS_NONE, LOADS_FEW, LOADS_SEVERAL, LOADS_MANY };

// What the solver has lately measured of a body. It rises at once and falls slowly, and only by large steps,
// so it stays the same while the body rests.
typedef struct body_stress {
    float value; // the force that passes through it, over its mass
    uint8_t loads;
    uint8_t haste; // the factor that its turning asks for
} body_stress_t;

// A body's mass, and its least and greatest sizes. All are positive.
typedef struct mass_and_size {
    float mass, thickness, length;
    body_stress_t strain;
} mass_and_size_t;

// What the solver has to do in a step.
typedef struct workload {
    const uint32_t *awake_bodies;
    uint32_t awake_count;
    const color_set_t *color_sets; // by body; they tell which are dynamic
    const constraint_t *constraints;
    uint32_t constraint_count;
    uint32_t first_joint;     // they are the last of the constraints
    const uint32_t *assessed; // the places in the awake list of the bodies of islands that may need effort
    uint32_t assessed_count;
    const mass_and_size_t *masses_and_sizes; // by place in the awake list, for those alone
    float gravity; // the size of it, by which a stress tells a ratio of masses; never 0
} workload_t;

void islands_register(islands_t *islands, registry_t *scratch);

// False when out of memory.
bool islands_find(heap_t *heap, islands_t *islands, const workload_t *work);

static inline uint32_t island_at(const islands_t *islands, uint32_t awake) {
    return awake == NO_INDEX ? NO_INDEX : islands->of_body.data[awake];
}

// Every constraint has a dynamic body, and NO_INDEX is above every island.
static inline uint32_t island_of_constraint(const islands_t *islands, const constraint_t *constraint) {
    return min_u32(island_at(islands, constraint->awake[0]), island_at(islands, constraint->awake[1]));
}
