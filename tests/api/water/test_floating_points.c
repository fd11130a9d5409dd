// Float points: springs that push while they are under the surface.
#include "support/fixture.h"
#include "support/water.h"

#define MASS 40.0
#define STIFFNESS 1000.0 // so four points rest 0.1 m deep

static edn_floats_def corner_floats(void) {
    static vec_t points[4];
    for (int i = 0; i < 4; ++i)
        points[i] = xyz((i & 1) - 0.5, -0.1, (i >> 1) - 0.5);
    return floats_at(points, COUNT_OF(points), STIFFNESS);
}

static edn_body add_duck(edn_world *world, const edn_floats_def *def, point_t position) {
    const edn_body duck = add_float(world, box(1, 0.2, 1), 1, position);
    edn_body_set_mass(world, duck, MASS);
    edn_body_set_floats(world, duck, def);
    return duck;
}

static edn_world *open_calm_sea(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_sea(world, NULL, 0);
    return world;
}

static void float_points_rest_as_deep_as_their_stiffness_says(void **state) {
    edn_world *world = open_calm_sea(state);
    const edn_floats_def def = corner_floats();
    const edn_body duck = add_duck(world, &def, place(0, 1, 0));
    set_rotation(world, duck, tilt(0.4));
    step_world(world, 1200);
    assert_true(edn_body_is_asleep(world, duck));
    assert_near(y_of(world, duck), 0.1 - MASS * GRAVITY / (4 * STIFFNESS), 1e-3);
    assert_rot_near(edn_body_get_rotation(world, duck), rot_identity(), 2e-3);
    assert_near(wet_share(world, duck), 1, 0);
    assert_close(wet_volume(world, duck), MASS / WATER_DENSITY, 0.01);
}

static void float_points_bob_as_a_spring_does(void **state) {
    edn_world *world = open_calm_sea(state);
    edn_floats_def def = corner_floats();
    def.water_drag = 0;
    const edn_body duck = add_duck(world, &def, place(0, 0.05, 0));
    for (int step = 1; step <= 60; ++step) {
        step_world(world, 1);
        assert_near(y_of(world, duck), 0.05 * cos(sqrt(4 * STIFFNESS / MASS) * step * STEP), 2e-3);
    }
}

// Nineteen points, which is two packets and a part, stand in a column 0.1 m apart.
static void only_those_under_the_surface_count(void **state) {
    edn_world *world = open_calm_sea(state);
    vec_t points[19];
    for (size_t i = 0; i < COUNT_OF(points); ++i)
        points[i] = xyz(0.2, -0.1 * (double)i, 0);
    const edn_floats_def def = floats_at(points, COUNT_OF(points), STIFFNESS);
    const edn_body duck = add_duck(world, &def, place(0, 0, 0));
    edn_body_set_locks(world, duck, ED_LOCK_POSITION | ED_LOCK_ROTATION);
    for (int wet = 0; wet <= 19; ++wet) {
        edn_body_teleport(world, duck, place(0, 1.85 - 0.1 * wet, 0), rot_identity());
        step_world(world, 1);
        assert_near(wet_share(world, duck), wet / 19.0, 1e-6);
        assert_near(wet_volume(world, duck), STIFFNESS * 0.05 * wet * wet / (WATER_DENSITY * GRAVITY), 1e-5);
    }
}

// With no weight and springs that are next to nothing, drag acts alone.
static void the_drags_switch_between_air_and_water(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_sea(world, NULL, 0);
    edn_floats_def def = corner_floats();
    def.stiffness = 1e-4F;
    def.water_drag = 2;
    def.water_angular_drag = 0.25F;
    for (int is_under = 0; is_under < 2; ++is_under) {
        const edn_body duck = add_duck(world, &def, place(0, is_under ? -3 : 3, 0));
        edn_body_set_drag(world, duck, 0.5F);
        edn_body_set_angular_drag(world, duck, 1);
        edn_body_set_velocity(world, duck, xyz(4, 0, 0));
        edn_body_set_angular_velocity(world, duck, about_z(2));
        step_world(world, 60);
        assert_close(speed_of(world, duck), 4 * exp(is_under ? -2 : -0.5), 0.02);
        assert_close(spin_of(world, duck), 2 * exp(is_under ? -0.25 : -1), 0.02);
        assert_near(edn_body_get_drag(world, duck), 0.5, 0);
    }
}

