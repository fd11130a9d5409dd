// A perspective camera's rays, depths and points.
#include "support/fixture.h"

// It looks along +x, with a view of 90 degrees.
static ed3_camera camera_at_a_distance(void) {
    return (ed3_camera){.pose = {{1e6, 2, 3}, rot_from_angular(about(0, -PI / 2, 0))},
                        .width = 200,
                        .height = 100,
                        .field_of_view = PI / 2};
}

static void the_top_right_corner_is_where_the_angles_put_it(void **state) {
    (void)state;
    const ed3_camera camera = camera_at_a_distance();
    const ed3_ray ray = ed3_camera_get_ray(&camera, 200, 0, sqrtf(6), NULL);
    assert_point_near(ray.origin, camera.pose.position, 0);
    assert_vec_near(ray.displacement, xyz(1, 1, 2), 1e-5);
    const point_t point = ed3_camera_get_point(&camera, 200, 0, 5, NULL);
    assert_point_near(point, place(1e6 + 5, 7, 13), 1e-5);
    assert_near(ed3_camera_get_depth(&camera, point, NULL), 5, 1e-5);
}

static void a_view_of_half_a_turn_is_refused(void **state) {
    (void)state;
    ed3_camera camera = camera_at_a_distance();
    camera.field_of_view = PI;
    ed_error error;
    assert_vec_near(ed3_camera_get_ray(&camera, 0, 0, 1, &error).displacement, vec_splat(0), 0);
    assert_int_equal(error.status, ED_ERROR_OUT_OF_RANGE);
}

int test_camera(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_top_right_corner_is_where_the_angles_put_it),
        cmocka_unit_test(a_view_of_half_a_turn_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
