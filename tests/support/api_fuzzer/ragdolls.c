// The API fuzzer's operations on ragdolls.
#include "support/api_fuzzer/operations.h"

enum { MOST_BONES = 5, MOST_RAGDOLLS = 2 };

static edn_bone some_bone(api_fuzzer_t *fuzzer, uint32_t index) {
    const transform_t rest = some_transform(fuzzer);
    edn_bone bone = edn_bone_make(-1, rest.position, some_solid(fuzzer), 1);
    bone.rotation = rest.rotation;
    bone.mass = some_amount(fuzzer, 50, ED_MIN_MASS, ED_MAX_MASS);
    bone.shape_offset = some_vector(fuzzer, 0.3F, ED_MAX_SIZE);
    bone.self_collision = one_in(fuzzer, 2);
    if (one_in(fuzzer, 2)) bone.max_torque = some_amount(fuzzer, 200, 0, 1e24F);
    if (!index) return bone;
    bone.parent = (int)some_choice(fuzzer, index);
    bone.joint_type = (ed_joint_type)some_choice(fuzzer, ED_JOINT_FIXED + 1);
    if (bone.joint_type != ED_JOINT_FIXED) bone.max_angle = some_amount(fuzzer, 1, 0, 1e3F);
    return bone;
}

// The humanoid's first bones are a tree too.
static op_result_t make_ragdoll(api_fuzzer_t *fuzzer, edn_body body) {
    edn_bone bones[MOST_BONES];
    edn_ragdoll_def def;
    edn_ragdoll_def_init(&def);
    def.bone_count = 1 + below(fuzzer, MOST_BONES);
    for (uint32_t i = 0; i < def.bone_count; ++i)
        bones[i] = some_bone(fuzzer, i);
    if (one_in(fuzzer, 3)) {
        const float height = some_amount(fuzzer, 2, 0.05F, 1e3F);
        edn_bones_humanoid(height, some_amount(fuzzer, 70, 1e-6F, 1e12F), bones, def.bone_count,
                           &fuzzer->error);
    }
    def.bones = some_pointer(fuzzer, bones);
    def.position = some_point(fuzzer);
    def.rotation = some_rotation(fuzzer);
    def.joint_friction = some_amount(fuzzer, 0.05F, 0, 1e3F);
    def.use_bodies = one_in(fuzzer, 8) && !edn_body_get_ragdoll(fuzzer->world, body).id;
    if (def.use_bodies) bones[0].body = body;
    return made(edn_ragdoll_create(fuzzer->world, some_def(fuzzer, &def)).id);
}

static op_result_t pose_ragdoll(api_fuzzer_t *fuzzer, edn_ragdoll ragdoll, size_t count) {
    transform_t transforms[MOST_BONES];
    float strengths[MOST_BONES];
    for (size_t i = 0; i < MOST_BONES; ++i) {
        transforms[i] = some_transform(fuzzer);
        strengths[i] = one_in(fuzzer, 4) ? 0 : some_amount(fuzzer, 1, 0, 1e3F);
    }
    const pose_t root = some_pose(fuzzer);
    const transform_t *pose = some_pointer(fuzzer, transforms);
    const float time = one_in(fuzzer, 4) ? 0 : some_amount(fuzzer, 0.5F, 0, 1e6F);
    switch (below(fuzzer, 4)) {
    case 0: return did(edn_ragdoll_teleport(fuzzer->world, ragdoll, root, pose, count));
    case 1: return did(edn_ragdoll_follow(fuzzer->world, ragdoll, root, pose, count, time));
    default: return did(edn_ragdoll_drive(fuzzer->world, ragdoll, root, pose, strengths, count, time));
    }
}

static op_result_t read_ragdoll(api_fuzzer_t *fuzzer, edn_ragdoll ragdoll, uint32_t count) {
    transform_t first = {0};
    const pose_t root = some_pose(fuzzer);
    see_whole(fuzzer,
              edn_ragdoll_get_pose(fuzzer->world, ragdoll, root, 0.5F, some_pointer(fuzzer, &first), 1));
    SEE(fuzzer, transform_t, first);
    const edn_bone_state bone = edn_ragdoll_get_bone(fuzzer->world, ragdoll, some_choice(fuzzer, count));
    see_whole(fuzzer, bone.body.id ^ bone.joint.id ^ bone.is_attached);
    SEE(fuzzer, rot_t, bone.target);
    see_whole(fuzzer, edn_ragdoll_is_valid(fuzzer->world, ragdoll));
    return OP_READ;
}

op_result_t fuzz_ragdolls(api_fuzzer_t *fuzzer, edn_body body) {
    edn_world *world = fuzzer->world;
    edn_ragdoll ragdolls[MOST_RAGDOLLS];
    const uint32_t count = (uint32_t)edn_world_get_ragdolls(world, ragdolls, MOST_RAGDOLLS);
    if (!count || (count < MOST_RAGDOLLS && one_in(fuzzer, 4))) return make_ragdoll(fuzzer, body);
    edn_ragdoll ragdoll = ragdolls[below(fuzzer, min_u32(count, MOST_RAGDOLLS))];
    const uint32_t bone_count = edn_ragdoll_get_state(world, ragdoll).bone_count;
    ragdoll.id = some_handle(fuzzer, ragdoll.id);
    switch (below(fuzzer, 8)) {
    case 0: return did(edn_ragdoll_destroy(world, ragdoll));
    case 1: return did(edn_ragdoll_go_limp(world, ragdoll));
    case 2: return read_ragdoll(fuzzer, ragdoll, bone_count);
    default: return pose_ragdoll(fuzzer, ragdoll, bone_count);
    }
}
