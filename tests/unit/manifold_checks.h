// Geometries and checks for the tests of contact manifolds.
#pragma once

#include "collide/collide.h"
#include "support/oracles/convex.h"

#define MARGIN 0.02F
#define SLACK 1e-3F // what the manifolds may give up to hold still

static inline vec_t box_corner(vec_t half, int index) {
    return vec_mul(half, xyz(index & 1 ? 1 : -1, index & 2 ? 1 : -1, index & 4 ? 1 : -1));
}

static inline geometry_t make_box_hull(vec_t half) {
    vec_t corners[1 << DIM];
    for (int i = 0; i < 1 << DIM; ++i)
        corners[i] = box_corner(half, i);
    return make_hull(corners, COUNT_OF(corners));
}

// Makes the hull of random points on an ellipsoid.
static inline geometry_t make_rock(random_t *random, vec_t half, vec_t center, size_t count) {
    vec_t *points = test_malloc(count * sizeof *points);
    for (size_t i = 0; i < count; ++i)
        points[i] = vec_add(center, vec_mul(half, random_direction(random)));
    const geometry_t rock = make_hull(points, count);
    test_free(points);
    return rock;
}

static inline transform_t placed_at(double x, double y, double z, rot_t rotation) {
    return (transform_t){xyz(x, y, z), rotation};
}

static inline manifold_t collide_afresh(const geometry_t *a, const geometry_t *b, transform_t b_in_a) {
    collide_cache_t cache = {{0}};
    manifold_t manifold;
    collide_shapes(a, b, b_in_a, MARGIN, &cache, &manifold);
    return manifold;
}

static inline float least_separation(const manifold_t *manifold) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < manifold->point_count; ++i)
        least = min_float(least, manifold->points[i].separation);
    return least;
}

// The end of a capsule counts as a whole ball, whose point along `outward` may be inside the capsule.
static inline float distance_to_surface(const geometry_t *geometry, vec_t point, vec_t outward) {
    const geometry_t probe = make_sphere(1);
    const transform_t at_point = {point, rot_identity()};
    const transform_t at_core = {vec_add_scaled(point, outward, -geometry->radius), rot_identity()};
    return min_float(fabsf(geometry_distance(geometry, &probe, at_point).distance + 1),
                     fabsf(geometry_distance(geometry, &probe, at_core).distance + 1 + geometry->radius));
}

// Checks that each point is midway between a point of each surface, and has a feature of its own.
static inline void check_points(const geometry_t *a, const geometry_t *b, transform_t b_in_a,
                                const manifold_t *manifold, float tolerance) {
    assert_in_range(manifold->point_count, 1, MAX_POINTS);
    assert_near(vec_length(manifold->normal), 1, 1e-5);
    const vec_t back = rot_unapply(b_in_a.rotation, vec_neg(manifold->normal));
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        const manifold_point_t *point = &manifold->points[i];
        const vec_t half = vec_scale(manifold->normal, point->separation / 2);
        assert_at_most(point->separation, MARGIN);
        assert_at_most(distance_to_surface(a, vec_add(b_in_a.position, vec_sub(point->position, half)),
                                           manifold->normal),
                       tolerance);
        assert_at_most(
            distance_to_surface(b, rot_unapply(b_in_a.rotation, vec_add(point->position, half)), back),
            tolerance);
        for (uint32_t j = 0; j < i; ++j)
            assert_int_not_equal(point->feature, manifold->points[j].feature);
    }
}

// Checks that the point is within the manifold's points, seen along the normal: a body whose weight acts
// there stays up.
static inline void check_supports(const manifold_t *manifold, vec_t point) {
    random_t random = {1};
    for (int trial = 0; trial < 64; ++trial) {
        const vec_t any = random_direction(&random);
        const vec_t across = vec_add_scaled(any, manifold->normal, -vec_dot(any, manifold->normal));
        float reach = -FLT_MAX;
        for (uint32_t i = 0; i < manifold->point_count; ++i)
            reach = max_float(reach, vec_dot(across, vec_sub(manifold->points[i].position, point)));
        assert_at_least(reach, -1e-3);
    }
}

// Checks that the pose has `count` points, which keep their feature ids and positions through the jitter of a
// body at rest.
static inline manifold_t check_rests(const geometry_t *a, const geometry_t *b, transform_t pose,
                                     uint32_t count) {
    random_t random = {2};
    collide_cache_t cache = {{0}};
    manifold_t first;
    collide_shapes(a, b, pose, MARGIN, &cache, &first);
    assert_int_equal(first.point_count, count);
    check_points(a, b, pose, &first, 2 * SLACK);
    for (int step = 0; step < 100; ++step) {
        const transform_t shaken = {vec_add(pose.position, random_vec(&random, -1e-4, 1e-4)),
                                    rot_integrate(pose.rotation, random_angular(&random, 1e-4))};
        manifold_t manifold;
        collide_shapes(a, b, shaken, MARGIN, &cache, &manifold);
        assert_int_equal(manifold.point_count, count);
        assert_vec_near(manifold.normal, first.normal, 2e-3);
        for (uint32_t i = 0; i < count; ++i) {
            uint32_t match = 0;
            while (match + 1 < count && manifold.points[match].feature != first.points[i].feature)
                ++match;
            assert_int_equal(manifold.points[match].feature, first.points[i].feature);
            assert_vec_near(manifold.points[match].position, first.points[i].position, 5e-3);
        }
    }
    return first;
}
