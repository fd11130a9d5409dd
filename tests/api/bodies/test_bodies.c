// Body types, drag, gravity, enabling, teleporting and labels.
#include "support/fixture.h"

static void defaults_are_unitys(void **state) {
    edn_world *world = fixture_open_with(state, NULL);
    edn_body_def def;
    edn_body_def_init(&def);
    const edn_body body = edn_body_create(world, &def);
    assert_vec_near(edn_world_get_gravity(world), xyz(0, -9.81, 0), 0);
    assert_near(edn_world_get_bounce_threshold(world), 1, 0);
    assert_int_equal(edn_world_get_sub_steps(world), 4);
    assert_int_equal(edn_body_get_type(world, body), ED_DYNAMIC);
    assert_near(edn_body_get_drag(world, body), 0, 0);
    assert_near(edn_body_get_angular_drag(world, body), 0.05F, 0);
    assert_near(edn_body_get_gravity_scale(world, body), 1, 0);
    assert_true(edn_body_is_enabled(world, body) && edn_body_get_allow_sleep(world, body));
    assert_false(edn_body_is_continuous(world, body) || edn_body_get_locks(world, body));
    assert_string_equal(edn_body_get_name(world, body), "");
    assert_string_equal(edn_body_get_tag(world, body), "");
}

static void shapes_start_with_the_stated_defaults(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_shape shape = first_shape(world, add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0)));
    const ed_material material = edn_shape_get_material(world, shape);
    const ed_filter filter = edn_shape_get_filter(world, shape);
    assert_near(edn_shape_get_density(world, shape), 1000, 0);
    assert_near(material.static_friction, 0.6F, 0);
    assert_near(material.dynamic_friction, 0.6F, 0);
    assert_near(material.restitution, 0, 0);
    assert_true(filter.belongs_to == 1 && filter.collides_with == ED_ALL_LAYERS && filter.group == 0);
    assert_int_equal(edn_shape_get_response(world, shape), ED_RESPONSE_COLLIDE_WITH_EVENTS);
}

static void a_body_starts_as_defined(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_body_def def;
    edn_body_def_init(&def);
    def.position = place(1, 2, 3);
    def.rotation = tilt(0.7);
    def.velocity = xyz(4, 0, 6);
    def.angular_velocity = about(1, 2, 3);
    def.drag = 0.25F;
    def.gravity_scale = -2;
    def.locks = ED_LOCK_POSITION_Y;
    def.continuous = true;
    def.allow_sleep = def.enabled = false;
    def.name = "duck";
    def.tag = "Player";
    def.user_data = UINT64_MAX;
    const edn_body body = edn_body_create(world, &def);
    assert_point_near(edn_body_get_position(world, body), def.position, 0);
    assert_rot_near(edn_body_get_rotation(world, body), def.rotation, 1e-6);
    assert_vec_near(edn_body_get_velocity(world, body), def.velocity, 0);
    assert_angular_near(edn_body_get_angular_velocity(world, body), def.angular_velocity, 0);
    assert_near(edn_body_get_drag(world, body), 0.25, 0);
    assert_near(edn_body_get_gravity_scale(world, body), -2, 0);
    assert_int_equal(edn_body_get_locks(world, body), ED_LOCK_POSITION_Y);
    assert_true(edn_body_is_continuous(world, body));
    assert_false(edn_body_is_enabled(world, body) || edn_body_get_allow_sleep(world, body));
    assert_string_equal(edn_body_get_name(world, body), "duck");
    assert_string_equal(edn_body_get_tag(world, body), "Player");
    assert_int_equal(edn_body_get_user_data(world, body), UINT64_MAX);
    edn_body_set_continuous(world, body, false);
    assert_false(edn_body_is_continuous(world, body));
}

// Euler's method in n sub-steps of a second falls too far by g / 2n.
static void a_throw_follows_a_parabola(void **state) {
    for (int sub_steps = 1; sub_steps <= 64; sub_steps *= 4) {
        edn_world *world = fixture_open(state, GRAVITY);
        edn_world_set_sub_steps(world, sub_steps);
        assert_int_equal(edn_world_get_sub_steps(world), sub_steps);
        const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0));
        edn_body_set_velocity(world, body, xyz(3, 8, -2));
        step_world(world, 60);
        assert_vec_near(edn_body_get_velocity(world, body), xyz(3, 8 - GRAVITY, -2), 2e-3);
        assert_point_near(edn_body_get_position(world, body), place(3, 8 - GRAVITY / 2, -2),
                          GRAVITY / (120 * sub_steps) + 1e-3);
    }
}

