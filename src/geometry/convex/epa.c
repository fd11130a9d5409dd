// The penetration depth of two overlapping cores, by van den Bergen's expanding polytope algorithm (EPA).
//
// A polytope grows inside the Minkowski difference, always at its facet nearest the origin, until that facet
// is on the surface. Storage is fixed. If it runs out, as it can deep inside round shapes, or if rounding
// spoils the polytope, a descent from the best direction so far finishes the search.
#include "geometry/convex/pair.h"

enum { MAX_VERTICES = 128, MAX_FACETS = (DIM - 1) * MAX_VERTICES, MAX_EDGES = 128, MAX_DESCENTS = 12 };

typedef struct facet {
    dvec_t normal;         // inward, which is from a towards b
    double depth;          // of the origin behind the facet
    uint8_t vertices[DIM]; // in rising order
} facet_t;

typedef struct polytope {
    dvec_t points[MAX_VERTICES];
    dvec_t sources[MAX_VERTICES];
    facet_t facets[MAX_FACETS];
    dvec_t inside;
    int vertex_count, facet_count;
} polytope_t;

// The edges round the hole that removed facets leave. An edge is a facet less one vertex, packed a byte to a
// vertex.
typedef struct horizon {
    uint32_t edges[MAX_EDGES];
    int count;
} horizon_t;

// A unit direction at right angles to a simplex that is not yet solid.
static dvec_t direction_off(const simplex_t *simplex) {
    if (simplex->count == 1) return dvec_on_axis(AXIS_Y, 1);
    if (simplex->count == DIM)
        return dvec_normalize_or(facet_normal(simplex->points), dvec_on_axis(AXIS_X, 1));
    const dvec_t side = dvec_normalize_or(dvec_sub(simplex->points[1], simplex->points[0]), dvec_zero());
    const dvec_t across = dvec_on_axis(fabs(side.at[AXIS_X]) < fabs(side.at[AXIS_Y]) ? AXIS_X : AXIS_Y, 1);
    return dvec_normalize_or(dvec_reject(across, side), across);
}

// Adds vertices until the simplex is solid. Returns false if it finds a direction along which the cores only
// touch, which is then the answer. A flat Minkowski difference always has one.
static bool inflate(pair_t *pair, simplex_t *simplex, separation_t *touch) {
    touch->point = simplex_source(simplex);
    while (simplex->count <= DIM) {
        const dvec_t direction = direction_off(simplex);
        const dvec_t normals[2] = {direction, dvec_neg(direction)};
        dvec_t points[2];
        dvec_t sources[2];
        double gaps[2];
        for (int side = 0; side < 2; ++side) {
            points[side] = pair_support(pair, normals[side], &sources[side]);
            gaps[side] = dvec_dot(points[side], normals[side]);
        }
        const int shallow = gaps[1] > gaps[0];
        touch->normal = normals[shallow];
        touch->distance = gaps[shallow];
        if (gaps[shallow] >= -2 * pair->tolerance) return false;
        simplex_add(simplex, points[1 - shallow], sources[1 - shallow]);
    }
    return true;
}

static bool add_facet(polytope_t *polytope, uint32_t edge, int last) {
    if (polytope->facet_count == MAX_FACETS) return false;
    facet_t *facet = &polytope->facets[polytope->facet_count++];
    dvec_t corners[DIM];
    for (int i = 0; i < DIM; ++i) {
        facet->vertices[i] = (uint8_t)(i == DIM - 1 ? (uint32_t)last : edge >> (8 * i));
        corners[i] = polytope->points[facet->vertices[i]];
    }
    const dvec_t normal = facet_normal(corners);
    const double length_sq = dvec_length_sq(normal);
    if (length_sq <= NO_LENGTH_SQ) return false;
    const double side = dvec_dot(normal, dvec_sub(polytope->inside, corners[0]));
    facet->normal = dvec_scale(normal, copysign(1 / sqrt(length_sq), side));
    facet->depth = -dvec_dot(facet->normal, corners[0]);
    return true;
}

static uint32_t edge_without(const uint8_t vertices[DIM], int left_out) {
    uint32_t edge = 0;
    for (int i = DIM - 1; i >= 0; --i)
        if (i != left_out) edge = edge << 8U | vertices[i];
    return edge;
}

// Adds an edge to the horizon. An edge between two removed facets comes twice, and cancels.
static bool toggle_edge(horizon_t *horizon, uint32_t edge) {
    for (int i = 0; i < horizon->count; ++i) {
        if (horizon->edges[i] != edge) continue;
        horizon->edges[i] = horizon->edges[--horizon->count];
        return true;
    }
    if (horizon->count == MAX_EDGES) return false;
    horizon->edges[horizon->count++] = edge;
    return true;
}

