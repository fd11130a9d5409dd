// The three sweeps of the articulated-body algorithm, for impulses.
//
// A node's subtree answers the joint's impulse P with the change of velocity y at the pivot, where
//
//     P = I y - b.
//
// I is the articulated inertia, and b the bias: the impulse from outside. The joint fixes y in the directions
// that it locks, from the parent's change z, and P in the others. So P is linear in z too, which adds to the
// parent's I and b. A point joint's locks hold by construction, whatever rounding does to the inertias.
//
// Rows are then eliminated one at a time. Their relative velocity x answers an impulse through F F^T, which
// is at first the inverse of I over the free directions. A row J with the compliance R has
//
//     f = F^T J,    gain = F f,    d = f . f + R,    and leaves    F - gain f^T / (d + sqrt(R d)).
//
// That is James Potter's square-root filter (1963), which loses half the digits that updating F F^T would. A
// row then adds g g^T / d to the parent's inertia, where g is the rate of its speed with z. No inertia is the
// difference of two others, so none turns negative.
#include "solver/kernels/tree_batch.h"

// What rounding may take from an inertia in a Schur complement, as a fraction of it. That much is put back.
#define INERTIA_ROUNDING 1e-6F

// A rigid row's compliance, as a fraction of its J M^-1 J^T, which bounds the impulses of rows that
// contradict each other. A loop through the ground may well, as when a rope is pulled past its length.
#define ROW_COMPLIANCE 1e-6F
#define GROUND_LOOP_COMPLIANCE 1e-4F

// Calls `function(nodes, ..., kind)` with the batch's kind as a constant. In 2D a hinge is a ball joint.
#define FOR_THE_KIND(function, ...)                                                                          \
    if (nodes->run->kind == NODE_FREE) {                                                                     \
        function(__VA_ARGS__, NODE_FREE);                                                                    \
    } else if (nodes->run->kind >= NODE_GENERAL) {                                                           \
        function(__VA_ARGS__, NODE_GENERAL);                                                                 \
    } else if (nodes->run->kind == NODE_FIXED) {                                                             \
        function(__VA_ARGS__, NODE_FIXED);                                                                   \
    } else if (ANGULAR_DIM > 1 && nodes->run->kind == NODE_HINGE) {                                          \
        function(__VA_ARGS__, NODE_HINGE);                                                                   \
    } else {                                                                                                 \
        function(__VA_ARGS__, NODE_BALL);                                                                    \
    }

// A point joint's rows are angular, so its sums start at `first` = DIM.
FORCE_INLINE lane_t dot_from(const wspatial_t *a, const wspatial_t *b, int first) {
    lane_t sum = lane_mul(a->at[first], b->at[first]);
    EACH(i, DOFS - first - 1) sum = lane_add_product(sum, a->at[first + 1 + i], b->at[first + 1 + i]);
    return sum;
}

FORCE_INLINE void add_scaled_from(wspatial_t *sum, const wspatial_t *x, lane_t s, int first) {
    EACH(i, DOFS - first) sum->at[first + i] = lane_add_product(sum->at[first + i], x->at[first + i], s);
}

// Returns the wrench that a spin alone gives.
FORCE_INLINE wspatial_t wrench_of_spin(const wmatrix_t *inertia, wangular_t spin) {
    wspatial_t wrench;
    EACH(i, DOFS) wrench.at[i] = wangular_dot(wmatrix_torque(inertia, i), spin);
    return wrench;
}

// ---- Factoring the rows

// Sets the columns of F = L^-T sqrt(1 / D), from the factors of the block that starts at `first`.
FORCE_INLINE void find_square_root(const lane_t *factors, wspatial_t *columns, int first) {
    EACH(j, DOFS - first) {
        lane_t *column = &columns[j].at[first];
        EACH(i, DOFS - first) column[i] = i == j ? lane_sqrt(factors[triangle_at(j, j)]) : lane_zero();
        EACH(back, j) {
            const int k = j - back;
            EACH(i, k) column[i] = lane_sub_product(column[i], factors[triangle_at(k, i)], column[k]);
        }
    }
}

