// Resting and rolling poses that only 3D has: twisted faces, faces of many sides, cylinders and cones.
#include "manifold_checks.h"

#define SUNK 0.002

static rot_t yawed(double angle) {
    return rot_from_angular(xyz(0, angle, 0));
}

static rot_t tipped(double angle) {
    return rot_from_angular(about_z(angle));
}

static geometry_t make_prism(float radius, float half, size_t sides) {
    vec_t *points = test_malloc(2 * sides * sizeof *points);
    for (size_t i = 0; i < 2 * sides; ++i)
        points[i] = rot_apply(yawed(2 * PI * (float)(i % sides) / (float)sides),
                              xyz(radius, i < sides ? half : -half, 0));
    const geometry_t prism = make_hull(points, 2 * sides);
    test_free(points);
    return prism;
}

// The points surround a disc under b's origin.
static void check_supports_disc(const manifold_t *manifold, double radius) {
    for (int i = 0; i < 8; ++i)
        check_supports(manifold, rot_apply(yawed((float)i * PI / 4), xyz(radius, 0, 0)));
}

static void twisted_cubes_keep_four_of_their_eight_crossings(void **state) {
    (void)state;
    const geometry_t cubes[] = {make_box(vec_splat(0.5F)), make_box_hull(vec_splat(0.5F))};
    const double angles[] = {0.05, 0.3, PI / 4, 1.2};
    for (size_t i = 0; i < 2 * COUNT_OF(angles); ++i) {
        const manifold_t manifold =
            check_rests(&cubes[i % 2], &cubes[i % 2], placed_at(0, 1 - SUNK, 0, yawed(angles[i / 2])), 4);
        check_supports_disc(&manifold, 0.28);
    }
    shared_release(cubes[1].hull);
}

static void round_ends_stand_on_four_points(void **state) {
    (void)state;
    const geometry_t tops[] = {make_revolved(ED_GEOMETRY_CYLINDER, 0.5F, 0.5F),
                               make_revolved(ED_GEOMETRY_CONE, 0.5F, 0.5F), make_prism(0.5F, 0.5F, 20),
                               make_prism(0.5F, 0.5F, 300)};
    const geometry_t bases[] = {make_box(xyz(200, 0.5, 200)), make_box(xyz(0.6, 0.5, 0.6)), tops[0], tops[2],
                                tops[3]};
    for (size_t i = 0; i < COUNT_OF(bases); ++i) {
        for (size_t j = 0; j < COUNT_OF(tops); ++j) {
            const transform_t pose = placed_at(0, 1 - SUNK, 0, yawed(0.4));
            const bool same_rim = i >= 2; // where the rims cross all round, any of the crossings will do
            const manifold_t manifold = same_rim ? collide_afresh(&bases[i], &tops[j], pose)
                                                 : check_rests(&bases[i], &tops[j], pose, 4);
            check_points(&bases[i], &tops[j], pose, &manifold, 2 * SLACK);
            assert_vec_near(manifold.normal, vec_axis(1), 1e-5);
            check_supports_disc(&manifold, 0.25);
        }
    }
    check_rests(&tops[0], &tops[0], placed_at(0, 1 - SUNK, 0, rot_identity()), 4);
    shared_release(tops[2].hull);
    shared_release(tops[3].hull);
}

static void a_small_box_stands_near_the_rim_of_a_wide_platform(void **state) {
    (void)state;
    const geometry_t platforms[] = {make_revolved(ED_GEOMETRY_CYLINDER, 10, 0.5F), make_prism(10, 0.5F, 500)};
    const geometry_t box = make_box(vec_splat(0.1F));
    for (int i = 0; i < 20; ++i) {
        const transform_t pose = {rot_apply(yawed(i), xyz(9.83, 0.6 - SUNK, 0)), rot_identity()};
        const manifold_t manifold = check_rests(&platforms[i % 2], &box, pose, 4);
        check_supports_disc(&manifold, 0.099);
    }
    shared_release(platforms[1].hull);
}

// At every angle about its own axis, the lowest points are straight below that axis and just touch.
static void check_rolls(const geometry_t *geometry, double tilt, uint32_t touching) {
    const geometry_t floors[] = {make_plane(), make_box(xyz(200, 0.5, 200)), make_box_hull(xyz(5, 0.5, 5))};
    for (int i = 0; i < 60; ++i) {
        const geometry_t *floor = &floors[i % 3];
        const rot_t rotation = rot_mul(tipped(tilt), yawed(0.11 * i));
        const double height =
            (i % 3 ? 0.5 : 0) + oracle_reach(geometry, rot_unapply(rotation, xyz(0, -1, 0))) - SUNK;
        const transform_t pose = placed_at(1, height, 2, rotation);
        const manifold_t manifold = collide_afresh(floor, geometry, pose);
        check_points(floor, geometry, pose, &manifold, 1e-4F);
        assert_vec_near(manifold.normal, vec_axis(1), 1e-6);
        uint32_t count = 0;
        for (uint32_t j = 0; j < manifold.point_count; ++j) {
            if (manifold.points[j].separation > -SUNK + 1e-5) continue;
            assert_near(manifold.points[j].separation, -SUNK, 1e-5);
            assert_near(manifold.points[j].position.z, 0, 1e-5);
            ++count;
        }
        assert_int_equal(count, touching);
    }
    shared_release(floors[2].hull);
}

static void cylinders_and_cones_roll_on_their_true_surfaces(void **state) {
    (void)state;
    const geometry_t cylinder = make_revolved(ED_GEOMETRY_CYLINDER, 0.4F, 0.5F);
    const geometry_t cone = make_revolved(ED_GEOMETRY_CONE, 0.4F, 0.5F);
    check_rolls(&cylinder, PI / 2, 2);
    check_rolls(&cone, PI / 2 + atan(0.4), 2);
    for (int i = 0; i < 4; ++i) {
        check_rolls(&cylinder, 0.05 + 0.4 * i, 1);
        check_rolls(&cone, 0.05 + 0.4 * i, 1);
    }
    check_rolls(&cone, PI, 1);
}

static void logs_side_by_side_touch_at_both_ends(void **state) {
    (void)state;
    const geometry_t logs[] = {make_revolved(ED_GEOMETRY_CYLINDER, 0.25F, 1), make_capsule(0.25F, 1)};
    for (int i = 0; i < 2; ++i) {
        const transform_t pose = placed_at(0.5 - SUNK, 0.5, 0, yawed(1));
        const manifold_t manifold = check_rests(&logs[0], &logs[i], pose, 2);
        check_supports(&manifold, xyz(0, -0.99, 0));
        check_supports(&manifold, xyz(0, 0.49, 0));
    }
}

int test_collide_solids(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twisted_cubes_keep_four_of_their_eight_crossings),
        cmocka_unit_test(round_ends_stand_on_four_points),
        cmocka_unit_test(a_small_box_stands_near_the_rim_of_a_wide_platform),
        cmocka_unit_test(cylinders_and_cones_roll_on_their_true_surfaces),
        cmocka_unit_test(logs_side_by_side_touch_at_both_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
