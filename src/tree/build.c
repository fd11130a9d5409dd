// Rebuilds a tree from the top down, as a linear BVH (LBVH). The leaves are sorted along a Morton curve. The
// highest bit that differs between two codes stands for a plane through the middle of their cell, and ranges
// are split there.
#include "base/sort.h"
#include "tree/node.h"

// From this depth on, ranges are halved by count, which bounds the height whatever the boxes are.
enum { AXIS_BITS = 24 / DIM, MAX_SPATIAL_SPLIT_DEPTH = 16 };

typedef struct range {
    uint32_t begin, end;
} range_t;

typedef struct builder {
    tree_t *tree;
    const tree_item_t *items;
    uint64_t *keys; // a Morton code in the high half, and an index into `items` in the low half
    uint64_t *spare_keys;
} builder_t;

void tree_scratch_register(tree_scratch_t *scratch, registry_t *registry) {
    REGISTER(registry, scratch->items);
    REGISTER(registry, scratch->keys);
    REGISTER(registry, scratch->spare_keys);
}

// Interleaves six bits for a Morton code: bit i moves to bit DIM * i.
static uint32_t interleave_six_bits(uint32_t bits) {
    uint32_t result = 0;
    for (uint32_t i = 0; i < 6; ++i)
        result |= (bits >> i & 1U) << DIM * i;
    return result;
}

static void sort_by_morton_code(const builder_t *builder, range_t range) {
    aabb_t centers = aabb_empty();
    for (uint32_t i = range.begin; i < range.end; ++i) {
        const vec_t center = box_middle(builder->items[key_low(builder->keys[i])].box);
        centers = aabb_union(centers, (aabb_t){center, center});
    }
    const float scale =
        ((1 << AXIS_BITS) - 1) / max_float(vec_largest(vec_sub(centers.high, centers.low)), 1e-6F);
    uint32_t interleaved[64];
    for (uint32_t bits = 0; bits < 64; ++bits)
        interleaved[bits] = interleave_six_bits(bits);
    for (uint32_t i = range.begin; i < range.end; ++i) {
        const uint32_t item = key_low(builder->keys[i]);
        const vec_t cell = vec_scale(vec_sub(box_middle(builder->items[item].box), centers.low), scale);
        uint32_t code = 0;
        for (int axis = 0; axis < DIM; ++axis) {
            const uint32_t bits = (uint32_t)vec_at(cell, axis);
            code |= (interleaved[bits % 64] | interleaved[bits / 64] << 6 * DIM) << axis;
        }
        builder->keys[i] = make_key(code, item);
    }
    sort_keys(builder->keys + range.begin, builder->spare_keys, range.end - range.begin, 32);
}

static uint32_t differing_bits(const builder_t *builder, range_t range) {
    return key_high(builder->keys[range.begin] ^ builder->keys[range.end - 1]);
}

// Returns the index at which a range is split: the first key that has the range's highest differing bit set.
static uint32_t find_split(const builder_t *builder, range_t range, uint32_t depth) {
    const uint32_t half = range.begin + (range.end - range.begin) / 2;
    if (depth >= MAX_SPATIAL_SPLIT_DEPTH) return half;
    // Leaves that all share one cell, as when a stray body has made the cells huge, are sorted again on a
    // finer grid.
    if (!differing_bits(builder, range)) sort_by_morton_code(builder, range);
    if (!differing_bits(builder, range)) return half;
    const uint32_t bit = 32 + highest_bit(differing_bits(builder, range));
    uint32_t last_clear = range.begin;
    for (uint32_t span = range.end - range.begin; span > 1; span -= span / 2) {
        last_clear += builder->keys[last_clear + span / 2] >> bit & 1U ? 0 : span / 2;
    }
    return last_clear + 1;
}

// Splits the longest part of a range until there are TREE_WIDTH parts, or each fits in one node. Returns the
// number of parts.
static uint32_t divide(const builder_t *builder, range_t range, uint32_t depth, range_t *parts) {
    uint32_t count = 0;
    if (range.end - range.begin <= TREE_WIDTH) {
        for (uint32_t i = range.begin; i < range.end; ++i)
            parts[count++] = (range_t){i, i + 1};
        return count;
    }
    parts[count++] = range;
    while (count < TREE_WIDTH) {
        range_t *longest = parts;
        for (range_t *part = parts; part < parts + count; ++part) {
            if (part->end - part->begin > longest->end - longest->begin) longest = part;
        }
        if (longest->end - longest->begin <= TREE_WIDTH) break;
        const uint32_t split = find_split(builder, *longest, depth);
        ASSERT(longest->begin < split && split < longest->end);
        parts[count++] = (range_t){split, longest->end};
        longest->end = split;
    }
    return count;
}

static uint32_t build_node(const builder_t *builder, range_t range, uint32_t depth) {
    ASSERT(depth < TREE_MAX_HEIGHT);
    tree_t *tree = builder->tree;
    const uint32_t index = tree_add_node(tree);
    tree->state.height = max_u32(tree->state.height, depth);
    range_t parts[TREE_WIDTH];
    const uint32_t count = divide(builder, range, depth, parts);
    for (uint32_t i = 0; i < count; ++i) {
        if (parts[i].end - parts[i].begin == 1) {
            const tree_item_t *item = &builder->items[key_low(builder->keys[parts[i].begin])];
            tree_attach(tree, index, item->leaf, item->box);
        } else {
            const uint32_t child = build_node(builder, parts[i], depth + 1);
            tree_attach(tree, index, child, node_box(&tree->nodes.data[child]));
        }
    }
    return index;
}

void tree_rebuild(heap_t *heap, tree_t *tree, tree_scratch_t *scratch) {
    const uint32_t count = tree->state.leaf_count;
    // Every node has at least two leaves of its own, or TREE_WIDTH children, or more than TREE_WIDTH leaves
    // in its children. That bounds the number of nodes.
    if (!RENEW(heap, scratch->items, count) || !RENEW(heap, scratch->keys, count) ||
        !RENEW(heap, scratch->spare_keys, count) || !RESERVE(heap, tree->nodes, (size_t)count * 2 / 3 + 2)) {
        return;
    }
    for (const tree_node_t *node = tree->nodes.data; node < tree->nodes.data + tree->nodes.count; ++node) {
        for (uint32_t slot = 0; slot < node->count; ++slot) {
            if (!(node->children[slot] & TREE_LEAF_BIT)) continue;
            PUSH(scratch->keys) = scratch->items.count;
            PUSH(scratch->items) = (tree_item_t){tree_slot_box(node, slot), node->children[slot]};
        }
    }
    ASSERT(scratch->items.count == count);
    tree->nodes.count = tree->state.first_free = tree->state.height = tree->state.degradation = 0;
    const builder_t builder = {tree, scratch->items.data, scratch->keys.data, scratch->spare_keys.data};
    build_node(&builder, (range_t){0, count}, 0);
}
