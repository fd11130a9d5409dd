// Cutting a closed mesh into convex pieces.
//
// A cell is the part of the solid between some planes, and its piece is its hull. The cell whose hull stands
// out farthest is cut in two until all keep the tolerance, and then neighbours are merged where they still
// would. That plan, and measuring a piece by distance and not by volume, follow Wei, Liu, Ling and Su's
// CoACD. A cut is chosen to part the most points that see each other through the air, as with the mutex pairs
// of Liu, Xi and Lien.
//
// Cuts are never capped, so no topology can go wrong: a cell is a heap of fragments of facets, and a hull.
#pragma once

#include "geometry/primitives/support.h"
#include "geometry/trimesh/trimesh.h"

typedef struct fragment {
    vec_t corners[DIM];
    uint32_t facet;
} fragment_t;

// Where a hull stands out from the solid.
typedef struct bulge {
    float height; // no point of the hull's boundary is farther out; at least the tolerance
    vec_t point;  // that is nearly so far out, if that is above the tolerance
    float width;  // of the hull's facet there
} bulge_t;

typedef struct cell {
    ARRAY(fragment_t) fragments; // none once it is not to be cut
    const hull_t *hull;          // it holds a reference
    aabb_t box;
    bulge_t bulge;
    uint32_t birth; // the round in which it was made
} cell_t;

typedef struct carving {
    heap_t heap;
    geometry_t solid; // as level geometry
    float tolerance;
    float slack; // a point this near to a plane is on it
    ARRAY(cell_t) cells;
    ARRAY(vec_t) points; // for the next hull
    int64_t work_left;   // in facets visited; cutting ends with it
    uint32_t last_facet; // that was nearest to a point
    uint64_t random;
} carving_t;

// The plane of the points x with normal . (x - point) = 0.
typedef struct cut {
    vec_t normal, point;
} cut_t;

static inline float cut_height(const cut_t *cut, vec_t point) {
    return vec_dot(cut->normal, vec_sub(point, cut->point));
}

// ---- carving.c

// Fills `cells`, given the heap, the solid and the tolerance. False when out of memory.
bool carve(carving_t *carving);

static inline void cell_release(carving_t *carving, cell_t *cell) {
    RELEASE(&carving->heap, cell->fragments);
    shared_release(cell->hull);
    cell->hull = NULL;
}

static inline void carving_release(carving_t *carving) {
    for (uint32_t i = 0; i < carving->cells.count; ++i)
        cell_release(carving, &carving->cells.data[i]);
    RELEASE(&carving->heap, carving->cells);
    RELEASE(&carving->heap, carving->points);
}

// ---- carving_gauge.c

typedef struct nearest {
    vec_t point;
    float distance;
    uint32_t facet;
} nearest_t;

// On the solid's surface. Beyond the tolerance, there may be a point that is a tenth nearer.
nearest_t carving_nearest(carving_t *carving, vec_t point);

// It is right where closed surfaces overlap, too.
bool carving_contains(carving_t *carving, vec_t point);

// Above the tolerance, the height is only an estimate unless it is to be `proved`.
bulge_t carving_gauge(carving_t *carving, const cell_t *cell, bool proved);

// Whether the hull round two cells that keep the tolerance does too.
bool carving_union_fits(carving_t *carving, const cell_t *both, const hull_t *a, const hull_t *b);

// ---- carving_cut.c

cut_t carving_choose_cut(carving_t *carving, const cell_t *cell);

// ---- carving_split.c. Each is false when out of memory.

// Gives a cell the hull of `points`, and its box. A cloud that is too flat for one is thickened.
bool carving_wrap(carving_t *carving, cell_t *cell);

// Fills two empty cells, which the caller releases in any case. One that has nothing in it gets no hull.
bool carving_split(carving_t *carving, const cell_t *cell, const cut_t *cut, cell_t halves[2]);
