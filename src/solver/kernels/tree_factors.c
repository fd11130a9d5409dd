// Finds the articulated inertias of a tree, from its leaves to its root. tree_sweeps.c has the notation.
//
// A joint's rows are eliminated one at a time. Their relative velocity x answers an impulse through F F^T,
// which is at first the inverse of I over the free directions. A row J with the compliance R has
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
#define FAR_LOOP_COMPLIANCE 0.03F // of one that is five sub-steps from closing, and may be unable to

// The geometric stiffness, times h^2, that a body bears with no added inertia or mass, as a fraction of its
// own.
#define STEADY_STIFFNESS 0.5F
#define STEADY_SWING_STIFFNESS 0.1F

// As a multiple of a body's own. Added inertia raises the impulses that move it, and those raise it in turn,
// so a joint that cannot be satisfied would go on to overflow.
#define MAX_ADDED_INERTIA 1e6F

// In m/s or rad/s: the greatest impulse that a limit which has been passed builds up to, as the speed that it
// would give with nothing against it.
#define MAX_BORNE_SPEED 2000.0F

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
    const lane_t compliance =
        lane_add_product(row->compliance, free_coupling, lane_add(row->yield, lane_splat(ROW_COMPLIANCE)));
    row->given_speed =
        lane_mul(row->yield, lane_clamp(lane_mul(row->borne, free_coupling), lane_splat(-MAX_BORNE_SPEED),
                                        lane_splat(MAX_BORNE_SPEED)));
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
    if (HAS_HINGE_NODES && nodes->run->kind == NODE_HINGE) {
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
    const lane_t sub_steps = lane_times(nodes->rows->closing_time, nodes->view->step.inverse_h);
    const lane_t far =
        lane_clamp(lane_times(lane_sub(sub_steps, lane_splat(1)), 0.25F), lane_zero(), lane_splat(1));
    const lane_t softness =
        lane_add(lane_splat(GROUND_LOOP_COMPLIANCE), lane_times(lane_mul(far, far), FAR_LOOP_COMPLIANCE));
    const lane_t lock_softness =
        lane_max(softness, lane_times(nodes->rows->lock_softening, GROUND_LOOP_COMPLIANCE));
    FOR_EACH_ROW(row, nodes->rows) {
        if (!mask_bits(row->is_active)) continue;
        const wtwist_t along = wspatial_to_twist(row->along);
        const lane_t coupling =
            lane_add(wvec_dot(along.linear, wvec_mul(mass->inverse_mass, along.linear)),
                     wangular_dot(along.angular, winertia_apply(mass->inverse_inertia, along.angular)));
        const bool is_lock = row < nodes->rows->rows + nodes->rows->lock_count;
        const lane_t compliance =
            lane_add(row->compliance, lane_mul(coupling, is_lock ? lock_softness : softness));
        row->mass = lane_select(row->is_active, lane_inverse_or_zero(compliance), lane_zero());
        row->gain = wspatial_zero();
        row->given_speed = lane_zero();
        add_row_inertia(nodes->batch, row, &row->along, handed);
    }
}

// ---- Factoring

FORCE_INLINE void add_joint_stiffness(const nodes_t *nodes, int end, lane_t *stiffness) {
    const node_batch_t *batch = nodes->batch;
    EACH(i, STIFFNESS_PARTS)
    stiffness[i] = lane_add_product(stiffness[i], batch->stiffness[end][i], batch->tension);
    if (!nodes->rows) return;
    stiffness[STIFFNESS_ANGULAR] = lane_add(stiffness[STIFFNESS_ANGULAR], nodes->rows->cone_stiffness);
    stiffness[STIFFNESS_OVER_INERTIA] = lane_add_product(
        stiffness[STIFFNESS_OVER_INERTIA], nodes->rows->cone_stiffness, batch->inverse_moments[end]);
}

