// Axis locks, in flight, in contact and on joints.
#include "support/fixture.h"

static void each_position_lock_holds_its_own_axis(void **state) {
    for (int axis = 0; axis < DIM; ++axis) {
        edn_world *world = fixture_open(state, 0);
        edn_world_set_gravity(world, vec_splat(2));
        const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
        set_rotation(world, body, rot_from_angular(about(0.3, 0.5, 0.7)));
        edn_body_set_velocity(world, body, vec_splat(1));
        edn_body_set_locks(world, body, (uint32_t)ED_LOCK_POSITION_X << axis);
        edn_body_add_force(world, body, vec_splat(1000), ED_IMPULSE);
        edn_body_add_force(world, body, vec_splat(60), ED_ACCELERATION);
        step_world(world, 60);
        assert_vec_near(edn_body_get_velocity(world, body), vec_add_scaled(vec_splat(5), vec_axis(axis), -5),
                        1e-3);
        assert_near(point_at(edn_body_get_position(world, body), axis), 0, 0);
    }
}

static void a_rotation_lock_resists_torque_in_every_mode(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, box(1, 2, 3), place(0, 0, 0));
    const rot_t start = rot_from_angular(about(0.3, 0.5, 0.7));
    set_rotation(world, body, start);
    edn_body_set_locks(world, body, ED_LOCK_ROTATION);
    edn_body_set_angular_velocity(world, body, about(1, 2, 3));
    for (ed_force_mode mode = ED_FORCE; mode <= ED_VELOCITY_CHANGE; ++mode)
        edn_body_add_torque(world, body, about(900, 800, 700), mode);
    step_world(world, 20);
    assert_rot_near(edn_body_get_rotation(world, body), start, 1e-5);
}

static void a_locked_box_balances_on_its_corner_until_freed(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 1, 0));
    set_rotation(world, body, tilt(0.4));
    edn_body_set_locks(world, body, ED_LOCK_ROTATION);
    step_world(world, 120);
    assert_rot_near(edn_body_get_rotation(world, body), tilt(0.4), 1e-5);
    assert_point_near(edn_body_get_position(world, body), place(0, (sin(0.4) + cos(0.4)) / 2, 0), 0.01);
    edn_body_set_locks(world, body, 0);
    step_world(world, 120);
    assert_rot_near(edn_body_get_rotation(world, body), rot_identity(), 0.01);
}

static void a_ball_locked_sideways_stays_on_a_slippery_slope(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body slope = add_body(world, ED_STATIC, box(20, 1, 20), place(0, 0, 0));
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 1.5, 0));
    set_rotation(world, slope, tilt(0.6));
    set_surface(world, slope, 0, 0);
    set_surface(world, body, 0, 0);
    edn_body_set_locks(world, body, ED_LOCK_POSITION_X);
    step_world(world, 120);
    assert_point_near(edn_body_get_position(world, body), place(0, 1 / cos(0.6), 0), 0.01);
}

static void a_ball_that_cannot_roll_slides_to_a_stop(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0.5, 0));
    edn_body_set_locks(world, body, ED_LOCK_ROTATION_Z);
    edn_body_set_velocity(world, body, xyz(6, 0, 0));
    step_world(world, 90);
    assert_close(x_of(world, body), 36 / (2 * 0.6 * GRAVITY), 0.02);
}

static void a_fully_locked_body_is_a_wall(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body shelf = add_body(world, ED_DYNAMIC, box(4, 1, 4), place(0, -0.5, 0));
    const edn_body load = add_body(world, ED_DYNAMIC, cube(1), place(1, 1, 0));
    add_body(world, ED_STATIC, cube(1), place(-2, -0.5, 0));
    edn_body_set_locks(world, shelf, ED_LOCK_POSITION | ED_LOCK_ROTATION);
    step_world(world, 90);
    assert_point_near(edn_body_get_position(world, shelf), place(0, -0.5, 0), 0);
    assert_point_near(edn_body_get_position(world, load), place(1, 0.5, 0), 0.01);
}

// A body that cannot turn keeps its arm to the anchor, so the joint holds it still.
static void a_rotation_lock_stops_a_pendulum(void **state) {
    for (int is_hinge = 0; is_hinge < 2; ++is_hinge) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body body = add_body(world, ED_DYNAMIC, cube(0.5), place(2, 0, 0));
        edn_body_set_locks(world, body, ED_LOCK_ROTATION);
        if (is_hinge)
            add_hinge(world, (edn_body){0}, body, place(0, 0, 0), about_z(1));
        else
            add_pin(world, (edn_body){0}, body, place(0, 0, 0));
        step_world(world, 60);
        assert_point_near(edn_body_get_position(world, body), place(2, 0, 0), 0.005);
    }
}

// The slider is free along x, so the pair's centre of mass keeps its x.
static void a_pendulum_drags_a_slider_along_its_rail(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const edn_body slider = add_body(world, ED_DYNAMIC, cube(0.5), place(0, 0, 0));
    const edn_body bob = add_body(world, ED_DYNAMIC, cube(0.5), place(2, 0, 0));
    edn_body_set_locks(world, slider, ED_LOCK_POSITION_Y | ED_LOCK_POSITION_Z | ED_LOCK_ROTATION);
    const edn_joint joint = add_hinge(world, slider, bob, place(0, 0, 0), about_z(1));
    step_world(world, 45);
    assert_near(y_of(world, slider), 0, 0);
    assert_at_least(x_of(world, slider), 0.5);
    assert_near(x_of(world, slider) + x_of(world, bob), 2, 1e-3);
    assert_point_near(edn_joint_get_anchor_a(world, joint), edn_joint_get_anchor_b(world, joint), 0.01);
}

// The lock takes the whole weight, so the joint is asked for a motion that nothing can make.
static void a_joint_on_a_locked_position_stays_calm(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(1, 0, 0));
    edn_body_set_locks(world, body, ED_LOCK_POSITION);
    add_pin(world, (edn_body){0}, body, place(0, 0, 0));
    edn_body_set_angular_velocity(world, body, about_z(1));
    step_world(world, 60);
    assert_point_near(edn_body_get_position(world, body), place(1, 0, 0), 0);
    assert_rot_near(edn_body_get_rotation(world, body), rot_identity(), 0.01);
}

int test_locks(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(each_position_lock_holds_its_own_axis),
        fixture_test(a_rotation_lock_resists_torque_in_every_mode),
        fixture_test(a_locked_box_balances_on_its_corner_until_freed),
        fixture_test(a_ball_locked_sideways_stays_on_a_slippery_slope),
        fixture_test(a_ball_that_cannot_roll_slides_to_a_stop),
        fixture_test(a_fully_locked_body_is_a_wall),
        fixture_test(a_rotation_lock_stops_a_pendulum),
        fixture_test(a_pendulum_drags_a_slider_along_its_rail),
        fixture_test(a_joint_on_a_locked_position_stays_calm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
