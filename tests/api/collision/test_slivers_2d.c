// Shapes that are thinner than their coordinates' rounding, and so have no inner radius.
#include "support/fixture.h"

static void a_sliver_that_is_swept_into_its_twin_keeps_a_finite_position(void **state) {
    static const ed2_vec corners[] = {
        {65537.375F, 65537.4531F}, {65538.7266F, 65538.8828F}, {65536.6875F, 65536.7266F}};
    ed2_polygon_def polygon;
    ed2_polygon_def_init(&polygon);
    polygon.points = corners;
    polygon.point_count = 3;
    ed2_mesh *mesh = ed2_mesh_create_polygon(&polygon, NULL);

    ed2_world_def def = fixture_def(9.81);
    def.sub_steps = 1;
    for (int milliseconds = 5; milliseconds <= 40; ++milliseconds) {
        ed2_world *world = fixture_open_with(state, &def);
        add_body(world, ED_STATIC, ed2_geometry_mesh(mesh), place(0, 0, 0));
        const ed2_body sliver =
            add_body_with(world, make_body_def(ED_DYNAMIC, place(0, 0, 0)), ed2_geometry_mesh(mesh));
        for (int step = 0; step < 5; ++step)
            ed2_world_step(world, (float)milliseconds / 1000);
        const ed2_point position = ed2_body_get_position(world, sliver);
        assert_true(isfinite(position.x) && isfinite(position.y));
    }
    ed2_mesh_release(mesh);
}

int test_slivers(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_sliver_that_is_swept_into_its_twin_keeps_a_finite_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
