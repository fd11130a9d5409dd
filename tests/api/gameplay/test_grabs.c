// Picking, and dragging with a grab (mouse joint).
#include "support/errors.h"
#include "support/scenes/terrain.h"

static edn_grab grab_at(edn_world *world, edn_body body, point_t point) {
    edn_grab_def def;
    edn_grab_def_init(&def);
    def.body = body;
    def.point = point;
    return edn_grab_create(world, &def);
}

static void run_for(edn_world *world, double seconds, int hertz) {
    for (long step = 0; step < lround(seconds * hertz); ++step)
        edn_world_step(world, 1.0F / (float)hertz);
}

// The spring of Unity's mouse picking sample, which is written for 60 Hz: how far it has gone after some
// steps.
static double reference_travel(double target, int steps) {
    double x = 0;
    double v = 0;
    for (int step = 0; step < steps; ++step) {
        v *= 0.95;
        v += fmax(-250 / 60.0, fmin(250 / 60.0, -0.1 * (x - target) * 60 - 0.5 * v));
        x += v / 60;
    }
    return x;
}

static void a_grab_follows_the_reference_spring_at_any_step_and_mass(void **state) {
    const int rates[] = {30, 60, 240};
    for (int trial = 0; trial < 12; ++trial) {
        const double target = trial % 2 ? 0.3 : 5;
        edn_world *world = fixture_open(state, 0);
        const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
        edn_body_set_mass(world, body, trial / 2 % 2 ? 0.01F : 5000);
        edn_grab_set_target(world, grab_at(world, body, place(0, 0, 0)),
                            place(0.6 * target, 0.8 * target, 0));
        for (int tenth = 1; tenth <= 6; ++tenth) {
            run_for(world, 0.1, rates[trial / 4]);
            assert_near(x_of(world, body) / 0.6, reference_travel(target, 6 * tenth), 0.07 * target);
            assert_near(y_of(world, body) / 0.8, x_of(world, body) / 0.6, 0.02 * target);
        }
    }
}

static void a_thin_body_hangs_still_under_the_grab(void **state) {
    random_t random = {1};
    for (int trial = 0; trial < 12; ++trial) {
        edn_world *world = fixture_open(state, GRAVITY);
        const vec_t size = xyz(random_between(&random, 0.5, 6), 0.02, trial % 2 ? 0.02 : 1);
        const edn_body body = add_body(world, ED_DYNAMIC, edn_geometry_box(size), place(0, 0, 0));
        const vec_t arm = vec_mul(size, xyz(random_between(&random, 0.2, 0.5), 0.5, 0.5));
        const edn_grab grab = grab_at(world, body, point_add(place(0, 0, 0), arm));
        edn_grab_set_target(world, grab, place(4, 3, 1));
        run_for(world, 15, trial % 3 ? 30 : 144);
        const double sag = GRAVITY / pow(2 * PI * 3.6, 2);
        assert_point_near(edn_grab_get_point(world, grab), place(4, 3 - sag, 1), 0.003);
        assert_point_near(edn_body_get_position(world, body), place(4, 3 - sag - vec_length(arm), 1), 0.02);
        assert_at_most(speed_of(world, body), 0.01);
        // The drag acts on each sub-step's fall before the spring does, and so bears a little of the weight.
        assert_close(edn_grab_get_force(world, grab).y, GRAVITY * edn_body_get_mass(world, body), 0.03);
    }
}

static void a_drag_does_not_pass_through_a_wall(void **state) {
    for (int trial = 0; trial < 2 * LAST_SOLID_TYPE; ++trial) {
        edn_world *world = fixture_open(state, 0);
        if (trial % 2) {
            add_static_mesh(world, box_mesh(xyz(40, 0.02, 40)), place(0, 3, 0));
        } else {
            add_body(world, ED_STATIC, box(40, 0.02, 40), place(0, 3, 0));
        }
        const edn_body body =
            add_body(world, ED_DYNAMIC, sample_geometry(ED_GEOMETRY_SPHERE + trial / 2), place(0, 0, 0));
        edn_grab_set_target(world, grab_at(world, body, place(0.1, 0.2, 0)), place(1, 500, 0));
        for (int step = 0; step < 120; ++step) {
            step_world(world, 1);
            assert_at_most(edn_body_get_world_center_of_mass(world, body).y, 2.95);
        }
        assert_at_least(y_of(world, body), 2);
    }
}

