#include "features/ragdoll/target.h"

#include "world/bodies.h"

// A target that is this near its goal, in metres or radians, has arrived. Rounding could otherwise keep it
// creeping, and the ragdoll awake.
#define ARRIVAL_DISTANCE 1e-6F

static void jump_to_goal(world_t *world, ragdoll_t *ragdoll) {
    bone_t *bones = ragdoll_bones(world, ragdoll);
    ragdoll->target = ragdoll->goal;
    ragdoll->time_left = 0;
    for (uint32_t bone = 0; bone < ragdoll->bone_count; ++bone)
        bones[bone].target = bones[bone].goal;
}

void target_reset(world_t *world, ragdoll_t *ragdoll) {
    bone_t *bones = ragdoll_bones(world, ragdoll);
    const uint32_t root = bone_body(world, &bones[ragdoll->order[0]]);
    if (root != NO_INDEX) ragdoll->goal = body_blended_pose(world, root, 1).position;
    transform_t pose[ED_MAX_BONES];
    skeleton_read(world, ragdoll, (pose_t){ragdoll->goal, rot_identity()}, 1, pose);
    for (uint32_t bone = 0; bone < ragdoll->bone_count; ++bone)
        bones[bone].goal = rot_normalize(pose[bone].rotation);
    jump_to_goal(world, ragdoll);
}

void target_set_goal(world_t *world, ragdoll_t *ragdoll, const skeleton_pose_t *goal, float time) {
    bone_t *bones = ragdoll_bones(world, ragdoll);
    for (uint32_t bone = 0; bone < ragdoll->bone_count; ++bone)
        bones[bone].goal = goal->rotations[bone];
    ragdoll->goal = goal->position;
    ragdoll->time_left += time;
    ragdoll->interval = time;
    if (time == 0) jump_to_goal(world, ragdoll);
}

// A loop that steps whenever it can is less than a step behind when a pose comes.
void target_catch_up(ragdoll_t *ragdoll, float time_step) {
    if (ragdoll->time_left >= max_float(ragdoll->interval, time_step) + time_step)
        ragdoll->time_left = ragdoll->interval;
}

static rot_t turn_towards(rot_t from, rot_t to, float fraction) {
    if (fraction == 1) return to;
    const angular_t turn = rot_difference(from, to);
    return angular_length(turn) < ARRIVAL_DISTANCE ? to : rot_integrate(from, angular_scale(turn, fraction));
}

static point_t move_towards(point_t from, point_t to, float fraction) {
    const vec_t way = point_sub(to, from);
    return fraction == 1 || vec_length(way) < ARRIVAL_DISTANCE ? to
                                                               : point_add(from, vec_scale(way, fraction));
}

void target_predict(const world_t *world, const ragdoll_t *ragdoll, float time, skeleton_pose_t *pose) {
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    const float fraction = time < ragdoll->time_left ? time / ragdoll->time_left : 1;
    pose->position = move_towards(ragdoll->target, ragdoll->goal, fraction);
    for (uint32_t bone = 0; bone < ragdoll->bone_count; ++bone)
        pose->rotations[bone] = turn_towards(bones[bone].target, bones[bone].goal, fraction);
}

void target_advance(world_t *world, ragdoll_t *ragdoll, float time_step) {
    bone_t *bones = ragdoll_bones(world, ragdoll);
    skeleton_pose_t next;
    target_predict(world, ragdoll, time_step, &next);
    ragdoll->target = next.position;
    for (uint32_t bone = 0; bone < ragdoll->bone_count; ++bone)
        bones[bone].target = next.rotations[bone];
    ragdoll->time_left = max_float(ragdoll->time_left - time_step, 0);
}
