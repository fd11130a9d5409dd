// Arcade boomerangs. Before each solve, a flight sets its body's velocity; after the step it looks at where
// that led.
#pragma once

#include "features/boomerang/names.h"
#include "world/world.h"

// The way out, as a distance along the throw for each time: see flight_distance.
typedef struct way_out {
    vec_t direction, curve;
    float speed;
    float deceleration;          // when slowing evenly
    float pulse, pulse_interval; // otherwise
    float range, turn_speed;     // as given
    double duration;
} way_out_t;

typedef struct flight {
    uint32_t body, thrower;
    ed_boomerang_phase phase; // ED_BOOMERANG_READY once it is over
    edn_boomerang_def def;    // only the fields that its table saves are kept up; `out` has the rest
    way_out_t out;
    double time;                  // since the throw; on the way back, since it last came nearer
    float nearest, last_distance; // from the thrower
    uint32_t obstacle;            // the shape that it meets in this step, or NO_INDEX
    bool is_arriving;             // it is due to meet the thrower in this step,
    vec_t thrower_shift;          // if that moves by this much
    edn_boomerang_event report;   // how it ended; its bodies may be gone by the time that this is reported
} flight_t;

typedef struct boomerangs {
    ARRAY(flight_t) flights; // in the order of their throws
    ARRAY(edn_boomerang_event) events;
} boomerangs_t;

extern const feature_t boomerang_feature;
extern const section_t boomerang_sections[];

static inline boomerangs_t *world_boomerangs(const world_t *world) {
    return world_feature(world, &boomerang_feature);
}

// The definition's direction has unit length, and its speeds are in m/s. False when out of memory.
bool boomerang_throw(boomerangs_t *boomerangs, world_t *world, uint32_t body, uint32_t thrower,
                     const edn_boomerang_def *def);

ed_boomerang_phase boomerang_phase(const boomerangs_t *boomerangs, const world_t *world, uint32_t body);

// False if the body is not in flight. Otherwise it changes the definition's defaults to the rest of the
// flight.
bool boomerang_describe(const boomerangs_t *boomerangs, const world_t *world, uint32_t body,
                        edn_boomerang_def *def);
