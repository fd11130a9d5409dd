// The triangulation through which a 3D hull is built: run Quickhull, prune and run it again, then merge
// faces.
//
// Half-edge 3 t + k leaves corner k of triangle t.
#pragma once

#include "geometry/hull/cloud.h"
#include "geometry/primitives/keyed_sort.h"

typedef struct triangle {
    int64_t normal[3];   // on the grid, exact
    uint32_t corners[3]; // anticlockwise seen from outside
    uint32_t twins[3];
    uint32_t outside; // in Quickhull: the conflict list of points above it, the highest first
    uint32_t mark;    // scratch for the current stage
} triangle_t;

typedef struct triangulation_vertex {
    uint32_t edge; // a half-edge that leaves it, or NO_INDEX if the point is not on the hull
    uint32_t next; // scratch for the current stage
    uint32_t mark; // scratch for the current stage
} triangulation_vertex_t;

// `triangles` has room for two for each point of the cloud, which is more than any hull has.
typedef struct triangulation {
    cloud_t *cloud;
    triangulation_vertex_t *vertices; // one for each point of the cloud
    triangle_t *triangles;
    uint32_t *work; // as many as there can be half-edges
    uint32_t triangle_count;
} triangulation_t;

// The merged faces, as loops of the triangulation's half-edges.
typedef struct merged_faces {
    keyed_t *order;       // scratch, for each triangle
    uint32_t *next;       // for each half-edge: the next round its face, or NO_INDEX inside a face
    uint32_t *previous;   // the inverse of `next`
    uint32_t *first_edge; // for each face
    uint32_t face_count, edge_count;
} merged_faces_t;

static inline uint32_t edge_after(uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline uint32_t edge_before(uint32_t edge) {
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

static inline uint32_t edge_origin(const triangulation_t *surface, uint32_t edge) {
    return surface->triangles[edge / 3].corners[edge % 3];
}

static inline uint32_t edge_target(const triangulation_t *surface, uint32_t edge) {
    return edge_origin(surface, edge_after(edge));
}

static inline uint32_t edge_twin(const triangulation_t *surface, uint32_t edge) {
    return surface->triangles[edge / 3].twins[edge % 3];
}

// The next half-edge that leaves the same vertex.
static inline uint32_t edge_around(const triangulation_t *surface, uint32_t edge) {
    return edge_twin(surface, edge_before(edge));
}

// Makes the triangulation the exact hull of the cloud. False if the cloud is flat.
bool triangulation_build(triangulation_t *surface);

// If some vertices are not corners, leaves only the corners in the cloud and returns true. The triangulation
// must then be built again.
bool triangulation_prune(triangulation_t *surface);

// Merges coplanar triangles into `faces`, whose arrays the caller provides.
void triangulation_merge(triangulation_t *surface, merged_faces_t *faces);
