// Rolling resistance, against closed forms. The roller is a ball in 3D and a disc in 2D.
#include "support/fixture.h"

// (m + I / r^2) / m
#define ROLLING_MASS (DIM == 3 ? 1.4 : 1.5)

static edn_body add_roller(edn_world *world, double radius, double x, double coefficient, vec_t velocity) {
    const edn_body body = add_body(world, ED_DYNAMIC, ball(radius), place(x, radius, 0));
    ed_material material = ed_material_make(0.6F, 0);
    material.rolling_resistance = (float)coefficient;
    edn_shape_set_material(world, first_shape(world, body), material);
    edn_body_set_velocity(world, body, velocity);
    edn_body_set_angular_velocity(world, body, vec_cross(xyz(0, 1 / radius, 0), velocity));
    return body;
}

// The torque c m g r slows it at c g over its rolling mass, whatever its size and direction.
static void a_roller_slows_evenly_and_stops_where_it_should(void **state) {
    random_t random = {1};
    for (int i = 0; i < 8; ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_floor(world);
        const double radius = random_between(&random, 0.05, 2);
        const double coefficient = random_between(&random, 0.05, 0.2);
        const double heading = DIM == 3 ? random_between(&random, -PI, PI) : PI * (float)i;
        const vec_t way = xyz(cos(heading), 0, sin(heading));
        const edn_body roller = add_roller(world, radius, 0, coefficient, vec_scale(way, 2));
        const double braking = coefficient * GRAVITY / ROLLING_MASS;
        step_world(world, 60);
        assert_vec_near(edn_body_get_velocity(world, roller), vec_scale(way, (float)(2 - braking)),
                        0.02 * braking);
        step_world(world, 360);
        assert_true(edn_body_is_asleep(world, roller));
        assert_point_near(edn_body_get_position(world, roller),
                          point_add(place(0, radius, 0), vec_scale(way, (float)(2 / braking))),
                          0.04 / braking);
    }
}

static edn_body roller_on_slope(edn_world *world, double gradient, double coefficient) {
    edn_world_set_gravity(world, xyz(gradient * GRAVITY, -GRAVITY, 0));
    add_floor(world);
    return add_roller(world, 0.3, 0, coefficient, vec_splat(0));
}

static void a_roller_stands_and_sleeps_on_a_gradient_below_the_coefficient(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    edn_body roller = roller_on_slope(world, 0.19, 0.2);
    step_world(world, 30);
    const double settled = x_of(world, roller);
    assert_near(settled, 0, 0.002);
    step_world(world, 600);
    assert_near(x_of(world, roller), settled, 1e-5);

    world = fixture_open(state, GRAVITY);
    roller = roller_on_slope(world, 0.19, 0.2);
    step_world(world, 60);
    assert_true(edn_body_is_asleep(world, roller));
}

static void a_roller_gathers_speed_by_what_its_gradient_exceeds_the_coefficient(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const edn_body roller = roller_on_slope(world, 0.22, 0.2);
    step_world(world, 240);
    assert_close(speed_of(world, roller), 4 * 0.02 * GRAVITY / ROLLING_MASS, 0.03);
}

static void rolling_resistance_does_not_brake_a_spin_in_the_air_just_above_the_ground(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_floor(world);
    const edn_body roller = add_roller(world, 0.5, 0, 1, xyz(1, 0, 0));
    edn_body_teleport(world, roller, place(0, 0.505, 0), rot_identity());
    step_world(world, 30);
    assert_near(spin_of(world, roller), -2, 1e-6);
}

// Between neighbours that all resist, or that all do not.
static point_t end_of_roll(void **state, ed_simd simd, double own, double others) {
    edn_world_def def = fixture_def(GRAVITY);
    def.simd = simd;
    edn_world *world = fixture_open_with(state, &def);
    add_floor(world);
    edn_body rollers[5];
    for (int i = 0; i < 5; ++i)
        rollers[i] = add_roller(world, 0.5, 10.0 * i, i == 2 ? own : others, xyz(1, 0, 0.3));
    step_world(world, 60);
    return edn_body_get_position(world, rollers[2]);
}

static void a_roller_has_the_same_bits_whatever_shares_its_lanes(void **state) {
    for (int i = 0; i < 4; ++i) {
        const double own = i % 2 ? 0.1 : 0;
        const point_t alone = end_of_roll(state, ED_SIMD_SCALAR, own, 0);
        const point_t among = end_of_roll(state, ED_SIMD_AUTO, own, i < 2 ? 0.3 : 0);
        assert_memory_equal(&alone, &among, sizeof alone);
    }
}

int test_rolling_resistance(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_roller_slows_evenly_and_stops_where_it_should),
        fixture_test(a_roller_stands_and_sleeps_on_a_gradient_below_the_coefficient),
        fixture_test(a_roller_gathers_speed_by_what_its_gradient_exceeds_the_coefficient),
        fixture_test(rolling_resistance_does_not_brake_a_spin_in_the_air_just_above_the_ground),
        fixture_test(a_roller_has_the_same_bits_whatever_shares_its_lanes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
