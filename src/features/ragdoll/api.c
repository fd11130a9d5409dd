// Ragdolls.
#include "check/fields.h"
#include "features/ragdoll/build.h"
#include "features/ragdoll/checks.h"
#include "features/ragdoll/fields.h"
#include "features/ragdoll/humanoid.h"
#include "features/ragdoll/modes.h"

// ---- Skeletons

edn_bone edn_bone_make(int parent, edn_vec position, edn_geometry geometry, float mass) {
    edn_bone bone = bone_defaults;
    bone.parent = parent;
    bone.position = position;
    bone.geometry = geometry;
    bone.mass = mass;
    return bone;
}

size_t edn_bones_humanoid(float height, float mass, edn_bone *bones, size_t capacity, ed_error *error) {
    call_t call = call_begin(__func__, error);
    if (check_positive(&call, height, MIN_HUMANOID_HEIGHT, MAX_HUMANOID_HEIGHT, "height") &&
        check_positive(&call, mass, MIN_HUMANOID_MASS, MAX_HUMANOID_MASS, "mass") &&
        check_buffer(&call, bones, capacity, "bones")) {
        for (size_t i = 0; i < capacity && i < ED_HUMANOID_BONES; ++i)
            bones[i] = humanoid_bone((ed_humanoid_bone)i, height, mass);
    }
    return call_end(&call) == ED_OK ? ED_HUMANOID_BONES : 0;
}

// ---- Lifetime

void edn_ragdoll_def_init_sized(edn_ragdoll_def *def, size_t size) {
    def_init(def, size, &ragdoll_defaults.header);
}

static edn_ragdoll ragdoll_handle(const world_t *world, uint32_t index) {
    return (edn_ragdoll){
        index == NO_INDEX ? 0 : pool_handle(&world_ragdolls(world)->pool, index, world->settings.id)};
}

// Returns the ragdoll, or null if the call has failed.
static ragdoll_t *check_ragdoll(call_t *call, const world_t *world, edn_ragdoll ragdoll) {
    if (!call_ok(call)) return NULL;
    const uint32_t index = check_handle(call, world, &world_ragdolls(world)->pool, ragdoll.id, "ragdoll");
    return index == NO_INDEX ? NULL : &world_ragdolls(world)->list.data[index];
}

edn_ragdoll edn_ragdoll_create(edn_world *world, const edn_ragdoll_def *def) {
    call_t call = call_on_world(__func__, world);
    edn_ragdoll_def own = ragdoll_defaults;
    edn_bone bones[ED_MAX_BONES];
    uint32_t index = NO_INDEX;
    if (def_accept(&call, ragdoll_fields(), def, &own) && check_ragdoll_def(&call, world, &own, bones)) {
        index = ragdoll_create(world, &own);
        check_memory(&call, index != NO_INDEX);
    }
    call_end(&call);
    return ragdoll_handle(world, index);
}

ed_status edn_ragdoll_destroy(edn_world *world, edn_ragdoll ragdoll) {
    call_t call = call_on_world(__func__, world);
    if (check_ragdoll(&call, world, ragdoll))
        check_memory(&call, ragdoll_destroy(world, handle_index(ragdoll.id)));
    return call_end(&call);
}

bool edn_ragdoll_is_valid(const edn_world *world, edn_ragdoll ragdoll) {
    return world && pool_holds(&world_ragdolls(world)->pool, ragdoll.id, world->settings.id);
}

// ---- Poses

// The root bone may need a new joint.
static bool check_root_room(call_t *call, const world_t *world, const ragdoll_t *ragdoll) {
    return bone_joint(world, &ragdoll_bones(world, ragdoll)[ragdoll->order[0]]) != NO_INDEX ||
           check_room(call, &world->joints.graph.pool, "joints");
}

ed_status edn_ragdoll_drive(edn_world *world, edn_ragdoll ragdoll, edn_pose root, const edn_transform *pose,
                            const float *strengths, size_t count, float time) {
    call_t call = call_on_world(__func__, world);
    ragdoll_t *own = check_ragdoll(&call, world, ragdoll);
    skeleton_pose_t goal;
    if (own && check_ragdoll_pose(&call, own, root, pose, count, &goal) &&
        check_strengths(&call, strengths, count) && check_range(&call, time, 0, MAX_POSE_TIME, "time") &&
        check_root_room(&call, world, own))
        check_memory(&call, ragdoll_drive(world, own, &goal, strengths, time));
    return call_end(&call);
}

