// The forms that a shape can have, and tests between two of them that need no world.
#ifndef EIDER_3D_GEOMETRY_H
#define EIDER_3D_GEOMETRY_H

#include "mesh.h"

ED_BEGIN_DECLS

// An immutable convex hull. It is reference-counted, and any number of shapes, worlds and threads may share
// it.
typedef struct ed3_hull ed3_hull;

// The hull of any cloud of points that is not flat. `allocator` and `error` may be null.
ED_API ed3_hull *ed3_hull_create(const ed3_vec *points, size_t count, const ed_allocator *allocator,
                                 ed_error *error);

// Gives up the caller's reference. Shapes hold their own. Null is ignored.
ED_API void ed3_hull_release(ed3_hull *hull);

// Copies up to `capacity` corners, and returns how many the hull has.
ED_API size_t ed3_hull_get_vertices(const ed3_hull *hull, ed3_vec *vertices, size_t capacity);

// A form in its own frame. Make one with the functions below; the call that uses it checks it.
typedef struct ed3_geometry {
    ed_geometry_type type;
    float radius;
    float height;
    ed3_vec size;
    ed3_vec scale;        // of a mesh; all zeros is no scaling
    uint32_t reserved[7]; // keep zero
    const ed3_hull *hull;
    const ed3_mesh *mesh;
} ed3_geometry;

ED_API ed3_geometry ed3_geometry_sphere(float radius);

// `size` holds the full lengths.
ED_API ed3_geometry ed3_geometry_box(ed3_vec size);

// Along y. `height` is from tip to tip, so at least twice the radius.
ED_API ed3_geometry ed3_geometry_capsule(float radius, float height);

// Along y, from -height / 2 to height / 2.
ED_API ed3_geometry ed3_geometry_cylinder(float radius, float height);

// The base is at y = -height / 2 and the tip at y = height / 2.
ED_API ed3_geometry ed3_geometry_cone(float radius, float height);

ED_API ed3_geometry ed3_geometry_hull(const ed3_hull *hull);

// On a static or kinematic body it is level geometry, and collides facet by facet. On a dynamic body it must
// be closed: it has the mass and the buoyancy of what it encloses, and may be concave.
ED_API ed3_geometry ed3_geometry_mesh(const ed3_mesh *mesh);

// Level geometry only. A negative part mirrors it.
ED_API ed3_geometry ed3_geometry_scaled_mesh(const ed3_mesh *mesh, ed3_vec scale);

// Everything at or below y = 0, without end. A dynamic body cannot have one.
ED_API ed3_geometry ed3_geometry_plane(void);

typedef struct ed3_closest_points {
    ed3_point point_a; // on the surface of a; where the two overlap, its deepest point in b
    ed3_point point_b;
    ed3_vec normal; // from a towards b: moving b by -distance * normal makes the two just touch
    float distance; // negative where they overlap
    uint32_t reserved[4];
} ed3_closest_points;

// In these three tests, at most one of the two may be a plane, and a mesh acts as on a dynamic body. How deep
// a concave one overlaps is measured at its deepest piece, so one move may not part the two.

// Whether the distance is negative: forms that only touch do not overlap.
ED_API bool ed3_geometry_overlap(const ed3_geometry *a, ed3_pose pose_a, const ed3_geometry *b,
                                 ed3_pose pose_b, ed_error *error);

// The gap between the surfaces, or minus the depth of their overlap.
ED_API float ed3_geometry_distance(const ed3_geometry *a, ed3_pose pose_a, const ed3_geometry *b,
                                   ed3_pose pose_b, ed_error *error);

ED_API ed3_closest_points ed3_geometry_closest_points(const ed3_geometry *a, ed3_pose pose_a,
                                                      const ed3_geometry *b, ed3_pose pose_b,
                                                      ed_error *error);

ED_END_DECLS

#endif
