// The surface, as queries and grids give it, against the formula in waves.h.
#include "support/fixture.h"
#include "support/oracles/clipper.h"
#include "support/water.h"

#define DAY 86400.0

// Sine and Gerstner waves, with their own speeds and without, about y = 2.
static edn_water add_mixed_sea(edn_world *world) {
    edn_wave waves[] = {wave_along_x(0.5, 20), wave_along_x(0.2, 7), wave_along_x(0.05, 1.9)};
    waves[0].steepness = 2;
    waves[1].direction = xyz(-2, 0, 3);
    waves[1].phase = 1;
    waves[1].speed = -1.5F;
    waves[1].has_speed = true;
    waves[2].direction = xyz(1, 0, 1);
    waves[2].steepness = 1;
    edn_water_def def = water_with(waves, COUNT_OF(waves));
    def.position = place(5, 2, -3);
    return edn_water_create(world, &def);
}

static point_t around(point_t middle, random_t *random) {
    return point_add(middle, random_vec(random, -30, 30));
}

static void check_heights(const edn_world *world, edn_water water, point_t middle) {
    const plain_sea_t sea = plain_sea_of(world, water);
    random_t random = {1};
    for (int i = 0; i < 200; ++i) {
        const point_t point = around(middle, &random);
        assert_near(edn_water_get_height(world, water, point), plain_sea_height(&sea, point), 2e-5);
    }
}

static void a_sine_wave_travels_at_the_speed_of_deep_water(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_wave wave = wave_along_x(0.5, 10);
    const edn_water water = add_sea(world, &wave, 1);
    assert_near(edn_water_get_height(world, water, place(2.5, 9, 4)), 0.5, 1e-6);
    step_world(world, 60);
    const double travel = sqrt(GRAVITY * 10 / (2 * PI));
    assert_near(edn_water_get_height(world, water, place(travel, 0, 0)), 0, 1e-5);
    assert_near(edn_water_get_height(world, water, place(travel + 2.5, 0, 0)), 0.5, 1e-5);
}

static void heights_are_those_of_the_displaced_surface_near_and_far(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_water water = add_mixed_sea(world);
    step_world(world, 17);
    check_heights(world, water, place(0, 0, 0));
    check_heights(world, water, place(-3e8, 0, 7e7));
}

static void the_steepest_wave_has_a_height_at_its_cusp(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_wave wave = frozen_wave(1, 2 * PI);
    wave.steepness = 1;
    const edn_water water = add_sea(world, &wave, 1);
    for (int i = -300; i <= 300; ++i) {
        const double angle = i / 100.0;
        assert_near(edn_water_get_height(world, water, place(angle - sin(angle), 0, 0)), cos(angle), 2e-3);
    }
}

static void the_clock_is_as_exact_after_a_day(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_water water = add_mixed_sea(world);
    edn_world_set_water_time(world, DAY);
    step_world(world, 1000);
    assert_near(edn_world_get_water_time(world), DAY + 1000 * (double)STEP, 1e-8);
    check_heights(world, water, place(0, 0, 0));
    edn_world_step(world, 0);
    assert_near(edn_world_get_water_time(world), DAY + 1000 * (double)STEP, 1e-8);
}

// A day is a whole number of this wave's periods.
static void a_float_moves_after_a_day_as_it_did_at_the_start(void **state) {
    point_t ends[2];
    for (int days = 0; days < 2; ++days) {
        edn_world *world = fixture_open(state, GRAVITY);
        edn_wave wave = wave_along_x(0.2, 8);
        wave.speed = 4;
        wave.has_speed = true;
        add_sea(world, &wave, 1);
        edn_world_set_water_time(world, days * DAY);
        const edn_body raft = add_float(world, box(3, 0.4, 2), 500, place(0, 0, 0));
        step_world(world, 300);
        ends[days] = edn_body_get_position(world, raft);
    }
    assert_point_near(ends[1], ends[0], 1e-4);
}

static void normals_are_square_to_the_surface(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_water water = add_mixed_sea(world);
    const plain_sea_t sea = plain_sea_of(world, water);
    random_t random = {2};
    for (int i = 0; i < 100; ++i) {
        const point_t point = around(place(0, 0, 0), &random);
        const edn_water_sample sample = edn_water_get_sample(world, water, point);
        vec_t normal = vec_axis(1);
        for (int axis = 0; axis < DIM; axis += 2) {
            const double rise = plain_sea_height(&sea, point_add(point, vec_scale(vec_axis(axis), 1e-3F))) -
                                plain_sea_height(&sea, point_add(point, vec_scale(vec_axis(axis), -1e-3F)));
            normal = vec_add_scaled(normal, vec_axis(axis), (float)(-rise / 2e-3));
        }
        assert_vec_near(sample.normal, vec_normalize_or(normal, normal), 1e-3);
        assert_near(sample.height, plain_sea_height(&sea, point), 2e-5);
        assert_near(sample.depth, sample.height - point.y, 1e-5);
        assert_int_equal(sample.is_inside, sample.depth > 0);
    }
}

