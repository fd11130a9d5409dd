// Breaks the joints of trees. Over a step, a joint's impulses add up to no more than its break force times
// the step. One that would pass that gives what is left, as a constant, and the tree is swept again.
#include "solver/kernels/tree_pass.h"

// `before` is the sum so far, and `change` what the pass would add. A joint that cannot break has an infinite
// `most`, so a length that overflows gives it a NaN for a ratio, which the maximum drops.
FORCE_INLINE void add_overload(overload_t *overload, wvec_t before, wvec_t change, lane_t most,
                               float outcome) {
    const lane_t ratio = lane_div(wvec_length(wvec_add(before, change)), lane_max(most, lane_splat(FLT_MIN)));
    const lane_t left = lane_max(lane_sub(most, wvec_length(before)), lane_zero());
    const lane_t size = wvec_length(change);
    const mask_t is_too_much =
        mask_and(lane_less(lane_splat(1), ratio), lane_less(left, lane_mul(overload->share, size)));
    overload->share = lane_select(is_too_much, lane_mul(left, lane_inverse_or_zero(size)), overload->share);
    overload->outcome =
        lane_select(lane_less(overload->ratio, ratio), lane_splat(outcome), overload->outcome);
    overload->ratio = lane_max(ratio, overload->ratio);
}

// A tree whose rows are still changing is not judged yet.
static void find_overload(const forest_pass_t *job, const nodes_t *nodes) {
    const node_batch_t *batch = nodes->batch;
    joint_rows_t *joint = nodes->rows;
    const wtwist_t before =
        job->pass == TREES_RELAX ? wtwist_add(batch->total, batch->impulse) : batch->total;
    const wtwist_t change = rows_increment(nodes);
    overload_t overload = {lane_zero(), lane_splat(1), lane_zero()};
    add_overload(&overload, before.linear, change.linear, joint->break_impulses[0], JOINT_BROKEN_BY_FORCE);
    add_overload(&overload, vector_of_angular(before.angular), vector_of_angular(change.angular),
                 joint->break_impulses[1], JOINT_BROKEN_BY_TORQUE);
    const mask_t is_settled =
        mask_and(lanes_needing(nodes, job->sweep), mask_not(lanes_needing(nodes, job->sweep + 1)));
    const mask_t is_judged = mask_and(is_settled, lane_at_most(joint->is_released, lane_zero()));
    overload.ratio = lane_select(mask_and(is_judged, lane_less(lane_splat(1), overload.ratio)),
                                 overload.ratio, lane_zero());
    joint->overload = overload;
}

// Cuts short the impulses of overloaded joints, and returns their lanes. Only a tree's worst goes, since that
// may relieve the rest, until the sweeps run short. The solve pass's impulse includes what closes an error,
// which the relax pass takes back, so that pass breaks nothing for good.
static mask_t release_overloaded(const forest_pass_t *job, const nodes_t *nodes) {
    joint_rows_t *joint = nodes->rows;
    const overload_t *overload = &joint->overload;
    const lane_t least = job->sweep + 4 < MAX_BREAKING_SWEEPS ? most_of_trees(nodes) : lane_zero();
    const mask_t goes = mask_and(lane_is_positive(overload->ratio), lane_at_most(least, overload->ratio));
    FOR_EACH_ROW(row, joint) {
        const lane_t cut =
            lane_add_product(row->earlier, overload->share, lane_sub(row->impulse, row->earlier));
        row->impulse = lane_select(goes, cut, row->impulse);
        row->is_active = mask_and(row->is_active, mask_not(goes));
    }
    joint->is_released = lane_select(goes, lane_splat(1), joint->is_released);
    if (!moves_bodies(job->pass)) joint->outcome = lane_select(goes, overload->outcome, joint->outcome);
    return goes;
}

void forest_break_joints(forest_pass_t *job) {
    bool is_overloaded = false;
    forest_clear_most(job);
    FOR_EACH_BATCH(nodes, job) {
        if (!can_break(nodes)) continue;
        find_overload(job, nodes);
        if (!mask_bits(lane_is_positive(nodes->rows->overload.ratio))) continue;
        is_overloaded = true;
        raise_most(nodes, nodes->rows->overload.ratio);
    }
    if (!is_overloaded) return;
    FOR_EACH_BATCH(nodes, job) {
        if (can_break(nodes))
            fault_sweep(job, nodes, mask_bits(release_overloaded(job, nodes)), WRONG_STRENGTH);
    }
}
