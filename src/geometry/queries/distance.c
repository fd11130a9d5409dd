// The signed distance and closest points of two geometries of any type.
#include "geometry/convex/pair.h"
#include "geometry/queries/concave_queries.h"
#include "geometry/queries/trimesh_queries.h"

static closest_t between_spheres(float radius_a, float radius_b, vec_t center) {
    const vec_t normal = vec_normalize_or(center, vec_axis(AXIS_Y));
    return (closest_t){vec_scale(normal, radius_a), vec_add_scaled(center, normal, -radius_b), normal,
                       vec_length(center) - (radius_a + radius_b)};
}

static closest_t distance_to_trimesh(const geometry_t *a, const geometry_t *trimesh, transform_t b_in_a) {
    const closest_t closest = trimesh_distance(trimesh, a, transform_inverse(b_in_a));
    return (closest_t){transform_apply(b_in_a, closest.point_b), transform_apply(b_in_a, closest.point_a),
                       vec_neg(rot_apply(b_in_a.rotation, closest.normal)), closest.distance};
}

FORCE_INLINE closest_t closest_points(pair_t *pair) {
    const separation_t found = pair_separation(pair);
    return (closest_t){dvec_round(found.point),
                       dvec_round(dvec_add_scaled(found.point, found.normal, found.distance)),
                       dvec_round(found.normal), (float)found.distance};
}

closest_t geometry_distance(const geometry_t *a, const geometry_t *b, transform_t b_in_a) {
    if (concave_of(a) || concave_of(b)) return concave_distance(a, b, b_in_a);
    if (a->type == ED_GEOMETRY_MESH) return trimesh_distance(a, b, b_in_a);
    if (b->type == ED_GEOMETRY_MESH) return distance_to_trimesh(a, b, b_in_a);
    if (a->type == ED_GEOMETRY_SPHERE && b->type == ED_GEOMETRY_SPHERE)
        return between_spheres(a->radius, b->radius, b_in_a.position);
    pair_t pair = pair_make(a, b, frame_from(b_in_a));
    return closest_points(&pair);
}

closest_t facet_distance_within(const trimesh_facet_t *facet, const geometry_t *b, transform_t b_in_a,
                                vec_t guess, float limit) {
    if (concave_of(b)) return facet_distance(facet, b, b_in_a);
    facet_convex_t convex;
    facet_convex_init(&convex, facet);
    b_in_a.position = vec_sub(b_in_a.position, facet->corners[0]);
    pair_t pair = pair_make(&convex.geometry, b, frame_from(b_in_a));
    pair.normal_guess = dvec_from(guess);
    pair.limit = (double)limit;
    closest_t closest = closest_points(&pair);
    closest.point_a = vec_add(closest.point_a, facet->corners[0]);
    closest.point_b = vec_add(closest.point_b, facet->corners[0]);
    return closest;
}
