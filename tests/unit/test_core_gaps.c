// The kernel that bounds the gaps of separated pairs, against the exact distance.
#include "contact/core_pairs.h"
#include "support/oracles/convex.h"

enum { PAIRS = 1003, PADDED_PAIRS = 1008 };

typedef struct sample {
    shape_collision_t a, b;
    pair_pose_t pose;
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
        sample->distance = geometry_distance(&sample->a.geometry, &sample->b.geometry,
                                             transform_relative(sample->a.local, b))
                               .distance;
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

int test_core_gaps(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gap_of_two_round_shapes_is_their_distance),
        cmocka_unit_test(the_gap_from_a_box_is_never_too_large_and_mostly_close),
        cmocka_unit_test(every_instruction_set_finds_the_same_gaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