static void gravity_scale_multiplies_the_fall(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const float scales[] = {0, 0.5F, -3};
    for (int i = 0; i < 3; ++i) {
        const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(5 * i, 0, 0));
        edn_body_set_gravity_scale(world, body, scales[i]);
        step_world(world, 30);
        assert_vec_near(edn_body_get_velocity(world, body), xyz(0, -scales[i] * GRAVITY / 2, 0), 1e-3);
    }
}

static void drags_decay_each_velocity_alone(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body slowed = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0));
    const edn_body braked = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 5, 0));
    edn_body_set_drag(world, slowed, 0.8F);
    edn_body_set_angular_drag(world, braked, 0.4F);
    for (int i = 0; i < 2; ++i) {
        edn_body_set_velocity(world, i ? slowed : braked, xyz(7, 0, 0));
        edn_body_set_angular_velocity(world, i ? slowed : braked, about_z(5));
    }
    step_world(world, 60);
    assert_close(speed_of(world, slowed), 7 * exp(-0.8), 0.006);
    assert_close(spin_of(world, slowed), 5, 1e-4);
    assert_close(speed_of(world, braked), 7, 1e-5);
    assert_close(spin_of(world, braked), 5 * exp(-0.4), 0.003);
}

static void huge_drag_never_reverses_a_body(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0));
    edn_body_set_drag(world, body, 1e4F);
    edn_body_set_velocity(world, body, xyz(10, 0, 0));
    step_world(world, 1);
    assert_between(edn_body_get_velocity(world, body).x, 0, 1.001 * 10 / (1 + 1e4 * STEP));
}

static void drag_gives_a_terminal_speed(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0));
    edn_body_set_drag(world, body, 4);
    step_world(world, 240);
    assert_close(speed_of(world, body), GRAVITY / 4, 0.02);
}

static void a_fast_spin_is_not_limited(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, box(0.6, 0.3, 0.02), place(0, 0, 0));
    edn_body_set_angular_velocity(world, body, about_z(20 * PI));
    step_world(world, 301);
    assert_close(spin_of(world, body), 20 * PI, 1e-3);
    // Ten turns a second leave a sixth of a turn after the odd step.
    assert_rot_near(edn_body_get_rotation(world, body), tilt(PI / 3), 0.1);
}

static void a_kinematic_body_heeds_only_its_velocity(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body body = add_body(world, ED_KINEMATIC, cube(1), place(0, 1, 0));
    edn_body_set_drag(world, body, 5);
    edn_body_set_locks(world, body, ED_LOCK_POSITION | ED_LOCK_ROTATION);
    edn_body_set_velocity(world, body, xyz(1, -3, 2));
    edn_body_set_angular_velocity(world, body, about_z(1));
    step_world(world, 60);
    assert_point_near(edn_body_get_position(world, body), place(1, -2, 2), 1e-4);
    assert_rot_near(edn_body_get_rotation(world, body), tilt(1), 1e-4);
}

static void a_kinematic_body_pushes_any_mass(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body pusher = add_body(world, ED_KINEMATIC, cube(1), place(0, 0, 0));
    const edn_body crate = add_body(world, ED_DYNAMIC, cube(1), place(1.5, 0, 0));
    edn_body_set_mass(world, crate, 1e6F);
    edn_body_set_velocity(world, pusher, xyz(2, 0, 0));
    step_world(world, 60);
    assert_near(x_of(world, pusher), 2, 1e-4);
    assert_near(edn_body_get_velocity(world, crate).x, 2, 0.05);
    assert_near(x_of(world, crate), 3, 0.05);
}

static void changes_of_type_keep_or_stop_the_motion(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
    step_world(world, 30);
    edn_body_set_type(world, body, ED_KINEMATIC);
    step_world(world, 30);
    assert_vec_near(edn_body_get_velocity(world, body), xyz(0, -5, 0), 1e-3);
    edn_body_set_type(world, body, ED_STATIC);
    const point_t stopped = edn_body_get_position(world, body);
    step_world(world, 30);
    assert_int_equal(edn_body_get_type(world, body), ED_STATIC);
    assert_near(speed_of(world, body), 0, 0);
    assert_point_near(edn_body_get_position(world, body), stopped, 0);
    edn_body_set_type(world, body, ED_DYNAMIC);
    step_world(world, 30);
    assert_vec_near(edn_body_get_velocity(world, body), xyz(0, -5, 0), 1e-3);
}

static void a_support_holds_through_every_change_of_type(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body lower = add_body(world, ED_DYNAMIC, cube(1), place(0, 0.5, 0));
    const edn_body upper = add_body(world, ED_DYNAMIC, cube(1), place(0, 1.5, 0));
    const ed_body_type types[] = {ED_STATIC, ED_KINEMATIC, ED_DYNAMIC, ED_KINEMATIC, ED_STATIC, ED_DYNAMIC};
    for (int i = 0; i < 6; ++i) {
        step_world(world, 50);
        edn_body_set_type(world, lower, types[i]);
        assert_int_equal(edn_world_validate(world), ED_OK);
        step_world(world, 10);
        assert_point_near(edn_body_get_position(world, upper), place(0, 1.5, 0), 0.02);
    }
}

