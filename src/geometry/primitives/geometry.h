// Convex forms, and what can be asked of one or two of them. Nothing here allocates or keeps state.
#pragma once

#include "geometry/primitives/hull.h"

// A core, grown by `radius` in every direction.
//
//   type      core                                          radius
//   sphere    the origin                                    > 0
//   capsule   the segment of y within half.y, which may be 0  > 0
//   box       the box within `half`                         0
//   hull      `hull`                                        0
//   cylinder  of radius half.x = half.z, y within half.y    0
//   cone      the same, with its tip at y = half.y          0
//   plane     all of y <= 0                                 0
//
// The type mesh is level geometry, which is not convex: see level.h. It has no mass and no ray cast here, and
// of two forms the other must then be bounded and convex. For a cast, it must be a. A hull may stand for
// a concave solid: see concave.h.
typedef struct geometry {
    ed_geometry_type type;
    float radius;
    vec_t half;
    union { // null for the other types
        const hull_t *hull;
        const edn_mesh *mesh;
    };
} geometry_t;

// How far a plane's bounds and reach go: beyond every position that a body can have.
#define UNBOUNDED 1e11F

typedef struct mass_shape {
    float volume; // an area in 2D
    vec_t centroid;
    inertia_t inertia; // about the centroid, for a mass of 1
} mass_shape_t;

// Not for planes.
mass_shape_t geometry_mass(const geometry_t *geometry);

typedef struct extent {
    vec_t inner_center; // of a ball inside the form
    float inner_radius; // close to the largest that fits; UNBOUNDED for a plane
    float core_reach;   // from the pivot to the farthest point of the core; UNBOUNDED for a plane
} extent_t;

// The most that a turn, in the form's frame, moves a point of its core about its origin. A long form that
// spins about its length moves little. Not for planes or level geometry.
static inline float geometry_swing(const geometry_t *geometry, angular_t turn) {
    if (geometry->type == ED_GEOMETRY_HULL)
        return angular_length(turn) * (geometry->hull->outer_radius + vec_length(geometry->hull->centroid));
    vec_t most = vec_splat(0);
    UNROLL for (int axis = 0; axis < DIM; ++axis) most =
        vec_add_scaled(most, vec_abs(angular_cross(turn, vec_axis(axis))), vec_at(geometry->half, axis));
    return min_float(vec_length(most), angular_length(turn) * vec_length(geometry->half));
}

typedef struct closest {
    vec_t point_a, point_b; // point_b = point_a + distance * normal
    vec_t normal;           // from a towards b, of unit length, always
    float distance;         // minus the depth where they overlap
} closest_t;

typedef enum cast_result { CAST_MISS, CAST_HIT, CAST_STARTED_INSIDE } cast_result_t;

// Filled only for CAST_HIT.
typedef struct cast_hit {
    vec_t point;  // on the form that was hit
    vec_t normal; // out of it
    float fraction;
} cast_hit_t;

// A form on a body that moves evenly from time 0 to 1. Both sweeps of a pair are in one frame near them.
typedef struct sweep {
    transform_t body;  // its centre of mass and rotation at time 0
    vec_t translation; // of the centre of mass
    angular_t turn;    // about the centre of mass; may be many turns
    transform_t local; // the form, relative to the centre of mass, in the body's axes
    float core_reach;  // from the centre of mass; unused when `turn` is zero
} sweep_t;
