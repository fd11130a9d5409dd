// Arcade boomerangs. Before each solve, a flight sets its body's velocity. After the step, it checks whether
// the boomerang has turned back, been caught or been lost.
#pragma once

#include "features/boomerang/flight.h"
#include "features/boomerang/names.h"
#include "world/world.h"

typedef struct boomerangs {
    ARRAY(flight_t) flights; // in the order of their throws
    ARRAY(edn_boomerang_event) events;
} boomerangs_t;

extern const feature_t boomerang_feature;
extern const section_t boomerang_sections[];

static inline boomerangs_t *world_boomerangs(const world_t *world) {
    return world_feature(world, &boomerang_feature);
}

// Starts a flight. The definition's direction must have unit length, and its speeds must be in m/s. Returns
// false when out of memory.
bool boomerang_throw(boomerangs_t *boomerangs, world_t *world, uint32_t body, uint32_t thrower,
                     const edn_boomerang_def *def);

ed_boomerang_phase boomerang_phase(const boomerangs_t *boomerangs, const world_t *world, uint32_t body);

// Changes a default definition to one that would continue the body's flight. Returns false if the body is not
// in flight.
bool boomerang_describe(const boomerangs_t *boomerangs, const world_t *world, uint32_t body,
                        edn_boomerang_def *def);
