// How far a hull stands out from a solid.
//
// The distance from the solid changes no faster than the point moves, and the distance from one facet is
// convex. Either can bound it over a patch of the hull, and a patch that neither bounds low enough is halved.
#include "geometry/decompose/decompose.h"

#include DIM_HEADER(geometry/decompose, sampling.h)
#include DIM_HEADER(geometry/primitives, hull_boundary.h)

// The height that is proved is that of the highest sample over this. Nearer to 1, it takes more samples.
#define SAMPLE_SHARE 0.85F

// An estimate passes over patches that may be this many times as high.
#define ESTIMATE_LEEWAY 1.6F

// No point of a triangle is farther from its nearest corner than this share of its longest side.
#define CORNER_REACH 0.58F

// What a search costs, in facets, and how many planes a look for cavities may test.
enum { SEARCH_WORK = 16, CAVITY_WORK = 1 << 22 };

// ---- Points

typedef struct inquiry {
    carving_t *carving;
    vec_t point, translation;
    nearest_t nearest;
    float range, limit;
    int winding;
} inquiry_t;

// From deep in a hollow, all facets are nearly as near, so there the search is content with less.
static float take_if_nearer(void *context, trimesh_facet_t *facet) {
    inquiry_t *inquiry = context;
    const dvec_t way = offset_to_facet(facet->corners, inquiry->point);
    --inquiry->carving->work_left;
    if (dvec_length_sq(way) >= (double)inquiry->nearest.distance * (double)inquiry->nearest.distance)
        return inquiry->limit;
    const float distance = (float)dvec_length(way);
    inquiry->nearest = (nearest_t){vec_add(inquiry->point, dvec_round(way)), distance, facet->index};
    inquiry->limit =
        min_float(distance, max_float(0.9F * distance, inquiry->carving->tolerance)) / inquiry->range;
    return inquiry->limit;
}

nearest_t carving_nearest(carving_t *carving, vec_t point) {
    inquiry_t inquiry = {.carving = carving, .point = point, .nearest.distance = FLT_MAX, .range = 1};
    trimesh_facet_t last;
    trimesh_corners(&carving->solid, carving->last_facet, &last);
    inquiry.range = max_float(take_if_nearer(&inquiry, &last), carving->slack);
    inquiry.limit = 1;
    trimesh_nearby(&carving->solid, (aabb_t){point, point}, inquiry.range, 1, take_if_nearer, &inquiry);
    carving->last_facet = inquiry.nearest.facet;
    carving->work_left -= SEARCH_WORK;
    return inquiry.nearest;
}

static float count_crossing(void *context, trimesh_facet_t *facet) {
    inquiry_t *inquiry = context;
    cast_hit_t hit;
    --inquiry->carving->work_left;
    if (facet_raycast(&inquiry->carving->solid, facet, inquiry->point, inquiry->translation, 1, true, &hit))
        inquiry->winding += vec_dot(facet->normal, inquiry->translation) > 0 ? 1 : -1;
    return 1;
}

// A ray from inside leaves more often than it enters. It goes askew, so as to meet no ridge.
bool carving_contains(carving_t *carving, vec_t point) {
    static const float askew[3] = {0.2713F, 1, 0.1597F};
    const aabb_t bounds = carving->solid.mesh->bounds;
    inquiry_t inquiry = {.carving = carving,
                         .point = point,
                         .translation = vec_scale(vec_load(askew), 2 * (bounds.high.y - bounds.low.y))};
    trimesh_trace(&carving->solid, point, inquiry.translation, 1, count_crossing, &inquiry);
    carving->work_left -= SEARCH_WORK;
    return inquiry.winding > 0;
}

// ---- Hulls

typedef struct gauge {
    carving_t *carving;
    const hull_t *hull;
    bulge_t bulge;
    float enough;           // it stops above this height
    float leeway;           // once it is above the tolerance
    const hull_t *known[2]; // that keep the tolerance, or null
    float width;            // of the facet at hand
    uint32_t stride;        // between the facets that are tried for cavities
} gauge_t;

// A patch that is no higher than this needs no more samples.
static float bar_of(const gauge_t *gauge) {
    return gauge->bulge.height * (gauge->bulge.height > gauge->carving->tolerance ? gauge->leeway : 1);
}

// Raises the bulge to a point. Its distance is made negative if it is inside, and far enough for that to
// matter.
static nearest_t take_sample(gauge_t *gauge, vec_t point) {
    nearest_t nearest = carving_nearest(gauge->carving, point);
    if (nearest.distance <= SAMPLE_SHARE * gauge->bulge.height) return nearest;
    if (carving_contains(gauge->carving, point)) {
        nearest.distance = -nearest.distance;
    } else {
        gauge->bulge = (bulge_t){nearest.distance / SAMPLE_SHARE, point, gauge->width};
    }
    return nearest;
}

static bool is_near_facet(const gauge_t *gauge, const quad_t *quad, uint32_t index) {
    trimesh_facet_t facet;
    trimesh_corners(&gauge->carving->solid, index, &facet);
    for (int i = 0; i < 4; ++i) {
        if (dvec_length(offset_to_facet(facet.corners, quad->corners[i])) > (double)bar_of(gauge))
            return false;
    }
    return true;
}

