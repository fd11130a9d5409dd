// The debug drawing of ragdolls. Their bodies and joints are drawn as any others are.
#include "draw/draw.h"
#include "features/ragdoll/target.h"

// Draws the skeleton in the target's pose: a point for each attached bone, and a line to its parent.
static void draw_target(const world_t *world, const ragdoll_t *ragdoll, const edn_draw_def *def) {
    const bone_t *bones = ragdoll_bones(world, ragdoll);
    skeleton_pose_t target;
    pose_t poses[ED_MAX_BONES];
    target_predict(world, ragdoll, 0, &target);
    skeleton_place(world, ragdoll, &target, poses);
    FOR_EACH_BONE(bone, skeleton_attached(world, ragdoll)) {
        const draw_context_t draw = draw_context_at_point(def, poses[bone].position, COLOR_GRAB);
        if (!draw_is_in_range(&draw, 0)) continue;
        draw_point(&draw, vec_splat(0));
        if (bones[bone].parent >= 0)
            draw_line(&draw, vec_splat(0),
                      point_sub(poses[bones[bone].parent].position, poses[bone].position));
    }
}

static void draw_targets(const world_t *world, const edn_draw_def *def) {
    const ragdolls_t *ragdolls = world_ragdolls(world);
    FOR_EACH_RAGDOLL(index, ragdolls) {
        const ragdoll_t *ragdoll = &ragdolls->list.data[index];
        if (ragdoll->mode != ED_RAGDOLL_LIMP) draw_target(world, ragdoll, def);
    }
}

const draw_layer_t ragdoll_layers[] = {{ED_DRAW_JOINTS, draw_targets}, {0}};
