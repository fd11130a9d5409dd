// Wings, and the air that gives them aerodynamic lift and drag. The feature is a force generator, which the
// solver evaluates in every sub-step.
#pragma once

#include "features/wing/names.h"
#include "world/world.h"

typedef struct wing {
    ed3_wing_def def;
    float stall_sines[2]; // of the angles of attack at which the stall begins and is complete
} wing_t;

typedef struct atmosphere {
    vec_t wind;
    float density;
} atmosphere_t;

typedef struct air {
    const world_t *world;
    atmosphere_t atmosphere;
    graph_t graph; // an edge from each wing's body to WORLD_BODY
    ARRAY(wing_t) wings;
} air_t;

extern const feature_t wing_feature;
extern const section_t wing_sections[];

static inline air_t *world_air(const world_t *world) {
    return world_feature(world, &wing_feature);
}

// Sets the wind and the air's density. A change wakes the bodies that have wings.
void air_set_atmosphere(air_t *air, world_t *world, atmosphere_t atmosphere);

// Returns the new wing's index, or NO_INDEX when out of memory.
uint32_t wing_create(air_t *air, world_t *world, uint32_t body, const ed3_wing_def *def);
void wing_destroy(air_t *air, world_t *world, uint32_t wing);

static inline uint32_t wing_body(const air_t *air, uint32_t wing) {
    return air->graph.edges.data[wing].body[0];
}

// Returns the mean force of the air on all of a body's wings, over the sub-step that starts at the sample.
twist_t air_force_on(const air_t *air, const body_sample_t *sample);
