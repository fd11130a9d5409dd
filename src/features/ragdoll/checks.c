#include "features/ragdoll/checks.h"

#include "check/fields.h"
#include "features/ragdoll/fields.h"
#include "fields/joint.h"

#include DIM_HEADER(features/ragdoll, joints.h)

#include <stdio.h>

typedef struct item_name {
    char text[48];
} item_name_t;

static item_name_t name_item(const char *list, size_t index, const char *member) {
    item_name_t name;
    (void)snprintf(name.text, sizeof name.text, "%s[%u]%s", list, (unsigned)index, member);
    return name;
}

// ---- The tree

static void check_parents(call_t *call, const int32_t *parents, uint32_t count) {
    uint32_t root = NO_INDEX;
    for (uint32_t i = 0; i < count; ++i) {
        if (parents[i] < -1 || parents[i] >= (int32_t)count)
            call_fail(call, ED_ERROR_BAD_SKELETON,
                      "bones[%u].parent is %d, which is neither -1 nor one of the %u bones", i,
                      (int)parents[i], count);
        if (parents[i] == -1 && root != NO_INDEX)
            call_fail(call, ED_ERROR_BAD_SKELETON,
                      "bones[%u].parent is -1, but bones[%u] is the root bone already", i, root);
        if (parents[i] == -1) root = i;
    }
}

// A bone that still has an ancestor after as many steps as there are bones has walked into a loop.
static bool check_tree(call_t *call, const edn_bone *bones, uint32_t count) {
    int32_t parents[ED_MAX_BONES];
    for (uint32_t i = 0; i < count; ++i)
        parents[i] = bones[i].parent;
    check_parents(call, parents, count);
    for (uint32_t i = 0; i < count && call_ok(call); ++i) {
        int32_t ancestor = (int32_t)i;
        for (uint32_t steps = 0; steps < count && ancestor >= 0; ++steps)
            ancestor = parents[ancestor];
        if (ancestor >= 0)
            call_fail(call, ED_ERROR_BAD_SKELETON,
                      "bones[%d].parent makes a loop: the bone is its own ancestor", (int)ancestor);
    }
    return call_ok(call);
}

// ---- Bones

static void check_limits(call_t *call, const edn_bone *bone, uint32_t index) {
    const bool has_min = bone->min_angle != -INFINITY;
    const bool has_max = bone->max_angle != INFINITY;
    const bool has_cone = bone_cone(bone).max != INFINITY;
    if (has_min)
        check_range(call, bone->min_angle, -MAX_BONE_ANGLE, MAX_BONE_ANGLE,
                    name_item("bones", index, ".min_angle").text);
    if (has_max)
        check_range(call, bone->max_angle, -MAX_BONE_ANGLE, MAX_BONE_ANGLE,
                    name_item("bones", index, ".max_angle").text);
    if (bone->min_angle > bone->max_angle)
        call_fail(call, ED_ERROR_LIMITS_REVERSED,
                  "bones[%u].min_angle is %g, which is above its max_angle, %g", index,
                  (double)bone->min_angle, (double)bone->max_angle);
    if ((has_min || has_max || has_cone) && (bone->parent < 0 || bone->joint_type == ED_JOINT_FIXED))
        call_fail(call, ED_ERROR_WRONG_AXIS, "bones[%u] has a limit, but %s", index,
                  bone->parent < 0 ? "is the root bone, which has no joint" : "its joint is fixed");
}

static void check_cone(call_t *call, const edn_bone *bone, uint32_t index) {
    const ed_joint_limit cone = bone_cone(bone);
    if (cone.max == INFINITY && cone.second_max == 0) return;
    if (bone->joint_type == ED_JOINT_HINGE)
        call_fail(call, ED_ERROR_WRONG_AXIS, "bones[%u] has a cone, but a hinge does not swing", index);
    check_range(call, cone.max, 0, MAX_CONE_ANGLE, name_item("bones", index, ".max_swing").text);
    if (second_max_conflict(&cone, ED_AXIS_SWING))
        call_fail(call, ED_ERROR_OUT_OF_RANGE,
                  "bones[%u].second_max_swing must be within a factor of %g of max_swing", index,
                  (double)MAX_CONE_ASPECT);
    if (bone_lacks_swing_axis(bone))
        call_fail(call, ED_ERROR_ZERO_VECTOR, "bones[%u].swing_axis is along its axis", index);
}

static void check_new_bone(call_t *call, const edn_bone *bone, uint32_t index) {
    if (bone->body.id || bone->joint.id)
        call_fail(call, ED_ERROR_OUT_OF_RANGE, "bones[%u] has a body or a joint, which needs use_bodies",
                  index);
    if (check_geometry(call, &bone->geometry, name_item("bones", index, ".geometry").text) &&
        bone->geometry.type == ED_GEOMETRY_PLANE)
        call_fail(call, ED_ERROR_WRONG_BODY_TYPE, "bones[%u].geometry is a plane, which cannot be dynamic",
                  index);
    check_limits(call, bone, index);
    check_cone(call, bone, index);
}

