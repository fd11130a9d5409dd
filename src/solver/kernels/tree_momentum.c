// Keeps the momentum of the trees that are not joined to the ground. What their added inertia has taken goes
// back to them as a change of velocity of the whole, which strains no joint. Few trees have any, so the code
// is scalar.
#include "solver/kernels/tree_members.h"

// Of the tree's own kinetic energy. The added inertia of a tree that is wedged is vast, and what it has taken
// came from the contacts.
#define MAX_RETURNED_ENERGY 0.25F

// A whole tree as one rigid body, about its root's centre of mass. All its lanes are alike.
typedef struct rigid_tree {
    wmatrix_t inertia;
    wtwist_t momentum;
} rigid_tree_t;

static void splat_lane(const void *lanes, int count, int lane, lane_t *splats) {
    float values[DOFS];
    read_floats(lanes, count, lane, values);
    for (int i = 0; i < count; ++i)
        splats[i] = lane_splat(values[i]);
}

static void add_member(rigid_tree_t *tree, tree_member_t member, vec_t offset) {
    const node_batch_t *batch = member.nodes->batch;
    wvec_t mass;
    winertia_t inertia;
    wspatial_t absorbed;
    splat_lane(&batch->mass, DIM, member.lane, mass.at);
    splat_lane(&batch->inertia, INERTIA_SIZE, member.lane, inertia.at);
    splat_lane(&batch->absorbed, DOFS, member.lane, absorbed.at);
    wmatrix_t own = wmatrix_zero();
    EACH(i, DIM) own.at[triangle_at(i, i)] = mass.at[i];
    EACH(i, ANGULAR_DIM)
    EACH(j, i + 1) own.at[triangle_at(DIM + i, DIM + j)] = inertia.at[inertia_part(i, j)];
    wmatrix_move(&own, wvec_splat(vec_scale(offset, -1)));
    tree->inertia = wmatrix_add(tree->inertia, own);
    tree->momentum =
        wtwist_add(tree->momentum, wrench_moved_back(wspatial_to_twist(absorbed), wvec_splat(offset)));
}

static void add_rigid_motion(const group_view_t *view, tree_member_t member, wtwist_t motion) {
    const wtwist_t mobilities = nodes_mobility(member.nodes);
    const wtwist_t allowed = {wvec_mul(motion.linear, mobilities.linear),
                              wangular_mul(motion.angular, mobilities.angular)};
    twist_t *velocity = &view->velocities[slot_of_member(member)];
    *velocity = twist_add_scaled(*velocity, read_twist(&allowed, member.lane), 1);
}

// Returns twice the tree's kinetic energy as the step began, or as it ends if that is more. It stops counting
// at `enough`.
static float twice_greater_energy(const group_view_t *view, uint32_t root, float enough) {
    float first = 0;
    float last = 0;
    FOR_EACH_IN_TREE(node, view, root) {
        const tree_member_t member = member_at(view, node);
        const uint32_t slot = slot_of_member(member);
        first += twice_energy(member, view->world.dynamics[view->bodies[slot - FIRST_SLOT]].velocity);
        last += twice_energy(member, view->velocities[slot]);
        if (max_float(first, last) >= enough) break;
    }
    return max_float(first, last);
}

// Returns the velocity that holds the momentum, about the root's centre of mass.
static wtwist_t find_returned_motion(const group_view_t *view, uint32_t root, rigid_tree_t *tree) {
    wspatial_t motion = wspatial_from_twist(tree->momentum);
    block_factor(tree->inertia.at, DOFS);
    block_solve(tree->inertia.at, motion.at, DOFS);
    const lane_t twice_returned = wspatial_dot(motion, wspatial_from_twist(tree->momentum));
    const float returned = read_float(&twice_returned, 0);
    const float most = MAX_RETURNED_ENERGY * twice_greater_energy(view, root, returned / MAX_RETURNED_ENERGY);
    return wtwist_scale(wspatial_to_twist(motion), lane_splat(returned > most ? sqrtf(most / returned) : 1));
}

static void return_to_tree(const group_view_t *view, uint32_t root) {
    const point_t origin = center_of_member(member_at(view, root));
    rigid_tree_t tree = {wmatrix_zero(), wtwist_zero()};
    FOR_EACH_IN_TREE(node, view, root)
    add_member(&tree, member_at(view, node), point_sub(center_of_member(member_at(view, node)), origin));
    const wtwist_t motion = find_returned_motion(view, root, &tree);
    FOR_EACH_IN_TREE(node, view, root) {
        const tree_member_t member = member_at(view, node);
        add_rigid_motion(view, member,
                         twist_moved(motion, wvec_splat(point_sub(center_of_member(member), origin))));
    }
}

// A strained tree gets nothing. Its added inertia may be vast, and would hand back the energy that it was
// denied.
void forest_return_momentum(const forest_pass_t *job) {
    forest_clear_most(job);
    FOR_EACH_BATCH(nodes, job) {
        const lane_t size_sq = wtwist_size_sq(nodes->batch->absorbed);
        if (mask_bits(lane_is_positive(size_sq))) raise_most(nodes, size_sq);
    }
    forest_mark_strained(job);
    FOR_EACH_BATCH(nodes, job) {
        for (int lane = 0; nodes->run->kind == NODE_FREE && lane < nodes->run->count; ++lane) {
            const tree_state_t *state = state_of_lane(nodes, lane);
            if (state->most > 0 && !state->is_marked) return_to_tree(job->view, node_in_lane(nodes, lane));
        }
    }
}
