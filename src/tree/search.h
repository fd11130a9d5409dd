// BVH queries: AABB overlap, ray and box casts, and proximity. Leaves come in no promised order.
#pragma once

#include "math/simd.h"
#include "tree/tree.h"

// Receives the leaves that an overlap query finds, several at a time.
typedef void tree_found_fn(void *context, const uint32_t *leaves, uint32_t count);

// Tests a leaf, and returns the fraction beyond which the query need not look. A negative fraction ends the
// query.
typedef float tree_reached_fn(void *context, uint32_t leaf);

typedef struct tree_kernels {
    // See tree_overlap.
    void (*overlap)(const tree_t *tree, const aabb_t *box, tree_found_fn *found, void *context);

    // Finds the leaves that `box` hits as it moves by up to `max_fraction` of `translation`, mostly nearest
    // first.
    void (*cast)(const tree_t *tree, aabb_t box, vec_t translation, float max_fraction,
                 tree_reached_fn *reached, void *context);

    // Finds the leaves within `max_fraction` of `range` from `box`, mostly nearest first.
    void (*nearby)(const tree_t *tree, aabb_t box, float range, float max_fraction, tree_reached_fn *reached,
                   void *context);
} tree_kernels_t;

// Finds the leaves whose boxes overlap or touch `box`. The kernel reads the box in place, since copying one
// that has just been written float by float stalls the processor.
static inline void tree_overlap(const tree_kernels_t *kernels, const tree_t *tree, aabb_t box,
                                tree_found_fn *found, void *context) {
    kernels->overlap(tree, &box, found, context);
}

#define DECLARE_TREE_KERNELS(id, path) extern const tree_kernels_t DIM_SYMBOL(tree_kernels_##path);
FOR_EACH_PATH(DECLARE_TREE_KERNELS)

// Returns the query kernels for an instruction set, which must be available.
const tree_kernels_t *tree_kernels_for(ed_simd path);
