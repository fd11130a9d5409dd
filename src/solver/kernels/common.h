// What the solver's kernels share: gathering bodies into SIMD lanes, and the algebra of one constraint row.
//
// The method is that of Erin Catto's "Iterative Dynamics with Temporal Coherence" (GDC 2005). The notation:
//
//     v          (v_a, w_a, v_b, w_b), the two bodies' linear and angular velocities
//     r_a, r_b   the arms from their centres of mass to the anchor
//     W, I^-1    a body's inverse mass, which is zero along a locked axis, and its inverse inertia
//     C          the position constraint, which is held at zero or on one side of it
//     J          the Jacobian, with dC/dt = J v
//     K          J M^-1 J^T, the inverse of the effective mass; the code calls its entries couplings
//     L          the impulse accumulated in a sub-step (lambda), which adds M^-1 J^T L to v
//
// A row J = (-n, -a, n, b) has the linear part n and the angular parts a and b. Two rows have the coupling
//
//     K_12 = n_1 . (W_a + W_b) n_2 + a_1 . I_a^-1 a_2 + b_1 . I_b^-1 b_2.
#pragma once

#include "math/wide.h"
#include "solver/kernels.h"

#define body_kernels_here PATH_SYMBOL(body_kernels)
#define contact_kernels_here PATH_SYMBOL(contact_kernels)
#define joint_kernels_here PATH_SYMBOL(joint_kernels)
#define driven_joint_kernels_here PATH_SYMBOL(driven_joint_kernels)
#define forest_kernels_here PATH_SYMBOL(forest_kernels)
#define read_axis_here PATH_SYMBOL(read_axis)
#define row_kernels_here PATH_SYMBOL(row_kernels)
#define find_stale_pairs_here PATH_SYMBOL(find_stale_pairs)

extern const body_kernels_t body_kernels_here;
extern const constraint_kernels_t contact_kernels_here, joint_kernels_here, driven_joint_kernels_here,
    row_kernels_here;
extern const forest_kernels_t forest_kernels_here;
read_axis_fn read_axis_here;
stale_pairs_fn find_stale_pairs_here;

// A record's size, and a member's offset, in floats.
#define FLOATS(type) ((int)(sizeof(type) / sizeof(float)))
#define FIELD(type, member) (offsetof(type, member) / sizeof(float))

// Points `records[i]` at item `index` of an array, where `index` is an expression in i.
#define POINT_AT(records, array, index) REPEAT(i, LANES, (records)[i] = (void *)&(array)[index])

enum { DRIFTS_AT_ONCE = 8 }; // batches: see drifts_finish

typedef struct wtwist {
    wvec_t linear;
    wangular_t angular;
} wtwist_t;

FORCE_INLINE wtwist_t wtwist_zero(void) {
    return (wtwist_t){wvec_zero(), wangular_zero()};
}

FORCE_INLINE wtwist_t wtwist_add(wtwist_t a, wtwist_t b) {
    return (wtwist_t){wvec_add(a.linear, b.linear), wangular_add(a.angular, b.angular)};
}

FORCE_INLINE wtwist_t wtwist_sub(wtwist_t a, wtwist_t b) {
    return (wtwist_t){wvec_sub(a.linear, b.linear), wangular_sub(a.angular, b.angular)};
}

FORCE_INLINE wtwist_t wtwist_scale(wtwist_t a, lane_t s) {
    return (wtwist_t){wvec_scale(a.linear, s), wangular_scale(a.angular, s)};
}

FORCE_INLINE wtwist_t wtwist_select(mask_t mask, wtwist_t yes, wtwist_t no) {
    return (wtwist_t){wvec_select(mask, yes.linear, no.linear),
                      wangular_select(mask, yes.angular, no.angular)};
}

// In 2D the second part is zero.
FORCE_INLINE wvec_t vector_of_angular(wangular_t angular) {
    wvec_t vector = wvec_zero();
    EACH(i, ANGULAR_DIM) vector.at[i] = angular.at[i];
    return vector;
}

FORCE_INLINE lane_t wtwist_size_sq(wtwist_t a) {
    return lane_add(wvec_dot(a.linear, a.linear), wangular_dot(a.angular, a.angular));
}