static bool start_polytope(polytope_t *polytope, const simplex_t *simplex) {
    ASSERT(simplex->count == DIM + 1);
    polytope->inside = dvec_zero();
    polytope->vertex_count = DIM + 1;
    polytope->facet_count = 0;
    for (int i = 0; i <= DIM; ++i) {
        polytope->points[i] = simplex->points[i];
        polytope->sources[i] = simplex->sources[i];
        polytope->inside = dvec_add_scaled(polytope->inside, simplex->points[i], 1.0 / (DIM + 1));
    }
    uint8_t base[DIM];
    for (int i = 0; i < DIM; ++i)
        base[i] = (uint8_t)i;
    for (int i = 0; i < DIM; ++i)
        if (!add_facet(polytope, edge_without(base, i), DIM)) return false;
    return add_facet(polytope, edge_without(base, DIM - 1), DIM - 1);
}

// Replaces the facets that the point is more than `slack` outside by a fan from the point.
static bool expand(polytope_t *polytope, dvec_t point, dvec_t source, double slack) {
    if (polytope->vertex_count == MAX_VERTICES) return false;
    const int vertex = polytope->vertex_count++;
    polytope->points[vertex] = point;
    polytope->sources[vertex] = source;
    horizon_t horizon;
    horizon.count = 0;
    for (int i = polytope->facet_count - 1; i >= 0; --i) {
        facet_t *facet = &polytope->facets[i];
        if (dvec_dot(facet->normal, point) + facet->depth >= -slack) continue;
        for (int k = 0; k < DIM; ++k)
            if (!toggle_edge(&horizon, edge_without(facet->vertices, k))) return false;
        *facet = polytope->facets[--polytope->facet_count];
    }
    for (int i = 0; i < horizon.count; ++i)
        if (!add_facet(polytope, horizon.edges[i], vertex)) return false;
    return horizon.count > 0;
}

static const facet_t *shallowest_facet(const polytope_t *polytope) {
    ASSERT(polytope->facet_count > 0);
    int best = 0;
    for (int i = 1; i < polytope->facet_count; ++i)
        if (polytope->facets[i].depth < polytope->facets[best].depth) best = i;
    return &polytope->facets[best];
}

// Finds the witness point on a, which lies under the origin's projection. One face of the Minkowski
// difference may be split into several facets of the same depth, and only one of them contains the
// projection.
static bool find_witness(const polytope_t *polytope, double tolerance, separation_t *best) {
    const dvec_t foot = dvec_scale(best->normal, best->distance);
    for (int i = 0; i < polytope->facet_count; ++i) {
        const facet_t *facet = &polytope->facets[i];
        if (facet->depth > tolerance - best->distance) continue;
        simplex_t simplex;
        simplex.count = 0;
        for (int k = 0; k < DIM; ++k)
            simplex_add(&simplex, dvec_sub(polytope->points[facet->vertices[k]], foot),
                        polytope->sources[facet->vertices[k]]);
        if (dvec_length(simplex_reduce(&simplex)) > 100 * tolerance) continue;
        best->point = simplex_source(&simplex);
        return true;
    }
    return false;
}

// Runs EPA, and returns whether it converged. Either way `best` has the greatest separation that was seen.
static bool grow(pair_t *pair, polytope_t *polytope, separation_t *best) {
    const double tolerance = 4 * pair->tolerance;
    for (;;) {
        const facet_t *facet = shallowest_facet(polytope);
        dvec_t on_a;
        const dvec_t lowest = pair_support(pair, facet->normal, &on_a);
        const double gap = dvec_dot(lowest, facet->normal);
        if (gap >= best->distance) *best = (separation_t){on_a, facet->normal, gap};
        if (-best->distance - facet->depth <= tolerance) return find_witness(polytope, tolerance, best);
        if (!expand(polytope, lowest, on_a, pair->tolerance / 16)) return false;
    }
}

// Moves b just clear along the best normal and asks GJK for a new normal, repeatedly. The separation never
// falls.
static separation_t descend(const pair_t *pair, separation_t best) {
    const double clearance = 1e-3 * pair->size + 100 * pair->tolerance;
    pair_t lifted = *pair;
    lifted.relative_tolerance = 0;
    for (int i = 0; i < MAX_DESCENTS; ++i) {
        const dvec_t lift = dvec_scale(best.normal, clearance - best.distance);
        lifted.b_in_a.origin = dvec_add(pair->b_in_a.origin, lift);
        lifted.normal_guess = best.normal;
        simplex_t simplex;
        separation_t found;
        if (!pair_gjk(&lifted, &simplex, &found)) break;
        found.distance -= dvec_dot(lift, found.normal);
        const double gain = found.distance - best.distance;
        best = found;
        if (gain <= pair->tolerance / 16) break;
    }
    return best;
}

separation_t pair_epa(pair_t *pair, simplex_t *simplex) {
    separation_t best;
    best.normal = dvec_normalize_or(pair->normal_guess, dvec_on_axis(AXIS_Y, 1));
    best.distance = dvec_dot(best.normal, pair_support(pair, best.normal, &best.point));
    separation_t touch;
    if (!inflate(pair, simplex, &touch)) return touch;
    polytope_t polytope;
    if (start_polytope(&polytope, simplex) && grow(pair, &polytope, &best)) return best;
    return descend(pair, best);
}
