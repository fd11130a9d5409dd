// Reviews a sweep of a tree, and readies the next if it has assumed what turned out wrong.
#pragma once

#include "solver/kernels/tree_pass.h"

// The gap that a wrong guess may leave, as a fraction of an arm. Closing it does work against the tension, of
// which a free tree has less.
#define CURVATURE_TOLERANCE 5e-3F
#define FREE_CURVATURE_TOLERANCE 0.015F

#define MAX_TENSION_GROWTH 2.0F // in a pass, before a body's added inertia is found again

enum { PLAIN_GUESSES = 3 }; // see next_guess

// A body that turns at w opens a joint by about (w h)^2 / 2 of its arm.
FORCE_INLINE mask_t turns_off_guess(const node_batch_t *batch, float h, float tolerance) {
    const wangular_t spin = wangular_add(batch->velocity.angular, batch->change.angular);
    const wangular_t miss = wangular_sub(spin, batch->guess.angular);
    const wangular_t sum = wangular_add(spin, batch->guess.angular);
    const float most = 2 * tolerance / (h * h);
    return lane_less(lane_splat(most * most), lane_mul(wangular_dot(miss, miss), wangular_dot(sum, sum)));
}

// A distance joint of length l that swings at v opens by about (v h / l)^2 / 2 of that.
FORCE_INLINE mask_t swings_off_guess(const nodes_t *nodes) {
    const node_batch_t *batch = nodes->batch;
    const wtwist_t now = twist_moved(wtwist_add(batch->relative, wspatial_to_twist(nodes->rows->change)),
                                     nodes->rows->to_anchor);
    const wvec_t guess = nodes->rows->guessed_velocity;
    const lane_t miss =
        lane_mul(wvec_length(wvec_sub(now.linear, guess)), wvec_length(wvec_add(now.linear, guess)));
    const lane_t rate = batch->stiffness[CHILD][STIFFNESS_LINEAR]; // h / l
    return lane_less(lane_splat(2 * CURVATURE_TOLERANCE), lane_mul(miss, lane_mul(rate, rate)));
}

// Returns the tension that a sweep has found. A joint that breaks never bears more than its break impulse.
FORCE_INLINE lane_t found_tension(const nodes_t *nodes) {
    const lane_t tension = wvec_length(nodes->batch->increment.linear);
    return can_break(nodes) ? lane_min(nodes->rows->break_impulses[0], tension) : tension;
}

// Returns the lanes whose tension has grown past what the bodies bear. A body bears far less across a
// distance joint, whose links may swing right round in a sub-step.
FORCE_INLINE mask_t has_snapped_taut(const nodes_t *nodes) {
    const node_batch_t *batch = nodes->batch;
    lane_t ratio = lane_max(batch->stiffness[PARENT][STIFFNESS_OVER_INERTIA],
                            batch->stiffness[CHILD][STIFFNESS_OVER_INERTIA]);
    if (nodes->run->kind >= NODE_GENERAL)
        ratio = lane_max(
            ratio,
            lane_times(lane_mul(batch->stiffness[CHILD][STIFFNESS_LINEAR], nodes->rows->inverse_mass), 8));
    const lane_t size_sq = wvec_dot(batch->increment.linear, batch->increment.linear);
    const mask_t is_taut = lane_less(lane_splat(1), lane_mul(lane_mul(ratio, ratio), size_sq));
    if (!mask_bits(is_taut)) return is_taut;
    const lane_t tension = found_tension(nodes);
    return mask_and(is_taut, mask_and(lane_less(lane_times(batch->tension, MAX_TENSION_GROWTH), tension),
                                      lane_less(lane_splat(1), lane_mul(ratio, tension))));
}

FORCE_INLINE void review_guess(forest_pass_t *job, const nodes_t *nodes) {
    if (nodes->run->kind != NODE_FREE)
        fault_sweep(job, nodes, mask_bits(has_snapped_taut(nodes)), WRONG_TENSION);
    if (job->pass != TREES_SOLVE) return;
    const float h = job->view->step.h;
    uint32_t lanes = mask_bits(turns_off_guess(nodes->batch, h, FREE_CURVATURE_TOLERANCE));
    if (nodes->run->grounded)
        lanes |= nodes->run->grounded & mask_bits(turns_off_guess(nodes->batch, h, CURVATURE_TOLERANCE));
    if (nodes->run->kind >= NODE_GENERAL) lanes |= mask_bits(swings_off_guess(nodes));
    fault_sweep(job, nodes, lanes, WRONG_GUESS);
}

