// Merges triangles that are coplanar to within tolerance into convex faces.
//
// A face grows from the largest triangle left, one neighbour at a time. Each must bring a new corner and
// leave the outline convex and every vertex with three edges, so every state is a valid polyhedron. That
// loses nothing: any connected part of a triangulated convex polygon is itself convex.
//
// A triangle's mark is its face. A vertex's mark is the last face to include it, and `next` counts its edges.
#include "geometry/hull/3d/hull_triangulation.h"

#include <string.h>

// Keeps apart the two sides of a sharp rim, which can both be within tolerance of one plane.
#define LEAST_COSINE 0.9

typedef struct growing_face {
    uint32_t index;
    dvec_t normal_sum; // of its triangles, each as long as twice its area
    dvec_t corner_sum;
    uint32_t corner_count;
} growing_face_t;

static dvec_t triangle_normal(const skin_t *skin, uint32_t triangle) {
    dvec_t corners[3];
    for (int k = 0; k < 3; ++k)
        corners[k] = cloud_at(skin->cloud, skin->triangles[triangle].corners[k]);
    return facet_normal(corners);
}

static bool turns_left(const skin_t *skin, dvec_t normal, uint32_t from, uint32_t via, uint32_t to) {
    const dvec_t corners[3] = {cloud_at(skin->cloud, from), cloud_at(skin->cloud, via),
                               cloud_at(skin->cloud, to)};
    return dvec_dot(facet_normal(corners), normal) > 0;
}

// Whether the face can take in the triangle across one of its edges.
static bool can_cross(const skin_t *skin, const skin_faces_t *faces, const growing_face_t *face,
                      uint32_t edge) {
    const uint32_t twin = edge_twin(skin, edge);
    const uint32_t from = edge_origin(skin, edge);
    const uint32_t to = edge_target(skin, edge);
    const uint32_t corner = edge_origin(skin, edge_before(twin));
    if (skin->triangles[twin / 3].mark != NO_INDEX || skin->vertices[corner].mark == face->index)
        return false;
    if (skin->vertices[from].next <= 3 || skin->vertices[to].next <= 3) return false;

    const dvec_t normal = dvec_normalize_or(face->normal_sum, dvec_zero());
    const dvec_t center = dvec_scale(face->corner_sum, 1.0 / face->corner_count);
    if (fabs(dvec_dot(normal, dvec_sub(cloud_at(skin->cloud, corner), center))) > skin->cloud->tolerance)
        return false;
    const dvec_t added = triangle_normal(skin, twin / 3);
    return dvec_dot(normal, added) > LEAST_COSINE * dvec_length(added) &&
           turns_left(skin, normal, edge_origin(skin, faces->previous[edge]), from, corner) &&
           turns_left(skin, normal, corner, to, edge_target(skin, faces->next[edge]));
}

static void chain(skin_faces_t *faces, uint32_t edge, uint32_t next) {
    faces->next[edge] = next;
    faces->previous[next] = edge;
}

static void add_triangle(skin_t *skin, growing_face_t *face, uint32_t triangle) {
    skin->triangles[triangle].mark = face->index;
    face->normal_sum = dvec_add(face->normal_sum, triangle_normal(skin, triangle));
    for (int k = 0; k < 3; ++k) {
        const uint32_t corner = skin->triangles[triangle].corners[k];
        if (skin->vertices[corner].mark == face->index) continue;
        skin->vertices[corner].mark = face->index;
        face->corner_sum = dvec_add(face->corner_sum, cloud_at(skin->cloud, corner));
        ++face->corner_count;
    }
}

static void dissolve_edge(skin_t *skin, skin_faces_t *faces, uint32_t edge) {
    const uint32_t twin = edge_twin(skin, edge);
    chain(faces, faces->previous[edge], edge_after(twin));
    chain(faces, edge_before(twin), faces->next[edge]);
    faces->next[edge] = NO_INDEX;
    faces->next[twin] = NO_INDEX;
    faces->edge_count -= 2;
    --skin->vertices[edge_origin(skin, edge)].next;
    --skin->vertices[edge_target(skin, edge)].next;
}

// `work` queues the edges of the outline. Each is tried once.
static void grow_face(skin_t *skin, skin_faces_t *faces, uint32_t seed) {
    growing_face_t face = {.index = faces->face_count++};
    add_triangle(skin, &face, seed);
    uint32_t queued = 0;
    for (uint32_t k = 0; k < 3; ++k)
        skin->work[queued++] = 3 * seed + k;
    for (uint32_t i = 0; i < queued; ++i) {
        const uint32_t edge = skin->work[i];
        const uint32_t twin = edge_twin(skin, edge);
        if (!can_cross(skin, faces, &face, edge)) {
            faces->first_edge[face.index] = edge;
            continue;
        }
        add_triangle(skin, &face, twin / 3);
        dissolve_edge(skin, faces, edge);
        skin->work[queued++] = edge_after(twin);
        skin->work[queued++] = edge_before(twin);
    }
}

// The bits of a double that is not negative rise with its value.
static uint64_t largest_first(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return ~bits;
}

void skin_merge(skin_t *skin, skin_faces_t *faces) {
    faces->face_count = 0;
    faces->edge_count = 3 * skin->triangle_count;
    for (uint32_t i = 0; i < skin->cloud->count; ++i) {
        skin->vertices[i].next = 0;
        skin->vertices[i].mark = NO_INDEX;
    }
    for (uint32_t edge = 0; edge < faces->edge_count; ++edge) {
        chain(faces, edge, edge_after(edge));
        ++skin->vertices[edge_origin(skin, edge)].next;
    }
    for (uint32_t i = 0; i < skin->triangle_count; ++i) {
        skin->triangles[i].mark = NO_INDEX;
        faces->order[i] = (keyed_t){largest_first(dvec_length_sq(triangle_normal(skin, i))), i};
    }
    sort_keyed(faces->order, skin->triangle_count);
    for (uint32_t i = 0; i < skin->triangle_count; ++i)
        if (skin->triangles[faces->order[i].index].mark == NO_INDEX)
            grow_face(skin, faces, faces->order[i].index);
}
