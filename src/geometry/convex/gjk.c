// The distance between two cores, by the algorithm of Gilbert, Johnson and Keerthi (GJK).
//
// The simplex's closest point bounds the distance from above, and the separation along its direction bounds
// it from below. The search ends when the bounds agree. If they never do, it reports the direction with the
// greatest separation.
#include "geometry/convex/pair.h"

enum { MAX_ITERATIONS = 100 };

// A distant vertex can improve the direction and yet shorten the distance by less than a double resolves, so
// one iteration without progress does not end the search.
enum { MAX_STALLS = 4 };

bool pair_gjk(pair_t *pair, simplex_t *simplex, separation_t *separation) {
    const double radii = (double)pair->a->radius + (double)pair->b->radius;
    dvec_t normal = dvec_normalize_or(pair->normal_guess, dvec_on_axis(AXIS_Y, 1));
    separation_t best = {dvec_zero(), normal, -DBL_MAX};
    double upper = DBL_MAX;
    int stalls = 0;
    simplex->count = 0;
    for (int i = 0; i < MAX_ITERATIONS && stalls < MAX_STALLS; ++i) {
        dvec_t on_a;
        const dvec_t lowest = pair_support(pair, normal, &on_a);
        const double gap = dvec_dot(lowest, normal);
        const bool settled =
            gap - radii > pair->limit ||
            upper - gap <= pair->tolerance + pair->relative_tolerance * max_double(gap - radii, 0);
        if (settled || gap > best.distance) {
            best.distance = gap;
            best.normal = normal;
        }
        if (settled) break;

        simplex_add(simplex, lowest, on_a);
        const dvec_t nearest = simplex_reduce(simplex);
        const double distance = dvec_length(nearest);
        if (distance <= pair->tolerance || simplex->count > DIM) return false;
        stalls += distance >= upper;
        upper = min_double(upper, distance);
        normal = dvec_scale(nearest, 1 / distance);
    }
    best.point = simplex_source(simplex);
    *separation = best;
    return best.distance > 0;
}
