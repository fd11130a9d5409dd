// Explosions: measuring them against bodies, and then pushing. They leave no state.
#pragma once

#include "features/explosion/names.h"
#include "world/world.h"

typedef struct blast_hit {
    uint32_t body;
    float distance, exposure;
    point_t point;
    vec_t force; // in the blast's mode
} blast_hit_t;

typedef struct explosions {
    ARRAY(blast_hit_t) hits;
    keys_t order, spare_keys; // once measured: each hit's distance and index, the nearest first
} explosions_t;

extern const feature_t explosion_feature;

static inline explosions_t *world_explosions(const world_t *world) {
    return world_feature(world, &explosion_feature);
}

// Whether the explosion reaches an enabled dynamic body, and how, without regard to cover.
bool blast_measure_body(const world_t *world, const edn_explosion_def *blast, uint32_t body,
                        blast_hit_t *hit);

// Fills `hits` and `order`. `ignored_body` may be NO_INDEX. False when out of memory.
bool blast_measure_world(explosions_t *explosions, world_t *world, const edn_explosion_def *blast,
                         uint32_t ignored_body);

// Where cover is seen from: the explosion's position, lifted clear of any surface that it lies on.
point_t blast_eye(const world_t *world, const edn_explosion_def *blast, uint32_t ignored_body);

// The part of a body, from 0 to 1, that can be seen from `eye` past other bodies.
float blast_exposure(const world_t *world, const edn_explosion_def *blast, point_t eye, uint32_t ignored_body,
                     const blast_hit_t *hit);

// Whether the explosion feels a shape of a body, given body_has_solid_shape.
bool blast_feels(const world_t *world, const edn_explosion_def *blast, uint32_t shape, bool body_is_solid);
