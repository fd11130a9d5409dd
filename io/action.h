// Actions are read and checked at load, and played from these records.
#pragma once

#include "io/joint_axis.h"

typedef struct ray_batch {
    edn_ray *rays;
    float *fractions;
    edn_hit *hits; // room for those that are cast at once
    size_t count;
} ray_batch_t;

typedef struct soundings {
    const scene_item_t *water;
    point_t *points;
    double *heights;
    size_t count;
} soundings_t;

typedef struct field_change {
    size_t shape_index; // in its body's list
    edn_shape shape;
    edn_field_def def;
    bool removes;
} field_change_t;

typedef struct tile_change {
    uint64_t map; // its handle
    uint32_t column, row, columns, rows;
    const void *tiles;
} tile_change_t;

// Each verb uses the members that its fields name.
typedef struct action {
    const struct verb *verb;
    uint64_t step;
    uint64_t until;
    const scene_item_t *body;    // null if the verb takes none
    const scene_item_t *thrower; // likewise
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
    edn_explosion_def explosion;
    edn_boomerang_def boomerang;
    field_change_t field;
    tile_change_t tiles;
    soundings_t soundings;
    edn_grab_def grab;
    float speed;
    const scene_item_t *joint;
    axis_change_t axis_change;
} action_t;

#define BODY_FIELD                                                                                           \
    { "body", read_body_name, offsetof(action_t, body), KEY_REQUIRED }

// What the checks at load need to know about a verb.
enum {
    VERB_MOVES = 1,
    VERB_SETS_TYPE = 2,
    VERB_SAVES = 4,
    VERB_RESTORES = 8,
    VERB_GRABS = 16,
    VERB_HOLDS = 32
};

// A failure is left in the scene's verdict.
typedef void play_fn(ed_scene *scene, const action_t *action);

// Checks and completes an action once all its keys are read.
typedef bool settle_fn(const reader_t *reader, const node_t *node, action_t *action);

typedef struct verb {
    kind_t kind;
    play_fn *play;
    unsigned traits;
    settle_fn *settle; // may be null
} verb_t;

extern const verb_t verbs[];

bool play_action(ed_scene *scene, const source_t *source, size_t index, uint64_t step);

// ---- The verbs that have files of their own

extern const field_t explode_fields[];
extern const field_t explosion_force_fields[];
extern const field_t throw_fields[];
extern const field_t set_field_fields[];
extern const field_t water_height_fields[];
extern const field_t grab_fields[];
extern const field_t drag_fields[];
extern const field_t release_fields[];
extern const field_t set_joint_fields[];

settle_fn settle_explode;
settle_fn settle_throw;
settle_fn settle_set_field;
settle_fn settle_set_tiles;
settle_fn settle_water_height;
settle_fn settle_set_joint;

play_fn play_explode;
play_fn play_explosion_force;
play_fn play_throw;
play_fn play_set_field;
play_fn play_set_tiles;
play_fn play_set_wind;
play_fn play_water_height;
play_fn play_grab;
play_fn play_drag;
play_fn play_release;
play_fn play_set_joint;

// ---- character.c

extern const field_t walk_fields[];
extern const field_t jump_fields[];

settle_fn settle_character;

play_fn play_walk;
play_fn play_jump;
play_fn play_crouch;
play_fn play_stand;
play_fn play_drop;
