// Actions are read and checked at load, and played from these records.
#pragma once

#include "io/build.h"

typedef struct ray {
    point_t origin;
    vec_t displacement;
} ray_t;

typedef struct ray_batch {
    ray_t *rays;
    float *fractions;
    size_t count;
} ray_batch_t;

// Each verb uses the members that its fields name.
typedef struct action {
    const struct verb *verb;
    uint64_t step;
    uint64_t until;
    const scene_body_t *body; // null if the verb takes none
    vec_t vector;
    angular_t angular;
    point_t point;
    rot_t rotation;
    bool has_point;
    bool has_rotation;
    ed_force_mode mode;
    ed_body_type type;
    ray_batch_t batch;
    edn_query_def query;
} action_t;

// What the checks at load need to know about a verb.
enum { VERB_MOVES = 1, VERB_SETS_TYPE = 2, VERB_NEEDS_POSE = 4, VERB_SAVES = 8, VERB_RESTORES = 16 };

typedef struct verb {
    kind_t kind;
    void (*play)(ed_scene *scene, const action_t *action); // a failure is left in the scene's verdict
    unsigned traits;
} verb_t;

extern const verb_t verbs[];

bool play_action(ed_scene *scene, const source_t *source, size_t index, uint64_t step);
