// The bounding volume hierarchy (BVH) of a mesh's facets, built top down. Each range is split across its
// longest axis near the median, at a count that leaves whole subtrees, so that all nodes but one on each
// level are full. Building takes O(n log n) time, and the BVH 9 bytes a facet.
#include "base/sort.h"
#include "geometry/mesh/builder.h"
#include "tree/node.h"

typedef struct bvh_builder {
    const mesh_builder_t *builder;
    ARRAY(vec_t) centers; // by facet; twice the centre of its bounds
    keys_t keys;          // twice as many as facets; each has a facet as its low half
    tree_node_t *nodes;
    uint32_t node_count;
} bvh_builder_t;

uint32_t mesh_node_count(uint32_t facet_count) {
    uint32_t total = 0;
    uint32_t count = divide_up(facet_count, FACETS_PER_LEAF);
    do {
        total += count = divide_up(count, TREE_WIDTH);
    } while (count > 1);
    return total;
}

// Sorts a range of facets by their centres, along the axis on which those spread most.
static void sort_across(const bvh_builder_t *bvh, uint32_t begin, uint32_t end) {
    uint64_t *keys = bvh->keys.data;
    aabb_t spread = aabb_empty();
    for (uint32_t i = begin; i < end; ++i) {
        const vec_t center = bvh->centers.data[key_low(keys[i])];
        spread = aabb_union(spread, (aabb_t){center, center});
    }
    const vec_t size = vec_sub(spread.high, spread.low);
    int longest = 0;
    FOR_EACH_AXIS longest = vec_at(size, axis) > vec_at(size, longest) ? axis : longest;
    const float scale = 65535 / max_float(vec_largest(size), 1e-20F);
    for (uint32_t i = begin; i < end; ++i) {
        const float along = vec_at(vec_sub(bvh->centers.data[key_low(keys[i])], spread.low), longest);
        keys[i] = make_key((uint32_t)min_float(along * scale, 65535) << 16U, key_low(keys[i]));
    }
    sort_keys(keys + begin, keys + bvh->builder->facet_count, end - begin, 48);
}

// Orders a range so that each run of `per_child` facets is close together.
static void divide(const bvh_builder_t *bvh, uint32_t begin, uint32_t end, uint32_t per_child) {
    if (end - begin <= per_child) return;
    const uint32_t middle = begin + divide_up(end - begin, per_child) / 2 * per_child;
    sort_across(bvh, begin, end);
    divide(bvh, begin, middle, per_child);
    divide(bvh, middle, end, per_child);
}

static aabb_t leaf_bounds(const bvh_builder_t *bvh, uint32_t begin, uint32_t end) {
    aabb_t bounds = aabb_empty();
    for (uint32_t i = begin; i < end; ++i)
        bounds = aabb_union(bounds, builder_facet_bounds(bvh->builder, key_low(bvh->keys.data[i])));
    return aabb_to_world(bounds, (point_t){0});
}

// Builds the subtree of a range, with `per_child` facets to a child, and returns its bounds.
static aabb_t build_subtree(bvh_builder_t *bvh, uint32_t begin, uint32_t end, uint32_t per_child) {
    ASSERT(begin < end && divide_up(end - begin, per_child) <= TREE_WIDTH);
    tree_node_t *node = &bvh->nodes[bvh->node_count++];
    *node = (tree_node_t){0};
    node_clear(node);
    divide(bvh, begin, end, per_child);
    for (; begin < end; begin += per_child) {
        const uint32_t last = min_u32(begin + per_child, end);
        const bool is_leaf = per_child == FACETS_PER_LEAF;
        node->children[node->count] = is_leaf ? begin / FACETS_PER_LEAF | TREE_LEAF_BIT : bvh->node_count;
        node_set_box(node, node->count++,
                     is_leaf ? leaf_bounds(bvh, begin, last)
                             : build_subtree(bvh, begin, last, per_child / TREE_WIDTH));
    }
    return node_box(node);
}

bool builder_make_bvh(mesh_builder_t *builder, mesh_t *mesh, tree_node_t *nodes, uint32_t *order) {
    const uint32_t count = builder->facet_count;
    bvh_builder_t bvh = {.builder = builder, .nodes = nodes};
    const bool allocated =
        RESERVE(&builder->heap, bvh.centers, count) && RESERVE(&builder->heap, bvh.keys, 2 * (size_t)count);
    if (allocated) {
        for (uint32_t facet = 0; facet < count; ++facet) {
            bvh.centers.data[facet] = box_middle(builder_facet_bounds(builder, facet));
            bvh.keys.data[facet] = facet;
        }
        uint32_t per_child = FACETS_PER_LEAF;
        while (per_child * TREE_WIDTH < count)
            per_child *= TREE_WIDTH;
        mesh->bounds = build_subtree(&bvh, 0, count, per_child);
        ASSERT(bvh.node_count == mesh_node_count(count));
        for (uint32_t i = 0; i < count; ++i)
            order[i] = key_low(bvh.keys.data[i]);
        mesh->order = order;
        mesh->tree.nodes.data = nodes;
        mesh->tree.state.leaf_count = divide_up(count, FACETS_PER_LEAF);
        mesh->path = simd_fastest();
        mesh->kernels = tree_kernels_for(mesh->path);
    }
    RELEASE(&builder->heap, bvh.centers);
    RELEASE(&builder->heap, bvh.keys);
    return allocated;
}
