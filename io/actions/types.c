// The table of the types of action, and those types that need no file of their own.
#include "io/actions/types.h"

#include "features/boomerang/fields.h"
#include "features/explosion/fields.h"
#include "features/grab/fields.h"
#include "fields/body.h"
#include "fields/query.h"
#include "io/actions/character.h"
#include "io/actions/coupling.h"
#include "io/actions/explosion.h"
#include "io/actions/force_field.h"
#include "io/actions/grab.h"
#include "io/actions/joint.h"
#include "io/actions/one_dimension.h"
#include "io/actions/ragdoll.h"
#include "io/actions/throw.h"
#include "io/actions/water.h"
#include "io/clock.h"
#include "io/objects/rotation.h"
#include "io/objects/vectors.h"
#include "io/scene/handles.h"
#include "io/scene/storage.h"

enum { RAYS_AT_ONCE = 2048 };

static bool read_ray(const reader_t *reader, const node_t *node, void *to) {
    double parts[2 * DIM];
    if (!read_numbers(reader, node, COUNT_OF(parts), ED_MAX_COORDINATE, parts)) return false;
    edn_ray *ray = to;
    *ray = (edn_ray){point_load(parts), point_to_vec(point_load(parts + DIM))};
    return vec_length_sq(ray->displacement) > 0 || refuse(reader, node, "the ray's displacement is zero");
}

static bool read_rays(const reader_t *reader, const node_t *node, void *to) {
    ray_batch_t *batch = to;
    batch->count = node_length(node);
    batch->rays = scene_allocate(reader->scene, reader->source, batch->count, sizeof *batch->rays);
    batch->fractions = scene_allocate(reader->scene, reader->source, batch->count, sizeof *batch->fractions);
    batch->hits =
        scene_allocate(reader->scene, reader->source,
                       batch->count < RAYS_AT_ONCE ? batch->count : RAYS_AT_ONCE, sizeof *batch->hits);
    return batch->rays && batch->fractions && batch->hits &&
           read_each(reader, node, read_ray, batch->rays, sizeof(edn_ray));
}

static bool read_ignored_body(const reader_t *reader, const node_t *node, void *to) {
    action_t *action = to;
    if (!read_body_name(reader, node, &action->body)) return false;
    action->def.query.ignored_body = body_handle(action->body);
    return true;
}

static bool read_body_type(const reader_t *reader, const node_t *node, void *to) {
    return read_choice(reader, node, "body type", body_type_words, to);
}

static bool read_force_mode(const reader_t *reader, const node_t *node, void *to) {
    return read_choice(reader, node, "force mode", force_mode_words, to);
}

#define AT(member) offsetof(action_t, member)

static const json_key_t no_keys[] = {{0}};
static const json_key_t body_keys[] = {BODY_KEY, {0}};
static const json_key_t gravity_keys[] = {{"gravity", read_velocity, AT(vector), KEY_REQUIRED}, {0}};
static const json_key_t wind_keys[] = {{"wind", read_velocity, AT(vector), KEY_REQUIRED}, {0}};
static const json_key_t type_keys[] = {BODY_KEY, {"type", read_body_type, AT(body_type), KEY_REQUIRED}, {0}};
static const json_key_t position_keys[] = {BODY_KEY, {"position", read_point, AT(point), KEY_REQUIRED}, {0}};

static const json_key_t rotation_keys[] = {
    BODY_KEY,
    {"rotation", read_rotation, AT(rotation), KEY_REQUIRED},
    {0},
};

static const json_key_t pose_keys[] = {
    BODY_KEY,
    {"position", read_point, AT(point), KEY_OPTIONAL},
    {"rotation", read_rotation, AT(rotation), KEY_OPTIONAL},
    {0},
};

static const json_key_t velocity_keys[] = {
    BODY_KEY,
    {"velocity", read_velocity, AT(vector), KEY_REQUIRED},
    {0},
};

static const json_key_t angular_velocity_keys[] = {
    BODY_KEY,
    {"angular_velocity", read_angular_velocity, AT(angular), KEY_REQUIRED},
    {0},
};

static const json_key_t force_keys[] = {
    BODY_KEY,
    {"force", read_vec, AT(vector), KEY_REQUIRED},
    {"mode", read_force_mode, AT(mode), KEY_OPTIONAL},
    {"at", read_point, AT(point), KEY_OPTIONAL},
    {0},
};

static const json_key_t torque_keys[] = {
    BODY_KEY,
    {"torque", read_angular, AT(angular), KEY_REQUIRED},
    {"mode", read_force_mode, AT(mode), KEY_OPTIONAL},
    {0},
};

