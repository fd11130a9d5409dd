// Poses in which bodies rest: the points must span the contact, and hold still.
#include "manifold_checks.h"

#define SUNK 0.002

static rot_t on_its_side(void) {
    return rot_from_angular(about_z(PI / 2));
}

static void check_level(const manifold_t *manifold, double separation, double tolerance) {
    assert_vec_near(manifold->normal, vec_axis(1), 1e-5);
    for (uint32_t i = 0; i < manifold->point_count; ++i)
        assert_near(manifold->points[i].separation, separation, tolerance);
}

static void stacked_cubes_touch_at_the_corners_of_their_overlap(void **state) {
    (void)state;
    const geometry_t cubes[] = {make_box(vec_splat(0.5F)), make_box_hull(vec_splat(0.5F))};
    const double translations[][2] = {{0, 0}, {0.5, 0}, {-0.5, 0}, {0, 0.5}, {0.5, -0.5}, {0.9, 0.2}};
    const double gaps[] = {-0.015, -SUNK, 0, 0.01};
    for (int kinds = 0; kinds < 4; ++kinds) {
        for (size_t i = 0; i < COUNT_OF(translations) * COUNT_OF(gaps) * 2; ++i) {
            const double *translation = translations[i / 2 % COUNT_OF(translations)];
            const double gap = gaps[i / 2 / COUNT_OF(translations)];
            const transform_t pose =
                placed_at(translation[0], 1 + gap, translation[1], i % 2 ? on_its_side() : rot_identity());
            const manifold_t manifold = check_rests(&cubes[kinds / 2], &cubes[kinds % 2], pose, MAX_POINTS);
            check_level(&manifold, gap, 1e-6);
            const vec_t overlap = xyz(0.5 - fabs(translation[0]) / 2, 0, 0.5 - fabs(translation[1]) / 2);
            for (int corner = 0; corner < 1 << DIM; ++corner)
                check_supports(&manifold,
                               vec_sub(box_corner(overlap, corner), vec_scale(pose.position, 0.5F)));
        }
    }
    shared_release(cubes[1].hull);
}

static void small_geometries_rest_precisely_far_out_on_a_huge_floor(void **state) {
    (void)state;
    const geometry_t floors[] = {make_box(xyz(1000, 0.5, 1000)), make_box_hull(xyz(1000, 0.5, 1000)),
                                 make_plane()};
    const geometry_t geometries[] = {make_sphere(0.1F), make_capsule(0.1F, 0.3F),
                                     make_box(xyz(0.1, 0.2, 0.3)), make_box_hull(xyz(0.1, 0.2, 0.3))};
    const uint32_t counts[] = {1, 2, MAX_POINTS, MAX_POINTS};
    for (size_t i = 0; i < COUNT_OF(floors); ++i) {
        const double top = floors[i].type == ED_GEOMETRY_PLANE ? 0 : 0.5;
        for (size_t j = 0; j < COUNT_OF(geometries); ++j) {
            const transform_t pose = placed_at(900, top + 0.1 - SUNK, -900, on_its_side());
            const manifold_t manifold = check_rests(&floors[i], &geometries[j], pose, counts[j]);
            check_level(&manifold, -SUNK, 1e-6);
            check_supports(&manifold, vec_splat(0));

            const manifold_t reverse = collide_afresh(&geometries[j], &floors[i], transform_inverse(pose));
            assert_int_equal(reverse.point_count, counts[j]);
            assert_vec_near(rot_apply(pose.rotation, reverse.normal), xyz(0, -1, 0), 1e-3);
            assert_near(least_separation(&reverse), -SUNK, 5e-4);
        }
    }
    shared_release(floors[1].hull);
    shared_release(geometries[3].hull);
}

