// The words and conventions of the scene format that are particular to 3D.
#pragma once

#include <stddef.h>

#define FACETS_KEY "triangles"
#define SPHERE_TYPE_NAME "sphere"
#define HINGE_DIRECTION_ERROR "a hinge turns about its \"axis\""

// A mesh that lists no facets has a triangle for each three vertices.
static inline size_t implicit_facet_count(size_t vertex_count) {
    return vertex_count / 3;
}

// The vertex at a position in the implicit list of indices.
static inline size_t implicit_index(size_t position, size_t vertex_count) {
    (void)vertex_count;
    return position;
}
