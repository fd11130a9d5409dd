// Ray casts against convex geometries, in closed form. Each type gives the span in which the ray's infinite
// line is inside it. What that means for a ray that starts inside or on the surface is then decided in one
// place.
#include "geometry/convex/pair.h"
#include "geometry/queries/concave_queries.h"

#include DIM_HEADER(geometry/primitives, hull_planes.h)

typedef struct ray {
    dvec_t origin, translation;
} ray_t;

// The part of the line that is inside. It is empty if enter > leave, and never entered if enter is -DBL_MAX.
typedef struct span {
    double enter, leave;
    dvec_t normal; // where it enters
} span_t;

FORCE_INLINE span_t whole_line(void) {
    return (span_t){-DBL_MAX, DBL_MAX, dvec_zero()};
}

FORCE_INLINE span_t no_span(void) {
    return (span_t){DBL_MAX, -DBL_MAX, dvec_zero()};
}

FORCE_INLINE bool is_empty(span_t span) {
    return span.enter > span.leave;
}

FORCE_INLINE dvec_t ray_at(ray_t ray, double t) {
    return dvec_add_scaled(ray.origin, ray.translation, t);
}

FORCE_INLINE span_t intersect(span_t a, span_t b) {
    span_t both = b.enter > a.enter ? b : a;
    both.leave = min_double(a.leave, b.leave);
    return both;
}

// Measures from the line's nearest point to the centre, since the usual discriminant cancels for a distant
// ray.
FORCE_INLINE span_t through_ball(ray_t ray, double radius) {
    const double speed_sq = dvec_length_sq(ray.translation);
    if (speed_sq == 0) return dvec_length_sq(ray.origin) <= radius * radius ? whole_line() : no_span();
    const double inverse = 1 / speed_sq;
    const double middle = -dvec_dot(ray.origin, ray.translation) * inverse;
    const dvec_t nearest = ray_at(ray, middle);
    const double margin_sq = radius * radius - dvec_length_sq(nearest);
    if (margin_sq < 0) return no_span();
    const double half = sqrt(margin_sq * inverse);
    return (span_t){middle - half, middle + half,
                    dvec_scale(dvec_add_scaled(nearest, ray.translation, -half), 1 / radius)};
}

// An infinite cylinder about the y axis.
FORCE_INLINE span_t through_tube(ray_t ray, double radius) {
    return through_ball((ray_t){dvec_radial(ray.origin), dvec_radial(ray.translation)}, radius);
}

// A ray in the plane of a face counts as inside, so that none slips between two boxes that touch.
FORCE_INLINE span_t through_slab(ray_t ray, int axis, double half) {
    const double start = ray.origin.at[axis];
    const double speed = ray.translation.at[axis];
    if (speed == 0) return fabs(start) <= half ? whole_line() : no_span();
    const double ahead = copysign(half, speed);
    return (span_t){(-ahead - start) / speed, (ahead - start) / speed,
                    dvec_on_axis(axis, -copysign(1, speed))};
}

FORCE_INLINE span_t through_box(ray_t ray, dvec_t half) {
    span_t span = whole_line();
    int entered = 0;
    FOR_EACH_AXIS {
        const span_t slab = through_slab(ray, axis, half.at[axis]);
        entered += (axis - entered) * (slab.enter > span.enter); // a branch here would be mispredicted
        span.enter = max_double(slab.enter, span.enter);
        span.leave = min_double(slab.leave, span.leave);
    }
    if (span.enter > -DBL_MAX) span.normal.at[entered] = -copysign(1, ray.translation.at[entered]);
    return span;
}

// A line that enters the tube beyond an end can reach the capsule only through the ball at that end. Only the
// entry is exact.
FORCE_INLINE span_t through_capsule(ray_t ray, double radius, double half) {
    const span_t tube = through_tube(ray, radius);
    if (is_empty(tube)) return tube;
    double y = -ray.translation.at[AXIS_Y];
    if (tube.enter > -DBL_MAX) {
        y = ray_at(ray, tube.enter).at[AXIS_Y];
        if (fabs(y) <= half) return tube;
    } else if (y == 0) {
        return tube;
    }
    ray.origin.at[AXIS_Y] -= copysign(half, y);
    span_t ball = through_ball(ray, radius);
    ball.leave = tube.leave;
    return ball;
}

// Between the planes of its tip and base, the cone is where f = |radial|^2 - (k y)^2 <= 0, with y from the
// tip. Along the line f = a t^2 + 2 b t + c, and the line enters at the root where f falls. Only the entry is
// exact.
static span_t through_cone(ray_t ray, double radius, double half) {
    const span_t slab = through_slab(ray, AXIS_Y, half);
    const double speed_sq = dvec_length_sq(ray.translation);
    if (is_empty(slab) || speed_sq == 0) return slab;
    if (slab.enter > -DBL_MAX) {
        const double width = ray.translation.at[AXIS_Y] > 0 ? radius : 0;
        if (dvec_length_sq(dvec_radial(ray_at(ray, slab.enter))) <= width * width) return slab;
    }
    // From the line's nearest point to the tip, the terms are no larger than the line's miss.
    ray.origin.at[AXIS_Y] -= half;
    const double middle = -dvec_dot(ray.origin, ray.translation) / speed_sq;
    ray.origin = ray_at(ray, middle);
    const double k = radius / (2 * half);
    const double width = k * ray.origin.at[AXIS_Y];
    const double widening = k * ray.translation.at[AXIS_Y];
    const double a = dvec_length_sq(dvec_radial(ray.translation)) - widening * widening;
    const double b = dvec_dot(dvec_radial(ray.origin), ray.translation) - width * widening;
    const double c = dvec_length_sq(dvec_radial(ray.origin)) - width * width;
    const double discriminant = b * b - a * c;
    if (discriminant < 0 || (a == 0 && b >= 0)) return no_span();
    const double t = b < 0 ? c / (sqrt(discriminant) - b) : -(b + sqrt(discriminant)) / a;
    if (middle + t < slab.enter) return no_span();
    const dvec_t at_tip = dvec_normalize_or(dvec_radial(dvec_neg(ray.translation)), dvec_zero());
    dvec_t normal = dvec_normalize_or(dvec_radial(ray_at(ray, t)), at_tip);
    normal.at[AXIS_Y] = k;
    return (span_t){middle + t, slab.leave, dvec_scale(normal, 1 / dvec_length(normal))};
}