FORCE_INLINE wtwist_t wtwist_gather(const char *const *records, size_t offset) {
    lane_t parts[DOFS];
    lane_gather(records, offset, parts, DOFS);
    return (wtwist_t){wvec_from(parts), wangular_from(parts + DIM)};
}

FORCE_INLINE void wtwist_scatter(char *const *records, size_t offset, wtwist_t twist) {
    lane_t parts[DOFS];
    REPEAT(i, DIM, parts[i] = twist.linear.at[i]);
    REPEAT(i, ANGULAR_DIM, parts[DIM + i] = twist.angular.at[i]);
    lane_scatter(records, offset, parts, DOFS);
}

// ---- The two bodies of each constraint in a batch. Side 0 is body a, and side 1 is body b.

typedef struct wtwists {
    wtwist_t a, b;
} wtwists_t;

FORCE_INLINE wtwist_t side_gather(const twist_t *twists, const plan_entry_t *entries, int side) {
    const char *records[LANES];
    POINT_AT(records, twists, entries[i].slot[side]);
    return wtwist_gather(records, 0);
}

FORCE_INLINE wtwists_t sides_gather(const twist_t *twists, const plan_entry_t *entries) {
    return (wtwists_t){side_gather(twists, entries, 0), side_gather(twists, entries, 1)};
}

// Returns a slot's address, for writing. Threads share the still slot, so `dummy` takes its place. The choice
// is between two integers, which compiles to no branch.
FORCE_INLINE char *writable_slot(void *array, size_t item_size, uint32_t slot, void *dummy) {
    _Static_assert(STILL_SLOT == 0, "an offset of zero is the still slot's");
    const uintptr_t to_dummy = (uintptr_t)dummy - (uintptr_t)array;
    const uintptr_t offset = slot * item_size;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the dummy is not in the array
    return (char *)((uintptr_t)array + (offset ? offset : to_dummy));
}

// Makes the compiler read a batch's slots again for a scatter. It would otherwise keep the gather's addresses
// through the whole kernel, and spill them.
FORCE_INLINE void forget_addresses(void) {
    atomic_signal_fence(memory_order_seq_cst);
}

FORCE_INLINE void side_scatter(twist_t *twists, const plan_entry_t *entries, int side, wtwist_t twist) {
    twist_t dummy;
    char *records[LANES];
    REPEAT(i, LANES, records[i] = writable_slot(twists, sizeof dummy, entries[i].slot[side], &dummy));
    wtwist_scatter(records, 0, twist);
}

FORCE_INLINE void sides_scatter(twist_t *twists, const plan_entry_t *entries, wtwists_t sides) {
    forget_addresses();
    side_scatter(twists, entries, 0, sides.a);
    side_scatter(twists, entries, 1, sides.b);
}

typedef struct wmass {
    wvec_t inverse_mass;
    winertia_t inverse_inertia;
} wmass_t;

// The rest of a slot_mass_t.
typedef struct wtraits {
    lane_t gravity_scale, spin_class;
} wtraits_t;

// Gathers one side's inverse masses, and fills `traits` unless it is null.
FORCE_INLINE wmass_t side_mass(const group_view_t *view, const plan_entry_t *entries, int side,
                               wtraits_t *traits) {
    const char *records[LANES];
    lane_t parts[FLOATS(slot_mass_t)];
    POINT_AT(records, view->masses, entries[i].slot[side]);
    lane_gather(records, 0, parts, FLOATS(slot_mass_t));
    if (traits)
        *traits =
            (wtraits_t){parts[FIELD(slot_mass_t, gravity_scale)], parts[FIELD(slot_mass_t, spin_class)]};
    return (wmass_t){wvec_from(parts), winertia_from(parts + DIM)};
}

// A slot_tilt_t in lanes.
typedef struct wtilt {
    wvec_t axis, change;
    mask_t is_far;
} wtilt_t;

// ---- Rows

// The angular parts of a row's Jacobian.
typedef struct angular_jacobian {
    wangular_t a, b;
    wangular_t response_a, response_b; // I_a^-1 a and I_b^-1 b
} angular_jacobian_t;

FORCE_INLINE angular_jacobian_t angular_jacobian_make(wangular_t a, wangular_t b, const wmass_t *mass_a,
                                                      const wmass_t *mass_b) {
    return (angular_jacobian_t){a, b, winertia_apply(mass_a->inverse_inertia, a),
                                winertia_apply(mass_b->inverse_inertia, b)};
}

