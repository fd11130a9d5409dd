// Rotations, poses, and tests between two geometries that need no world.
#include "support/fixture.h"

static void rotations_compose_in_the_stated_order(void **state) {
    (void)state;
    random_t random = {5};
    assert_vec_near(edn_rotate(tilt(PI / 2), xyz(1, 0, 0)), xyz(0, 1, 0), 1e-6);
    assert_vec_near(edn_rotate(edn_rot_identity(), xyz(1, 2, 3)), xyz(1, 2, 3), 0);
    for (int i = 0; i < 20; ++i) {
        const rot_t first = random_rot(&random);
        const rot_t second = random_rot(&random);
        const vec_t v = random_vec(&random, -1, 1);
        assert_vec_near(edn_rotate(edn_rot_multiply(second, first), v),
                        edn_rotate(second, edn_rotate(first, v)), 1e-5);
        assert_vec_near(edn_rotate(edn_rot_inverse(first), edn_rotate(first, v)), v, 1e-5);
    }
}

static void poses_convert_points_far_from_the_origin(void **state) {
    (void)state;
    const pose_t pose = {place(1e8, 2, 3), tilt(PI / 2)};
    assert_point_near(edn_pose_to_world(pose, xyz(1, 0.25, 2)), place(1e8 - 0.25, 3, 5), 1e-5);
    assert_vec_near(edn_pose_to_local(pose, place(1e8 - 0.25, 3, 5)), xyz(1, 0.25, 2), 1e-5);
}

static void balls_overlap_while_their_centres_are_nearer_than_their_radii(void **state) {
    (void)state;
    const edn_geometry a = ball(2);
    const edn_geometry b = ball(3);
    assert_true(edn_geometry_overlap(&a, pose_at(0, 0, 0), &b, pose_at(3, 3.999, 0), NULL));
    assert_false(edn_geometry_overlap(&a, pose_at(0, 0, 0), &b, pose_at(5, 0, 0), NULL));
    assert_false(edn_geometry_overlap(&a, pose_at(0, 0, 0), &b, pose_at(3, 4.001, 0), NULL));
    assert_near(edn_geometry_distance(&a, pose_at(1, 1, 1), &b, pose_at(1, 1, 1), NULL), -5, 1e-6);
}

static void closest_points_lie_on_the_line_of_centres_apart_or_overlapping(void **state) {
    (void)state;
    const edn_geometry a = ball(2);
    const edn_geometry b = ball(1);
    for (int i = 0; i < 2; ++i) {
        const double apart = i ? 2.5 : 10;
        const edn_closest_points closest = edn_geometry_closest_points(
            &a, (pose_t){place(1e7, 0, 0), tilt(1)}, &b, pose_at(1e7 + 0.6 * apart, 0.8 * apart, 0), NULL);
        assert_near(closest.distance, apart - 3, 1e-5);
        assert_vec_near(closest.normal, xyz(0.6, 0.8, 0), 1e-5);
        assert_point_near(closest.point_a, place(1e7 + 1.2, 1.6, 0), 1e-5);
        assert_point_near(closest.point_b, place(1e7 + 0.6 * (apart - 1), 0.8 * (apart - 1), 0), 1e-5);
    }
}

static void a_turned_box_is_nearest_a_plane_at_its_corner(void **state) {
    (void)state;
    const edn_geometry plane = edn_geometry_plane();
    const edn_geometry block = cube(2);
    const pose_t pose = {place(7, 3, 0), tilt(PI / 4)};
    const edn_closest_points closest =
        edn_geometry_closest_points(&block, pose, &plane, pose_at(0, 1, 0), NULL);
    assert_near(closest.distance, 2 - sqrt(2), 1e-5);
    assert_vec_near(closest.normal, xyz(0, -1, 0), 1e-5);
    assert_near(closest.point_a.x, 7, 1e-5);
    assert_near(closest.point_b.y, 1, 1e-5);
}

static void every_pair_of_geometries_has_the_gap_between_their_ends(void **state) {
    (void)state;
    for (int i = 0; i < LAST_SOLID_TYPE * LAST_SOLID_TYPE; ++i) {
        const edn_geometry a = sample_geometry(ED_GEOMETRY_SPHERE + i / LAST_SOLID_TYPE);
        const edn_geometry b = sample_geometry(ED_GEOMETRY_SPHERE + i % LAST_SOLID_TYPE);
        assert_near(edn_geometry_distance(&a, pose_at(0, 0, 0), &b, pose_at(0, 1.3, 0), NULL), 0.3, 1e-3);
        assert_near(edn_geometry_distance(&a, pose_at(0, 0, 0), &b, pose_at(0, 0.95, 0), NULL), -0.05, 1e-3);
    }
}

static void moving_by_the_distance_makes_any_two_just_touch(void **state) {
    (void)state;
    random_t random = {2};
    for (int i = 0; i < 10 * LAST_SOLID_TYPE * LAST_SOLID_TYPE; ++i) {
        const edn_geometry a = sample_geometry(ED_GEOMETRY_SPHERE + i / LAST_SOLID_TYPE % LAST_SOLID_TYPE);
        const edn_geometry b = sample_geometry(ED_GEOMETRY_SPHERE + i % LAST_SOLID_TYPE);
        const pose_t pose_a = {place(50, 0, 0), random_rot(&random)};
        pose_t pose_b = {point_add(pose_a.position, random_vec(&random, -1, 1)), random_rot(&random)};
        const edn_closest_points closest = edn_geometry_closest_points(&a, pose_a, &b, pose_b, NULL);
        const vec_t gap = vec_scale(closest.normal, closest.distance);
        assert_int_equal(edn_geometry_overlap(&a, pose_a, &b, pose_b, NULL), closest.distance < 0);
        assert_point_near(point_add(closest.point_a, gap), closest.point_b, 2e-3);
        pose_b.position = point_add(pose_b.position, vec_neg(gap));
        assert_near(edn_geometry_distance(&a, pose_a, &b, pose_b, NULL), 0, 2e-3);
    }
}

int test_geometry(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(rotations_compose_in_the_stated_order),
        fixture_test(poses_convert_points_far_from_the_origin),
        fixture_test(balls_overlap_while_their_centres_are_nearer_than_their_radii),
        fixture_test(closest_points_lie_on_the_line_of_centres_apart_or_overlapping),
        fixture_test(a_turned_box_is_nearest_a_plane_at_its_corner),
        fixture_test(every_pair_of_geometries_has_the_gap_between_their_ends),
        fixture_test(moving_by_the_distance_makes_any_two_just_touch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
