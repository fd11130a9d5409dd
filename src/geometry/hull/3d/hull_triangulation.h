// The triangle skin that a 3D hull is built through: wrap the cloud, prune it and wrap again, then merge.
//
// Half-edge 3 t + k leaves corner k of triangle t.
#pragma once

#include "geometry/hull/cloud.h"
#include "geometry/primitives/keyed_sort.h"

typedef struct triangle {
    int64_t normal[3];   // on the grid, exact
    uint32_t corners[3]; // anticlockwise seen from outside
    uint32_t twins[3];
    uint32_t outside; // while wrapping: a list of points above it, the highest first
    uint32_t mark;    // for the stage at work
} triangle_t;

typedef struct skin_vertex {
    uint32_t edge; // a half-edge that leaves it, or NO_INDEX if the point is not on the skin
    uint32_t next; // for the stage at work
    uint32_t mark; // the same
} skin_vertex_t;

// It has room for two triangles for each point of the cloud, which is more than any hull has.
typedef struct skin {
    cloud_t *cloud;
    skin_vertex_t *vertices; // one for each point of the cloud
    triangle_t *triangles;
    uint32_t *work; // as many as there can be half-edges
    uint32_t triangle_count;
} skin_t;

// The merged faces, as loops of the skin's half-edges.
typedef struct skin_faces {
    keyed_t *order;       // scratch, for each triangle
    uint32_t *next;       // for each half-edge: the next round its face, or NO_INDEX inside a face
    uint32_t *previous;   // the reverse
    uint32_t *first_edge; // for each face
    uint32_t face_count, edge_count;
} skin_faces_t;

static inline uint32_t edge_after(uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline uint32_t edge_before(uint32_t edge) {
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

static inline uint32_t edge_origin(const skin_t *skin, uint32_t edge) {
    return skin->triangles[edge / 3].corners[edge % 3];
}

static inline uint32_t edge_target(const skin_t *skin, uint32_t edge) {
    return edge_origin(skin, edge_after(edge));
}

static inline uint32_t edge_twin(const skin_t *skin, uint32_t edge) {
    return skin->triangles[edge / 3].twins[edge % 3];
}

// The next half-edge that leaves the same vertex.
static inline uint32_t edge_around(const skin_t *skin, uint32_t edge) {
    return edge_twin(skin, edge_before(edge));
}

// Makes the skin the exact hull of the cloud. False if the cloud is flat.
bool skin_wrap(skin_t *skin);

// Leaves in the cloud only the vertices that are corners, if some are not, and returns whether it did. The
// skin must then be wrapped again.
bool skin_prune(skin_t *skin);

void skin_merge(skin_t *skin, skin_faces_t *faces);
