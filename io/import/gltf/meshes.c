// Gathers the triangles of meshes and of nodes.
#include "io/import/gltf/gltf.h"

#include <stdlib.h>
#include <string.h>

// A primitive's modes. Those before these draw points and lines.
enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };

// The mesh that is being read. Primitives often share their vertices, so the last primitive's are kept.
typedef struct gathering {
    gltf_t *gltf;
    soup_t *soup;
    const affine_t *affine;
    node_t weights;
    uint32_t accessor; // of the last vertices, or NO_INDEX
    size_t first, count;
} gathering_t;

static bool apply_target(const gathering_t *mesh, const node_t *target, double *positions) {
    gltf_t *gltf = mesh->gltf;
    const node_t weight_node = node_item(&mesh->weights, target->index);
    double weight = 0;
    uint32_t accessor = NO_INDEX;
    if (!read_double(gltf->reader, &weight_node, -FLT_MAX, FLT_MAX, &weight) ||
        !get_index(gltf, target, "POSITION", &gltf->accessors, &accessor))
        return false;
    if (weight == 0 || accessor == NO_INDEX) return true;
    size_t count = 0;
    double *shifts = read_accessor(gltf, accessor, 3, &count);
    if (!shifts) return false;
    for (size_t i = 0; count == mesh->count && i < 3 * count; ++i)
        positions[i] += weight * shifts[i];
    free(shifts);
    return count == mesh->count ||
           refuse(gltf->reader, target, "has %zu vertices, but its primitive has %zu", count, mesh->count);
}

static bool add_vertices(gathering_t *mesh, const node_t *primitive, uint32_t accessor) {
    const reader_t *reader = mesh->gltf->reader;
    const node_t targets = node_member(primitive, "targets");
    if (accessor == mesh->accessor && !targets.json) return true;
    mesh->accessor = targets.json ? NO_INDEX : accessor;
    mesh->first = mesh->soup->vertex_count;
    double *positions = read_accessor(mesh->gltf, accessor, 3, &mesh->count);
    bool done = positions && spend_items(reader, primitive, node_length(&targets));
    for (size_t i = 0; done && i < node_length(&targets) && i < node_length(&mesh->weights); ++i) {
        const node_t target = node_item(&targets, i);
        done = apply_target(mesh, &target, positions);
    }
    for (size_t i = 0; done && i < mesh->count; ++i)
        done = soup_add_vertex(reader, mesh->soup, affine_apply(mesh->affine, point_load(positions + 3 * i)));
    free(positions);
    return done;
}

// Finds the positions of a triangle's corners in the list of indices.
static void find_corners(size_t mode, size_t triangle, size_t corners[3]) {
    for (size_t k = 0; k < 3; ++k)
        corners[k] = mode == MODE_TRIANGLES ? 3 * triangle + k : triangle + (mode < MODE_TRIANGLES ? 0 : k);
    if (mode == MODE_FAN) corners[0] = 0;
    if (mode == MODE_STRIP && triangle % 2) {
        corners[0] = triangle + 1;
        corners[1] = triangle;
    }
}

static size_t count_triangles(size_t mode, size_t index_count) {
    if (mode < MODE_TRIANGLES) return index_count;
    if (mode == MODE_TRIANGLES) return index_count / 3;
    return index_count < 3 ? 0 : index_count - 2;
}

// Adds a primitive's triangles. With null `indices`, the vertices are taken in order.
static bool add_triangles(const gathering_t *mesh, const node_t *primitive, size_t mode,
                          const double *indices, size_t count) {
    const reader_t *reader = mesh->gltf->reader;
    for (size_t i = 0; indices && i < count; ++i)
        if (!(indices[i] >= 0 && indices[i] < (double)mesh->count))
            return refuse(reader, primitive, "index %zu names vertex %.0f, but there are %zu", i, indices[i],
                          mesh->count);
    if (mode == MODE_TRIANGLES && count % 3)
        return refuse(reader, primitive, "has %zu corners, which is not three for each triangle", count);
    const size_t triangle_count = count_triangles(mode, count);
    if ((!indices || mode != MODE_TRIANGLES) && !spend_items(reader, primitive, triangle_count)) return false;

    const size_t second = affine_determinant(mesh->affine) < 0 ? 2 : 1;
    for (size_t i = 0; i < triangle_count; ++i) {
        size_t corners[3];
        uint32_t vertices[3];
        find_corners(mode, i, corners);
        for (size_t k = 0; k < 3; ++k)
            vertices[k] = (uint32_t)(mesh->first + (indices ? (size_t)indices[corners[k]] : corners[k]));
        if (!soup_add_triangle(reader, mesh->soup, vertices[0], vertices[second], vertices[3 - second]))
            return false;
    }
    return true;
}

static bool add_primitive(const reader_t *reader, const node_t *primitive, void *to) {
    gathering_t *mesh = to;
    gltf_t *gltf = mesh->gltf;
    const node_t attributes = node_member(primitive, "attributes");
    const node_t mode_node = node_member(primitive, "mode");
    int64_t mode = MODE_TRIANGLES;
    uint32_t positions = 0;
    uint32_t accessor = NO_INDEX;
    if (!spend_items(reader, primitive, 1) || !need_key(gltf, primitive, "attributes") ||
        !need_index(gltf, &attributes, "POSITION", &gltf->accessors, &positions) ||
        !get_index(gltf, primitive, "indices", &gltf->accessors, &accessor) ||
        (mode_node.json && !read_whole(reader, &mode_node, 0, MODE_FAN, &mode)) ||
        !add_vertices(mesh, primitive, positions))
        return false;
    if (accessor == NO_INDEX) return add_triangles(mesh, primitive, (size_t)mode, NULL, mesh->count);
    size_t count = 0;
    double *indices = read_accessor(gltf, accessor, 1, &count);
    const bool done = indices && add_triangles(mesh, primitive, (size_t)mode, indices, count);
    free(indices);
    return done;
}

