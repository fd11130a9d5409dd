// Supporting faces. A supporting face is the flat part of a core that faces another shape: a polygon, or a
// segment.
#pragma once

#include "collide/3d/face.h"

// Finds the supporting face that is best aligned with `direction` and has the `touching` vertices. `other` is
// the other shape's origin.
void find_support_face(const placed_convex_t *convex, vec_t direction, vertex_set_t touching, vec_t other,
                       float slack, support_face_t *support);

static inline face_corner_t support_face_corner(const support_face_t *support, uint32_t index) {
    const geometry_t *geometry = support->convex->geometry;
    if (geometry->type != ED_GEOMETRY_HULL || support->is_cluster) return support->corners[index];
    const half_edge_t *edge = &geometry->hull->edges[support->first_edge + index];
    return (face_corner_t){placed_point(support->convex, geometry->hull->vertices[edge->origin]),
                           vertex_feature(edge->origin), edge_feature_between(edge->origin, edge->target)};
}

// The least cosine between a reference face's normal and the contact's. A face seen more edge-on gives
// unreliable heights.
#define MIN_ALIGNMENT 0.2F

// Makes the manifold from the points of b's face that are over a's. The manifold must already have a's
// normal. If `lowest` is not null, it is added when the points miss it.
void clip_to_face(const pair_t *pair, const support_face_t *a, const support_face_t *b,
                  const manifold_point_t *lowest, manifold_t *manifold);

// Makes the manifold from the overlap of two supporting faces, seen along the witness's normal.
void clip_support_faces(const pair_t *pair, const witness_t *witness, const support_face_t *a,
                        const support_face_t *b, manifold_t *manifold);
