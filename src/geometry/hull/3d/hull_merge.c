// Face merging: joins triangles that are coplanar to within tolerance into convex faces.
//
// A face grows from the largest triangle left, one neighbour at a time. Each neighbour must bring a new
// corner, keep the face convex and leave every vertex with three edges, so every state is a valid polyhedron.
// These rules lose nothing: any connected part of a triangulated convex polygon is itself convex.
//
// A triangle's mark is its face. A vertex's mark is the last face to include it, and `next` counts its edges.
#include "geometry/hull/3d/hull_triangulation.h"

#include <string.h>

// Keeps apart the two sides of a sharp rim, which can both be within tolerance of one plane.
#define MIN_COSINE 0.9

typedef struct growing_face {
    uint32_t index;
    dvec_t normal_sum; // of its triangles, each as long as twice its area
    dvec_t corner_sum;
    uint32_t corner_count;
} growing_face_t;

static dvec_t triangle_normal(const triangulation_t *surface, uint32_t triangle) {
    dvec_t corners[3];
    for (int k = 0; k < 3; ++k)
        corners[k] = cloud_at(surface->cloud, surface->triangles[triangle].corners[k]);
    return facet_normal(corners);
}

static bool turns_left(const triangulation_t *surface, dvec_t normal, uint32_t from, uint32_t via,
                       uint32_t to) {
    const dvec_t corners[3] = {cloud_at(surface->cloud, from), cloud_at(surface->cloud, via),
                               cloud_at(surface->cloud, to)};
    return dvec_dot(facet_normal(corners), normal) > 0;
}

// Whether the face can absorb the triangle across one of its edges.
static bool can_absorb(const triangulation_t *surface, const merged_faces_t *faces,
                       const growing_face_t *face, uint32_t edge) {
    const uint32_t twin = edge_twin(surface, edge);
    const uint32_t from = edge_origin(surface, edge);
    const uint32_t to = edge_target(surface, edge);
    const uint32_t corner = edge_origin(surface, edge_before(twin));
    if (surface->triangles[twin / 3].mark != NO_INDEX || surface->vertices[corner].mark == face->index)
        return false;
    if (surface->vertices[from].next <= 3 || surface->vertices[to].next <= 3) return false;

    const dvec_t normal = dvec_normalize_or(face->normal_sum, dvec_zero());
    const dvec_t center = dvec_scale(face->corner_sum, 1.0 / face->corner_count);
    if (fabs(dvec_dot(normal, dvec_sub(cloud_at(surface->cloud, corner), center))) >
        surface->cloud->tolerance)
        return false;
    const dvec_t added = triangle_normal(surface, twin / 3);
    return dvec_dot(normal, added) > MIN_COSINE * dvec_length(added) &&
           turns_left(surface, normal, edge_origin(surface, faces->previous[edge]), from, corner) &&
           turns_left(surface, normal, corner, to, edge_target(surface, faces->next[edge]));
}

static void chain(merged_faces_t *faces, uint32_t edge, uint32_t next) {
    faces->next[edge] = next;
    faces->previous[next] = edge;
}

static void add_triangle(triangulation_t *surface, growing_face_t *face, uint32_t triangle) {
    surface->triangles[triangle].mark = face->index;
    face->normal_sum = dvec_add(face->normal_sum, triangle_normal(surface, triangle));
    for (int k = 0; k < 3; ++k) {
        const uint32_t corner = surface->triangles[triangle].corners[k];
        if (surface->vertices[corner].mark == face->index) continue;
        surface->vertices[corner].mark = face->index;
        face->corner_sum = dvec_add(face->corner_sum, cloud_at(surface->cloud, corner));
        ++face->corner_count;
    }
}

static void dissolve_edge(triangulation_t *surface, merged_faces_t *faces, uint32_t edge) {
    const uint32_t twin = edge_twin(surface, edge);
    ASSERT(faces->next[edge] != NO_INDEX && faces->next[twin] != NO_INDEX);
    chain(faces, faces->previous[edge], edge_after(twin));
    chain(faces, edge_before(twin), faces->next[edge]);
    faces->next[edge] = NO_INDEX;
    faces->next[twin] = NO_INDEX;
    faces->edge_count -= 2;
    --surface->vertices[edge_origin(surface, edge)].next;
    --surface->vertices[edge_target(surface, edge)].next;
}

// Grows a face from a triangle. `work` queues the edges of its boundary, and each is tried once.
static void grow_face(triangulation_t *surface, merged_faces_t *faces, uint32_t seed) {
    growing_face_t face = {.index = faces->face_count++};
    add_triangle(surface, &face, seed);
    uint32_t queued = 0;
    for (uint32_t k = 0; k < 3; ++k)
        surface->work[queued++] = 3 * seed + k;
    for (uint32_t i = 0; i < queued; ++i) {
        const uint32_t edge = surface->work[i];
        const uint32_t twin = edge_twin(surface, edge);
        if (!can_absorb(surface, faces, &face, edge)) {
            faces->first_edge[face.index] = edge;
            continue;
        }
        add_triangle(surface, &face, twin / 3);
        dissolve_edge(surface, faces, edge);
        surface->work[queued++] = edge_after(twin);
        surface->work[queued++] = edge_before(twin);
    }
}

// A descending sort key. The bits of a non-negative double rise with its value.
static uint64_t largest_first(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return ~bits;
}

void triangulation_merge(triangulation_t *surface, merged_faces_t *faces) {
    faces->face_count = 0;
    faces->edge_count = 3 * surface->triangle_count;
    for (uint32_t i = 0; i < surface->cloud->count; ++i) {
        surface->vertices[i].next = 0;
        surface->vertices[i].mark = NO_INDEX;
    }
    for (uint32_t edge = 0; edge < faces->edge_count; ++edge) {
        chain(faces, edge, edge_after(edge));
        ++surface->vertices[edge_origin(surface, edge)].next;
    }
    for (uint32_t i = 0; i < surface->triangle_count; ++i) {
        surface->triangles[i].mark = NO_INDEX;
        faces->order[i] = (keyed_t){largest_first(dvec_length_sq(triangle_normal(surface, i))), i};
    }
    sort_keyed(faces->order, surface->triangle_count);
    for (uint32_t i = 0; i < surface->triangle_count; ++i)
        if (surface->triangles[faces->order[i].index].mark == NO_INDEX)
            grow_face(surface, faces, faces->order[i].index);
}
