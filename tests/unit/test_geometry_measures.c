// Mass against sums over a grid, and bounds and extents against each geometry's support function.
#include "support/oracles/convex.h"

#include <stdlib.h>

static mass_shape_t sampled_mass(const geometry_t *geometry, random_t *random) {
    const aabb_t bounds = geometry_bounds(geometry, rot_identity());
    const int side = DIM == 3 ? 40 : 200;
    const int cells = DIM == 3 ? side * side * side : side * side;
    const vec_t cell = vec_scale(vec_sub(bounds.high, bounds.low), 1 / (float)side);
    mass_shape_t sum = {0};
    for (int i = 0; i < cells; ++i) {
        const div_t row = div(i, side);
        const div_t layer = div(row.quot, side);
        const vec_t steps = vec_add(xyz(row.rem, layer.rem, layer.quot), random_vec(random, 0, 1));
        const vec_t point = vec_add(bounds.low, vec_mul(cell, steps));
        if (oracle_implicit(geometry, point_of(point)) > 0) continue;
        sum.volume += 1;
        sum.centroid = vec_add(sum.centroid, point);
        sum.inertia = inertia_add(sum.inertia, inertia_of_point(point));
    }
    const vec_t centroid = vec_scale(sum.centroid, 1 / sum.volume);
    const inertia_t about_origin = inertia_scale(sum.inertia, 1 / sum.volume);
    return (mass_shape_t){sum.volume * cell.x * cell.y * (DIM == 3 ? vec_at(cell, 2) : 1), centroid,
                          inertia_add(about_origin, inertia_scale(inertia_of_point(centroid), -1))};
}

static void check_mass(mass_shape_t mass, mass_shape_t right, random_t *random, double share) {
    assert_near(mass.volume, right.volume, share * right.volume);
    assert_vec_near(mass.centroid, right.centroid, share);
    for (int i = 0; i < 10; ++i) {
        const angular_t spin = random_angular(random, 1);
        const angular_t momentum = inertia_apply(right.inertia, spin);
        assert_at_most(angular_length(angular_sub(inertia_apply(mass.inertia, spin), momentum)),
                       2 * share * angular_length(momentum));
    }
}

static void mass_matches_sampling(void **state) {
    (void)state;
    random_t random = {1};
    for (int i = 0; i < 3 * LAST_BOUNDED_TYPE; ++i) {
        geometry_t geometry =
            random_geometry(&random, (ed_geometry_type)(ED_GEOMETRY_SPHERE + i % LAST_BOUNDED_TYPE), 1);
        check_mass(geometry_mass(&geometry), sampled_mass(&geometry, &random), &random, 0.006);
        release_geometry(&geometry);
    }
}

static void a_hull_of_a_box_has_its_mass(void **state) {
    (void)state;
    random_t random = {2};
    for (int i = 0; i < 100; ++i) {
        const geometry_t box = random_geometry(&random, ED_GEOMETRY_BOX, 1);
        const transform_t pose = {random_vec(&random, -5, 5), random_rot(&random)};
        vec_t corners[1U << DIM];
        box_corners(box.half, pose, corners);
        geometry_t hull = make_hull(corners, COUNT_OF(corners));
        const mass_shape_t mass = geometry_mass(&box);
        const mass_shape_t moved = {mass.volume, pose.position, inertia_rotate(pose.rotation, mass.inertia)};
        check_mass(geometry_mass(&hull), moved, &random, 1e-5);
        assert_near(hull.hull->inner_radius, vec_smallest(box.half), 1e-5);
        release_geometry(&hull);
    }
}

static geometry_t round_hull(random_t *random) {
    vec_t points[200];
    for (size_t i = 0; i < COUNT_OF(points); ++i)
        points[i] = random_direction(random);
    return make_hull(points, COUNT_OF(points));
}

static void bounds_are_tight(void **state) {
    (void)state;
    random_t random = {3};
    for (int i = 0; i < 1000; ++i) {
        geometry_t geometry =
            i % 50 ? random_geometry(&random, random_bounded_type(&random), 1) : round_hull(&random);
        const rot_t rotation = i % 3 ? random_rot(&random) : random_aligned_rot(&random);
        const aabb_t bounds = geometry_bounds(&geometry, rotation);
        for (int axis = 0; axis < DIM; ++axis) {
            const vec_t direction = rot_unapply(rotation, vec_axis(axis));
            assert_near(vec_at(bounds.high, axis), oracle_reach(&geometry, direction), 2e-6);
            assert_near(-vec_at(bounds.low, axis), oracle_reach(&geometry, vec_neg(direction)), 2e-6);
        }
        release_geometry(&geometry);
    }
}

static void only_a_level_plane_has_a_bound(void **state) {
    (void)state;
    const geometry_t plane = make_plane();
    const aabb_t level = geometry_bounds(&plane, rot_identity());
    assert_vec_near(level.low, vec_splat(-UNBOUNDED), 0);
    assert_vec_near(level.high, xyz(UNBOUNDED, 0, UNBOUNDED), 0);
    assert_vec_near(geometry_bounds(&plane, rot_from_angular(about_z(1e-6))).high, vec_splat(UNBOUNDED), 0);
    assert_near(geometry_extent(&plane, vec_splat(0)).core_reach, UNBOUNDED, 0);
}

static void extents_fit_inside_and_around(void **state) {
    (void)state;
    random_t random = {4};
    for (int i = 0; i < 200; ++i) {
        geometry_t geometry = random_geometry(&random, random_bounded_type(&random), 1);
        const vec_t pivot = random_vec(&random, -1, 1);
        const extent_t extent = geometry_extent(&geometry, pivot);
        assert_near(oracle_implicit(&geometry, point_of(extent.inner_center)), -extent.inner_radius, 1e-6);
        double farthest = 0;
        for (int k = 0; k < 3000; ++k) {
            const vec_t direction = random_direction(&random);
            farthest = fmax(farthest,
                            oracle_reach(&geometry, direction) - geometry.radius - vec_dot(direction, pivot));
        }
        assert_between(farthest, 0.99 * extent.core_reach, extent.core_reach + 1e-6);
        release_geometry(&geometry);
    }
}

int test_geometry_measures(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mass_matches_sampling),
        cmocka_unit_test(a_hull_of_a_box_has_its_mass),
        cmocka_unit_test(bounds_are_tight),
        cmocka_unit_test(only_a_level_plane_has_a_bound),
        cmocka_unit_test(extents_fit_inside_and_around),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
