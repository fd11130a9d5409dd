// Each barrier either pushes and is just touched, or does neither: a linear complementarity problem. At most
// DIM need push, so every such set is tried. That is exact in a sharp corner, where iterating would jitter.
#include "features/character/collision_planes.h"

#define LEAST_PIVOT 1e-4F

static uint32_t count_bits(uint32_t bits) {
    uint32_t count = 0;
    for (; bits; bits &= bits - 1)
        ++count;
    return count;
}

// By Gauss-Jordan elimination. False if the set is degenerate, or if one of it would have to pull.
static bool push_to_touch(const barrier_t *barriers, uint32_t set, vec_t *push) {
    const barrier_t *chosen[DIM];
    float rows[DIM][DIM + 1];
    uint32_t size = 0;
    for (; set && size < DIM; set &= set - 1)
        chosen[size++] = &barriers[lowest_bit(set)];
    for (uint32_t i = 0; i < size; ++i) {
        for (uint32_t j = 0; j < size; ++j)
            rows[i][j] = vec_dot(chosen[i]->normal, chosen[j]->way);
        rows[i][size] = -chosen[i]->gap;
    }
    for (uint32_t pivot = 0; pivot < size; ++pivot) {
        if (rows[pivot][pivot] < LEAST_PIVOT) return false;
        for (uint32_t i = 0; i < size; ++i) {
            const float share = i == pivot ? 0 : rows[i][pivot] / rows[pivot][pivot];
            for (uint32_t j = pivot; j <= size; ++j)
                rows[i][j] -= share * rows[pivot][j];
        }
    }
    *push = vec_splat(0);
    for (uint32_t i = 0; i < size; ++i) {
        if (rows[i][size] < 0) return false;
        *push = vec_add_scaled(*push, chosen[i]->way, rows[i][size] / rows[i][i]);
    }
    return true;
}

static bool clears_all(const barrier_t *barriers, uint32_t count, float slop, vec_t push) {
    for (uint32_t i = 0; i < count; ++i) {
        if (barriers[i].gap + vec_dot(barriers[i].normal, push) < -slop) return false;
    }
    return true;
}

bool barriers_solve(const barrier_t *barriers, uint32_t count, float slop, float longest,
                    barrier_push_t *result) {
    for (uint32_t size = 0; size <= DIM; ++size) {
        for (uint32_t set = (1U << size) - 1; set < (size ? 1U << count : 1); ++set) {
            vec_t push;
            if (count_bits(set) != size || !push_to_touch(barriers, set, &push) ||
                vec_length(push) > longest || !clears_all(barriers, count, slop, push))
                continue;
            *result = (barrier_push_t){push, set};
            return true;
        }
    }
    return false;
}
