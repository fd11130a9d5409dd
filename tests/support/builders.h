// Builders of definitions, geometries, bodies and joints, spelt the same in both dimensions.
#pragma once

#include "support/allocator.h"
#include "support/error_log.h"

#define STEP (1.0F / 60)

// ---- Definitions. Each has the defaults, except for its arguments.

// The world allocates from `heap` and reports errors to `log`. Either may be null.
edn_world_def make_world_def(test_heap_t *heap, error_log_t *log);

edn_body_def make_body_def(ed_body_type type, point_t position);
edn_shape_def make_shape_def(edn_geometry geometry);
edn_joint_def make_joint_def(ed_joint_type type, edn_body a, edn_body b, point_t anchor);
edn_grab_def make_grab_def(edn_body body, point_t point);

// Sets a 3D joint's axis. A 2D hinge has no choice of axis.
void set_joint_axis(edn_joint_def *def, angular_t axis);

// ---- Geometry. 2D drops z.

static inline edn_geometry ball(double radius) {
    return (edn_geometry){.type = ED_GEOMETRY_SPHERE, .radius = (float)radius};
}

static inline edn_geometry box(double x, double y, double z) {
    return edn_geometry_box(xyz(x, y, z));
}

static inline edn_geometry cube(double side) {
    return box(side, side, side);
}

// A capsule, a cylinder or a cone.
static inline edn_geometry upright(ed_geometry_type type, double radius, double height) {
    return (edn_geometry){.type = type, .radius = (float)radius, .height = (float)height};
}

static inline pose_t pose_at(double x, double y, double z) {
    return (pose_t){place(x, y, z), rot_identity()};
}

// The types from ED_GEOMETRY_SPHERE up to this one can be dynamic.
enum { LAST_SOLID_TYPE = DIM == 3 ? ED_GEOMETRY_CONE : ED_GEOMETRY_HULL };

// Creates an irregular hull about 1 m across.
edn_hull *lumpy_hull(uint64_t seed, const ed_allocator *allocator, ed_error *error);

// Cycles through the dimension's bounded convex types by `index`. All but the hull are about `size` across.
edn_geometry nth_geometry(uint32_t index, float size, const edn_hull *hull);

// ---- Bodies

// Creates a body with one shape, or fails the test.
edn_body add_body_with(edn_world *world, edn_body_def def, edn_geometry geometry);

// These two create a body with no angular drag, so that closed forms hold.
edn_body add_body(edn_world *world, ed_body_type type, edn_geometry geometry, point_t position);
edn_body add_empty_body(edn_world *world, ed_body_type type, point_t position);

// Creates a static slab, 200 m wide and 1 m thick, whose top is y = 0.
edn_body add_floor(edn_world *world);

// Creates a static body with one trigger (sensor) shape.
edn_body add_trigger(edn_world *world, edn_geometry geometry, point_t position);

static inline void set_rotation(edn_world *world, edn_body body, rot_t rotation) {
    edn_body_teleport(world, body, edn_body_get_position(world, body), rotation);
}

// ---- Shapes

edn_shape add_shape(edn_world *world, edn_body body, edn_geometry geometry, vec_t offset);

// Returns a body's first shape, or fails the test.
edn_shape first_shape(const edn_world *world, edn_body body);

static inline void set_surface(edn_world *world, edn_body body, double friction, double restitution) {
    edn_shape_set_material(world, first_shape(world, body),
                           ed_material_make((float)friction, (float)restitution));
}

// ---- Joints. Either body may be null, for the world.

edn_joint add_pin(edn_world *world, edn_body a, edn_body b, point_t anchor);
edn_joint add_hinge(edn_world *world, edn_body a, edn_body b, point_t anchor, angular_t axis);

// ---- Callbacks and queries

// A contact hook (pre-solve callback) that drops some contacts and edits others. It goes only by their
// normals and their shapes' user data.
bool sample_contact_hook(void *context, edn_contact_edit *contact);

// The overlap query of a circle in 2D, and of a sphere in 3D.
size_t overlap_ball(const edn_world *world, point_t center, float radius, const edn_query_def *def,
                    edn_collider *colliders, size_t capacity);
