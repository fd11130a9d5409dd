// Tests for one-point contacts, where two shapes diverge so steeply about their witness that there is nothing
// to clip.
#pragma once

#include "collide/3d/support_face.h"

// Returns a positive value if the edge falls away more steeply than STEEP_SLOPE.
static inline float excess_slope(vec_t edge, vec_t outward) {
    const float fall = -vec_dot(edge, outward);
    return fall * fabsf(fall) - STEEP_SLOPE * STEEP_SLOPE * vec_length_sq(edge);
}

// Whether the shape touches with one vertex, whose edges all fall away steeply.
static inline bool touches_with_vertex(const placed_convex_t *convex, vec_t direction,
                                       vertex_set_t touching) {
    const geometry_t *geometry = convex->geometry;
    if (touching.first != touching.second || is_smooth(geometry)) return false;
    const vec_t outward = basis_unapply(&convex->basis, direction);
    if (geometry->type == ED_GEOMETRY_CAPSULE) return fabsf(outward.y) > STEEP_SLOPE;
    if (geometry->type != ED_GEOMETRY_HULL) return vec_smallest(vec_abs(outward)) > STEEP_SLOPE;
    const hull_t *hull = geometry->hull;
    const uint32_t vertex = touching.first;
    float least = FLT_MAX;
    for (uint32_t i = hull->vertex_neighbors[vertex]; i < hull->vertex_neighbors[vertex + 1]; ++i)
        least =
            min_float(least, excess_slope(vec_sub(hull->vertices[hull->neighbors[i]], hull->vertices[vertex]),
                                          outward));
    return least > 0;
}

// Whether two edges cross so steeply that they touch at one point. Let the flattest faces beside them slope
// by alpha and beta, and let the edges cross at gamma. The gap opens by sin beta sin gamma along one edge and
// sin alpha sin gamma along the other, and the triple product of the normals is sin alpha sin beta sin gamma.
static inline bool edges_cross_steeply(const witness_t *witness, const support_face_t *a,
                                       const support_face_t *b) {
    if (witness->a.first == witness->a.second || witness->b.first == witness->b.second) return false;
    const vec_t lean_a = vec_cross(witness->normal, a->normal);
    const vec_t lean_b = vec_cross(witness->normal, b->normal);
    if (b->count == 2) {
        const vec_t along = vec_sub(b->corners[1].position, b->corners[0].position);
        return max_float(excess_slope(along, a->normal), excess_slope(vec_neg(along), a->normal)) > 0;
    }
    const float product = vec_dot(lean_a, b->normal);
    return product * product >
           STEEP_SLOPE * STEEP_SLOPE * max_float(vec_length_sq(lean_a), vec_length_sq(lean_b));
}
