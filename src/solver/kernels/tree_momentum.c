// Keeps the momentum of the trees that are not joined to the ground. What their added inertia has taken goes
// back to them as a change of velocity of the whole, which strains no joint. Few trees have any, so the code
// is scalar.
#include "solver/kernels/tree_members.h"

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

static point_t center_of_member(const group_view_t *view, tree_member_t member) {
    return center_of_slot(view, slot_of_member(member));
}

static void add_rigid_motion(const group_view_t *view, tree_member_t member, wtwist_t motion) {
    float parts[DOFS];
    float mobility[DOFS];
    const wtwist_t mobilities = nodes_mobility(member.nodes);
    read_floats(&motion, DOFS, 0, parts);
    read_floats(&mobilities, DOFS, member.lane, mobility);
    for (int i = 0; i < DOFS; ++i)
        parts[i] *= mobility[i];
    twist_t *velocity = &view->velocities[slot_of_member(member)];
    *velocity = twist_add_scaled(*velocity, (twist_t){vec_load(parts), angular_load(parts + DIM)}, 1);
}

static void return_to_tree(const group_view_t *view, uint32_t root) {
    const point_t origin = center_of_member(view, member_at(view, root));
    rigid_tree_t tree = {wmatrix_zero(), wtwist_zero()};
    FOR_EACH_IN_TREE(node, view, root)
    add_member(&tree, member_at(view, node),
               point_sub(center_of_member(view, member_at(view, node)), origin));
    wspatial_t motion = wspatial_from_twist(tree.momentum);
    block_factor(tree.inertia.at, DOFS);
    block_solve(tree.inertia.at, motion.at, DOFS);
    FOR_EACH_IN_TREE(node, view, root) {
        const tree_member_t member = member_at(view, node);
        const wvec_t offset = wvec_splat(point_sub(center_of_member(view, member), origin));
        add_rigid_motion(view, member, twist_moved(wspatial_to_twist(motion), offset));
    }
}

void forest_return_momentum(const forest_pass_t *job) {
    forest_clear_most(job);
    FOR_EACH_BATCH(nodes, job) {
        const lane_t size_sq = wtwist_size_sq(nodes->batch->absorbed);
        if (mask_bits(lane_is_positive(size_sq))) raise_most(nodes, size_sq);
    }
    forest_mark_strained(
        job, 0); // its added inertia may be vast, and would hand back the energy that it was denied
    FOR_EACH_BATCH(nodes, job) {
        for (int lane = 0; nodes->run->kind == NODE_FREE && lane < nodes->run->count; ++lane) {
            if (state_of_lane(nodes, lane)->most > 0) return_to_tree(job->view, node_in_lane(nodes, lane));
        }
    }
}
