// Contacts that only 3D has: twist friction, and cones and cylinders on their sides.
#include "support/fixture.h"

// A disc of radius r is braked by a torque of mu m g times an arm: 2r/3 if the load is even, and r if the rim
// takes it all.
static void twist_friction_stops_a_spinning_disc(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body disc = add_body(world, ED_DYNAMIC, ed3_geometry_cylinder(1, 0.2F), place(0, 0.1, 0));
    const double braking_per_arm = 0.6 * GRAVITY / 0.5;
    step_world(world, 10);
    edn_body_set_angular_velocity(world, disc, xyz(0, 10, 0));
    step_world(world, 30);
    assert_between((10 - edn_body_get_angular_velocity(world, disc).y) / 0.5, 0.65 * braking_per_arm,
                   1.02 * braking_per_arm);
    step_world(world, 120);
    assert_true(edn_body_is_asleep(world, disc));
    assert_point_near(edn_body_get_position(world, disc), place(0, 0.1, 0), 0.02);
}

// The arm of a unit square is from 0.38, for an even load, to 0.71 at its corners.
static void twist_friction_holds_a_small_torque_and_not_a_large_one(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    add_floor(world);
    const edn_body held = add_body(world, ED_DYNAMIC, cube(1), place(0, 0.5, 0));
    const edn_body turned = add_body(world, ED_DYNAMIC, cube(1), place(5, 0.5, 0));
    step_world(world, 10);
    for (int i = 0; i < 60; ++i) {
        edn_body_add_torque(world, held, xyz(0, 0.3 * 0.6 * 1000 * GRAVITY, 0), ED_FORCE);
        edn_body_add_torque(world, turned, xyz(0, 0.8 * 0.6 * 1000 * GRAVITY, 0), ED_FORCE);
        step_world(world, 1);
    }
    assert_rot_near(edn_body_get_rotation(world, held), rot_identity(), 0.005);
    assert_at_least(edn_body_get_angular_velocity(world, turned).y, 3);
}

static void nothing_brakes_a_spin_on_ice(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    set_surface(world, add_floor(world), 0, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0.5, 0));
    set_surface(world, body, 0, 0);
    edn_body_set_angular_velocity(world, body, xyz(0, 5, 0));
    step_world(world, 120);
    assert_vec_near(edn_body_get_angular_velocity(world, body), xyz(0, 5, 0), 0.02);
}

static void a_turntable_turns_its_load(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body table = add_body(world, ED_KINEMATIC, ed3_geometry_cylinder(3, 1), place(0, -0.5, 0));
    const edn_body load = add_body(world, ED_DYNAMIC, cube(0.5), place(2, 0.25, 0));
    edn_body_set_angular_velocity(world, table, xyz(0, 0.5, 0));
    step_world(world, 180);
    assert_near(edn_body_get_angular_velocity(world, load).y, 0.5, 0.01);
    assert_point_near(edn_body_get_position(world, load), place(2 * cos(1.5), 0.25, -2 * sin(1.5)), 0.12);
}

// It turns about the line that it lies on, and that line passes through its tip.
static void a_cone_on_its_side_rolls_round_its_tip(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const rot_t lying = tilt(-PI / 2 - atan(0.5));
    const vec_t tip = xyz(0, 0.5, 0);
    const edn_body cone = add_body(world, ED_DYNAMIC, ed3_geometry_cone(0.5F, 1),
                                   point_add(place(0, 0, 0), vec_neg(rot_apply(lying, tip))));
    set_rotation(world, cone, lying);
    const vec_t center = point_to_vec(edn_body_get_world_center_of_mass(world, cone));
    edn_body_set_angular_velocity(world, cone, xyz(2, 0, 0));
    edn_body_set_velocity(world, cone, vec_cross(xyz(2, 0, 0), center));
    step_world(world, 120);
    assert_point_near(ed3_pose_to_world(edn_body_get_pose(world, cone), tip), place(0, 0, 0), 0.03);
    assert_close(speed_of(world, cone), 2 * center.y, 0.1);
}

static void logs_rest_in_a_pile_between_posts(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    add_body(world, ED_STATIC, box(1, 3, 4), place(-1.5, 1.5, 0));
    add_body(world, ED_STATIC, box(1, 3, 4), place(1.5, 1.5, 0));
    const point_t places[] = {place(-0.5, 0.5, 0), place(0.5, 0.5, 0.1), place(0, 1.4, -0.1)};
    edn_body log = {0};
    for (int i = 0; i < 3; ++i) {
        log = add_body(world, ED_DYNAMIC, ed3_geometry_cylinder(0.5F, 3), places[i]);
        set_rotation(world, log, ed3_rot_from_axis_angle(xyz(1, 0, 0), PI / 2));
    }
    step_world(world, 180);
    assert_point_near(edn_body_get_position(world, log), place(0, 0.5 + sqrt(0.75), -0.1), 0.02);
    assert_true(edn_body_is_asleep(world, log));
}

static void resist_rolling(edn_world *world, edn_body body, float coefficient) {
    ed_material material = ed_material_make(0.6F, 0);
    material.rolling_resistance = coefficient;
    edn_shape_set_material(world, first_shape(world, body), material);
}

// A torque of c m g r brakes a mass of m + I / r^2, which is 3 m / 2.
static void rolling_resistance_slows_a_log_and_keeps_it_straight(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    resist_rolling(world, add_floor(world), 0.06F);
    const edn_body log = add_body(world, ED_DYNAMIC, ed3_geometry_cylinder(0.5F, 3), place(0, 0.5, 0));
    set_rotation(world, log, ed3_rot_from_axis_angle(xyz(1, 0, 0), PI / 2));
    edn_body_set_velocity(world, log, xyz(2, 0, 0));
    edn_body_set_angular_velocity(world, log, about_z(-4));
    step_world(world, 120);
    assert_vec_near(edn_body_get_velocity(world, log), xyz(2 - 2 * 0.06 * GRAVITY / 1.5, 0, 0), 0.015);
}

// The same torque brakes an inertia of 2 m r^2 / 5.
static void rolling_resistance_stops_a_ball_that_spins_on_the_spot(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0.5, 0));
    resist_rolling(world, body, 0.1F);
    edn_body_set_angular_velocity(world, body, xyz(0, 10, 0));
    step_world(world, 60);
    assert_vec_near(edn_body_get_angular_velocity(world, body), xyz(0, 10 - 0.1 * GRAVITY / (0.4 * 0.5), 0),
                    0.05);
    step_world(world, 120);
    assert_true(edn_body_is_asleep(world, body));
    assert_point_near(edn_body_get_position(world, body), place(0, 0.5, 0), 0.001);
}

int test_rolling(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(twist_friction_stops_a_spinning_disc),
        fixture_test(twist_friction_holds_a_small_torque_and_not_a_large_one),
        fixture_test(nothing_brakes_a_spin_on_ice),
        fixture_test(a_turntable_turns_its_load),
        fixture_test(a_cone_on_its_side_rolls_round_its_tip),
        fixture_test(logs_rest_in_a_pile_between_posts),
        fixture_test(rolling_resistance_slows_a_log_and_keeps_it_straight),
        fixture_test(rolling_resistance_stops_a_ball_that_spins_on_the_spot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
