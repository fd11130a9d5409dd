// Measuring concavity: how far a hull's boundary stands out from the solid.
//
// The method is branch and bound. The distance from the solid is 1-Lipschitz, and the distance from one facet
// is convex. Either fact can bound the distance over a patch of the hull, and a patch that neither bounds low
// enough is halved.
#include "geometry/decompose/decompose.h"

#include DIM_HEADER(geometry/decompose, sampling.h)
#include DIM_HEADER(geometry/primitives, hull_boundary.h)

// The proved height is that of the highest sample divided by this. Nearer to 1, the proof takes more samples.
#define SAMPLE_FRACTION 0.85F

// An estimate skips patches that may be this many times as high as the result.
#define ESTIMATE_FACTOR 1.6F

// No point of a triangle is farther from its nearest corner than this fraction of its longest side.
#define CORNER_REACH 0.58F

// The cost of a BVH search, in facets, and how many planes the search for cavities may test.
enum { SEARCH_WORK = 16, CAVITY_WORK = 1 << 22 };

// ---- Points

typedef struct point_query {
    decomposer_t *decomposer;
    vec_t point, translation;
    surface_point_t nearest;
    float range, limit;
    int winding;
} point_query_t;

// From deep in a concavity all facets are nearly as near, so beyond the tolerance the search skips those that
// are under a tenth nearer.
static float take_if_nearer(void *context, trimesh_facet_t *facet) {
    point_query_t *query = context;
    const dvec_t offset = offset_to_facet(facet->corners, query->point);
    --query->decomposer->work_left;
    if (dvec_length_sq(offset) >= (double)query->nearest.distance * (double)query->nearest.distance)
        return query->limit;
    const float distance = (float)dvec_length(offset);
    query->nearest = (surface_point_t){vec_add(query->point, dvec_round(offset)), distance, facet->index};
    query->limit =
        min_float(distance, max_float(0.9F * distance, query->decomposer->tolerance)) / query->range;
    return query->limit;
}

surface_point_t decompose_closest_point(decomposer_t *decomposer, vec_t point) {
    point_query_t query = {.decomposer = decomposer, .point = point, .nearest.distance = FLT_MAX, .range = 1};
    trimesh_facet_t last;
    trimesh_corners(&decomposer->solid, decomposer->last_facet, &last);
    query.range = max_float(take_if_nearer(&query, &last), decomposer->slack);
    query.limit = 1;
    trimesh_nearby(&decomposer->solid, (aabb_t){point, point}, query.range, 1, take_if_nearer, &query);
    decomposer->last_facet = query.nearest.facet;
    decomposer->work_left -= SEARCH_WORK;
    return query.nearest;
}

static float count_crossing(void *context, trimesh_facet_t *facet) {
    point_query_t *query = context;
    cast_hit_t hit;
    --query->decomposer->work_left;
    if (facet_raycast(&query->decomposer->solid, facet, query->point, query->translation, 1, true, &hit))
        query->winding += vec_dot(facet->normal, query->translation) > 0 ? 1 : -1;
    return 1;
}

// The winding number: a ray from inside leaves more often than it enters. The ray is skewed, so as to hit no
// edge.
bool decompose_contains(decomposer_t *decomposer, vec_t point) {
    static const float skew_direction[3] = {0.2713F, 1, 0.1597F};
    const aabb_t bounds = decomposer->solid.mesh->bounds;
    point_query_t query = {.decomposer = decomposer,
                           .point = point,
                           .translation =
                               vec_scale(vec_load(skew_direction), 2 * (bounds.high.y - bounds.low.y))};
    trimesh_trace(&decomposer->solid, point, query.translation, 1, count_crossing, &query);
    decomposer->work_left -= SEARCH_WORK;
    return query.winding > 0;
}

// ---- Hulls

typedef struct measurement {
    decomposer_t *decomposer;
    const hull_t *hull;
    concavity_t concavity;
    float stop_height;      // measuring stops above this height
    float skip_factor;      // on the height, once that is above the tolerance
    const hull_t *known[2]; // hulls that are known to be within the tolerance, or null
    float width;            // of the hull's current facet
    uint32_t stride;        // between the facets that are tried for cavities
} measurement_t;

// A patch that is no higher than this needs no more samples.
static float height_bound(const measurement_t *measurement) {
    return measurement->concavity.height * (measurement->concavity.height > measurement->decomposer->tolerance
                                                ? measurement->skip_factor
                                                : 1);
}

// Raises the concavity to that of a point, and returns the point's nearest on the surface. The distance is
// made negative if the point is inside, and far enough for that to matter.
static surface_point_t take_sample(measurement_t *measurement, vec_t point) {
    surface_point_t nearest = decompose_closest_point(measurement->decomposer, point);
    if (nearest.distance <= SAMPLE_FRACTION * measurement->concavity.height) return nearest;
    if (decompose_contains(measurement->decomposer, point)) {
        nearest.distance = -nearest.distance;
    } else {
        measurement->concavity = (concavity_t){nearest.distance / SAMPLE_FRACTION, point, measurement->width};
    }
    return nearest;
}

static bool is_near_facet(const measurement_t *measurement, const quad_t *quad, uint32_t index) {
    trimesh_facet_t facet;
    trimesh_corners(&measurement->decomposer->solid, index, &facet);
    for (int i = 0; i < 4; ++i) {
        if (dvec_length(offset_to_facet(facet.corners, quad->corners[i])) > (double)height_bound(measurement))
            return false;
    }
    return true;
}

