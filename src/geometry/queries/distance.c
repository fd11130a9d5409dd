// The signed distance between two forms: a closed form where there is a simple one, and else a search.
#include "geometry/convex/pair.h"
#include "geometry/decompose/concave.h"

static bool has_closed_form(const geometry_t *a, const geometry_t *b) {
    return a->type == ED_GEOMETRY_PLANE || (b->type == ED_GEOMETRY_SPHERE && a->type != ED_GEOMETRY_HULL);
}

static separation_t closed_form(const geometry_t *a, const geometry_t *b, const frame_t *b_in_a,
                                uint32_t *hint) {
    if (b->type == ED_GEOMETRY_SPHERE) return point_separation(a, b_in_a->origin);
    const dvec_t down = frame_unturn(b_in_a, dvec_on_axis(AXIS_Y, -1));
    return point_separation(a, frame_apply(b_in_a, core_support(b, down, hint)));
}

static separation_t swapped_closed_form(pair_t *pair) {
    const frame_t a_in_b = frame_inverse(&pair->b_in_a);
    const separation_t found = closed_form(pair->b, pair->a, &a_in_b, &pair->hint_a);
    return (separation_t){
        frame_apply(&pair->b_in_a, dvec_add_scaled(found.point, found.normal, found.distance)),
        dvec_neg(frame_turn(&pair->b_in_a, found.normal)), found.distance};
}

// Seen along a's axis, a is a point, which gives the nearest point of b's line. Clamping that to b,
// projecting it onto a and projecting back finds the nearest points of the segments.
static separation_t between_segments(const pair_t *pair) {
    const double half_a = (double)pair->a->half.y;
    const double half_b = (double)pair->b->half.y;
    const dvec_t center = pair->b_in_a.origin;
    const dvec_t axis = pair->b_in_a.axes[AXIS_Y];
    const double sine_sq = dvec_length_sq(dvec_radial(axis));
    const double on_line = sine_sq > NO_LENGTH_SQ ? -dvec_dot(dvec_radial(axis), center) / sine_sq : 0;
    const double y = center.at[AXIS_Y] + axis.at[AXIS_Y] * clamp_double(on_line, -half_b, half_b);
    const dvec_t on_a = dvec_on_axis(AXIS_Y, clamp_double(y, -half_a, half_a));
    const double along_b = clamp_double(dvec_dot(dvec_sub(on_a, center), axis), -half_b, half_b);
    return point_separation(pair->a, dvec_add_scaled(center, axis, along_b));
}

static separation_t core_separation(pair_t *pair) {
    if (has_closed_form(pair->a, pair->b)) return closed_form(pair->a, pair->b, &pair->b_in_a, &pair->hint_b);
    if (has_closed_form(pair->b, pair->a)) return swapped_closed_form(pair);
    separation_t found;
    if (pair->a->type == ED_GEOMETRY_CAPSULE && pair->b->type == ED_GEOMETRY_CAPSULE) {
        found = between_segments(pair);
        if (found.distance > pair->tolerance)
            return found; // segments that cross have no direction between them
    }
    simplex_t simplex;
    return pair_search(pair, &simplex, &found) ? found : pair_penetration(pair, &simplex);
}

separation_t pair_separation(pair_t *pair) {
    separation_t found = core_separation(pair);
    pair->guess = found.normal;
    found.point = dvec_add_scaled(found.point, found.normal, (double)pair->a->radius);
    found.distance -= (double)pair->a->radius + (double)pair->b->radius;
    return found;
}

static closest_t between_spheres(float radius_a, float radius_b, vec_t center) {
    const vec_t normal = vec_normalize_or(center, vec_axis(AXIS_Y));
    return (closest_t){vec_scale(normal, radius_a), vec_add_scaled(center, normal, -radius_b), normal,
                       vec_length(center) - (radius_a + radius_b)};
}

static closest_t to_level(const geometry_t *a, const geometry_t *level, transform_t b_in_a) {
    const closest_t closest = trimesh_distance(level, a, transform_inverse(b_in_a));
    return (closest_t){transform_apply(b_in_a, closest.point_b), transform_apply(b_in_a, closest.point_a),
                       vec_neg(rot_apply(b_in_a.rotation, closest.normal)), closest.distance};
}

closest_t geometry_distance(const geometry_t *a, const geometry_t *b, transform_t b_in_a) {
    if (concave_of(a) || concave_of(b)) return concave_distance(a, b, b_in_a);
    if (a->type == ED_GEOMETRY_MESH) return trimesh_distance(a, b, b_in_a);
    if (b->type == ED_GEOMETRY_MESH) return to_level(a, b, b_in_a);
    if (a->type == ED_GEOMETRY_SPHERE && b->type == ED_GEOMETRY_SPHERE)
        return between_spheres(a->radius, b->radius, b_in_a.position);
    pair_t pair = pair_make(a, b, frame_from(b_in_a));
    const separation_t found = pair_separation(&pair);
    return (closest_t){dvec_round(found.point),
                       dvec_round(dvec_add_scaled(found.point, found.normal, found.distance)),
                       dvec_round(found.normal), (float)found.distance};
}