static void a_disabled_body_waits_and_is_not_there(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
    const edn_body faller = add_body(world, ED_DYNAMIC, ball(0.25), place(0, 1, 0));
    edn_body_set_velocity(world, body, xyz(2, 0, 0));
    edn_body_set_enabled(world, body, false);
    assert_false(edn_world_raycast(world, place(-2, 0, 0), xyz(4, 0, 0), NULL, NULL));
    assert_int_equal(step_world(world, 60).collision_enters, 0);
    assert_close(speed_of(world, faller), GRAVITY, 1e-4);
    assert_point_near(edn_body_get_position(world, body), place(0, 0, 0), 0);
    edn_body_set_enabled(world, body, true);
    assert_true(edn_world_raycast(world, place(-2, 0, 0), xyz(4, 0, 0), NULL, NULL));
    step_world(world, 30);
    assert_vec_near(edn_body_get_velocity(world, body), xyz(2, -5, 0), 1e-3);
}

static void a_body_edited_while_disabled_comes_back_changed(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body body = add_body(world, ED_STATIC, cube(1), place(0, 9, 0));
    edn_body_set_enabled(world, body, false);
    edn_body_set_type(world, body, ED_DYNAMIC);
    edn_body_teleport(world, body, place(20, 2, 0), rot_identity());
    add_shape(world, body, box(3, 1, 3), xyz(0, -1, 0));
    step_world(world, 30);
    assert_near(y_of(world, body), 2, 1e-6);
    edn_body_set_enabled(world, body, true);
    step_world(world, 90);
    assert_point_near(edn_body_get_position(world, body), place(20, 1.5, 0), 0.01);
}

static void a_teleport_skips_what_is_between_and_keeps_the_velocity(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_body(world, ED_STATIC, cube(2), place(5, 0, 0));
    add_trigger(world, cube(2), place(8, 0, 0));
    const edn_body body = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
    add_shape(world, body, ball(0.25), xyz(0.5, 0, 0));
    edn_body_set_velocity(world, body, xyz(30, 0, 0));
    edn_body_teleport(world, body, place(12, 0, 0), tilt(2));
    assert_point_near(edn_body_get_position(world, body), place(12, 0, 0), 1e-6);
    assert_rot_near(edn_body_get_rotation(world, body), tilt(2), 1e-6);
    const event_counts_t counts = step_world(world, 2);
    assert_int_equal(counts.collision_enters + counts.trigger_enters, 0);
    assert_point_near(edn_body_get_position(world, body), place(13, 0, 0), 1e-5);
}

static void slow_drift_survives_far_from_the_origin(void **state) {
    edn_world *world = fixture_open_sleepless(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(1e7, 0, 0));
    edn_body_set_velocity(world, body, xyz(0.01, 0, 0));
    step_world(world, 120);
    assert_near(x_of(world, body), 1e7 + 0.02, 1e-5);
}

static void a_step_of_zero_changes_nothing(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0.499, 0));
    assert_int_equal(step_world(world, 1).collision_enters, 1);
    edn_body_set_velocity(world, body, xyz(1, 0, 0));
    const uint64_t hash = edn_world_hash(world);
    assert_int_equal(edn_world_step(world, 0), ED_OK);
    size_t count = 1;
    edn_world_get_collision_events(world, &count);
    assert_int_equal(count, 0);
    assert_int_equal(edn_world_hash(world), hash);
    assert_int_equal(edn_world_get_stats(world).step_count, 1);
}

int test_bodies(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(defaults_are_unitys),
        fixture_test(shapes_start_with_the_stated_defaults),
        fixture_test(a_body_starts_as_defined),
        fixture_test(a_throw_follows_a_parabola),
        fixture_test(gravity_scale_multiplies_the_fall),
        fixture_test(drags_decay_each_velocity_alone),
        fixture_test(huge_drag_never_reverses_a_body),
        fixture_test(drag_gives_a_terminal_speed),
        fixture_test(a_fast_spin_is_not_limited),
        fixture_test(a_kinematic_body_heeds_only_its_velocity),
        fixture_test(a_kinematic_body_pushes_any_mass),
        fixture_test(changes_of_type_keep_or_stop_the_motion),
        fixture_test(a_support_holds_through_every_change_of_type),
        fixture_test(a_disabled_body_waits_and_is_not_there),
        fixture_test(a_body_edited_while_disabled_comes_back_changed),
        fixture_test(a_teleport_skips_what_is_between_and_keeps_the_velocity),
        fixture_test(slow_drift_survives_far_from_the_origin),
        fixture_test(a_step_of_zero_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
