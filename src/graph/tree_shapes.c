// Each tree's nodes are written out in a form that does not depend on where it is. Sorting by a hash of that
// brings like trees together.
#include "graph/tree_shapes.h"

#include "base/hash.h"
#include "base/sort.h"

void tree_shapes_register(tree_shapes_t *shapes, registry_t *scratch) {
    REGISTER(scratch, shapes->trees);
    REGISTER(scratch, shapes->nodes);
    REGISTER(scratch, shapes->members);
    REGISTER(scratch, shapes->by_height);
    REGISTER(scratch, shapes->places);
    REGISTER(scratch, shapes->keys);
}

// ---- Writing out the trees

// A counting sort by height, with ties in order of kind. No node is as high as there are nodes.
static void sort_by_height(tree_shapes_t *shapes, const joint_trees_t *trees) {
    const uint32_t count = trees->nodes.count;
    uint32_t *starts = memset(shapes->places.data, 0, ((size_t)count + 1) * sizeof *starts);
    uint32_t kinds = 0;
    for (uint32_t i = 0; i < count; ++i) {
        ++starts[trees->nodes.data[i].height + 1];
        kinds |= 1U << trees->nodes.data[i].kind;
    }
    for (uint32_t height = 1; starts[height] + starts[height - 1] < count; ++height)
        starts[height] += starts[height - 1];
    for (; kinds; kinds &= kinds - 1) {
        for (uint32_t i = 0; i < count; ++i) {
            const joint_node_t *node = &trees->nodes.data[i];
            if (node->kind == lowest_bit(kinds)) shapes->by_height.data[starts[node->height]++] = i;
        }
    }
}

// Places the nodes tree by tree. A root is the highest of its tree, so until its turn its place is the next
// free one.
static void place_nodes(tree_shapes_t *shapes, const joint_trees_t *trees) {
    uint32_t *places = shapes->places.data;
    uint32_t count = 0;
    for (uint32_t i = trees->roots.count; i-- > 0;) {
        places[trees->roots.data[i]] = count;
        count += trees->nodes.data[trees->roots.data[i]].size;
    }
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t node = shapes->by_height.data[i];
        const uint32_t place = places[trees->nodes.data[node].root]++;
        places[node] = place;
    }
}

static uint32_t first_place(const tree_shapes_t *shapes, const joint_trees_t *trees, uint32_t root) {
    return shapes->places.data[root] + 1 - trees->nodes.data[root].size;
}

static uint32_t number_in_shape(const tree_shapes_t *shapes, uint32_t node, uint32_t first) {
    return node == NO_INDEX ? NO_NODE : FIRST_NODE + shapes->places.data[node] - first;
}

static shape_member_t member_of(const joint_node_t *node, const constraint_t *joints) {
    if (node->kind == NODE_FREE) return (shape_member_t){0, {NO_INDEX, node->awake}};
    const constraint_t *joint = &joints[node->joint];
    return (shape_member_t){joint->index, {joint->awake[!node->side], joint->awake[node->side]}};
}

static void write_nodes(tree_shapes_t *shapes, const joint_trees_t *trees, const constraint_t *joints) {
    for (uint32_t i = 0; i < trees->nodes.count; ++i) {
        const joint_node_t *node = &trees->nodes.data[i];
        const uint32_t first = first_place(shapes, trees, node->root);
        shapes->members.data[shapes->places.data[i]] = member_of(node, joints);
        shapes->nodes.data[shapes->places.data[i]] =
            (shape_node_t){.parent = number_in_shape(shapes, node->parent, first),
                           .last_child = number_in_shape(shapes, node->last_child, first),
                           .sibling = number_in_shape(shapes, node->sibling, first),
                           .height = node->height,
                           .parts = node->kind == NODE_FREE ? 0 : trees->traits.data[node->joint].parts,
                           .kind = node->kind,
                           .side = node->side};
    }
}

// ---- Matching them

static uint32_t hash_shape(const shape_node_t *nodes, uint32_t size) {
    uint64_t hash = 0;
    for (const shape_node_t *node = nodes; node < nodes + size; ++node)
        hash = hash_word(
            hash, make_key(node->parts, (node->parent * NODE_KIND_COUNT + node->kind) * 2 + node->side));
    return key_high(hash);
}

static void sort_by_hash(tree_shapes_t *shapes, const joint_trees_t *trees) {
    for (uint32_t i = trees->roots.count; i-- > 0;) {
        const uint32_t root = trees->roots.data[i];
        const shape_node_t *nodes = &shapes->nodes.data[first_place(shapes, trees, root)];
        PUSH(shapes->keys) = make_key(hash_shape(nodes, trees->nodes.data[root].size), root);
    }
    sort_keys(shapes->keys.data, shapes->keys.data + shapes->keys.count, shapes->keys.count, 32);
}

static bool are_alike(const tree_shapes_t *shapes, const shaped_tree_t *a, const shaped_tree_t *b) {
    const shape_node_t *nodes = shapes->nodes.data;
    return a->size == b->size && !memcmp(&nodes[a->shape], &nodes[b->shape], a->size * sizeof *nodes);
}

static void list_trees(tree_shapes_t *shapes, const joint_trees_t *trees) {
    for (uint32_t i = 0; i < shapes->keys.count; ++i) {
        const joint_node_t *root = &trees->nodes.data[key_low(shapes->keys.data[i])];
        const uint32_t first = first_place(shapes, trees, root->root);
        shaped_tree_t *tree = &PUSH(shapes->trees);
        *tree = (shaped_tree_t){
            first, first, root->size, root->awake, root->has_rows, root->is_stiff, root->kind != NODE_FREE};
        if (i && are_alike(shapes, tree - 1, tree)) tree->shape = tree[-1].shape;
    }
}

bool tree_shapes_find(heap_t *heap, tree_shapes_t *shapes, const joint_trees_t *trees,
                      const constraint_t *joints) {
    const size_t count = trees->nodes.count;
    if (!RENEW(heap, shapes->trees, trees->roots.count)) return false;
    if (!count) return true;
    if (!RENEW(heap, shapes->nodes, count) || !RENEW(heap, shapes->members, count) ||
        !RENEW(heap, shapes->by_height, count) || !RENEW(heap, shapes->places, count + 1) ||
        !RENEW(heap, shapes->keys, (size_t)2 * trees->roots.count))
        return false;
    sort_by_height(shapes, trees);
    place_nodes(shapes, trees);
    write_nodes(shapes, trees, joints);
    sort_by_hash(shapes, trees);
    list_trees(shapes, trees);
    return true;
}
