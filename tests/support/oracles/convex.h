// Random convex geometries, and slow, plain oracles for them that share no code with src/geometry.
#pragma once

#include "geometry/queries/queries.h"
#include "support/check.h"

// The types from ED_GEOMETRY_SPHERE up to this one are the bounded geometries of the dimension.
enum { LAST_BOUNDED_TYPE = DIM == 3 ? ED_GEOMETRY_CONE : ED_GEOMETRY_HULL };

geometry_t make_sphere(double radius);
geometry_t make_capsule(double radius, double half_length);
geometry_t make_box(vec_t half);
geometry_t make_revolved(ed_geometry_type type, double radius, double half_height);
geometry_t make_plane(void);
geometry_t make_hull(const vec_t *points, size_t count);
void release_geometry(geometry_t *geometry);

// Writes the 2^DIM corners of a box.
void box_corners(vec_t half, transform_t transform, vec_t *corners);

vec_t random_direction(random_t *random);
ed_geometry_type random_bounded_type(random_t *random);

// Makes a geometry whose half-lengths are each from a quarter of `size` to all of it.
geometry_t random_geometry(random_t *random, ed_geometry_type type, double size);

// Returns a rotation made of quarter turns about the axes, which gives degenerate poses.
rot_t random_aligned_rot(random_t *random);

// The support function: the largest direction . x over a bounded geometry.
double oracle_reach(const geometry_t *geometry, vec_t direction);

// An implicit function of the geometry. It is convex, 0 on the surface and negative inside, and changes no
// faster than the distance does.
double oracle_implicit(const geometry_t *geometry, point_t point);

// Returns the separation of two geometries along a normal from a to b. A plane takes the normal to be its
// own.
double oracle_separation(const geometry_t *a, const geometry_t *b, transform_t b_in_a, vec_t normal);

// Returns origin + t * translation, in doubles.
point_t point_along(vec_t origin, vec_t translation, double t);

static inline point_t point_of(vec_t v) {
    return point_add(place(0, 0, 0), v);
}

// Checks the hull's topology, and that its faces are convex and flat to `tolerance`.
void check_hull_structure(const hull_t *hull, double tolerance);
