// The kernels for pairs of balls, capsules and boxes, against the exact distance and against collide_shapes.
#include "collide/pair.h"
#include "contact/core_pairs.h"
#include "support/oracles/convex.h"

enum { PAIRS = 1003, PADDED_PAIRS = 1008 };

typedef struct sample {
    shape_collision_t a, b;
    pair_pose_t pose;
    transform_t b_in_a;
    float distance;
} sample_t;

static sample_t samples[PAIRS];
static core_pair_t pairs[PAIRS];

// Aligned rotations give parallel cores, whose closest points are not unique.
static rot_t some_rotation(random_t *random, bool is_aligned) {
    return is_aligned ? random_aligned_rot(random) : random_rot(random);
}

static shape_collision_t random_shape(random_t *random, ed_geometry_type type, bool is_aligned) {
    shape_collision_t shape = {.geometry = random_geometry(random, type, random_between(random, 0.1, 1))};
    shape.margin = 0.3F; // wide, so that many pairs have points
    shape.local.position = random_vec(random, -0.5, 0.5);
    shape.local.rotation = some_rotation(random, is_aligned);
    return shape;
}

static void make_samples(ed_geometry_type type_a) {
    random_t random = {3};
    for (int i = 0; i < PAIRS; ++i) {
        sample_t *sample = &samples[i];
        const bool is_aligned = i % 5 == 0;
        sample->a = random_shape(&random, type_a, is_aligned);
        sample->b = random_shape(&random, i % 4 ? ED_GEOMETRY_CAPSULE : ED_GEOMETRY_SPHERE, is_aligned);
        sample->pose.position = random_vec(&random, -1.5, 1.5);
        sample->pose.rotation = some_rotation(&random, is_aligned);
        const transform_t b =
            transform_mul((transform_t){sample->pose.position, sample->pose.rotation}, sample->b.local);
        sample->b_in_a = transform_relative(sample->a.local, b);
        sample->distance =
            geometry_distance(&sample->a.geometry, &sample->b.geometry, sample->b_in_a).distance;
        pairs[i] = (core_pair_t){&sample->a, &sample->b, &sample->pose};
        assert_true(is_core_pair(&sample->a.geometry, &sample->b.geometry));
    }
}

static void the_gap_of_two_round_shapes_is_their_distance(void **state) {
    (void)state;
    const ed_geometry_type types[] = {ED_GEOMETRY_SPHERE, ED_GEOMETRY_CAPSULE};
    for (size_t type = 0; type < COUNT_OF(types); ++type) {
        make_samples(types[type]);
        float gaps[PADDED_PAIRS];
        core_gaps_for(ED_SIMD_SCALAR)(pairs, PAIRS, gaps);
        int apart = 0;
        for (int i = 0; i < PAIRS; ++i) {
            assert_at_most(gaps[i], fmaxf(samples[i].distance, 0) + 1e-5);
            if (samples[i].distance <= 0) continue;
            assert_near(gaps[i], samples[i].distance, 1e-5);
            ++apart;
        }
        assert_at_least(apart, PAIRS / 2.0);
    }
}

static void the_gap_from_a_box_is_never_too_large_and_mostly_close(void **state) {
    (void)state;
    make_samples(ED_GEOMETRY_BOX);
    float gaps[PADDED_PAIRS];
    core_gaps_for(ED_SIMD_SCALAR)(pairs, PAIRS, gaps);
    int apart = 0;
    int close = 0;
    for (int i = 0; i < PAIRS; ++i) {
        assert_at_most(gaps[i], fmaxf(samples[i].distance, 0) + 1e-5);
        apart += samples[i].distance > 0;
        close += samples[i].distance > 0 && gaps[i] > 0.9F * samples[i].distance;
    }
    assert_at_least(apart, PAIRS / 2.0);
    assert_at_least(close, 0.8 * apart);
}

static void every_instruction_set_finds_the_same_gaps(void **state) {
    (void)state;
    make_samples(ED_GEOMETRY_BOX);
    float expected[PADDED_PAIRS];
    core_gaps_for(ED_SIMD_SCALAR)(pairs, PAIRS, expected);
    for (ed_simd path = ED_SIMD_SCALAR; path <= ED_SIMD_WASM; ++path) {
        if (!ed_simd_available(path)) continue;
        float gaps[PADDED_PAIRS];
        core_gaps_for(path)(pairs, PAIRS, gaps);
        assert_memory_equal(gaps, expected, PAIRS * sizeof *gaps);
    }
}

static void check_manifold(const sample_t *sample, const manifold_t *found) {
    manifold_t expected;
    collide_shapes(&sample->a.geometry, &sample->b.geometry, sample->b_in_a, sample->a.margin,
                   &(collide_cache_t){0}, &expected);
    assert_near(found->gap, expected.gap, 1e-5);
    assert_at_most(vec_length(vec_sub(found->normal, expected.normal)), 1e-3);
    if (is_ball(&sample->a.geometry)) return; // collide_shapes swaps these two
    assert_int_equal(found->point_count, expected.point_count);
    for (uint32_t i = 0; i < found->point_count; ++i) {
        assert_at_most(vec_length(vec_sub(found->points[i].position, expected.points[i].position)), 1e-5);
        assert_near(found->points[i].separation, expected.points[i].separation, 1e-5);
        assert_int_equal(found->points[i].feature, expected.points[i].feature);
    }
}

// Returns how many of the manifolds have two points.
static int check_manifolds(ed_simd path, uint32_t first) {
    const uint32_t count = min_u32(PAIRS - first, MAX_CORE_MANIFOLDS);
    manifold_t scalar[MAX_CORE_MANIFOLDS];
    manifold_t manifolds[MAX_CORE_MANIFOLDS];
    const uint32_t found = core_manifolds_for(path)(&pairs[first], count, manifolds);
    assert_int_equal(found, core_manifolds_for(ED_SIMD_SCALAR)(&pairs[first], count, scalar));
    int doubles = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const sample_t *sample = &samples[first + i];
        if (found >> i & 1U) {
            check_manifold(sample, &manifolds[i]);
            assert_memory_equal(&manifolds[i], &scalar[i],
                                offsetof(manifold_t, points) +
                                    scalar[i].point_count * sizeof(manifold_point_t));
            doubles += manifolds[i].point_count == 2;
        } else {
            assert_at_most(sample->distance, 1e-3 - sample->a.geometry.radius - sample->b.geometry.radius);
        }
    }
    return doubles;
}

static void every_instruction_set_finds_the_manifolds_of_collide_shapes(void **state) {
    (void)state;
    const ed_geometry_type types[] = {ED_GEOMETRY_SPHERE, ED_GEOMETRY_CAPSULE, ED_GEOMETRY_BOX};
    for (ed_simd path = ED_SIMD_SCALAR; path <= ED_SIMD_WASM; ++path) {
        if (!ed_simd_available(path)) continue;
        int doubles = 0;
        for (size_t type = 0; type < COUNT_OF(types); ++type) {
            make_samples(types[type]);
            for (uint32_t first = 0; first < PAIRS; first += MAX_CORE_MANIFOLDS)
                doubles += check_manifolds(path, first);
        }
        assert_at_least(doubles, 20);
    }
}

int test_core_pairs(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gap_of_two_round_shapes_is_their_distance),
        cmocka_unit_test(the_gap_from_a_box_is_never_too_large_and_mostly_close),
        cmocka_unit_test(every_instruction_set_finds_the_same_gaps),
        cmocka_unit_test(every_instruction_set_finds_the_manifolds_of_collide_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
