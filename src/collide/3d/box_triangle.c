// The closest points of a triangle and a box, by the separating axis test (SAT) on their thirteen axes.
//
// The widest gap along any axis is a lower bound on the distance, and is minus the depth where the two
// overlap. If the features on either side of that gap face each other, the gap is the distance too. Otherwise
// a vertex is nearest to an edge or a vertex, and that case is left to GJK. Everything is in the box's frame.
#include "collide/facet.h"
#include "geometry/queries/trimesh_queries.h"

#define MAX_CORNER_DISTANCE                                                                                  \
    32.0F // in the box's least half extent; floats are too coarse for a farther corner
#define MIN_SINE_SQ 1e-6F

typedef struct axis_search {
    vec_t corners[3], half;
    vec_t normal; // from the triangle to the box
    float gap;
    int box_axis, edge; // the box's axis and the triangle's edge that gave the normal, or -1
} axis_search_t;

FORCE_INLINE void try_axis(axis_search_t *search, vec_t axis, float low, float high, int box_axis, int edge) {
    const float reach = vec_dot(vec_abs(axis), search->half);
    const float scale = 1 / vec_length(axis);
    const float gap = (max_float(low, -high) - reach) * scale;
    if (gap <= search->gap) return;
    search->normal = vec_scale(axis, low > -high ? -scale : scale);
    search->gap = gap;
    search->box_axis = box_axis;
    search->edge = edge;
}

FORCE_INLINE vec_t cross_with_axis(int axis, vec_t v) {
    return axis == 0 ? (vec_t){0, -v.z, v.y} : axis == 1 ? (vec_t){v.z, 0, -v.x} : (vec_t){-v.y, v.x, 0};
}

static void try_axes(axis_search_t *search, vec_t normal) {
    const vec_t *corners = search->corners;
    const vec_t low = vec_min(vec_min(corners[0], corners[1]), corners[2]);
    const vec_t high = vec_max(vec_max(corners[0], corners[1]), corners[2]);
    const float height = vec_dot(normal, corners[0]);
    try_axis(search, normal, height, height, -1, -1);
    FOR_EACH_AXIS try_axis(search, vec_axis(axis), vec_at(low, axis), vec_at(high, axis), axis, -1);
    for (int edge = 0; edge < 3; ++edge) {
        const vec_t along = vec_sub(corners[(edge + 1) % 3], corners[edge]);
        FOR_EACH_AXIS {
            const vec_t across = cross_with_axis(axis, along);
            if (vec_length_sq(across) <= MIN_SINE_SQ * vec_length_sq(along)) continue;
            const float on_edge = vec_dot(across, corners[edge]);
            const float opposite = vec_dot(across, corners[(edge + 2) % 3]);
            try_axis(search, across, min_float(on_edge, opposite), max_float(on_edge, opposite), axis, edge);
        }
    }
}

static vec_t nearest_vertex(const axis_search_t *search) {
    const vec_t normal = search->normal;
    const vec_t half = search->half;
    return (vec_t){copysignf(half.x, -normal.x), copysignf(half.y, -normal.y), copysignf(half.z, -normal.z)};
}

static int top_corner(const axis_search_t *search) {
    int top = 0;
    for (int i = 1; i < 3; ++i)
        top = vec_dot(search->normal, vec_sub(search->corners[i], search->corners[top])) > 0 ? i : top;
    return top;
}

// ---- Each of these gives the closest point on the triangle, and returns whether the features face each
// other.

static bool closest_on_triangle_face(const axis_search_t *search, vec_t *point) {
    *point = vec_add_scaled(nearest_vertex(search), search->normal, -search->gap);
    int left_count = 0;
    for (int i = 0; i < 3; ++i) {
        const vec_t along = vec_sub(search->corners[(i + 1) % 3], search->corners[i]);
        left_count += vec_dot(search->normal, vec_cross(along, vec_sub(*point, search->corners[i]))) > 0;
    }
    return left_count % 3 == 0;
}

static bool closest_on_box_face(const axis_search_t *search, vec_t *point) {
    *point = search->corners[top_corner(search)];
    const vec_t beyond = vec_sub(vec_abs(*point), search->half);
    return max_float(vec_at(beyond, (search->box_axis + 1) % 3),
                     vec_at(beyond, (search->box_axis + 2) % 3)) <= 0;
}

// The closest point is where the triangle's edge crosses the plane that holds the box's edge and the normal.
static bool closest_on_edges(const axis_search_t *search, vec_t *point) {
    const vec_t start = search->corners[search->edge];
    const vec_t along = vec_sub(search->corners[(search->edge + 1) % 3], start);
    const vec_t side = cross_with_axis(search->box_axis, search->normal);
    const float share = vec_dot(side, vec_sub(nearest_vertex(search), start)) / vec_dot(side, along);
    *point = vec_add_scaled(start, along, share);
    return top_corner(search) != (search->edge + 2) % 3 && share >= 0 && share <= 1 &&
           fabsf(vec_at(*point, search->box_axis)) <= vec_at(search->half, search->box_axis);
}

static bool find_by_axes(const facet_pair_t *facet_pair, closest_t *closest) {
    const basis_t basis = rot_to_basis(facet_pair->pair.b_in_a.rotation);
    axis_search_t search = {.half = facet_pair->pair.b->half, .gap = -FLT_MAX};
    float reach = 0;
    for (int i = 0; i < 3; ++i) {
        search.corners[i] = basis_unapply(&basis, facet_pair->facet.corners[i]);
        reach = max_float(reach, vec_largest(vec_abs(search.corners[i])));
    }
    if (reach > MAX_CORNER_DISTANCE * vec_smallest(search.half)) return false;
    try_axes(&search, basis_unapply(&basis, facet_pair->facet.normal));
    vec_t point;
    if (!(search.edge >= 0       ? closest_on_edges(&search, &point)
          : search.box_axis >= 0 ? closest_on_box_face(&search, &point)
                                 : closest_on_triangle_face(&search, &point)))
        return false;
    closest->normal = basis_apply(&basis, search.normal);
    closest->distance = search.gap;
    closest->point_a = basis_apply(&basis, point);
    closest->point_b = vec_add_scaled(closest->point_a, closest->normal, search.gap);
    return true;
}

closest_t facet_find_closest(const facet_pair_t *facet_pair, float limit) {
    closest_t closest;
    if (facet_pair->pair.b->type == ED_GEOMETRY_BOX && find_by_axes(facet_pair, &closest)) return closest;
    return facet_distance_within(&facet_pair->facet, facet_pair->pair.b,
                                 (transform_t){vec_splat(0), facet_pair->pair.b_in_a.rotation},
                                 facet_pair->up, limit);
}
