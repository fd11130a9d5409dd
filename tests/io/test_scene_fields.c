// Each key of a field, "set_field" and "surface_velocity" have their effects.
#include "scene_text.h"

// A 2 kg ball is 4 m from the middle of a zone, whose second shape is the trigger.
#define ZONE(field, ball, actions)                                                                           \
    "'gravity': [0, 0<, 0>], 'sleep': false, 'actions': [" actions "], 'bodies': ["                          \
    "{'name': 'a', 'position': [4, 0<, 0>], 'mass': 2, 'angular_drag': 0, " ball BALL "},"                   \
    "{'name': 'zone', 'type': 'static', 'shapes': [{'type': 'sphere', 'radius': 0.1},"                       \
    " {'type': 'sphere', 'radius': 50, 'trigger': true" field "}]}]"
#define FIELD(keys) ZONE(", 'field': {" keys "}", "", "")
#define SET_FIELD(field) "{'step': 2, 'do': 'set_field', 'body': 'zone', 'shape': 1, 'field': " field "}"
#define PUSH "'push': [0, 3<, 0>]"

// Over the third step.
static void check_acceleration(double x, double y, const char *keys) {
    ed_scene *scene = load(keys);
    run_steps(scene, 1, 2);
    const vec_t before = edn_body_get_velocity(BODY(scene, 0));
    run_steps(scene, 3, 3);
    const vec_t change = vec_sub(edn_body_get_velocity(BODY(scene, 0)), before);
    assert_vec_near(vec_scale(change, 60), xyz(x, y, 0), 0.02);
    ed_scene_destroy(scene);
}

static void push_and_pull(void **state) {
    (void)state;
    check_acceleration(0, 0, FIELD(""));
    check_acceleration(0, 3, FIELD(PUSH));
    check_acceleration(0, 1.5, FIELD(PUSH ", 'mode': 'force'"));
    check_acceleration(-8, 0, FIELD("'pull': 8"));
    check_acceleration(0, 8, FIELD("'pull': 8, 'center': [4, 9<, 0>]"));
    check_acceleration(-4, 0, FIELD("'pull': 8, 'core_radius': 8"));
    check_acceleration(-2, 0, FIELD("'pull': 8, 'core_radius': 2, 'falloff': 'inverse_square'"));
}

static void drags(void **state) {
    (void)state;
    ed_scene *scene = load(ZONE(", 'field': {'drag': 1, 'angular_drag': 2}",
                                "'velocity': [1, 0<, 0>], 'angular_velocity': <[0, 0, >1<]>, ", ""));
    run_steps(scene, 1, 60);
    assert_near(edn_body_get_velocity(BODY(scene, 0)).x, exp(-1), 0.015);
    assert_near(angular_length(edn_body_get_angular_velocity(BODY(scene, 0))), exp(-2), 0.015);
    ed_scene_destroy(scene);
}

static void set_field_adds_replaces_and_removes(void **state) {
    (void)state;
    check_acceleration(0, 3, ZONE("", "", SET_FIELD("{" PUSH "}")));
    check_acceleration(0, 3, ZONE(", 'field': {'pull': 8}", "", SET_FIELD("{" PUSH "}")));
    check_acceleration(0, 0, ZONE(", 'field': {'pull': 8}", "", SET_FIELD("null")));
}

static void a_conveyor_carries(void **state) {
    (void)state;
    ed_scene *scene =
        load("'bodies': [{'position': [0, 0.5<, 0>], 'shapes': [{'type': 'box', 'size': [1, 1<, 1>]}]},"
             "{'type': 'static', 'shapes': [{'type': 'plane', 'surface_velocity': [2, 0<, -1>]}]}]");
    run_steps(scene, 1, 120);
    assert_vec_near(edn_body_get_velocity(BODY(scene, 0)), xyz(2, 0, -1), 0.01);
    ed_scene_destroy(scene);
}

int test_scene_fields(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(push_and_pull),
        cmocka_unit_test(drags),
        cmocka_unit_test(set_field_adds_replaces_and_removes),
        cmocka_unit_test(a_conveyor_carries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
