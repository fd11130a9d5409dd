// Approximate convex decomposition: cutting a closed mesh into convex pieces.
//
// A cell is the part of the solid between some planes, and its piece is its convex hull. The cell with the
// greatest concavity is cut in two until all are within the tolerance, and then neighbours are merged where
// they still would be. That plan, and measuring concavity by distance and not by volume, follow Wei, Liu,
// Ling and Su's CoACD. A cut is chosen to separate the most pairs of points that see each other through empty
// space, like the mutex pairs of Liu, Xi and Lien.
//
// Cuts are never capped, so no topology can go wrong: a cell is a soup of fragments of facets, and a hull.
#pragma once

#include "geometry/primitives/support.h"
#include "geometry/trimesh/trimesh.h"

// A part of one of the mesh's facets.
typedef struct fragment {
    vec_t corners[DIM];
    uint32_t facet;
} fragment_t;

// How far a hull stands out from the solid, and where.
typedef struct concavity {
    float height; // no point of the hull's boundary is farther out; at least the tolerance
    vec_t point;  // a point that is nearly so far out, if the height is above the tolerance
    float width;  // of the hull's facet there
} concavity_t;

typedef struct cell {
    ARRAY(fragment_t) fragments; // none once the cell is not to be cut
    const hull_t *hull;          // an owned reference
    aabb_t box;
    concavity_t concavity;
    uint32_t round; // the round in which the cell was made
} cell_t;

typedef struct decomposer {
    heap_t heap;
    geometry_t solid; // as a triangle mesh
    float tolerance;
    float slack; // a point this near to a plane is on it
    ARRAY(cell_t) cells;
    ARRAY(vec_t) points; // for the next hull
    int64_t work_left;   // the budget, in facets visited; cutting stops when it runs out
    uint32_t last_facet; // the result of the last closest-point search, to warm start the next
    uint64_t random;
} decomposer_t;

// The plane of the points x with normal . (x - point) = 0.
typedef struct cut {
    vec_t normal, point;
} cut_t;

static inline float cut_height(const cut_t *cut, vec_t point) {
    return vec_dot(cut->normal, vec_sub(point, cut->point));
}

// ---- decompose.c

// Fills `cells`, given the heap, the solid and the tolerance. False when out of memory.
bool decompose_solid(decomposer_t *decomposer);

static inline void cell_release(decomposer_t *decomposer, cell_t *cell) {
    RELEASE(&decomposer->heap, cell->fragments);
    shared_release(cell->hull);
    cell->hull = NULL;
}

static inline void decomposer_release(decomposer_t *decomposer) {
    for (uint32_t i = 0; i < decomposer->cells.count; ++i)
        cell_release(decomposer, &decomposer->cells.data[i]);
    RELEASE(&decomposer->heap, decomposer->cells);
    RELEASE(&decomposer->heap, decomposer->points);
}

// ---- concavity.c

typedef struct surface_point {
    vec_t point;
    float distance;
    uint32_t facet;
} surface_point_t;

// Returns the closest point of the solid's surface. Beyond the tolerance, another may be a tenth nearer.
surface_point_t decompose_closest_point(decomposer_t *decomposer, vec_t point);

// Whether a point is in the solid. The answer is right where closed surfaces overlap, too.
bool decompose_contains(decomposer_t *decomposer, vec_t point);

// Returns a cell's concavity. Above the tolerance, the height is only an estimate unless it is to be
// `proved`.
concavity_t decompose_measure_concavity(decomposer_t *decomposer, const cell_t *cell, bool proved);

// Whether `both`, the hull round two cells that are within the tolerance, is within it too.
bool decompose_union_fits(decomposer_t *decomposer, const cell_t *both, const hull_t *a, const hull_t *b);

// ---- cut.c

// Returns the best plane that was found to cut a cell by.
cut_t decompose_choose_cut(decomposer_t *decomposer, const cell_t *cell);

// ---- split.c. Each returns false when out of memory.

// Gives a cell the convex hull of `points`, and its box. A cloud that is too flat for a hull is thickened.
bool decompose_build_hull(decomposer_t *decomposer, cell_t *cell);

// Cuts a cell into two empty `halves`, which the caller releases in any case. A half with nothing in it gets
// no hull.
bool decompose_split(decomposer_t *decomposer, const cell_t *cell, const cut_t *cut, cell_t halves[2]);
