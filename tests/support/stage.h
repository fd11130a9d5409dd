// Small scenes for tests of the public API.
#pragma once

#include "support/check.h"

#define GRAVITY 10.0
#define STEP (1.0F / 60)

// ---- Worlds. A test has one at a time, kept in cmocka's state.

// Gravity is `gravity` downwards, and any failed call fails the test.
edn_world_def stage_def(double gravity);

// Each closes the test's last world, if it has one.
edn_world *stage_open_with(void **state, const edn_world_def *def);
edn_world *stage_open(void **state, double gravity);
edn_world *stage_open_sleepless(void **state, double gravity);

// Validates and destroys the world.
int stage_close(void **state);

#define stage_test(test) cmocka_unit_test_teardown(test, stage_close)

typedef struct tally {
    int collision_enters, collision_exits, trigger_enters, trigger_exits;
} tally_t;

// Takes steps of STEP, and counts their events.
tally_t stage_run(edn_world *world, int steps);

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

static inline rot_t tilt(double angle) {
    return rot_from_angular(about_z(angle));
}

static inline pose_t pose_at(double x, double y, double z) {
    return (pose_t){place(x, y, z), rot_identity()};
}

// 2D keeps only z.
static inline angular_t about(double x, double y, double z) {
    const float parts[3] = {(float)x, (float)y, (float)z};
    return angular_load(parts + 3 - ANGULAR_DIM);
}

// The types from ED_GEOMETRY_SPHERE up to this one can be dynamic.
enum { LAST_SOLID_TYPE = DIM == 3 ? ED_GEOMETRY_CONE : ED_GEOMETRY_HULL };

// A form that reaches from y = -0.5 to y = 0.5. Its hull, a cube, lasts until the world is closed.
edn_geometry stage_sample(ed_geometry_type type);

// ---- Bodies. They have no angular drag, so that closed forms hold.

edn_body stage_body(edn_world *world, ed_body_type type, point_t position);
edn_shape stage_shape(edn_world *world, edn_body body, edn_geometry geometry, vec_t offset);

// A body with one shape.
edn_body stage_add(edn_world *world, ed_body_type type, edn_geometry geometry, point_t position);

// A static slab, 200 m wide and 1 m thick, whose top is y = 0.
edn_body stage_floor(edn_world *world);

// A static body with one trigger.
edn_body stage_zone(edn_world *world, edn_geometry geometry, point_t position);

// Either body may be null, for the world.
edn_joint stage_pin(edn_world *world, edn_body a, edn_body b, point_t anchor);
edn_joint stage_hinge(edn_world *world, edn_body a, edn_body b, point_t anchor, angular_t axis);

edn_shape first_shape(const edn_world *world, edn_body body);

static inline void set_surface(edn_world *world, edn_body body, double friction, double restitution) {
    edn_shape_set_material(world, first_shape(world, body),
                           ed_material_make((float)friction, (float)restitution));
}

static inline void turn_to(edn_world *world, edn_body body, rot_t rotation) {
    edn_body_teleport(world, body, edn_body_get_position(world, body), rotation);
}

// ---- What the two dimensions spell differently

// A 2D hinge has no choice of axis.
void stage_set_axis(edn_joint_def *def, angular_t axis);

size_t stage_overlap_ball(const edn_world *world, point_t center, float radius, const edn_query_def *def,
                          edn_collider *colliders, size_t capacity);

// ---- Measures

static inline double x_of(const edn_world *world, edn_body body) {
    return edn_body_get_position(world, body).x;
}

static inline double y_of(const edn_world *world, edn_body body) {
    return edn_body_get_position(world, body).y;
}

static inline double speed_of(const edn_world *world, edn_body body) {
    return vec_length(edn_body_get_velocity(world, body));
}

// About z.
static inline double spin_of(const edn_world *world, edn_body body) {
    return angular_dot(edn_body_get_angular_velocity(world, body), about_z(1));
}

// The moment of inertia about one of the body's own axes.
static inline double moment_of(const edn_world *world, edn_body body, angular_t axis) {
    return angular_dot(axis, inertia_apply(edn_body_get_inertia(world, body), axis));
}

// About the body's centre, in the world's axes.
angular_t angular_momentum_of(const edn_world *world, edn_body body);

#define assert_point_near(value, right, tolerance)                                                           \
    assert_at_most(vec_length(point_sub(value, right)), tolerance)
#define assert_rot_near(value, right, tolerance)                                                             \
    assert_at_most(angular_length(rot_difference(value, right)), tolerance)
#define assert_angular_near(value, right, tolerance)                                                         \
    assert_at_most(angular_length(angular_sub(value, right)), tolerance)
#define assert_same(handle, right) assert_int_equal((handle).id, (right).id)

// Within a share of the right value.
#define assert_close(value, right, share) assert_near(value, right, fabs((double)(right)) * (share))