ed_status edn_ragdoll_follow(edn_world *world, edn_ragdoll ragdoll, edn_pose root, const edn_transform *pose,
                             size_t count, float time) {
    call_t call = call_on_world(__func__, world);
    ragdoll_t *own = check_ragdoll(&call, world, ragdoll);
    skeleton_pose_t goal;
    if (own && check_ragdoll_pose(&call, own, root, pose, count, &goal) &&
        check_range(&call, time, 0, MAX_POSE_TIME, "time"))
        check_memory(&call, ragdoll_follow(world, own, &goal, time));
    return call_end(&call);
}

ed_status edn_ragdoll_go_limp(edn_world *world, edn_ragdoll ragdoll) {
    call_t call = call_on_world(__func__, world);
    ragdoll_t *own = check_ragdoll(&call, world, ragdoll);
    if (own) check_memory(&call, ragdoll_go_limp(world, own));
    return call_end(&call);
}

ed_status edn_ragdoll_teleport(edn_world *world, edn_ragdoll ragdoll, edn_pose root,
                               const edn_transform *pose, size_t count) {
    call_t call = call_on_world(__func__, world);
    ragdoll_t *own = check_ragdoll(&call, world, ragdoll);
    skeleton_pose_t goal;
    if (own && check_ragdoll_pose(&call, own, root, pose, count, &goal)) ragdoll_teleport(world, own, &goal);
    return call_end(&call);
}

size_t edn_ragdoll_get_pose(const edn_world *world, edn_ragdoll ragdoll, edn_pose root, float blend,
                            edn_transform *pose, size_t capacity) {
    call_t call = call_on_world(__func__, world);
    const ragdoll_t *own = check_ragdoll(&call, world, ragdoll);
    size_t count = 0;
    if (own && check_pose(&call, &root, "root") && check_range(&call, blend, 0, 1, "blend") &&
        check_buffer(&call, pose, capacity, "pose")) {
        transform_t whole[ED_MAX_BONES];
        skeleton_read(world, own, root, blend, whole);
        count = own->bone_count;
        for (size_t i = 0; i < count && i < capacity; ++i)
            pose[i] = whole[i];
    }
    call_end(&call);
    return count;
}

// ---- Parts

edn_ragdoll_state edn_ragdoll_get_state(const edn_world *world, edn_ragdoll ragdoll) {
    call_t call = call_on_world(__func__, world);
    const ragdoll_t *own = check_ragdoll(&call, world, ragdoll);
    call_end(&call);
    if (!own) return (edn_ragdoll_state){0};
    return (edn_ragdoll_state){.mode = (ed_ragdoll_mode)own->mode,
                               .bone_count = own->bone_count,
                               .joint_friction = own->joint_friction,
                               .time_left = own->time_left,
                               .target = own->goal};
}

static edn_bone_state describe_bone(const world_t *world, const ragdoll_t *ragdoll, size_t index) {
    const bone_t *bone = &ragdoll_bones(world, ragdoll)[index];
    return (edn_bone_state){.body = {bone_body(world, bone) == NO_INDEX ? 0 : bone->body.id},
                            .joint = {bone_joint(world, bone) == NO_INDEX ? 0 : bone->joint.id},
                            .is_attached = skeleton_attached(world, ragdoll) & BONE_BIT(index),
                            .self_collision = bone->self_collision,
                            .parent = bone->parent,
                            .rest = bone->rest,
                            .target = bone->goal,
                            .strength = ragdoll->mode == ED_RAGDOLL_DRIVEN ? bone->strength : 0,
                            .max_torque = bone->max_torque};
}

edn_bone_state edn_ragdoll_get_bone(const edn_world *world, edn_ragdoll ragdoll, size_t index) {
    call_t call = call_on_world(__func__, world);
    const ragdoll_t *own = check_ragdoll(&call, world, ragdoll);
    const bool exists = own && check_range(&call, (double)index, 0, own->bone_count - 1, "index");
    call_end(&call);
    return exists ? describe_bone(world, own, index) : (edn_bone_state){0};
}

edn_ragdoll edn_body_get_ragdoll(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return ragdoll_handle(world,
                          index == NO_INDEX ? NO_INDEX : ragdoll_of_body(world_ragdolls(world), index));
}

size_t edn_world_get_ragdolls(const edn_world *world, edn_ragdoll *ragdolls, size_t capacity) {
    call_t call = call_on_world(__func__, world);
    size_t count = 0;
    if (check_buffer(&call, ragdolls, capacity, "ragdolls")) {
        FOR_EACH_RAGDOLL(index, world_ragdolls(world)) {
            if (count < capacity) ragdolls[count] = ragdoll_handle(world, index);
            ++count;
        }
    }
    call_end(&call);
    return count;
}
