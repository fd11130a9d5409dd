// A drive is a stiff spring and damper with a limited torque, as a muscle with its reflexes is. The limit
// decides what can push a bone away, and the stiffness how exactly it holds against less:
//
//     T = strength max_torque,    k = T / YIELD_ANGLE,    c = max(k RECOVERY_TIME, 2 sqrt(k I))
//
// where I is the limb's inertia. The second term is critical damping, which a weak or a large limb needs.
//
// A joint carries either its limb, or all the rest of a ragdoll that stands or hangs on that limb. The
// ground's force is then the whole weight, at no more than the limb's reach, which gives the default torque.
#include "features/ragdoll/drives.h"

#include "features/ragdoll/loads.h"
#include "features/ragdoll/target.h"
#include "fields/joint.h"
#include "world/joint_drives.h"
#include "world/joints.h"
#include "world/wake.h"

// Strength does not follow the world's gravity, so that a ragdoll has some in space, and is stronger on the
// moon.
#define STANDARD_GRAVITY 9.81F

#define YIELD_ANGLE 0.01F   // rad; the error at which a drive reaches its limit
#define RECOVERY_TIME 0.1F  // s; an error dies away with this time constant
#define ROOT_LIFT 2.0F      // the root bone's greatest force, over the ragdoll's weight
#define ROOT_YIELD 0.01F    // the error at which that is reached, over the ragdoll's reach
#define FRICTION_SPEED 0.3F // rad/s; friction has its full size from this speed up

typedef struct gains {
    float stiffness, damping, limit;
} gains_t;

// A limit of zero would mean none, so a drive that is too weak for a float is switched off.
static gains_t spring_gains(double limit, double yield, double inertia) {
    if (limit < (double)FLT_MIN) return (gains_t){0};
    const double stiffness = limit / yield;
    const double damping = fmax(stiffness * (double)RECOVERY_TIME, 2 * sqrt(stiffness * inertia));
    return (gains_t){(float)fmin(stiffness, MAX_STIFFNESS), (float)fmin(damping, MAX_STIFFNESS),
                     (float)fmin(limit, MAX_FORCE)};
}

static float friction_torque(const ragdoll_t *ragdoll, const limb_t *limb) {
    return ragdoll->joint_friction * STANDARD_GRAVITY * limb->moment;
}

static gains_t turning_gains(const bone_t *bone, const limb_t *limb, const limb_t *whole) {
    const double torque = bone->max_torque > 0
                              ? (double)bone->max_torque
                              : (double)(whole->mass * STANDARD_GRAVITY) * (double)limb->reach;
    return spring_gains((double)bone->strength * torque, YIELD_ANGLE, limb->inertia);
}

static gains_t lifting_gains(const bone_t *root, const limb_t *whole) {
    return spring_gains((double)(root->strength * ROOT_LIFT * STANDARD_GRAVITY) * (double)whole->mass,
                        ROOT_YIELD * whole->reach, whole->mass);
}

// ---- Setting a joint. Only a drive's first setting takes memory, and one that fails is tried again in the
// next step.

static drive_settings_t spring_settings(gains_t gains) {
    return (drive_settings_t){
        .stiffness = gains.stiffness, .damping = gains.damping, .max_force = gains.limit};
}

static void set_drive(world_t *world, uint32_t joint, uint32_t drive, const drive_settings_t *settings) {
    world_note_allocation(world, joint_set_drives(world, joint, drive, settings, 1));
}

static void bound_speeds(float *speeds, int count) {
    for (int i = 0; i < count; ++i)
        speeds[i] = clamp_float(speeds[i], -ED_MAX_SPEED, ED_MAX_SPEED);
}

// A drive would make a fixed joint soft.
static bool can_turn(const world_t *world, uint32_t joint) {
    return joint != NO_INDEX && world->joints.infos.data[joint].type != ED_JOINT_FIXED;
}

// Friction is a damper with a limited torque. Dry friction is rigid while it sticks, and would fight a limit.
static void relax_joint(world_t *world, uint32_t joint, float friction) {
    drive_settings_t damper = idle_drive(DRIVE_ROTATION).settings;
    damper.damping = (float)fmin((double)(friction / FRICTION_SPEED), MAX_STIFFNESS);
    damper.max_force = friction;
    set_drive(world, joint, DRIVE_ROTATION, &damper);
}

