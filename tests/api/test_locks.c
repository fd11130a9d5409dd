// Axis locks, in flight, in contact and on joints.
#include "support/stage.h"

static void each_position_lock_holds_its_own_axis(void **state) {
    for (int axis = 0; axis < DIM; ++axis) {
        edn_world *world = stage_open(state, 0);
        edn_world_set_gravity(world, vec_splat(2));
        const edn_body body = stage_add(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
        turn_to(world, body, rot_from_angular(about(0.3, 0.5, 0.7)));
        edn_body_set_velocity(world, body, vec_splat(1));
        edn_body_set_locks(world, body, (uint32_t)ED_LOCK_POSITION_X << axis);
        edn_body_add_force(world, body, vec_splat(1000), ED_IMPULSE);
        edn_body_add_force(world, body, vec_splat(60), ED_ACCELERATION);
        stage_run(world, 60);
        assert_vec_near(edn_body_get_velocity(world, body), vec_add_scaled(vec_splat(5), vec_axis(axis), -5),
                        1e-3);
        assert_near(point_at(edn_body_get_position(world, body), axis), 0, 0);
    }
}

static void a_rotation_lock_resists_torque_in_every_mode(void **state) {
    edn_world *world = stage_open(state, 0);
    const edn_body body = stage_add(world, ED_DYNAMIC, box(1, 2, 3), place(0, 0, 0));
    const rot_t start = rot_from_angular(about(0.3, 0.5, 0.7));
    turn_to(world, body, start);
    edn_body_set_locks(world, body, ED_LOCK_ROTATION);
    edn_body_set_angular_velocity(world, body, about(1, 2, 3));
    for (ed_force_mode mode = ED_FORCE; mode <= ED_VELOCITY_CHANGE; ++mode)
        edn_body_add_torque(world, body, about(900, 800, 700), mode);
    stage_run(world, 20);
    assert_rot_near(edn_body_get_rotation(world, body), start, 1e-5);
}

static void a_locked_box_balances_on_its_corner_until_freed(void **state) {
    edn_world *world = stage_open(state, GRAVITY);
    stage_floor(world);
    const edn_body body = stage_add(world, ED_DYNAMIC, cube(1), place(0, 1, 0));
    turn_to(world, body, tilt(0.4));
    edn_body_set_locks(world, body, ED_LOCK_ROTATION);
    stage_run(world, 120);
    assert_rot_near(edn_body_get_rotation(world, body), tilt(0.4), 1e-5);
    assert_point_near(edn_body_get_position(world, body), place(0, (sin(0.4) + cos(0.4)) / 2, 0), 0.01);
    edn_body_set_locks(world, body, 0);
    stage_run(world, 120);
    assert_rot_near(edn_body_get_rotation(world, body), rot_identity(), 0.01);
}

static void a_ball_locked_sideways_stays_on_a_slippery_slope(void **state) {
    edn_world *world = stage_open(state, GRAVITY);
    const edn_body slope = stage_add(world, ED_STATIC, box(20, 1, 20), place(0, 0, 0));
    const edn_body body = stage_add(world, ED_DYNAMIC, ball(0.5), place(0, 1.5, 0));
    turn_to(world, slope, tilt(0.6));
    set_surface(world, slope, 0, 0);
    set_surface(world, body, 0, 0);
    edn_body_set_locks(world, body, ED_LOCK_POSITION_X);
    stage_run(world, 120);
    assert_point_near(edn_body_get_position(world, body), place(0, 1 / cos(0.6), 0), 0.01);
}

static void a_ball_that_cannot_roll_slides_to_a_stop(void **state) {
    edn_world *world = stage_open(state, GRAVITY);
    stage_floor(world);
    const edn_body body = stage_add(world, ED_DYNAMIC, ball(0.5), place(0, 0.5, 0));
    edn_body_set_locks(world, body, ED_LOCK_ROTATION_Z);
    edn_body_set_velocity(world, body, xyz(6, 0, 0));
    stage_run(world, 90);
    assert_close(x_of(world, body), 36 / (2 * 0.6 * GRAVITY), 0.02);
}

static void a_fully_locked_body_is_a_wall(void **state) {
    edn_world *world = stage_open(state, GRAVITY);
    const edn_body shelf = stage_add(world, ED_DYNAMIC, box(4, 1, 4), place(0, -0.5, 0));
    const edn_body load = stage_add(world, ED_DYNAMIC, cube(1), place(1, 1, 0));
    stage_add(world, ED_STATIC, cube(1), place(-2, -0.5, 0));
    edn_body_set_locks(world, shelf, ED_LOCK_POSITION | ED_LOCK_ROTATION);
    stage_run(world, 90);
    assert_point_near(edn_body_get_position(world, shelf), place(0, -0.5, 0), 0);
    assert_point_near(edn_body_get_position(world, load), place(1, 0.5, 0), 0.01);
}

// A body that cannot turn keeps its arm to the anchor, so the joint holds it still.
static void a_rotation_lock_stops_a_pendulum(void **state) {
    for (int is_hinge = 0; is_hinge < 2; ++is_hinge) {
        edn_world *world = stage_open(state, GRAVITY);
        const edn_body body = stage_add(world, ED_DYNAMIC, cube(0.5), place(2, 0, 0));
        edn_body_set_locks(world, body, ED_LOCK_ROTATION);
        if (is_hinge)
            stage_hinge(world, (edn_body){0}, body, place(0, 0, 0), about_z(1));
        else
            stage_pin(world, (edn_body){0}, body, place(0, 0, 0));
        stage_run(world, 60);
        assert_point_near(edn_body_get_position(world, body), place(2, 0, 0), 0.005);
    }
}

// The slider is free along x, so the pair's centre of mass keeps its x.
static void a_pendulum_drags_a_slider_along_its_rail(void **state) {
    edn_world *world = stage_open_sleepless(state, GRAVITY);
    const edn_body slider = stage_add(world, ED_DYNAMIC, cube(0.5), place(0, 0, 0));
    const edn_body bob = stage_add(world, ED_DYNAMIC, cube(0.5), place(2, 0, 0));
    edn_body_set_locks(world, slider, ED_LOCK_POSITION_Y | ED_LOCK_POSITION_Z | ED_LOCK_ROTATION);
    const edn_joint joint = stage_hinge(world, slider, bob, place(0, 0, 0), about_z(1));
    stage_run(world, 45);
    assert_near(y_of(world, slider), 0, 0);
    assert_at_least(x_of(world, slider), 0.5);
    assert_near(x_of(world, slider) + x_of(world, bob), 2, 1e-3);
    assert_point_near(edn_joint_get_anchor_a(world, joint), edn_joint_get_anchor_b(world, joint), 0.01);
}

// The lock takes the whole weight, so the joint is asked for a motion that nothing can make.
static void a_joint_on_a_locked_position_stays_calm(void **state) {
    edn_world *world = stage_open_sleepless(state, GRAVITY);
    const edn_body body = stage_add(world, ED_DYNAMIC, cube(1), place(1, 0, 0));
    edn_body_set_locks(world, body, ED_LOCK_POSITION);
    stage_pin(world, (edn_body){0}, body, place(0, 0, 0));
    edn_body_set_angular_velocity(world, body, about_z(1));
    stage_run(world, 60);
    assert_point_near(edn_body_get_position(world, body), place(1, 0, 0), 0);
    assert_rot_near(edn_body_get_rotation(world, body), rot_identity(), 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(each_position_lock_holds_its_own_axis),
        stage_test(a_rotation_lock_resists_torque_in_every_mode),
        stage_test(a_locked_box_balances_on_its_corner_until_freed),
        stage_test(a_ball_locked_sideways_stays_on_a_slippery_slope),
        stage_test(a_ball_that_cannot_roll_slides_to_a_stop),
        stage_test(a_fully_locked_body_is_a_wall),
        stage_test(a_rotation_lock_stops_a_pendulum),
        stage_test(a_pendulum_drags_a_slider_along_its_rail),
        stage_test(a_joint_on_a_locked_position_stays_calm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
