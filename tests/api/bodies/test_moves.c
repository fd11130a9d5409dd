// Moving bodies to a target, with move_position and move_rotation.
#include "support/fixture.h"

static void a_move_arrives_in_one_step_and_leaves_no_velocity(void **state) {
    for (ed_body_type type = ED_DYNAMIC; type <= ED_KINEMATIC; ++type) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body body = add_body(world, type, cube(1), place(1, 1, 1));
        edn_body_set_drag(world, body, 3);
        edn_body_set_velocity(world, body, xyz(-9, 0, 0));
        edn_body_add_force(world, body, xyz(0, 50, 0), ED_ACCELERATION);
        edn_body_move_position(world, body, place(9, 9, 9));
        edn_body_move_position(world, body, place(2, 3, 0));
        assert_point_near(edn_body_get_position(world, body), place(1, 1, 1), 0);
        step_world(world, 1);
        assert_point_near(edn_body_get_position(world, body), place(2, 3, 0), 1e-5);
        assert_near(speed_of(world, body), 0, 0);
        step_world(world, 1);
        assert_near(speed_of(world, body), type == ED_DYNAMIC ? GRAVITY * STEP : 0, 0.01);
    }
}

static void a_turn_arrives_in_one_step_however_large(void **state) {
    for (ed_body_type type = ED_DYNAMIC; type <= ED_KINEMATIC; ++type) {
        edn_world *world = fixture_open(state, 0);
        const edn_body body = add_body(world, type, box(1, 2, 3), place(0, 0, 0));
        random_t random = {1};
        edn_body_set_angular_drag(world, body, 3);
        for (int i = 0; i < 20; ++i) {
            const rot_t target = random_rot(&random);
            edn_body_move_rotation(world, body, target);
            step_world(world, 1);
            assert_rot_near(edn_body_get_rotation(world, body), target, 1e-3);
            assert_near(angular_length(edn_body_get_angular_velocity(world, body)), 0, 0);
        }
    }
}

static void the_origin_arrives_when_the_centre_is_elsewhere(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
    add_shape(world, body, cube(1), xyz(2, 0, 0));
    edn_body_move_position(world, body, place(0, 1, 0));
    edn_body_move_rotation(world, body, tilt(0.5));
    step_world(world, 1);
    assert_point_near(edn_body_get_position(world, body), place(0, 1, 0), 1e-4);
    assert_rot_near(edn_body_get_rotation(world, body), tilt(0.5), 1e-4);
}

static void a_move_leaves_the_other_velocity_alone(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body moved = add_body(world, ED_KINEMATIC, cube(1), place(0, 0, 0));
    const edn_body turned = add_body(world, ED_KINEMATIC, cube(1), place(0, 5, 0));
    edn_body_set_angular_velocity(world, moved, about_z(2));
    edn_body_set_velocity(world, turned, xyz(3, 0, 0));
    edn_body_move_position(world, moved, place(1, 0, 0));
    edn_body_move_rotation(world, turned, tilt(1));
    step_world(world, 1);
    assert_near(spin_of(world, moved), 2, 1e-6);
    assert_near(speed_of(world, turned), 3, 1e-6);
}

// From 3 rad to -3 rad, the short way passes through the half turn. The long way would sweep the zone.
static void a_turn_takes_the_shorter_way(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_trigger(world, cube(1), place(2, 0, 0));
    const edn_body arm = add_empty_body(world, ED_KINEMATIC, place(0, 0, 0));
    set_rotation(world, arm, tilt(3));
    add_shape(world, arm, ball(0.1), xyz(2, 0, 0));
    edn_body_move_rotation(world, arm, tilt(-3));
    assert_int_equal(step_world(world, 1).trigger_enters, 0);
    assert_rot_near(edn_body_get_interpolated_pose(world, arm, 0.5F).rotation, tilt(PI), 1e-4);
}

static void a_moved_platform_carries_its_load(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body platform = add_body(world, ED_KINEMATIC, box(8, 1, 8), place(0, -0.5, 0));
    const edn_body load = add_body(world, ED_DYNAMIC, cube(1), place(0, 0.5, 0));
    step_world(world, 60);
    for (int i = 1; i <= 120; ++i) {
        edn_body_move_position(world, platform, place((double)i * STEP, -0.5, 0));
        step_world(world, 1);
    }
    // Friction takes v / (mu g) to bring the load up to speed, and it slips back by v^2 / (2 mu g).
    assert_near(speed_of(world, load), 1, 0.01);
    assert_near(x_of(world, load), 2 - 1 / (2 * 0.6 * GRAVITY), 0.02);
}

static void a_wall_stops_a_moved_dynamic_body(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_body(world, ED_STATIC, box(1, 9, 9), place(3, 0, 0));
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0));
    int enters = 0;
    for (int i = 0; i < 60; ++i) {
        edn_body_move_position(world, body, place(x_of(world, body) + 0.1, 0, 0));
        enters += step_world(world, 1).collision_enters;
    }
    assert_near(x_of(world, body), 2, 0.02);
    assert_int_equal(enters, 1);
}

static void a_move_fires_a_trigger_on_the_way(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_trigger(world, cube(1), place(3, 0, 0));
    const edn_body body = add_body(world, ED_KINEMATIC, ball(0.2), place(0, 0, 0));
    edn_body_move_position(world, body, place(6, 0, 0));
    const event_counts_t counts = step_world(world, 1);
    assert_int_equal(counts.trigger_enters, 1);
    assert_int_equal(counts.trigger_exits, 1);
}

static void a_teleport_cancels_a_move(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_KINEMATIC, ball(0.2), place(0, 0, 0));
    edn_body_move_position(world, body, place(6, 0, 0));
    edn_body_teleport(world, body, place(0, 2, 0), rot_identity());
    step_world(world, 1);
    assert_point_near(edn_body_get_position(world, body), place(0, 2, 0), 0);
}

int test_moves(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_move_arrives_in_one_step_and_leaves_no_velocity),
        fixture_test(a_turn_arrives_in_one_step_however_large),
        fixture_test(the_origin_arrives_when_the_centre_is_elsewhere),
        fixture_test(a_move_leaves_the_other_velocity_alone),
        fixture_test(a_turn_takes_the_shorter_way),
        fixture_test(a_moved_platform_carries_its_load),
        fixture_test(a_wall_stops_a_moved_dynamic_body),
        fixture_test(a_move_fires_a_trigger_on_the_way),
        fixture_test(a_teleport_cancels_a_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
