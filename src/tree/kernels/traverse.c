// BVH traversal for single queries, with a node's children across the SIMD lanes.
#include "tree/kernels/node_overlap.h"
#include "tree/search.h"

#include <string.h>

enum { STACK_SIZE = TREE_MAX_HEIGHT * TREE_WIDTH, FOUND_SIZE = 64 };

#define FARTHEST 1e30F

// Keeps a coordinate well short of an empty slot's, so that no query enters one. A NaN goes to a bound.
FORCE_INLINE lane_t splat_finite(float coordinate) {
    return lane_clamp(lane_splat(coordinate), lane_splat(-FARTHEST), lane_splat(FARTHEST));
}

FORCE_INLINE wvec_t splat_corner(vec_t corner) {
    wvec_t wide;
    EACH(axis, DIM) wide.at[axis] = splat_finite(vec_at(corner, axis));
    return wide;
}

static void overlap(const tree_t *tree, const aabb_t *box, tree_found_fn *found, void *context) {
    if (!tree->state.leaf_count) return;
    const wvec_t low = splat_corner(box->low);
    const wvec_t high = splat_corner(box->high);
    uint32_t stack[STACK_SIZE];
    uint32_t leaves[FOUND_SIZE + TREE_WIDTH];
    uint32_t depth = 1;
    uint32_t leaf_count = 0;
    stack[0] = 0;
    while (depth) {
        const tree_node_t *node = &tree->nodes.data[stack[--depth]];
        for (uint32_t slots = overlapping_slots(node, low, high); slots; slots &= slots - 1) {
            // The child is written to both lists and counted in one, since a branch here could not be
            // predicted.
            const uint32_t child = node->children[lowest_bit(slots)];
            const uint32_t is_leaf = child / TREE_LEAF_BIT;
            ASSERT(depth < STACK_SIZE);
            stack[depth] = child;
            leaves[leaf_count] = child & ~TREE_LEAF_BIT;
            depth += 1 - is_leaf;
            leaf_count += is_leaf;
        }
        if (leaf_count >= FOUND_SIZE || (leaf_count && !depth)) {
            found(context, leaves, leaf_count);
            leaf_count = 0;
        }
    }
}

// A moving box, prepared for the slab test. On each axis, the box enters a child's slab when its leading face
// reaches the child's near side.
typedef struct slabs {
    wvec_t leading, trailing;
    wvec_t inverse;       // 1 / translation, on each axis
    int near_corner[DIM]; // which of a node's two corners is the near one
} slabs_t;

FORCE_INLINE slabs_t make_slabs(aabb_t box, vec_t translation) {
    // Inflating the box covers the rounding of the fractions.
    box = aabb_inflate(box, 4 * FLT_EPSILON * vec_largest(vec_abs(translation)));
    slabs_t slabs;
    EACH(axis, DIM) {
        const float along = vec_at(translation, axis);
        const bool backwards = along < 0;
        const float inverse = 1 / clamp_float(fabsf(along), 1e-25F, FARTHEST);
        slabs.near_corner[axis] = backwards;
        slabs.inverse.at[axis] = lane_splat(backwards ? -inverse : inverse);
        slabs.leading.at[axis] = splat_finite(vec_at(backwards ? box.low : box.high, axis));
        slabs.trailing.at[axis] = splat_finite(vec_at(backwards ? box.high : box.low, axis));
    }
    return slabs;
}

// Returns a mask of the children that the moving box hits, and writes the fraction at which it enters each.
FORCE_INLINE uint32_t crossed_slots(const tree_node_t *node, const slabs_t *slabs, float max_fraction,
                                    float *entries) {
    uint32_t slots = 0;
    UNROLL for (int first = 0; first < TREE_WIDTH; first += LANES) {
        lane_t enter = lane_zero();
        lane_t leave = lane_splat(max_fraction);
        EACH(axis, DIM) {
            const lane_t front = lane_load(&node->bounds[slabs->near_corner[axis]][axis][first]);
            const lane_t back = lane_load(&node->bounds[1 - slabs->near_corner[axis]][axis][first]);
            enter =
                lane_max(enter, lane_mul(lane_sub(front, slabs->leading.at[axis]), slabs->inverse.at[axis]));
            leave =
                lane_min(leave, lane_mul(lane_sub(back, slabs->trailing.at[axis]), slabs->inverse.at[axis]));
        }
        lane_store(&entries[first], enter);
        slots |= mask_bits(lane_at_most(enter, leave)) << first;
    }
    return slots;
}

// The box of a proximity query, and the factor that turns a distance from it into a fraction.
typedef struct proximity {
    wvec_t low, high;
    lane_t inverse;
} proximity_t;

