// Rotation that only 3D has: inertia tensors, gyroscopic motion, partial locks and hinge axes.
#include "support/fixture.h"

static const edn_body the_world = {0};

static double spin_energy(const edn_world *world, edn_body body) {
    return vec_dot(angular_momentum_of(world, body), edn_body_get_angular_velocity(world, body)) / 2;
}

static void cylinders_and_cones_match_the_tables(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body cylinder = add_body(world, ED_DYNAMIC, ed3_geometry_cylinder(2, 3), place(0, 0, 0));
    const edn_body cone = add_body(world, ED_DYNAMIC, ed3_geometry_cone(2, 3), place(9, 0, 0));
    const double mass = 1000 * PI * 4 * 3;
    assert_close(edn_body_get_mass(world, cylinder), mass, 1e-5);
    assert_close(edn_body_get_inertia(world, cylinder).yy, mass * 4 / 2, 1e-5);
    assert_close(edn_body_get_inertia(world, cylinder).xx, mass * (3 * 4 + 9) / 12, 1e-5);
    assert_close(edn_body_get_mass(world, cone), mass / 3, 1e-5);
    assert_vec_near(edn_body_get_center_of_mass(world, cone), xyz(0, -0.75, 0), 1e-6);
    assert_close(edn_body_get_inertia(world, cone).yy, mass / 3 * 0.3 * 4, 1e-5);
    assert_close(edn_body_get_inertia(world, cone).zz, mass / 3 * (3.0 / 20 * 4 + 3.0 / 80 * 9), 1e-5);
}

static void products_of_inertia_have_the_stated_sign(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body dumbbell = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
    add_shape(world, dumbbell, cube(1), xyz(1, 2, 3));
    add_shape(world, dumbbell, cube(1), xyz(-1, -2, -3));
    assert_close(edn_body_get_inertia(world, dumbbell).xy, -2000 * 2, 1e-5);
    assert_close(edn_body_get_inertia(world, dumbbell).xz, -2000 * 3, 1e-5);
    assert_close(edn_body_get_inertia(world, dumbbell).yz, -2000 * 6, 1e-5);
}

static void a_turned_shape_turns_its_inertia(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, box(4, 1, 1), place(0, 0, 0));
    edn_shape_set_transform(world, first_shape(world, body), (transform_t){xyz(0, 0, 0), tilt(0.5)});
    assert_close(moment_of(world, body, xyz(cos(0.5), sin(0.5), 0)), 4000.0 / 6, 1e-4);
}

static void an_angular_impulse_becomes_the_angular_momentum(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
    edn_body_set_inertia(world, body, (inertia_t){4, 5, 6, 1, -0.5F, 0.7F});
    set_rotation(world, body, rot_from_angular(xyz(0.4, -0.9, 1.3)));
    edn_body_add_torque(world, body, xyz(1, 2, 3), ED_IMPULSE);
    assert_vec_near(angular_momentum_of(world, body), xyz(1, 2, 3), 1e-4);
    step_world(world, 120);
    assert_vec_near(angular_momentum_of(world, body), xyz(1, 2, 3), 0.02);
}

static void an_angular_acceleration_ignores_the_tensor(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, box(1, 2, 4), place(0, 0, 0));
    set_rotation(world, body, rot_from_angular(xyz(0.4, -0.9, 1.3)));
    edn_body_add_torque(world, body, xyz(6, -12, 3), ED_ACCELERATION);
    step_world(world, 1);
    assert_vec_near(edn_body_get_angular_velocity(world, body), xyz(0.1, -0.2, 0.05), 1e-3);
}

