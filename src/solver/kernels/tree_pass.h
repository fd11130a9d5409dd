// One pass over a forest, and the sweeps that each of its trees needs in it.
#pragma once

#include "solver/kernels/tree_batch.h"

// A joint that breaks may take sweeps beyond the usual number.
enum { MAX_SWEEPS = 6, MAX_BREAKING_SWEEPS = 16 };

typedef struct forest_pass {
    const group_view_t *view;
    const forest_t *forest;
    tree_pass_t pass;
    nodes_t *first, *end; // its batches
    uint32_t sweep;
    uint64_t unsettled; // the trees that need the next sweep, as in nodes_t.trees
    bool has_supports;
} forest_pass_t;

#define FOR_EACH_BATCH(nodes, job) for (nodes_t * (nodes) = (job)->first; (nodes) < (job)->end; ++(nodes))

FORCE_INLINE bool moves_bodies(tree_pass_t pass) {
    return pass == TREES_WARM_START || pass == TREES_SOLVE;
}

FORCE_INLINE tree_state_t *state_of_lane(const nodes_t *nodes, int lane) {
    return &nodes->view->tree_states[nodes->links[lane].tree];
}

// Returns the lanes whose trees need the sweep with this number.
static inline mask_t lanes_needing(const nodes_t *nodes, uint32_t sweep) {
    bool flags[LANES];
    EACH(i, LANES) flags[i] = state_of_lane(nodes, i)->sweeps > sweep;
    return lanes_where(flags);
}

// Asks for a sweep of the trees of some lanes.
static inline void ask_for_sweep(forest_pass_t *job, const nodes_t *nodes, uint32_t lanes, uint32_t sweep) {
    for (uint32_t bits = lanes & ((1U << nodes->run->count) - 1); bits; bits &= bits - 1) {
        state_of_lane(nodes, (int)lowest_bit(bits))->sweeps = sweep + 1;
        job->unsettled |= tree_bit(nodes->links[lowest_bit(bits)].tree);
    }
}

static inline void raise_most(const nodes_t *nodes, lane_t lanes) {
    float values[LANES];
    lane_store(values, lanes);
    for (int i = 0; i < nodes->run->count; ++i)
        state_of_lane(nodes, i)->most = max_float(values[i], state_of_lane(nodes, i)->most);
}

static inline lane_t most_of_trees(const nodes_t *nodes) {
    float values[LANES];
    EACH(i, LANES) values[i] = state_of_lane(nodes, i)->most;
    return lane_load(values);
}

// ---- In tree_breaking.c

#define forest_break_joints PATH_SYMBOL(forest_break_joints)

// Cuts short the impulses of the joints that the last sweep has overloaded, and asks for another.
void forest_break_joints(forest_pass_t *job);