FORCE_INLINE void eliminate_row(tree_row_t *row, const wspatial_t *initial, wspatial_t *columns, int first) {
    lane_t f[DOFS];
    lane_t coupling = lane_zero();
    lane_t free_coupling = lane_zero();
    wspatial_t gain = wspatial_zero();
    EACH(j, DOFS - first) {
        const lane_t free = dot_from(&initial[j], &row->along, first);
        f[j] = dot_from(&columns[j], &row->along, first);
        free_coupling = lane_add_product(free_coupling, free, free);
        coupling = lane_add_product(coupling, f[j], f[j]);
        add_scaled_from(&gain, &columns[j], f[j], first);
    }
    const lane_t compliance = lane_add(row->compliance, lane_times(free_coupling, ROW_COMPLIANCE));
    const lane_t mass =
        lane_select(row->is_active, lane_inverse_or_zero(lane_add(coupling, compliance)), lane_zero());
    const lane_t share =
        lane_div(lane_neg(mass), lane_add(lane_splat(1), lane_sqrt(lane_mul(compliance, mass))));
    EACH(j, DOFS - first) add_scaled_from(&columns[j], &gain, lane_mul(share, f[j]), first);
    row->gain = gain;
    row->mass = mass;
}

// Adds a row's g g^T / d, about the parent's centre of mass.
static void add_row_inertia(const node_batch_t *batch, const tree_row_t *row, const wspatial_t *g,
                            wmatrix_t *handed) {
    wmatrix_add_outer(handed,
                      wspatial_from_twist(wrench_moved_back(wspatial_to_twist(*g), batch->levers[PARENT])),
                      row->mass);
}

// A point joint's row has g = I gain.
static void factor_point_rows(const nodes_t *nodes, wmatrix_t *handed) {
    const node_batch_t *batch = nodes->batch;
    wspatial_t initial[ANGULAR_DIM];
    wspatial_t columns[ANGULAR_DIM];
    if (ANGULAR_DIM > 1 && nodes->run->kind == NODE_HINGE) {
        EACH(j, ANGULAR_DIM) initial[j] = wspatial_zero();
        initial[0] = wspatial_make(wvec_zero(), wangular_scale(batch->axis, lane_sqrt(batch->factors[0])));
    } else {
        find_square_root(batch->factors, initial, DIM);
    }
    EACH(j, ANGULAR_DIM) EACH(i, ANGULAR_DIM) columns[j].at[DIM + i] = initial[j].at[DIM + i];
    FOR_EACH_ROW(row, nodes->rows) {
        if (!mask_bits(row->is_active)) continue;
        eliminate_row(row, initial, columns, DIM);
        const wspatial_t g = wrench_of_spin(&batch->articulated, wangular_from(&row->gain.at[DIM]));
        add_row_inertia(batch, row, &g, handed);
    }
}

// Any other's g is its J, less what the active rows before it take up.
static void factor_general_rows(const nodes_t *nodes, wmatrix_t *handed) {
    wspatial_t initial[DOFS];
    wspatial_t columns[DOFS];
    find_square_root(nodes->batch->articulated.at, initial, 0);
    find_square_root(nodes->batch->articulated.at, columns, 0);
    FOR_EACH_ROW(row, nodes->rows) {
        if (!mask_bits(row->is_active)) continue;
        eliminate_row(row, initial, columns, 0);
        wspatial_t g = row->along;
        for (const tree_row_t *other = row; other-- > nodes->rows->rows;) {
            if (mask_bits(other->is_active))
                add_scaled_from(&g, &other->along,
                                lane_neg(lane_mul(other->mass, dot_from(&other->gain, &g, 0))), 0);
        }
        add_row_inertia(nodes->batch, row, &g, handed);
    }
}

