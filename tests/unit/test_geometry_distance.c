// A distance is checked by its own proof. If the gap along the normal is the distance, and the two points are
// on the geometries, no shorter or longer distance is possible. A depth must also beat every other direction
// tried.
#include "support/oracles/convex.h"

static closest_t check_proof(const geometry_t *a, const geometry_t *b, transform_t b_in_a, double tolerance) {
    const closest_t closest = geometry_distance(a, b, b_in_a);
    assert_near(vec_length(closest.normal), 1, 1e-6);
    assert_near(oracle_separation(a, b, b_in_a, closest.normal), closest.distance, tolerance);
    assert_vec_near(closest.point_b, vec_add_scaled(closest.point_a, closest.normal, closest.distance),
                    tolerance);
    // On a curved surface, a depth that is right to e fixes the points only to about its square root.
    const bool curved = a->type > ED_GEOMETRY_HULL || b->type > ED_GEOMETRY_HULL;
    const double slip = curved && closest.distance < 0 ? 100 * tolerance : tolerance;
    assert_near(oracle_implicit(a, point_of(closest.point_a)), 0, slip);
    assert_near(oracle_implicit(b, point_of(transform_unapply(b_in_a, closest.point_b))), 0, slip);
    return closest;
}

static void check_no_better_normal(random_t *random, const geometry_t *a, const geometry_t *b,
                                   transform_t b_in_a, closest_t closest, double tolerance) {
    for (int i = 0; i < 40 && closest.distance < 0; ++i) {
        const vec_t nudge = vec_scale(random_direction(random), i % 2 ? 10.0F : 0.02F);
        const vec_t other = vec_normalize_or(vec_add(closest.normal, nudge), closest.normal);
        assert_at_most(oracle_separation(a, b, b_in_a, other), closest.distance + tolerance);
    }
}

static void random_pairs_at_any_scale(void **state) {
    (void)state;
    random_t random = {1};
    int overlaps = 0;
    for (int i = 0; i < 12000; ++i) {
        const double size = pow(10, random_between(&random, -2.5, 3));
        geometry_t a = random_geometry(&random, random_bounded_type(&random), size);
        geometry_t b = random_geometry(&random, random_bounded_type(&random), size);
        const transform_t b_in_a = {random_vec(&random, -1.5 * size, 1.5 * size), random_rot(&random)};
        const closest_t closest = check_proof(&a, &b, b_in_a, 3e-6 * size);
        check_no_better_normal(&random, &a, &b, b_in_a, closest, 3e-6 * size);
        overlaps += closest.distance < 0;
        release_geometry(&a);
        release_geometry(&b);
    }
    assert_between(overlaps, 2000, 10000);
}

// Sizes and places on a lattice make geometries concentric, flush and exactly touching.
static geometry_t lattice_geometry(random_t *random) {
    const double x = 0.5 * (1 + random_below(random, 2));
    const double y = 0.5 * (1 + random_below(random, 2));
    const ed_geometry_type type = random_bounded_type(random);
    vec_t corners[1U << DIM];
    box_corners(xyz(x, y, x), (transform_t){vec_splat(0), rot_identity()}, corners);
    switch (type) {
    case ED_GEOMETRY_SPHERE: return make_sphere(x);
    case ED_GEOMETRY_CAPSULE: return make_capsule(x, 2 * y - 1);
    case ED_GEOMETRY_HULL: return make_hull(corners, COUNT_OF(corners));
    default: return make_revolved(type, x, y);
    }
}

