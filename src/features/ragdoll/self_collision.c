#include "features/ragdoll/self_collision.h"

#include "check/check.h"
#include "features/ragdoll/skeleton.h"
#include "geometry/queries/queries.h"
#include "world/pairs.h"
#include "world/shape_geometry.h"

// A body that is not dynamic may have a plane or level geometry, which has no volume to compare.
static bool has_volume(const world_t *world, uint32_t shape) {
    const edn_geometry *geometry = &world->shapes.infos.data[shape].geometry;
    call_t trial = {.name = ""};
    return shape_is_solid(world, shape) && geometry->type != ED_GEOMETRY_PLANE &&
           check_geometry(&trial, geometry, "");
}

static bool shapes_overlap(const shape_info_t *a, const shape_info_t *b, transform_t b_body_in_a_body) {
    const geometry_t geometries[2] = {geometry_from_public(&a->geometry), geometry_from_public(&b->geometry)};
    const transform_t b_in_a =
        transform_relative(a->transform, transform_mul(b_body_in_a_body, b->transform));
    return geometry_distance(&geometries[0], &geometries[1], b_in_a).distance < 0;
}

static bool bodies_overlap(const world_t *world, uint32_t body_a, uint32_t body_b, transform_t b_in_a) {
    const shape_info_t *infos = world->shapes.infos.data;
    FOR_EACH_SHAPE(a, world, body_a) {
        FOR_EACH_SHAPE(b, world, body_b) {
            if (has_volume(world, a) && has_volume(world, b) && shapes_overlap(&infos[a], &infos[b], b_in_a))
                return true;
        }
    }
    return false;
}

// Neighbours are listed too, though their joint keeps them from colliding, or a severed limb would be thrown
// out of its stump.
void self_collision_find(world_t *world, const ragdoll_t *ragdoll) {
    bone_t *bones = ragdoll_bones(world, ragdoll);
    const bone_set_t present = skeleton_present(world, ragdoll);
    pose_t poses[ED_MAX_BONES];
    skeleton_place_at_rest(world, ragdoll, (pose_t){.rotation = rot_identity()}, poses);
    FOR_EACH_BONE(a, present) {
        FOR_EACH_BONE(b, present & (BONE_BIT(a) - 1)) {
            const bool are_neighbours = bones[a].parent == (int32_t)b || bones[b].parent == (int32_t)a;
            if (bones[a].self_collision && bones[b].self_collision && !are_neighbours &&
                !bodies_overlap(world, bone_body(world, &bones[a]), bone_body(world, &bones[b]),
                                pose_relative(poses[a], poses[b])))
                continue;
            bones[a].ignored |= BONE_BIT(b);
            bones[b].ignored |= BONE_BIT(a);
        }
    }
    FOR_EACH_BONE(bone, present) pairs_refilter(world, bone_body(world, &bones[bone]));
}

bool self_collision_is_disabled(const void *context, uint32_t body_a, uint32_t body_b) {
    const ragdolls_t *ragdolls = context;
    const uint32_t index = ragdoll_of_body(ragdolls, body_a);
    if (index == NO_INDEX || index != ragdoll_of_body(ragdolls, body_b)) return false;
    const bone_t *bones = &ragdolls->bones.data[ragdolls->list.data[index].first_bone];
    const uint32_t a = (ragdolls->of_body.data[body_a] - 1) % ED_MAX_BONES;
    const uint32_t b = (ragdolls->of_body.data[body_b] - 1) % ED_MAX_BONES;
    return (bones[a].ignored & BONE_BIT(b)) || (bones[b].ignored & BONE_BIT(a));
}
