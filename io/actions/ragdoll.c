#include "io/actions/ragdoll.h"

#include "features/ragdoll/fields.h"
#include "io/json/values.h"
#include "io/objects/rotation.h"
#include "io/objects/vectors.h"
#include "io/scene/storage.h"

// ---- Reading

enum { MODE_DRIVE, MODE_FOLLOW, MODE_TELEPORT };

static const choice_t pose_modes[] = {
    {"drive", MODE_DRIVE}, {"follow", MODE_FOLLOW}, {"teleport", MODE_TELEPORT}, {0}};
static const choice_t animate_modes[] = {{"drive", MODE_DRIVE}, {"follow", MODE_FOLLOW}, {0}};

static bool read_ragdoll_name(const reader_t *reader, const node_t *node, void *to) {
    return read_item_name(reader, node, reader->ragdolls, "ragdoll", to);
}

static bool read_pose_mode(const reader_t *reader, const node_t *node, void *to) {
    return read_choice(reader, node, "mode of a pose", pose_modes, to);
}

static bool read_animate_mode(const reader_t *reader, const node_t *node, void *to) {
    return read_choice(reader, node, "mode of an animation", animate_modes, to);
}

static bool read_pose_time(const reader_t *reader, const node_t *node, void *to) {
    return read_double(reader, node, 0, MAX_POSE_TIME, to);
}

static bool read_elapsed_time(const reader_t *reader, const node_t *node, void *to) {
    return read_double(reader, node, 0, 1e18, to);
}

#define AT(member) offsetof(action_t, member)
#define RAGDOLL_KEY                                                                                          \
    { "ragdoll", read_ragdoll_name, AT(ragdoll), KEY_REQUIRED }

const json_key_t ragdoll_action_keys[] = {RAGDOLL_KEY, {0}};

const json_key_t pose_ragdoll_keys[] = {
    RAGDOLL_KEY,
    {"mode", read_pose_mode, AT(motion.mode), KEY_OPTIONAL},
    {"time", read_pose_time, AT(motion.time), KEY_OPTIONAL},
    {"position", read_nothing, 0, KEY_OPTIONAL},
    {"rotation", read_nothing, 0, KEY_OPTIONAL},
    {"pose", read_nothing, 0, KEY_OPTIONAL},
    {"strength", read_nothing, 0, KEY_OPTIONAL},
    {"strengths", read_nothing, 0, KEY_OPTIONAL},
    {0},
};

const json_key_t animate_keys[] = {
    RAGDOLL_KEY,
    {"mode", read_animate_mode, AT(motion.mode), KEY_OPTIONAL},
    {"keyframes", read_nothing, 0, KEY_REQUIRED},
    {"loop", read_bool, AT(motion.animation.loops), KEY_OPTIONAL},
    {"elapsed", read_elapsed_time, AT(motion.time), KEY_OPTIONAL},
    {"strength", read_nothing, 0, KEY_OPTIONAL},
    {"strengths", read_nothing, 0, KEY_OPTIONAL},
    {0},
};

static bool read_bone_strength(const reader_t *reader, const node_t *member, void *to) {
    const action_t *action = to;
    size_t bone = 0;
    return find_bone(reader, member, skeleton_of(reader->scene, action->ragdoll), member->key, &bone) &&
           read_float(reader, member, 0, MAX_STRENGTH, &action->motion.strengths[bone]);
}

static bool read_strengths(const reader_t *reader, const node_t *node, action_t *action) {
    const node_t all = node_member(node, "strength");
    const node_t each = node_member(node, "strengths");
    const size_t count = action->motion.animation.bone_count;
    float strength = 1;
    if (!node_has(node, "strength") && !node_has(node, "strengths")) return true;
    if (action->motion.mode != MODE_DRIVE)
        return refuse(reader, node_has(node, "strength") ? &all : &each,
                      "applies only with the mode \"drive\"");
    if (node_has(node, "strength") && !read_float(reader, &all, 0, MAX_STRENGTH, &strength)) return false;
    action->motion.strengths = scene_allocate(reader->scene, reader->source, count, sizeof strength);
    if (!action->motion.strengths) return false;
    for (size_t i = 0; i < count; ++i)
        action->motion.strengths[i] = strength;
    return !node_has(node, "strengths") || read_members(reader, &each, read_bone_strength, action);
}

bool finish_pose(const reader_t *reader, const node_t *node, action_t *action) {
    const node_t time = node_member(node, "time");
    if (action->motion.mode == MODE_TELEPORT && node_has(node, "time"))
        return refuse(reader, &time, "does not apply to a teleport");
    return read_still_pose(reader, node, action->ragdoll, &action->motion.animation) &&
           read_strengths(reader, node, action);
}