static void float_points_push_straight_up_or_along_the_body(void **state) {
    for (int along_body = 0; along_body < 2; ++along_body) {
        edn_world *world = fixture_open(state, 0);
        add_sea(world, NULL, 0);
        const vec_t middle = vec_splat(0);
        edn_floats_def def = floats_at(&middle, 1, 20);
        def.along_body_up = along_body;
        def.water_drag = 0;
        const edn_body duck = add_duck(world, &def, place(0, -2, 0));
        set_rotation(world, duck, tilt(2));
        step_world(world, 6);
        const vec_t up = along_body ? xyz(-sin(2), cos(2), 0) : xyz(0, 1, 0);
        assert_vec_near(edn_body_get_velocity(world, duck), vec_scale(up, 20 * 2 / MASS * 0.1), 1e-3);
    }
}

static void each_point_feels_the_wave_where_it_is(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_wave wave = frozen_wave(0.05, 2);
    add_sea(world, &wave, 1);
    const edn_floats_def def = corner_floats();
    const edn_body across_crest = add_duck(world, &def, place(0, 0, 0));
    const edn_body on_flank = add_duck(world, &def, place(9.5, 0, 0));
    step_world(world, 900);
    assert_near(y_of(world, across_crest), 0, 1e-3);
    assert_rot_near(edn_body_get_rotation(world, on_flank), tilt(0.1), 0.01);
}

static void very_stiff_points_are_stable(void **state) {
    edn_world *world = open_calm_sea(state);
    edn_floats_def def = corner_floats();
    def.stiffness = 1e8F;
    const edn_body duck = add_duck(world, &def, place(0, 1, 0));
    set_rotation(world, duck, tilt(0.2));
    for (int step = 0; step < 600; ++step) {
        edn_world_step(world, 1.0F / 30);
        assert_at_most(y_of(world, duck), 1);
    }
    assert_near(y_of(world, duck), 0.1, 2e-3);
    assert_at_most(speed_of(world, duck), 0.05);
}

static void float_points_are_copied_and_need_no_shape(void **state) {
    edn_world *world = open_calm_sea(state);
    vec_t point = xyz(0, -0.5, 0);
    edn_floats_def def = floats_at(&point, 1, 100);
    const edn_body body = add_empty_body(world, ED_DYNAMIC, place(0, 1, 0));
    edn_body_set_mass(world, body, 2);
    edn_body_set_locks(world, body, ED_LOCK_ROTATION);
    edn_body_set_floats(world, body, &def);
    point.y = 7;
    assert_true(edn_body_get_floats(world, body, &def));
    assert_near(def.points[0].y, -0.5, 0);
    def.stiffness = 200;
    edn_body_set_floats(world, body, &def);
    step_world(world, 900);
    assert_near(y_of(world, body), 0.5 - 2 * GRAVITY / 200, 1e-3);

    edn_body_destroy(world, body);
    assert_false(edn_body_get_floats(world, add_empty_body(world, ED_DYNAMIC, place(0, 0, 0)), NULL));
}

int test_floating_points(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(float_points_rest_as_deep_as_their_stiffness_says),
        fixture_test(float_points_bob_as_a_spring_does),
        fixture_test(only_those_under_the_surface_count),
        fixture_test(the_drags_switch_between_air_and_water),
        fixture_test(float_points_push_straight_up_or_along_the_body),
        fixture_test(each_point_feels_the_wave_where_it_is),
        fixture_test(very_stiff_points_are_stable),
        fixture_test(float_points_are_copied_and_need_no_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
