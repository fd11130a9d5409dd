// The awake set (the active bodies), and waking (activation). Dynamic bodies that a contact or a joint
// connects are all awake or all asleep. step/sleep.h decides when they sleep.
//
// A sleeping island is not stored: waking is a flood fill along the same graph edges that made the island.
#pragma once

#include "world/names.h"
#include "world/world.h"

// Wakes a body's island, and resets the body's sleep timer. A static or disabled body is ignored.
void body_wake(world_t *world, uint32_t body);

// Wakes the dynamic bodies that a body touches or is jointed to.
void body_wake_neighbours(world_t *world, uint32_t body);

// Removes one body from the awake set. The body keeps its velocity.
void body_deactivate(world_t *world, uint32_t body);

// Wakes those of a graph edge's bodies that are dynamic and asleep.
void edge_wake(world_t *world, const graph_edge_t *edge);

// Wakes a coupling's dynamic bodies, if it holds.
void coupling_wake(world_t *world, const coupling_t *coupling);

typedef void flood_fn(world_t *world, uint32_t body);

// Adds the island of `start` to the awake set, or removes it, and calls `visit` for each body that changes.
void island_flood(world_t *world, uint32_t start, bool to_awake, flood_fn *visit);
