// The triangle mesh that a 3D hull is built through: wrap the cloud, prune it and wrap again, then merge.
//
// Half-edge 3 t + k leaves corner k of triangle t.
#pragma once

#include "geometry/hull_build.h"

typedef struct triangle {
    int64_t normal[3];   // on the grid, exact
    uint32_t corners[3]; // anticlockwise seen from outside
    uint32_t twins[3];
    uint32_t outside; // while wrapping: a list of points above it, the highest first
    uint32_t mark;    // for the stage at work
} triangle_t;

typedef struct mesh_vertex {
    uint32_t edge; // a half-edge that leaves it, or NO_INDEX if the point is not on the mesh
    uint32_t next; // for the stage at work
    uint32_t mark; // the same
} mesh_vertex_t;

// It has room for two triangles for each point of the cloud, which is more than any hull has.
typedef struct mesh {
    cloud_t *cloud;
    mesh_vertex_t *vertices; // one for each point of the cloud
    triangle_t *triangles;
    uint32_t *work; // as many as there can be half-edges
    uint32_t triangle_count;
} mesh_t;

// The merged faces, as loops of the mesh's half-edges.
typedef struct mesh_faces {
    keyed_t *order;       // scratch, for each triangle
    uint32_t *next;       // for each half-edge: the next round its face, or NO_INDEX inside a face
    uint32_t *previous;   // the reverse
    uint32_t *first_edge; // for each face
    uint32_t face_count, edge_count;
} mesh_faces_t;

static inline uint32_t edge_after(uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline uint32_t edge_before(uint32_t edge) {
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

static inline uint32_t edge_origin(const mesh_t *mesh, uint32_t edge) {
    return mesh->triangles[edge / 3].corners[edge % 3];
}

static inline uint32_t edge_target(const mesh_t *mesh, uint32_t edge) {
    return edge_origin(mesh, edge_after(edge));
}

static inline uint32_t edge_twin(const mesh_t *mesh, uint32_t edge) {
    return mesh->triangles[edge / 3].twins[edge % 3];
}

// The next half-edge that leaves the same vertex.
static inline uint32_t edge_around(const mesh_t *mesh, uint32_t edge) {
    return edge_twin(mesh, edge_before(edge));
}

// Makes the mesh the exact hull of the cloud. False if the cloud is flat.
bool mesh_wrap(mesh_t *mesh);

// Leaves in the cloud only the vertices that are corners, if some are not, and returns whether it did. The
// mesh must then be wrapped again.
bool mesh_prune(mesh_t *mesh);

void mesh_merge(mesh_t *mesh, mesh_faces_t *faces);