static void only_a_spin_about_the_middle_axis_flips(void **state) {
    for (int axis = 0; axis < 3; ++axis) {
        edn_world *world = fixture_open(state, 0);
        const edn_body body = add_body(world, ED_DYNAMIC, box(1.2, 0.6, 0.15), place(0, 0, 0));
        edn_body_set_angular_velocity(world, body, vec_add_scaled(vec_splat(0.1F), vec_axis(axis), 7));
        const vec_t momentum = angular_momentum_of(world, body);
        const double energy = spin_energy(world, body);
        double least = 1;
        for (int i = 0; i < 600; ++i) {
            step_world(world, 1);
            least = fmin(least, vec_at(rot_apply(edn_body_get_rotation(world, body), vec_axis(axis)), axis));
        }
        assert_near(least, axis == 1 ? -1 : 1, 0.1);
        assert_vec_near(angular_momentum_of(world, body), momentum, 0.05 * vec_length(momentum));
        assert_between(spin_energy(world, body), 0.9 * energy, 1.01 * energy);
    }
}

// A fast wheel on a level axle of length l precesses at m g l / (I w), and here I is m r^2 / 2.
static void a_gyroscope_precesses_and_does_not_fall(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body wheel = add_body(world, ED_DYNAMIC, ed3_geometry_cylinder(0.5F, 0.1F), place(0.3, 0, 0));
    const double rate = GRAVITY * 0.3 / (0.125 * 40);
    set_rotation(world, wheel, tilt(PI / 2));
    add_pin(world, the_world, wheel, place(0, 0, 0));
    edn_body_set_angular_velocity(world, wheel, xyz(40, rate, 0));
    edn_body_set_velocity(world, wheel, xyz(0, 0, -0.3 * rate));
    step_world(world, 120);
    assert_point_near(edn_body_get_position(world, wheel),
                      place(0.3 * cos(2 * rate), 0, -0.3 * sin(2 * rate)), 0.03);
}

// Held to turn about y, a body resists with its moment about the world's y, whatever its tilt.
static void a_tilted_body_with_one_free_axis_acts_as_on_an_axle(void **state) {
    for (ed_force_mode mode = ED_FORCE; mode <= ED_IMPULSE; mode += 2) {
        edn_world *world = fixture_open_sleepless(state, 0);
        const edn_body rod = add_body(world, ED_DYNAMIC, box(4, 0.5, 0.5), place(0, 0, 0));
        set_rotation(world, rod, tilt(0.7));
        edn_body_set_locks(world, rod, ED_LOCK_ROTATION_X | ED_LOCK_ROTATION_Z);
        const double moment = 1000 * (pow(sin(0.7), 2) * 0.5 + pow(cos(0.7), 2) * 16.25) / 12;
        edn_body_add_torque(world, rod, vec_scale(xyz(500, 2 * moment, -300), mode == ED_FORCE ? 60 : 1),
                            mode);
        step_world(world, 60);
        assert_vec_near(edn_body_get_angular_velocity(world, rod), xyz(0, 2, 0), 0.005);
        assert_near(rot_apply(edn_body_get_rotation(world, rod), xyz(1, 0, 0)).y, sin(0.7), 1e-4);
    }
}

// The locks of a side-on game.
static void a_body_locked_to_a_plane_stays_in_it_on_impact(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body body = add_body(world, ED_DYNAMIC, box(2, 0.5, 1), place(0, 3, 0));
    const rot_t start = rot_from_angular(xyz(0.5, 0.6, 0.7));
    set_rotation(world, body, start);
    edn_body_set_locks(world, body, ED_LOCK_POSITION_Z | ED_LOCK_ROTATION_X | ED_LOCK_ROTATION_Y);
    step_world(world, 360);
    assert_near(edn_body_get_position(world, body).z, 0, 0);
    assert_vec_near(rot_unapply(edn_body_get_rotation(world, body), xyz(0, 0, 1)),
                    rot_unapply(start, xyz(0, 0, 1)), 1e-3);
    assert_true(edn_body_is_asleep(world, body));
}