// The ground gives no way, so each row is a spring on the parent.
static void factor_ground_rows(const nodes_t *nodes, wmatrix_t *handed) {
    const wmass_t *mass = &nodes->rows->parent_mass;
    FOR_EACH_ROW(row, nodes->rows) {
        if (!mask_bits(row->is_active)) continue;
        const wtwist_t along = wspatial_to_twist(row->along);
        const lane_t coupling =
            lane_add(wvec_dot(along.linear, wvec_mul(mass->inverse_mass, along.linear)),
                     wangular_dot(along.angular, winertia_apply(mass->inverse_inertia, along.angular)));
        const lane_t compliance = lane_add(row->compliance, lane_times(coupling, GROUND_LOOP_COMPLIANCE));
        row->mass = lane_select(row->is_active, lane_inverse_or_zero(compliance), lane_zero());
        row->gain = wspatial_zero();
        add_row_inertia(nodes->batch, row, &row->along, handed);
    }
}

// ---- Factoring

// Finds the inertia that a body needs on top of its own, I, to have at least k, its geometric stiffness times
// h^2. That is k^2 / (k + I), which is next to nothing for a body that needs none.
FORCE_INLINE void find_added_inertia(node_batch_t *batch, const lane_t *from_children) {
    lane_t stiffness[STIFFNESS_PARTS];
    EACH(i, STIFFNESS_PARTS)
    stiffness[i] = lane_add_product(from_children[i], batch->stiffness[CHILD][i], batch->tension);
    const lane_t ratio = stiffness[STIFFNESS_OVER_INERTIA];
    batch->added_inertia =
        lane_mul(stiffness[STIFFNESS_ANGULAR], lane_div(ratio, lane_add(ratio, lane_splat(1))));
    batch->added_mass =
        lane_max(lane_sub(stiffness[STIFFNESS_LINEAR], least_of(batch->mass.at, DIM)), lane_zero());
}

static void point_at_supports(const nodes_t *nodes, const char **records) {
    POINT_AT(records, nodes->view->support_records,
             nodes->batch->supported >> i & 1U ? nodes->links[i].support : NO_SUPPORT);
}

static void add_support_inertia(const nodes_t *nodes) {
    const char *records[LANES];
    lane_t parts[TRIANGLE(DOFS)];
    point_at_supports(nodes, records);
    lane_gather(records, offsetof(support_record_t, inertia), parts, TRIANGLE(DOFS));
    EACH(i, TRIANGLE(DOFS))
    nodes->batch->articulated.at[i] = lane_add(nodes->batch->articulated.at[i], parts[i]);
}

// Sets `articulated` to the inertia of the body and its children, about its centre of mass.
static void gather_inertia(const nodes_t *nodes) {
    node_batch_t *batch = nodes->batch;
    const char *records[LANES];
    lane_t stiffness[STIFFNESS_PARTS];
    POINT_AT_LINKED(records, nodes, last_child);
    lane_gather(records, offsetof(node_record_t, inertia), batch->articulated.at, TRIANGLE(DOFS));
    lane_gather(records, offsetof(node_record_t, stiffness), stiffness, STIFFNESS_PARTS);
    find_added_inertia(batch, stiffness);
    EACH(i, DIM) {
        lane_t *entry = &batch->articulated.at[triangle_at(i, i)];
        *entry = lane_add(*entry, lane_add(batch->mass.at[i], batch->added_mass));
    }
    EACH(i, ANGULAR_DIM) {
        EACH(j, i + 1) {
            const lane_t own = batch->inertia.at[inertia_part(i, j)];
            lane_t *entry = &batch->articulated.at[triangle_at(DIM + i, DIM + j)];
            *entry = lane_add(*entry, i == j ? lane_add(own, batch->added_inertia) : own);
        }
    }
}

// Puts back in a Schur complement what rounding may have taken from its first rows.
FORCE_INLINE void raise_diagonal(wmatrix_t *complement, const wmatrix_t *whole, int rows) {
    EACH(i, rows) {
        lane_t *entry = &complement->at[triangle_at(i, i)];
        *entry = lane_add(*entry, lane_times(whole->at[triangle_at(i, i)], INERTIA_ROUNDING));
    }
}

