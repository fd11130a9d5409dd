// The save's section of ragdolls.
#include "features/ragdoll/fields.h"
#include "features/ragdoll/skeleton.h"
#include "state/sections.h"

static void serialize_bone(stream_t *stream, const world_t *world, bone_t *bone, uint32_t bone_count) {
    uint32_t parent = (uint32_t)(bone->parent + 1);
    SERIALIZE_BYTE(stream, "parent", parent, bone_count);
    if (stream_has_read(stream)) bone->parent = (int32_t)parent - 1;
    serialize_handle(stream, "body", &bone->body.id, &world->bodies.pool, world->settings.id);
    serialize_handle(stream, "joint", &bone->joint.id, &world->joints.graph.pool, world->settings.id);
    serialize_u64(stream, "ignored", &bone->ignored);
    SERIALIZE_BOOL(stream, "self_collision", bone->self_collision);
    SERIALIZE_FLOATS(stream, "rest_position", bone->rest.position, OFFSETS);
    serialize_rot(stream, "rest_rotation", &bone->rest.rotation);
    serialize_rot(stream, "target_rotation", &bone->target);
    serialize_rot(stream, "goal_rotation", &bone->goal);
    SERIALIZE_FLOATS(stream, "strength", bone->strength, FROM_TO(0, MAX_STRENGTH));
    SERIALIZE_FLOATS(stream, "max_torque", bone->max_torque, FROM_TO(0, MAX_FORCE));
}

static bool sort_loaded_bones(const world_t *world, ragdoll_t *ragdoll) {
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    int32_t parents[ED_MAX_BONES];
    uint32_t roots = 0;
    for (uint32_t i = 0; i < ragdoll->bone_count; ++i) {
        parents[i] = bones[i].parent;
        roots += parents[i] < 0;
    }
    return roots == 1 && skeleton_sort(parents, ragdoll->bone_count, ragdoll->order) == ragdoll->bone_count;
}

static void claim_loaded_parts(stream_t *stream, world_t *world, uint32_t index) {
    ragdolls_t *ragdolls = world_ragdolls(world);
    const ragdoll_t *ragdoll = &ragdolls->list.data[index];
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    for (uint32_t i = 0; i < ragdoll->bone_count && stream_ok(stream); ++i) {
        const uint32_t body = bone_body(world, &bones[i]);
        const uint32_t joint = bone_joint(world, &bones[i]);
        const uint32_t parent = bones[i].parent < 0 ? WORLD_BODY : bone_body(world, &bones[bones[i].parent]);
        stream_require(stream, body != WORLD_BODY, "has the world as a bone");
        stream_require(stream, joint == NO_INDEX || skeleton_joint_fits(world, joint, parent, body),
                       "has a joint that does not link its bone to the parent");
        if (body != NO_INDEX) claim_owner(stream, world, &ragdolls->of_body, body, index * ED_MAX_BONES + i);
    }
}

static void serialize_bones(stream_t *stream, world_t *world, ragdoll_t *ragdoll) {
    ragdolls_t *ragdolls = world_ragdolls(world);
    SERIALIZE_BYTE(stream, "bone_count", ragdoll->bone_count, ED_MAX_BONES);
    if (!stream_require(stream, ragdoll->bone_count > 0, "has no bones")) return;
    if (stream_reads(stream)) {
        ragdoll->first_bone = ragdolls->bones.count;
        const size_t total = (size_t)ragdoll->first_bone + ragdoll->bone_count;
        if (!stream_allocated(stream, EXTEND(&world->heap, ragdolls->bones, total))) return;
    }
    for (uint32_t i = 0; i < ragdoll->bone_count; ++i)
        serialize_bone(stream, world, &ragdolls->bones.data[ragdoll->first_bone + i], ragdoll->bone_count);
}

static void serialize_ragdoll(stream_t *stream, world_t *world, ragdoll_t *ragdoll) {
    SERIALIZE_BYTE(stream, "mode", ragdoll->mode, ED_RAGDOLL_KINEMATIC);
    serialize_u64(stream, "powered", &ragdoll->powered);
    serialize_point(stream, "target", &ragdoll->target, POSITIONS);
    serialize_point(stream, "goal", &ragdoll->goal, POSITIONS);
    SERIALIZE_FLOATS(stream, "joint_friction", ragdoll->joint_friction, FROM_TO(0, MAX_JOINT_FRICTION));
    SERIALIZE_FLOATS(stream, "time_left", ragdoll->time_left, FROM_TO(0, FLT_MAX));
    SERIALIZE_FLOATS(stream, "interval", ragdoll->interval, FROM_TO(0, MAX_POSE_TIME));
    serialize_bones(stream, world, ragdoll);
    if (!stream_has_read(stream)) return;
    stream_require(stream, sort_loaded_bones(world, ragdoll), "has bones that are not one tree");
    stream_require(stream, !(ragdoll->powered & ~(ragdoll->mode == ED_RAGDOLL_LIMP ? 0 : all_bones(ragdoll))),
                   "has a bone that cannot be powered");
}

static void serialize_ragdolls(stream_t *stream, world_t *world) {
    ragdolls_t *ragdolls = world_ragdolls(world);
    FOR_EACH_SLOT(slot, stream, "ragdoll", &ragdolls->pool, 0) {
        if (stream_reads(stream)) {
            if (!stream_allocated(stream, pool_reserve(&world->heap, &ragdolls->pool) &&
                                              EXTEND(&world->heap, ragdolls->list, (size_t)slot.index + 1)))
                return;
            pool_take(&ragdolls->pool);
            slot_restore(&ragdolls->pool, slot);
        }
        if (slot.is_live) serialize_ragdoll(stream, world, &ragdolls->list.data[slot.index]);
        if (slot.is_live && stream_has_read(stream)) claim_loaded_parts(stream, world, slot.index);
    }
}

const section_t ragdoll_sections[] = {
    {{"RAGD", SECTION_STATE, .since = 2}, serialize_ragdolls},
    {.serialize = NULL},
};