// A Gerstner wave's points are the water's own, and their circles shrink by e^(-k depth).
static void the_velocity_is_the_flow_and_the_waves_motion(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_wave wave = wave_along_x(0.4, 12);
    wave.direction = xyz(-1, 0, 0.5);
    wave.steepness = 1;
    edn_water_def def = water_with(&wave, 1);
    def.flow = xyz(1, 0, -2);
    const edn_water water = edn_water_create(world, &def);
    for (int i = 0; i < 12; ++i) {
        point_t path[3];
        for (int moment = 2; moment >= 0; --moment) {
            edn_world_set_water_time(world, 1 + (moment == 2 ? -1e-3 : moment * 1e-3));
            const plain_sea_t sea = plain_sea_of(world, water);
            path[moment] = plain_sea_move(&sea, place(i, 0, 1));
        }
        const vec_t orbit = vec_scale(point_sub(path[1], path[2]), 500);
        for (int depth = -2; depth <= 6; depth += 2) {
            const edn_water_sample sample =
                edn_water_get_sample(world, water, point_add(path[0], xyz(0, -depth, 0)));
            const float share = (float)exp(-2 * PI / 12 * fmax(depth, 0));
            assert_vec_near(sample.velocity, vec_add_scaled(def.flow, orbit, share), 1e-3);
        }
    }
}

static void batches_of_any_length_give_the_same_bits_as_single_queries(void **state) {
    enum { MOST = 131 };
    static const size_t counts[] = {0, 1, 7, 64, 65, MOST};
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_water water = add_mixed_sea(world);
    random_t random = {3};
    point_t points[MOST];
    for (size_t i = 0; i < MOST; ++i)
        points[i] = around(place(0, 0, 0), &random);
    for (const size_t *count = counts; count < counts + COUNT_OF(counts); ++count) {
        double heights[MOST + 1] = {0};
        edn_water_sample samples[MOST + 1] = {0};
        edn_water_get_heights(world, water, points, *count, heights);
        edn_water_get_samples(world, water, points, *count, samples);
        for (size_t i = 0; i < *count; ++i) {
            const edn_water_sample single = edn_water_get_sample(world, water, points[i]);
            assert_near(heights[i], edn_water_get_height(world, water, points[i]), 0);
            assert_memory_equal(&samples[i], &single, offsetof(edn_water_sample, is_inside) + 1);
        }
        assert_near(heights[*count], 0, 0);
        assert_near(samples[*count].height, 0, 0);
    }
}

static void a_grid_holds_the_displaced_points_from_its_origin(void **state) {
    enum { COLUMNS = 71, ROWS = DIM == 3 ? 5 : 1, COUNT = COLUMNS * ROWS };
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_water water = add_mixed_sea(world);
    edn_water_grid grid = grid_over(place(1e7, -4, 300), xyz(35, 0, 8), COLUMNS, ROWS);
    grid.time_offset = -0.25F;
    vec_t vertices[COUNT];
    vec_t normals[COUNT];
    vec_t alone[COUNT];
    edn_world_set_water_time(world, 3.25);
    edn_water_fill_grid(world, water, &grid, vertices, normals);
    edn_water_fill_grid(world, water, &grid, alone, NULL);
    assert_memory_equal(alone, vertices, sizeof alone);

    edn_world_set_water_time(world, 3);
    const plain_sea_t sea = plain_sea_of(world, water);
    for (int i = 0; i < COUNT; ++i) {
        const int row = i / COLUMNS;
        const point_t still = point_add(grid.origin, xyz(0.5 * (i % COLUMNS) - 17.5, 0, 2 * row - 4));
        const point_t vertex = point_add(grid.origin, vertices[i]);
        assert_point_near(vertex, plain_sea_move(&sea, still), 5e-5);
        assert_vec_near(normals[i], edn_water_get_sample(world, water, vertex).normal, 1e-3);
    }
}

static void a_definition_comes_back_as_it_was_given_and_can_be_edited(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_wave wave = frozen_wave(0.5, 10);
    edn_water_def given = water_with(&wave, 1);
    given.size = xyz(4, 5, 6);
    given.density = 800;
    given.user_data = 77;
    const edn_water water = edn_water_create(world, &given);
    wave.amplitude = 9;

    edn_water_def def = def_of_water(world, water);
    assert_vec_near(def.size, given.size, 0);
    assert_near(def.density, 800, 0);
    assert_int_equal(def.user_data, 77);
    def.position.y = 3;
    edn_water_set_def(world, water, &def);
    assert_near(edn_water_get_height(world, water, place(0, 0, 0)), 3.5, 1e-6);
}

int test_water_queries(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_sine_wave_travels_at_the_speed_of_deep_water),
        fixture_test(heights_are_those_of_the_displaced_surface_near_and_far),
        fixture_test(the_steepest_wave_has_a_height_at_its_cusp),
        fixture_test(the_clock_is_as_exact_after_a_day),
        fixture_test(a_float_moves_after_a_day_as_it_did_at_the_start),
        fixture_test(normals_are_square_to_the_surface),
        fixture_test(the_velocity_is_the_flow_and_the_waves_motion),
        fixture_test(batches_of_any_length_give_the_same_bits_as_single_queries),
        fixture_test(a_grid_holds_the_displaced_points_from_its_origin),
        fixture_test(a_definition_comes_back_as_it_was_given_and_can_be_edited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
