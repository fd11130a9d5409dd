// Steps and reads a scene's world in terms that do not depend on its dimension.
#pragma once

#include "tools/numbers.h"

#include <eider/io.h>

typedef struct body_state {
    const char *name;
    numbers_t position, rotation, velocity, angular_velocity;
    bool asleep;
    bool enabled;
} body_state_t;

typedef struct named_event {
    const char *type;
    const char *a; // either is null for the world, at the end of a joint
    const char *b;
    const float *speed; // null unless it is a water's
} named_event_t;

typedef struct world_state {
    ed_world_stats stats;
    uint64_t hash;
    ed_simd simd;
} world_state_t;

typedef struct probe {
    // Gives the wall time of the engine's call alone.
    ed_status (*step)(ed_scene *scene, double *seconds);

    // False if the body has been destroyed.
    bool (*get_body)(const ed_scene *scene, size_t index, body_state_t *state);

    // The last step's collision, trigger, joint, boomerang and water events, in that order. False beyond
    // them.
    bool (*get_event)(const ed_scene *scene, size_t index, named_event_t *event);

    world_state_t (*get_world)(const ed_scene *scene);
} probe_t;

extern const probe_t ed2__probe;
extern const probe_t ed3__probe;

static inline const probe_t *probe_for(const ed_scene *scene) {
    return ed_scene_get_dimensions(scene) == 2 ? &ed2__probe : &ed3__probe;
}
