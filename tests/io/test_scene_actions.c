// Each action has its effect, at its step and in the file's order.
#include "scene_text.h"

// One ball of 2 kg, with an inertia of 4, in empty space. A step is half a second.
#define BALL_WITH(actions)                                                                                   \
    "'gravity': [0, 0<, 0>], 'time_step': 0.5, 'sleep': false, 'actions': [" actions "],"                    \
    "'bodies': [{'name': 'a', 'mass': 2, 'inertia': (4)<[4, 4, 4]>, 'angular_drag': 0, " BALL "}]"
#define AT_FIRST(keys) BALL_WITH("{'step': 1, 'body': 'a', " keys "}")
#define PUSH "'do': 'force', 'force': [6, 0<, 0>]"

static float speed_after(uint64_t steps, const char *keys) {
    ed_scene *scene = load(keys);
    run_steps(scene, 1, steps);
    const float speed = edn_body_get_velocity(BODY(scene, 0)).x;
    ed_scene_destroy(scene);
    return speed;
}

static void check_spin(double rate, const char *keys) {
    ed_scene *scene = load(keys);
    run_steps(scene, 1, 1);
    assert_spin(edn_body_get_angular_velocity(BODY(scene, 0)), rate);
    ed_scene_destroy(scene);
}

static void force_modes(void **state) {
    (void)state;
    assert_near(speed_after(3, AT_FIRST(PUSH)), 1.5, 1e-4);
    assert_near(speed_after(3, AT_FIRST(PUSH ", 'mode': 'force'")), 1.5, 1e-4);
    assert_near(speed_after(3, AT_FIRST(PUSH ", 'mode': 'Impulse'")), 3, 1e-4);
    assert_near(speed_after(3, AT_FIRST(PUSH ", 'mode': 'velocity_change'")), 6, 1e-4);
    assert_near(speed_after(4, AT_FIRST(PUSH ", 'mode': 'acceleration', 'until': 3")), 9, 1e-4);
}

static void turning(void **state) {
    (void)state;
    check_spin(1.5, AT_FIRST(PUSH ", 'mode': 'impulse', 'at': [0, -1<, 0>]"));
    check_spin(1, AT_FIRST("'do': 'torque', 'torque': <[0, 0, >8<]>"));
    check_spin(2, AT_FIRST("'do': 'Torque', 'torque': <[0, 0, >8<]>, 'mode': 'impulse'"));
    check_spin(3, AT_FIRST("'do': 'set_angular_velocity', 'angular_velocity': <[0, 0, >3<]>"));
}

static void order_is_by_step_and_then_the_files(void **state) {
    (void)state;
    const char *keys = BALL_WITH("{'step': 4, 'body': 'a', 'do': 'set_velocity', 'velocity': [10, 0<, 0>]},"
                                 "{'step': 2, 'body': 'a', 'until': 5, 'mode': 'impulse', " PUSH "},"
                                 "{'step': 3, 'body': 'a', 'do': 'set_velocity', 'velocity': [20, 0<, 0>]},"
                                 "{'step': 3, 'body': 'a', 'do': 'set_velocity', 'velocity': [30, 0<, 0>]}");
    const float right[] = {0, 3, 30, 13, 16, 16};
    for (size_t i = 0; i < COUNT_OF(right); ++i)
        assert_near(speed_after(i + 1, keys), right[i], 1e-4);
}

static void teleport_keeps_what_it_is_not_given(void **state) {
    (void)state;
    ed_scene *scene =
        load(BALL_WITH("{'step': 1, 'body': 'a', 'do': 'teleport', 'position': [1, 2<, 3>]},"
                       "{'step': 3, 'body': 'a', 'do': 'teleport', 'position': [4, 5<, 6>]},"
                       "{'step': 2, 'body': 'a', 'do': 'teleport', 'rotation': " QUARTER_TURN "}"));
    run_steps(scene, 1, 2);
    assert_place(edn_body_get_position(BODY(scene, 0)), 1, 2, 3);
    play(scene, 3);
    assert_place(edn_body_get_position(BODY(scene, 0)), 4, 5, 6);
    assert_quarter_turn(edn_body_get_rotation(BODY(scene, 0)));
    ed_scene_destroy(scene);
}

static void moves_arrive_with_the_step(void **state) {
    (void)state;
    ed_scene *scene =
        load(BALL_WITH("{'step': 1, 'body': 'a', 'do': 'move_position', 'position': [1, 2<, 3>]},"
                       "{'step': 1, 'body': 'a', 'do': 'move_rotation', 'rotation': " QUARTER_TURN "}"));
    play(scene, 1);
    assert_place(edn_body_get_position(BODY(scene, 0)), 0, 0, 0);
    run_steps(scene, 2, 2);
    assert_place(edn_body_get_position(BODY(scene, 0)), 1, 2, 3);
    assert_quarter_turn(edn_body_get_rotation(BODY(scene, 0)));
    ed_scene_destroy(scene);
}

static void switches(void **state) {
    (void)state;
    ed_scene *scene = load("'bodies': [{'name': 'a', 'type': 'static', " BALL "}], 'actions': ["
                           "{'step': 1, 'body': 'a', 'do': 'set_type', 'type': 'dynamic'},"
                           "{'step': 1, 'body': 'a', 'do': 'set_velocity', 'velocity': [1, 0<, 0>]},"
                           "{'step': 2, 'body': 'a', 'do': 'sleep'},"
                           "{'step': 3, 'body': 'a', 'do': 'wake'},"
                           "{'step': 4, 'body': 'a', 'do': 'disable'},"
                           "{'step': 5, 'body': 'a', 'do': 'enable'},"
                           "{'step': 6, 'do': 'set_gravity', 'gravity': [1, 2<, 3>]}]");
    play(scene, 1);
    assert_int_equal(edn_body_get_type(BODY(scene, 0)), ED_DYNAMIC);
    play(scene, 2);
    assert_true(edn_body_is_asleep(BODY(scene, 0)));
    play(scene, 3);
    assert_false(edn_body_is_asleep(BODY(scene, 0)));
    play(scene, 4);
    assert_false(edn_body_is_enabled(BODY(scene, 0)));
    play(scene, 5);
    assert_true(edn_body_is_enabled(BODY(scene, 0)));
    play(scene, 6);
    assert_vec_near(edn_world_get_gravity(edn_scene_get_world(scene)), xyz(1, 2, 3), 0);
    ed_scene_destroy(scene);
}

