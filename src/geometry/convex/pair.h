// Two convex geometries in a's frame, and the algorithms that find their signed distance: GJK, EPA and closed
// forms.
//
// GJK and EPA work on the Minkowski difference of the cores, b - a. The cores' distance is its distance from
// the origin, and their penetration depth is the origin's depth inside it.
#pragma once

#include "geometry/primitives/simplex.h"
#include "geometry/primitives/support.h"

typedef struct pair {
    const geometry_t *a, *b;
    frame_t b_in_a;
    double size;               // of the smaller geometry
    double tolerance;          // absolute, of a distance
    double relative_tolerance; // the fraction of the surfaces' distance that GJK may also miss
    double limit;        // GJK stops at any axis that separates the surfaces by more, and then gives no point
    dvec_t normal_guess; // of any length; pair_separation leaves its result here as a warm start
    uint32_t hint_a, hint_b;
} pair_t;

// `distance` is the separation along `normal`, so even an unfinished search gives a separating plane.
typedef struct separation {
    dvec_t point; // on a
    dvec_t normal;
    double distance;
} separation_t;

static inline pair_t pair_make(const geometry_t *a, const geometry_t *b, frame_t b_in_a) {
    const double size_a = geometry_size(a);
    const double size_b = geometry_size(b);
    const double size = min_double(size_a, size_b);
    // The second term is the rounding of doubles on the larger geometry. Planes need no search.
    const double larger = max_double(size_a, size_b);
    const double tolerance = 1e-8 * size + (larger < (double)UNBOUNDED ? 1e-14 * larger : 0);
    return (pair_t){a, b, b_in_a, size, tolerance, 0, DBL_MAX, b_in_a.origin, 0, 0};
}

// Returns the support point of the Minkowski difference along -normal, and sets the point of a that it comes
// from.
FORCE_INLINE dvec_t pair_support(pair_t *pair, dvec_t normal, dvec_t *on_a) {
    const dvec_t on_b = core_support(pair->b, dvec_neg(frame_unrotate(&pair->b_in_a, normal)), &pair->hint_b);
    *on_a = core_support(pair->a, normal, &pair->hint_a);
    return dvec_sub(frame_apply(&pair->b_in_a, on_b), *on_a);
}

// Returns the signed distance of the surfaces, radii included, for any convex pair.
separation_t pair_separation(pair_t *pair);

// Finds the distance of the cores. If they touch or overlap, returns false, with a simplex at or around the
// origin.
bool pair_gjk(pair_t *pair, simplex_t *simplex, separation_t *separation);

// Returns the penetration of cores that touch or overlap, starting from the simplex that pair_gjk left.
separation_t pair_epa(pair_t *pair, simplex_t *simplex);

// Returns the signed distance of a point from the core of any convex geometry but a hull.
separation_t point_separation(const geometry_t *geometry, dvec_t point);
