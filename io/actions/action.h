// An action is read and checked at load into one of these records, and is played from it.
#pragma once

#include "io/actions/animation.h"
#include "io/objects/fields.h"
#include "io/objects/joint_axis.h"
#include "io/objects/joint_drive.h"
#include "io/objects/tile_map.h"
#include "io/scene/item_names.h"
#include "io/scene/put.h"

typedef struct ray_batch {
    edn_ray *rays;
    float *fractions;
    edn_hit *hits; // room for the rays that are cast at once
    size_t count;
} ray_batch_t;

typedef struct height_queries {
    const scene_item_t *water;
    point_t *points;
    double *heights;
    size_t count;
} height_queries_t;

typedef struct field_change {
    size_t shape_index; // in its body's list
    edn_shape shape;
    edn_field_def def;
    bool removes;
} field_change_t;

typedef struct frame_change {
    transform_t frame;
    bool is_given;
} frame_change_t;

typedef struct coupling_change {
    float ratio, length, winch_speed, winch_force;
    bool has_length, has_winch_speed, has_winch_force;
} coupling_change_t;

typedef struct ragdoll_motion {
    animation_t animation;
    uint32_t mode;
    double time;      // that a pose takes, or that has elapsed of an animation
    float *strengths; // null for all 1
} ragdoll_motion_t;

// Each type of action uses the members that its keys name.
typedef struct action {
    const struct action_type *type;
    uint64_t step;
    uint64_t until;
    const scene_item_t *body, *thrower; // null if the action names none
    vec_t vector;
    angular_t angular;
    point_t point;
    rot_t rotation;
    bool has_point;
    bool has_rotation;
    ed_force_mode mode;
    ed_body_type body_type;
    ray_batch_t batch;
    union { // the definition that its type has the table of
        edn_query_def query;
        edn_explosion_def explosion;
        edn_boomerang_def boomerang;
        edn_grab_def grab;
    } def;
    field_change_t field;
    tile_change_t tiles;
    height_queries_t height_queries;
    float speed;
    const scene_item_t *ragdoll;
    ragdoll_motion_t motion;
    const scene_item_t *joint;
    coupling_change_t coupling_change;
    axis_change_t axis_change;
    drive_change_t drive_change;
    frame_change_t frame_changes[2];
} action_t;

#define BODY_KEY                                                                                             \
    { "body", read_body_name, offsetof(action_t, body), KEY_REQUIRED }

// The traits of a type of action, for the checks on the list as a whole.
enum {
    ACTION_MOVES = 1, // so its body must not be static
    ACTION_SETS_TYPE = 2,
    ACTION_SAVES = 4,
    ACTION_RESTORES = 8,
    ACTION_GRABS = 16,
    ACTION_NEEDS_GRAB = 32
};

// Plays an action. A failure is left in the scene's engine_error.
typedef void play_fn(ed_scene *scene, const action_t *action);

// Checks and completes an action once all its keys are read.
typedef bool finish_fn(const reader_t *reader, const node_t *node, action_t *action);

typedef struct action_type {
    kind_t kind;
    play_fn *play;
    unsigned traits;
    finish_fn *finish;      // may be null
    field_table_fn *fields; // of the action's `def`; may be null
} action_type_t;

// Adds an action for step 1 to a list that is being written, and returns its object.
static inline json_object *put_initial_action(writer_t *writer, json_object *list, const char *type,
                                              const char *body) {
    json_object *to = put_object(writer, list, NULL);
    put_whole(writer, to, "step", 1);
    put_text(writer, to, "do", type);
    put_text(writer, to, "body", body);
    return to;
}