static void measure_quad(measurement_t *measurement, const quad_t *quad) {
    if (measurement->concavity.height > measurement->stop_height ||
        is_near_facet(measurement, quad, measurement->decomposer->last_facet))
        return;
    const vec_t middle = middle_of(quad);
    const surface_point_t nearest = take_sample(measurement, middle);
    float radius = 0;
    for (int i = 0; i < 4; ++i)
        radius = max_float(radius, vec_length(vec_sub(quad->corners[i], middle)));
    if (nearest.distance + radius <= height_bound(measurement) ||
        is_near_facet(measurement, quad, nearest.facet))
        return;
    if (measurement->decomposer->work_left <= 0) {
        measurement->concavity.height = nearest.distance + radius;
        return;
    }
    const int step =
        span_of(quad, 0, 2) + span_of(quad, 1, 3) >= span_of(quad, 0, 1) + span_of(quad, 2, 3) ? 2 : 1;
    quad_t halves[2] = {*quad, *quad};
    for (int low = 0; low < 4 - step; low += 3 - step) {
        halves[0].corners[low + step] = halves[1].corners[low] =
            vec_lerp(quad->corners[low], quad->corners[low + step], 0.5F);
    }
    measure_quad(measurement, &halves[0]);
    measure_quad(measurement, &halves[1]);
}

// Whether a facet of the hull lies within one of the known hulls.
static bool is_known(const measurement_t *measurement, const vec_t corners[DIM]) {
    bool is_contained = false;
    for (int i = 0; i < 2 && measurement->known[i] && !is_contained; ++i) {
        is_contained = true;
        FOR_EACH_AXIS is_contained = is_contained && hull_contains(measurement->known[i], corners[axis],
                                                                   measurement->decomposer->slack);
    }
    return is_contained;
}

// Measures the hull's facets. Their corners are in the solid, so a small facet needs no sample.
static void measure_boundary(measurement_t *measurement, bool middles_only) {
    for (uint32_t i = 0; i < hull_boundary_count(measurement->hull) &&
                         measurement->concavity.height <= measurement->stop_height;
         ++i) {
        vec_t corners[DIM];
        if (!hull_boundary_facet(measurement->hull, i, corners)) continue;
        const quad_t quad = quad_of(corners);
        measurement->width = max_float(span_of(&quad, 0, 2), span_of(&quad, 1, 3));
        if (CORNER_REACH * measurement->width <=
                (middles_only ? 2 * measurement->concavity.height : height_bound(measurement)) ||
            is_known(measurement, corners))
            continue;
        if (measurement->decomposer->work_left <= 0) {
            measurement->concavity.height = CORNER_REACH * measurement->width;
        } else if (middles_only) {
            take_sample(measurement, middle_of(&quad));
        } else {
            measure_quad(measurement, &quad);
        }
    }
}

// An enclosed cavity does not show on the hull's boundary. It is found by sampling above the mesh's facets
// that have a concave edge, at points within the hull.
static float measure_cavity(void *context, trimesh_facet_t *facet) {
    measurement_t *measurement = context;
    const int16_t *edge_angles =
        &measurement->decomposer->solid.mesh->edge_angles[(size_t)DIM * facet->index];
    bool has_concave_edge = false;
    FOR_EACH_AXIS has_concave_edge |= edge_angles[axis] > 0;
    if (!has_concave_edge || facet->index % measurement->stride || measurement->decomposer->work_left <= 0)
        return 1;
    trimesh_find_normal(&measurement->decomposer->solid, facet);
    const quad_t quad = quad_of(facet->corners);
    measurement->width = span_of(&quad, 0, 2);
    for (float before = 0; measurement->concavity.height > before &&
                           measurement->concavity.height <= measurement->stop_height;) {
        before = measurement->concavity.height;
        const vec_t over = vec_add_scaled(middle_of(&quad), facet->normal, 1.5F * before);
        if (hull_contains(measurement->hull, over, 0)) take_sample(measurement, over);
        if (measurement->concavity.height < 1.2F * before) break;
    }
    return 1;
}

// The middles of the large facets come first: the higher the concavity so far, the sooner a patch is bounded.
static concavity_t measure_cell(measurement_t measurement, const cell_t *cell) {
    decomposer_t *decomposer = measurement.decomposer;
    measurement.hull = cell->hull;
    measurement.concavity =
        (concavity_t){decomposer->tolerance, cell->hull->centroid, cell->hull->outer_radius};
    measurement.stride =
        (uint32_t)((uint64_t)decomposer->solid.mesh->facet_count * cell->hull->vertex_count / CAVITY_WORK +
                   1);
    measure_boundary(&measurement, true);
    measure_boundary(&measurement, false);
    if (measurement.concavity.height <= decomposer->tolerance)
        trimesh_overlap(&decomposer->solid, cell->box, measure_cavity, &measurement);
    return measurement.concavity;
}

concavity_t decompose_measure_concavity(decomposer_t *decomposer, const cell_t *cell, bool proved) {
    return measure_cell((measurement_t){.decomposer = decomposer,
                                        .stop_height = FLT_MAX,
                                        .skip_factor = proved ? 1 : ESTIMATE_FACTOR},
                        cell);
}

bool decompose_union_fits(decomposer_t *decomposer, const cell_t *both, const hull_t *a, const hull_t *b) {
    const measurement_t measurement = {
        .decomposer = decomposer, .stop_height = decomposer->tolerance, .skip_factor = 1, .known = {a, b}};
    return measure_cell(measurement, both).height <= decomposer->tolerance;
}
