// The searches, with a node's children across the lanes.
#include "math/wide.h"
#include "tree/search.h"

#include <string.h>

enum { STACK_SIZE = TREE_MAX_HEIGHT * TREE_WIDTH, FOUND_SIZE = 64 };

FORCE_INLINE uint32_t overlapping_slots(const tree_node_t *node, wvec_t low, wvec_t high) {
    uint32_t slots = 0;
    UNROLL for (int first = 0; first < TREE_WIDTH; first += LANES) {
        mask_t hit[DIM];
        EACH(axis, DIM) {
            hit[axis] = mask_and(lane_at_most(lane_load(&node->bounds[0][axis][first]), high.at[axis]),
                                 lane_at_most(low.at[axis], lane_load(&node->bounds[1][axis][first])));
        }
        slots |= mask_bits(mask_and(mask_and(hit[0], hit[1]), hit[DIM - 1])) << first;
    }
    return slots;
}

static void overlap(const tree_t *tree, aabb_t box, tree_found_fn *found, void *context) {
    if (!tree->state.leaf_count) return;
    const wvec_t low = wvec_splat(box.low);
    const wvec_t high = wvec_splat(box.high);
    uint32_t stack[STACK_SIZE];
    uint32_t leaves[FOUND_SIZE + TREE_WIDTH];
    uint32_t depth = 1;
    uint32_t leaf_count = 0;
    stack[0] = 0;
    while (depth) {
        const tree_node_t *node = &tree->nodes.data[stack[--depth]];
        for (uint32_t slots = overlapping_slots(node, low, high); slots; slots &= slots - 1) {
            // It goes on both lists and counts on one, since a branch here could not be predicted.
            const uint32_t child = node->children[lowest_bit(slots)];
            const uint32_t is_leaf = child / TREE_LEAF_BIT;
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

// On each axis, a moving box enters a child's slab when its leading face reaches the child's facing side.
typedef struct slabs {
    wvec_t leading, trailing;
    wvec_t pace;     // fraction per metre
    int facing[DIM]; // which of a node's corners
} slabs_t;

FORCE_INLINE slabs_t make_slabs(aabb_t box, vec_t translation) {
    // This much more covers the rounding of the fractions.
    box = aabb_inflate(box, 4 * FLT_EPSILON * vec_largest(vec_abs(translation)));
    slabs_t slabs;
    EACH(axis, DIM) {
        const float along = vec_at(translation, axis);
        const bool backwards = along < 0;
        const float pace = 1 / max_float(fabsf(along), 1e-25F);
        slabs.facing[axis] = backwards;
        slabs.pace.at[axis] = lane_splat(backwards ? -pace : pace);
        slabs.leading.at[axis] = lane_splat(vec_at(backwards ? box.low : box.high, axis));
        slabs.trailing.at[axis] = lane_splat(vec_at(backwards ? box.high : box.low, axis));
    }
    return slabs;
}

FORCE_INLINE uint32_t crossed_slots(const tree_node_t *node, const slabs_t *slabs, float max_fraction,
                                    float *entries) {
    uint32_t slots = 0;
    UNROLL for (int first = 0; first < TREE_WIDTH; first += LANES) {
        lane_t enter = lane_zero();
        lane_t leave = lane_splat(max_fraction);
        EACH(axis, DIM) {
            const lane_t front = lane_load(&node->bounds[slabs->facing[axis]][axis][first]);
            const lane_t back = lane_load(&node->bounds[1 - slabs->facing[axis]][axis][first]);
            enter = lane_max(enter, lane_mul(lane_sub(front, slabs->leading.at[axis]), slabs->pace.at[axis]));
            leave = lane_min(leave, lane_mul(lane_sub(back, slabs->trailing.at[axis]), slabs->pace.at[axis]));
        }
        lane_store(&entries[first], enter);
        slots |= mask_bits(lane_at_most(enter, leave)) << first;
    }
    return slots;
}

// A box, and the fraction that each metre from it counts for.
typedef struct surroundings {
    wvec_t low, high;
    lane_t pace;
} surroundings_t;

FORCE_INLINE uint32_t near_slots(const tree_node_t *node, const surroundings_t *around, float max_fraction,
                                 float *entries) {
    uint32_t slots = 0;
    UNROLL for (int first = 0; first < TREE_WIDTH; first += LANES) {
        wvec_t gap;
        EACH(axis, DIM) {
            const lane_t above = lane_sub(lane_load(&node->bounds[0][axis][first]), around->high.at[axis]);
            const lane_t below = lane_sub(around->low.at[axis], lane_load(&node->bounds[1][axis][first]));
            gap.at[axis] = lane_max(lane_max(above, below), lane_zero());
        }
        const lane_t enter = lane_mul(wvec_length(gap), around->pace);
        lane_store(&entries[first], enter);
        slots |= mask_bits(lane_at_most(enter, lane_splat(max_fraction))) << first;
    }
    return slots;
}

// An entry is not negative, so its bits are in its order. They go above the child's.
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

// Pushes all but the nearest, which it returns. Each one sinks through those before it by selects, since
// branches here could not be predicted.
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
        stack[(*depth)++] = carried;
    }
    return nearest;
}

// By `slabs`, or if that is null by `around`.
FORCE_INLINE void walk_in_order(const tree_t *tree, const slabs_t *slabs, const surroundings_t *around,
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
                                         : near_slots(&nodes[child], around, max_fraction, entries);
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
    walk_in_order(tree, &slabs, NULL, max_fraction, reached, context);
}

// The pace is a little slow, to cover the rounding of the fractions.
static void nearby(const tree_t *tree, aabb_t box, float range, float max_fraction, tree_reached_fn *reached,
                   void *context) {
    if (!tree->state.leaf_count) return;
    const surroundings_t around = {wvec_splat(box.low), wvec_splat(box.high),
                                   lane_splat((1 - 8 * FLT_EPSILON) / max_float(range, 1e-25F))};
    walk_in_order(tree, NULL, &around, max_fraction, reached, context);
}

const tree_kernels_t PATH_SYMBOL(tree_kernels) = {overlap, cast, nearby};
