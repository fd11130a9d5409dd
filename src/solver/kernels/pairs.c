// Contact recycling, after Erin Catto: finds the pairs that have moved far enough to need a narrow-phase
// update. The rest keep their manifolds, or their lack of one.
#include "solver/kernels/pair_motion.h"

FORCE_INLINE void scatter_poses(char *const *records, const pair_motion_t *motion) {
    lane_t parts[FIELD(pair_pose_t, rotation_a) + ROT_SIZE];
    EACH(i, DIM) parts[i] = motion->position.at[i];
    parts[FIELD(pair_pose_t, recycle_distance)] = lane_zero();
    EACH(i, ROT_SIZE) parts[FIELD(pair_pose_t, rotation) + (size_t)i] = motion->rotation.at[i];
    EACH(i, ROT_SIZE) parts[FIELD(pair_pose_t, rotation_a) + (size_t)i] = motion->rotation_a.at[i];
    lane_scatter(records, 0, parts, (int)COUNT_OF(parts));
}

uint32_t find_stale_pairs_here(const solver_arrays_t *world, const uint32_t *pairs, uint32_t count,
                               uint32_t *stale, pair_pose_t *poses) {
    uint32_t found = 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        uint32_t batch[LANES];
        EACH(i, LANES) batch[i] = pairs[min_u32(first + (uint32_t)i, count - 1)];
        const pair_motion_t motion = measure_pairs(world, batch);
        const lane_t moved = lane_add_product(wvec_length(motion.translation),
                                              wrot_chord(motion.delta_rotation), motion.reach_b);
        const uint32_t used = (1U << min_u32(count - first, LANES)) - 1;
        uint32_t lanes = used & ~mask_bits(lane_less(moved, motion.recycle_distance));
        if (!lanes) continue;

        pair_pose_t dummy;
        char *records[LANES];
        EACH(i, LANES) records[i] = (char *)&dummy;
        for (; lanes; lanes &= lanes - 1) {
            records[lowest_bit(lanes)] = (char *)&poses[found];
            stale[found++] = batch[lowest_bit(lanes)];
        }
        scatter_poses(records, &motion);
    }
    return found;
}
