// Mass, centre and inertia: from shapes, and set by hand.
#include "support/fixture.h"

// The body has the default density; `gyration` is its moment about z for a mass of 1.
static void check_mass(edn_world *world, edn_geometry geometry, double volume, double gyration) {
    const edn_body body = add_body(world, ED_DYNAMIC, geometry, place(0, 0, 0));
    assert_close(edn_body_get_mass(world, body), 1000 * volume, 1e-5);
    assert_close(moment_of(world, body, about_z(1)), 1000 * volume * gyration, 1e-4);
}

static void balls_boxes_and_hulls_match_the_tables(void **state) {
    edn_world *world = fixture_open(state, 0);
    check_mass(world, ball(2), DIM == 3 ? 32 * PI / 3 : 4 * PI, DIM == 3 ? 1.6 : 2);
    check_mass(world, box(1, 2, 3), DIM == 3 ? 6 : 2, 5.0 / 12);
    check_mass(world, sample_geometry(ED_GEOMETRY_HULL), 1, 1.0 / 6);
}

// The oracle sums thin slices across y: discs in 3D, and rods in 2D.
static void a_capsule_matches_the_sum_of_its_slices(void **state) {
    edn_world *world = fixture_open(state, 0);
    const double thickness = 3.0 / 20000;
    double volume = 0;
    double moment = 0;
    for (int i = 0; i < 20000; ++i) {
        const double y = (i + 0.5) * thickness - 1.5;
        const double width_sq = 0.25 - pow(fmax(fabs(y) - 1, 0), 2);
        const double slice = thickness * (DIM == 3 ? PI * width_sq : 2 * sqrt(width_sq));
        volume += slice;
        moment += slice * (y * y + width_sq / (DIM + 1));
    }
    check_mass(world, edn_geometry_capsule(0.5F, 3), volume, moment / volume);
}

// A corner of a unit cube: a triangle or a tetrahedron.
static void a_hull_has_its_centre_at_its_centroid(void **state) {
    edn_world *world = fixture_open(state, 0);
    const vec_t points[] = {xyz(0, 0, 0), xyz(1, 0, 0), xyz(0.1, 0.1, 0.1), xyz(0, 1, 0), xyz(0, 0, 1)};
    edn_hull *hull = edn_hull_create(points, 5, NULL, NULL);
    assert_int_equal(edn_hull_get_vertices(hull, NULL, 0), DIM + 1);
    const edn_body body = add_body(world, ED_DYNAMIC, edn_geometry_hull(hull), place(5, 0, 0));
    edn_hull_release(hull);
    assert_close(edn_body_get_mass(world, body), DIM == 3 ? 1000.0 / 6 : 500, 1e-5);
    assert_vec_near(edn_body_get_center_of_mass(world, body), vec_splat(1.0F / (DIM + 1)), 1e-6);
    assert_point_near(edn_body_get_position(world, body), place(5, 0, 0), 1e-6);
}

static void a_compound_obeys_the_parallel_axis_theorem(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
    add_shape(world, body, cube(1), xyz(-1, 0, 0));
    const edn_shape heavy = add_shape(world, body, cube(1), xyz(3, 0, 0));
    edn_shape_set_density(world, heavy, 3000);
    set_rotation(world, body, tilt(PI / 2));
    assert_near(edn_shape_get_density(world, heavy), 3000, 0);
    assert_close(edn_body_get_mass(world, body), 4000, 1e-6);
    assert_vec_near(edn_body_get_center_of_mass(world, body), xyz(2, 0, 0), 1e-6);
    assert_point_near(edn_body_get_world_center_of_mass(world, body), place(0, 2, 0), 1e-5);
    assert_close(moment_of(world, body, about_z(1)), 4000.0 / 6 + 1000 * 9 + 3000, 1e-5);
    edn_shape_destroy(world, heavy);
    assert_close(edn_body_get_mass(world, body), 1000, 1e-6);
    assert_point_near(edn_body_get_world_center_of_mass(world, body), place(0, -1, 0), 1e-5);
    assert_point_near(edn_body_get_position(world, body), place(0, 0, 0), 1e-5);
}

static void triggers_weigh_only_when_nothing_else_does(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
    assert_near(edn_body_get_mass(world, body), 1, 0);
    assert_near(moment_of(world, body, about_z(1)), 1, 0);
    edn_shape_set_response(world, add_shape(world, body, box(5, 1, 1), xyz(1, 0, 0)), ED_RESPONSE_TRIGGER);
    assert_close(edn_body_get_mass(world, body), 5000, 1e-6);
    add_shape(world, body, cube(1), xyz(0, 0, 0));
    assert_close(edn_body_get_mass(world, body), 1000, 1e-6);
    assert_vec_near(edn_body_get_center_of_mass(world, body), xyz(0, 0, 0), 0);
}

