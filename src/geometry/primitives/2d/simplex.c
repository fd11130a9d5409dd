// The point of a vertex, segment or triangle that is closest to the origin.
#include "geometry/primitives/simplex.h"

// A vertex's barycentric weight is the signed area that the origin spans with the opposite side. Where that
// is not positive, the origin is beyond the side.
FORCE_INLINE nearest_t nearest_in_triangle(const dvec_t *points) {
    const double areas[3] = {dvec_cross(points[1], points[2]), dvec_cross(points[2], points[0]),
                             dvec_cross(points[0], points[1])};
    const double total = areas[0] + areas[1] + areas[2];
    const bool beyond[2] = {areas[0] * total <= 0, areas[1] * total <= 0};
    if (!beyond[0] && !beyond[1] && areas[2] * total > 0)
        return (nearest_t){dvec_zero(), 0, {areas[0] / total, areas[1] / total, areas[2] / total}};
    if (beyond[0] != beyond[1]) return nearest_on_segment(points, 2, beyond[0] ? 1 : 0);
    nearest_t best = nearest_on_segment(points, 2, 0);
    keep_nearer(&best, nearest_on_segment(points, 2, 1));
    return best;
}

dvec_t simplex_reduce(simplex_t *simplex) {
    ASSERT(simplex->count >= 1 && simplex->count <= DIM + 1);
    nearest_t nearest;
    switch (simplex->count) {
    case 1: nearest = nearest_at_vertex(simplex->points, 0); break;
    case 2: nearest = nearest_on_segment(simplex->points, 1, 0); break;
    default: nearest = nearest_in_triangle(simplex->points); break;
    }
    return simplex_keep(simplex, &nearest);
}
