// The signed distance of a point from a core, in closed form.
#include "geometry/convex/pair.h"

static separation_t from_nearest(dvec_t nearest, dvec_t point, dvec_t fallback) {
    const dvec_t offset = dvec_sub(point, nearest);
    const double length_sq = dvec_length_sq(offset);
    if (length_sq <= NO_LENGTH_SQ) return (separation_t){nearest, fallback, 0};
    const double length = sqrt(length_sq);
    return (separation_t){nearest, dvec_scale(offset, 1 / length), length};
}

static separation_t from_face(dvec_t normal, double height, dvec_t point) {
    return (separation_t){dvec_add_scaled(point, normal, -height), normal, height};
}

static separation_t from_box(dvec_t half, dvec_t point) {
    dvec_t nearest;
    int top_axis = 0;
    double top = -DBL_MAX;
    FOR_EACH_AXIS {
        const double height = fabs(point.at[axis]) - half.at[axis];
        top_axis = height > top ? axis : top_axis;
        top = max_double(height, top);
        nearest.at[axis] = clamp_double(point.at[axis], -half.at[axis], half.at[axis]);
    }
    const dvec_t normal = dvec_on_axis(top_axis, copysign(1, point.at[top_axis]));
    return top > 0 ? from_nearest(nearest, point, normal) : from_face(normal, top, point);
}

// The point and the result are in the plane of the profile, with x outward from the axis.
static separation_t from_cone_profile(dvec_t half, dvec_t point) {
    const dvec_t tip = dvec_on_axis(AXIS_Y, half.at[AXIS_Y]);
    const dvec_t rim = {{half.at[AXIS_X], -half.at[AXIS_Y]}};
    const dvec_t down = dvec_on_axis(AXIS_Y, -1);
    const double below = -half.at[AXIS_Y] - point.at[AXIS_Y];
    if (below >= 0 && point.at[AXIS_X] <= half.at[AXIS_X]) return from_face(down, below, point);

    const double slant = dvec_length(dvec_sub(rim, tip));
    const dvec_t slope = dvec_scale(dvec_sub(rim, tip), 1 / slant);
    const dvec_t normal = {{-slope.at[AXIS_Y], slope.at[AXIS_X]}};
    const double along = dvec_dot(dvec_sub(point, tip), slope);
    const double height = dvec_dot(dvec_sub(point, tip), normal);
    if (along <= 0) return from_nearest(tip, point, normal);
    if (along >= slant) return from_nearest(rim, point, normal);
    return height >= below ? from_face(normal, height, point) : from_face(down, below, point);
}

static dvec_t from_profile(dvec_t v, dvec_t outward) {
    return dvec_add_scaled(dvec_on_axis(AXIS_Y, v.at[AXIS_Y]), outward, v.at[AXIS_X]);
}

// The nearest point of a solid of revolution is in the plane through its axis and the point.
static separation_t from_revolved(const geometry_t *geometry, dvec_t point) {
    const dvec_t half = dvec_from(geometry->half);
    const dvec_t outward = dvec_normalize_or(dvec_radial(point), dvec_on_axis(AXIS_X, 1));
    const dvec_t flat = {{dvec_dot(point, outward), point.at[AXIS_Y]}};
    const separation_t found =
        geometry->type == ED_GEOMETRY_CONE ? from_cone_profile(half, flat) : from_box(half, flat);
    return (separation_t){from_profile(found.point, outward), from_profile(found.normal, outward),
                          found.distance};
}

separation_t point_separation(const geometry_t *geometry, dvec_t point) {
    ASSERT(geometry->type != ED_GEOMETRY_HULL);
    const dvec_t half = dvec_from(geometry->half);
    const dvec_t up = dvec_on_axis(AXIS_Y, 1);
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: return from_nearest(dvec_zero(), point, up);
    case ED_GEOMETRY_CAPSULE: {
        const double y = clamp_double(point.at[AXIS_Y], -half.at[AXIS_Y], half.at[AXIS_Y]);
        return from_nearest(dvec_on_axis(AXIS_Y, y), point, dvec_on_axis(AXIS_X, 1));
    }
    case ED_GEOMETRY_BOX: return from_box(half, point);
    case ED_GEOMETRY_PLANE: return from_face(up, point.at[AXIS_Y], point);
    default: return from_revolved(geometry, point);
    }
}
