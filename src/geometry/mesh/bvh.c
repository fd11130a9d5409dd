// The tree over a mesh's facets. Each range is halved across its longest side, at a count that leaves whole
// subtrees, so that all nodes but one on each level are full. That takes n log n time and 9 bytes a facet.
#include "base/sort.h"
#include "geometry/mesh/builder.h"
#include "tree/node.h"

typedef struct planter {
    const draft_t *draft;
    ARRAY(vec_t) middles; // by facet; twice the centre of its bounds
    keys_t keys;          // twice as many as facets; each has a facet as its low half
    tree_node_t *nodes;
    uint32_t node_count;
} planter_t;

uint32_t mesh_node_count(uint32_t facet_count) {
    uint32_t total = 0;
    uint32_t count = divide_up(facet_count, FACETS_PER_LEAF);
    do {
        total += count = divide_up(count, TREE_WIDTH);
    } while (count > 1);
    return total;
}

static void sort_across(const planter_t *planter, uint32_t begin, uint32_t end) {
    uint64_t *keys = planter->keys.data;
    aabb_t spread = aabb_empty();
    for (uint32_t i = begin; i < end; ++i) {
        const vec_t middle = planter->middles.data[key_low(keys[i])];
        spread = aabb_union(spread, (aabb_t){middle, middle});
    }
    const vec_t size = vec_sub(spread.high, spread.low);
    int longest = 0;
    FOR_EACH_AXIS longest = vec_at(size, axis) > vec_at(size, longest) ? axis : longest;
    const float scale = 65535 / max_float(vec_largest(size), 1e-20F);
    for (uint32_t i = begin; i < end; ++i) {
        const float along = vec_at(vec_sub(planter->middles.data[key_low(keys[i])], spread.low), longest);
        keys[i] = make_key((uint32_t)min_float(along * scale, 65535) << 16U, key_low(keys[i]));
    }
    sort_keys(keys + begin, keys + planter->draft->facet_count, end - begin, 48);
}

// Orders a range so that each run of `share` facets is close together.
static void divide(const planter_t *planter, uint32_t begin, uint32_t end, uint32_t share) {
    if (end - begin <= share) return;
    const uint32_t middle = begin + divide_up(end - begin, share) / 2 * share;
    sort_across(planter, begin, end);
    divide(planter, begin, middle, share);
    divide(planter, middle, end, share);
}

static aabb_t leaf_bounds(const planter_t *planter, uint32_t begin, uint32_t end) {
    aabb_t bounds = aabb_empty();
    for (uint32_t i = begin; i < end; ++i)
        bounds = aabb_union(bounds, draft_facet_bounds(planter->draft, key_low(planter->keys.data[i])));
    return aabb_place(bounds, (point_t){0});
}

// Each child gets `share` facets.
static aabb_t plant(planter_t *planter, uint32_t begin, uint32_t end, uint32_t share) {
    tree_node_t *node = &planter->nodes[planter->node_count++];
    *node = (tree_node_t){0};
    node_clear(node);
    divide(planter, begin, end, share);
    for (; begin < end; begin += share) {
        const uint32_t last = min_u32(begin + share, end);
        const bool is_leaf = share == FACETS_PER_LEAF;
        node->children[node->count] = is_leaf ? begin / FACETS_PER_LEAF | TREE_LEAF_BIT : planter->node_count;
        node_set_box(node, node->count++,
                     is_leaf ? leaf_bounds(planter, begin, last)
                             : plant(planter, begin, last, share / TREE_WIDTH));
    }
    return node_box(node);
}

bool draft_plant_tree(draft_t *draft, mesh_t *mesh, tree_node_t *nodes, uint32_t *order) {
    const uint32_t count = draft->facet_count;
    planter_t planter = {.draft = draft, .nodes = nodes};
    const bool has_room = RESERVE(&draft->heap, planter.middles, count) &&
                          RESERVE(&draft->heap, planter.keys, 2 * (size_t)count);
    if (has_room) {
        for (uint32_t facet = 0; facet < count; ++facet) {
            planter.middles.data[facet] = box_middle(draft_facet_bounds(draft, facet));
            planter.keys.data[facet] = facet;
        }
        uint32_t share = FACETS_PER_LEAF;
        while (share * TREE_WIDTH < count)
            share *= TREE_WIDTH;
        mesh->bounds = plant(&planter, 0, count, share);
        for (uint32_t i = 0; i < count; ++i)
            order[i] = key_low(planter.keys.data[i]);
        mesh->order = order;
        mesh->tree.nodes.data = nodes;
        mesh->tree.state.leaf_count = divide_up(count, FACETS_PER_LEAF);
        mesh->path = simd_fastest();
        mesh->kernels = tree_kernels_for(mesh->path);
    }
    RELEASE(&draft->heap, planter.middles);
    RELEASE(&draft->heap, planter.keys);
    return has_room;
}
