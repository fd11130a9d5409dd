// The geometries that a shape can have, and overlap and distance tests between two of them that need no
// world.
#ifndef EIDER_2D_GEOMETRY_H
#define EIDER_2D_GEOMETRY_H

#include "mesh.h"

ED_BEGIN_DECLS

// An immutable convex hull, or convex polygon. A hull is reference-counted, and any number of shapes, worlds
// and threads may share it.
typedef struct ed2_hull ed2_hull;

// Builds the convex hull of any cloud of points that is not on one line. `allocator` and `error` may be null.
ED_API ed2_hull *ed2_hull_create(const ed2_vec *points, size_t count, const ed_allocator *allocator,
                                 ed_error *error);

// Releases the caller's reference. Shapes hold their own references. Null is ignored.
ED_API void ed2_hull_release(ed2_hull *hull);

// Copies up to `capacity` vertices, anticlockwise, and returns how many the hull has.
ED_API size_t ed2_hull_get_vertices(const ed2_hull *hull, ed2_vec *vertices, size_t capacity);

// A geometry in its own frame, which Jolt calls a shape. Make one with the functions below; the call that
// uses a geometry checks it.
typedef struct ed2_geometry {
    ed_geometry_type type;
    float radius;
    float height;
    ed2_vec size;
    ed2_vec scale;        // of a mesh; all zeros is no scaling
    uint32_t reserved[7]; // keep zero
    const ed2_hull *hull;
    const ed2_mesh *mesh;
} ed2_geometry;

ED_API ed2_geometry ed2_geometry_circle(float radius);

// Returns a box. `size` holds the full lengths, not the half extents.
ED_API ed2_geometry ed2_geometry_box(ed2_vec size);

// Returns a capsule along y. `height` is from tip to tip, so at least twice the radius.
ED_API ed2_geometry ed2_geometry_capsule(float radius, float height);

ED_API ed2_geometry ed2_geometry_hull(const ed2_hull *hull);

// Returns a mesh's geometry. On a static or kinematic body a mesh is level geometry (a static chain of
// segments), and collides facet by facet. On a dynamic body a mesh must be closed: it has the mass and the
// buoyancy of what it encloses, and may be concave.
ED_API ed2_geometry ed2_geometry_mesh(const ed2_mesh *mesh);

// Returns a scaled mesh, which can only be level geometry. A negative component of `scale` mirrors the mesh.
ED_API ed2_geometry ed2_geometry_scaled_mesh(const ed2_mesh *mesh, ed2_vec scale);

// Returns a half-space: everything at or below y = 0, without end. A dynamic body cannot have a plane.
ED_API ed2_geometry ed2_geometry_plane(void);

// The closest points, or witness points, of two geometries.
typedef struct ed2_closest_points {
    ed2_point point_a; // on the surface of a; where the two overlap, its deepest point in b
    ed2_point point_b;
    ed2_vec normal; // from a towards b: moving b by -distance * normal makes the two just touch
    float distance; // negative where they overlap
    uint32_t reserved[4];
} ed2_closest_points;

// In a test of two geometries, at most one may be a plane, and a mesh acts as on a dynamic body. The
// penetration depth of a concave mesh is that of its deepest convex piece, so one move may not part the two.

// Returns whether the distance is negative: geometries that only touch do not overlap.
ED_API bool ed2_geometry_overlap(const ed2_geometry *a, ed2_pose pose_a, const ed2_geometry *b,
                                 ed2_pose pose_b, ed_error *error);

// Returns the gap between the surfaces, or minus the penetration depth.
ED_API float ed2_geometry_distance(const ed2_geometry *a, ed2_pose pose_a, const ed2_geometry *b,
                                   ed2_pose pose_b, ed_error *error);

ED_API ed2_closest_points ed2_geometry_closest_points(const ed2_geometry *a, ed2_pose pose_a,
                                                      const ed2_geometry *b, ed2_pose pose_b,
                                                      ed_error *error);

ED_END_DECLS

#endif
