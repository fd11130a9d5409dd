// The record of a supporting face, which support_face.c fills and face_cluster.h may widen.
#pragma once

#include "collide/3d/placed_convex.h"

typedef struct face_corner {
    vec_t position;
    uint32_t vertex, edge; // the features of the vertex, and of the edge to the next corner
} face_corner_t;

enum { RIM_CORNERS = 16 };

// A face runs anticlockwise about its normal. A plane's has no corners, and a segment has no normal.
typedef struct support_face {
    const placed_convex_t *convex;
    vec_t normal;
    float offset; // normal . x on the face
    uint32_t count;
    uint32_t first_edge;                // of a hull's face, whose corners stay in the hull
    face_corner_t corners[RIM_CORNERS]; // of any other face
    bool is_cluster; // a hull's face cluster, whose `corners` may be a little behind its plane
} support_face_t;
