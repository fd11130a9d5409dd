// The arcade boomerang: any dynamic or kinematic body, thrown so that it slows, turns and homes on its
// thrower.
//
// In flight a boomerang has no gravity, drag or forces, keeps its spin, and does not collide with its
// thrower. Every throw ends in exactly one catch or loss. A caught boomerang stops and is an ordinary body
// again, and a lost one keeps its velocity. A boomerang is lost if it or its thrower is destroyed or
// disabled, if its type changes, or if it runs out of `patience`. A boomerang that is disabled in flight is
// at rest and ready when it is enabled again.
#ifndef EIDER_3D_BOOMERANG_H
#define EIDER_3D_BOOMERANG_H

#include "types.h"

ED_BEGIN_DECLS

typedef struct ed3_boomerang_def {
    ed_def_header header;
    ed3_body thrower;
    ed3_vec direction;            // of any length but zero
    float speed;                  // at the start; 20 m/s
    ed_boomerang_slowing slowing; // ED_SLOW_EVENLY
    float range;                  // the distance at which even slowing stops the boomerang; 10 m

    // With ED_SLOW_BY_PULSES, the boomerang loses `pulse` every `pulse_interval`, and turns once its speed
    // along the throw is `turn_speed` or less.
    float pulse;          // 3 m/s
    float pulse_interval; // 0.5 s
    float turn_speed;     // 0.3 m/s

    ed_force_mode mode; // ED_VELOCITY_CHANGE, or ED_IMPULSE for `speed` and `pulse` in N s on a dynamic body
    ed3_vec curve;      // m/s^2 on the way out; the part along the throw is ignored; zero
    float return_speed; // 20 m/s
    float patience;     // a timeout: the longest time on the way back without coming nearer; 5 s

    // The boomerang turns early at a colliding shape on these layers that its filter accepts, even if its own
    // shapes are triggers. A boomerang that is a trigger passes through the rest. ED_ALL_LAYERS
    uint64_t solid_layers;
    bool disable_when_caught; // false

    // `returning` and `elapsed` resume a flight part of the way through, from where the body is.
    bool returning; // the boomerang starts on its way back; false
    float elapsed;  // s of the way out that have already passed; 0
} ed3_boomerang_def;

ED_API void ed3_boomerang_def_init_sized(ed3_boomerang_def *def, size_t size);

static inline void ed3_boomerang_def_init(ed3_boomerang_def *def) {
    ed3_boomerang_def_init_sized(def, sizeof *def);
}

// Throws the body from where it is. A disabled body is first put at the thrower's origin and enabled. A body
// that is in flight gives ED_ERROR_IN_FLIGHT.
ED_API ed_status ed3_boomerang_throw(ed3_world *world, ed3_body boomerang, const ed3_boomerang_def *def);

// Returns the phase of the flight, or ED_BOOMERANG_READY for any body that is not in flight.
ED_API ed_boomerang_phase ed3_boomerang_get_phase(const ed3_world *world, ed3_body boomerang);

// Returns whether the body is in flight, and if so fills `def` with a throw that resumes the flight from
// here. `def` may be null, and otherwise must have been through its init function.
ED_API bool ed3_boomerang_get_flight(const ed3_world *world, ed3_body boomerang, ed3_boomerang_def *def);

typedef struct ed3_boomerang_event {
    ed_boomerang_event_type type;
    ed3_body boomerang;
    ed3_body thrower;
    uint64_t boomerang_user_data;
    uint64_t thrower_user_data;
    ed3_collider other; // the shape that the boomerang passed through or turned at; otherwise null handles
    ed3_point position; // of the boomerang's centre of mass
    uint32_t reserved[4];
} ed3_boomerang_event;

// Returns the last step's boomerang events, which last as those of events.h do. A loss caused between steps
// comes with the next step.
ED_API const ed3_boomerang_event *ed3_world_get_boomerang_events(const ed3_world *world, size_t *count);

ED_END_DECLS

#endif
