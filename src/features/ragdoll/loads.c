#include "features/ragdoll/loads.h"

// Returns the point of a bone about which it turns, in its own frame.
static vec_t pivot_of(const world_t *world, const bone_t *bone) {
    const uint32_t joint = bone_joint(world, bone);
    return joint == NO_INDEX ? vec_splat(0) : world->joints.infos.data[joint].anchors[1];
}

// A body counts as a rod through its centre of mass, since only a dynamic one knows its inertia.
static limb_t measure_bone(const world_t *world, const bone_t *bone) {
    const uint32_t body = bone_body(world, bone);
    if (body == NO_INDEX) return (limb_t){0};
    const body_info_t *info = &world->bodies.infos.data[body];
    const float lever = vec_length(vec_sub(info->center, pivot_of(world, bone)));
    const float extent = clamp_float(world->bodies.statuses.data[body].extent, ED_MIN_SIZE, ED_MAX_SIZE);
    return (limb_t){.mass = info->mass,
                    .moment = info->mass * max_float(lever, extent / 2),
                    .inertia = info->mass * (lever * lever + extent * extent / 3),
                    .reach = lever + extent};
}

// Adds a limb whose joint is at the distance d: each r of it becomes r + d.
static void add_limb(limb_t *sum, const limb_t *limb, float d) {
    sum->mass += limb->mass;
    sum->moment += limb->moment + limb->mass * d;
    sum->inertia += limb->inertia + (2 * limb->moment + limb->mass * d) * d;
    sum->reach = max_float(sum->reach, limb->reach + d);
}

void limbs_measure(const world_t *world, const ragdoll_t *ragdoll, limb_t *limbs) {
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    for (uint32_t bone = 0; bone < ragdoll->bone_count; ++bone)
        limbs[bone] = measure_bone(world, &bones[bone]);
    for (uint32_t i = ragdoll->bone_count; i-- > 1;) {
        const bone_t *bone = &bones[ragdoll->order[i]];
        const uint32_t joint = bone_joint(world, bone);
        if (joint == NO_INDEX) continue;
        const vec_t anchor = world->joints.infos.data[joint].anchors[0];
        add_limb(&limbs[bone->parent], &limbs[ragdoll->order[i]],
                 vec_length(vec_sub(anchor, pivot_of(world, &bones[bone->parent]))));
    }
}
