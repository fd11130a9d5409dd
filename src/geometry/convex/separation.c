// The signed distance of a convex pair: in closed form where there is a simple one, and otherwise by GJK and
// EPA.
#include "geometry/convex/pair.h"

static bool has_closed_form(const geometry_t *a, const geometry_t *b) {
    return a->type == ED_GEOMETRY_PLANE || (b->type == ED_GEOMETRY_SPHERE && a->type != ED_GEOMETRY_HULL);
}

static separation_t closed_form(const geometry_t *a, const geometry_t *b, const frame_t *b_in_a,
                                uint32_t *hint) {
    if (b->type == ED_GEOMETRY_SPHERE) return point_separation(a, b_in_a->origin);
    const dvec_t down = frame_unrotate(b_in_a, dvec_on_axis(AXIS_Y, -1));
    return point_separation(a, frame_apply(b_in_a, core_support(b, down, hint)));
}

static separation_t swapped_closed_form(pair_t *pair) {
    const frame_t a_in_b = frame_inverse(&pair->b_in_a);
    const separation_t found = closed_form(pair->b, pair->a, &a_in_b, &pair->hint_a);
    return (separation_t){
        frame_apply(&pair->b_in_a, dvec_add_scaled(found.point, found.normal, found.distance)),
        dvec_neg(frame_rotate(&pair->b_in_a, found.normal)), found.distance};
}

// The closest points of two capsules' segments. Seen along a's axis, a is a point, which gives the nearest
// point of b's line. That is clamped to b, projected onto a and projected back.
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
    return pair_gjk(pair, &simplex, &found) ? found : pair_epa(pair, &simplex);
}

separation_t pair_separation(pair_t *pair) {
    separation_t found = core_separation(pair);
    pair->normal_guess = found.normal;
    found.point = dvec_add_scaled(found.point, found.normal, (double)pair->a->radius);
    found.distance -= (double)pair->a->radius + (double)pair->b->radius;
    return found;
}
