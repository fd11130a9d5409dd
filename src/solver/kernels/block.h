// The block solver for a few coupled rows: the factorisation K = L D L^T of a small symmetric K that is
// positive semi-definite.
#pragma once

#include "math/symmetric.h"
#include "solver/kernels/common.h"

// Factors K in place, with L below the diagonal, and 1 / D on it. The diagonal is first raised by a little
// more than rounding can take from it, so rows that depend on others, as under axis locks, stay bounded. A
// zero row gets no impulse.
FORCE_INLINE void block_factor(lane_t *k, int size) {
    ASSERT(size <= DOFS);
    EACH(i, size) {
        lane_t pivot = lane_times(k[triangle_at(i, i)], 1 + 2e-6F);
        lane_t scaled[DOFS];
        EACH(j, i) {
            scaled[j] = k[triangle_at(i, j)];
            EACH(n, j) scaled[j] = lane_sub_product(scaled[j], scaled[n], k[triangle_at(j, n)]);
            k[triangle_at(i, j)] = lane_mul(scaled[j], k[triangle_at(j, j)]);
            pivot = lane_sub_product(pivot, scaled[j], k[triangle_at(i, j)]);
        }
        k[triangle_at(i, i)] = lane_inverse_or_zero(pivot);
    }
}

// Replaces x by K^-1 x.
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

// Sets `inverse` to K^-1, with zeros for a zero row. K is left factored.
FORCE_INLINE void block_invert(lane_t *k, lane_t *inverse, int size) {
    block_factor(k, size);
    for (int row = 0; row < size; ++row) {
        lane_t x[DOFS];
        EACH(i, size) x[i] = lane_splat(i == row ? 1.0F : 0.0F);
        block_solve(k, x, size);
        for (int i = 0; i <= row; ++i)
            inverse[triangle_at(row, i)] = x[i];
    }
}

// Sets `product` to K x, for a K that has not been factored.
FORCE_INLINE void block_multiply(const lane_t *k, const lane_t *x, lane_t *product, int size) {
    EACH(i, size) {
        product[i] = lane_mul(k[symmetric_at(i, 0)], x[0]);
        EACH(j, size - 1) product[i] = lane_add_product(product[i], k[symmetric_at(i, j + 1)], x[j + 1]);
    }
}
