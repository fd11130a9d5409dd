// Face clusters in 3D. A cluster's boundary encloses its face, and the vertices that would touch if the face
// tilted a little.
#pragma once

#include "collide/3d/face.h"
#include "collide/face_cluster.h"

enum { TILT_COUNT = 8 };

// The vertices that a cluster's boundary must enclose: the support vertex for each tilt, and then the face's
// own.
typedef struct face_cluster {
    const hull_t *hull;
    vec_t normal;
    uint32_t tilted_vertices[TILT_COUNT];
    const half_edge_t *face_edges;
    uint32_t count;
} face_cluster_t;

static inline uint32_t cluster_vertex(const face_cluster_t *cluster, uint32_t index) {
    return index < TILT_COUNT ? cluster->tilted_vertices[index]
                              : cluster->face_edges[index - TILT_COUNT].origin;
}

static inline bool has_gentle_edge(const hull_t *hull, uint32_t face, float slope) {
    const float least_cosine = 1 - 0.5F * slope * slope - FLT_EPSILON;
    for (uint32_t edge = hull->face_edges[face]; edge < hull->face_edges[face + 1]; ++edge) {
        const uint32_t beside = hull->edges[hull->edges[edge].twin].face;
        if (vec_dot(hull->faces[beside].normal, hull->faces[face].normal) > least_cosine) return true;
    }
    return false;
}

// Finds the support vertex for each tilt, and returns a vertex that is sure to be on the boundary. The tilts
// are off the axes, so that edges seldom tie.
static inline uint32_t find_tilted_vertices(face_cluster_t *cluster, float slope) {
    static const float cosines[TILT_COUNT] = {0.98F, 0.55F, -0.2F, -0.83F, -0.98F, -0.55F, 0.2F, 0.83F};
    const vec_t axis = vec_axis(fabsf(cluster->normal.x) > 0.6F);
    const vec_t forward = vec_normalize_or(vec_cross(cluster->normal, axis), vec_axis(2));
    const vec_t left = vec_cross(cluster->normal, forward);
    uint32_t vertex = cluster->face_edges[0].origin;
    vec_t tilt = forward;
    for (uint32_t i = 0; i < TILT_COUNT; ++i) {
        tilt = vec_add_scaled(vec_scale(forward, cosines[i]), left, cosines[(i + 6) % TILT_COUNT]);
        vertex = cluster->tilted_vertices[i] =
            hull_climb(cluster->hull, vec_add_scaled(cluster->normal, tilt, slope), vertex);
    }
    const vec_t *vertices = cluster->hull->vertices;
    for (uint32_t i = 0; i < cluster->count; ++i) {
        const uint32_t other = cluster_vertex(cluster, i);
        if (vec_dot(tilt, vec_sub(vertices[other], vertices[vertex])) > 0) vertex = other;
    }
    return vertex;
}

static inline float cluster_width(const face_cluster_t *cluster) {
    const vec_t *vertices = cluster->hull->vertices;
    float most = 0;
    for (uint32_t i = 0; i < TILT_COUNT / 2; ++i)
        most =
            max_float(most, vec_length_sq(vec_sub(vertices[cluster->tilted_vertices[i]],
                                                  vertices[cluster->tilted_vertices[i + TILT_COUNT / 2]])));
    return sqrtf(most);
}

// Returns the boundary's next corner anticlockwise, by gift wrapping.
static inline uint32_t cluster_next_corner(const face_cluster_t *cluster, uint32_t from) {
    const vec_t *vertices = cluster->hull->vertices;
    uint32_t best = from;
    vec_t side = vec_splat(0);
    for (uint32_t i = 0; i < cluster->count; ++i) {
        const uint32_t vertex = cluster_vertex(cluster, i);
        if (vertex == from || vertex == best) continue;
        const vec_t reach = vec_sub(vertices[vertex], vertices[from]);
        const float outward = vec_dot(vec_cross(reach, side), cluster->normal);
        if (outward < 0 || (outward == 0 && vec_length_sq(reach) <= vec_length_sq(side))) continue;
        best = vertex;
        side = reach;
    }
    return best;
}

// Widens a hull's supporting face to its cluster. A boundary with too many corners is mostly the face's own,
// so the face is then left as it is.
static inline void widen_to_cluster(support_face_t *support, uint32_t face, float slack) {
    const hull_t *hull = support->convex->geometry->hull;
    const float slope = cluster_slope(hull, slack);
    if (!has_gentle_edge(hull, face, slope)) return;
    face_cluster_t cluster = {.hull = hull,
                              .normal = hull->faces[face].normal,
                              .face_edges = &hull->edges[support->first_edge],
                              .count = TILT_COUNT + support->count};
    const uint32_t start = find_tilted_vertices(&cluster, slope);
    if (!is_wide_cluster(hull, slope, cluster_width(&cluster))) return;
    uint32_t vertex = start;
    uint32_t count = 0;
    do {
        const uint32_t next = cluster_next_corner(&cluster, vertex);
        support->corners[count++] =
            (face_corner_t){placed_point(support->convex, hull->vertices[vertex]), vertex_feature(vertex),
                            edge_feature_between(vertex, next)};
        vertex = next;
    } while (vertex != start && count < RIM_CORNERS);
    support->is_cluster = vertex == start && count >= 3;
    if (support->is_cluster) support->count = count;
}