static const json_key_t tiles_keys[] = {
    BODY_KEY,
    {"shape", read_nothing, 0, KEY_OPTIONAL},
    {"column", read_nothing, 0, KEY_REQUIRED},
    {"row", read_nothing, 0, KEY_REQUIRED},
    {"tiles", read_nothing, 0, KEY_REQUIRED},
    {0},
};

static const json_key_t raycast_keys[] = {
    {"rays", read_rays, AT(batch), KEY_REQUIRED},
    {"ignored_body", read_ignored_body, 0, KEY_OPTIONAL},
    {0},
};

static void play_force(ed_scene *scene, const action_t *action) {
    const edn_body body = body_handle(action->body);
    if (action->has_point)
        edn_body_add_force_at_position(scene->world, body, action->vector, action->point, action->mode);
    else
        edn_body_add_force(scene->world, body, action->vector, action->mode);
}

static void play_torque(ed_scene *scene, const action_t *action) {
    edn_body_add_torque(scene->world, body_handle(action->body), action->angular, action->mode);
}

static void play_set_velocity(ed_scene *scene, const action_t *action) {
    edn_body_set_velocity(scene->world, body_handle(action->body), action->vector);
}

static void play_set_angular_velocity(ed_scene *scene, const action_t *action) {
    edn_body_set_angular_velocity(scene->world, body_handle(action->body), action->angular);
}

static bool finish_teleport(const reader_t *reader, const node_t *node, action_t *action) {
    return action->has_point || action->has_rotation ||
           refuse(reader, node, "needs the key \"position\", \"rotation\" or both");
}

static void play_teleport(ed_scene *scene, const action_t *action) {
    const edn_body body = body_handle(action->body);
    const pose_t now = edn_body_get_pose(scene->world, body);
    edn_body_teleport(scene->world, body, action->has_point ? action->point : now.position,
                      action->has_rotation ? action->rotation : now.rotation);
}

static void play_move_position(ed_scene *scene, const action_t *action) {
    edn_body_move_position(scene->world, body_handle(action->body), action->point);
}

static void play_move_rotation(ed_scene *scene, const action_t *action) {
    edn_body_move_rotation(scene->world, body_handle(action->body), action->rotation);
}

static void play_set_type(ed_scene *scene, const action_t *action) {
    edn_body_set_type(scene->world, body_handle(action->body), action->body_type);
}

static void play_destroy(ed_scene *scene, const action_t *action) {
    edn_body_destroy(scene->world, body_handle(action->body));
}

static void play_disable(ed_scene *scene, const action_t *action) {
    edn_body_set_enabled(scene->world, body_handle(action->body), false);
}

static void play_enable(ed_scene *scene, const action_t *action) {
    edn_body_set_enabled(scene->world, body_handle(action->body), true);
}

static void play_sleep(ed_scene *scene, const action_t *action) {
    edn_body_sleep(scene->world, body_handle(action->body));
}

static void play_wake(ed_scene *scene, const action_t *action) {
    edn_body_wake(scene->world, body_handle(action->body));
}

static void play_set_gravity(ed_scene *scene, const action_t *action) {
    edn_world_set_gravity(scene->world, action->vector);
}

static void play_raycast(ed_scene *scene, const action_t *action) {
    const ray_batch_t *batch = &action->batch;
    const double start = clock_seconds();
    for (size_t first = 0; first < batch->count; first += RAYS_AT_ONCE) {
        const size_t count = batch->count - first < RAYS_AT_ONCE ? batch->count - first : RAYS_AT_ONCE;
        edn_world_raycast_batch(scene->world, &batch->rays[first], count, &action->def.query, batch->hits);
        for (size_t i = 0; i < count; ++i)
            batch->fractions[first + i] = batch->hits[i].collider.shape.id ? batch->hits[i].fraction : -1;
    }
    ASSERT(scene->query_count < scene->schedule.count);
    scene->queries[scene->query_count++] = (ed_scene_query){.type = ED_SCENE_QUERY_RAYCAST,
                                                            .count = batch->count,
                                                            .fractions = batch->fractions,
                                                            .seconds = clock_seconds() - start};
}

static void play_save(ed_scene *scene, const action_t *action) {
    (void)action;
    if (scene->snapshot)
        edn_snapshot_update(scene->world, scene->snapshot);
    else
        scene->snapshot = edn_snapshot_create(scene->world);
}

