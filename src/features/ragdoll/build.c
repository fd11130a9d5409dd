#include "features/ragdoll/build.h"

#include "features/ragdoll/drives.h"
#include "features/ragdoll/self_collision.h"
#include "features/ragdoll/target.h"
#include "fields/shape.h"
#include "state/describe.h"
#include "world/bodies.h"
#include "world/joint_axes.h"
#include "world/joints.h"
#include "world/labels.h"
#include "world/shapes.h"

#include DIM_HEADER(features/ragdoll, joints.h)

#include <string.h>

// A bone's joint has at most an angle and a swing.
enum { AXES_PER_BONE = 2 };

// ---- Bodies and joints. Their memory has been reserved, so nothing here fails.

static edn_body make_body(world_t *world, const edn_ragdoll_def *def, const edn_bone *bone, pose_t pose,
                          uint32_t name) {
    edn_body_def body_def = body_defaults;
    body_def.position = pose.position;
    body_def.rotation = pose.rotation;
    body_def.user_data = def->user_data;
    const uint32_t body = body_create(world, &body_def);
    body_info_t *info = edit_body_info(world, body);
    info->labels[LABEL_NAME] = name;
    info->mass = bone->mass;
    info->has_own_mass = true;

    edn_shape_def shape_def = shape_defaults;
    shape_def.geometry = bone->geometry;
    shape_def.offset = bone->shape_offset;
    shape_def.rotation = bone->shape_rotation;
    shape_def.material = def->material;
    shape_def.filter = def->filter;
    shape_create(world, body, &shape_def);
    return body_handle(world, body);
}

static void limit_axis(world_t *world, uint32_t joint, ed_joint_axis axis, ed_joint_limit limit) {
    axis_settings_t settings = joint_get_settings(world, joint, axis, true);
    axis_set_limit(&settings, &limit);
    joint_set_settings(world, joint, axis, &settings);
}

static edn_joint make_joint(world_t *world, const edn_bone *bone, uint32_t parent, uint32_t body) {
    rot_t frames[2];
    bone_frames(bone, frames);
    edn_joint_def def = joint_defaults;
    def.type = bone->joint_type;
    const joint_end_t ends[2] = {{.body = parent, .frame = {bone->position, frames[0]}},
                                 {.body = body, .frame.rotation = frames[1]}};
    const uint32_t joint = joint_create(world, &def, ends);
    if (def.type != ED_JOINT_FIXED)
        limit_axis(world, joint, ED_AXIS_ANGLE,
                   (ed_joint_limit){.min = bone->min_angle, .max = bone->max_angle});
    if (bone_cone(bone).max < INFINITY) limit_axis(world, joint, ED_AXIS_SWING, bone_cone(bone));
    return joint_handle(world, joint);
}

static void make_parts(world_t *world, const ragdoll_t *ragdoll, const edn_ragdoll_def *def,
                       const uint32_t *names) {
    bone_t *bones = ragdoll_bones(world, ragdoll);
    pose_t poses[ED_MAX_BONES];
    skeleton_place_at_rest(world, ragdoll, (pose_t){def->position, def->rotation}, poses);
    for (uint32_t i = 0; i < ragdoll->bone_count; ++i)
        bones[i].body = make_body(world, def, &def->bones[i], poses[i], names[i]);
    for (uint32_t i = 0; i < ragdoll->bone_count; ++i) {
        if (bones[i].parent < 0) continue;
        bones[i].joint = make_joint(world, &def->bones[i], bone_body(world, &bones[bones[i].parent]),
                                    bone_body(world, &bones[i]));
    }
}

// ---- Memory

// The names are stored last, since nothing refers to them until the bodies exist.
static bool reserve_new_parts(world_t *world, const edn_ragdoll_def *def, uint32_t *names) {
    const uint32_t count = (uint32_t)def->bone_count;
    const char *texts[ED_MAX_BONES];
    for (uint32_t i = 0; i < count; ++i)
        texts[i] = def->bones[i].name;
    return bodies_reserve(world, count) && shapes_reserve_dynamic(world, count) &&
           joints_reserve(world, count, AXES_PER_BONE * count) && drives_reserve(world, count) &&
           labels_store(world, texts, count, names);
}

