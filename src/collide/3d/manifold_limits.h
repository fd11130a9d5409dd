// The limits of contact manifolds against meshes in 3D.
#pragma once

#include "base/compiler.h"

enum {
    MAX_PATCHES = 8,    // the most manifolds that one pair of shapes has
    MAX_EDGE_POINTS = 4 // the most points in a contact with a facet's edge
};

// Whether reducing a patch of `count` points to a manifold may drop one that bears load. Four points enclose
// the rest, and the reduction keeps any that is deeper than they imply.
static inline bool reduction_may_drop_support(uint32_t count) {
    (void)count;
    return false;
}
