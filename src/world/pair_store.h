// The storage of pairs: the persistent contacts between shapes whose AABBs overlap.
#pragma once

#include "collide/collide.h"
#include "solver/solver.h"

// A pair's link has these flags, and the solver's PAIR_CARRIED.
enum {
    PAIR_POINTS = 7,           // the number that the last comparison found; the link's kind follows it
    PAIR_TRIGGER = 8,          // it reports overlaps, and has no points
    PAIR_INSIDE = 16,          // the last comparison found a trigger pair overlapping
    PAIR_EXPIRED = 32,         // its boxes have parted
    PAIR_EVENTS = 64,          // it reports collisions
    PAIR_CONVEYOR = 128,       // a shape of it has a surface velocity
    PAIR_EXTRA_MANIFOLD = 256, // it is a further record of another pair, which compares for it
    PAIR_EDGE_CORRECTED = 512, // what it found depends on the scenery next to shape a
    PAIR_DROPPED = 1024,       // the hook has dropped a contact of it
    PAIR_CONCAVE = 2048,       // it is compared part by part
    PAIR_PLACED = 8192         // its shapes were put where they are, so b may be buried in a height field
};

// A record has one manifold, so a pair with level geometry or a concave solid has a ring of them: its own,
// and its followers.
typedef struct pair_shapes {
    uint32_t shape[2];
    uint32_t next; // in the ring
    uint32_t key;  // of the facet that it is on, if shape a is level geometry
} pair_shapes_t;

enum { SOLID_PAIRS, TRIGGER_PAIRS, EXTRA_MANIFOLDS, PAIR_SET_COUNT };

typedef struct pair_store {
    graph_t graph;
    ARRAY(pair_shapes_t) shapes;
    ARRAY(pair_pose_t) poses;
    ARRAY(collide_cache_t) caches;
    indices_t contact_indices; // see world/contact_pool.h
    ARRAY(contact_t) contact_pool;
    indices_t spare_contacts; // as long as the pool; the first `spare_count` are in stock
    uint32_t spare_count;
    bitset_t active[PAIR_SET_COUNT]; // those that a step looks at
} pair_store_t;