static bool reserve_given_parts(world_t *world, const edn_ragdoll_def *def) {
    uint32_t bodies[ED_MAX_BONES];
    uint32_t count = 0;
    for (size_t i = 0; i < def->bone_count; ++i) {
        if (def->bones[i].body.id) bodies[count++] = handle_index(def->bones[i].body.id);
    }
    return drives_reserve(world, count) && bodies_reserve_changes(world, bodies, count);
}

static bool reserve_record(world_t *world, size_t bone_count) {
    ragdolls_t *ragdolls = world_ragdolls(world);
    heap_t *heap = &world->heap;
    return pool_reserve(heap, &ragdolls->pool) &&
           EXTEND(heap, ragdolls->list, (size_t)pool_next(&ragdolls->pool) + 1) &&
           RESERVE_MORE(heap, ragdolls->bones, bone_count) &&
           EXTEND(heap, ragdolls->of_body, world->bodies.pool.slots.count + bone_count);
}

// ---- The ragdoll

static uint32_t add_record(ragdolls_t *ragdolls, const edn_ragdoll_def *def) {
    const uint32_t index = pool_take(&ragdolls->pool);
    ragdoll_t *ragdoll = &ragdolls->list.data[index];
    *ragdoll = (ragdoll_t){.first_bone = ragdolls->bones.count,
                           .bone_count = (uint32_t)def->bone_count,
                           .joint_friction = def->joint_friction};
    int32_t parents[ED_MAX_BONES];
    for (uint32_t i = 0; i < ragdoll->bone_count; ++i) {
        const edn_bone *bone = &def->bones[i];
        parents[i] = bone->parent;
        PUSH(ragdolls->bones) = (bone_t){.body = bone->body,
                                         .joint = bone->joint,
                                         .parent = bone->parent,
                                         .rest = {bone->position, bone->rotation},
                                         .max_torque = bone->max_torque,
                                         .self_collision = bone->self_collision};
    }
    skeleton_sort(parents, ragdoll->bone_count, ragdoll->order);
    return index;
}

uint32_t ragdoll_create(world_t *world, const edn_ragdoll_def *def) {
    ragdolls_t *ragdolls = world_ragdolls(world);
    uint32_t names[ED_MAX_BONES];
    if (!reserve_record(world, def->bone_count) ||
        !(def->use_bodies ? reserve_given_parts(world, def) : reserve_new_parts(world, def, names)))
        return NO_INDEX;
    const uint32_t index = add_record(ragdolls, def);
    ragdoll_t *ragdoll = &ragdolls->list.data[index];
    if (!def->use_bodies) make_parts(world, ragdoll, def, names);
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    FOR_EACH_BONE(bone, skeleton_present(world, ragdoll))
    ragdolls->of_body.data[bone_body(world, &bones[bone])] = index * ED_MAX_BONES + (uint32_t)bone + 1;
    self_collision_find(world, ragdoll);
    target_reset(world, ragdoll);
    drives_relax(world, ragdoll, all_bones(ragdoll));
    return index;
}

// Closes the gap that a ragdoll's bones leave.
static void remove_record(ragdolls_t *ragdolls, uint32_t index) {
    const uint32_t first = ragdolls->list.data[index].first_bone;
    const uint32_t count = ragdolls->list.data[index].bone_count;
    bone_t *gap = &ragdolls->bones.data[first];
    ragdolls->bones.count -= count;
    memmove(gap, gap + count, (ragdolls->bones.count - first) * sizeof *gap);
    pool_give(&ragdolls->pool, index);
    FOR_EACH_RAGDOLL(other, ragdolls) {
        if (ragdolls->list.data[other].first_bone > first) ragdolls->list.data[other].first_bone -= count;
    }
}

bool ragdoll_destroy(world_t *world, uint32_t index) {
    ragdolls_t *ragdolls = world_ragdolls(world);
    const ragdoll_t *ragdoll = &ragdolls->list.data[index];
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    uint32_t bodies[ED_MAX_BONES];
    uint32_t count = 0;
    FOR_EACH_BONE(bone, skeleton_present(world, ragdoll)) bodies[count++] = bone_body(world, &bones[bone]);
    if (!bodies_reserve_changes(world, bodies, count)) return false;
    FOR_EACH_BONE(bone, all_bones(ragdoll)) {
        if (bone_joint(world, &bones[bone]) != NO_INDEX)
            joint_destroy(world, bone_joint(world, &bones[bone]));
    }
    for (uint32_t i = 0; i < count; ++i)
        body_destroy(world, bodies[i]);
    remove_record(ragdolls, index);
    return true;
}
