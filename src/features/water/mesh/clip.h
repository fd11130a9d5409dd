// Cutting facets up. A piece is a convex polygon, or in 2D a segment.
#pragma once

#include "features/water/mesh/facets.h"
#include "features/water/names.h"

enum { MAX_CORNERS = DIM == 3 ? 12 : 2 };

typedef struct piece {
    dvec_t corners[MAX_CORNERS];
    uint32_t count;
    uint32_t progress; // the cutter's own; it passes to the piece's parts
} piece_t;

typedef ARRAY(piece_t) pieces_t;

// The points x with normal . x = offset.
typedef struct blade {
    dvec_t normal;
    double offset;
    double width; // a corner as near as this is on it
} blade_t;

piece_t piece_from_facet(const facet_t *facet);
aabb_t piece_bounds(const piece_t *piece);

// If the blade passes through the piece, this pushes two smaller pieces that make it up, and returns true.
// They may need the same blade again. `stack` must have room.
bool piece_cut(const piece_t *piece, blade_t blade, pieces_t *stack);

// False when out of memory.
bool piece_emit(heap_t *heap, const piece_t *piece, facets_t *facets);
