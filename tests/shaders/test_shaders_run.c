// The GLSL, run by a real driver, gives the surface that the engine has.
#include "gpu.h"
#include "grid.h"
#include "support/fixture.h"

#define MILLIMETRE 1e-3
#define SIDE 200.0F
#define DAY 86400.0
#define SKIPPED 77

static gpu_point_t points[POINT_COUNT];
static gpu_answer_t answers[POINT_COUNT];
static vec_t vertices[POINT_COUNT];
static vec_t normals[POINT_COUNT];

static edn_water add_water(edn_world *world, const edn_wave *waves, size_t count) {
    edn_water_def def;
    edn_water_def_init(&def);
    def.position.y = 3;
    def.waves = waves;
    def.wave_count = count;
    return edn_water_create(world, &def);
}

static void run_shader(const edn_world *world, edn_water water, point_t origin, float time_offset) {
    for (int i = 0; i < POINT_COUNT; ++i) {
        const int row = i / COLUMNS;
        points[i].x = (float)(SIDE * ((double)(i % COLUMNS) / (COLUMNS - 1) - 0.5));
        points[i].z = (float)((DIM - 2) * SIDE * ((double)row / (COLUMNS - 1) - 0.5));
    }
    ed_water_uniforms uniforms;
    edn_water_get_uniforms(world, water, origin, time_offset, &uniforms);
    gpu_run(&uniforms, points, POINT_COUNT, answers);
}

static void check_grid(const edn_world *world, edn_water water, point_t origin, float time_offset) {
    edn_water_grid grid = square_grid(origin, SIDE);
    grid.time_offset = time_offset;
    edn_water_fill_grid(world, water, &grid, vertices, normals);
    run_shader(world, water, origin, time_offset);
    for (int i = 0; i < POINT_COUNT; ++i) {
        assert_vec_near(vec_load(answers[i].position), vertices[i], MILLIMETRE);
        assert_vec_near(vec_load(answers[i].normal), normals[i], 2e-3);
    }
}

static void check_heights(const edn_world *world, edn_water water, point_t origin) {
    run_shader(world, water, origin, 0);
    for (int i = 0; i < POINT_COUNT; ++i) {
        const point_t at = point_add(origin, xyz(points[i].x, 0, points[i].z));
        assert_near(origin.y + answers[i].height, edn_water_get_height(world, water, at), MILLIMETRE);
    }
}

// At the start and after a day, near the world's origin and far from it.
static void check_waves(void **state, const edn_wave *waves, size_t count) {
    edn_world *world = fixture_open(state, 9.81);
    const edn_water water = add_water(world, waves, count);
    for (int i = 0; i < 4; ++i) {
        const point_t origin = i % 2 ? place(-1e8 - 0.3, 40, 7e6 + 0.1) : place(0, 0, 0);
        edn_world_set_water_time(world, i < 2 ? 0 : DAY + 0.37);
        check_grid(world, water, origin, i % 2 ? -0.01F : 0);
        check_heights(world, water, origin);
    }
}

static void flat_water(void **state) {
    check_waves(state, NULL, 0);
}

static void the_duck_pond(void **state) {
    edn_wave waves[4];
    check_waves(state, waves, edn_waves_duck_pond(5, 2, waves, COUNT_OF(waves), NULL));
}

static void seas_from_a_breeze_to_a_storm(void **state) {
    edn_wave waves[ED_MAX_WAVES];
    assert_int_equal(edn_waves_from_wind(xyz(3, 0, -2), 1, waves, 16, NULL), ED_OK);
    check_waves(state, waves, 16);
    assert_int_equal(edn_waves_from_wind(xyz(-25, 0, 12), 2, waves, ED_MAX_WAVES, NULL), ED_OK);
    check_waves(state, waves, ED_MAX_WAVES);
}

// Plain Newton steps go astray on these.
static void crests_that_nearly_loop(void **state) {
    random_t random = {4};
    for (size_t count = 1; count <= 6; ++count) {
        edn_wave waves[6];
        for (size_t i = 0; i < count; ++i) {
            const float wavelength = random_between(&random, 4, 40);
            waves[i] = (edn_wave){.amplitude = 0.95F / (float)count * wavelength / (2 * PI),
                                  .wavelength = wavelength,
                                  .direction = xyz(1, 0, random_between(&random, -0.5, 0.5)),
                                  .phase = random_between(&random, 0, 6),
                                  .steepness = 1};
        }
        check_waves(state, waves, count);
    }
}

int main(void) {
    if (!gpu_open()) {
        print_message("Skipped: there is no EGL driver that needs no window.\n");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        fixture_test(flat_water),
        fixture_test(the_duck_pond),
        fixture_test(seas_from_a_breeze_to_a_storm),
        fixture_test(crests_that_nearly_loop),
    };
    const int desktop = cmocka_run_group_tests_name("OpenGL 3.3", tests, gpu_begin_desktop, gpu_end);
    const int embedded = cmocka_run_group_tests_name("OpenGL ES 3.0", tests, gpu_begin_embedded, gpu_end);
    gpu_close();
    return desktop || embedded;
}