// Clips the line by each plane. Whether a plane faces the ray is unpredictable, so that selects a value and
// is not a branch.
static span_t through_hull(ray_t ray, const hull_t *hull) {
    double enter = -DBL_MAX;
    double leave = DBL_MAX;
    uint32_t entered = NO_INDEX;
    for (uint32_t plane = 0; plane < hull_plane_count(hull); ++plane) {
        const double height = hull_plane_height(hull, plane, ray.origin);
        const double approach = -dvec_dot(hull_plane_normal(hull, plane), ray.translation);
        if (approach == 0) {
            if (height > 0) return no_span();
            continue;
        }
        const double t = height / approach;
        const double side = copysign(DBL_MAX, approach);
        entered = min_double(t, side) > enter ? plane : entered;
        enter = max_double(min_double(t, side), enter);
        leave = min_double(max_double(t, side), leave);
        if (enter > leave) return no_span();
    }
    return entered == NO_INDEX ? whole_line() : (span_t){enter, leave, hull_plane_normal(hull, entered)};
}

FORCE_INLINE span_t through_plane(ray_t ray) {
    if (ray.translation.at[AXIS_Y] >= 0) return whole_line();
    return (span_t){-ray.origin.at[AXIS_Y] / ray.translation.at[AXIS_Y], DBL_MAX, dvec_on_axis(AXIS_Y, 1)};
}

FORCE_INLINE span_t through(const geometry_t *geometry, ray_t ray) {
    const dvec_t half = dvec_from(geometry->half);
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: return through_ball(ray, (double)geometry->radius);
    case ED_GEOMETRY_CAPSULE: return through_capsule(ray, (double)geometry->radius, half.at[AXIS_Y]);
    case ED_GEOMETRY_BOX: return through_box(ray, half);
    case ED_GEOMETRY_HULL: return through_hull(ray, geometry->hull);
    case ED_GEOMETRY_CYLINDER:
        return intersect(through_slab(ray, AXIS_Y, half.at[AXIS_Y]), through_tube(ray, half.at[AXIS_X]));
    case ED_GEOMETRY_CONE: return through_cone(ray, half.at[AXIS_X], half.at[AXIS_Y]);
    default: return through_plane(ray);
    }
}

// How far rounding to floats can move a point along a normal.
static double rounding_along(dvec_t normal, dvec_t point) {
    return 2 * (double)FLT_EPSILON * dvec_dot(dvec_abs(normal), dvec_abs(point));
}

// -1 inside, 0 on the surface and 1 outside.
static int side_of(const geometry_t *geometry, dvec_t point) {
    separation_t top = {point, dvec_zero(), -DBL_MAX};
    if (geometry->type != ED_GEOMETRY_HULL) {
        top = point_separation(geometry, point);
        top.distance -= (double)geometry->radius;
    } else {
        for (uint32_t plane = 0; plane < hull_plane_count(geometry->hull); ++plane) {
            const double height = hull_plane_height(geometry->hull, plane, point);
            if (height > top.distance)
                top = (separation_t){point, hull_plane_normal(geometry->hull, plane), height};
        }
    }
    const double rounding = rounding_along(top.normal, point);
    return (top.distance > rounding) - (top.distance < -rounding);
}

// Classifies a ray whose line enters at or behind its start.
static cast_result_t cast_from_within(const geometry_t *geometry, const ray_t *ray, const span_t *span) {
    const int side = side_of(geometry, ray->origin);
    if (side < 0) return CAST_STARTED_INSIDE;
    const double approach = -dvec_dot(span->normal, ray->translation);
    const bool enters_here =
        approach > 0 && -span->enter * approach <= rounding_along(span->normal, ray->origin);
    return side == 0 && enters_here && span->leave > 0 ? CAST_HIT : CAST_MISS;
}

cast_result_t geometry_raycast(const geometry_t *geometry, vec_t origin, vec_t translation,
                               float max_fraction, cast_hit_t *hit) {
    if (concave_of(geometry))
        return concave_raycast(concave_of(geometry), origin, translation, max_fraction, hit);
    const ray_t ray = {dvec_from(origin), dvec_from(translation)};
    span_t span = through(geometry, ray);
    if (is_empty(span) || span.leave < 0 || span.enter > (double)FLT_MAX) return CAST_MISS;
    if (span.enter <= 0) {
        const cast_result_t result = cast_from_within(geometry, &ray, &span);
        if (result != CAST_HIT) return result;
        span.enter = 0;
    }
    const float fraction = (float)span.enter;
    if (fraction > max_fraction) return CAST_MISS;
    *hit = (cast_hit_t){dvec_round(ray_at(ray, span.enter)), dvec_round(span.normal), fraction};
    return CAST_HIT;
}