// Finds the inertia that a body needs on top of its own, I, to have at least k, its geometric stiffness times
// h^2. With n = k / I, that is k (n - s) / (n + 1 - 2 s), and nothing below s, which falls to 0 as the spin
// grows unsteady.
FORCE_INLINE void find_added_inertia(const nodes_t *nodes, const lane_t *from_children) {
    node_batch_t *batch = nodes->batch;
    lane_t stiffness[STIFFNESS_PARTS];
    EACH(i, STIFFNESS_PARTS)
    stiffness[i] = from_children[i];
    add_joint_stiffness(nodes, CHILD, stiffness);
    const lane_t least = lane_times(lane_sub(lane_splat(1), batch->unsteadiness), STEADY_STIFFNESS);
    const lane_t offset = lane_sub(lane_splat(1), least);
    const lane_t ratio = lane_max(lane_sub(stiffness[STIFFNESS_OVER_INERTIA], least), lane_zero());
    const mask_t is_needed = lane_is_positive(ratio);
    batch->added_inertia = lane_zero();
    if (mask_bits(is_needed)) {
        const lane_t share = lane_min(lane_div(ratio, lane_add(ratio, offset)),
                                      lane_div(lane_splat(MAX_ADDED_INERTIA), ratio));
        batch->added_inertia =
            lane_select(is_needed, lane_mul(stiffness[STIFFNESS_ANGULAR], share), lane_zero());
    }
    const lane_t mass = least_of(batch->mass.at, DIM);
    batch->added_mass =
        lane_clamp(lane_sub(stiffness[STIFFNESS_LINEAR], lane_times(mass, STEADY_SWING_STIFFNESS)),
                   lane_zero(), lane_times(mass, MAX_ADDED_INERTIA));
    batch->has_added_inertia = mask_bits(mask_or(is_needed, lane_is_positive(batch->added_mass)));
}

FORCE_INLINE wmatrix_t wmatrix_gather(const char *const *records, size_t offset) {
    wmatrix_t matrix;
    lane_gather(records, offset, matrix.at, TRIANGLE(DOFS));
    return matrix;
}

// A pinned body has no mass of its own to take a multiple of, so it takes one of its children's too.
FORCE_INLINE void outweigh_children(const node_batch_t *batch, wmatrix_t *children) {
    lane_t heaviest = lane_zero();
    EACH(i, DIM) heaviest = lane_max(children->at[triangle_at(i, i)], heaviest);
    const lane_t mass = lane_min(lane_times(heaviest, LOCKED_MASS_RATIO), lane_splat(IMMOVABLE_MASS));
    EACH(i, DIM) {
        lane_t *entry = &children->at[triangle_at(i, i)];
        *entry = lane_select(lanes_of_bits(batch->pinned), lane_add(*entry, mass), *entry);
    }
}

// Returns the inertia of the body, its children and its supports, about its centre of mass.
FORCE_INLINE wmatrix_t gather_inertia(const nodes_t *nodes) {
    node_batch_t *batch = nodes->batch;
    const char *records[LANES];
    lane_t stiffness[STIFFNESS_PARTS];
    wmatrix_t inertia = wmatrix_zero();
    EACH(i, STIFFNESS_PARTS) stiffness[i] = lane_zero();
    if (nodes->run->has_children) {
        POINT_AT_LINKED(records, nodes, last_child);
        lane_gather(records, offsetof(node_record_t, stiffness), stiffness, STIFFNESS_PARTS);
        inertia = wmatrix_gather(records, offsetof(node_record_t, inertia));
        if (batch->pinned) outweigh_children(batch, &inertia);
    }
    if (batch->has_impact_factors) {
        batch->added_mass = batch->added_inertia = lane_zero();
    } else {
        find_added_inertia(nodes, stiffness);
    }
    EACH(i, DIM) {
        lane_t *entry = &inertia.at[triangle_at(i, i)];
        *entry = lane_add(*entry, lane_add(batch->mass.at[i], batch->added_mass));
    }
    EACH(i, ANGULAR_DIM) {
        EACH(j, i + 1) {
            const lane_t own = batch->inertia.at[inertia_part(i, j)];
            lane_t *entry = &inertia.at[triangle_at(DIM + i, DIM + j)];
            *entry = lane_add(*entry, i == j ? lane_add(own, batch->added_inertia) : own);
        }
    }
    if (!batch->supported) return inertia;
    point_at_supports(nodes, records);
    return wmatrix_add(inertia, wmatrix_gather(records, offsetof(support_record_t, inertia)));
}

// Puts back in a Schur complement what rounding may have taken from its first rows.
FORCE_INLINE void raise_diagonal(wmatrix_t *complement, const wmatrix_t *whole, int rows) {
    EACH(i, rows) {
        lane_t *entry = &complement->at[triangle_at(i, i)];
        *entry = lane_add(*entry, lane_times(whole->at[triangle_at(i, i)], INERTIA_ROUNDING));
    }
}

