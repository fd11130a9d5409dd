// Solving a few coupled rows at once: K = L D L^T for a small symmetric K that is positive or singular.
#pragma once

#include "solver/kernels/common.h"

// The lower triangle is stored row by row.
#define TRIANGLE(size) ((size) * ((size) + 1) / 2)

FORCE_INLINE int triangle_at(int row, int column) {
    return TRIANGLE(row) + column;
}

// In place: L below the diagonal, and 1 / D on it. The diagonal is first raised by a little more than
// rounding can take from it, so rows that depend on others, as under axis locks, stay bounded. A zero row
// gets no impulse.
FORCE_INLINE void block_factor(lane_t *k, int size) {
    EACH(i, size) {
        lane_t pivot = lane_times(k[triangle_at(i, i)], 1 + 2e-6F);
        lane_t scaled[FREEDOMS];
        EACH(j, i) {
            scaled[j] = k[triangle_at(i, j)];
            EACH(n, j) scaled[j] = lane_sub_product(scaled[j], scaled[n], k[triangle_at(j, n)]);
            k[triangle_at(i, j)] = lane_mul(scaled[j], k[triangle_at(j, j)]);
            pivot = lane_sub_product(pivot, scaled[j], k[triangle_at(i, j)]);
        }
        k[triangle_at(i, i)] = lane_inverse_or_zero(pivot);
    }
}

// x becomes K^-1 x.
FORCE_INLINE void block_solve(const lane_t *factors, lane_t *x, int size) {
    EACH(i, size) {
        EACH(j, i) x[i] = lane_sub_product(x[i], factors[triangle_at(i, j)], x[j]);
    }
    EACH(i, size) x[i] = lane_mul(x[i], factors[triangle_at(i, i)]);
    EACH(back, size) {
        const int i = size - 1 - back;
        EACH(j, i) x[j] = lane_sub_product(x[j], factors[triangle_at(i, j)], x[i]);
    }
}