FORCE_INLINE uint32_t near_slots(const tree_node_t *node, const proximity_t *proximity, float max_fraction,
                                 float *entries) {
    uint32_t slots = 0;
    UNROLL for (int first = 0; first < TREE_WIDTH; first += LANES) {
        wvec_t gap;
        EACH(axis, DIM) {
            const lane_t above = lane_sub(lane_load(&node->bounds[0][axis][first]), proximity->high.at[axis]);
            const lane_t below = lane_sub(proximity->low.at[axis], lane_load(&node->bounds[1][axis][first]));
            gap.at[axis] = lane_max(lane_max(above, below), lane_zero());
        }
        const lane_t enter = lane_mul(wvec_length(gap), proximity->inverse);
        lane_store(&entries[first], enter);
        slots |= mask_bits(lane_at_most(enter, lane_splat(max_fraction))) << first;
    }
    return slots;
}

// A child that has yet to be visited, with its entry fraction in the high half. The fraction is not negative,
// so its bits sort as its value does.
typedef uint64_t pending_t;

FORCE_INLINE pending_t make_pending(const tree_node_t *node, const float *entries, uint32_t slot) {
    uint32_t bits = 0;
    memcpy(&bits, &entries[slot], sizeof bits);
    return (uint64_t)(bits & INT32_MAX) << 32U | node->children[slot];
}

FORCE_INLINE float pending_entry(pending_t pending) {
    const uint32_t bits = (uint32_t)(pending >> 32U);
    float entry = 0;
    memcpy(&entry, &bits, sizeof entry);
    return entry;
}

// Pushes the children in `slots` farthest first, except for the nearest, which it returns. The insertion sort
// uses selects, since its branches could not be predicted.
FORCE_INLINE pending_t push_in_order(const tree_node_t *node, const float *entries, uint32_t slots,
                                     pending_t *stack, uint32_t *depth) {
    pending_t nearest = make_pending(node, entries, lowest_bit(slots));
    const uint32_t base = *depth;
    while (slots &= slots - 1) {
        const pending_t next = make_pending(node, entries, lowest_bit(slots));
        pending_t carried = next > nearest ? next : nearest;
        nearest = next > nearest ? nearest : next;
        for (uint32_t at = base; at < *depth; ++at) {
            const pending_t there = stack[at];
            stack[at] = there > carried ? there : carried;
            carried = there > carried ? carried : there;
        }
        ASSERT(*depth < STACK_SIZE);
        stack[(*depth)++] = carried;
    }
    return nearest;
}

// Visits leaves from front to back: for a cast if `slabs` is given, and otherwise for the proximity query.
FORCE_INLINE void traverse_ordered(const tree_t *tree, const slabs_t *slabs, const proximity_t *proximity,
                                   float max_fraction, tree_reached_fn *reached, void *context) {
    const tree_node_t *nodes = tree->nodes.data;
    pending_t stack[STACK_SIZE];
    uint32_t depth = 0;
    for (uint32_t child = 0; max_fraction >= 0;) {
        if (child & TREE_LEAF_BIT) {
            max_fraction = reached(context, child & ~TREE_LEAF_BIT);
        } else {
            float entries[TREE_WIDTH];
            const uint32_t slots = slabs ? crossed_slots(&nodes[child], slabs, max_fraction, entries)
                                         : near_slots(&nodes[child], proximity, max_fraction, entries);
            if (slots) {
                child = (uint32_t)push_in_order(&nodes[child], entries, slots, stack, &depth);
                continue;
            }
        }
        do {
            if (!depth) return;
        } while (pending_entry(stack[--depth]) > max_fraction);
        child = (uint32_t)stack[depth];
    }
}

static void cast(const tree_t *tree, aabb_t box, vec_t translation, float max_fraction,
                 tree_reached_fn *reached, void *context) {
    if (!tree->state.leaf_count) return;
    const slabs_t slabs = make_slabs(box, translation);
    traverse_ordered(tree, &slabs, NULL, max_fraction, reached, context);
}

// The inverse range is a little too small, to cover the rounding of the fractions.
static void nearby(const tree_t *tree, aabb_t box, float range, float max_fraction, tree_reached_fn *reached,
                   void *context) {
    if (!tree->state.leaf_count) return;
    const proximity_t proximity = {splat_corner(box.low), splat_corner(box.high),
                                   lane_splat((1 - 8 * FLT_EPSILON) / max_float(range, 1e-25F))};
    traverse_ordered(tree, NULL, &proximity, max_fraction, reached, context);
}

const tree_kernels_t PATH_SYMBOL(tree_kernels) = {overlap, cast, nearby};
