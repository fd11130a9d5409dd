// Waters, waves and floats.
#include "support/monkey/tricks.h"
#include "support/waters.h"

enum { MOST_WATERS = 3, MOST_WAVES = 3, MOST_FLOATS = 10 };

// MOST_WAVES of them cannot loop.
static edn_wave some_wave(monkey_t *monkey) {
    edn_wave wave = wave_along_x(some_amount(monkey, 0.15F, 0, ED_MAX_SIZE), 1);
    wave.wavelength = some_amount(monkey, 4, 1.1e-3F, ED_MAX_SIZE);
    wave.direction = xyz(one_in(monkey, 2) ? 1 : -1, 0, 0);
    wave.direction = vec_add(wave.direction, xyz(0, 0, random_between(&monkey->random, -2, 2)));
    wave.phase = some_amount(monkey, 1, -1e6F, 1e6F);
    wave.has_speed = one_in(monkey, 3);
    if (wave.has_speed) wave.speed = some_amount(monkey, 2, -1e4F, 1e4F);
    const float slope = 2 * PI * wave.amplitude / wave.wavelength;
    if (one_in(monkey, 2))
        wave.steepness = (slips(monkey) ? 4 : 0.99F) / MOST_WAVES / max_float(slope, 0.01F);
    return wave;
}

// Returns how many.
static size_t some_waves(monkey_t *monkey, edn_wave waves[MOST_WAVES]) {
    const size_t count = below(monkey, MOST_WAVES + 1);
    const float strength = some_amount(monkey, 4, 0, 50);
    if (count && one_in(monkey, 6))
        return edn_waves_from_wind(xyz(strength, 0, 1), count, waves, count, &monkey->error) == ED_OK ? count
                                                                                                      : 0;
    if (one_in(monkey, 6))
        return min_u32(edn_waves_duck_pond(strength, 1, waves, MOST_WAVES, &monkey->error), MOST_WAVES);
    for (size_t i = 0; i < count; ++i)
        waves[i] = some_wave(monkey);
    return count;
}

static deed_t write_water(monkey_t *monkey, edn_water water) {
    edn_wave waves[MOST_WAVES];
    edn_water_def def = water_with(waves, some_waves(monkey, waves));
    if (slips(monkey)) def.wave_count = ED_MAX_WAVES + 1;
    def.position = some_point(monkey);
    if (one_in(monkey, 2)) def.size = vec_abs(some_vector(monkey, 6, 1e9F));
    if (one_in(monkey, 2)) def.flow = some_vector(monkey, 1, 1e4F);
    def.density = some_amount(monkey, 1500, 2 * ED_MIN_MASS, 1e9F);
    def.drag = some_amount(monkey, 1, 0, 1e3F);
    def.filter = some_filter(monkey);
    if (water.id) return did(edn_water_set_def(monkey->world, water, some_def(monkey, &def)));
    return made(edn_water_create(monkey->world, some_def(monkey, &def)).id);
}

static void read_surface(monkey_t *monkey, edn_water water) {
    const edn_world *world = monkey->world;
    point_t points[3];
    double heights[3] = {0};
    edn_water_sample samples[3] = {0};
    for (int i = 0; i < 3; ++i)
        points[i] = some_point(monkey);
    edn_water_get_heights(world, water, some_pointer(monkey, points), 3, heights);
    edn_water_get_samples(world, water, points, 3, some_pointer(monkey, samples));
    SEE(monkey, float, heights[2]);
    SEE(monkey, vec_t, samples[2].normal);
    SEE(monkey, float, edn_water_get_height(world, water, points[0]));
    SEE(monkey, vec_t, edn_water_get_sample(world, water, points[1]).velocity);
    see_whole(monkey, edn_world_find_water(world, points[0], ED_ALL_LAYERS).id);
}

static void draw_surface(monkey_t *monkey, edn_water water) {
    vec_t vertices[6] = {0};
    vec_t normals[6] = {0};
    ed_water_uniforms uniforms = {0};
    const point_t origin = some_point(monkey);
    edn_water_grid grid = grid_over(origin, some_vector(monkey, 5, ED_MAX_SIZE), 3, 2);
    if (slips(monkey)) grid.columns = one_in(monkey, 2) ? 1 : UINT32_MAX;
    grid.time_offset = some_amount(monkey, -0.01F, -1e10F, 1e10F);
    edn_water_fill_grid(monkey->world, water, some_pointer(monkey, &grid), vertices, normals);
    edn_water_get_uniforms(monkey->world, water, origin, grid.time_offset, some_pointer(monkey, &uniforms));
    see_floats(monkey, vertices, sizeof vertices);
    see_floats(monkey, normals, sizeof normals);
    see_floats(monkey, &uniforms, (1 + 2 * MOST_WAVES) * sizeof uniforms.vectors[0]);
}

static deed_t read_water(monkey_t *monkey, edn_water water) {
    const edn_water_def def = def_of_water(monkey->world, water);
    see_whole(monkey, edn_water_is_valid(monkey->world, water));
    SEE(monkey, float, edn_world_get_water_time(monkey->world));
    if (def.wave_count)
        SEE(monkey, float,
            edn_water_get_wave_speed(monkey->world, water, some_choice(monkey, def.wave_count)));
    read_surface(monkey, water);
    draw_surface(monkey, water);
    return DEED_LOOKED;
}

static deed_t use_waters(monkey_t *monkey, edn_body body) {
    (void)body;
    edn_water waters[MOST_WATERS] = {{0}};
    edn_world_get_waters(monkey->world, waters, MOST_WATERS);
    const edn_water water = {some_handle(monkey, waters[below(monkey, MOST_WATERS)].id)};
    switch (water.id ? below(monkey, 5) : 0) {
    case 0: return write_water(monkey, water);
    case 1: return did(edn_water_destroy(monkey->world, water));
    case 2: return did(edn_world_set_water_time(monkey->world, some_amount(monkey, 100, -1e10F, 1e10F)));
    default: return read_water(monkey, water);
    }
}

static deed_t change_floats(monkey_t *monkey, edn_body body) {
    vec_t points[MOST_FLOATS];
    see_whole(monkey, edn_body_get_floats(monkey->world, body, NULL));
    SEE(monkey, float, edn_body_get_immersion(monkey->world, body).volume);
    edn_floats_def def = floats_at(points, 1 + below(monkey, MOST_FLOATS), 0);
    for (size_t i = 0; i < def.point_count; ++i)
        points[i] = some_vector(monkey, 0.5F, ED_MAX_SIZE);
    def.stiffness = some_amount(monkey, 5000, 2 * ED_MIN_MASS, 9e17F);
    def.along_body_up = one_in(monkey, 2);
    def.water_drag = some_amount(monkey, 3, 0, 1e6F);
    def.water_angular_drag = some_amount(monkey, 1, 0, 1e6F);
    edn_mesh *mesh = one_in(monkey, 3) ? some_closed_mesh(monkey) : NULL;
    if (monkey->error.status != ED_OK) return DEED_REFUSED;
    if (mesh) def = floats_of_mesh(mesh);
    const ed_status status =
        edn_body_set_floats(monkey->world, body, one_in(monkey, 3) ? NULL : some_def(monkey, &def));
    edn_mesh_release(mesh);
    return did(status);
}

deed_t monkey_use_water(monkey_t *monkey, edn_body body) {
    DO_ONE_OF(monkey, body, use_waters, use_waters, change_floats);
}
