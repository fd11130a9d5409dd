// The tree of nodes: each one's parent, whether it is in the scene, and its transform in the world.
#include "io/import/gltf/gltf.h"

#include <stdlib.h>

// ---- A node's own transform

static double sign_of(double value) {
    return value < 0 ? -1 : 1;
}

static bool read_parts(const gltf_t *gltf, const node_t *node, placement_t *to) {
    double shift[3] = {0};
    double turn[4] = {0, 0, 0, 1};
    double scale[3] = {1, 1, 1};
    if (!get_numbers(gltf, node, "translation", 3, shift) || !get_quaternion(gltf, node, "rotation", turn) ||
        !get_numbers(gltf, node, "scale", 3, scale))
        return false;
    to->affine = affine_from_parts(shift, turn, scale);
    to->rotation = (rot_t){(float)turn[0], (float)turn[1], (float)turn[2], (float)turn[3]};
    to->signs = point_to_vec((point_t){sign_of(scale[0]), sign_of(scale[1]), sign_of(scale[2])});
    return true;
}

// Splits a matrix into a rotation and mirrors. It does not say which axis it mirrors, so this takes the one
// that leaves the least rotation.
static void split_matrix(placement_t *place) {
    affine_t turn = place->affine;
    int mirrored = 0;
    for (int column = 0; column < 3; ++column) {
        const double length = affine_column_length(&place->affine, column);
        for (int row = 0; row < 3; ++row)
            turn.rows[row][column] = length > 0 ? turn.rows[row][column] / length : row == column;
        if (turn.rows[column][column] < turn.rows[mirrored][mirrored]) mirrored = column;
    }
    float signs[3] = {1, 1, 1};
    signs[mirrored] = (float)sign_of(affine_determinant(&turn));
    for (int row = 0; row < 3; ++row)
        turn.rows[row][mirrored] *= (double)signs[mirrored];
    place->rotation = affine_rotation(&turn);
    place->signs = vec_load(signs);
}

static bool read_transform(const gltf_t *gltf, const node_t *node, placement_t *to) {
    double columns[16] = {0};
    if (!key_given(node, "matrix")) return read_parts(gltf, node, to);
    if (!get_numbers(gltf, node, "matrix", 16, columns)) return false;
    for (int i = 0; i < 12; ++i)
        to->affine.rows[i % 3][i / 3] = columns[4 * (i / 3) + i % 3];
    split_matrix(to);
    const bool has_parts =
        key_given(node, "translation") || key_given(node, "rotation") || key_given(node, "scale");
    return !has_parts || add_warning(gltf->reader, node,
                                     "has a matrix, so its translation, rotation and scale are left out");
}

// Composes a node's placement with its parent's. Under the parent's mirrors S, a rotation about the axis v
// becomes one about det(S) S v.
static placement_t place_within(const placement_t *parent, const placement_t *own) {
    const vec_t signs = parent->signs;
    const vec_t flips = vec_scale(signs, signs.x * signs.y * signs.z);
    const rot_t q = own->rotation;
    const rot_t rotation =
        rot_mul(parent->rotation, (rot_t){q.x * flips.x, q.y * flips.y, q.z * flips.z, q.w});
    return (placement_t){affine_multiply(&parent->affine, &own->affine),
                         rot_scale(rotation, 1 / sqrtf(rot_length_sq(rotation))), vec_mul(signs, own->signs)};
}

// ---- Links

static bool adopt_children(gltf_t *gltf, const node_t *node) {
    node_t children;
    if (!get_list(gltf, node, "children", &children)) return false;
    for (size_t i = 0; i < node_length(&children); ++i) {
        const node_t item = node_item(&children, i);
        uint32_t child = 0;
        if (!read_index(gltf, &item, &gltf->nodes, &child)) return false;
        uint32_t *parent = &gltf->tree[child].parent;
        if (*parent != NO_INDEX)
            return refuse(gltf->reader, &item, "node %lu is already a child of node %lu",
                          (unsigned long)child, (unsigned long)*parent);
        *parent = (uint32_t)node->index;
    }
    return true;
}

#define NODE_KEYS "children matrix translation rotation scale mesh weights skin camera"

static bool read_nodes(gltf_t *gltf) {
    for (uint32_t i = 0; i < gltf->node_count; ++i)
        gltf->tree[i] =
            (gltf_node_t){.parent = NO_INDEX, .rank = NO_INDEX, .body = NO_INDEX, .compound = NO_INDEX};
    for (uint32_t i = 0; i < gltf->node_count; ++i) {
        const node_t node = node_item(&gltf->nodes, i);
        if (!check_keys_known(gltf, &node, NODE_KEYS) || !adopt_children(gltf, &node) ||
            !read_transform(gltf, &node, &gltf->tree[i].place))
            return false;
        gltf->tree[i].local = gltf->tree[i].place.affine;
    }
    return true;
}

