// Adaptive sub-stepping: which islands need more than the usual sub-steps, and how many. This is what keeps
// high mass ratios stable at contacts, and at joints that close loops.
//
// A soft constraint's stiffness is proportional to m / h^2, for its lighter body's mass m and the sub-step h.
// So a body that transmits a force F deflects in proportion to its stress, F / m. The solver measures each
// body's stress, and an island takes sub-steps short enough to keep the deflections small against its bodies'
// sizes.
//
// Warm starting accumulates the corrections of all the iterations so far. If every iteration goes the same
// way round the contacts of a light body that holds up several heavy ones, a wave runs round them and grows,
// however short the sub-steps are. So such an island is solved in both directions: symmetric Gauss-Seidel,
// whose errors only shrink.
#pragma once

#include "graph/joint_trees.h"

// A sub-step level is mode * FACTOR_COUNT + the index of a factor, and level 0 is the usual. Mode 0 is plain
// Gauss-Seidel, mode 1 is symmetric, and modes 2 and 3 are symmetric with damping factors of 2 and 4.
// An island with a loop of joints through a tree adds LOOPED_LEVELS to that.
enum {
    FACTOR_COUNT = 12,
    MODE_COUNT = 4,
    LOOPED_LEVELS = FACTOR_COUNT * MODE_COUNT,
    SUBSTEP_LEVEL_COUNT = 2 * LOOPED_LEVELS
};

static inline bool substep_level_has_loops(uint32_t substep_level) {
    return substep_level >= LOOPED_LEVELS;
}

// Returns how many times shorter than usual the level's sub-steps are.
static inline uint32_t substep_factor(uint32_t substep_level) {
    static const uint8_t factors[FACTOR_COUNT] = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64};
    return factors[substep_level % FACTOR_COUNT];
}

static inline bool substep_level_is_symmetric(uint32_t substep_level) {
    return substep_level % LOOPED_LEVELS >= FACTOR_COUNT;
}

// Returns the part of the factor that goes into damping contacts and not into stiffening them. At high mass
// ratios warm starting acts as a spring, on which the heavy body would bounce without this damping.
static inline uint32_t substep_damping_factor(uint32_t substep_level) {
    return 1U << max_u32(substep_level % LOOPED_LEVELS / FACTOR_COUNT, 1) >> 1U;
}

// A large pile may deflect so much that only a joint, or a body with many loads, can need extra sub-steps.
static inline bool island_is_large_pile(const island_t *island) {
    return island->body_count > 1024;
}

// The measurements from which an island's level is chosen. A "need" is the square of a sub-step factor, and
// so a multiple of the usual stiffness. A "loose" body has no joint.
typedef struct island_stats {
    float mass;
    float max_force, max_need, weighted_need; // of loose bodies; the last is sum(force * need)
    float max_compliance;                     // of loose bodies: need / force
    float max_ratio;                          // of a stress to the threshold for symmetric solving
    float shared_force;                       // the greatest force through a body with several loads
    float jointed_need, motion_factor;
    uint32_t tree_count;
    float heap_allowance; // for that many trees
    bool has_loops;
    bool has_hub; // a stressed body has LOADS_MANY
} island_stats_t;

typedef struct substep_levels {
    ARRAY(island_stats_t) stats; // by island
    bool has_changed;            // the last substep_levels_find changed an island's level
} substep_levels_t;

void substep_levels_register(substep_levels_t *substep_levels, registry_t *scratch);

// Sets each island's `substep_level`. Returns false when out of memory.
bool substep_levels_find(heap_t *heap, substep_levels_t *substep_levels, islands_t *islands,
                         const joint_trees_t *trees, const workload_t *work);
