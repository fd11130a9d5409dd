// The API fuzzer's operations on waters, waves and floats.
#include "support/water.h"
#include "support/api_fuzzer/operations.h"

enum { MOST_WATERS = 3, MOST_WAVES = 3, MOST_FLOATS = 10 };

// MOST_WAVES of them cannot loop.
static edn_wave some_wave(api_fuzzer_t *fuzzer) {
    edn_wave wave = wave_along_x(some_amount(fuzzer, 0.15F, 0, ED_MAX_SIZE), 1);
    wave.wavelength = some_amount(fuzzer, 4, 1.1e-3F, ED_MAX_SIZE);
    wave.direction = xyz(one_in(fuzzer, 2) ? 1 : -1, 0, 0);
    wave.direction = vec_add(wave.direction, xyz(0, 0, random_between(&fuzzer->random, -2, 2)));
    wave.phase = some_amount(fuzzer, 1, -1e6F, 1e6F);
    wave.has_speed = one_in(fuzzer, 3);
    if (wave.has_speed) wave.speed = some_amount(fuzzer, 2, -1e4F, 1e4F);
    const float slope = 2 * PI * wave.amplitude / wave.wavelength;
    if (one_in(fuzzer, 2))
        wave.steepness = (injects_fault(fuzzer) ? 4 : 0.99F) / MOST_WAVES / max_float(slope, 0.01F);
    return wave;
}

// Fills `waves`, and returns how many there are.
static size_t some_waves(api_fuzzer_t *fuzzer, edn_wave waves[MOST_WAVES]) {
    const size_t count = below(fuzzer, MOST_WAVES + 1);
    const float strength = some_amount(fuzzer, 4, 0, 50);
    if (count && one_in(fuzzer, 6))
        return edn_waves_from_wind(xyz(strength, 0, 1), count, waves, count, &fuzzer->error) == ED_OK ? count
                                                                                                      : 0;
    if (one_in(fuzzer, 6))
        return min_u32(edn_waves_duck_pond(strength, 1, waves, MOST_WAVES, &fuzzer->error), MOST_WAVES);
    for (size_t i = 0; i < count; ++i)
        waves[i] = some_wave(fuzzer);
    return count;
}

static op_result_t write_water(api_fuzzer_t *fuzzer, edn_water water) {
    edn_wave waves[MOST_WAVES];
    edn_water_def def = water_with(waves, some_waves(fuzzer, waves));
    if (injects_fault(fuzzer)) def.wave_count = ED_MAX_WAVES + 1;
    def.position = some_point(fuzzer);
    if (one_in(fuzzer, 2)) def.size = vec_abs(some_vector(fuzzer, 6, 1e9F));
    if (one_in(fuzzer, 2)) def.flow = some_vector(fuzzer, 1, 1e4F);
    def.density = some_amount(fuzzer, 1500, 2 * ED_MIN_MASS, 1e9F);
    def.drag = some_amount(fuzzer, 1, 0, 1e3F);
    def.filter = some_filter(fuzzer);
    if (water.id) return did(edn_water_set_def(fuzzer->world, water, some_def(fuzzer, &def)));
    return made(edn_water_create(fuzzer->world, some_def(fuzzer, &def)).id);
}

static void read_surface(api_fuzzer_t *fuzzer, edn_water water) {
    const edn_world *world = fuzzer->world;
    point_t points[3];
    double heights[3] = {0};
    edn_water_sample samples[3] = {0};
    for (int i = 0; i < 3; ++i)
        points[i] = some_point(fuzzer);
    edn_water_get_heights(world, water, some_pointer(fuzzer, points), 3, heights);
    edn_water_get_samples(world, water, points, 3, some_pointer(fuzzer, samples));
    SEE(fuzzer, float, heights[2]);
    SEE(fuzzer, vec_t, samples[2].normal);
    SEE(fuzzer, float, edn_water_get_height(world, water, points[0]));
    SEE(fuzzer, vec_t, edn_water_get_sample(world, water, points[1]).velocity);
    see_whole(fuzzer, edn_world_find_water(world, points[0], ED_ALL_LAYERS).id);
}

