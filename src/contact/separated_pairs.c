#include "contact/separated_pairs.h"

#include "contact/core_gaps.h"
#include "contact/manifold_update.h"

typedef struct gap_batch {
    uint32_t count;
    uint32_t indices[PAIRS_PER_BLOCK]; // in the list of stale pairs
    core_pair_t pairs[PAIRS_PER_BLOCK];
    float gaps[PAIRS_PER_BLOCK];
} gap_batch_t;

// Chooses the pairs that were apart, and whose shapes the kernel takes. Each is written and only some are
// counted, since a branch here could not be predicted.
static void choose_pairs(const world_t *world, const uint32_t *pairs, const pair_pose_t *poses,
                         uint32_t count, gap_batch_t *batch) {
    uint32_t apart = 0;
    for (uint32_t i = 0; i < count; ++i) {
        batch->indices[apart] = i;
        apart += !pair_has_contact(world, pairs[i]);
    }
    uint32_t chosen = 0;
    for (uint32_t k = 0; k < apart; ++k) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): `apart` counts only what was written
        const uint32_t i = batch->indices[k];
        const uint32_t *shapes = world->pairs.shapes.data[pairs[i]].shape;
        const shape_collision_t *a = &world->shapes.collision.data[shapes[0]];
        const shape_collision_t *b = &world->shapes.collision.data[shapes[1]];
        batch->indices[chosen] = i;
        batch->pairs[chosen] = (core_pair_t){a, b, &poses[i]};
        chosen += has_core_gap(&a->geometry, &b->geometry) && shapes_are_plain(world, a, b);
    }
    batch->count = chosen;
}

uint32_t update_separated_pairs(world_t *world, uint32_t *pairs, pair_pose_t *poses, uint32_t count) {
    ASSERT(count <= PAIRS_PER_BLOCK);
    gap_batch_t batch;
    choose_pairs(world, pairs, poses, count, &batch);
    if (!batch.count) return count;
    core_gaps_for(world->simd)(batch.pairs, batch.count, batch.gaps);
    // Going backwards lets the last pair of the lists take the place of each that is removed.
    for (uint32_t k = batch.count; k-- > 0;) {
        const float margin = min_float(batch.pairs[k].a->margin, batch.pairs[k].b->margin);
        if (!(batch.gaps[k] > margin)) continue;
        const uint32_t i = batch.indices[k];
        world->pairs.poses.data[pairs[i]] = poses[i];
        world->pairs.poses.data[pairs[i]].recycle_distance = room_to_move(batch.gaps[k], margin);
        if (pair_check_boxes(world, pairs[i]) || pair_is_at_rest(world, pairs[i]))
            flags_raise(&world->scratch.changed_pairs, pairs[i]);
        --count;
        pairs[i] = pairs[count];
        poses[i] = poses[count];
    }
    return count;
}
