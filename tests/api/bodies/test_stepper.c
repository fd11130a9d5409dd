// The fixed-step helper, and poses for drawing.
#include "support/fixture.h"

#include <eider/stepper.h>

static void frames_of_one_step_each_give_one_step(void **state) {
    (void)state;
    const int rates[] = {30, 50, 60, 90, 120, 144};
    for (int i = 0; i < 6; ++i) {
        ed_stepper stepper = ed_stepper_make(1.0F / (float)rates[i]);
        for (int frame = 0; frame < 10000; ++frame)
            assert_int_equal(ed_stepper_advance(&stepper, 1.0 / rates[i], NULL), 1);
    }
}

static void a_long_frame_is_cut_off_and_counted(void **state) {
    (void)state;
    ed_stepper stepper = ed_stepper_make(0.125F);
    assert_int_equal(ed_stepper_advance(&stepper, 0.0625, NULL), 0);
    assert_near(ed_stepper_blend(&stepper), 0.5, 0);
    assert_int_equal(ed_stepper_advance(&stepper, 2.96875, NULL), 8);
    assert_near(stepper.dropped_time, 2, 0);
    assert_near(ed_stepper_blend(&stepper), 0.25, 0);
    assert_int_equal(ed_stepper_advance(&stepper, 0, NULL), 0);
}

static void junk_in_the_spare_room_is_refused(void **state) {
    (void)state;
    ed_stepper stepper = ed_stepper_make(0.01F);
    ed_error error;
    stepper.reserved[2] = 1ULL << 63;
    assert_int_equal(ed_stepper_advance(&stepper, 0.05, &error), 0);
    assert_int_equal(error.status, ED_ERROR_OUT_OF_RANGE);
}

// What is drawn runs exactly one step behind the clock.
static void uneven_frames_draw_an_even_motion(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0));
    edn_body_set_velocity(world, body, xyz(3, 0, 0));
    edn_body_set_angular_velocity(world, body, about_z(2));
    ed_stepper stepper = ed_stepper_make(STEP);
    random_t random = {6};
    double drawn_time = 0;
    step_world(world, ed_stepper_advance(&stepper, STEP, NULL));
    for (int frame = 0; frame < 200; ++frame) {
        const double frame_time = random_between(&random, 0.001, 0.04);
        drawn_time += frame_time;
        step_world(world, ed_stepper_advance(&stepper, frame_time, NULL));
        const pose_t pose = edn_body_get_interpolated_pose(world, body, ed_stepper_blend(&stepper));
        assert_point_near(pose.position, place(3 * drawn_time, 0, 0), 1e-4);
        assert_rot_near(pose.rotation, tilt(2 * drawn_time), 1e-3);
    }
}

static void a_blended_origin_follows_its_arc_round_the_centre(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_empty_body(world, ED_KINEMATIC, place(1, 0, 0));
    edn_body_set_center_of_mass(world, body, xyz(-1, 0, 0));
    edn_body_set_angular_velocity(world, body, about_z(1 / STEP));
    step_world(world, 1);
    assert_point_near(edn_body_get_interpolated_pose(world, body, 0).position, place(1, 0, 0), 1e-5);
    assert_point_near(edn_body_get_interpolated_pose(world, body, 0.5F).position,
                      place(cos(0.5), sin(0.5), 0), 2e-3);
}

static void a_body_that_jumps_or_stops_is_drawn_where_it_is(void **state) {
    for (int way = 0; way < 4; ++way) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0));
        step_world(world, 30);
        if (way == 0) edn_body_teleport(world, body, place(50, 0, 0), tilt(1));
        if (way == 1) edn_body_sleep(world, body);
        if (way == 2) edn_body_set_enabled(world, body, false);
        if (way == 3) edn_body_set_type(world, body, ED_STATIC);
        step_world(world, way > 0);
        assert_point_near(edn_body_get_interpolated_pose(world, body, 0).position,
                          edn_body_get_position(world, body), 1e-6);
    }
}

static void transforms_are_precise_near_a_distant_camera(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body bodies[] = {add_body(world, ED_DYNAMIC, ball(0.5), place(1e8, 0, 0)),
                               add_body(world, ED_STATIC, cube(1), place(1e8 + 0.125, 5, 1))};
    set_rotation(world, bodies[1], tilt(1));
    edn_body_set_velocity(world, bodies[0], xyz(0.6, 0, 0));
    step_world(world, 1);
    transform_t transforms[2];
    edn_world_get_transforms(world, bodies, 2, place(1e8 - 1, 0, 0), 0.5F, transforms);
    assert_vec_near(transforms[0].position, xyz(1.005, 0, 0), 1e-5);
    assert_vec_near(transforms[1].position, xyz(1.125, 5, 1), 1e-5);
    assert_rot_near(transforms[1].rotation, tilt(1), 1e-5);
}

int test_stepper(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(frames_of_one_step_each_give_one_step),
        fixture_test(a_long_frame_is_cut_off_and_counted),
        fixture_test(junk_in_the_spare_room_is_refused),
        fixture_test(uneven_frames_draw_an_even_motion),
        fixture_test(a_blended_origin_follows_its_arc_round_the_centre),
        fixture_test(a_body_that_jumps_or_stops_is_drawn_where_it_is),
        fixture_test(transforms_are_precise_near_a_distant_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
