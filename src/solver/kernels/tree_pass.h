// One pass over a forest, and the sweeps that each of its trees needs in it.
#pragma once

#include "solver/kernels/tree_batch.h"

// The guess and the tensions are improved for MAX_GUESSES sweeps, and the active set for MAX_SWEEPS. A joint
// that breaks may take more.
enum { MAX_GUESSES = 8, MAX_SWEEPS = 16, MAX_BREAKING_SWEEPS = 28 };

typedef struct forest_pass {
    const group_view_t *view;
    const forest_t *forest;
    tree_pass_t pass;
    nodes_t *first, *end; // its batches
    uint32_t sweep;
    uint64_t unsettled; // the trees that need the next sweep, as in nodes_t.trees
    uint64_t changed;   // those of them whose inertias may have changed
    uint64_t supported; // the trees with supports in this pass
} forest_pass_t;

#define FOR_EACH_BATCH(nodes, job) for (nodes_t * (nodes) = (job)->first; (nodes) < (job)->end; ++(nodes))

FORCE_INLINE bool moves_bodies(tree_pass_t pass) {
    return pass == TREES_WARM_START || pass == TREES_SOLVE;
}

FORCE_INLINE bool can_break(const nodes_t *nodes) {
    return nodes->rows && nodes->rows->can_break;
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
static inline void ask_for_sweep(forest_pass_t *job, const nodes_t *nodes, uint32_t lanes, uint32_t sweep,
                                 uint32_t fault) {
    for (uint32_t bits = lanes & ((1U << nodes->run->count) - 1); bits; bits &= bits - 1) {
        tree_state_t *state = state_of_lane(nodes, (int)lowest_bit(bits));
        state->fault = state->sweeps > sweep ? max_u32(state->fault, fault) : fault;
        state->sweeps = sweep + 1;
        job->unsettled |= tree_bit(nodes->links[lowest_bit(bits)].tree);
        if (fault != WRONG_GUESS || nodes->run->grounded >> lowest_bit(bits) & 1U)
            job->changed |= tree_bit(nodes->links[lowest_bit(bits)].tree);
    }
}

// Asks for another, since this one was wrong.
static inline void fault_sweep(forest_pass_t *job, const nodes_t *nodes, uint32_t lanes, uint32_t fault) {
    ask_for_sweep(job, nodes, lanes, job->sweep + 1, fault);
}

static inline void forest_clear_most(const forest_pass_t *job) {
    for (uint32_t i = 0; i < job->forest->tree_count; ++i)
        job->view->tree_states[job->forest->first_tree + i].most = 0;
}

static inline void forest_clear_marks(const forest_pass_t *job) {
    for (uint32_t i = 0; i < job->forest->tree_count; ++i)
        job->view->tree_states[job->forest->first_tree + i].is_marked = false;
}

static inline void raise_most(const nodes_t *nodes, lane_t lanes) {
    float values[LANES];
    lane_store(values, lanes);
    for (int i = 0; i < LANES && i < nodes->run->count; ++i)
        state_of_lane(nodes, i)->most = max_float(values[i], state_of_lane(nodes, i)->most);
}

static inline lane_t most_of_trees(const nodes_t *nodes) {
    float values[LANES];
    EACH(i, LANES) values[i] = state_of_lane(nodes, i)->most;
    return lane_assemble(values);
}

// ---- In tree_breaking.c

#define forest_break_joints PATH_SYMBOL(forest_break_joints)

// Cuts short the impulses of the joints that the last sweep has overloaded, and asks for another.
void forest_break_joints(forest_pass_t *job);

// ---- In tree_masses.c

#define forest_soften_loops PATH_SYMBOL(forest_soften_loops)

// Sets each ground loop's `lock_softening`, once the nodes are loaded.
void forest_soften_loops(const forest_pass_t *job);

// ---- In tree_cold_start.c

#define forest_start_cold PATH_SYMBOL(forest_start_cold)

// Takes back the warm start of each tree that it would throw, and marks its bodies for their contacts.
void forest_start_cold(const forest_pass_t *job);

// ---- In tree_momentum.c

#define forest_return_momentum PATH_SYMBOL(forest_return_momentum)

// Gives each free tree back the momentum that its added inertia has taken in the step.
void forest_return_momentum(const forest_pass_t *job);

// ---- In tree_energy.c

#define nodes_find_strain PATH_SYMBOL(nodes_find_strain)
#define forest_mark_strained PATH_SYMBOL(forest_mark_strained)
#define forest_limit_strained PATH_SYMBOL(forest_limit_strained)
#define forest_limit_jolted PATH_SYMBOL(forest_limit_jolted)

// Adds to `strained`. A pass must have begun.
void nodes_find_strain(nodes_t *nodes);

// Marks the strained trees, and no others.
void forest_mark_strained(const forest_pass_t *job);

// These slow the trees to which the last sweep has given too much energy.
void forest_limit_strained(const forest_pass_t *job);
void forest_limit_jolted(const forest_pass_t *job);