// Finds what a ball joint hands on: the point mass M - H D^-1 H^T, where I = (M, H; H^T, D).
FORCE_INLINE void hand_through_ball(node_batch_t *batch, const wmatrix_t *inertia, wmatrix_t *handed) {
    lane_t factors[TRIANGLE(ANGULAR_DIM)];
    EACH(i, ANGULAR_DIM)
    EACH(j, i + 1) factors[triangle_at(i, j)] = inertia->at[triangle_at(DIM + i, DIM + j)];
    block_factor(factors, ANGULAR_DIM);
    EACH(i, TRIANGLE(ANGULAR_DIM)) batch->factors[i] = factors[i];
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
FORCE_INLINE void hand_through_hinge(node_batch_t *batch, const wmatrix_t *inertia, wmatrix_t *handed,
                                     bool is_fixed) {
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

FORCE_INLINE void move_to_pivot(wmatrix_t *inertia, wvec_t lever) {
    wangular_t rounding;
    EACH(i, ANGULAR_DIM)
    rounding.at[i] = lane_times(inertia->at[triangle_at(DIM + i, DIM + i)], INERTIA_ROUNDING);
    wmatrix_move(inertia, lever);
    EACH(i, ANGULAR_DIM) {
        lane_t *entry = &inertia->at[triangle_at(DIM + i, DIM + i)];
        *entry = lane_add(*entry, rounding.at[i]);
    }
}

FORCE_INLINE void hand_on_inertia(const nodes_t *nodes, wmatrix_t handed) {
    const char *siblings[LANES];
    char *records[LANES];
    lane_t stiffness[STIFFNESS_PARTS];
    EACH(i, STIFFNESS_PARTS) stiffness[i] = lane_zero();
    if (nodes->run->has_siblings) {
        POINT_AT_LINKED(siblings, nodes, sibling);
        lane_gather(siblings, offsetof(node_record_t, stiffness), stiffness, STIFFNESS_PARTS);
        handed = wmatrix_add(handed, wmatrix_gather(siblings, offsetof(node_record_t, inertia)));
    }
    add_joint_stiffness(nodes, PARENT, stiffness);
    POINT_AT(records, nodes->records, i);
    lane_scatter(records, offsetof(node_record_t, stiffness), stiffness, STIFFNESS_PARTS);
    lane_scatter(records, offsetof(node_record_t, inertia), handed.at, TRIANGLE(DOFS));
}

static void hand_on_with_rows(const nodes_t *nodes, wmatrix_t *handed) {
    if (is_point_kind(nodes->run->kind)) {
        if (nodes->rows) factor_point_rows(nodes, handed);
    } else {
        (nodes->run->kind == NODE_GENERAL ? factor_general_rows : factor_ground_rows)(nodes, handed);
    }
    hand_on_inertia(nodes, *handed);
}

// Ragdolls and chains are nearly all ball joints, so this keeps theirs in registers.
static void factor_ball_joints(const nodes_t *nodes) {
    node_batch_t *batch = nodes->batch;
    wmatrix_t inertia = gather_inertia(nodes);
    wmatrix_t handed;
    move_to_pivot(&inertia, batch->levers[CHILD]);
    batch->articulated = inertia;
    hand_through_ball(batch, &inertia, &handed);
    if (nodes->rows) {
        wmatrix_t with_rows = handed;
        hand_on_with_rows(nodes, &with_rows);
    } else {
        hand_on_inertia(nodes, handed);
    }
}

static void factor_other_nodes(const nodes_t *nodes) {
    node_batch_t *batch = nodes->batch;
    const uint32_t kind = nodes->run->kind;
    wmatrix_t inertia = gather_inertia(nodes);
    if (is_point_kind(kind)) {
        move_to_pivot(&inertia, batch->levers[CHILD]);
    } else if (kind != NODE_GROUND_LOOP) {
        block_factor(inertia.at, DOFS);
    }
    batch->articulated = inertia;
    if (kind == NODE_FREE) return;
    wmatrix_t handed = wmatrix_zero();
    if (is_point_kind(kind)) hand_through_hinge(batch, &batch->articulated, &handed, kind == NODE_FIXED);
    hand_on_with_rows(nodes, &handed);
}

// An impact takes no time, so it meets no geometric stiffness. Added inertia would also make the locks'
// answer to it an oblique projection, which can give energy.
void nodes_factor(const nodes_t *nodes, tree_pass_t pass) {
    nodes->batch->has_impact_factors = pass == TREES_SOLVE_IMPACTS;
    for (int i = 0; i < nodes->run->depth; ++i)
        (nodes->run->kind == NODE_BALL ? factor_ball_joints : factor_other_nodes)(nodes);
    if (pass == TREES_SOLVE_IMPACTS) return;
    if (!nodes->batch->is_factored) {
        nodes->batch->moving_mass = nodes->batch->added_mass;
        nodes->batch->moving_inertia = nodes->batch->added_inertia;
    }
    nodes->batch->is_factored = true;
}
