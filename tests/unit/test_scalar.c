// The engine's own trigonometry against the C library's, and principal axes by putting them back together.
#include "support/check.h"

#define HALF_TURN 3.14159265358979323846

static void check_sine_cosine(double angle) {
    const double tolerance = 1e-15 + 2e-16 * fabs(angle);
    assert_near(sine_cosine(angle).sine, sin(angle), tolerance);
    assert_near(sine_cosine(angle).cosine, cos(angle), tolerance);
}

static void sine_and_cosine_are_as_close_as_promised(void **state) {
    (void)state;
    random_t random = {1};
    for (int eighths = -64; eighths <= 64; ++eighths)
        check_sine_cosine(eighths * HALF_TURN / 4);
    for (int i = 0; i < 20000; ++i)
        check_sine_cosine(ldexp(random_between(&random, -1, 1), i % 80 - 35));
}

static void hopeless_angles_give_zeros(void **state) {
    (void)state;
    const double angles[] = {NAN, INFINITY, -INFINITY, 1e15, -DBL_MAX};
    for (size_t i = 0; i < COUNT_OF(angles); ++i)
        assert_true(sine_cosine(angles[i]).sine == 0 && sine_cosine(angles[i]).cosine == 0);
}

static void the_arc_tangent_is_as_close_as_promised(void **state) {
    (void)state;
    for (int y = -3; y <= 3; ++y) {
        for (int x = -3; x <= 3; ++x)
            assert_near(arc_tangent(y, x), atan2(y, x), 1e-14);
    }
    random_t random = {2};
    for (int i = 0; i < 20000; ++i) {
        const double x = ldexp(random_between(&random, -1, 1), i % 600 - 300);
        const double y = x * ldexp(random_between(&random, -1, 1), i % 41 - 20);
        assert_near(arc_tangent(y, x), atan2(y, x), 1e-14);
    }
}

static void check_principal(const float *given, rot_t turn, float scale) {
    const inertia_t inertia =
        inertia_rotate(turn, inertia_diagonal(angular_scale(angular_load(given), scale)));
    rot_t axes;
    const angular_t moments = inertia_to_principal(inertia, &axes);
    assert_near(rot_length_sq(axes), 1, 1e-6);
    const inertia_t rebuilt = inertia_rotate(axes, inertia_diagonal(moments));
    const inertia_t error = inertia_scale(inertia_add(rebuilt, inertia_scale(inertia, -1)), 1 / scale);
    for (int axis = 0; axis < ANGULAR_DIM; ++axis) {
        float unit[ANGULAR_DIM] = {0};
        unit[axis] = 1;
        assert_at_most(angular_length(inertia_apply(error, angular_load(unit))), 5e-6);
    }
    float found[3] = {0};
    angular_store(found, moments);
    if (DIM == 3) assert_between(found[1], min_float(found[0], found[2]), max_float(found[0], found[2]));
}

static void principal_axes_rebuild_the_tensor_with_the_middle_one_on_y(void **state) {
    (void)state;
    const float kinds[][3] = {{1, 1, 1},      {1, 1, 0.5F},          {0.5F, 1, 0.5F},
                              {1e-6F, 1, 1},  {1, 0.9999F, 0.9998F}, {1, 0.2F, 0.5F},
                              {0.5F, 1, 0.2F}};
    random_t random = {3};
    for (int i = 0; i < 2000; ++i) {
        const rot_t turn =
            i < 14 ? rot_from_angular(about_z(i < 7 ? 0 : HALF_TURN / 4)) : random_rot(&random);
        check_principal(kinds[i % COUNT_OF(kinds)], turn, ldexpf(1, i % 120 - 60));
    }
}

int test_scalar(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_are_as_close_as_promised),
        cmocka_unit_test(hopeless_angles_give_zeros),
        cmocka_unit_test(the_arc_tangent_is_as_close_as_promised),
        cmocka_unit_test(principal_axes_rebuild_the_tensor_with_the_middle_one_on_y),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
