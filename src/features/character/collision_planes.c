// Each plane either pushes and ends with no gap, or does not push: a linear complementarity problem (LCP). At
// most DIM planes need push, so every such active set is tried. That is exact in a sharp corner, where
// iterating would jitter.
#include "features/character/collision_planes.h"

#define MIN_PIVOT 1e-4F

static uint32_t count_bits(uint32_t bits) {
    uint32_t count = 0;
    for (; bits; bits &= bits - 1)
        ++count;
    return count;
}

// Finds the push that closes the gaps of the planes in `set`, by Gauss-Jordan elimination. Returns false if
// the set is degenerate, or if one of its planes would have to pull.
static bool solve_active_set(const collision_plane_t *planes, uint32_t set, vec_t *push) {
    const collision_plane_t *chosen[DIM];
    float rows[DIM][DIM + 1];
    uint32_t size = 0;
    for (; set && size < DIM; set &= set - 1)
        chosen[size++] = &planes[lowest_bit(set)];
    for (uint32_t i = 0; i < size; ++i) {
        for (uint32_t j = 0; j < size; ++j)
            rows[i][j] = vec_dot(chosen[i]->normal, chosen[j]->push_direction);
        rows[i][size] = -chosen[i]->gap;
    }
    for (uint32_t pivot = 0; pivot < size; ++pivot) {
        if (rows[pivot][pivot] < MIN_PIVOT) return false;
        for (uint32_t i = 0; i < size; ++i) {
            const float factor = i == pivot ? 0 : rows[i][pivot] / rows[pivot][pivot];
            for (uint32_t j = pivot; j <= size; ++j)
                rows[i][j] -= factor * rows[pivot][j];
        }
    }
    *push = vec_splat(0);
    for (uint32_t i = 0; i < size; ++i) {
        if (rows[i][size] < 0) return false;
        *push = vec_add_scaled(*push, chosen[i]->push_direction, rows[i][size] / rows[i][i]);
    }
    return true;
}

static bool clears_all(const collision_plane_t *planes, uint32_t count, float slop, vec_t push) {
    for (uint32_t i = 0; i < count; ++i) {
        if (planes[i].gap + vec_dot(planes[i].normal, push) < -slop) return false;
    }
    return true;
}

bool collision_planes_solve(const collision_plane_t *planes, uint32_t count, float slop, float max_push,
                            plane_solution_t *result) {
    ASSERT(count <= MAX_COLLISION_PLANES);
    for (uint32_t size = 0; size <= DIM; ++size) {
        for (uint32_t set = (1U << size) - 1; set < (size ? 1U << count : 1); ++set) {
            vec_t push;
            if (count_bits(set) != size || !solve_active_set(planes, set, &push) ||
                vec_length(push) > max_push || !clears_all(planes, count, slop, push))
                continue;
            *result = (plane_solution_t){push, set};
            return true;
        }
    }
    return false;
}
