// Fingers drag bodies and steer the camera. An X server for tests has no touch screen, so the events are made
// here.
#include "math/math.h"
#include "tools/view/demos/demo.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { SIDE = 400 };

static const demo_t no_demo = {0};
static session_t session;
static viewer_t viewer;

// Two balls, 2 m to each side of the middle of a screen that has 40 pixels to the metre there.
static void open_scene(int dimensions) {
    const char *z = dimensions == 3 ? ", 0" : "";
    char text[512];
    SDL_snprintf(text, sizeof text,
                 "{\"dimensions\": %d, \"gravity\": [0, 0%s], \"bodies\": ["
                 "{\"position\": [-2, 0%s], \"shapes\": [{\"type\": \"sphere\", \"radius\": 0.1}]},"
                 "{\"position\": [2, 0%s], \"shapes\": [{\"type\": \"sphere\", \"radius\": 0.1}]}]}",
                 dimensions, z, z, z);
    ed_scene *scene = ed_scene_load_memory(text, strlen(text), NULL, NULL, NULL);
    assert_non_null(scene);
    ed_scene_destroy(session.scene);
    session = (session_t){.scene = scene, .stage = stage_for(scene), .demo = &no_demo};
    viewer = (viewer_t){.session = &session,
                        .camera = {.is_flat = dimensions == 2, .width = SIDE, .height = SIDE}};
    camera_aim(&viewer.camera,
               &(trace_camera_t){.eye = {0, 0, 10}, .field_of_view = 2 * atanf(0.5F), .view_height = 10});
}

static void touch(uint32_t type, int finger, float x, float y) {
    const SDL_TouchFingerEvent event = {.type = type, .fingerId = finger, .x = x / SIDE, .y = y / SIDE};
    viewer_take_finger(&viewer, &event, SIDE, SIDE);
}

static float miss(point_t point, double x, double y, double z) {
    return vec_length(point_sub(point, (point_t){x, y, z}));
}

static point_t position_of(const char *name) {
    body_facts_t facts;
    assert_true(session.stage.body->get_facts(session.scene, session.stage.body->find(session.scene, name), 1,
                                              &facts));
    return facts.position;
}

static void two_fingers_drag_two_bodies(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; ++dimensions) {
        open_scene(dimensions);
        touch(SDL_FINGERDOWN, 7, 120, 200);
        touch(SDL_FINGERDOWN, 8, 280, 200);
        touch(SDL_FINGERMOTION, 7, 120, 120);
        touch(SDL_FINGERMOTION, 8, 280, 320);
        pointers_pull(&viewer);
        ed_profile profile;
        for (int step = 0; step < 120; ++step)
            assert_int_equal(session.stage.world->step(session.scene, &profile), ED_OK);
        assert_true(miss(position_of("body0"), -2, 2, 0) < 0.25F);
        assert_true(miss(position_of("body1"), 2, -3, 0) < 0.25F);
        assert_true(miss(viewer.camera.target, 0, 0, 0) == 0);
        touch(SDL_FINGERUP, 7, 120, 120);
        assert_true(pointers_are_grabbing(&viewer));
        touch(SDL_FINGERUP, 8, 280, 320);
        assert_false(pointers_are_grabbing(&viewer));
    }
}

static void in_3d_one_finger_looks_and_a_second_moves(void **state) {
    (void)state;
    open_scene(3);
    touch(SDL_FINGERDOWN, 1, 50, 50);
    touch(SDL_FINGERDOWN, 2, 300, 350);
    touch(SDL_FINGERMOTION, 2, 300, 302);
    assert_true(miss(camera_eye(&viewer.camera), 0, 0, 9) < 1e-3F);
    touch(SDL_FINGERMOTION, 1, 250, 50);
    assert_true(miss(camera_eye(&viewer.camera), 0, 0, 9) < 1e-3F);
    assert_true(fabsf(viewer.camera.yaw + 10 * PI / 180) < 1e-4F);
}

static void in_2d_one_finger_pans_and_two_pinch(void **state) {
    (void)state;
    open_scene(2);
    touch(SDL_FINGERDOWN, 1, 60, 100);
    touch(SDL_FINGERMOTION, 1, 100, 100);
    assert_true(miss(viewer.camera.target, -1, 0, 0) < 1e-3F);
    touch(SDL_FINGERDOWN, 2, 200, 100);
    touch(SDL_FINGERMOTION, 2, 300, 100);
    assert_true(miss(camera_point_at(&viewer.camera, 100, 100, 0), -3.5, 2.5, 0) < 1e-3F);
    assert_true(miss(camera_point_at(&viewer.camera, 300, 100, 0), -1, 2.5, 0) < 1e-3F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_fingers_drag_two_bodies),
        cmocka_unit_test(in_3d_one_finger_looks_and_a_second_moves),
        cmocka_unit_test(in_2d_one_finger_pans_and_two_pinch),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ed_scene_destroy(session.scene);
    return failures;
}