static void a_door_swings_without_sagging(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body door = add_body(world, ED_DYNAMIC, box(1, 2, 0.1), place(0.5, 0, 0));
    add_hinge(world, the_world, door, place(0, 0, 0), xyz(0, 7, 0));
    edn_body_add_force_at_position(world, door, xyz(0, 0, -100), place(1, 0.9, 0), ED_IMPULSE);
    const double rate = 100 / (200 * (1.01 / 12 + 0.25));
    step_world(world, 60);
    assert_vec_near(edn_body_get_angular_velocity(world, door), xyz(0, rate, 0), 0.03);
    assert_rot_near(edn_body_get_rotation(world, door), rot_from_angular(xyz(0, rate, 0)), 0.03);
    assert_near(y_of(world, door), 0, 0.005);
}

static void a_hinge_between_tumbling_bodies_keeps_one_axis(void **state) {
    edn_world *world = fixture_open(state, 0);
    random_t random = {4};
    for (int trial = 0; trial < 10; ++trial) {
        const vec_t axis = trial ? rot_apply(random_rot(&random), xyz(1, 0, 0)) : xyz(0, 0, -1);
        edn_body bodies[2];
        vec_t own_axes[2];
        for (int i = 0; i < 2; ++i) {
            bodies[i] = add_body(world, ED_DYNAMIC, box(1, 0.6, 0.8), place(i, 100 * trial, 0));
            set_rotation(world, bodies[i], random_rot(&random));
            own_axes[i] = rot_unapply(edn_body_get_rotation(world, bodies[i]), axis);
            edn_body_set_angular_velocity(world, bodies[i], random_angular(&random, 5));
        }
        add_hinge(world, bodies[0], bodies[1], place(0.5, 100 * trial, 0), axis);
        step_world(world, 120);
        assert_vec_near(rot_apply(edn_body_get_rotation(world, bodies[0]), own_axes[0]),
                        rot_apply(edn_body_get_rotation(world, bodies[1]), own_axes[1]), 0.01);
    }
}

static void a_hinged_wheel_turns_freely_through_many_turns(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const vec_t axis = xyz(2.0 / 7, 3.0 / 7, 6.0 / 7);
    const edn_body wheel = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0));
    add_hinge(world, wheel, the_world, place(0, 0, 0), axis);
    edn_body_set_angular_velocity(world, wheel, xyz(35, 0, 0));
    step_world(world, 300);
    assert_vec_near(edn_body_get_angular_velocity(world, wheel), vec_scale(axis, 10), 0.05);
}

// A string at an angle a to the vertical circles at w^2 = g / (l cos a).
static void a_ball_joint_allows_a_conical_pendulum(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body bob = add_body(world, ED_DYNAMIC, ball(0.1), place(1.2, -1.6, 0));
    const double rate = sqrt(GRAVITY / 1.6);
    add_pin(world, the_world, bob, place(0, 0, 0));
    edn_body_set_velocity(world, bob, xyz(0, 0, -1.2 * rate));
    edn_body_set_angular_velocity(world, bob, xyz(0, rate, 0));
    step_world(world, 120);
    assert_point_near(edn_body_get_position(world, bob),
                      place(1.2 * cos(2 * rate), -1.6, -1.2 * sin(2 * rate)), 0.05);
}

int test_spin(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(cylinders_and_cones_match_the_tables),
        fixture_test(products_of_inertia_have_the_stated_sign),
        fixture_test(a_turned_shape_turns_its_inertia),
        fixture_test(an_angular_impulse_becomes_the_angular_momentum),
        fixture_test(an_angular_acceleration_ignores_the_tensor),
        fixture_test(only_a_spin_about_the_middle_axis_flips),
        fixture_test(a_gyroscope_precesses_and_does_not_fall),
        fixture_test(a_tilted_body_with_one_free_axis_acts_as_on_an_axle),
        fixture_test(a_body_locked_to_a_plane_stays_in_it_on_impact),
        fixture_test(a_door_swings_without_sagging),
        fixture_test(a_hinge_between_tumbling_bodies_keeps_one_axis),
        fixture_test(a_hinged_wheel_turns_freely_through_many_turns),
        fixture_test(a_ball_joint_allows_a_conical_pendulum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
