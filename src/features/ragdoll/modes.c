#include "features/ragdoll/modes.h"

#include "check/check.h"
#include "features/ragdoll/drives.h"
#include "features/ragdoll/kinematic.h"
#include "features/ragdoll/target.h"
#include "world/bodies.h"
#include "world/mass.h"

// ---- The bodies' types

// The centre of mass moves as the type changes, so the velocity becomes that of the new centre.
static void change_type(world_t *world, uint32_t body, ed_body_type type) {
    const point_t center = world->bodies.transforms.data[body].center;
    body_set_type(world, body, type);
    twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    const vec_t shift = point_sub(world->bodies.transforms.data[body].center, center);
    velocity->linear = vec_add(velocity->linear, angular_cross(velocity->angular, shift));
    *velocity = body_unlocked(world, body, *velocity);
}

// A static body stays so, and so does a kinematic one that has been given a shape which cannot be dynamic.
static bool takes_type(const world_t *world, uint32_t body, ed_body_type type) {
    if (body == NO_INDEX || body_type(world, body) == type || body_type(world, body) == ED_STATIC)
        return false;
    call_t trial = {.name = ""};
    return type != ED_DYNAMIC || check_can_be_dynamic(&trial, world, body);
}

typedef struct type_change {
    bone_set_t bones;
    uint32_t bodies[ED_MAX_BONES];
    uint32_t count;
    ed_body_type type;
} type_change_t;

// Lists the bodies of some bones that are to take a type, and reserves for that and for the drives.
static bool plan_change(world_t *world, const ragdoll_t *ragdoll, bone_set_t changed, ed_body_type type,
                        type_change_t *change) {
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    *change = (type_change_t){.type = type};
    FOR_EACH_BONE(bone, changed) {
        const uint32_t body = bone_body(world, &bones[bone]);
        if (!takes_type(world, body, type)) continue;
        change->bones |= BONE_BIT(bone);
        change->bodies[change->count++] = body;
    }
    return drives_reserve(world, ragdoll->bone_count) &&
           bodies_reserve_changes(world, change->bodies, change->count);
}

static void apply_change(world_t *world, const ragdoll_t *ragdoll, const type_change_t *change) {
    skeleton_forget_turns(world, ragdoll, change->bones);
    for (uint32_t i = 0; i < change->count; ++i)
        change_type(world, change->bodies[i], change->type);
}

// Makes some bones limp.
static bool release(world_t *world, ragdoll_t *ragdoll, bone_set_t released) {
    type_change_t change;
    if (!plan_change(world, ragdoll, released, ED_DYNAMIC, &change)) return false;
    apply_change(world, ragdoll, &change);
    drives_relax(world, ragdoll, released);
    ragdoll->powered &= ~released;
    return true;
}

// ---- Modes

// A severed limb stays in `powered` until the next step releases it.
static bool power(world_t *world, ragdoll_t *ragdoll, ed_ragdoll_mode mode) {
    const bone_set_t attached = skeleton_attached(world, ragdoll);
    type_change_t change;
    if (!plan_change(world, ragdoll, attached, mode == ED_RAGDOLL_DRIVEN ? ED_DYNAMIC : ED_KINEMATIC,
                     &change))
        return false;
    apply_change(world, ragdoll, &change);
    if (ragdoll->mode != mode && ragdoll->mode != ED_RAGDOLL_KINEMATIC) target_reset(world, ragdoll);
    ragdoll->mode = mode;
    ragdoll->powered |= attached;
    return true;
}

bool ragdoll_drive(world_t *world, ragdoll_t *ragdoll, const skeleton_pose_t *pose, const float *strengths,
                   float time) {
    if (!power(world, ragdoll, ED_RAGDOLL_DRIVEN)) return false;
    bone_t *bones = ragdoll_bones(world, ragdoll);
    for (uint32_t bone = 0; bone < ragdoll->bone_count; ++bone)
        bones[bone].strength = strengths ? strengths[bone] : 1;
    target_set_goal(world, ragdoll, pose, time);
    drives_hold_root(world, ragdoll, bones[ragdoll->order[0]].strength > 0);
    return true;
}

bool ragdoll_follow(world_t *world, ragdoll_t *ragdoll, const skeleton_pose_t *pose, float time) {
    if (!power(world, ragdoll, ED_RAGDOLL_KINEMATIC)) return false;
    drives_hold_root(world, ragdoll, false);
    target_set_goal(world, ragdoll, pose, time);
    if (time == 0) kinematic_teleport(world, ragdoll);
    return true;
}

bool ragdoll_go_limp(world_t *world, ragdoll_t *ragdoll) {
    type_change_t change;
    const bone_set_t released = ragdoll->powered | skeleton_attached(world, ragdoll);
    if (!plan_change(world, ragdoll, released, ED_DYNAMIC, &change)) return false;
    if (ragdoll->mode == ED_RAGDOLL_KINEMATIC) kinematic_take_velocities(world, ragdoll);
    apply_change(world, ragdoll, &change);
    drives_hold_root(world, ragdoll, false);
    drives_relax(world, ragdoll, released);
    ragdoll->mode = ED_RAGDOLL_LIMP;
    ragdoll->powered = 0;
    ragdoll->time_left = 0;
    return true;
}

void ragdoll_teleport(world_t *world, ragdoll_t *ragdoll, const skeleton_pose_t *pose) {
    target_set_goal(world, ragdoll, pose, 0);
    kinematic_teleport(world, ragdoll);
}

// With no memory, the ragdoll goes on as in the last step.
void ragdoll_prepare_step(world_t *world, ragdoll_t *ragdoll, float time_step) {
    const bone_set_t severed = ragdoll->powered & ~skeleton_attached(world, ragdoll);
    if (severed && !world_note_allocation(world, release(world, ragdoll, severed))) return;
    target_catch_up(ragdoll, time_step);
    if (ragdoll->mode == ED_RAGDOLL_KINEMATIC)
        kinematic_move(world, ragdoll, time_step);
    else
        drives_update(world, ragdoll, time_step);
}