// With no "until", an animation plays to its last keyframe, or loops for ever.
bool finish_animate(const reader_t *reader, const node_t *node, action_t *action) {
    const node_t keyframes = node_member(node, "keyframes");
    animation_t *animation = &action->motion.animation;
    if (!read_keyframes(reader, &keyframes, action->ragdoll, animation)) return false;
    const double steps =
        ceil((animation_length(animation) - action->motion.time) / (double)reader->scene->time_step);
    const double last = animation->loops ? HUGE_VAL : (double)action->step + fmax(steps - 1, 0);
    if (!action->until) action->until = (uint64_t)fmin(last, (double)MAX_EXACT_WHOLE);
    return read_strengths(reader, node, action);
}

// ---- Playing

static edn_ragdoll ragdoll_of(const action_t *action) {
    return (edn_ragdoll){action->ragdoll->id};
}

static void give_pose(ed_scene *scene, const action_t *action, pose_t root, const transform_t *bones,
                      float time) {
    const ragdoll_motion_t *motion = &action->motion;
    const size_t count = motion->animation.bone_count;
    if (motion->mode == MODE_DRIVE)
        edn_ragdoll_drive(scene->world, ragdoll_of(action), root, bones, motion->strengths, count, time);
    else if (motion->mode == MODE_FOLLOW)
        edn_ragdoll_follow(scene->world, ragdoll_of(action), root, bones, count, time);
    else
        edn_ragdoll_teleport(scene->world, ragdoll_of(action), root, bones, count);
}

void play_pose(ed_scene *scene, const action_t *action) {
    const keyframe_t *pose = action->motion.animation.keyframes;
    give_pose(scene, action, pose->root, pose->bones, (float)action->motion.time);
}

double animation_time_after(const ed_scene *scene, const action_t *action, uint64_t step) {
    return action->motion.time + (double)(step + 1 - action->step) * (double)scene->time_step;
}

void play_animate(ed_scene *scene, const action_t *action) {
    transform_t bones[ED_MAX_BONES];
    const pose_t root = animation_sample(&action->motion.animation,
                                         animation_time_after(scene, action, scene->played_step), bones);
    give_pose(scene, action, root, bones, scene->time_step);
}

void play_go_limp(ed_scene *scene, const action_t *action) {
    edn_ragdoll_go_limp(scene->world, ragdoll_of(action));
}

void play_destroy_ragdoll(ed_scene *scene, const action_t *action) {
    edn_ragdoll_destroy(scene->world, ragdoll_of(action));
}

// ---- Writing

// The root pose is not rotated, so the root bone's rotation in the world is its local one.
static void write_ragdoll_pose(writer_t *writer, json_object *list, const entry_t *entry) {
    const edn_ragdoll ragdoll = {entry->id};
    const edn_ragdoll_state state = edn_ragdoll_get_state(writer->world, ragdoll);
    if (state.mode == ED_RAGDOLL_LIMP) return;
    json_object *to = put_initial_action(writer, list, "pose", NULL);
    put_text(writer, to, "ragdoll", entry->name);
    if (state.mode == ED_RAGDOLL_KINEMATIC) put_text(writer, to, "mode", "follow");
    put_optional_float(writer, to, "time", min_float(state.time_left, (float)MAX_POSE_TIME), 0);
    put_rotation(writer, to, "rotation", rot_identity());
    json_object *pose = put_object(writer, to, "pose");
    json_object *strengths = put_object(writer, to, "strengths");
    for (size_t i = 0; i < state.bone_count; ++i) {
        const edn_bone_state bone = edn_ragdoll_get_bone(writer->world, ragdoll, i);
        const char *name = written_bone_name(writer, entry, i);
        const point_t origin = point_add(state.target, vec_neg(bone.rest.position));
        if (bone.parent < 0)
            put_point(writer, to, "position", clamp_point_for_export(writer, entry->name, origin), 0);
        put_rotation(writer, pose, name, bone.target);
        if (state.mode == ED_RAGDOLL_DRIVEN) put_optional_float(writer, strengths, name, bone.strength, 1);
    }
    drop_if_empty(to, "strengths");
}

void write_ragdoll_poses(writer_t *writer, json_object *list) {
    const name_table_t *ragdolls = &writer->tables[RAGDOLLS];
    for (size_t i = 0; i < ragdolls->count; ++i)
        write_ragdoll_pose(writer, list, &ragdolls->entries[i]);
}
