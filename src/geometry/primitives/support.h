// Support functions: the farthest point of a convex geometry's core in a direction.
#pragma once

#include "geometry/primitives/geometry.h"
#include "geometry/primitives/precise.h"

// Returns the support vertex along `direction`. Large hulls hill-climb from `start`, so a near start is
// quicker.
uint32_t hull_top_vertex(const hull_t *hull, dvec_t direction, uint32_t start);

static inline double hull_height(const hull_t *hull, uint32_t vertex, dvec_t direction) {
    return dvec_dot(dvec_from(hull->vertices[vertex]), direction);
}

// Returns the support vertex by testing every vertex.
static inline uint32_t hull_scan(const hull_t *hull, dvec_t direction) {
    uint32_t best = 0;
    double top = hull_height(hull, 0, direction);
    for (uint32_t vertex = 1; vertex < hull->vertex_count; ++vertex) {
        const double height = hull_height(hull, vertex, direction);
        best = height > top ? vertex : best;
        top = max_double(height, top);
    }
    return best;
}

// The support point of a circle about the y axis.
static inline dvec_t rim_support(double radius, double y, dvec_t direction) {
    dvec_t point = dvec_scale(dvec_normalize_or(dvec_radial(direction), dvec_zero()), radius);
    point.at[AXIS_Y] = y;
    return point;
}

// Returns the support point of the core, along a direction of any length. `hint` starts at 0, and warm starts
// a hull's search between calls. Not for planes or triangle meshes.
FORCE_INLINE dvec_t core_support(const geometry_t *geometry, dvec_t direction, uint32_t *hint) {
    dvec_t half = dvec_from(geometry->half);
    const double end = copysign(half.at[AXIS_Y], direction.at[AXIS_Y]);
    switch (geometry->type) {
    case ED_GEOMETRY_BOX:
        FOR_EACH_AXIS half.at[axis] = copysign(half.at[axis], direction.at[axis]);
        return half;
    case ED_GEOMETRY_HULL:
        *hint = hull_top_vertex(geometry->hull, direction, *hint);
        return dvec_from(geometry->hull->vertices[*hint]);
    case ED_GEOMETRY_CAPSULE: return dvec_on_axis(AXIS_Y, end);
    case ED_GEOMETRY_CYLINDER: return rim_support(half.at[AXIS_X], end, direction);
    case ED_GEOMETRY_CONE: {
        const dvec_t tip = dvec_on_axis(AXIS_Y, half.at[AXIS_Y]);
        const dvec_t rim = rim_support(half.at[AXIS_X], -half.at[AXIS_Y], direction);
        return dvec_dot(dvec_sub(tip, rim), direction) > 0 ? tip : rim;
    }
    default: return dvec_zero();
    }
}

// Returns roughly the geometry's radius, to scale tolerances by.
static inline double geometry_size(const geometry_t *geometry) {
    switch (geometry->type) {
    case ED_GEOMETRY_PLANE: return (double)UNBOUNDED;
    case ED_GEOMETRY_SPHERE: return (double)geometry->radius;
    case ED_GEOMETRY_CAPSULE: return (double)(geometry->radius + geometry->half.y);
    case ED_GEOMETRY_HULL: return (double)geometry->hull->outer_radius;
    default: return (double)vec_largest(geometry->half);
    }
}