// Orders the nodes depth first, and returns how many were reached. In place of recursion, the waiting nodes
// are stacked from the end of `order` down.
static uint32_t rank_nodes(gltf_t *gltf) {
    uint32_t ranked = 0;
    uint32_t top = gltf->node_count;
    for (uint32_t i = gltf->node_count; i-- > 0;)
        if (gltf->tree[i].parent == NO_INDEX) gltf->order[--top] = i;
    while (top < gltf->node_count) {
        const uint32_t index = gltf->order[top++];
        gltf->tree[index].rank = ranked;
        gltf->order[ranked++] = index;
        const node_t node = node_item(&gltf->nodes, index);
        const node_t children = node_member(&node, "children");
        for (size_t i = node_length(&children); i-- > 0;)
            gltf->order[--top] = (uint32_t)json_object_get_int(node_item(&children, i).json);
    }
    return ranked;
}

static bool order_nodes(gltf_t *gltf) {
    if (rank_nodes(gltf) < gltf->node_count) {
        uint32_t lost = 0;
        while (gltf->tree[lost].rank != NO_INDEX)
            ++lost;
        for (uint32_t i = 0; i < gltf->node_count; ++i)
            lost = gltf->tree[lost].parent;
        const node_t node = node_item(&gltf->nodes, lost);
        return refuse(gltf->reader, &node, "is its own ancestor");
    }
    for (uint32_t rank = gltf->node_count; rank-- > 0;) {
        gltf_node_t *node = &gltf->tree[gltf->order[rank]];
        node->end_rank = max_u32(node->end_rank, rank + 1);
        if (node->parent == NO_INDEX) continue;
        gltf->tree[node->parent].end_rank = max_u32(gltf->tree[node->parent].end_rank, node->end_rank);
    }
    return true;
}

// Marks the scene's root nodes. A file with no scenes shows all of its nodes.
static bool mark_roots(gltf_t *gltf) {
    node_t scenes;
    uint32_t chosen = 0;
    if (!get_list(gltf, &gltf->root, "scenes", &scenes)) return false;
    if (node_length(&scenes) == 0) {
        for (uint32_t i = 0; i < gltf->node_count; ++i)
            gltf->tree[i].is_in_scene = true;
        return true;
    }
    if (!get_index(gltf, &gltf->root, "scene", &scenes, &chosen)) return false;
    const node_t scene = node_item(&scenes, chosen == NO_INDEX ? 0 : chosen);
    node_t roots;
    if (!expect_type(gltf->reader, &scene, json_type_object) || !get_list(gltf, &scene, "nodes", &roots))
        return false;
    for (size_t i = 0; i < node_length(&roots); ++i) {
        const node_t item = node_item(&roots, i);
        uint32_t root = 0;
        if (!read_index(gltf, &item, &gltf->nodes, &root)) return false;
        gltf->tree[root].is_in_scene = true;
    }
    return true;
}

static bool place_node(gltf_t *gltf, uint32_t index) {
    gltf_node_t *node = &gltf->tree[index];
    if (node->parent == NO_INDEX) return true;
    const gltf_node_t *parent = &gltf->tree[node->parent];
    node->place = place_within(&parent->place, &node->place);
    node->is_in_scene = node->is_in_scene || parent->is_in_scene;
    const node_t blamed = node_item(&gltf->nodes, index);
    for (int i = 0; i < 12; ++i)
        if (fabs(node->place.affine.rows[i / 4][i % 4]) > FLT_MAX)
            return refuse(gltf->reader, &blamed, "with those of its ancestors, its transform is too large");
    return true;
}

bool gltf_read_tree(gltf_t *gltf) {
    const size_t count = node_length(&gltf->nodes);
    if (count > MAX_GLTF_NODES)
        return refuse(gltf->reader, &gltf->nodes, "has %zu, but at most %d are read", count, MAX_GLTF_NODES);
    gltf->node_count = (uint32_t)count;
    gltf->tree = calloc(count + 1, sizeof *gltf->tree);
    gltf->order = calloc(count + 1, sizeof *gltf->order);
    if (!gltf->tree || !gltf->order) return fail_memory(gltf->reader->source);
    if (!read_nodes(gltf) || !order_nodes(gltf) || !mark_roots(gltf)) return false;
    for (uint32_t rank = 0; rank < gltf->node_count; ++rank)
        if (!place_node(gltf, gltf->order[rank])) return false;
    return true;
}