static void restore_brings_back_a_destroyed_body(void **state) {
    (void)state;
    ed_scene *scene =
        load(BALL_WITH("{'step': 1, 'do': 'save', 'until': 2},"
                       "{'step': 1, 'body': 'a', 'do': 'set_velocity', 'velocity': [2, 0<, 0>]},"
                       "{'step': 3, 'body': 'a', 'do': 'destroy'},"
                       "{'step': 4, 'do': 'restore'},"
                       "{'step': 5, 'body': 'a', 'do': 'set_velocity', 'velocity': [4, 0<, 0>]}"));
    run_steps(scene, 1, 3);
    assert_false(edn_body_is_valid(BODY(scene, 0)));
    play(scene, 4);
    assert_place(edn_body_get_position(BODY(scene, 0)), 1, 0, 0);
    run_steps(scene, 5, 5);
    assert_place(edn_body_get_position(BODY(scene, 0)), 3, 0, 0);
    ed_scene_destroy(scene);
}

static void a_failure_skips_the_rest_of_its_step_only(void **state) {
    (void)state;
    ed_scene *scene =
        load(BALL_WITH("{'step': 1, 'body': 'a', 'do': 'set_type', 'type': 'static'},"
                       "{'step': 1, 'body': 'a', 'do': 'set_velocity', 'velocity': [1, 0<, 0>]},"
                       "{'step': 1, 'body': 'a', 'do': 'destroy', 'until': 2},"
                       "{'step': 3, 'body': 'a', 'do': 'wake'},"
                       "{'step': 4, 'do': 'save'},"
                       "{'step': 5, 'do': 'restore'}"));
    ed_error error;
    assert_int_equal(ed_scene_play(scene, 1, &error), ED_ERROR_FORMAT);
    assert_non_null(strstr(error.message, "test.json: actions[1]: "));
    assert_true(edn_body_is_valid(BODY(scene, 0)));
    play(scene, 2);
    assert_int_equal(ed_scene_play(scene, 3, &error), ED_ERROR_FORMAT);
    assert_non_null(strstr(error.message, "cannot \"wake\" at step 3: the body \"a\" has been destroyed"));
    assert_int_equal(ed_scene_play(scene, 5, NULL), ED_ERROR_FORMAT);
    ed_scene_destroy(scene);
}

// Two rays along x: one through a row of balls, from inside the first, and one above them.
#define CAST(keys)                                                                                           \
    "'bodies': [{" BALL "},"                                                                                 \
    "{'position': [2, 0<, 0>], 'name': 'zone', 'shapes': [{'type': 'sphere', 'radius': 1, 'trigger': "       \
    "true}]},"                                                                                               \
    "{'position': [4, 0<, 0>], 'type': 'static', " BALL "},"                                                 \
    "{'position': [6, 0<, 0>], 'type': 'kinematic', " BALL "},"                                              \
    "{'position': [8, 0<, 0>], 'shapes': [{'type': 'sphere', 'radius': 0.5, 'belongs_to': [5]}]}],"          \
    "'actions': [{'step': 1, 'do': 'raycast',"                                                               \
    "'rays': [[0, 0<, 0>, 10, 0<, 0>], [0, 5<, 0>, 10, 0<, 0>]], " keys "}]"

static void check_cast(double fraction, const char *keys) {
    ed_scene *scene = load(keys);
    play(scene, 1);
    size_t count = 0;
    const ed_scene_query *query = ed_scene_get_queries(scene, &count);
    assert_int_equal(count, 1);
    assert_int_equal(query->type, ED_SCENE_QUERY_RAYCAST);
    assert_int_equal(query->count, 2);
    assert_near(query->fractions[0], fraction, 1e-5);
    assert_true(query->fractions[1] < 0);
    play(scene, 2);
    ed_scene_get_queries(scene, &count);
    assert_int_equal(count, 0);
    ed_scene_destroy(scene);
}

static void rays(void **state) {
    (void)state;
    check_cast(0.1, CAST(""));
    check_cast(0, CAST("'hit_from_inside': true"));
    check_cast(0.35, CAST("'hit_triggers': false"));
    check_cast(0.35, CAST("'ignored_body': 'zone'"));
    check_cast(0.55, CAST("'hit_dynamic': false, 'hit_static': false"));
    check_cast(0.75, CAST("'hit_triggers': false, 'hit_static': false, 'hit_kinematic': false"));
    check_cast(0.75, CAST("'layers': [5]"));
}

int test_scene_actions(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(force_modes),
        cmocka_unit_test(turning),
        cmocka_unit_test(order_is_by_step_and_then_the_files),
        cmocka_unit_test(teleport_keeps_what_it_is_not_given),
        cmocka_unit_test(moves_arrive_with_the_step),
        cmocka_unit_test(switches),
        cmocka_unit_test(restore_brings_back_a_destroyed_body),
        cmocka_unit_test(a_failure_skips_the_rest_of_its_step_only),
        cmocka_unit_test(rays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