// Finds what a ball joint hands on: the point mass M - H D^-1 H^T, where I = (M, H; H^T, D).
FORCE_INLINE void hand_through_ball(node_batch_t *batch, wmatrix_t *handed) {
    const wmatrix_t *inertia = &batch->articulated;
    lane_t *factors = batch->factors;
    EACH(i, ANGULAR_DIM)
    EACH(j, i + 1) factors[triangle_at(i, j)] = inertia->at[triangle_at(DIM + i, DIM + j)];
    block_factor(factors, ANGULAR_DIM);
    wvec_t columns[ANGULAR_DIM]; // of H L^-T
    EACH(k, ANGULAR_DIM) {
        columns[k] = wmatrix_force(inertia, DIM + k);
        EACH(j, k) columns[k] = wvec_sub(columns[k], wvec_scale(columns[j], factors[triangle_at(k, j)]));
        const wvec_t scaled = wvec_scale(columns[k], factors[triangle_at(k, k)]);
        EACH(i, DIM) EACH(j, i + 1) {
            const lane_t so_far = (k ? handed : inertia)->at[triangle_at(i, j)];
            handed->at[triangle_at(i, j)] = lane_sub_product(so_far, scaled.at[i], columns[k].at[j]);
        }
    }
    raise_diagonal(handed, inertia, DIM);
    wmatrix_move_point_mass(handed, wvec_sub(wvec_zero(), batch->levers[PARENT]));
}

// Finds what a hinge with the axis s hands on: I - (I s) (I s)^T / (s . I s). A fixed joint hands on all of
// I.
FORCE_INLINE void hand_through_hinge(node_batch_t *batch, wmatrix_t *handed, bool is_fixed) {
    const wmatrix_t *inertia = &batch->articulated;
    wspatial_t wrench = wspatial_zero();
    lane_t moment = lane_zero();
    if (!is_fixed) {
        wrench = wrench_of_spin(inertia, batch->axis);
        moment = wangular_dot(batch->axis, wangular_from(&wrench.at[DIM]));
        EACH(i, ANGULAR_DIM) {
            const lane_t part = lane_times(lane_mul(batch->axis.at[i], batch->axis.at[i]), INERTIA_ROUNDING);
            moment = lane_add_product(moment, part, inertia->at[triangle_at(DIM + i, DIM + i)]);
        }
    }
    batch->factors[0] = lane_inverse_or_zero(moment);
    EACH(i, DOFS) {
        const lane_t scaled = lane_mul(wrench.at[i], batch->factors[0]);
        EACH(j, i + 1)
        handed->at[triangle_at(i, j)] =
            lane_sub_product(inertia->at[triangle_at(i, j)], scaled, wrench.at[j]);
    }
    if (!is_fixed) raise_diagonal(handed, inertia, DOFS);
    wmatrix_move(handed, wvec_sub(wvec_zero(), batch->levers[PARENT]));
}

static void factor_point_joint(const nodes_t *nodes, wmatrix_t *handed) {
    node_batch_t *batch = nodes->batch;
    wangular_t rounding;
    EACH(i, ANGULAR_DIM)
    rounding.at[i] = lane_times(batch->articulated.at[triangle_at(DIM + i, DIM + i)], INERTIA_ROUNDING);
    wmatrix_move(&batch->articulated, batch->levers[CHILD]);
    EACH(i, ANGULAR_DIM) {
        lane_t *entry = &batch->articulated.at[triangle_at(DIM + i, DIM + i)];
        *entry = lane_add(*entry, rounding.at[i]);
    }
    if (nodes->run->kind == NODE_BALL) {
        hand_through_ball(batch, handed);
    } else {
        hand_through_hinge(batch, handed, nodes->run->kind == NODE_FIXED);
    }
    if (nodes->rows) factor_point_rows(nodes, handed);
}

