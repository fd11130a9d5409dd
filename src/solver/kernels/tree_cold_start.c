// Drops the stale warm starts of trees, as contact_cold_start.c does for lone bodies. A limb that was wedged
// has contacts whose forces are vast and cancel, and when one of them goes the rest would throw the figure.
// One body's contacts balance those of others through the joints, so a tree that is thrown starts cold as a
// whole.
#include "solver/kernels/tree_members.h"

static bool is_far_from_unconstrained(tree_member_t member, twist_t velocity) {
    const twist_t change = twist_add_scaled(velocity, unconstrained_velocity(member), -1);
    return vec_length_sq(change.linear) > THROWN_SPEED * THROWN_SPEED ||
           angular_dot(change.angular, change.angular) > THROWN_SPIN * THROWN_SPIN;
}

// Marks the trees that the warm start has left with a thrown body, and returns whether there are any. It
// takes that mark from the body, since its joints alone may have done it.
static bool mark_thrown_trees(const forest_pass_t *job) {
    bool has_any = false;
    forest_clear_marks(job);
    FOR_EACH_BATCH(nodes, job) {
        for (int lane = 0; lane < nodes->run->count; ++lane) {
            const tree_member_t member = {nodes, lane};
            float *mark = &job->view->cold_starts[slot_of_member(member)];
            if (!is_a_body(member) || *mark < BODY_IS_THROWN) continue;
            *mark = BODY_STARTS_COLD;
            has_any = state_of_lane(nodes, lane)->is_marked = true;
        }
    }
    return has_any;
}

// Returns whether the warm start had pushed some body hard before the tree was solved. If not, it is the
// joints that have thrown the tree.
static bool was_pushed(const group_view_t *view, uint32_t root) {
    FOR_EACH_IN_TREE(node, view, root) {
        const tree_member_t member = member_at(view, node);
        if (is_a_body(member) &&
            is_far_from_unconstrained(member, read_twist(&member.nodes->batch->velocity, member.lane)))
            return true;
    }
    return false;
}

// Takes back the tree's answer to the warm start, and leaves the contacts to take back their own part.
static void start_cold(const nodes_t *nodes) {
    node_batch_t *batch = nodes->batch;
    bool flags[LANES];
    EACH(i, LANES) flags[i] = i < nodes->run->count && state_of_lane(nodes, i)->is_marked;
    const mask_t is_cold = lanes_where(flags);
    if (!mask_bits(is_cold) || nodes->run->kind == NODE_GROUND_LOOP) return;
    for (uint32_t bits = mask_bits(is_cold); bits; bits &= bits - 1)
        nodes->view->cold_starts[nodes->entries[lowest_bit(bits)].slot[CHILD]] = BODY_IS_THROWN;
    const wtwist_t velocity = side_gather(nodes->view->velocities, nodes->entries, CHILD);
    side_scatter(nodes->view->velocities, nodes->entries, CHILD,
                 wtwist_select(is_cold, wtwist_sub(velocity, batch->applied), velocity));
    batch->applied = wtwist_select(is_cold, wtwist_zero(), batch->applied);
    batch->guess = wtwist_select(is_cold, batch->last_velocity, batch->guess);
    nodes_publish_guesses(nodes, nodes + 1);
}

void forest_start_cold(const forest_pass_t *job) {
    if (!mark_thrown_trees(job)) return;
    FOR_EACH_BATCH(nodes, job) {
        for (int lane = 0; nodes->run->has_ground && lane < nodes->run->count; ++lane) {
            tree_state_t *state = state_of_lane(nodes, lane);
            if (nodes->links[lane].parent == NO_NODE && state->is_marked)
                state->is_marked = was_pushed(job->view, node_in_lane(nodes, lane));
        }
    }
    FOR_EACH_BATCH(nodes, job) start_cold(nodes);
}
