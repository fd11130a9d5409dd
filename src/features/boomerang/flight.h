// The state of one boomerang's flight.
#pragma once

#include "math/math.h"

// The outbound path, as a distance along the throw for each time. outbound_distance in steering.c evaluates
// it.
typedef struct outbound_path {
    vec_t direction, curve;
    float speed;
    float deceleration;          // when slowing evenly
    float pulse, pulse_interval; // when slowing by pulses
    float range, turn_speed;     // as given
    double duration;
} outbound_path_t;

typedef struct flight {
    uint32_t body, thrower;
    ed_boomerang_phase phase; // ED_BOOMERANG_READY once the flight is over
    edn_boomerang_def def;    // only the fields that its table saves are kept up; `out` has the rest
    outbound_path_t out;
    double time;                  // since the throw; when returning, since the last progress
    float nearest, last_distance; // from the thrower
    uint32_t obstacle;            // the shape that the boomerang hits in this step, or NO_INDEX
    bool is_arriving;             // the boomerang is due to reach the thrower in this step
    vec_t thrower_translation;    // the thrower's expected translation in this step
    edn_boomerang_event report;   // the final event, whose bodies may be gone by the time that it is reported
} flight_t;
