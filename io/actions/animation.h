// A keyframed animation of a ragdoll: reading it, and finding its pose at a time.
#pragma once

#include "io/actions/names.h"
#include "io/objects/ragdoll.h"

typedef struct keyframe {
    double time;
    pose_t root;
    transform_t *bones;
} keyframe_t;

typedef struct animation {
    keyframe_t *keyframes; // the first is at time 0
    size_t keyframe_count, bone_count;
    bool loops;
} animation_t;

// Reads an object's "position", "rotation" and "pose", as an animation with one keyframe.
bool read_still_pose(const reader_t *reader, const node_t *object, const scene_item_t *ragdoll,
                     animation_t *animation);

bool read_keyframes(const reader_t *reader, const node_t *list, const scene_item_t *ragdoll,
                    animation_t *animation);

static inline double animation_length(const animation_t *animation) {
    return animation->keyframes[animation->keyframe_count - 1].time;
}

// Returns the root pose, and fills `bones`. Each loop starts from the root pose in which the last one ended.
pose_t animation_sample(const animation_t *animation, double time, transform_t *bones);
