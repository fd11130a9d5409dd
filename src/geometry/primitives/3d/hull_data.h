// The layout of a 3D hull: a half-edge mesh with convex faces, in which coplanar triangles have been merged.
#pragma once

#include "base/shared.h"
#include "math/math.h"

typedef struct hull_face {
    vec_t normal; // outward, of unit length
    float offset; // normal . x on the face
} hull_face_t;

// One side of an edge. A face's half-edges are consecutive, and run anticlockwise seen from outside.
typedef struct half_edge {
    uint32_t origin; // the vertex that it leaves
    uint32_t target; // the vertex that it reaches
    uint32_t face;
    uint32_t twin;
} half_edge_t;

typedef struct ed3_hull {
    shared_t shared;
    uint64_t fingerprint;          // a hash of the vertices
    const struct concave *concave; // set if this is the hull of a concave solid; see concave.h
    const vec_t *vertices;
    const hull_face_t *faces;
    const half_edge_t *edges;
    const uint32_t *face_edges; // face f has the half-edges from face_edges[f] up to face_edges[f + 1]

    // The half-edges that leave vertex v are in `outgoing_edges`, from index vertex_edges[v] up to
    // vertex_edges[v + 1].
    const uint32_t *vertex_edges;
    const uint32_t *outgoing_edges;

    uint32_t vertex_count, face_count, edge_count;

    // The vertices joined to v before triangles were merged: neighbors[vertex_neighbors[v]] up to
    // neighbors[vertex_neighbors[v + 1]]. Hill climbing over these always reaches the support vertex. Over
    // `outgoing_edges` it can stall on the rim of a face with many corners, which is flat only to rounding.
    const uint32_t *vertex_neighbors;
    const uint32_t *neighbors;

    vec_t centroid;
    float inner_radius; // of the largest ball about the centroid that fits
    float outer_radius; // from the centroid to the farthest vertex
    float volume;
    inertia_t inertia; // about the centroid, for a mass of 1
} hull_t;
