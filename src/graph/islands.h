// Simulation islands: the sets of awake dynamic bodies that contacts and joints connect.
//
// Contacts change far more often than joints do. So the sets that joints alone connect, called assemblies,
// are kept, and islands are made of those.
//
// An "awake index" is a body's index in the step's list of awake bodies.
#pragma once

#include "graph/colors.h"

// An edge that is to be solved in this step, with its bodies as awake indices.
typedef struct constraint {
    uint32_t index;    // among the edges of its kind
    uint32_t awake[2]; // NO_INDEX for a body that is not awake, and so stands still
    uint8_t kind, color;
    bool is_in_tree; // see graph/joint_trees.h
} constraint_t;

typedef ARRAY(constraint_t) constraints_t;

typedef struct island {
    uint32_t body_count;
    uint32_t constraint_count;
    uint32_t substep_level; // see graph/substep_level.h
    bool has_joints;
} island_t;

// A body with no joint is an assembly too.
typedef struct assembly {
    uint32_t body_count, joint_count;
} assembly_t;

typedef struct islands {
    indices_t of_body;          // a table for value_at_body; NO_INDEX for a body that is not dynamic
    ARRAY(island_t) list;       // in the order of their first bodies
    indices_t assembly_of_body; // these two likewise
    ARRAY(assembly_t) assemblies;
    bool has_kinematic; // some awake body is not dynamic
} islands_t;

// Classes of how many loads a body bears. A load is a neighbour of about the body's own mass, or more.
enum { LOADS_NONE, LOADS_FEW, LOADS_SEVERAL, LOADS_MANY };

// A body's recent stress, as measured by the solver. The value rises at once, falls slowly, and changes only
// in large steps, so it is constant while the body rests.
typedef struct body_stress {
    float value;           // m/s^2: the force that passes through the body, over its mass
    uint8_t loads;         // a LOADS_ class
    uint8_t motion_factor; // the sub-step factor that its curved path or fast spin needs
} body_stress_t;

// A body's mass, its least and greatest dimensions, and its stress. The first three are positive.
typedef struct mass_and_size {
    float mass, thickness, length;
    body_stress_t stress;
} mass_and_size_t;

// The bodies and constraints that the solver has to process in a step.
typedef struct workload {
    const uint32_t *awake_bodies;
    uint32_t awake_count;
    const color_set_t *color_sets; // by body; they also tell which bodies are dynamic
    const constraint_t *constraints;
    uint32_t constraint_count;
    uint32_t joint_count;     // the joints are the first of the constraints
    const uint32_t *assessed; // the awake indices of the bodies whose islands may need extra sub-steps
    uint32_t assessed_count;
    const mass_and_size_t *masses_and_sizes; // by awake index; set only for assessed bodies
    float gravity; // the magnitude of gravity, which turns a stress into a mass ratio; never 0
} workload_t;

void islands_register(islands_t *islands, registry_t *scratch);

// Finds the assemblies of the workload's bodies and joints. Returns false when out of memory.
bool islands_assemble(heap_t *heap, islands_t *islands, const workload_t *work);

// Finds the islands of a workload whose bodies and joints are those that were last assembled.
void islands_find(islands_t *islands, const workload_t *work);

// Reads a table by awake index. It has one more value after its last, for NO_INDEX, so no branch is needed.
static inline uint32_t value_at_body(const indices_t *table, uint32_t awake) {
    ASSERT(table->count < table->capacity);
    return table->data[min_u32(awake, table->count)];
}

static inline uint32_t island_at(const islands_t *islands, uint32_t awake) {
    return value_at_body(&islands->of_body, awake);
}

// Every constraint has a dynamic body, and NO_INDEX is greater than any island, so the minimum is its island.
static inline uint32_t island_of_constraint(const islands_t *islands, const constraint_t *constraint) {
    return min_u32(island_at(islands, constraint->awake[0]), island_at(islands, constraint->awake[1]));
}
