// The AABB of a geometry of any type, and the balls inside and around it.
#include "geometry/decompose/concave.h"
#include "geometry/primitives/bounds.h"
#include "geometry/queries/queries.h"

// The bounds of the mesh's rotated AABB, which are not tight.
static aabb_t rotated_trimesh_bounds(const geometry_t *trimesh, rot_t rotation) {
    const aabb_t box = trimesh_bounds(trimesh);
    const vec_t middle = rot_apply(rotation, vec_lerp(box.low, box.high, 0.5F));
    const geometry_t solid = {.type = ED_GEOMETRY_BOX, .half = vec_scale(vec_sub(box.high, box.low), 0.5F)};
    const vec_t reach = convex_bounds(&solid, rotation).high;
    return (aabb_t){vec_sub(middle, reach), vec_add(middle, reach)};
}

// A triangle mesh is never swept for being small, so its inner radius is unbounded.
static extent_t trimesh_extent(const geometry_t *trimesh, vec_t pivot) {
    const aabb_t box = trimesh_bounds(trimesh);
    return (extent_t){vec_lerp(box.low, box.high, 0.5F), UNBOUNDED,
                      vec_length(vec_max(vec_sub(box.high, pivot), vec_sub(pivot, box.low)))};
}

aabb_t geometry_bounds(const geometry_t *geometry, rot_t rotation) {
    if (geometry->type == ED_GEOMETRY_MESH) return rotated_trimesh_bounds(geometry, rotation);
    return convex_bounds(geometry, rotation);
}

// The distance from the pivot to the farthest point of a circle about the y axis.
static float rim_reach(float radius, float y, vec_t pivot) {
    const float across = (float)dvec_length(dvec_radial(dvec_from(pivot))) + radius;
    return sqrtf(across * across + (pivot.y - y) * (pivot.y - y));
}

static extent_t hull_extent(const hull_t *hull, vec_t pivot) {
    const float reach = hull_reach(hull, pivot);
    if (hull->concave) return (extent_t){hull->concave->inner_center, hull->concave->inner_radius, reach};
    return (extent_t){hull->centroid, hull->inner_radius, reach};
}

// The inner ball is the incircle of the cone's profile, whose radius is the area over half the perimeter.
static extent_t cone_extent(vec_t half, vec_t pivot) {
    const float height = 2 * half.y;
    const float inner = half.x * height / (half.x + sqrtf(half.x * half.x + height * height));
    const float reach = max_float(rim_reach(half.x, -half.y, pivot), rim_reach(0, half.y, pivot));
    return (extent_t){vec_scale(vec_axis(AXIS_Y), inner - half.y), inner, reach};
}

extent_t geometry_extent(const geometry_t *geometry, vec_t pivot) {
    const vec_t origin = vec_splat(0);
    const vec_t half = geometry->half;
    const float far_end = -copysignf(half.y, pivot.y);
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: return (extent_t){origin, geometry->radius, vec_length(pivot)};
    case ED_GEOMETRY_CAPSULE: return (extent_t){origin, geometry->radius, rim_reach(0, far_end, pivot)};
    case ED_GEOMETRY_BOX:
        return (extent_t){origin, vec_smallest(half), vec_length(vec_add(vec_abs(pivot), half))};
    case ED_GEOMETRY_HULL: return hull_extent(geometry->hull, pivot);
    case ED_GEOMETRY_CYLINDER:
        return (extent_t){origin, min_float(half.x, half.y), rim_reach(half.x, far_end, pivot)};
    case ED_GEOMETRY_CONE: return cone_extent(half, pivot);
    case ED_GEOMETRY_MESH: return trimesh_extent(geometry, pivot);
    default: return (extent_t){vec_scale(vec_axis(AXIS_Y), -UNBOUNDED), UNBOUNDED, UNBOUNDED};
    }
}
