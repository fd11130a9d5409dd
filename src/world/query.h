// Casts and overlaps. They only read the world, and ties go to the shape with the lowest index.
#pragma once

#include "world/world.h"

enum { SOLID_RESPONSES = 1 << ED_RESPONSE_COLLIDE | 1 << ED_RESPONSE_COLLIDE_WITH_EVENTS };

typedef struct query_filter {
    uint64_t layers;
    uint32_t ignored_bodies[2];     // or NO_INDEX
    uint32_t body_types, responses; // a bit for each that it sees
    bool hit_from_inside;
} query_filter_t;

// A null `geometry` is a ray.
bool world_cast(const world_t *world, const geometry_t *geometry, pose_t start, vec_t shift,
                const query_filter_t *filter, edn_hit *hit);

// Writes those with the lowest indices, in order, and returns how many there are in all.
size_t world_overlap(const world_t *world, const geometry_t *geometry, pose_t pose,
                     const query_filter_t *filter, edn_collider *colliders, size_t capacity);
