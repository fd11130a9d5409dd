// The keys that are for renderers: "view" and "color".
#include "scene_text.h"

#define CAMERA(keys) "'view': {'camera': {'target': [1, 2<, 3>], " keys "}}"
#define SIGHT "('view_height': 7)<'eye': [4, 5, 6]>"

static void a_scene_needs_no_view(void **state) {
    (void)state;
    ed_scene *scene = load("'bodies': [{" BALL "}]");
    const ed_scene_view view = ed_scene_get_view(scene);
    assert_false(view.title || view.description || view.demo || view.has_camera || view.follow);
    assert_int_equal(ed_scene_get_color(scene, 0, 0), 0);
    assert_false(ed_scene_get_view(NULL).has_camera);
    assert_int_equal(ed_scene_get_color(NULL, 0, 0), 0);
    ed_scene_destroy(scene);
}

static void a_views_texts_are_kept(void **state) {
    (void)state;
    ed_scene *scene = load("'view': {'title': 'Pond', 'description': 'Ducks.', 'demo': 'duck_pond'}");
    const ed_scene_view view = ed_scene_get_view(scene);
    assert_string_equal(view.title, "Pond");
    assert_string_equal(view.description, "Ducks.");
    assert_string_equal(view.demo, "duck_pond");
    assert_false(view.has_camera);
    ed_scene_destroy(scene);
}

static void a_views_camera_is_read(void **state) {
    (void)state;
    ed_scene *scene = load(CAMERA(SIGHT ", 'follow': 'a'") ", 'bodies': [{'name': 'a'}]");
    const ed_scene_view view = ed_scene_get_view(scene);
    assert_true(view.has_camera);
    assert_true(view.target.x == 1 && view.target.y == 2 && view.target.z == (DIM == 3 ? 3 : 0));
    assert_true(DIM == 2 ? view.view_height == 7 : view.eye.x == 4 && view.eye.y == 5 && view.eye.z == 6);
    assert_at_most(fabs(view.field_of_view - (DIM == 3 ? 2 * atan(0.5) : 0)), 1e-6);
    assert_string_equal(view.follow, "a");
    ed_scene_destroy(scene);
}

static void a_shapes_color_overrides_its_bodys(void **state) {
    (void)state;
    ed_scene *scene = load("'bodies': [{'color': '#000000', 'shapes': [{'type': 'sphere', 'radius': 1},"
                           " {'type': 'sphere', 'radius': 2, 'color': '#FFcc01'}]}]");
    assert_int_equal(ed_scene_get_color(scene, 0, 0), 0x000000FF);
    assert_int_equal(ed_scene_get_color(scene, 0, 1), 0xFFCC01FF);
    assert_int_equal(ed_scene_get_color(scene, 0, SIZE_MAX), 0x000000FF);
    assert_int_equal(ed_scene_get_color(scene, 1, 0), 0);
    edn_shape shapes[2];
    assert_int_equal(edn_body_get_shapes(BODY(scene, 0), shapes, 2), 2);
    assert_int_equal(edn_shape_get_user_data(edn_scene_get_world(scene), shapes[1]), 2);
    ed_scene_destroy(scene);
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'bodies': [{'color': 'red'}]", "bodies[0].color: must be # and six"},
        {"'bodies': [{'color': '#12345g'}]", "not \"#12345g\""},
        {"'bodies': [{'shapes': [{'type': 'sphere', 'radius': 1, 'color': '#fff'}]}]", "shapes[0].color"},
        {"'view': {'titel': ''}", "did you mean \"title\""},
        {CAMERA("'follow': null"), "view.camera.follow: must be a text"},
        {CAMERA(SIGHT ", 'follow': 'nobody'"), "no body is named \"nobody\""},
        {"'view': {'camera': {" SIGHT "}}", "needs the key \"target\""},
        {CAMERA("'eye': [1, 2, 3]"), DIM == 3 ? "must be apart" : "only to a 3D scene"},
        {CAMERA(SIGHT ", 'field_of_view': 60"), DIM == 3 ? "at most 3" : "only to a 3D scene"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
        ed_error error;
        assert_null(try_load(cases[i][0], NULL, &error));
        if (!strstr(error.message, cases[i][1])) fail_msg("%s lacks %s", error.message, cases[i][1]);
    }
}

int test_scene_view(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_needs_no_view),  cmocka_unit_test(a_views_texts_are_kept),
        cmocka_unit_test(a_views_camera_is_read), cmocka_unit_test(a_shapes_color_overrides_its_bodys),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
