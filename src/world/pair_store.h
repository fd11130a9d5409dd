// The storage of pairs: the persistent contacts between shapes whose AABBs overlap.
#pragma once

#include "collide/collide.h"
#include "solver/solver.h"

// The flags of a pair's graph edge, to which the solver adds PAIR_CARRIED.
enum {
    PAIR_POINTS = 7,           // a mask: the narrow phase's last count of points, which `kind` follows
    PAIR_TRIGGER = 8,          // a trigger (sensor) pair, which reports overlaps and has no points
    PAIR_INSIDE = 16,          // the narrow phase last found the trigger pair overlapping
    PAIR_EXPIRED = 32,         // the shapes' AABBs no longer overlap
    PAIR_EVENTS = 64,          // the pair reports collision events
    PAIR_CONVEYOR = 128,       // one of the shapes has a surface velocity
    PAIR_EXTRA_MANIFOLD = 256, // an extra record of another pair, whose narrow phase fills it
    PAIR_EDGE_CORRECTED = 512, // internal edge correction made it depend on shape a's neighbours
    PAIR_DROPPED = 1024,       // the pre-solve hook has disabled a contact of the pair
    PAIR_CONCAVE = 2048,       // a concave solid, which collides by its convex pieces or its facets
    PAIR_PLACED = 8192         // a shape was placed or teleported, so b may be under a height field
};

// A record holds one manifold. So a pair with a triangle mesh or a concave solid has a circular list of
// records: its own, and its extra manifolds.
typedef struct pair_shapes {
    uint32_t shape[2];
    uint32_t next; // the next record in that list
    uint32_t key;  // the key of the manifold's facet, if shape a is a triangle mesh
} pair_shapes_t;

enum { SOLID_PAIRS, TRIGGER_PAIRS, EXTRA_MANIFOLDS, PAIR_SET_COUNT };

typedef struct pair_store {
    graph_t graph;
    ARRAY(pair_shapes_t) shapes;
    ARRAY(pair_pose_t) poses;
    ARRAY(collide_cache_t) caches;
    indices_t contact_indices; // see world/contact_pool.h
    ARRAY(contact_t) contact_pool;
    indices_t spare_contacts; // the free stack: as long as the pool, with `spare_count` in use
    uint32_t spare_count;
    bitset_t active[PAIR_SET_COUNT]; // the records that a step visits
    bitset_t constraining; // the records whose edges have a kind, which are often a small part of those
} pair_store_t;
