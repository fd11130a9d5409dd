// The sweeps of the articulated-body algorithm, for impulses. tree_factors.c finds the inertias.
//
// A node's subtree answers the joint's impulse P with the change of velocity y at the pivot, where
//
//     P = I y - b.
//
// I is the articulated inertia, and b the bias: the impulse from outside. The joint fixes y in the directions
// that it locks, from the parent's change z, and P in the others. So P is linear in z too, which adds to the
// parent's I and b. A point joint's locks hold by construction, whatever rounding does to the inertias.
#include "solver/kernels/tree_batch.h"

// Calls `function(nodes, ..., kind)` with the batch's kind as a constant. In 2D a hinge is a ball joint.
#define FOR_THE_KIND(function, ...)                                                                          \
    if (nodes->run->kind == NODE_FREE) {                                                                     \
        function(__VA_ARGS__, NODE_FREE);                                                                    \
    } else if (nodes->run->kind >= NODE_GENERAL) {                                                           \
        function(__VA_ARGS__, NODE_GENERAL);                                                                 \
    } else if (nodes->run->kind == NODE_FIXED) {                                                             \
        function(__VA_ARGS__, NODE_FIXED);                                                                   \
    } else if (HAS_HINGE_NODES && nodes->run->kind == NODE_HINGE) {                                          \
        function(__VA_ARGS__, NODE_HINGE);                                                                   \
    } else {                                                                                                 \
        function(__VA_ARGS__, NODE_BALL);                                                                    \
    }

// ---- A joint's answer to its parent's change of velocity

typedef struct joint_answer {
    wtwist_t change, impulse; // y and P
} joint_answer_t;

// Takes x through the active rows, and returns the change in the impulse of all the rows. Going forwards
// gives each the impulse that it would have if it were the last. Going back takes out what the later ones do
// for it.
FORCE_INLINE wspatial_t solve_rows_from(joint_rows_t *joint, int first) {
    wspatial_t x = joint->change;
    FOR_EACH_ROW(row, joint) {
        if (!mask_bits(row->is_active)) continue;
        const lane_t target =
            lane_add(lane_select(lane_less(row->side, lane_zero()), row->high, row->low), row->given_speed);
        const lane_t shortfall =
            lane_sub(lane_sub_product(lane_sub(target, row->speed), row->compliance, row->earlier),
                     dot_from(&row->along, &x, first));
        // An inactive lane's mass is zero, but its shortfall may have overflowed.
        const lane_t change = lane_select(row->is_active, lane_mul(row->mass, shortfall), lane_zero());
        row->impulse = lane_select(row->is_active, change, row->impulse);
        add_scaled_from(&x, &row->gain, change, first);
    }
    joint->change = x;
    wspatial_t sum = wspatial_zero();
    for (tree_row_t *row = joint->rows + joint->count; row-- > joint->rows;) {
        if (!mask_bits(row->is_active)) continue;
        const lane_t change = lane_select(
            row->is_active, lane_sub_product(row->impulse, row->mass, dot_from(&row->gain, &sum, first)),
            lane_zero());
        row->impulse = lane_select(row->is_active, lane_add(row->earlier, change), row->impulse);
        add_scaled_from(&sum, &row->along, change, first);
    }
    return wspatial_add(sum, joint->held);
}

static wangular_t solve_point_rows(joint_rows_t *joint) {
    return wspatial_to_twist(solve_rows_from(joint, DIM)).angular;
}

// `parent` is z. A lane with no active row keeps its spin as it is, so it gets the same bits in any batch.
FORCE_INLINE joint_answer_t answer_of_point_joint(const nodes_t *nodes, wtwist_t parent, uint32_t kind) {
    const node_batch_t *batch = nodes->batch;
    const wmatrix_t *inertia = &batch->articulated;
    const bool has_rows = kind != NODE_FIXED && nodes->rows;
    wtwist_t y = wtwist_add(parent, batch->correction);
    wangular_t torque = wangular_sub(wangular_zero(), batch->bias.angular); // P's, before the free spin
    wvec_t force = wvec_sub(wvec_zero(), batch->bias.linear);
    EACH(i, DIM) {
        force = wvec_add_scaled(force, wmatrix_force(inertia, i), y.linear.at[i]);
        torque = wangular_add_scaled(torque, wmatrix_torque(inertia, i), y.linear.at[i]);
    }
    const wangular_t held = has_rows ? wangular_from(&nodes->rows->held.at[DIM]) : wangular_zero();
    wangular_t unbalanced = wangular_sub(held, torque);
    if (kind == NODE_BALL) {
        block_solve(batch->factors, unbalanced.at, ANGULAR_DIM);
        y.angular = unbalanced;
    } else if (kind == NODE_HINGE) {
        unbalanced = wangular_sub(unbalanced, wangular_from(&wrench_of_spin(inertia, y.angular).at[DIM]));
        y.angular = wangular_add_scaled(y.angular, batch->axis,
                                        lane_mul(batch->factors[0], wangular_dot(batch->axis, unbalanced)));
    }
    wangular_t of_rows = wangular_zero();
    if (has_rows) {
        const wangular_t before = wangular_sub(y.angular, parent.angular);
        nodes->rows->change = wspatial_make(wvec_zero(), before);
        of_rows = solve_point_rows(nodes->rows);
        y.angular =
            wangular_add(y.angular, wangular_sub(wangular_from(&nodes->rows->change.at[DIM]), before));
    }
    const wtwist_t of_spin = wspatial_to_twist(wrench_of_spin(inertia, y.angular));
    return (joint_answer_t){y,
                            {wvec_add(force, of_spin.linear),
                             kind == NODE_BALL ? of_rows : wangular_add(torque, of_spin.angular)}};
}

