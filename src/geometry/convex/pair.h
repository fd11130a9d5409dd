// Two forms in a's frame, and the searches that find how far apart they are.
//
// The searches work on the difference of the cores, all points of b less all points of a. The cores are as
// far apart as it is from the origin, and overlap by as much as the origin is inside it.
#pragma once

#include "geometry/primitives/simplex.h"
#include "geometry/primitives/support.h"

typedef struct pair {
    const geometry_t *a, *b;
    frame_t b_in_a;
    double size;      // of the smaller form
    double tolerance; // of a distance
    double roughness; // the share of the gap between the surfaces that a search may leave out as well
    dvec_t guess;     // at the normal, of any length; each search leaves its own
    uint32_t hint_a, hint_b;
} pair_t;

// `distance` is the gap along `normal`, so even an unfinished search gives a plane that parts the two.
typedef struct separation {
    dvec_t point; // on a
    dvec_t normal;
    double distance;
} separation_t;

static inline pair_t pair_make(const geometry_t *a, const geometry_t *b, frame_t b_in_a) {
    const double size_a = geometry_size(a);
    const double size_b = geometry_size(b);
    const double size = min_double(size_a, size_b);
    // The second term is what doubles round away on the larger form. Planes need no search.
    const double larger = max_double(size_a, size_b);
    const double tolerance = 1e-8 * size + (larger < (double)UNBOUNDED ? 1e-14 * larger : 0);
    return (pair_t){a, b, b_in_a, size, tolerance, 0, b_in_a.origin, 0, 0};
}

// The lowest point of the difference along `normal`, and the point of a that it comes from.
FORCE_INLINE dvec_t pair_support(pair_t *pair, dvec_t normal, dvec_t *on_a) {
    const dvec_t on_b = core_support(pair->b, dvec_neg(frame_unturn(&pair->b_in_a, normal)), &pair->hint_b);
    *on_a = core_support(pair->a, normal, &pair->hint_a);
    return dvec_sub(frame_apply(&pair->b_in_a, on_b), *on_a);
}

// Of the surfaces, for any pair.
separation_t pair_separation(pair_t *pair);

// Of the cores, by GJK. If they touch or overlap it returns false, with a simplex at or around the origin.
bool pair_search(pair_t *pair, simplex_t *simplex, separation_t *separation);

// Of cores that touch or overlap, from that simplex.
separation_t pair_penetration(pair_t *pair, simplex_t *simplex);

// Of a point from the core of any form but a hull.
separation_t point_separation(const geometry_t *geometry, dvec_t point);
