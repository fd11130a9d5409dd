// Spatial vectors and spatial inertias in lanes, as in Roy Featherstone's "Rigid Body Dynamics Algorithms"
// (2008). Here the linear part comes first, and the axes are always the world's.
#pragma once

#include "solver/kernels/block.h"

// A spatial vector, which is a twist or a wrench: its linear part and then its angular part.
typedef struct wspatial {
    lane_t at[DOFS];
} wspatial_t;

// A symmetric matrix from twists to wrenches, as its lower triangle.
typedef struct wmatrix {
    lane_t at[TRIANGLE(DOFS)];
} wmatrix_t;

DEFINE_PARTWISE(wspatial, DOFS)
DEFINE_PARTWISE(wmatrix, TRIANGLE(DOFS))

FORCE_INLINE wspatial_t wspatial_make(wvec_t linear, wangular_t angular) {
    wspatial_t result;
    EACH(i, DIM) result.at[i] = linear.at[i];
    EACH(i, ANGULAR_DIM) result.at[DIM + i] = angular.at[i];
    return result;
}

FORCE_INLINE wspatial_t wspatial_from_twist(wtwist_t twist) {
    return wspatial_make(twist.linear, twist.angular);
}

FORCE_INLINE wtwist_t wspatial_to_twist(wspatial_t spatial) {
    return (wtwist_t){wvec_from(spatial.at), wangular_from(spatial.at + DIM)};
}

FORCE_INLINE wspatial_t wmatrix_apply(const wmatrix_t *matrix, wspatial_t x) {
    wspatial_t product;
    block_multiply(matrix->at, x.at, product.at, DOFS);
    return product;
}

// Adds s x x^T.
FORCE_INLINE void wmatrix_add_outer(wmatrix_t *matrix, wspatial_t x, lane_t s) {
    EACH(i, DOFS) {
        const lane_t scaled = lane_mul(x.at[i], s);
        EACH(j, i + 1)
        matrix->at[triangle_at(i, j)] = lane_add_product(matrix->at[triangle_at(i, j)], scaled, x.at[j]);
    }
}

// The two parts of a column.
FORCE_INLINE wvec_t wmatrix_force(const wmatrix_t *matrix, int column) {
    wvec_t force;
    EACH(i, DIM) force.at[i] = matrix->at[symmetric_at(i, column)];
    return force;
}

FORCE_INLINE wangular_t wmatrix_torque(const wmatrix_t *matrix, int column) {
    wangular_t torque;
    EACH(i, ANGULAR_DIM) torque.at[i] = matrix->at[symmetric_at(DIM + i, column)];
    return torque;
}

// These two take only the parts from `first` on, which is DIM for a vector that is all angular.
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

// ---- Moving the point of reference by r

FORCE_INLINE wtwist_t twist_moved(wtwist_t twist, wvec_t r) {
    return (wtwist_t){wvec_add(twist.linear, wangular_cross(twist.angular, r)), twist.angular};
}

FORCE_INLINE wtwist_t twist_moved_back(wtwist_t twist, wvec_t r) {
    return (wtwist_t){wvec_sub(twist.linear, wangular_cross(twist.angular, r)), twist.angular};
}

FORCE_INLINE wtwist_t wrench_moved(wtwist_t wrench, wvec_t r) {
    return (wtwist_t){wrench.linear, wangular_sub(wrench.angular, wvec_cross(r, wrench.linear))};
}

FORCE_INLINE wtwist_t wrench_moved_back(wtwist_t wrench, wvec_t r) {
    return (wtwist_t){wrench.linear, wangular_add(wrench.angular, wvec_cross(r, wrench.linear))};
}

// The parallel axis theorem. A column that a translation gives moves as a wrench. With f_k and f'_k the
// forces that a spin about axis k gives before and after, the angular block changes by -(r x f_j)_k - (r x
// f'_k)_j.
FORCE_INLINE void wmatrix_move(wmatrix_t *inertia, wvec_t r) {
    wangular_t before[ANGULAR_DIM];
    EACH(j, ANGULAR_DIM) before[j] = wvec_cross(r, wmatrix_force(inertia, DIM + j));
    EACH(i, DIM) {
        const wangular_t torque =
            wangular_sub(wmatrix_torque(inertia, i), wvec_cross(r, wmatrix_force(inertia, i)));
        EACH(j, ANGULAR_DIM) inertia->at[triangle_at(DIM + j, i)] = torque.at[j];
    }
    EACH(k, ANGULAR_DIM) {
        const wangular_t after = wvec_cross(r, wmatrix_force(inertia, DIM + k));
        EACH(j, k + 1) {
            lane_t *entry = &inertia->at[triangle_at(DIM + k, DIM + j)];
            *entry = lane_sub(*entry, lane_add(before[j].at[k], after.at[j]));
        }
    }
}

// Does so for a point mass, which has only its linear block so far.
FORCE_INLINE void wmatrix_move_point_mass(wmatrix_t *inertia, wvec_t r) {
    EACH(i, DIM) {
        const wangular_t torque = wvec_cross(wmatrix_force(inertia, i), r);
        EACH(j, ANGULAR_DIM) inertia->at[triangle_at(DIM + j, i)] = torque.at[j];
    }
    EACH(k, ANGULAR_DIM) {
        const wangular_t torque = wvec_cross(wmatrix_force(inertia, DIM + k), r);
        EACH(j, k + 1) inertia->at[triangle_at(DIM + k, DIM + j)] = torque.at[j];
    }
}
