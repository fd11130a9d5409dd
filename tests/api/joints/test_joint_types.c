// Fixed (weld), distance, slider (prismatic), wheel and configurable joints, and breaking.
#include "joint_builders.h"

static void a_fixed_joint_bears_a_weight_and_its_moment(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body beam = add_body(world, ED_DYNAMIC, box(2, 0.2, 0.2), place(1, 0, 0));
    edn_body_set_mass(world, beam, 5);
    const edn_joint joint = hang(world, ED_JOINT_FIXED, beam);
    step_world(world, 60);
    assert_point_near(edn_body_get_position(world, beam), place(1, 0, 0), 0.001);
    assert_vec_near(edn_joint_get_force(world, joint), xyz(0, 50, 0), 0.05);
    assert_angular_near(edn_joint_get_torque(world, joint), about_z(50), 0.05);
}

// Struck at one end with J, two equal bobs 1 m apart turn at J / 2 over their moment about their middle.
static void a_fixed_pair_moves_as_one_body(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body left = add_bob(world, 1, place(-0.5, 0, 0));
    const edn_body right = add_bob(world, 1, place(0.5, 0, 0));
    const edn_joint joint = add_joint(world, ED_JOINT_FIXED, left, right, place(0, 0, 0));
    edn_body_add_force(world, right, xyz(0, 2, 0), ED_IMPULSE);
    step_world(world, 120);
    assert_close(spin_of(world, left), 1 / (0.5 + 2 * BOB_GYRATION), 0.01);
    assert_near(angle_of(world, joint), 0, 0.002);
}

static void a_rod_pushes_and_a_rope_only_pulls(void **state) {
    for (int is_rope = 0; is_rope < 2; ++is_rope) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body bob = add_bob(world, 2, place(0, 1.5, 0));
        const edn_joint joint = hang(world, ED_JOINT_DISTANCE, bob);
        if (is_rope) edn_joint_set_limit(world, joint, ED_AXIS_DISTANCE, between(0, 1.5));
        step_world(world, 30);
        assert_near(y_of(world, bob), is_rope ? 0.24 : 1.5, 0.002);
        assert_vec_near(edn_joint_get_force(world, joint), xyz(0, is_rope ? 0 : 20, 0), 0.01);
        step_world(world, 60);
        assert_near(y_of(world, bob), is_rope ? -1.5 : 1.5, 0.002);
        assert_vec_near(edn_joint_get_force(world, joint), xyz(0, 20, 0), 0.01);
    }
}

// Let go from level, it pulls with 3 m g at the bottom.
static void a_rope_has_the_tension_of_a_swing(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_joint joint = hang(world, ED_JOINT_DISTANCE, add_bob(world, 2, place(2, 0, 0)));
    edn_joint_set_limit(world, joint, ED_AXIS_DISTANCE, between(0, 2));
    double tension = 0;
    for (int step = 0; step < 90; ++step) {
        step_world(world, 1);
        tension = fmax(tension, vec_length(edn_joint_get_force(world, joint)));
    }
    assert_close(tension, 60, 0.01);
}

// The rod gives a little under 58 g.
static void a_body_whirled_on_a_rod_keeps_its_speed(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body bob = add_bob(world, 2, place(1, 0, 0));
    const edn_joint joint = hang(world, ED_JOINT_DISTANCE, bob);
    edn_body_set_velocity(world, bob, xyz(0, 24, 0));
    step_world(world, 300);
    assert_close(speed_of(world, bob), 24, 0.02);
    assert_close(vec_length(edn_joint_get_force(world, joint)),
                 2 * pow(speed_of(world, bob), 2) / edn_joint_get_position(world, joint, ED_AXIS_DISTANCE),
                 0.02);
}