static void aligned_and_nearly_aligned_pairs(void **state) {
    (void)state;
    random_t random = {2};
    for (int i = 0; i < 12000; ++i) {
        geometry_t a = lattice_geometry(&random);
        geometry_t b = lattice_geometry(&random);
        float steps[DIM];
        for (int axis = 0; axis < DIM; ++axis)
            steps[axis] = random_below(&random, 2) ? 0 : 0.5F * (float)random_below(&random, 9) - 2;
        transform_t b_in_a = {vec_load(steps), random_aligned_rot(&random)};
        const double noise = pow(10, random_between(&random, -9, -2));
        if (i % 4 >= 2) b_in_a.position = vec_add(b_in_a.position, random_vec(&random, -noise, noise));
        if (i % 2) b_in_a.rotation = rot_integrate(b_in_a.rotation, random_angular(&random, noise));
        check_no_better_normal(&random, &a, &b, b_in_a, check_proof(&a, &b, b_in_a, 1e-5), 1e-3);
        release_geometry(&a);
        release_geometry(&b);
    }
}

// The depth of two polytopes is the least over the faces of the hull of their differences.
static void depth_matches_the_hull_of_differences(void **state) {
    (void)state;
    random_t random = {3};
    for (int i = 0; i < 300; ++i) {
        geometry_t a = random_geometry(&random, ED_GEOMETRY_HULL, 1);
        geometry_t b = random_geometry(&random, ED_GEOMETRY_HULL, 1);
        const transform_t b_in_a = {random_vec(&random, -0.1, 0.1), random_rot(&random)};
        vec_t points[46 * 46];
        size_t count = 0;
        for (uint32_t j = 0; j < a.hull->vertex_count; ++j)
            for (uint32_t k = 0; k < b.hull->vertex_count; ++k)
                points[count++] = vec_sub(transform_apply(b_in_a, b.hull->vertices[k]), a.hull->vertices[j]);
        geometry_t difference = make_hull(points, count);
        assert_near(geometry_distance(&a, &b, b_in_a).distance, oracle_implicit(&difference, place(0, 0, 0)),
                    2e-5);
        release_geometry(&a);
        release_geometry(&b);
        release_geometry(&difference);
    }
}

static void planes_on_either_side(void **state) {
    (void)state;
    random_t random = {4};
    const geometry_t plane = make_plane();
    for (int i = 0; i < 1000; ++i) {
        geometry_t geometry = random_geometry(&random, random_bounded_type(&random), 1);
        const transform_t pose = {random_vec(&random, -2, 2), i % 2 ? random_rot(&random) : rot_identity()};
        assert_vec_near(check_proof(&plane, &geometry, pose, 3e-6).normal, xyz(0, 1, 0), 0);
        assert_vec_near(check_proof(&geometry, &plane, pose, 3e-6).normal,
                        rot_apply(pose.rotation, xyz(0, -1, 0)), 1e-6);
        release_geometry(&geometry);
    }
}

static void a_centimetre_against_two_kilometres(void **state) {
    (void)state;
    random_t random = {5};
    for (int i = 0; i < 6000; ++i) {
        const geometry_t ground = make_box(xyz(1000, i % 2 ? 0.01 : 1000, 1000));
        geometry_t geometry = random_geometry(&random, random_bounded_type(&random), 0.005);
        transform_t pose = {random_vec(&random, -900, 900),
                            i % 3 ? random_rot(&random) : random_aligned_rot(&random)};
        const double depth = oracle_reach(&geometry, rot_unapply(pose.rotation, xyz(0, -1, 0)));
        const double gap = pow(10, random_between(&random, -9, -2.5)) * (random_below(&random, 2) ? 1 : -1);
        pose.position.y = (float)(ground.half.y + depth + gap);
        const closest_t closest = geometry_distance(&ground, &geometry, pose);
        assert_near(closest.distance, (double)pose.position.y - ground.half.y - depth, 1e-8);
        assert_vec_near(closest.normal, xyz(0, 1, 0), 1e-6);
        assert_vec_near(closest.point_b, pose.position, 0.01);

        const closest_t reversed = geometry_distance(&geometry, &ground, transform_inverse(pose));
        assert_near(reversed.distance, closest.distance, 1e-3);
        assert_vec_near(rot_apply(pose.rotation, reversed.normal), xyz(0, -1, 0), 2e-6);
        release_geometry(&geometry);
    }
}

