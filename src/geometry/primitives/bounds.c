#include "geometry/primitives/bounds.h"

#include "geometry/primitives/support.h"

// A plane is bounded only along an axis that its normal follows exactly.
static aabb_t plane_bounds(rot_t rotation) {
    const dvec_t normal = frame_from((transform_t){vec_splat(0), rotation}).axes[AXIS_Y];
    float low[DIM];
    float high[DIM];
    for (int axis = 0; axis < DIM; ++axis) {
        dvec_t tilt = normal;
        tilt.at[axis] = 0;
        const bool aligned = dvec_length_sq(tilt) == 0;
        low[axis] = aligned && normal.at[axis] < 0 ? 0 : -UNBOUNDED;
        high[axis] = aligned && normal.at[axis] > 0 ? 0 : UNBOUNDED;
    }
    return (aabb_t){vec_load(low), vec_load(high)};
}

FORCE_INLINE vec_t box_reach(vec_t half, rot_t rotation) {
    const frame_t frame = frame_from((transform_t){vec_splat(0), rotation});
    dvec_t reach = dvec_zero();
    FOR_EACH_AXIS reach = dvec_add_scaled(reach, dvec_abs(frame.axes[axis]), (double)vec_at(half, axis));
    return dvec_round(reach);
}

enum { SAMPLED_VERTICES = 32 };

// Finds the lowest and the highest of a few vertices, from which hill climbing over a large hull is short.
static void sample_ends(const hull_t *hull, dvec_t direction, uint32_t ends[2]) {
    double least = DBL_MAX;
    double most = -DBL_MAX;
    for (uint32_t i = 0; i < hull->vertex_count; i += divide_up(hull->vertex_count, SAMPLED_VERTICES)) {
        const double height = hull_height(hull, i, direction);
        ends[0] = height < least ? i : ends[0];
        ends[1] = height > most ? i : ends[1];
        least = min_double(height, least);
        most = max_double(height, most);
    }
}

static aabb_t support_bounds(const geometry_t *geometry, rot_t rotation) {
    const frame_t frame = frame_from((transform_t){vec_splat(0), rotation});
    dvec_t low;
    dvec_t high;
    for (int axis = 0; axis < DIM; ++axis) {
        const dvec_t direction = frame_unrotate(&frame, dvec_on_axis(axis, 1));
        uint32_t hints[2] = {0, 0};
        if (geometry->type == ED_GEOMETRY_HULL) sample_ends(geometry->hull, direction, hints);
        low.at[axis] = dvec_dot(direction, core_support(geometry, dvec_neg(direction), &hints[0]));
        high.at[axis] = dvec_dot(direction, core_support(geometry, direction, &hints[1]));
    }
    return (aabb_t){dvec_round(low), dvec_round(high)};
}

// Up to this count, one pass over the vertices is quicker than a support search along each axis.
enum { MAX_VERTICES_TO_ROTATE = 64 };

static aabb_t vertex_bounds(const hull_t *hull, rot_t rotation) {
    vec_t axes[DIM];
    FOR_EACH_AXIS axes[axis] = rot_apply(rotation, vec_axis(axis));
    aabb_t bounds = aabb_empty();
    for (uint32_t i = 0; i < hull->vertex_count; ++i) {
        vec_t rotated = vec_splat(0);
        FOR_EACH_AXIS rotated = vec_add_scaled(rotated, axes[axis], vec_at(hull->vertices[i], axis));
        bounds = aabb_union(bounds, (aabb_t){rotated, rotated});
    }
    return bounds;
}

aabb_t convex_bounds(const geometry_t *geometry, rot_t rotation) {
    ASSERT(geometry->type != ED_GEOMETRY_MESH);
    vec_t reach = vec_splat(geometry->radius);
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: break;
    case ED_GEOMETRY_CAPSULE:
        reach = vec_add_scaled(reach, vec_abs(rot_apply(rotation, vec_axis(AXIS_Y))), geometry->half.y);
        break;
    case ED_GEOMETRY_BOX: reach = box_reach(geometry->half, rotation); break;
    case ED_GEOMETRY_PLANE: return plane_bounds(rotation);
    case ED_GEOMETRY_HULL:
        return geometry->hull->vertex_count <= MAX_VERTICES_TO_ROTATE
                   ? vertex_bounds(geometry->hull, rotation)
                   : support_bounds(geometry, rotation);
    default: return support_bounds(geometry, rotation);
    }
    return (aabb_t){vec_neg(reach), reach};
}