// Down a rail at 30 degrees it gains g / 2, whatever the arm.
static void a_slider_runs_down_its_rail_without_turning(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body bob = add_bob(world, 2, place(0, 0.5, 0.3));
    edn_joint_def def = joint_def_to(world, ED_JOINT_SLIDER, THE_WORLD, bob, place(0, 0, 0));
    def.direction = xyz(3 * sqrt(0.75), -1.5, 0);
    const edn_joint joint = edn_joint_create(world, &def);
    step_world(world, 60);
    assert_close(edn_joint_get_speed(world, joint, ED_AXIS_TRAVEL), 5, 0.001);
    assert_close(edn_joint_get_position(world, joint, ED_AXIS_TRAVEL), 2.5, 0.01);
    assert_point_near(edn_body_get_position(world, bob), place(2.5 * sqrt(0.75), -0.75, 0.3), 0.02);
    assert_rot_near(edn_body_get_rotation(world, bob), rot_identity(), 0.005);
}

// A bead on a spoke that turns at w flies out as r cosh(w t).
static void a_bead_flies_out_along_a_turning_spoke(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body spoke = add_empty_body(world, ED_KINEMATIC, place(0, 0, 0));
    const edn_body bead = add_bob(world, 2, place(0, 0.5, 0));
    const edn_joint joint = add_joint(world, ED_JOINT_SLIDER, spoke, bead, place(0, 0.5, 0));
    edn_body_set_angular_velocity(world, spoke, about_z(2));
    step_world(world, 60);
    assert_close(0.5 + edn_joint_get_position(world, joint, ED_AXIS_TRAVEL), 0.5 * cosh(2), 0.01);
}

enum { WHEELS = 1 << (DIM - 1) };

typedef struct car {
    edn_body chassis;
    edn_joint wheels[WHEELS]; // the odd ones are in front, 2 m from the others
} car_t;

static car_t add_car(edn_world *world) {
    set_surface(world, add_floor(world), 1, 0);
    car_t car = {.chassis = add_body(world, ED_DYNAMIC, box(3, 0.2, 1), place(0, 0.6, 0))};
    edn_body_set_mass(world, car.chassis, 100 * WHEELS);
    for (int i = 0; i < WHEELS; ++i) {
        const point_t hub = place(i % 2 ? 1 : -1, 0.4, i / 2 ? 0.6 : -0.6);
        const edn_body wheel = add_body(world, ED_DYNAMIC, ball(0.4), hub);
        edn_body_set_mass(world, wheel, 15);
        car.wheels[i] = add_joint(world, ED_JOINT_WHEEL, car.chassis, wheel, hub);
        edn_joint_set_spring(world, car.wheels[i], ED_AXIS_TRAVEL, spring_of(10000, 1500, 0));
    }
    return car;
}

// Each spring bears 1000 N.
static void a_car_sags_by_its_weight_and_drives_at_its_wheels_speed(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const car_t car = add_car(world);
    step_world(world, 120);
    for (int i = 0; i < WHEELS; ++i) {
        assert_close(edn_joint_get_position(world, car.wheels[i], ED_AXIS_TRAVEL), 0.1, 0.01);
        edn_joint_set_motor(world, car.wheels[i], ED_AXIS_ANGLE, motor_of(-10, 150));
    }
    step_world(world, 180);
    assert_vec_near(edn_body_get_velocity(world, car.chassis), xyz(4, 0, 0), 0.03);
    assert_close(angle_of(world, car.wheels[0]), -x_of(world, car.chassis) / 0.4, 0.02);
}

// Slowly, it turns on a circle whose curvature is tan(steering) over the wheelbase.
static void a_car_steers(void **state) {
    if (DIM == 2) skip();
    edn_world *world = fixture_open(state, GRAVITY);
    const car_t car = add_car(world);
    for (int i = 0; i < WHEELS; ++i) {
        if (i % 2) edn_joint_set_limit(world, car.wheels[i], ED_AXIS_STEERING, between(0.25, 0.25));
        if (i == 0) edn_joint_set_motor(world, car.wheels[i], ED_AXIS_ANGLE, motor_of(-5, 300));
    }
    step_world(world, 240);
    const double yaw = angular_dot(edn_body_get_angular_velocity(world, car.chassis), about(0, 1, 0));
    assert_close(yaw / speed_of(world, car.chassis), tan(0.25) / 2, 0.1);
    assert_near(edn_joint_get_position(world, car.wheels[1], ED_AXIS_STEERING), 0.25, 0.01);
    assert_near(edn_joint_get_position(world, car.wheels[2 % WHEELS], ED_AXIS_STEERING), 0, 0.01);
}

