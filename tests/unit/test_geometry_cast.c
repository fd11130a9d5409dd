// Rays against bisection on each geometry's implicit function, and casts against the distance along their
// path.
#include "support/oracles/convex.h"

static ed_geometry_type random_type(random_t *random) {
    return random_below(random, 8) == 0 ? ED_GEOMETRY_PLANE : random_bounded_type(random);
}

typedef struct path {
    const geometry_t *a;
    const geometry_t *b; // null for a ray
    transform_t start;
    vec_t translation;
} path_t;

static transform_t pose_at(const path_t *path, double t) {
    return (transform_t){point_to_vec(point_along(path->start.position, path->translation, t)),
                         path->start.rotation};
}

static double implicit_at(const path_t *path, double t) {
    if (path->b) return geometry_distance(path->a, path->b, pose_at(path, t)).distance;
    return oracle_implicit(path->a, point_along(path->start.position, path->translation, t));
}

// The implicit function is convex along the path, so a ternary search finds its least value.
static double lowest_implicit(const path_t *path, double end, int steps) {
    double low = 0;
    double high = end;
    for (int i = 0; i < steps; ++i) {
        const double third = (high - low) / 3;
        if (implicit_at(path, low + third) < implicit_at(path, high - third))
            high -= third;
        else
            low += third;
    }
    return implicit_at(path, (low + high) / 2);
}

// `slip` is how far rounding the fraction to a float can move the hit.
static cast_result_t check_ray(const geometry_t *geometry, vec_t origin, vec_t translation,
                               double tolerance) {
    const path_t path = {geometry, NULL, {origin, rot_identity()}, translation};
    cast_hit_t hit;
    const cast_result_t result = geometry_raycast(geometry, origin, translation, 1, &hit);
    if (result == CAST_STARTED_INSIDE) assert_at_most(implicit_at(&path, 0), 0);
    if (result == CAST_MISS) assert_at_least(lowest_implicit(&path, 1, 70), -tolerance);
    if (result != CAST_HIT) return result;

    const double slip = tolerance + FLT_EPSILON * vec_length(translation);
    assert_between(hit.fraction, 0, 1);
    assert_near(oracle_implicit(geometry, point_of(hit.point)), 0, tolerance);
    assert_vec_near(hit.point, pose_at(&path, hit.fraction).position, slip);
    // A plane that touches the geometry there, and that the ray goes into, shows that no hit comes earlier.
    assert_near(vec_length(hit.normal), 1, 1e-6);
    assert_at_most(vec_dot(hit.normal, translation), 1e-6 * vec_length(translation));
    if (geometry->type != ED_GEOMETRY_PLANE)
        assert_near(oracle_reach(geometry, hit.normal), vec_dot(hit.normal, hit.point), tolerance);

    cast_hit_t again;
    assert_int_equal(geometry_raycast(geometry, origin, translation, hit.fraction, &again), CAST_HIT);
    assert_memory_equal(&hit, &again, sizeof hit);
    assert_int_equal(geometry_raycast(geometry, origin, translation, nextafterf(hit.fraction, -1), &again),
                     CAST_MISS);
    return result;
}

static void rays_from_near_and_far(void **state) {
    (void)state;
    random_t random = {1};
    int results[3] = {0};
    for (int i = 0; i < 12000; ++i) {
        const double size = pow(10, random_between(&random, -2, 2));
        geometry_t geometry = random_geometry(&random, random_type(&random), size);
        const double range = size * (i % 2 ? 1.5 : pow(10, random_between(&random, 0, 6)));
        const vec_t origin = random_vec(&random, -range, range);
        const vec_t translation = vec_scale(vec_sub(random_vec(&random, -size, size), origin), 1.5F);
        ++results[check_ray(&geometry, origin, translation, 2e-6 * size)];
        release_geometry(&geometry);
    }
    for (int i = 0; i < 3; ++i)
        assert_at_least(results[i], 500);
}

static vec_t lattice_vec(random_t *random, float step) {
    float parts[DIM];
    for (int axis = 0; axis < DIM; ++axis)
        parts[axis] = random_below(random, 3) == 0 ? 0 : step * ((float)random_below(random, 9) - 4);
    return vec_load(parts);
}

// Along axes, faces and slopes, through tips and edges, from the surface, and of no length.
static void rays_on_a_lattice(void **state) {
    (void)state;
    random_t random = {2};
    vec_t corners[1U << DIM];
    box_corners(vec_splat(1), (transform_t){vec_splat(0), rot_identity()}, corners);
    geometry_t geometries[] = {make_plane(),
                               make_sphere(1),
                               make_capsule(0.5, 1),
                               make_box(vec_splat(1)),
                               make_hull(corners, COUNT_OF(corners)),
                               make_revolved(ED_GEOMETRY_CYLINDER, 1, 1),
                               make_revolved(ED_GEOMETRY_CONE, 1, 1)};
    for (int i = 0; i < 20000; ++i) {
        const geometry_t *geometry = &geometries[i % (LAST_BOUNDED_TYPE + 1)];
        const vec_t origin = lattice_vec(&random, 0.5F);
        const cast_result_t result = check_ray(geometry, origin, lattice_vec(&random, 1), 1e-6);
        assert_int_equal(result == CAST_STARTED_INSIDE, oracle_implicit(geometry, point_of(origin)) < -1e-9);
    }
    release_geometry(&geometries[ED_GEOMETRY_HULL]);
}