static void play_restore(ed_scene *scene, const action_t *action) {
    (void)action;
    edn_world_restore(scene->world, scene->snapshot);
}

static bool finish_set_tiles(const reader_t *reader, const node_t *node, action_t *action) {
    return read_tile_change(reader, node, action->body, &action->tiles);
}

const action_type_t action_types[] = {
    {{"force", force_keys, 0}, play_force, ACTION_MOVES, NULL, NULL},
    {{"torque", torque_keys, 0}, play_torque, ACTION_MOVES, NULL, NULL},
    {{"set_velocity", velocity_keys, 0}, play_set_velocity, ACTION_MOVES, NULL, NULL},
    {{"set_angular_velocity", angular_velocity_keys, 0}, play_set_angular_velocity, ACTION_MOVES, NULL, NULL},
    {{"teleport", pose_keys, 0}, play_teleport, 0, finish_teleport, NULL},
    {{"move_position", position_keys, 0}, play_move_position, ACTION_MOVES, NULL, NULL},
    {{"move_rotation", rotation_keys, 0}, play_move_rotation, ACTION_MOVES, NULL, NULL},
    {{"set_type", type_keys, 0}, play_set_type, ACTION_SETS_TYPE, NULL, NULL},
    {{"destroy", body_keys, 0}, play_destroy, 0, NULL, NULL},
    {{"disable", body_keys, 0}, play_disable, 0, NULL, NULL},
    {{"enable", body_keys, 0}, play_enable, 0, NULL, NULL},
    {{"sleep", body_keys, 0}, play_sleep, 0, NULL, NULL},
    {{"wake", body_keys, 0}, play_wake, 0, NULL, NULL},
    {{"set_gravity", gravity_keys, 0}, play_set_gravity, 0, NULL, NULL},
    {{"raycast", raycast_keys, 0}, play_raycast, 0, NULL, query_fields},
    {{"save", no_keys, 0}, play_save, ACTION_SAVES, NULL, NULL},
    {{"restore", no_keys, 0}, play_restore, ACTION_RESTORES, NULL, NULL},
    {{"explode", explode_keys, 0}, play_explode, 0, finish_explode, explosion_fields},
    {{"explosion_force", body_keys, 0}, play_explosion_force, ACTION_MOVES, NULL, explosion_force_fields},
    {{"throw", throw_keys, 0}, play_throw, ACTION_MOVES, finish_throw, boomerang_fields},
    {{"set_field", set_field_keys, 0}, play_set_field, 0, finish_set_field, NULL},
    {{"set_tiles", tiles_keys, KIND_ONLY_2D}, play_set_tiles, 0, finish_set_tiles, NULL},
    {{"set_joint", set_joint_keys, 0}, play_set_joint, 0, finish_set_joint, NULL},
    {{"set_gear", set_gear_keys, 0}, play_set_gear, 0, finish_set_gear, NULL},
    {{"set_pulley", set_pulley_keys, 0}, play_set_pulley, 0, finish_set_pulley, NULL},
    {{"set_wind", wind_keys, KIND_ONLY_3D}, play_set_wind, 0, NULL, NULL},
    {{"water_height", water_height_keys, 0}, play_water_height, 0, finish_water_height, NULL},
    {{"grab", body_keys, 0}, play_grab, ACTION_MOVES | ACTION_GRABS, NULL, grab_fields},
    {{"drag", drag_keys, 0}, play_drag, ACTION_NEEDS_GRAB, NULL, NULL},
    {{"release", release_keys, 0}, play_release, ACTION_NEEDS_GRAB, NULL, NULL},
    {{"walk", walk_keys, 0}, play_walk, 0, finish_character_action, NULL},
    {{"jump", jump_keys, 0}, play_jump, 0, finish_character_action, NULL},
    {{"crouch", body_keys, 0}, play_crouch, 0, finish_character_action, NULL},
    {{"stand", body_keys, 0}, play_stand, 0, finish_character_action, NULL},
    {{"drop", body_keys, 0}, play_drop, 0, finish_character_action, NULL},
    {{"pose", pose_ragdoll_keys, 0}, play_pose, 0, finish_pose, NULL},
    {{"animate", animate_keys, 0}, play_animate, 0, finish_animate, NULL},
    {{"go_limp", ragdoll_action_keys, 0}, play_go_limp, 0, NULL, NULL},
    {{"destroy_ragdoll", ragdoll_action_keys, 0}, play_destroy_ragdoll, 0, NULL, NULL},
    {.kind.name = NULL},
};
