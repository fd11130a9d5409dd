// Which bodies are in which water: the plugin that makes water the solver's medium, and reports splashes.
#pragma once

#include "features/water/buoyant_bodies.h"
#include "features/water/names.h"

typedef struct buoyancy {
    waters_t waters;
    buoyant_bodies_t buoyant_bodies;

    // State, indexed by body. The arrays grow in a step, and only in a world that has water.
    ARRAY(submerged_moments_t) submerged_moments;
    ARRAY(immersion_t) immersions;
    ARRAY(edn_water_event) stays; // an enter that awaits its exit; or the exit, if it is in `ended`
    bitset_t ended;               // between steps

    ARRAY(edn_water_event) events;
    ARRAY(visit_t) visits;
    indices_t bodies;
    flags_t unfitted, crossed;
    afloat_t afloat;
} buoyancy_t;

extern const feature_t water_feature;
extern const section_t water_sections[];
extern const draw_layer_t water_layers[];

static inline buoyancy_t *world_buoyancy(const world_t *world) {
    return world_feature(world, &water_feature);
}

// As water_write and water_remove, and they wake the bodies that were or will be in the water.
uint32_t buoyancy_write_water(buoyancy_t *buoyancy, world_t *world, uint32_t water, const edn_water_def *def,
                              rot_t rotation);
void buoyancy_destroy_water(buoyancy_t *buoyancy, world_t *world, uint32_t water);

edn_immersion buoyancy_immersion(const buoyancy_t *buoyancy, const world_t *world, uint32_t body);