bool add_mesh_triangles(gltf_t *gltf, uint32_t mesh, const node_t *owner, const affine_t *affine,
                        soup_t *soup) {
    const node_t node = node_item(&gltf->meshes, mesh);
    const node_t primitives = node_member(&node, "primitives");
    gathering_t gathering = {.gltf = gltf, .soup = soup, .affine = affine, .accessor = NO_INDEX};
    if (owner && key_given(owner, "skin") &&
        !add_warning(gltf->reader, owner, "its skin is left out, so the mesh is as it was before posing"))
        return false;
    return need_key(gltf, &node, "primitives") &&
           get_list(gltf, owner && key_given(owner, "weights") ? owner : &node, "weights",
                    &gathering.weights) &&
           read_each(gltf->reader, &primitives, add_primitive, &gathering, 0);
}

// ---- Nodes

static bool add_own_mesh(gltf_t *gltf, uint32_t index, const affine_t *affine, soup_t *soup) {
    const node_t node = node_item(&gltf->nodes, index);
    uint32_t mesh = NO_INDEX;
    return get_index(gltf, &node, "mesh", &gltf->meshes, &mesh) &&
           (mesh == NO_INDEX || add_mesh_triangles(gltf, mesh, &node, affine, soup));
}

bool add_node_triangles(gltf_t *gltf, uint32_t node, soup_t *soup) {
    const uint32_t first = gltf->tree[node].rank;
    const uint32_t count = gltf->tree[node].end_rank - first;
    const node_t blamed = node_item(&gltf->nodes, node);
    if (!spend_items(gltf->reader, &blamed, count)) return false;
    affine_t *affines = calloc(count, sizeof *affines);
    if (!affines) return fail_memory(gltf->reader->source);
    affines[0] = affine_from_scale(1, 1, 1);
    bool done = true;
    for (uint32_t i = 0; done && i < count; ++i) {
        const uint32_t index = gltf->order[first + i];
        const gltf_node_t *own = &gltf->tree[index];
        if (i > 0) affines[i] = affine_multiply(&affines[gltf->tree[own->parent].rank - first], &own->local);
        done = add_own_mesh(gltf, index, &affines[i], soup);
    }
    free(affines);
    return done;
}

static bool add_named_part(const gltf_t *gltf, const node_t *object, size_t first, size_t end, soup_t *soup) {
    json_object *name = node_member(object, "name").json;
    if (first == end || !json_object_is_type(name, json_type_string)) return true;
    const char *text = json_object_get_string(name);
    if (!spend_items(gltf->reader, object, strlen(text) / 16) ||
        !soup_add_part(gltf->reader, soup, text, strlen(text)))
        return false;
    soup->parts[soup->part_count - 1].first = first;
    soup->parts[soup->part_count - 1].end = end;
    return true;
}

// Adds a named part for each node. `starts` has the first triangle of each rank.
static bool name_parts(const gltf_t *gltf, const size_t *starts, soup_t *soup) {
    for (uint32_t rank = 0; rank < gltf->node_count; ++rank) {
        const uint32_t index = gltf->order[rank];
        const node_t node = node_item(&gltf->nodes, index);
        if (!add_named_part(gltf, &node, starts[rank], starts[gltf->tree[index].end_rank], soup))
            return false;
        if (starts[rank] == starts[rank + 1]) continue;
        const node_t mesh =
            node_item(&gltf->meshes, (size_t)json_object_get_int(node_member(&node, "mesh").json));
        if (!add_named_part(gltf, &mesh, starts[rank], starts[rank + 1], soup)) return false;
        if (!soup->color) soup->color = gltf_node_color(gltf, index);
    }
    return true;
}

// Adds every mesh, for a file that is a library of meshes with no nodes.
static bool add_unplaced_meshes(gltf_t *gltf, soup_t *soup) {
    const affine_t identity = affine_from_scale(1, 1, 1);
    for (uint32_t i = 0; i < node_length(&gltf->meshes); ++i) {
        const node_t mesh = node_item(&gltf->meshes, i);
        const size_t first = soup->triangle_count;
        if (!add_mesh_triangles(gltf, i, NULL, &identity, soup) ||
            !add_named_part(gltf, &mesh, first, soup->triangle_count, soup))
            return false;
    }
    return true;
}

bool gltf_read_visible_meshes(gltf_t *gltf, soup_t *soup) {
    if (gltf->node_count == 0) return add_unplaced_meshes(gltf, soup);
    size_t *starts = calloc(gltf->node_count + 1, sizeof *starts);
    if (!starts) return fail_memory(gltf->reader->source);
    bool done = true;
    for (uint32_t rank = 0; done && rank < gltf->node_count; ++rank) {
        const gltf_node_t *node = &gltf->tree[gltf->order[rank]];
        done = !node->is_in_scene || add_own_mesh(gltf, gltf->order[rank], &node->place.affine, soup);
        starts[rank + 1] = soup->triangle_count;
    }
    done = done && name_parts(gltf, starts, soup);
    free(starts);
    return done;
}
