#include "solver/kernels/joint_springs.h"

// The rise in the block's diagonal, for rows that depend on each other under bodies' axis locks.
#define SPRING_REGULARIZATION 1e-4F

typedef struct spring_block {
    mask_t is_active[DOFS];
    lane_t matrix[TRIANGLE(DOFS)], changes[DOFS];
    axis_batch_t *axes[DOFS];
    int count;
} spring_block_t;

static lane_t speed_along_axis(const locks_t *locks, const axis_batch_t *axis, const wtwists_t *v) {
    const wtwist_t velocity = anchor_velocity(locks, v);
    return axis_is_in(ANGULAR_AXES, axis->axis) ? wangular_dot(axis->measure.along.angular, velocity.angular)
                                                : wvec_dot(axis->measure.along.linear, velocity.linear);
}

static lane_t greatest_spring_impulse(const axis_batch_t *axis, float h) {
    const lane_t most = lane_times(lane_min(SETTING(axis, spring_force), lane_splat(1e30F)), h);
    return lane_select(lane_is_positive(most), most, lane_splat(1e30F));
}

// A spring that is at its greatest force is left out.
static void add_spring_row(spring_block_t *block, const locks_t *locks, axis_batch_t *axis,
                           const axis_pass_t *pass, const wtwists_t *v) {
    const int i = block->count++;
    const lane_t old = axis->impulses[ROW_SPRING];
    const wspring_t spring = iterated_spring(axis, whole_axis_spring(axis, pass), ROW_SPRING, pass->h);
    const lane_t resistance =
        spring_resistance(spring.stiffness, spring.damping, axis->inverse_mass, pass->h);
    const lane_t diagonal = lane_add(
        axis->inverse_mass, lane_div(lane_splat(pass->inverse_h), lane_max(resistance, lane_splat(1e-12F))));
    const lane_t alone = spring_impulse(axis, spring, speed_along_axis(locks, axis, v), old, pass->h);
    const mask_t is_active =
        mask_and(axis->has_row[ROW_SPRING],
                 lane_less(lane_abs(old), lane_times(greatest_spring_impulse(axis, pass->h), 0.999F)));
    block->axes[i] = axis;
    block->is_active[i] = is_active;
    block->changes[i] = lane_select(is_active, lane_mul(diagonal, lane_sub(alone, old)), lane_zero());
    block->matrix[triangle_at(i, i)] =
        lane_select(is_active, lane_times(diagonal, 1 + SPRING_REGULARIZATION), lane_zero());
    for (int j = 0; j < i; ++j)
        block->matrix[triangle_at(i, j)] =
            lane_select(mask_and(is_active, block->is_active[j]),
                        speed_along_axis(locks, axis, &block->axes[j]->response), lane_zero());
}

// Returns the fraction of the block's step that keeps every spring within its greatest force.
static lane_t share_within_forces(const spring_block_t *block, float h) {
    lane_t share = lane_splat(1);
    for (int i = 0; i < block->count; ++i) {
        const lane_t old = block->axes[i]->impulses[ROW_SPRING];
        const lane_t size = lane_abs(block->changes[i]);
        const lane_t room =
            lane_sub(greatest_spring_impulse(block->axes[i], h),
                     lane_select(lane_less(block->changes[i], lane_zero()), lane_neg(old), old));
        const mask_t passes = mask_and(block->is_active[i], lane_less(room, size));
        share = lane_select(
            passes, lane_min(share, lane_mul(lane_min(room, size), lane_inverse_or_zero(size))), share);
    }
    return share;
}

void solve_spring_block(const locks_t *locks, axis_batch_t *axes, uint32_t count, const axis_pass_t *pass,
                        wtwists_t *v) {
    spring_block_t block = {.count = 0};
    lane_t active_count = lane_zero();
    for (axis_batch_t *axis = axes; axis < axes + count; ++axis) {
        if (!is_block_spring(axis)) continue;
        add_spring_row(&block, locks, axis, pass, v);
        active_count =
            lane_add(active_count, lane_select(block.is_active[block.count - 1], lane_splat(1), lane_zero()));
    }
    const mask_t has_several = lane_less(lane_splat(1), active_count);
    if (!mask_bits(has_several)) return;
    block_factor(block.matrix, DOFS);
    block_solve(block.matrix, block.changes, DOFS);
    const lane_t share = share_within_forces(&block, pass->h);
    for (int i = 0; i < block.count; ++i) {
        axis_batch_t *axis = block.axes[i];
        const lane_t change = lane_select(has_several, lane_mul(block.changes[i], share), lane_zero());
        axis->impulses[ROW_SPRING] = lane_add(axis->impulses[ROW_SPRING], change);
        v->a = wtwist_add(v->a, wtwist_scale(axis->response.a, change));
        v->b = wtwist_add(v->b, wtwist_scale(axis->response.b, change));
    }
}