// The hull is within `error` of the unit ball, so its distances are within that of the ball's.
static void a_large_hull_is_like_the_ball_it_fills(void **state) {
    (void)state;
    random_t random = {7};
    vec_t points[2000];
    for (size_t i = 0; i < COUNT_OF(points); ++i)
        points[i] = random_direction(&random);
    geometry_t hull = make_hull(points, COUNT_OF(points));
    const geometry_t ball = make_sphere(1);
    const double error = 1 + oracle_implicit(&hull, place(0, 0, 0));
    for (int i = 0; i < 300; ++i) {
        geometry_t geometry = random_geometry(&random, random_bounded_type(&random), 1);
        const transform_t pose = {random_vec(&random, -1.5, 1.5), random_rot(&random)};
        const float distance = check_proof(&hull, &geometry, pose, 2e-5).distance;
        assert_between(distance - geometry_distance(&ball, &geometry, pose).distance, -1e-3, error + 1e-6);
        release_geometry(&geometry);
    }
    release_geometry(&hull);
}

static geometry_t extreme_geometry(random_t *random) {
    float sizes[3];
    for (int i = 0; i < 3; ++i)
        sizes[i] = (float)pow(10, random_between(random, -4, 5.5));
    const ed_geometry_type type = random_bounded_type(random);
    switch (type) {
    case ED_GEOMETRY_CAPSULE: return make_capsule(sizes[0], sizes[1]);
    case ED_GEOMETRY_BOX: return make_box(vec_load(sizes));
    case ED_GEOMETRY_CYLINDER:
    case ED_GEOMETRY_CONE: return make_revolved(type, sizes[0], sizes[1]);
    default: return random_geometry(random, type, 10 * sizes[0]);
    }
}

// Needles, foils and specks, nearly touching or up to 10^9 m apart.
static void the_limits_of_size_and_place(void **state) {
    (void)state;
    random_t random = {8};
    for (int i = 0; i < 6000; ++i) {
        geometry_t a = extreme_geometry(&random);
        geometry_t b = extreme_geometry(&random);
        const double range = pow(10, random_between(&random, -6, 9));
        transform_t pose = {random_vec(&random, -range, range), i % 3 ? random_rot(&random) : rot_identity()};
        const closest_t first = geometry_distance(&a, &b, pose);
        if (i % 2) pose.position = vec_add_scaled(pose.position, first.normal, -first.distance);
        const double scale = vec_length(pose.position) + geometry_extent(&a, vec_splat(0)).core_reach +
                             a.radius + geometry_extent(&b, vec_splat(0)).core_reach + b.radius;
        check_proof(&a, &b, pose, 2e-6 * scale);
        release_geometry(&a);
        release_geometry(&b);
    }
}

static void spheres_are_exact(void **state) {
    (void)state;
    random_t random = {6};
    for (int i = 0; i < 100; ++i) {
        const geometry_t a = random_geometry(&random, ED_GEOMETRY_SPHERE, 1);
        const geometry_t b = random_geometry(&random, ED_GEOMETRY_SPHERE, 1);
        const transform_t pose = {random_vec(&random, -2, 2), random_rot(&random)};
        assert_near(geometry_distance(&a, &b, pose).distance,
                    vec_length(pose.position) - (a.radius + b.radius), 0);
    }
}

int test_geometry_distance(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_pairs_at_any_scale),
        cmocka_unit_test(aligned_and_nearly_aligned_pairs),
        cmocka_unit_test(depth_matches_the_hull_of_differences),
        cmocka_unit_test(planes_on_either_side),
        cmocka_unit_test(a_centimetre_against_two_kilometres),
        cmocka_unit_test(a_large_hull_is_like_the_ball_it_fills),
        cmocka_unit_test(the_limits_of_size_and_place),
        cmocka_unit_test(spheres_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
