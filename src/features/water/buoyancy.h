// Buoyancy: the feature that finds which bodies are in which water, makes water the solver's medium, and
// reports enter and exit events. The forces are in kernels/buoyancy.h.
#pragma once

#include "features/water/buoyant_bodies.h"
#include "features/water/names.h"

typedef struct buoyancy {
    waters_t waters;
    buoyant_bodies_t buoyant_bodies;

    // State, indexed by body. The arrays grow in a step, and only in a world that has water.
    ARRAY(submerged_moments_t) submerged_moments;
    ARRAY(immersion_t) immersions;
    ARRAY(edn_water_event)
    current_events;         // the enter event of a body in water, or its pending exit
    bitset_t pending_exits; // the bodies that have left their water between steps

    // Scratch
    ARRAY(edn_water_event) events;
    ARRAY(water_contact_t) contacts; // by body
    indices_t bodies;
    flags_t needs_proxy; // the bodies whose proxies must be built before this solve
    flags_t crossed;     // the bodies that have entered or left a water in this step
    buoyancy_context_t solver_context;
} buoyancy_t;

extern const feature_t water_feature;
extern const section_t water_sections[];
extern const draw_layer_t water_layers[];

static inline buoyancy_t *world_buoyancy(const world_t *world) {
    return world_feature(world, &water_feature);
}

// These two do what water_write and water_remove do, and wake the bodies that were or will be in the water.
uint32_t buoyancy_write_water(buoyancy_t *buoyancy, world_t *world, uint32_t water, const edn_water_def *def,
                              rot_t rotation);
void buoyancy_destroy_water(buoyancy_t *buoyancy, world_t *world, uint32_t water);

// Returns how much of a body is under water, as of the last step. It is all zero for a dry body.
edn_immersion buoyancy_immersion(const buoyancy_t *buoyancy, const world_t *world, uint32_t body);
