// Explosions: the force that a radial blast gives each body in range. api.c applies the forces, and an
// explosion leaves no state.
#pragma once

#include "features/explosion/names.h"
#include "world/world.h"

// What an explosion does to one body. `exposure` is the fraction of the body that is not occluded.
typedef struct blast_hit {
    uint32_t body;
    float distance, exposure;
    point_t point;
    vec_t force; // in the blast's mode
} blast_hit_t;

typedef struct explosions {
    ARRAY(blast_hit_t) hits;
    keys_t order, spare_keys; // once measured, `order` has each hit's distance and index, nearest first
} explosions_t;

extern const feature_t explosion_feature;

static inline explosions_t *world_explosions(const world_t *world) {
    return world_feature(world, &explosion_feature);
}

// Returns whether the explosion reaches an enabled dynamic body, and fills `hit`. It ignores occlusion.
bool blast_measure_body(const world_t *world, const edn_explosion_def *blast, uint32_t body,
                        blast_hit_t *hit);

// Fills `hits` and `order`. `ignored_body` may be NO_INDEX. Returns false when out of memory.
bool blast_measure_world(explosions_t *explosions, world_t *world, const edn_explosion_def *blast,
                         uint32_t ignored_body);
