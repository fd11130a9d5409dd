// Times of impact, against the distance sampled along the sweeps.
#include "support/oracles/convex.h"

#define TOLERANCE 1e-3F

typedef struct mover {
    geometry_t geometry;
    sweep_t sweep;
} mover_t;

static mover_t mover_make(geometry_t geometry, transform_t body, vec_t translation, angular_t rotation,
                          transform_t local) {
    const float reach = geometry_extent(&geometry, transform_inverse(local).position).core_reach;
    return (mover_t){geometry, {body, translation, rotation, local, reach}};
}

static transform_t at_origin(void) {
    return (transform_t){vec_splat(0), rot_identity()};
}

static mover_t fixed(geometry_t geometry) {
    return (mover_t){geometry, {.body = at_origin(), .local = at_origin()}};
}

static transform_t pose_at(const sweep_t *sweep, float t) {
    const transform_t body = {vec_add_scaled(sweep->body.position, sweep->translation, t),
                              rot_integrate(sweep->body.rotation, angular_scale(sweep->rotation, t))};
    return transform_mul(body, sweep->local);
}

static float distance_at(const mover_t *a, const mover_t *b, float t) {
    return geometry_distance(&a->geometry, &b->geometry,
                             transform_relative(pose_at(&a->sweep, t), pose_at(&b->sweep, t)))
        .distance;
}

static cast_result_t impact(const mover_t *a, const mover_t *b, float target, float max_time, float *time) {
    return geometry_time_of_impact(&a->geometry, &a->sweep, &b->geometry, &b->sweep, target, TOLERANCE,
                                   max_time, time);
}

// Neither late nor early.
static cast_result_t check_impact(const mover_t *a, const mover_t *b, float target) {
    const int samples = 24;
    const double rounding = 2e-5;
    float time = 1;
    const cast_result_t result = impact(a, b, target, 1, &time);
    if (result == CAST_STARTED_INSIDE) {
        assert_at_most(distance_at(a, b, 0), target + TOLERANCE + rounding);
        return result;
    }
    for (int i = 0; i <= samples; ++i)
        assert_at_least(distance_at(a, b, time * (float)i / (float)samples), target - rounding);
    if (result == CAST_MISS) return result;
    assert_at_most(distance_at(a, b, time), target + TOLERANCE + rounding);
    float again = -1;
    assert_int_equal(impact(a, b, target, time, &again), CAST_HIT);
    assert_near(again, time, 0);
    assert_int_equal(impact(a, b, target, 0.999F * time, &again), CAST_MISS);
    return result;
}

static mover_t random_mover(random_t *random, ed_geometry_type type) {
    const geometry_t geometry = random_geometry(random, type, 0.5);
    const transform_t body = {random_vec(random, -2, 2), random_rot(random)};
    const vec_t translation = vec_scale(vec_sub(random_vec(random, -0.7, 0.7), body.position), 2);
    const angular_t rotation = random_below(random, 3) == 0 ? angular_splat(0) : random_angular(random, 3);
    const transform_t local = {random_vec(random, -0.3, 0.3), random_rot(random)};
    return mover_make(geometry, body, translation, rotation, local);
}

static void random_sweeps(void **state) {
    (void)state;
    random_t random = {1};
    int results[3] = {0};
    for (int i = 0; i < 3000; ++i) {
        mover_t a = random_mover(&random, i % 10 == 0 ? ED_GEOMETRY_PLANE : random_bounded_type(&random));
        mover_t b = random_mover(&random, i % 10 == 1 ? ED_GEOMETRY_PLANE : random_bounded_type(&random));
        ++results[check_impact(&a, &b, random_between(&random, -0.005, 0.005))];
        release_geometry(&a.geometry);
        release_geometry(&b.geometry);
    }
    for (int i = 0; i < 3; ++i)
        assert_at_least(results[i], 100);
}

