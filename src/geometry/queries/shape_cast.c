// Shape casts: a convex geometry that moves in a straight line against another.
//
// The distance is convex in time, so Newton's method, which here moves b up to the separating plane, never
// passes the first contact, and reaches a flat face in one step. This is conservative advancement without
// rotation. Each step aims to stop a thin skin short, where the normal is still well defined.
#include "geometry/convex/pair.h"
#include "geometry/queries/concave_queries.h"
#include "geometry/queries/trimesh_queries.h"

enum { MAX_CAST_STEPS = 64 };

// Motion at less than this angle to a surface is parallel to it, as far as float rotations can tell.
#define GRAZING 1e-6

// The penetration that rounding b's pose to floats can cause.
static double pose_rounding(const pair_t *pair, const separation_t *found) {
    const dvec_t origin = pair->b_in_a.origin;
    const double lengths = dvec_length(origin) + dvec_length(dvec_sub(found->point, origin));
    return 4 * (double)FLT_EPSILON * lengths + 4 * pair->tolerance;
}

// Fills the hit. The fraction is rounded down by enough that the caller's own float sum does not pass the
// surface.
static cast_result_t report(const separation_t *found, double t, float max_fraction, cast_hit_t *hit) {
    if (t > (double)FLT_MAX) return CAST_MISS;
    const float fraction = round_down(t * (1 - (double)FLT_EPSILON));
    if (fraction > max_fraction) return CAST_MISS;
    *hit = (cast_hit_t){dvec_round(found->point), dvec_round(found->normal), fraction};
    return CAST_HIT;
}

cast_result_t geometry_cast(const geometry_t *a, const geometry_t *b, transform_t b_in_a, vec_t translation,
                            float max_fraction, cast_hit_t *hit) {
    if (concave_of(a) || concave_of(b)) return concave_cast(a, b, b_in_a, translation, max_fraction, hit);
    if (a->type == ED_GEOMETRY_MESH) return trimesh_shape_cast(a, b, b_in_a, translation, max_fraction, hit);
    pair_t pair = pair_make(a, b, frame_from(b_in_a));
    pair.relative_tolerance = 0.05;
    const dvec_t start = pair.b_in_a.origin;
    const dvec_t motion = dvec_from(translation);
    const double speed = dvec_length(motion);
    const double skin = 100 * pair.tolerance;
    const double limit = (double)max_fraction * (1 + 4 * (double)FLT_EPSILON);

    separation_t found = pair_separation(&pair);
    if (found.distance < -pose_rounding(&pair, &found)) return CAST_STARTED_INSIDE;
    double t = 0;
    for (int step = 0; step < MAX_CAST_STEPS; ++step) {
        const double closing = -dvec_dot(found.normal, motion);
        if (closing <= 0) return CAST_MISS;
        if (found.distance <= 2 * skin) {
            if (closing <= GRAZING * speed) return CAST_MISS;
            // Cross the skin, but not by sliding far from where the normal was found.
            t += clamp_double(found.distance / closing, 0, 20 * skin / speed);
            break;
        }
        t += (found.distance - skin) / closing;
        if (t > limit) return CAST_MISS;
        pair.b_in_a.origin = dvec_add_scaled(start, motion, t);
        found = pair_separation(&pair);
    }
    return report(&found, t, max_fraction, hit);
}