static void a_capsule_across_a_narrow_face_rests_on_both_edges(void **state) {
    (void)state;
    const geometry_t posts[] = {make_box(xyz(0.2, 0.5, 0.2)), make_box_hull(xyz(0.2, 0.5, 0.2))};
    const geometry_t capsule = make_capsule(0.1F, 1);
    for (size_t i = 0; i < COUNT_OF(posts); ++i) {
        const manifold_t manifold =
            check_rests(&posts[i], &capsule, placed_at(0.1, 0.6 - SUNK, 0, on_its_side()), 2);
        check_level(&manifold, -SUNK, 1e-6);
        check_supports(&manifold, xyz(-0.3, 0, 0));
        check_supports(&manifold, xyz(0.1, 0, 0));
    }
    shared_release(posts[1].hull);
}

static void capsules_side_by_side_touch_at_both_ends_of_the_shared_stretch(void **state) {
    (void)state;
    const geometry_t capsule = make_capsule(0.25F, 0.5F);
    for (int i = 0; i < 3; ++i) {
        const transform_t pose = placed_at(0.5 - SUNK, 0.3, 0, rot_from_angular(about_z(0.005 * i)));
        const manifold_t manifold = check_rests(&capsule, &capsule, pose, 2);
        check_supports(&manifold, xyz(-0.25, -0.49, 0));
        check_supports(&manifold, xyz(-0.25, 0.19, 0));
    }
}

static void corners_that_pass_each_other_have_their_true_distance(void **state) {
    (void)state;
    const geometry_t cubes[] = {make_box(vec_splat(0.5F)), make_box_hull(vec_splat(0.5F))};
    for (int kinds = 0; kinds < 4; ++kinds) {
        const geometry_t *a = &cubes[kinds / 2];
        const geometry_t *b = &cubes[kinds % 2];
        const manifold_t apart = collide_afresh(a, b, placed_at(1.018, 1.018, 1.018, rot_identity()));
        assert_int_equal(apart.point_count, 0);
        assert_between(apart.gap, MARGIN, 0.01801 * sqrt(DIM));
        const manifold_t close = collide_afresh(a, b, placed_at(1.01, 1.01, 1.01, rot_identity()));
        assert_int_equal(close.point_count, 1);
        assert_near(close.points[0].separation, 0.01 * sqrt(DIM), 1e-5);
        assert_vec_near(close.normal, vec_splat(1 / sqrtf(DIM)), 1e-3);
    }
    shared_release(cubes[1].hull);
}

// A cache is meant to be zeroed when a geometry changes, but one that was not must do no harm.
static void a_stale_cache_gives_the_same_contact(void **state) {
    (void)state;
    random_t random = {5};
    const geometry_t geometries[] = {make_box_hull(vec_splat(0.5F)), make_box(vec_splat(0.5F)),
                                     make_capsule(0.25F, 0.25F)};
    for (int trial = 0; trial < 600; ++trial) {
        collide_cache_t cache;
        for (size_t i = 0; i < COUNT_OF(cache.words); ++i)
            cache.words[i] = random_bits(&random) & (trial % 2 ? UINT32_MAX : 0x70007U);
        manifold_t manifold;
        collide_shapes(&geometries[0], &geometries[trial % 3], placed_at(0.2, 1 - SUNK, 0.1, rot_identity()),
                       MARGIN, &cache, &manifold);
        assert_int_equal(manifold.point_count, trial % 3 == 2 ? 1 : MAX_POINTS);
        check_level(&manifold, -SUNK, 1e-6);
    }
    shared_release(geometries[0].hull);
}

int test_collide_rest(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stacked_cubes_touch_at_the_corners_of_their_overlap),
        cmocka_unit_test(small_geometries_rest_precisely_far_out_on_a_huge_floor),
        cmocka_unit_test(a_capsule_across_a_narrow_face_rests_on_both_edges),
        cmocka_unit_test(capsules_side_by_side_touch_at_both_ends_of_the_shared_stretch),
        cmocka_unit_test(corners_that_pass_each_other_have_their_true_distance),
        cmocka_unit_test(a_stale_cache_gives_the_same_contact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