static void two_grabs_turn_a_body_and_a_release_throws_it(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, box(2, 0.2, 0.2), place(0, 0, 0));
    edn_body_sleep(world, body);
    const edn_grab grabs[] = {grab_at(world, body, place(-1, 0, 0)), grab_at(world, body, place(1, 0, 0))};
    assert_int_equal(edn_world_get_grabs(world, NULL, 0), 2);
    for (int step = 0; step < 120; ++step) {
        for (int i = 0; i < 2; ++i)
            edn_grab_set_target(world, grabs[i], place(3.0 * STEP * step, i ? 1 : -1, 0));
        step_world(world, 1);
    }
    assert_rot_near(edn_body_get_rotation(world, body), tilt(PI / 2), 0.01);
    edn_grab_destroy(world, grabs[0]);
    edn_grab_destroy(world, grabs[1]);
    step_world(world, 30);
    assert_vec_near(edn_body_get_velocity(world, body), xyz(3, 0, 0), 0.15);
}

static void a_grab_ends_with_its_body_and_comes_back_with_a_snapshot(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
    const edn_grab grab = grab_at(world, body, place(0.5, 0.2, 0));
    step_world(world, 10);
    edn_snapshot *snapshot = edn_snapshot_create(world);
    step_world(world, 10);
    const double height = y_of(world, body);
    for (int way = 0; way < 3; ++way) {
        if (way == 0) edn_body_destroy(world, body);
        if (way == 1) edn_body_set_enabled(world, body, false);
        if (way == 2) edn_body_set_type(world, body, ED_KINEMATIC);
        assert_false(edn_grab_is_valid(world, grab));
        step_world(world, 1);
        edn_world_restore(world, snapshot);
        assert_same(edn_grab_get_body(world, grab), body);
        step_world(world, 10);
        assert_true(y_of(world, body) == height);
    }
    edn_snapshot_destroy(snapshot);
}

// At the origin, both cameras see 10 m from top to bottom, on a screen of 200 by 100.
static void a_pick_takes_the_dynamic_body_under_the_cursor(void **state) {
    const edn_camera camera = {.pose = pose_at(0, 0, 10), .width = 200, .height = 100, .view_height = 10};
    edn_world *world = fixture_open(state, 0);
    add_body(world, ED_STATIC, cube(2), place(4, 2, 3));
    const edn_body ghost = add_body(world, ED_DYNAMIC, cube(2), place(-4, 2, 0));
    edn_shape_set_response(world, first_shape(world, ghost), ED_RESPONSE_TRIGGER);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(4, 2, -0.5));
    edn_hit hit;
    assert_true(edn_world_pick(world, &camera, 142, 29, NULL, &hit));
    assert_same(hit.collider.body, body);
    assert_point_near(hit.point, place(4.2, 2.1, 0), 1e-5);
    assert_false(edn_world_pick(world, &camera, 147, 29, NULL, &hit));
    assert_false(edn_world_pick(world, &camera, 60, 30, NULL, &hit));
    edn_query_def with_triggers;
    edn_query_def_init(&with_triggers);
    assert_true(edn_world_pick(world, &camera, 60, 30, &with_triggers, &hit));
}

static void bad_grabs_and_cameras_are_refused_by_name(void **state) {
    (void)state;
    assert_zero_result(grab_at(error_fixture.world, error_fixture.ground, place(0, 0, 0)).id,
                       ED_ERROR_WRONG_BODY_TYPE, "body");
    assert_zero_result(grab_at(error_fixture.world, (edn_body){0}, place(0, 0, 0)).id, ED_ERROR_NULL, "body");
    assert_zero_result(grab_at(error_fixture.world, error_fixture.body, place(NAN, 0, 0)).id,
                       ED_ERROR_NOT_FINITE, "point");
    assert_zero_result(edn_grab_create(error_fixture.world, NULL).id, ED_ERROR_NULL, "def");
    assert_refused(edn_grab_set_target(error_fixture.world, (edn_grab){0}, place(0, 0, 0)), ED_ERROR_NULL,
                   "grab");
    edn_camera camera = {.pose = pose_at(0, 0, 10), .width = 200, .view_height = 10};
    assert_zero_result(edn_world_pick(error_fixture.world, &camera, 0, 0, NULL, NULL), ED_ERROR_NOT_POSITIVE,
                       "camera.height");
    camera.height = 100;
    assert_zero_result(edn_world_pick(error_fixture.world, &camera, NAN, 0, NULL, NULL), ED_ERROR_NOT_FINITE,
                       "x");
}

int test_grabs(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_grab_follows_the_reference_spring_at_any_step_and_mass),
        fixture_test(a_thin_body_hangs_still_under_the_grab),
        fixture_test(a_drag_does_not_pass_through_a_wall),
        fixture_test(two_grabs_turn_a_body_and_a_release_throws_it),
        fixture_test(a_grab_ends_with_its_body_and_comes_back_with_a_snapshot),
        fixture_test(a_pick_takes_the_dynamic_body_under_the_cursor),
        ERROR_TEST(bad_grabs_and_cameras_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
