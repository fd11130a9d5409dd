#include "features/ragdoll/skeleton.h"

#include "world/bodies.h"
#include "world/joint_axes.h"

// A breadth-first search from the roots, with `order` as its queue.
uint32_t skeleton_sort(const int32_t *parents, uint32_t count, uint8_t *order) {
    uint32_t listed = 0;
    for (uint32_t visited = 0; visited <= listed; ++visited) {
        const int32_t parent = visited ? order[visited - 1] : -1;
        for (uint32_t bone = 0; bone < count; ++bone) {
            if (parents[bone] == parent) order[listed++] = (uint8_t)bone;
        }
    }
    return listed;
}

bone_set_t skeleton_present(const world_t *world, const ragdoll_t *ragdoll) {
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    bone_set_t present = 0;
    for (uint32_t bone = 0; bone < ragdoll->bone_count; ++bone) {
        if (bone_body(world, &bones[bone]) != NO_INDEX) present |= BONE_BIT(bone);
    }
    return present;
}

// A joint goes with either of its bodies, so a bone that has its joint has its body too.
bone_set_t skeleton_attached(const world_t *world, const ragdoll_t *ragdoll) {
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    if (bone_body(world, &bones[ragdoll->order[0]]) == NO_INDEX) return 0;
    bone_set_t attached = BONE_BIT(ragdoll->order[0]);
    for (uint32_t i = 1; i < ragdoll->bone_count; ++i) {
        const bone_t *bone = &bones[ragdoll->order[i]];
        if (attached & BONE_BIT(bone->parent) && bone_joint(world, bone) != NO_INDEX)
            attached |= BONE_BIT(ragdoll->order[i]);
    }
    return attached;
}

bool skeleton_joint_fits(const world_t *world, uint32_t joint, uint32_t parent, uint32_t body) {
    const uint32_t *ends = world->joints.graph.edges.data[joint].body;
    const uint32_t type = world->joints.infos.data[joint].type;
    const bool is_turning = type == ED_JOINT_BALL || type == ED_JOINT_HINGE || type == ED_JOINT_FIXED;
    return ends[0] == parent && ends[1] == body &&
           (parent == WORLD_BODY ? type == ED_JOINT_CONFIGURABLE : is_turning);
}

void skeleton_forget_turns(world_t *world, const ragdoll_t *ragdoll, bone_set_t moved) {
    FOR_EACH_BONE(bone, moved) {
        const uint32_t joint = bone_joint(world, &ragdoll_bones(world, ragdoll)[bone]);
        if (joint != NO_INDEX) joint_unwrap_into_limits(world, joint);
    }
}

static pose_t place_child(pose_t parent, transform_t local) {
    const pose_t pose = pose_mul(parent, local);
    return (pose_t){pose.position, rot_normalize(pose.rotation)};
}

void skeleton_place_at_rest(const world_t *world, const ragdoll_t *ragdoll, pose_t root, pose_t *poses) {
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    for (uint32_t i = 0; i < ragdoll->bone_count; ++i) {
        const bone_t *bone = &bones[ragdoll->order[i]];
        poses[ragdoll->order[i]] = place_child(i ? poses[bone->parent] : root, bone->rest);
    }
}

// Returns a bone's position in its parent's frame, given its rotation there.
static vec_t local_position(const world_t *world, const bone_t *bone, rot_t rotation) {
    const uint32_t joint = bone_joint(world, bone);
    if (joint == NO_INDEX) return bone->rest.position;
    const vec_t *anchors = world->joints.infos.data[joint].anchors;
    return vec_sub(anchors[0], rot_apply(rotation, anchors[1]));
}

void skeleton_place(const world_t *world, const ragdoll_t *ragdoll, const skeleton_pose_t *pose,
                    pose_t *poses) {
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    poses[ragdoll->order[0]] = (pose_t){pose->position, pose->rotations[ragdoll->order[0]]};
    for (uint32_t i = 1; i < ragdoll->bone_count; ++i) {
        const uint32_t bone = ragdoll->order[i];
        const rot_t rotation = pose->rotations[bone];
        poses[bone] = place_child(poses[bones[bone].parent],
                                  (transform_t){local_position(world, &bones[bone], rotation), rotation});
    }
}

void skeleton_read(const world_t *world, const ragdoll_t *ragdoll, pose_t root, float blend,
                   transform_t *pose) {
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    pose_t poses[ED_MAX_BONES];
    for (uint32_t i = 0; i < ragdoll->bone_count; ++i) {
        const uint32_t bone = ragdoll->order[i];
        const uint32_t body = bone_body(world, &bones[bone]);
        const pose_t parent = i ? poses[bones[bone].parent] : root;
        const bool is_lost = body == NO_INDEX;
        poses[bone] = is_lost ? place_child(parent, bones[bone].rest) : body_blended_pose(world, body, blend);
        pose[bone] = is_lost ? bones[bone].rest : pose_relative(parent, poses[bone]);
    }
}