static void draw_surface(api_fuzzer_t *fuzzer, edn_water water) {
    vec_t vertices[6] = {0};
    vec_t normals[6] = {0};
    ed_water_uniforms uniforms = {0};
    const point_t origin = some_point(fuzzer);
    edn_water_grid grid = grid_over(origin, some_vector(fuzzer, 5, ED_MAX_SIZE), 3, 2);
    if (injects_fault(fuzzer)) grid.columns = one_in(fuzzer, 2) ? 1 : UINT32_MAX;
    grid.time_offset = some_amount(fuzzer, -0.01F, -1e10F, 1e10F);
    edn_water_fill_grid(fuzzer->world, water, some_pointer(fuzzer, &grid), vertices, normals);
    edn_water_get_uniforms(fuzzer->world, water, origin, grid.time_offset, some_pointer(fuzzer, &uniforms));
    see_floats(fuzzer, vertices, sizeof vertices);
    see_floats(fuzzer, normals, sizeof normals);
    see_floats(fuzzer, &uniforms, (1 + 2 * MOST_WAVES) * sizeof uniforms.vectors[0]);
}

static op_result_t read_water(api_fuzzer_t *fuzzer, edn_water water) {
    const edn_water_def def = def_of_water(fuzzer->world, water);
    see_whole(fuzzer, edn_water_is_valid(fuzzer->world, water));
    SEE(fuzzer, float, edn_world_get_water_time(fuzzer->world));
    if (def.wave_count)
        SEE(fuzzer, float,
            edn_water_get_wave_speed(fuzzer->world, water, some_choice(fuzzer, def.wave_count)));
    read_surface(fuzzer, water);
    draw_surface(fuzzer, water);
    return OP_READ;
}

static op_result_t use_waters(api_fuzzer_t *fuzzer, edn_body body) {
    (void)body;
    edn_water waters[MOST_WATERS] = {{0}};
    edn_world_get_waters(fuzzer->world, waters, MOST_WATERS);
    const edn_water water = {some_handle(fuzzer, waters[below(fuzzer, MOST_WATERS)].id)};
    switch (water.id ? below(fuzzer, 5) : 0) {
    case 0: return write_water(fuzzer, water);
    case 1: return did(edn_water_destroy(fuzzer->world, water));
    case 2: return did(edn_world_set_water_time(fuzzer->world, some_amount(fuzzer, 100, -1e10F, 1e10F)));
    default: return read_water(fuzzer, water);
    }
}

static op_result_t change_floats(api_fuzzer_t *fuzzer, edn_body body) {
    vec_t points[MOST_FLOATS];
    see_whole(fuzzer, edn_body_get_floats(fuzzer->world, body, NULL));
    SEE(fuzzer, float, edn_body_get_immersion(fuzzer->world, body).volume);
    edn_floats_def def = floats_at(points, 1 + below(fuzzer, MOST_FLOATS), 0);
    for (size_t i = 0; i < def.point_count; ++i)
        points[i] = some_vector(fuzzer, 0.5F, ED_MAX_SIZE);
    def.stiffness = some_amount(fuzzer, 5000, 2 * ED_MIN_MASS, 9e17F);
    def.along_body_up = one_in(fuzzer, 2);
    def.water_drag = some_amount(fuzzer, 3, 0, 1e6F);
    def.water_angular_drag = some_amount(fuzzer, 1, 0, 1e6F);
    edn_mesh *mesh = one_in(fuzzer, 3) ? some_closed_mesh(fuzzer) : NULL;
    if (fuzzer->error.status != ED_OK) return OP_REFUSED;
    if (mesh) def = floats_of_mesh(mesh);
    const ed_status status =
        edn_body_set_floats(fuzzer->world, body, one_in(fuzzer, 3) ? NULL : some_def(fuzzer, &def));
    edn_mesh_release(mesh);
    return did(status);
}

op_result_t fuzz_water(api_fuzzer_t *fuzzer, edn_body body) {
    DO_ONE_OF(fuzzer, body, use_waters, use_waters, change_floats);
}