static void a_mass_set_by_hand_scales_the_inertia_and_stays(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
    edn_body_set_mass(world, body, 12);
    assert_close(moment_of(world, body, about_z(1)), 2, 1e-5);
    const edn_geometry larger = cube(2);
    edn_shape_set_geometry(world, first_shape(world, body), &larger);
    edn_body_set_type(world, body, ED_KINEMATIC);
    assert_near(edn_body_get_mass(world, body), 0, 0);
    assert_near(moment_of(world, body, about_z(1)), 0, 0);
    edn_body_set_type(world, body, ED_DYNAMIC);
    assert_near(edn_body_get_mass(world, body), 12, 0);
    assert_close(moment_of(world, body, about_z(1)), 8, 1e-5);
}

static void a_centre_and_inertia_set_by_hand_stay_until_reset(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
    edn_body_set_center_of_mass(world, body, xyz(0, -2, 0));
    assert_close(moment_of(world, body, about_z(1)), 1000.0 / 6, 1e-5);
    assert_point_near(edn_body_get_position(world, body), place(0, 0, 0), 1e-6);
    edn_body_set_inertia(world, body, inertia_diagonal(about(5, 6, 7)));
    edn_body_set_mass(world, body, 3);
    add_shape(world, body, cube(1), xyz(1, 0, 0));
    assert_vec_near(edn_body_get_center_of_mass(world, body), xyz(0, -2, 0), 0);
    edn_body_add_torque(world, body, about_z(14), ED_IMPULSE);
    assert_close(spin_of(world, body), 2, 1e-5);
    edn_body_reset_mass(world, body);
    assert_close(edn_body_get_mass(world, body), 2000, 1e-6);
    assert_vec_near(edn_body_get_center_of_mass(world, body), xyz(0.5, 0, 0), 1e-6);
    assert_close(moment_of(world, body, about_z(1)), 2000 * 5.0 / 12, 1e-5);
}

// Half a turn about a pivot 1 m away moves the origin by 2 m.
static void a_body_turns_about_its_centre(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body dynamic = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
    const edn_body plain = add_empty_body(world, ED_KINEMATIC, place(0, 10, 0));
    const edn_body pivoted = add_empty_body(world, ED_KINEMATIC, place(0, 20, 0));
    const edn_body bodies[] = {dynamic, plain, pivoted};
    edn_body_set_center_of_mass(world, pivoted, xyz(1, 0, 0));
    for (int i = 0; i < 3; ++i) {
        add_shape(world, bodies[i], ball(0.5), xyz(1, 0, 0));
        edn_body_set_angular_velocity(world, bodies[i], about_z(PI));
    }
    assert_vec_near(edn_body_get_point_velocity(world, dynamic, place(3, 0, 0)), xyz(0, 2 * PI, 0), 1e-5);
    step_world(world, 60);
    assert_point_near(edn_body_get_position(world, dynamic), place(2, 0, 0), 1e-3);
    assert_point_near(edn_body_get_position(world, plain), place(0, 10, 0), 1e-3);
    assert_point_near(edn_body_get_position(world, pivoted), place(2, 20, 0), 1e-3);
}

static void a_centre_beyond_the_base_topples_a_resting_box(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body steady = add_body(world, ED_DYNAMIC, box(1, 2, 1), place(-5, 1, 0));
    const edn_body toppled = add_body(world, ED_DYNAMIC, box(1, 2, 1), place(5, 1, 0));
    step_world(world, 60);
    edn_body_set_center_of_mass(world, steady, xyz(0.4, 0, 0));
    edn_body_set_center_of_mass(world, toppled, xyz(0.6, 0, 0));
    step_world(world, 180);
    assert_point_near(edn_body_get_position(world, steady), place(-5, 1, 0), 0.01);
    assert_rot_near(edn_body_get_rotation(world, toppled), tilt(-PI / 2), 0.02);
}

static void what_is_left_of_a_spinning_body_moves_as_it_did(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
    add_shape(world, body, ball(0.2), xyz(1, 0, 0));
    const edn_shape lost = add_shape(world, body, ball(0.2), xyz(-1, 0, 0));
    edn_body_set_velocity(world, body, xyz(2, 0, 0));
    edn_body_set_angular_velocity(world, body, about_z(3));
    edn_shape_destroy(world, lost);
    step_world(world, 60);
    assert_point_near(edn_body_get_world_center_of_mass(world, body), place(3, 3, 0), 0.001);
    assert_near(spin_of(world, body), 3, 1e-4);
}

int test_mass(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(balls_boxes_and_hulls_match_the_tables),
        fixture_test(a_capsule_matches_the_sum_of_its_slices),
        fixture_test(a_hull_has_its_centre_at_its_centroid),
        fixture_test(a_compound_obeys_the_parallel_axis_theorem),
        fixture_test(triggers_weigh_only_when_nothing_else_does),
        fixture_test(a_mass_set_by_hand_scales_the_inertia_and_stays),
        fixture_test(a_centre_and_inertia_set_by_hand_stay_until_reset),
        fixture_test(a_body_turns_about_its_centre),
        fixture_test(a_centre_beyond_the_base_topples_a_resting_box),
        fixture_test(what_is_left_of_a_spinning_body_moves_as_it_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
