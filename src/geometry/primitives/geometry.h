// The geometry of a shape, its mass properties, and the inputs and results of geometry/queries/queries.h. A
// sphere is a circle in 2D, a plane is a half-space, and `radius` is what other engines call a convex radius.
#pragma once

#include "geometry/primitives/hull.h"

// A convex core, rounded by `radius` in every direction.
//
//   type      core                                          radius
//   sphere    the origin                                    > 0
//   capsule   the segment of y within half.y (may be 0)     > 0
//   box       the box within `half`                         0
//   hull      `hull`                                        0
//   cylinder  of radius half.x = half.z, y within half.y    0
//   cone      as a cylinder, with its tip at y = half.y     0
//   plane     all of y <= 0                                 0
//
// The mesh type is a static triangle mesh, which is not convex: see geometry/trimesh/trimesh.h. A hull may
// stand for a concave solid: see geometry/decompose/concave.h.
typedef struct geometry {
    ed_geometry_type type;
    float radius;
    vec_t half;
    union { // null for the other types
        const hull_t *hull;
        const edn_mesh *mesh;
    };
} geometry_t;

// The size of a plane's bounds and reach: beyond every position that a body can have.
#define UNBOUNDED 1e11F

typedef struct mass_shape {
    float volume; // an area in 2D
    vec_t centroid;
    inertia_t inertia; // about the centroid, for a mass of 1
} mass_shape_t;

// Returns the mass properties at unit density. Not for planes or triangle meshes.
mass_shape_t geometry_mass(const geometry_t *geometry);

// The inner and outer radii that continuous collision detection (CCD) uses.
typedef struct extent {
    vec_t inner_center; // of a ball inside the geometry
    float inner_radius; // close to the largest that fits; UNBOUNDED for a plane
    float core_reach;   // from the pivot to the farthest point of the core; UNBOUNDED for a plane
} extent_t;

// An upper bound on how far a point of the core moves under a rotation vector about the origin, given in the
// geometry's frame. A long shape that spins about its length moves little. Not for planes or triangle meshes.
static inline float geometry_swing(const geometry_t *geometry, angular_t rotation) {
    if (geometry->type == ED_GEOMETRY_HULL)
        return angular_length(rotation) *
               (geometry->hull->outer_radius + vec_length(geometry->hull->centroid));
    if (geometry->radius > 0) return vec_length(angular_cross(rotation, vec_axis(1))) * geometry->half.y;
    vec_t most = vec_splat(0);
    UNROLL for (int axis = 0; axis < DIM; ++axis) most =
        vec_add_scaled(most, vec_abs(angular_cross(rotation, vec_axis(axis))), vec_at(geometry->half, axis));
    return min_float(vec_length(most), angular_length(rotation) * vec_length(geometry->half));
}

// The closest points of two geometries, or the deepest if they overlap.
typedef struct closest {
    vec_t point_a, point_b; // point_b = point_a + distance * normal
    vec_t normal;           // from a towards b, of unit length, always
    float distance;         // signed: minus the penetration depth where they overlap
} closest_t;

typedef enum cast_result { CAST_MISS, CAST_HIT, CAST_STARTED_INSIDE } cast_result_t;

// Filled only for CAST_HIT.
typedef struct cast_hit {
    vec_t point;  // on the geometry that was hit
    vec_t normal; // out of that geometry
    float fraction;
} cast_hit_t;

// The motion of a geometry whose body has constant velocities from time 0 to 1. Both sweeps of a pair are in
// one frame near them.
typedef struct sweep {
    transform_t body;   // the centre of mass and orientation at time 0
    vec_t translation;  // of the centre of mass
    angular_t rotation; // a rotation vector about the centre of mass; may be many revolutions
    transform_t local;  // the geometry, relative to the centre of mass, in the body's axes
    float core_reach;   // from the centre of mass; unused when `rotation` is zero
} sweep_t;