static wtwist_t solve_whole(const node_batch_t *batch, wtwist_t impulse) {
    wspatial_t change = wspatial_from_twist(impulse);
    block_solve(batch->articulated.at, change.at, DOFS);
    return wspatial_to_twist(change);
}

static joint_answer_t answer_of_general_joint(const nodes_t *nodes, const wtwist_t *parent) {
    joint_rows_t *joint = nodes->rows;
    const bool is_ground = nodes->run->kind == NODE_GROUND_LOOP;
    const wtwist_t free =
        is_ground ? wtwist_zero()
                  : solve_whole(nodes->batch, wtwist_add(nodes->batch->bias, wspatial_to_twist(joint->held)));
    joint->change = wspatial_from_twist(wtwist_sub(free, *parent));
    const wtwist_t impulse = wspatial_to_twist(solve_rows_from(joint, 0));
    return (joint_answer_t){is_ground ? free : wtwist_add(*parent, wspatial_to_twist(joint->change)),
                            impulse};
}

FORCE_INLINE joint_answer_t answer_of_joint(const nodes_t *nodes, wtwist_t parent, uint32_t kind) {
    return kind == NODE_GENERAL ? answer_of_general_joint(nodes, &parent)
                                : answer_of_point_joint(nodes, parent, kind);
}

// ---- Sweeping up and down

FORCE_INLINE wtwist_t gather_linked(const char *const *records, size_t offset, bool is_linked) {
    return is_linked ? wtwist_gather(records, offset) : wtwist_zero();
}

FORCE_INLINE wtwist_t momentum_of(const node_batch_t *batch, wtwist_t velocity) {
    return (wtwist_t){wvec_mul(batch->mass, velocity.linear),
                      winertia_apply(batch->inertia, velocity.angular)};
}

// Returns the impulse on a body that is not a joint's. A solve pass takes back all that the tree has applied.
FORCE_INLINE wtwist_t own_bias(const node_batch_t *batch, tree_pass_t pass) {
    if (pass == TREES_SOLVE_IMPACTS) return momentum_of(batch, batch->velocity);
    const wtwist_t resistance = batch->has_added_inertia
                                    ? added_resistance(batch, batch->velocity, pass == TREES_RELAX)
                                    : wtwist_zero();
    if (pass == TREES_RELAX) return resistance;
    return wtwist_sub(resistance, momentum_of(batch, batch->applied));
}

FORCE_INLINE void sweep_up_kind(const nodes_t *nodes, const wtwist_t *own, uint32_t kind) {
    node_batch_t *batch = nodes->batch;
    char *records[LANES];
    POINT_AT_LINKED(records, nodes, last_child);
    const wtwist_t bias =
        wtwist_add(*own, gather_linked((const char *const *)records, offsetof(node_record_t, impulse),
                                       nodes->run->has_children));
    batch->bias = is_point_kind(kind) ? wrench_moved(bias, batch->levers[CHILD]) : bias;
    if (kind == NODE_FREE) return;
    const wtwist_t impulse =
        wrench_moved_back(answer_of_joint(nodes, wtwist_zero(), kind).impulse, batch->levers[PARENT]);
    POINT_AT_LINKED(records, nodes, sibling);
    const wtwist_t of_siblings = gather_linked((const char *const *)records, offsetof(node_record_t, impulse),
                                               nodes->run->has_siblings);
    POINT_AT(records, nodes->records, i);
    wtwist_scatter(records, offsetof(node_record_t, impulse), wtwist_sub(of_siblings, impulse));
}

void nodes_sweep_up(const nodes_t *nodes, tree_pass_t pass) {
    wtwist_t own = own_bias(nodes->batch, pass);
    if (nodes->batch->supported) {
        const char *records[LANES];
        point_at_supports(nodes, records);
        own = wtwist_add(own, wtwist_gather(records, offsetof(support_record_t, bias)));
    }
    for (int i = 0; i < nodes->run->depth; ++i) {
        FOR_THE_KIND(sweep_up_kind, nodes, &own)
    }
}

FORCE_INLINE void sweep_down_kind(const nodes_t *nodes, uint32_t kind) {
    node_batch_t *batch = nodes->batch;
    char *records[LANES];
    if (kind == NODE_FREE) {
        batch->change = solve_whole(batch, batch->bias);
    } else {
        POINT_AT_LINKED(records, nodes, parent);
        const wtwist_t parent = wtwist_gather((const char *const *)records, offsetof(node_record_t, change));
        const joint_answer_t answer =
            answer_of_joint(nodes, twist_moved(parent, batch->levers[PARENT]), kind);
        batch->change =
            is_point_kind(kind) ? twist_moved_back(answer.change, batch->levers[CHILD]) : answer.change;
        batch->increment = answer.impulse;
    }
    if (!nodes->run->has_children) return;
    POINT_AT(records, nodes->records, i);
    wtwist_scatter(records, offsetof(node_record_t, change), batch->change);
}

void nodes_sweep_down(const nodes_t *nodes) {
    for (int i = 0; i < nodes->run->depth; ++i) {
        FOR_THE_KIND(sweep_down_kind, nodes)
    }
}
