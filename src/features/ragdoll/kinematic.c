#include "features/ragdoll/kinematic.h"

#include "features/ragdoll/target.h"
#include "world/bodies.h"
#include "world/joint_setup.h"
#include "world/wake.h"

// A body this near its place, in metres and radians, stands still, so that it can sleep.
#define DEAD_ZONE 2e-6F

// The target's velocity is measured over this many seconds: few enough that a chord is a tangent.
#define SAMPLE_TIME 0.002F

static void place_target(const world_t *world, const ragdoll_t *ragdoll, float time, pose_t *poses) {
    skeleton_pose_t pose;
    target_predict(world, ragdoll, time, &pose);
    skeleton_place(world, ragdoll, &pose, poses);
}

static bool is_moved_by_ragdoll(const world_t *world, uint32_t body) {
    return body_type(world, body) == ED_KINEMATIC && world->bodies.statuses.data[body].enabled;
}

// Sets the velocity that takes a body's origin from one pose to another.
static void set_velocity_between(world_t *world, uint32_t body, pose_t from, pose_t to, float time) {
    const vec_t center = world->bodies.infos.data[body].center;
    const vec_t way = point_sub(pose_apply(to, center), pose_apply(from, center));
    const angular_t turn = rot_difference(from.rotation, to.rotation);
    const bool moves = vec_length(way) + angular_length(turn) > DEAD_ZONE;
    world->bodies.dynamics.data[body].velocity =
        moves ? (twist_t){vec_scale(way, 1 / time), angular_scale(turn, 1 / time)} : (twist_t){0};
    if (moves) body_wake(world, body);
}

void kinematic_move(world_t *world, const ragdoll_t *ragdoll, float time_step) {
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    pose_t poses[ED_MAX_BONES];
    place_target(world, ragdoll, time_step, poses);
    FOR_EACH_BONE(bone, ragdoll->powered) {
        const uint32_t body = bone_body(world, &bones[bone]);
        if (is_moved_by_ragdoll(world, body))
            set_velocity_between(world, body, body_blended_pose(world, body, 1), poses[bone], time_step);
    }
}

void kinematic_take_velocities(world_t *world, const ragdoll_t *ragdoll) {
    if (ragdoll->time_left < ED_MIN_TIME_STEP) return;
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    const float time = min_float(SAMPLE_TIME, ragdoll->time_left);
    pose_t now[ED_MAX_BONES];
    pose_t soon[ED_MAX_BONES];
    place_target(world, ragdoll, 0, now);
    place_target(world, ragdoll, time, soon);
    FOR_EACH_BONE(bone, ragdoll->powered & skeleton_present(world, ragdoll)) {
        const uint32_t body = bone_body(world, &bones[bone]);
        if (is_moved_by_ragdoll(world, body)) set_velocity_between(world, body, now[bone], soon[bone], time);
    }
}

void kinematic_teleport(world_t *world, const ragdoll_t *ragdoll) {
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    pose_t poses[ED_MAX_BONES];
    place_target(world, ragdoll, 0, poses);
    const bone_set_t attached = skeleton_attached(world, ragdoll);
    skeleton_forget_turns(world, ragdoll, attached);
    FOR_EACH_BONE(bone, attached) {
        const uint32_t body = bone_body(world, &bones[bone]);
        const uint32_t joint = bone_joint(world, &bones[bone]);
        body_teleport(world, body, poses[bone]);
        world->bodies.dynamics.data[body].velocity = (twist_t){0};
        if (joint != NO_INDEX) joint_clear_forces(world, joint);
    }
}