FORCE_INLINE uint32_t review_active_set(forest_pass_t *job, const nodes_t *nodes) {
    const uint32_t lanes = nodes->rows ? mask_bits(rows_review(nodes)) : 0;
    if (!nodes->run->supported || job->pass == TREES_WARM_START) return lanes;
    const uint32_t supported = supports_review(nodes, job->pass == TREES_RELAX);
    for (uint32_t bits = supported; bits; bits &= bits - 1)
        job->supported |= tree_bit(nodes->links[lowest_bit(bits)].tree);
    return lanes | supported;
}

// Asks for another sweep of each tree in which this one has assumed what turned out wrong.
FORCE_INLINE void review_nodes(forest_pass_t *job, const nodes_t *nodes) {
    if (moves_bodies(job->pass) && job->sweep + 1 < MAX_GUESSES) review_guess(job, nodes);
    fault_sweep(job, nodes, review_active_set(job, nodes), WRONG_ACTIVE_SET);
}

// Returns the lanes whose trees go on to this sweep for this fault.
static inline mask_t lanes_at_fault(const nodes_t *nodes, uint32_t sweep, uint32_t fault) {
    bool flags[LANES];
    EACH(i, LANES) {
        const tree_state_t *state = state_of_lane(nodes, i);
        flags[i] = state->sweeps > sweep && state->fault == fault;
    }
    return lanes_where(flags);
}

// Returns the next guess. Later ones go only half way to the result, which they may otherwise circle. The
// last is the slower of the two, since too much curvature gives energy, and too little only leaves a gap.
FORCE_INLINE wtwist_t next_guess(const node_batch_t *batch, uint32_t sweep) {
    const wtwist_t result = wtwist_add(batch->velocity, batch->change);
    if (sweep + 1 == MAX_GUESSES)
        return wtwist_select(lane_less(wtwist_size_sq(result), wtwist_size_sq(batch->guess)), result,
                             batch->guess);
    return sweep < PLAIN_GUESSES ? result : wtwist_scale(wtwist_add(result, batch->guess), lane_splat(0.5F));
}

// Learns what the last sweep can be trusted for. With a wrong active set its impulses may be wild, and with
// too little tension its velocities. A free tree bears no hanging load, so a new guess keeps its tensions,
// and so its factors.
static inline void learn_from_sweep(const nodes_t *nodes, uint32_t sweep) {
    node_batch_t *batch = nodes->batch;
    const mask_t guesses = lanes_at_fault(nodes, sweep, WRONG_GUESS);
    const mask_t tensions = mask_or(lanes_at_fault(nodes, sweep, WRONG_TENSION),
                                    mask_and(guesses, lanes_of_bits(nodes->run->grounded)));
    if (nodes->run->kind != NODE_FREE && mask_bits(tensions))
        batch->tension =
            lane_select(tensions, lane_max(batch->tension, found_tension(nodes)), batch->tension);
    if (!mask_bits(guesses)) return;
    batch->guess = wtwist_select(guesses, next_guess(batch, sweep), batch->guess);
    nodes_publish_guesses(nodes, nodes + 1);
}

// A frozen tree may be held in more ways than it can move, and could then meet a curvature only at a wild
// speed. So it gets none.
static inline void forget_guess(const nodes_t *nodes, uint32_t sweep) {
    const mask_t lanes = lanes_at_fault(nodes, sweep, WRONG_ACTIVE_SET);
    if (!mask_bits(lanes)) return;
    nodes->batch->guess = wtwist_select(lanes, wtwist_zero(), nodes->batch->guess);
    nodes_publish_guesses(nodes, nodes + 1);
}

// An active set that has not settled by the last sweep is frozen for the pass.
static inline void freeze_unsettled(const forest_pass_t *job, const nodes_t *nodes) {
    const mask_t lanes = lanes_at_fault(nodes, job->sweep, WRONG_ACTIVE_SET);
    nodes->batch->frozen = mask_bits(lanes);
    if (nodes->rows) rows_freeze(nodes, lanes, job->pass == TREES_RELAX);
    supports_freeze(nodes, mask_bits(lanes), job->pass == TREES_RELAX);
}