// `rotation` and `spin` are those of body b, in the frame of body a.
static void drive_rotation(world_t *world, uint32_t joint, gains_t gains, rot_t rotation, angular_t spin) {
    const rot_t *frames = world->joints.records.data[joint].frames.rotations;
    drive_settings_t settings = spring_settings(gains);
    rot_store(settings.target, rot_normalize(rot_relative(frames[0], rot_mul(rotation, frames[1]))));
    angular_store(settings.velocity, rot_apply_angular(rot_inverse(frames[0]), spin));
    bound_speeds(settings.velocity, ANGULAR_DIM);
    set_drive(world, joint, DRIVE_ROTATION, &settings);
}

// The anchor in the world is the target, so the joint's offsets stay small however far the ragdoll goes.
static void drive_position(world_t *world, uint32_t joint, gains_t gains, pose_t target, vec_t velocity) {
    joint_t *record = &world->joints.records.data[joint];
    const point_t anchor = pose_apply(target, world->joints.infos.data[joint].anchors[1]);
    if (vec_length_sq(point_sub(anchor, record->world_transform.center)) > 0)
        body_wake(world, world->joints.graph.edges.data[joint].body[1]);
    record->world_transform.center = anchor;
    drive_settings_t settings = spring_settings(gains);
    vec_store(settings.velocity, rot_unapply(record->frames.rotations[0], velocity));
    bound_speeds(settings.velocity, DIM);
    set_drive(world, joint, DRIVE_POSITION, &settings);
}

// ---- A ragdoll's joints

// Each joint may gain its drive, and a hinge the axis that counts its turns.
bool drives_reserve(world_t *world, uint32_t bone_count) {
    return joints_reserve(world, 1, bone_count) && joint_reserve_drives(world, bone_count + 1);
}

void drives_hold_root(world_t *world, const ragdoll_t *ragdoll, bool holds) {
    bone_t *root = &ragdoll_bones(world, ragdoll)[ragdoll->order[0]];
    const uint32_t body = bone_body(world, root);
    const uint32_t joint = bone_joint(world, root);
    if (!holds && joint != NO_INDEX) joint_destroy(world, joint);
    if (!holds || joint != NO_INDEX || body == NO_INDEX) return;
    edn_joint_def def = joint_defaults;
    def.type = ED_JOINT_CONFIGURABLE;
    const joint_end_t ends[2] = {{WORLD_BODY, IDENTITY_FRAME, ragdoll->target},
                                 {.body = body, IDENTITY_FRAME}};
    root->joint = joint_handle(world, joint_create(world, &def, ends));
}

// A drive's target stands still through a step, so it is put where the ragdoll's is halfway. A bone that is
// weaker than its joint's friction has only that.
void drives_update(world_t *world, const ragdoll_t *ragdoll, float time_step) {
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    const float rate = 1 / max_float(ragdoll->time_left, time_step);
    skeleton_pose_t middle;
    target_predict(world, ragdoll, min_float(ragdoll->time_left, time_step) / 2, &middle);
    limb_t limbs[ED_MAX_BONES];
    limbs_measure(world, ragdoll, limbs);
    const limb_t *whole = &limbs[ragdoll->order[0]];
    FOR_EACH_BONE(index, ragdoll->powered) {
        const bone_t *bone = &bones[index];
        const uint32_t joint = bone_joint(world, bone);
        if (!can_turn(world, joint)) continue;
        const gains_t gains = turning_gains(bone, &limbs[index], whole);
        const float friction = bone->parent < 0 ? 0 : friction_torque(ragdoll, &limbs[index]);
        const angular_t spin = angular_scale(rot_difference(bone->target, bone->goal), rate);
        if (gains.limit > friction)
            drive_rotation(world, joint, gains, middle.rotations[index], spin);
        else
            relax_joint(world, joint, friction);
        if (bone->parent >= 0) continue;
        drive_position(world, joint, lifting_gains(bone, whole),
                       (pose_t){middle.position, middle.rotations[index]},
                       vec_scale(point_sub(ragdoll->goal, ragdoll->target), rate));
    }
}

void drives_relax(world_t *world, const ragdoll_t *ragdoll, bone_set_t relaxed) {
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    limb_t limbs[ED_MAX_BONES];
    limbs_measure(world, ragdoll, limbs);
    FOR_EACH_BONE(bone, relaxed & ~BONE_BIT(ragdoll->order[0])) {
        const uint32_t joint = bone_joint(world, &bones[bone]);
        if (can_turn(world, joint)) relax_joint(world, joint, friction_torque(ragdoll, &limbs[bone]));
    }
}
