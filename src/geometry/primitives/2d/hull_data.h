// The layout of a 2D hull: a strictly convex polygon.
#pragma once

#include "base/shared.h"
#include "math/math.h"

typedef struct ed2_hull {
    shared_t shared;
    uint64_t fingerprint;          // a hash of the vertices
    const struct concave *concave; // set if this is the hull of a concave solid; see concave.h
    const vec_t *vertices;         // anticlockwise
    const vec_t *normals; // outward, of unit length; normal i is that of the side from vertex i to the next
    uint32_t vertex_count;

    vec_t centroid;
    float inner_radius; // of the largest disc about the centroid that fits
    float outer_radius; // from the centroid to the farthest vertex
    float volume;       // the area
    inertia_t inertia;  // about the centroid, for a mass of 1
} hull_t;
