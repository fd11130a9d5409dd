// The limits of contact manifolds against meshes in 2D.
#pragma once

#include "base/compiler.h"

enum {
    MAX_PATCHES = 6,    // the most manifolds that one pair of shapes has
    MAX_EDGE_POINTS = 1 // the most points in a contact with a facet's edge, which is a vertex
};

// Whether reducing a patch of `count` points to a manifold may drop one that bears load. Two points cannot
// stand for a deeper one between them.
static inline bool reduction_may_drop_support(uint32_t count) {
    return count > 2;
}
