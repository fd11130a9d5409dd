// Each key of "explode" and "explosion_force" has its effect.
#include "scene_text.h"

// A 2 kg ball on layer 1 is 2.5 m from the blast, behind a wall on layer 2. A step is 0.1 s.
#define BLAST(keys)                                                                                          \
    "'gravity': [0, 0<, 0>], 'time_step': 0.1, 'bodies': ["                                                  \
    "{'name': 'a', 'position': [4, 1<, 1>], 'mass': 2,"                                                      \
    " 'shapes': [{'type': 'sphere', 'radius': 0.5, 'belongs_to': [1]}]},"                                    \
    "{'name': 'wall', 'type': 'static', 'position': [2, 1<, 1>],"                                            \
    " 'shapes': [{'type': 'box', 'size': [0.2, 9<, 9>], 'belongs_to': [2]}]},"                               \
    "{'name': 'b', 'position': [-2, 1<, 1>], " BALL "}],"                                                    \
    "'actions': [{'step': 1, 'position': [1, 1<, 1>], 'force': 10, " keys "}]"
#define EXPLODE(keys) BLAST("'do': 'explode', 'radius': 5, " keys)
#define PUSH_ONE(keys) BLAST("'do': 'explosion_force', " keys)

static void check_velocity(double x, double y, const char *keys) {
    ed_scene *scene = load(keys);
    run_steps(scene, 1, 1);
    assert_vec_near(edn_body_get_velocity(BODY(scene, 0)), xyz(x, y, 0), 1e-3);
    size_t query_count = 1;
    ed_scene_get_queries(scene, &query_count);
    assert_int_equal(query_count, 0);
    ed_scene_destroy(scene);
}

static void strength_and_direction(void **state) {
    (void)state;
    check_velocity(5, 0, BLAST("'do': 'explode'"));
    check_velocity(2.5, 0, EXPLODE("'measure': 'surface'"));
    check_velocity(2, 0, EXPLODE("'measure': 'center'"));
    check_velocity(1.2, 1.6, EXPLODE("'measure': 'center', 'upwards': 4"));
    check_velocity(5, 0, EXPLODE("'mode': 'velocity_change'"));
    check_velocity(0.25, 0, EXPLODE("'mode': 'force'"));
}

static void what_is_pushed(void **state) {
    (void)state;
    check_velocity(2.5, 0, EXPLODE("'layers': [1]"));
    check_velocity(0, 0, EXPLODE("'layers': [0, 2]"));
    check_velocity(0, 0, EXPLODE("'ignored_body': 'a'"));
}

static void what_gives_cover(void **state) {
    (void)state;
    check_velocity(0, 0, EXPLODE("'occlusion': true"));
    check_velocity(0, 0, EXPLODE("'occlusion': true, 'cover_layers': [2]"));
    check_velocity(2.5, 0, EXPLODE("'occlusion': true, 'cover_layers': [3]"));
    check_velocity(2.5, 0, EXPLODE("'occlusion': true, 'ignored_body': 'wall'"));
}

static void one_body(void **state) {
    (void)state;
    check_velocity(5, 0, PUSH_ONE("'body': 'a'"));
    check_velocity(0, 0, PUSH_ONE("'body': 'b'"));
    check_velocity(2.5, 0, PUSH_ONE("'body': 'a', 'radius': 5"));
    check_velocity(6, 8, PUSH_ONE("'body': 'a', 'upwards': 3.33333, 'mode': 'velocity_change'"));
}

int test_scene_explosions(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strength_and_direction),
        cmocka_unit_test(what_is_pushed),
        cmocka_unit_test(what_gives_cover),
        cmocka_unit_test(one_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
