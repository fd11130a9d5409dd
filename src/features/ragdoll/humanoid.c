// The humanoid faces along x, with y up and z to its right. Lengths are shares of its height, and masses of
// its mass, near the usual anthropometric ones. Torques are shares of its weight times its height, which is
// 1,200 N m for 70 kg and 1.75 m, and are about those of a strong adult.
#include "features/ragdoll/humanoid.h"

#include "features/ragdoll/fields.h"

#define HUMANOID_GRAVITY 9.81F

// A bone of the right side, or of the middle.
typedef struct segment {
    float position[3]; // in the parent's frame
    ed_geometry_type shape;
    float size[3];   // of a box; or a capsule's diameter and height
    float center[3]; // of the shape
    float mass, torque;
    humanoid_joint_t joint;
} segment_t;

enum { HIPS, SPINE, CHEST, HEAD, UPPER_ARM, LOWER_ARM, HAND, UPPER_LEG, LOWER_LEG, FOOT };

#define BOX ED_GEOMETRY_BOX
#define CAPSULE ED_GEOMETRY_CAPSULE

// A shoulder's cone points out to the side, so raising the arm forwards counts as a twist. A foot has a
// shoe, whose mass and long heel keep it steady on the ground.
// clang-format off
static const segment_t segments[] = {
    [HIPS] = {{0, 0.54F, 0}, BOX, {0.11F, 0.09F, 0.17F}, {0, 0.005F, 0}, 0.14F, 0, {0}},
    [SPINE] = {{0, 0.05F, 0}, BOX, {0.1F, 0.1F, 0.15F}, {0, 0.045F, 0}, 0.13F, 0.3F,
               {ED_JOINT_BALL, {-0.7F, 0.35F}, {-0.4F, 0.4F}, {0, 1, 0}, {0.18F, 1, 0}, {0.52F, 0.4F}}},
    [CHEST] = {{0, 0.09F, 0}, BOX, {0.12F, 0.16F, 0.18F}, {0, 0.075F, 0}, 0.206F, 0.25F,
               {ED_JOINT_BALL, {-0.5F, 0.3F}, {-0.5F, 0.5F}, {0, 1, 0}, {0.1F, 1, 0}, {0.4F, 0.3F}}},
    [HEAD] = {{0, 0.165F, 0}, CAPSULE, {0.11F, 0.15F}, {0, 0.08F, 0}, 0.082F, 0.04F,
              {ED_JOINT_BALL, {-0.8F, 0.8F}, {-1.2F, 1.2F}, {0, 1, 0}, {0}, {0.8F, 0.6F}}},
    [UPPER_ARM] = {{0, 0.135F, 0.12F}, CAPSULE, {0.052F, 0.23F}, {0, -0.09F, 0}, 0.028F, 0.08F,
                   {ED_JOINT_BALL, {-1, 3}, {-1.2F, 2.4F}, {0, -1, 0}, {0.35F, 0, 1}, {1.95F}}},
    [LOWER_ARM] = {{0, -0.185F, 0}, CAPSULE, {0.044F, 0.18F}, {0, -0.07F, 0}, 0.016F, 0.06F,
                   {.type = ED_JOINT_HINGE, {-0.05F, 2.5F}}},
    [HAND] = {{0, -0.145F, 0}, BOX, {0.05F, 0.1F, 0.025F}, {0, -0.055F, 0}, 0.006F, 0.015F,
              {ED_JOINT_BALL, {-1, 1}, {-1.4F, 1.4F}, {0, -1, 0}, {0}, {1}}},
    [UPPER_LEG] = {{0, -0.01F, 0.05F}, CAPSULE, {0.08F, 0.3F}, {0, -0.115F, 0}, 0.1F, 0.25F,
                   {ED_JOINT_BALL, {-0.6F, 2.1F}, {-0.7F, 0.7F}, {0, -1, 0}, {1, -1.05F, 0.25F}, {1.36F, 0.7F}}},
    [LOWER_LEG] = {{0, -0.245F, 0}, CAPSULE, {0.06F, 0.28F}, {0, -0.115F, 0}, 0.046F, 0.25F,
                   {.type = ED_JOINT_HINGE, {-2.5F, 0.05F}}},
    [FOOT] = {{0, -0.245F, 0}, BOX, {0.16F, 0.04F, 0.06F}, {0.02F, -0.02F, 0}, 0.025F, 0.15F,
              {ED_JOINT_BALL, {-0.8F, 0.7F}, {-0.4F, 0.4F}, {0, -1, 0}, {0}, {0.75F}}},
};
// clang-format on

static const struct {
    const char *name;
    int parent, segment;
    float side;
} skeleton[ED_HUMANOID_BONES] = {
    {"hips", -1, HIPS, 1},
    {"spine", ED_BONE_HIPS, SPINE, 1},
    {"chest", ED_BONE_SPINE, CHEST, 1},
    {"head", ED_BONE_CHEST, HEAD, 1},
    {"left_upper_arm", ED_BONE_CHEST, UPPER_ARM, -1},
    {"left_lower_arm", ED_BONE_LEFT_UPPER_ARM, LOWER_ARM, -1},
    {"left_hand", ED_BONE_LEFT_LOWER_ARM, HAND, -1},
    {"right_upper_arm", ED_BONE_CHEST, UPPER_ARM, 1},
    {"right_lower_arm", ED_BONE_RIGHT_UPPER_ARM, LOWER_ARM, 1},
    {"right_hand", ED_BONE_RIGHT_LOWER_ARM, HAND, 1},
    {"left_upper_leg", ED_BONE_HIPS, UPPER_LEG, -1},
    {"left_lower_leg", ED_BONE_LEFT_UPPER_LEG, LOWER_LEG, -1},
    {"left_foot", ED_BONE_LEFT_LOWER_LEG, FOOT, -1},
    {"right_upper_leg", ED_BONE_HIPS, UPPER_LEG, 1},
    {"right_lower_leg", ED_BONE_RIGHT_UPPER_LEG, LOWER_LEG, 1},
    {"right_foot", ED_BONE_RIGHT_LOWER_LEG, FOOT, 1},
};

// 2D drops z.
static vec_t scaled_length(const float shares[3], float height, float side) {
    const float parts[3] = {shares[0] * height, shares[1] * height, shares[2] * height * side};
    return vec_load(parts);
}

static edn_geometry segment_geometry(const segment_t *segment, float height) {
    const vec_t size = scaled_length(segment->size, height, 1);
    if (segment->shape == BOX) return (edn_geometry){.type = BOX, .size = size};
    return (edn_geometry){.type = CAPSULE, .radius = size.x / 2, .height = size.y};
}

edn_bone humanoid_bone(ed_humanoid_bone index, float height, float mass) {
    const segment_t *segment = &segments[skeleton[index].segment];
    const float side = skeleton[index].side;
    edn_bone bone = bone_defaults;
    bone.name = skeleton[index].name;
    bone.parent = skeleton[index].parent;
    bone.position = scaled_length(segment->position, height, side);
    bone.geometry = segment_geometry(segment, height);
    bone.shape_offset = scaled_length(segment->center, height, side);
    bone.mass = segment->mass * mass;
    bone.max_torque = segment->torque * mass * HUMANOID_GRAVITY * height;
    humanoid_set_joint(&bone, &segment->joint, side);
    return bone;
}