static void check_given_body(call_t *call, const world_t *world, const edn_bone *bones, uint32_t index) {
    const uint32_t body = check_body(call, world, bones[index].body, name_item("bones", index, ".body").text);
    if (body == NO_INDEX) return;
    if (ragdoll_of_body(world_ragdolls(world), body) != NO_INDEX)
        call_fail(call, ED_ERROR_SAME_BODY, "bones[%u].body is a bone of another ragdoll", index);
    for (uint32_t other = 0; other < index; ++other) {
        if (bones[other].body.id == bones[index].body.id)
            call_fail(call, ED_ERROR_SAME_BODY, "bones[%u].body is also that of bones[%u]", index, other);
    }
}

static void check_given_joint(call_t *call, const world_t *world, const edn_bone *bones, uint32_t index) {
    const edn_bone *bone = &bones[index];
    const uint32_t joint = check_handle(call, world, &world->joints.graph.pool, bone->joint.id,
                                        name_item("bones", index, ".joint").text);
    const uint64_t parent = bone->parent < 0 ? 0 : bones[bone->parent].body.id;
    if (joint != NO_INDEX &&
        (!parent || !bone->body.id ||
         !skeleton_joint_fits(world, joint, handle_index(parent), handle_index(bone->body.id))))
        call_fail(call, ED_ERROR_BAD_SKELETON,
                  "bones[%u].joint must be a ball, hinge or fixed joint, from the parent's body (a) to the "
                  "bone's (b)",
                  index);
}

static bool check_pool_room(call_t *call, const pool_t *pool, size_t count, const char *what) {
    return pool->slots.count + count <= MAX_HANDLES ||
           call_fail(call, ED_ERROR_LIMIT, "a world holds at most %d %s", MAX_HANDLES - 1, what);
}

bool check_ragdoll_def(call_t *call, const world_t *world, edn_ragdoll_def *def,
                       edn_bone bones[ED_MAX_BONES]) {
    if (!check_material_reserved(call, &def->material) || !check_pointer(call, def->bones, "bones") ||
        !check_range(call, (double)def->bone_count, 1, ED_MAX_BONES, "bone_count"))
        return false;
    const uint32_t count = (uint32_t)def->bone_count;
    memcpy(bones, def->bones, count * sizeof *bones);
    def->bones = bones;
    if (!check_tree(call, bones, count)) return false;
    for (uint32_t i = 0; i < count && call_ok(call); ++i) {
        const item_name_t name = name_item("bones", i, "");
        if (!check_fields(call, bone_fields(), &bones[i], name.text) ||
            !CHECK_RESERVED(call, &bones[i], name.text))
            break;
        if (!def->use_bodies) check_new_bone(call, &bones[i], i);
        if (def->use_bodies && bones[i].body.id) check_given_body(call, world, bones, i);
        if (def->use_bodies && bones[i].joint.id) check_given_joint(call, world, bones, i);
    }
    return check_room(call, &world_ragdolls(world)->pool, "ragdolls") &&
           (def->use_bodies || (check_pool_room(call, &world->bodies.pool, count, "bodies") &&
                                check_pool_room(call, &world->shapes.pool, count, "shapes") &&
                                check_pool_room(call, &world->joints.graph.pool, count, "joints")));
}

// ---- Poses. These are checked in every frame, so an item's name is made only after a trial has failed.

bool check_ragdoll_pose(call_t *call, const ragdoll_t *ragdoll, pose_t root, const transform_t *transforms,
                        size_t count, skeleton_pose_t *pose) {
    if (!check_pose(call, &root, "root")) return false;
    if (count != ragdoll->bone_count)
        return call_fail(call, ED_ERROR_OUT_OF_RANGE, "count is %llu, but the ragdoll has %u bones",
                         (unsigned long long)count, ragdoll->bone_count);
    if (!check_pointer(call, transforms, "pose")) return false;
    for (size_t i = 0; i < count; ++i) {
        transform_t local = transforms[i];
        call_t trial = {.name = call->name};
        if (!check_fields(&trial, frame_fields(), &local, NULL))
            return check_fields(call, frame_fields(), &local, name_item("pose", i, "").text);
        pose->rotations[i] = local.rotation;
    }
    const uint32_t first = ragdoll->order[0];
    pose->position = pose_apply(root, transforms[first].position);
    pose->rotations[first] = rot_normalize(rot_mul(root.rotation, pose->rotations[first]));
    return true;
}

bool check_strengths(call_t *call, const float *strengths, size_t count) {
    for (size_t i = 0; strengths && i < count && call_ok(call); ++i) {
        if (!(strengths[i] >= 0 && (double)strengths[i] <= MAX_STRENGTH))
            check_range(call, strengths[i], 0, MAX_STRENGTH, name_item("strengths", i, "").text);
    }
    return call_ok(call);
}