static void spinning_bullets_stop_at_a_thin_wall(void **state) {
    (void)state;
    random_t random = {2};
    const mover_t wall = fixed(make_box(xyz(0.01, 1000, 1000)));
    for (int i = 0; i < 1500; ++i) {
        const geometry_t geometry =
            random_geometry(&random, random_bounded_type(&random), i % 2 ? 0.5 : 0.02);
        transform_t body = {random_vec(&random, -900, 900), random_rot(&random)};
        vec_t translation = random_vec(&random, -5, 5);
        body.position.x = random_between(&random, -4.9, -1);
        translation.x = 5;
        mover_t bullet =
            mover_make(geometry, body, translation, random_angular(&random, i % 3 ? 2 : 20), at_origin());
        assert_int_equal(check_impact(&wall, &bullet, random_between(&random, 0, 0.005)), CAST_HIT);
        float times[2] = {0, 1};
        assert_int_equal(impact(&wall, &bullet, 0, 1, &times[0]), CAST_HIT);
        assert_int_equal(impact(&bullet, &wall, 0, 1, &times[1]), CAST_HIT);
        assert_near(times[0], times[1], 0);
        release_geometry(&bullet.geometry);
    }
}

// The most that the geometry reaches towards -x during its sweep.
static double sampled_reach(const mover_t *mover, int samples) {
    double reach = 0;
    for (int i = 0; i <= samples; ++i) {
        const rot_t rotation = pose_at(&mover->sweep, (float)i / (float)samples).rotation;
        reach = fmax(reach, oracle_reach(&mover->geometry, rot_unapply(rotation, xyz(-1, 0, 0))));
    }
    return reach;
}

static void falling_close_by_a_wall_is_a_miss(void **state) {
    (void)state;
    random_t random = {3};
    const mover_t wall = fixed(make_box(xyz(0.01, 1000, 1000)));
    for (int i = 0; i < 1500; ++i) {
        const geometry_t geometry = random_geometry(&random, random_bounded_type(&random), 0.5);
        const transform_t body = {random_vec(&random, -900, 900),
                                  i % 2 ? random_rot(&random) : rot_identity()};
        const angular_t rotation = random_angular(&random, i % 3 * 2);
        mover_t faller = mover_make(geometry, body, xyz(0, -5, 0), rotation, at_origin());
        faller.sweep.body.position.x = (float)(0.01 + sampled_reach(&faller, 200) + 2 * TOLERANCE);
        float time = 0;
        assert_int_equal(impact(&wall, &faller, 0, 1, &time), CAST_MISS);
        release_geometry(&faller.geometry);
    }
}

static void any_number_of_turns_by_a_wall_is_a_miss(void **state) {
    (void)state;
    const mover_t wall = fixed(make_box(xyz(0.01, 1000, 1000)));
    const transform_t body = {xyz(0.01 + 0.5 + 2 * TOLERANCE, 0, 0), rot_identity()};
    mover_t rotor = mover_make(make_box(xyz(0.3, 0.4, 2)), body, xyz(0, -5, 0), about_z(1e5), at_origin());
    float time = 0;
    assert_int_equal(impact(&wall, &rotor, 0, 1, &time), CAST_MISS);
    rotor.sweep.body.position.x -= 0.01F;
    assert_int_equal(impact(&wall, &rotor, 0, 1, &time), CAST_HIT);
    assert_at_most(time, 1e-5);
}

// The ball is a metre from the hinge, so the paddle's face reaches it after a turn of 1 - asin(0.11).
static void a_long_paddle_hits_a_ball(void **state) {
    (void)state;
    const mover_t paddle =
        mover_make(make_box(xyz(500, 0.01, 500)), at_origin(), vec_splat(0), about_z(2), at_origin());
    mover_t ball = fixed(make_sphere(0.1));
    ball.sweep.body.position = xyz(cos(1), sin(1), 0);
    float time = 0;
    assert_int_equal(impact(&ball, &paddle, 0, 1, &time), CAST_HIT);
    assert_between(2 * time, 1 - asin(0.11 + TOLERANCE), 1 - asin(0.11));
}

int test_geometry_impact(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_sweeps),
        cmocka_unit_test(spinning_bullets_stop_at_a_thin_wall),
        cmocka_unit_test(falling_close_by_a_wall_is_a_miss),
        cmocka_unit_test(any_number_of_turns_by_a_wall_is_a_miss),
        cmocka_unit_test(a_long_paddle_hits_a_ball),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