static void gauge_quad(gauge_t *gauge, const quad_t *quad) {
    if (gauge->bulge.height > gauge->enough || is_near_facet(gauge, quad, gauge->carving->last_facet)) return;
    const vec_t middle = middle_of(quad);
    const nearest_t nearest = take_sample(gauge, middle);
    float radius = 0;
    for (int i = 0; i < 4; ++i)
        radius = max_float(radius, vec_length(vec_sub(quad->corners[i], middle)));
    if (nearest.distance + radius <= bar_of(gauge) || is_near_facet(gauge, quad, nearest.facet)) return;
    if (gauge->carving->work_left <= 0) {
        gauge->bulge.height = nearest.distance + radius;
        return;
    }
    const int step =
        span_of(quad, 0, 2) + span_of(quad, 1, 3) >= span_of(quad, 0, 1) + span_of(quad, 2, 3) ? 2 : 1;
    quad_t halves[2] = {*quad, *quad};
    for (int low = 0; low < 4 - step; low += 3 - step) {
        halves[0].corners[low + step] = halves[1].corners[low] =
            vec_lerp(quad->corners[low], quad->corners[low + step], 0.5F);
    }
    gauge_quad(gauge, &halves[0]);
    gauge_quad(gauge, &halves[1]);
}

static bool is_known(const gauge_t *gauge, const vec_t corners[DIM]) {
    bool is_held = false;
    for (int i = 0; i < 2 && gauge->known[i] && !is_held; ++i) {
        is_held = true;
        FOR_EACH_AXIS is_held =
            is_held && hull_contains(gauge->known[i], corners[axis], gauge->carving->slack);
    }
    return is_held;
}

// A hull's corners are in the solid, so a small facet needs no sample.
static void gauge_boundary(gauge_t *gauge, bool middles_only) {
    for (uint32_t i = 0; i < hull_boundary_count(gauge->hull) && gauge->bulge.height <= gauge->enough; ++i) {
        vec_t corners[DIM];
        if (!hull_boundary_facet(gauge->hull, i, corners)) continue;
        const quad_t quad = quad_of(corners);
        gauge->width = max_float(span_of(&quad, 0, 2), span_of(&quad, 1, 3));
        if (CORNER_REACH * gauge->width <= (middles_only ? 2 * gauge->bulge.height : bar_of(gauge)) ||
            is_known(gauge, corners))
            continue;
        if (gauge->carving->work_left <= 0) {
            gauge->bulge.height = CORNER_REACH * gauge->width;
        } else if (middles_only) {
            take_sample(gauge, middle_of(&quad));
        } else {
            gauge_quad(gauge, &quad);
        }
    }
}

// A cavity does not show on the boundary. It has facets that fold inwards, with air over them that is in the
// hull.
static float gauge_cavity(void *context, trimesh_facet_t *facet) {
    gauge_t *gauge = context;
    const int16_t *edge_angles = &gauge->carving->solid.mesh->edge_angles[(size_t)DIM * facet->index];
    bool folds_inwards = false;
    FOR_EACH_AXIS folds_inwards |= edge_angles[axis] > 0;
    if (!folds_inwards || facet->index % gauge->stride || gauge->carving->work_left <= 0) return 1;
    trimesh_find_normal(&gauge->carving->solid, facet);
    const quad_t quad = quad_of(facet->corners);
    gauge->width = span_of(&quad, 0, 2);
    for (float before = 0; gauge->bulge.height > before && gauge->bulge.height <= gauge->enough;) {
        before = gauge->bulge.height;
        const vec_t over = vec_add_scaled(middle_of(&quad), facet->normal, 1.5F * before);
        if (hull_contains(gauge->hull, over, 0)) take_sample(gauge, over);
        if (gauge->bulge.height < 1.2F * before) break;
    }
    return 1;
}

// The middles of the large facets come first: the higher the bulge is, the sooner a patch is bounded.
static bulge_t gauge_cell(gauge_t gauge, const cell_t *cell) {
    carving_t *carving = gauge.carving;
    gauge.hull = cell->hull;
    gauge.bulge = (bulge_t){carving->tolerance, cell->hull->centroid, cell->hull->outer_radius};
    gauge.stride =
        (uint32_t)((uint64_t)carving->solid.mesh->facet_count * cell->hull->vertex_count / CAVITY_WORK + 1);
    gauge_boundary(&gauge, true);
    gauge_boundary(&gauge, false);
    if (gauge.bulge.height <= carving->tolerance)
        trimesh_overlap(&carving->solid, cell->box, gauge_cavity, &gauge);
    return gauge.bulge;
}

bulge_t carving_gauge(carving_t *carving, const cell_t *cell, bool proved) {
    return gauge_cell(
        (gauge_t){.carving = carving, .enough = FLT_MAX, .leeway = proved ? 1 : ESTIMATE_LEEWAY}, cell);
}

bool carving_union_fits(carving_t *carving, const cell_t *both, const hull_t *a, const hull_t *b) {
    const gauge_t gauge = {.carving = carving, .enough = carving->tolerance, .leeway = 1, .known = {a, b}};
    return gauge_cell(gauge, both).height <= carving->tolerance;
}
