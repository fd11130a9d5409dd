// Which islands need more work than the usual sub-steps, and how much.
//
// A soft constraint is only as stiff as its lighter body's mass over the square of a sub-step, so a body that
// passes on a force F gives in proportion to its stress, F / m. The solver measures each body's, and an
// island takes sub-steps short enough to keep the give small against its bodies' sizes.
//
// Warm starting adds up the corrections of all the sweeps so far. If every sweep goes the same way round the
// contacts of a light body that holds up several heavy ones, a wave runs round them and grows, however short
// the sub-steps are. So such an island is swept both ways: symmetric Gauss-Seidel, whose errors only shrink.
#pragma once

#include "graph/islands.h"

// An effort is a factor and a mode. Effort 0 is the usual.
enum { FACTOR_COUNT = 12, MODE_COUNT = 4, SUBSTEP_LEVEL_COUNT = FACTOR_COUNT * MODE_COUNT };

// How many times shorter than the usual its sub-steps are.
static inline uint32_t substep_factor(uint32_t substep_level) {
    static const uint8_t factors[FACTOR_COUNT] = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64};
    return factors[substep_level % FACTOR_COUNT];
}

static inline bool substep_level_is_symmetric(uint32_t substep_level) {
    return substep_level >= FACTOR_COUNT;
}

// How much of the factor goes into damping contacts and not into stiffening them. Warm starting is a spring
// to a body far heavier than its support, and with no cushion that body bounces.
static inline uint32_t substep_damping_factor(uint32_t substep_level) {
    return 1U << max_u32(substep_level / FACTOR_COUNT, 1) >> 1U;
}

// So many bodies may give so much that only a hub or a joint among them can need any effort.
static inline bool island_is_heap(const island_t *island) {
    return island->body_count > 1024;
}

// Bodies that are jointed in a row, with no branch.
typedef struct strand {
    uint32_t parent;
    uint32_t joint_count; // the body's own
    float mass;           // of all of it, at its root
} strand_t;

// A need is the square of a factor.
typedef struct island_survey {
    float mass;
    float most_force, most_need, weighted_need; // of loose bodies; the last is the sum of force times need
    float most_compliance;                      // of those: need over force
    float most_ratio;                           // of a stress to the one at which sweeps have to be symmetric
    float shared_force;                         // the most through a body with several loads
    float jointed_need, strand_need, haste;
    bool has_hub;
} island_survey_t;

typedef struct substep_levels {
    ARRAY(island_survey_t) surveys; // by island
    ARRAY(strand_t) strands;        // by place in the awake list
    bool has_changed;               // some island's effort, in the last substep_levels_find
} substep_levels_t;

void substep_levels_register(substep_levels_t *substep_levels, registry_t *scratch);

// Sets each island's `effort`. False when out of memory.
bool substep_levels_find(heap_t *heap, substep_levels_t *substep_levels, islands_t *islands,
                         const workload_t *work);
