// The working memory of a step. It is not state, so snapshots and saves leave it out.
#pragma once

#include "solver/solver.h"
#include "tree/search.h"

// The number of new pairs that one worker has found. The count goes on past the capacity of the worker's
// buffer.
typedef struct new_pair_count {
    alignas(CACHE_LINE) size_t count;
} new_pair_count_t;

// A trigger overlap that began and ended within one step.
typedef struct swept_overlap {
    uint32_t shape[2];
    float time;
} swept_overlap_t;

// A segment of a body's path through a step, along which its velocity is constant. Times are fractions of the
// step.
typedef struct path_segment {
    pose_t start; // of its centre of mass
    twist_t displacement;
    float from, to;
    uint32_t body;
} path_segment_t;

// An impact that CCD has resolved, kept for its event.
typedef struct impact_report {
    uint32_t shapes[2];
    edn_contact contact;
} impact_report_t;

// Sums over an island's bodies, of m, m a and m a^2, where a is the size of a body's acceleration.
typedef struct island_load {
    float mass, force, moment;
    bool is_assessed; // the island may need extra sub-steps
} island_load_t;

// Counters of a step's continuous collision detection.
typedef struct sweep_counts {
    atomic_uint searches; // for a time of impact
    uint32_t impacts;     // that were resolved
    uint32_t stops;       // of bodies that gave up the rest of the step
} sweep_counts_t;

typedef struct step_scratch {
    new_pair_count_t new_pair_counts[ED_MAX_THREADS];
    bool plan_is_current;              // no body has woken, slept or changed since planning, nor any joint
    bool contacts_have_changed;        // a contact or a row has come or gone since then
    atomic_bool stresses_have_changed; // since the plan's sub-step levels were chosen
    bool short_of_memory;
    bool is_stepping;
    atomic_bool has_sleep_candidate;
    const char *bad_edit; // the name of a value that the pre-solve hook set wrongly, or null
    float time_step;
    uint32_t
        joint_count; // the joints are the first of `constraints`, and stay there while the plan is current
    indices_t awake_bodies;
    indices_t awake_of_body;     // each body's index in `awake_bodies`, or NO_INDEX
    indices_t list, second_list; // for any stage's temporary use
    keys_t keys, spare_keys;
    constraints_t constraints;
    indices_t assessed;                      // see workload_t
    ARRAY(mass_and_size_t) masses_and_sizes; // see workload_t
    ARRAY(island_load_t) island_loads;
    ARRAY(body_delta_t) deltas;
    ARRAY(row_t) rows;
    ARRAY(graph_edge_t) row_edges;
    ARRAY(swept_overlap_t) swept_overlaps;
    ARRAY(path_segment_t) path_segments; // of the bodies that CCD has deflected, sorted by body
    ARRAY(impact_report_t) impacts;
    float kinematic_travel; // the farthest that a point of any kinematic body has moved in the step
    sweep_counts_t sweep_counts;
    bytes_t sleepless_islands; // by island: 1 if a body of it cannot sleep
    atomic_uint contacts_claimed;
    uint32_t sparse_event_steps; // consecutive steps that have left the list of collision events nearly empty
    flags_t changed_pairs, waiting_pairs, deep_pairs, moved_shapes, fast_bodies, struck_bodies,
        diverged_bodies;
    tree_scratch_t tree;
} step_scratch_t;