static void a_wheel_is_rigid_until_it_has_a_suspension(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body wheel = add_bob(world, 2, place(0, 0, 0));
    const edn_joint joint = hang(world, ED_JOINT_WHEEL, wheel);
    step_world(world, 60);
    assert_near(y_of(world, wheel), 0, 0.001);
    edn_joint_set_limit(world, joint, ED_AXIS_TRAVEL, between(-0.3, 0.1));
    step_world(world, 60);
    assert_near(y_of(world, wheel), -0.3, 0.001);
}

static void separate_frames_are_brought_together(void **state) {
    for (int is_fixed = 0; is_fixed < 2; ++is_fixed) {
        edn_world *world = fixture_open(state, 0);
        const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(7e6, 0, 0));
        edn_joint_def def = joint_def_to(world, is_fixed ? ED_JOINT_FIXED : ED_JOINT_CONFIGURABLE, THE_WORLD,
                                         body, place(7e6, 0, 0));
        def.use_frames = true;
        def.frame_a = (transform_t){xyz(1, 2, 0), tilt(PI / 2)};
        def.frame_b = (transform_t){xyz(0.5, 0, 0), tilt(0)};
        const edn_joint joint = edn_joint_create(world, &def);
        for (int axis = 0; axis < DIM && !is_fixed; ++axis)
            edn_joint_set_limit(world, joint, (ed_joint_axis)axis, axis ? between(0, 0) : between(1, 1));
        if (!is_fixed)
            edn_joint_set_limit(world, joint, DIM == 3 ? ED_AXIS_ROTATION : ED_AXIS_ANGLE, between(0, 0));
        step_world(world, 180);
        assert_point_near(edn_body_get_position(world, body), place(7e6 + 1, is_fixed ? 1.5 : 2.5, 0), 0.005);
        assert_rot_near(edn_body_get_rotation(world, body), tilt(PI / 2), 0.005);
    }
}

static void a_configurable_joint_is_free_until_it_is_given_something(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body bob = add_bob(world, 2, place(0, 0, 0));
    const edn_joint joint = hang(world, ED_JOINT_CONFIGURABLE, bob);
    step_world(world, 6);
    assert_vec_near(edn_body_get_velocity(world, bob), xyz(0, -1, 0), 1e-5);
    edn_joint_set_spring(world, joint, ED_AXIS_X, spring_of(100, 30, 0.7));
    edn_joint_set_limit(world, joint, ED_AXIS_Y, between(-2, 0));
    edn_joint_set_motor(world, joint, ED_AXIS_ANGLE, motor_of(3, 1));
    step_world(world, 180);
    assert_point_near(edn_body_get_position(world, bob), place(0.7, -2, 0), 0.002);
    assert_near(spin_of(world, bob), 3, 0.001);
}

// ---- Breaking

static const edn_joint_event *only_event(const edn_world *world) {
    size_t count = 0;
    const edn_joint_event *events = edn_world_get_joint_events(world, &count);
    assert_at_most((double)count, 1);
    return count ? events : NULL;
}

// The load grows by 0.1 N in each step.
static void every_type_breaks_at_the_stated_force(void **state) {
    for (ed_joint_type type = ED_JOINT_BALL; type <= ED_JOINT_CONFIGURABLE; ++type) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body bob = add_bob(world, 2, place(0, -1, 0));
        edn_joint_def def = joint_def_to(world, type, THE_WORLD, bob, place(0, 0, 0));
        def.break_force = 25.05F;
        def.user_data = 77;
        const edn_joint joint = edn_joint_create(world, &def);
        edn_body_set_user_data(world, bob, 88);
        if (type >= ED_JOINT_SLIDER) edn_joint_set_limit(world, joint, ED_AXIS_TRAVEL, between(0, 1));
        int step = 0;
        for (; step < 100 && !only_event(world); ++step) {
            edn_body_add_force(world, bob, xyz(0, -0.1 * step, 0), ED_FORCE);
            step_world(world, 1);
        }
        const edn_joint_event *event = only_event(world);
        assert_int_equal(step, 52);
        assert_true(event->type == ED_JOINT_BROKEN_BY_FORCE && event->joint.id == joint.id);
        assert_true(event->joint_user_data == 77 && event->body_b_user_data == 88 && !event->body_a.id);
        assert_vec_near(event->force, xyz(0, 25.05, 0), 0.001);
        assert_false(edn_joint_is_valid(world, joint));
        step_world(world, 6);
        assert_null(only_event(world));
        assert_near(edn_body_get_velocity(world, bob).y, -1 - 0.05 / 2 / 60, 0.0005);
    }
}