// Returns the angular terms of K_12.
FORCE_INLINE lane_t angular_coupling(const angular_jacobian_t *first, const angular_jacobian_t *second) {
    return lane_add(wangular_dot(first->a, second->response_a), wangular_dot(first->b, second->response_b));
}

// Returns the angular terms of J v.
FORCE_INLINE lane_t angular_speed(const angular_jacobian_t *jacobian, const wtwists_t *v) {
    return lane_sub(wangular_dot(jacobian->b, v->b.angular), wangular_dot(jacobian->a, v->a.angular));
}

FORCE_INLINE void apply_angular_impulse(const angular_jacobian_t *jacobian, wtwists_t *v, lane_t impulse) {
    v->a.angular = wangular_sub(v->a.angular, wangular_scale(jacobian->response_a, impulse));
    v->b.angular = wangular_add_scaled(v->b.angular, jacobian->response_b, impulse);
}

// Takes `spin_a` from a's angular velocity, and adds `spin_b` to b's.
FORCE_INLINE void apply_spins(wtwists_t *v, wangular_t spin_a, wangular_t spin_b) {
    v->a.angular = wangular_sub(v->a.angular, spin_a);
    v->b.angular = wangular_add(v->b.angular, spin_b);
}

// W_a and W_b, for the linear part of every row between two bodies.
typedef struct inverse_masses {
    wvec_t a, b;
} inverse_masses_t;

// Returns the linear term of K_12.
FORCE_INLINE lane_t linear_coupling(const inverse_masses_t *masses, wvec_t first, wvec_t second) {
    return wvec_dot(first, wvec_mul(wvec_add(masses->a, masses->b), second));
}

FORCE_INLINE wvec_t linear_difference(const wtwists_t *v) {
    return wvec_sub(v->b.linear, v->a.linear);
}

FORCE_INLINE void apply_linear_impulse(const inverse_masses_t *masses, wtwists_t *v, wvec_t impulse) {
    v->a.linear = wvec_sub(v->a.linear, wvec_mul(masses->a, impulse));
    v->b.linear = wvec_add(v->b.linear, wvec_mul(masses->b, impulse));
}

// ---- Warm starting

// Blends a step's forces with the cached ones that it started from: see step_settings_t.warm_start_blend.
FORCE_INLINE void blend_forces(const group_view_t *view, char *const *records, size_t offset, lane_t *forces,
                               int count) {
    if (view->step.warm_start_blend == 1) return;
    lane_t old[MAX_POINTS + DOFS];
    ASSERT(count <= (int)COUNT_OF(old));
    lane_gather((const char *const *)records, offset, old, count);
    EACH(i, count)
    forces[i] = lane_add(old[i], lane_times(lane_sub(forces[i], old[i]), view->step.warm_start_blend));
}

FORCE_INLINE void store_flushed(char *const *records, size_t offset, lane_t *values, int count) {
    EACH(i, count) values[i] = lane_flush_tiny(values[i]);
    lane_scatter(records, offset, values, count);
}

// Adds a batch's impulses, and each side's contact share, to its bodies' slot_stress_t.
FORCE_INLINE void add_stresses(const group_view_t *view, const plan_entry_t *entries, lane_t impulse,
                               lane_t share_a, lane_t share_b) {
    float impulses[LANES];
    float shares[2][LANES];
    lane_store(impulses, impulse);
    lane_store(shares[0], share_a);
    lane_store(shares[1], share_b);
    EACH(side, 2) {
        EACH(i, LANES) {
            if (entries[i].slot[side] == STILL_SLOT) continue;
            slot_stress_t *stress = &view->stresses[entries[i].slot[side]];
            stress->impulse += impulses[i];
            stress->contact_share += shares[side][i];
        }
    }
}

// ---- Runs

FORCE_INLINE const plan_entry_t *batch_entries(const group_view_t *view, const plan_run_t *run,
                                               uint32_t batch) {
    ASSERT(batch < run->batch_count);
    return &view->entries[run->first_entry + batch * LANES];
}

FORCE_INLINE void *batch_memory(const group_view_t *view, const plan_run_t *run, uint32_t batch,
                                size_t size) {
    return view->batches + run->offset + batch * size;
}