static void hand_on_inertia(const nodes_t *nodes, wmatrix_t *handed) {
    const char *siblings[LANES];
    char *records[LANES];
    lane_t parts[TRIANGLE(DOFS)];
    lane_t stiffness[STIFFNESS_PARTS];
    POINT_AT_LINKED(siblings, nodes, sibling);
    POINT_AT(records, nodes->records, i);
    EACH(i, STIFFNESS_PARTS) stiffness[i] = lane_zero();
    if (nodes->run->has_siblings) {
        lane_gather(siblings, offsetof(node_record_t, inertia), parts, TRIANGLE(DOFS));
        lane_gather(siblings, offsetof(node_record_t, stiffness), stiffness, STIFFNESS_PARTS);
        EACH(i, TRIANGLE(DOFS)) handed->at[i] = lane_add(handed->at[i], parts[i]);
    }
    EACH(i, STIFFNESS_PARTS)
    stiffness[i] = lane_add_product(stiffness[i], nodes->batch->stiffness[PARENT][i], nodes->batch->tension);
    lane_scatter(records, offsetof(node_record_t, inertia), handed->at, TRIANGLE(DOFS));
    lane_scatter(records, offsetof(node_record_t, stiffness), stiffness, STIFFNESS_PARTS);
}

static void factor_nodes_once(const nodes_t *nodes) {
    node_batch_t *batch = nodes->batch;
    const uint32_t kind = nodes->run->kind;
    wmatrix_t handed;
    gather_inertia(nodes);
    if (batch->supported) add_support_inertia(nodes);
    if (kind == NODE_FREE || kind == NODE_GENERAL) block_factor(batch->articulated.at, DOFS);
    if (kind == NODE_FREE) return;
    if (is_point_kind(kind)) {
        factor_point_joint(nodes, &handed);
    } else {
        handed = wmatrix_zero();
        (kind == NODE_GENERAL ? factor_general_rows : factor_ground_rows)(nodes, &handed);
    }
    hand_on_inertia(nodes, &handed);
}

void nodes_factor(const nodes_t *nodes) {
    for (int i = 0; i < nodes->run->depth; ++i)
        factor_nodes_once(nodes);
    if (!nodes->batch->is_factored) {
        nodes->batch->moving_mass = nodes->batch->added_mass;
        nodes->batch->moving_inertia = nodes->batch->added_inertia;
    }
    nodes->batch->is_factored = true;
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
        const lane_t target = lane_select(lane_less(row->side, lane_zero()), row->high, row->low);
        const lane_t shortfall =
            lane_sub(lane_sub_product(lane_sub(target, row->speed), row->compliance, row->earlier),
                     dot_from(&row->along, &x, first));
        const lane_t change = lane_mul(row->mass, shortfall);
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

// Returns the impulse that brings newly added inertia up to a velocity from rest. Otherwise it would bring
// its kinetic energy with it.
FORCE_INLINE wtwist_t drag_of_new_inertia(const node_batch_t *batch, wtwist_t velocity) {
    return (wtwist_t){
        wvec_scale(velocity.linear, lane_min(lane_sub(batch->moving_mass, batch->added_mass), lane_zero())),
        wangular_scale(velocity.angular,
                       lane_min(lane_sub(batch->moving_inertia, batch->added_inertia), lane_zero()))};
}

// Returns the impulse on a body that is not a joint's. A solve pass takes back all that the tree has applied,
// and the added inertia resists the sub-step's whole change of velocity.
FORCE_INLINE wtwist_t own_bias(const node_batch_t *batch, tree_pass_t pass) {
    if (pass == TREES_SOLVE_IMPACTS) return wtwist_zero();
    if (pass == TREES_RELAX) return drag_of_new_inertia(batch, batch->velocity);
    const wtwist_t lag = wtwist_sub(batch->last_velocity, batch->velocity);
    const wtwist_t resistance = {wvec_scale(lag.linear, batch->added_mass),
                                 wangular_scale(lag.angular, batch->added_inertia)};
    const wtwist_t applied = {wvec_mul(batch->mass, batch->applied.linear),
                              winertia_apply(batch->inertia, batch->applied.angular)};
    return wtwist_add(drag_of_new_inertia(batch, batch->last_velocity), wtwist_sub(resistance, applied));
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