static void a_sleeping_joint_breaks_when_it_is_made_weaker_than_its_torque(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body beam = add_body(world, ED_DYNAMIC, box(2, 0.2, 0.2), place(1, 0, 0));
    edn_body_set_mass(world, beam, 5);
    const edn_joint joint = hang(world, ED_JOINT_FIXED, beam);
    edn_joint_set_break_torque(world, joint, 51);
    step_world(world, 60);
    assert_true(edn_body_is_asleep(world, beam));
    assert_near(edn_joint_get_break_torque(world, joint), 51, 0);
    assert_true(edn_joint_get_break_force(world, joint) == INFINITY);
    edn_joint_set_break_torque(world, joint, 49);
    step_world(world, 1);
    assert_int_equal(only_event(world)->type, ED_JOINT_BROKEN_BY_TORQUE);
}

// A blow of 10 N s, all borne in one step, is a force of 600 N.
static void a_blow_breaks_a_joint(void **state) {
    for (int breaks = 0; breaks < 2; ++breaks) {
        edn_world *world = fixture_open(state, 0);
        const edn_body bob = add_bob(world, 2, place(0, -1, 0));
        const edn_joint joint = hang(world, ED_JOINT_BALL, bob);
        edn_joint_set_break_force(world, joint, breaks ? 590 : 610);
        edn_body_add_force(world, bob, xyz(0, -10, 0), ED_IMPULSE);
        step_world(world, 10);
        assert_int_equal(edn_joint_is_valid(world, joint), !breaks);
    }
}

static void a_destroyed_body_reports_its_joints_once_even_through_a_snapshot(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body bob = add_bob(world, 2, place(0, -1, 0));
    edn_joint_destroy(world, hang(world, ED_JOINT_WHEEL, bob));
    const edn_joint joint = hang(world, ED_JOINT_DISTANCE, bob);
    step_world(world, 5);
    edn_body_destroy(world, bob);
    assert_null(only_event(world));
    edn_snapshot *snapshot = edn_snapshot_create(world);
    for (int time = 0; time < 2; ++time) {
        step_world(world, 1);
        const edn_joint_event *event = only_event(world);
        assert_true(event->type == ED_JOINT_BODY_DESTROYED && event->joint.id == joint.id);
        assert_same(event->body_b, bob);
        assert_point_near(event->point, place(0, -1, 0), 0.001);
        step_world(world, 1);
        assert_null(only_event(world));
        edn_world_restore(world, snapshot);
    }
    edn_snapshot_destroy(snapshot);
}

int test_joint_types(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_fixed_joint_bears_a_weight_and_its_moment),
        fixture_test(a_fixed_pair_moves_as_one_body),
        fixture_test(a_rod_pushes_and_a_rope_only_pulls),
        fixture_test(a_rope_has_the_tension_of_a_swing),
        fixture_test(a_body_whirled_on_a_rod_keeps_its_speed),
        fixture_test(a_slider_runs_down_its_rail_without_turning),
        fixture_test(a_bead_flies_out_along_a_turning_spoke),
        fixture_test(a_car_sags_by_its_weight_and_drives_at_its_wheels_speed),
        fixture_test(a_car_steers),
        fixture_test(a_wheel_is_rigid_until_it_has_a_suspension),
        fixture_test(separate_frames_are_brought_together),
        fixture_test(a_configurable_joint_is_free_until_it_is_given_something),
        fixture_test(every_type_breaks_at_the_stated_force),
        fixture_test(a_sleeping_joint_breaks_when_it_is_made_weaker_than_its_torque),
        fixture_test(a_blow_breaks_a_joint),
        fixture_test(a_destroyed_body_reports_its_joints_once_even_through_a_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
