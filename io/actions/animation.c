#include "io/actions/animation.h"

#include "features/ragdoll/fields.h"
#include "io/json/keys.h"
#include "io/json/values.h"
#include "io/objects/rotation.h"
#include "io/objects/vectors.h"
#include "io/scene/storage.h"

#include DIM_HEADER(io/actions, blend.h)

#define MIN_KEYFRAME_GAP 1e-6 // s

// ---- Reading

typedef struct pose_reading {
    const scene_skeleton_t *skeleton;
    transform_t *bones;
} pose_reading_t;

// The engine normalises a rotation that it is given, and a keyframe's is blended before that.
static bool read_unit_rotation(const reader_t *reader, const node_t *node, rot_t *to) {
    if (!read_rotation(reader, node, to)) return false;
    *to = rot_normalize(*to);
    return true;
}

static bool read_bone_rotation(const reader_t *reader, const node_t *member, void *to) {
    const pose_reading_t *pose = to;
    size_t bone = 0;
    return find_bone(reader, member, pose->skeleton, member->key, &bone) &&
           read_unit_rotation(reader, member, &pose->bones[bone].rotation);
}

// What is left out is as the ragdoll was made.
static bool read_keyframe_pose(const reader_t *reader, const node_t *object, const scene_item_t *ragdoll,
                               keyframe_t *keyframe) {
    const scene_skeleton_t *skeleton = skeleton_of(reader->scene, ragdoll);
    const node_t position = node_member(object, "position");
    const node_t rotation = node_member(object, "rotation");
    const node_t pose = node_member(object, "pose");
    keyframe->root = skeleton->root;
    keyframe->bones =
        scene_allocate(reader->scene, reader->source, skeleton->bone_count, sizeof *keyframe->bones);
    if (!keyframe->bones) return false;
    for (size_t i = 0; i < skeleton->bone_count; ++i)
        keyframe->bones[i] = edn_ragdoll_get_bone(reader->scene->world, (edn_ragdoll){ragdoll->id}, i).rest;
    return (!node_has(object, "position") || read_point(reader, &position, &keyframe->root.position)) &&
           (!node_has(object, "rotation") ||
            read_unit_rotation(reader, &rotation, &keyframe->root.rotation)) &&
           (!node_has(object, "pose") ||
            read_members(reader, &pose, read_bone_rotation, &(pose_reading_t){skeleton, keyframe->bones}));
}

static bool allocate_keyframes(const reader_t *reader, const scene_item_t *ragdoll, size_t count,
                               animation_t *animation) {
    animation->bone_count = skeleton_of(reader->scene, ragdoll)->bone_count;
    animation->keyframe_count = count;
    animation->keyframes = scene_allocate(reader->scene, reader->source, count, sizeof *animation->keyframes);
    return animation->keyframes;
}

bool read_still_pose(const reader_t *reader, const node_t *object, const scene_item_t *ragdoll,
                     animation_t *animation) {
    return allocate_keyframes(reader, ragdoll, 1, animation) &&
           read_keyframe_pose(reader, object, ragdoll, animation->keyframes);
}

static bool read_keyframe_time(const reader_t *reader, const node_t *node, void *to) {
    return read_double(reader, node, 0, MAX_POSE_TIME, to);
}

bool read_keyframes(const reader_t *reader, const node_t *list, const scene_item_t *ragdoll,
                    animation_t *animation) {
    static const json_key_t keys[] = {
        {"time", read_keyframe_time, offsetof(keyframe_t, time), KEY_REQUIRED},
        {"position", read_nothing, 0, KEY_OPTIONAL},
        {"rotation", read_nothing, 0, KEY_OPTIONAL},
        {"pose", read_nothing, 0, KEY_OPTIONAL},
        {0},
    };
    if (!expect_items(reader, list) || !allocate_keyframes(reader, ragdoll, node_length(list), animation))
        return false;
    if (node_length(list) < 2)
        return refuse(reader, list, "needs two keyframes or more; \"pose\" takes a single one");
    for (size_t i = 0; i < animation->keyframe_count; ++i) {
        const node_t node = node_item(list, i);
        const node_t time = node_member(&node, "time");
        keyframe_t *keyframe = &animation->keyframes[i];
        if (!read_object(reader, &node, keys, NULL, keyframe) ||
            !read_keyframe_pose(reader, &node, ragdoll, keyframe))
            return false;
        if (i ? keyframe->time < keyframe[-1].time + MIN_KEYFRAME_GAP : keyframe->time != 0)
            return refuse(reader, &time,
                          i ? "must be later than that of the keyframe before"
                            : "must be 0 in the first keyframe");
    }
    return true;
}

// ---- Sampling

// Returns the last keyframe that is no later than `time`, and has another after it.
static const keyframe_t *keyframe_before(const animation_t *animation, double time) {
    size_t low = 0;
    for (size_t high = animation->keyframe_count - 1; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(animation->keyframes[middle].time <= time ? &low : &high) = middle;
    }
    return &animation->keyframes[low];
}

// Returns a pose after it has made a move, in its own frame, `count` times.
static pose_t repeat_move(pose_t pose, transform_t move, uint64_t count) {
    for (; count; count /= 2) {
        if (count % 2) pose = pose_mul(pose, move);
        move = transform_mul(move, move);
        move.rotation = rot_normalize(move.rotation);
    }
    return pose;
}

pose_t animation_sample(const animation_t *animation, double time, transform_t *bones) {
    const double length = animation_length(animation);
    const double loops = animation->loops ? floor(time / length) : 0;
    time = fmin(fmax(time - loops * length, 0), length);
    const keyframe_t *from = keyframe_before(animation, time);
    const keyframe_t *to = from + 1;
    const float share = (float)((time - from->time) / (to->time - from->time));
    for (size_t i = 0; i < animation->bone_count; ++i)
        bones[i] = (transform_t){from->bones[i].position,
                                 blend_rotations(from->bones[i].rotation, to->bones[i].rotation, share)};
    const pose_t root = {
        point_add(from->root.position, vec_scale(point_sub(to->root.position, from->root.position), share)),
        blend_rotations(from->root.rotation, to->root.rotation, share)};
    if (loops == 0) return root;
    const pose_t first = animation->keyframes[0].root;
    const transform_t stride = pose_relative(first, animation->keyframes[animation->keyframe_count - 1].root);
    return pose_mul(repeat_move(first, stride, (uint64_t)fmin(loops, 1e18)), pose_relative(first, root));
}
