// The words and conventions of the scene format that are particular to 2D.
#pragma once

#include <stddef.h>

#define FACETS_KEY "segments"
#define SPHERE_TYPE_NAME "circle"
#define HINGE_DIRECTION_ERROR "does not apply to this type of joint"

// A mesh that lists no facets is one closed loop through its vertices.
static inline size_t implicit_facet_count(size_t vertex_count) {
    return vertex_count;
}

// The vertex at a position in the implicit list of indices.
static inline size_t implicit_index(size_t position, size_t vertex_count) {
    return (position + 1) / 2 % vertex_count;
}