static void rays_from_the_surface_hit_only_going_in(void **state) {
    (void)state;
    random_t random = {3};
    for (int i = 0; i < 3000; ++i) {
        geometry_t geometry = random_geometry(&random, random_bounded_type(&random), 1);
        const vec_t out = vec_scale(random_direction(&random), 4);
        cast_hit_t first;
        cast_hit_t hit;
        assert_int_equal(geometry_raycast(&geometry, out, vec_neg(out), 1, &first), CAST_HIT);
        assert_int_equal(geometry_raycast(&geometry, first.point, vec_neg(out), 1, &hit), CAST_HIT);
        assert_at_most(hit.fraction, 1e-6);
        assert_int_equal(geometry_raycast(&geometry, first.point, out, 1, &hit), CAST_MISS);
        release_geometry(&geometry);
    }
}

static void check_cast_hit(const path_t *path, cast_hit_t hit, double tolerance) {
    const transform_t stop = pose_at(path, hit.fraction);
    assert_near(implicit_at(path, hit.fraction), 0, tolerance);
    assert_near(oracle_separation(path->a, path->b, stop, hit.normal), 0, tolerance);
    assert_at_most(vec_dot(hit.normal, path->translation), 0);
    assert_near(oracle_implicit(path->a, point_of(hit.point)), 0, tolerance);
    assert_near(oracle_implicit(path->b, point_of(transform_unapply(stop, hit.point))), 0, tolerance);

    cast_hit_t again;
    assert_int_equal(geometry_cast(path->a, path->b, path->start, path->translation, hit.fraction, &again),
                     CAST_HIT);
    assert_memory_equal(&hit, &again, sizeof hit);
    const transform_t rounded = {vec_add_scaled(path->start.position, path->translation, hit.fraction),
                                 stop.rotation};
    assert_int_equal(geometry_cast(path->a, path->b, rounded, path->translation, 1, &again), CAST_HIT);
    assert_at_most(again.fraction, 1e-4);
}

static void random_casts(void **state) {
    (void)state;
    random_t random = {4};
    int results[3] = {0};
    for (int i = 0; i < 5000; ++i) {
        const double size = pow(10, random_between(&random, -2, 2));
        geometry_t a = random_geometry(&random, random_type(&random), size);
        geometry_t b = random_geometry(&random, random_bounded_type(&random), size);
        const vec_t origin = random_vec(&random, -4 * size, 4 * size);
        const vec_t translation =
            vec_scale(vec_sub(random_vec(&random, -1.5 * size, 1.5 * size), origin), 1.5F);
        const path_t path = {
            &a, &b, {origin, i % 3 ? random_rot(&random) : random_aligned_rot(&random)}, translation};
        cast_hit_t hit;
        const cast_result_t result = geometry_cast(&a, &b, path.start, translation, 1, &hit);
        if (result == CAST_STARTED_INSIDE) assert_at_most(implicit_at(&path, 0), 0);
        if (result == CAST_MISS) assert_at_least(lowest_implicit(&path, 1, 16), -1e-5 * size);
        if (result == CAST_HIT) check_cast_hit(&path, hit, 3e-5 * size);
        ++results[result];
        release_geometry(&a);
        release_geometry(&b);
    }
    for (int i = 0; i < 3; ++i)
        assert_at_least(results[i], 200);
}

static void casts_land_on_a_vast_floor_and_slide_along_it(void **state) {
    (void)state;
    random_t random = {5};
    const geometry_t floor = make_box(xyz(1000, 0.01, 1000));
    for (int i = 0; i < 2000; ++i) {
        geometry_t geometry = random_geometry(&random, random_bounded_type(&random), 0.01);
        transform_t pose = {random_vec(&random, -500, 500),
                            i % 2 ? random_rot(&random) : random_aligned_rot(&random)};
        vec_t translation = random_vec(&random, -100, 100);
        pose.position.y = 1;
        translation.y = -2;
        const double rest = floor.half.y + oracle_reach(&geometry, rot_unapply(pose.rotation, xyz(0, -1, 0)));
        cast_hit_t hit;
        assert_int_equal(geometry_cast(&floor, &geometry, pose, translation, 1, &hit), CAST_HIT);
        assert_near(1 - 2.0 * hit.fraction, rest, 1e-6);
        assert_vec_near(hit.normal, xyz(0, 1, 0), 1e-6);

        pose.position.y = (float)rest;
        assert_int_equal(geometry_cast(&floor, &geometry, pose, translation, 1, &hit), CAST_HIT);
        assert_at_most(hit.fraction, 1e-7);
        translation.y = 0;
        assert_int_equal(geometry_cast(&floor, &geometry, pose, translation, 1, &hit), CAST_MISS);
        assert_int_equal(geometry_cast(&floor, &geometry, pose, vec_splat(0), 1, &hit), CAST_MISS);
        pose.position.y -= 0.001F;
        assert_int_equal(geometry_cast(&floor, &geometry, pose, translation, 1, &hit), CAST_STARTED_INSIDE);
        release_geometry(&geometry);
    }
}

int test_geometry_cast(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_from_near_and_far),
        cmocka_unit_test(rays_on_a_lattice),
        cmocka_unit_test(rays_from_the_surface_hit_only_going_in),
        cmocka_unit_test(random_casts),
        cmocka_unit_test(casts_land_on_a_vast_floor_and_slide_along_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
