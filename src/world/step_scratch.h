// The working memory of a step. It is not state, so snapshots and saves leave it out.
#pragma once

#include "solver/solver.h"
#include "tree/search.h"

// Where a worker puts the new pairs that it finds. It counts on past the capacity.
typedef struct pair_finds {
    alignas(CACHE_LINE) size_t count;
} pair_finds_t;

typedef struct crossing {
    uint32_t shape[2];
    float time;
} crossing_t;

// A part of a body's path through a step, along which it moves evenly. Times are parts of the step.
typedef struct leg {
    pose_t start; // of its centre of mass
    twist_t displacement;
    float from, to;
    uint32_t body;
} leg_t;

// A hit that a sweep has found and resolved.
typedef struct impact_report {
    uint32_t shapes[2];
    edn_contact contact;
} impact_report_t;

// Sums over an island's bodies, of m, m a and m a^2, where a is the size of a body's acceleration.
typedef struct island_load {
    float mass, force, moment;
    bool is_assessed; // it may need effort
} island_load_t;

// What a step's continuous collision has cost.
typedef struct sweep_counts {
    atomic_uint searches; // for a time of impact
    uint32_t impacts;     // that were resolved
    uint32_t stops;       // of bodies that gave up the rest of the step
} sweep_counts_t;

typedef struct step_scratch {
    pair_finds_t finds[ED_MAX_THREADS];
    bool plan_is_current; // since it was made no body has woken, slept or changed, nor any constraint
    atomic_bool stresses_have_changed; // since the plan's efforts were found
    bool short_of_memory;
    bool is_stepping;
    atomic_bool has_drowsy_body;
    const char *bad_edit; // the name of a value that the contact hook got wrong, or null
    float time_step;
    uint32_t first_joint; // of `constraints`
    indices_t awake_bodies;
    indices_t awake_of_body; // its place in `awake_bodies`, or NO_INDEX
    indices_t list, second_list;
    keys_t keys, spare_keys;
    ARRAY(constraint_t) constraints;
    indices_t assessed;                      // see workload_t
    ARRAY(mass_and_size_t) masses_and_sizes; // likewise
    ARRAY(island_load_t) island_loads;
    ARRAY(body_delta_t) deltas;
    ARRAY(row_t) rows;
    ARRAY(link_t) row_links;
    ARRAY(crossing_t) crossings;
    ARRAY(leg_t) legs; // of the bodies that sweeps have turned aside, in the order of those
    ARRAY(impact_report_t) impacts;
    float kinematic_travel; // the farthest that a point of any kinematic body has gone
    sweep_counts_t sweep_counts;
    bytes_t restless_islands;
    atomic_uint contacts_claimed;
    uint32_t lean_steps; // how many in a row have left the list of collisions nearly empty
    flags_t changed_pairs, waiting_pairs, deep_pairs, moved_shapes, fast_bodies, struck_bodies,
        diverged_bodies;
    tree_scratch_t tree;
} step_scratch_t;
