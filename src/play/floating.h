// Which bodies are in which water: the plugin that makes water the solver's medium, and reports splashes.
#pragma once

#include "play/floaters.h"

typedef struct floating {
    waters_t waters;
    floaters_t floaters;

    // State, indexed by body. The arrays grow in a step, and only in a world that has water.
    ARRAY(wetting_t) wettings;
    ARRAY(immersion_t) immersions;
    ARRAY(edn_water_event) stays; // an enter that awaits its exit; or the exit, if it is in `ended`
    bitset_t ended;               // between steps

    ARRAY(edn_water_event) events;
    ARRAY(visit_t) visits;
    indices_t bodies;
    flags_t unfitted, crossed;
    afloat_t afloat;
} floating_t;

void floating_install(floating_t *floating, world_t *world);

// As water_write and water_remove, and they wake the bodies that were or will be in the water.
uint32_t floating_write_water(floating_t *floating, world_t *world, uint32_t water, const edn_water_def *def,
                              rot_t rotation);
void floating_destroy_water(floating_t *floating, world_t *world, uint32_t water);

edn_immersion floating_immersion(const floating_t *floating, const world_t *world, uint32_t body);
