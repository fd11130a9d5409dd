// Steps the world, and reads and tunes it and its waters. Compiled once for each dimension.
#include "tools/view/lift.h"

static step_settings_t get_settings(const ed_scene *scene) {
    const edn_world *world = edn_scene_get_world(scene);
    return (step_settings_t){lift_vec(edn_world_get_gravity(world)), edn_world_get_sub_steps(world),
                             edn_world_get_thread_count(world)};
}

static void set_settings(ed_scene *scene, const step_settings_t *settings) {
    edn_world *world = edn_scene_get_world(scene);
    edn_world_set_gravity(world, lower_vec(settings->gravity));
    edn_world_set_sub_steps(world, settings->sub_steps);
    edn_world_set_thread_count(world, settings->threads);
}

static ed_status step(ed_scene *scene, ed_profile *profile) {
    edn_world *world = edn_scene_get_world(scene);
    edn_world_set_profiling(world, true);
    const ed_status status = edn_world_step(world, ed_scene_get_time_step(scene));
    *profile = edn_world_get_profile(world);
    return status;
}

static ed_world_stats get_stats(const ed_scene *scene) {
    return edn_world_get_stats(edn_scene_get_world(scene));
}

static bool remember(const ed_scene *scene, void **snapshot) {
    const edn_world *world = edn_scene_get_world(scene);
    if (*snapshot) return edn_snapshot_update(world, *snapshot) == ED_OK;
    *snapshot = edn_snapshot_create(world);
    return *snapshot != NULL;
}

static bool recall(ed_scene *scene, const void *snapshot) {
    return edn_world_restore(edn_scene_get_world(scene), snapshot) == ED_OK;
}

static void forget(void *snapshot) {
    edn_snapshot_destroy(snapshot);
}

static bool get_water_def(const ed_scene *scene, size_t index, edn_water_def *def) {
    const edn_world *world = edn_scene_get_world(scene);
    const edn_water water = edn_scene_get_water(scene, index);
    edn_water_def_init(def);
    return edn_water_is_valid(world, water) && edn_water_get_def(world, water, def) == ED_OK;
}

static bool get_water(const draw_view_t *view, size_t index, water_facts_t *facts) {
    edn_water_def def;
    if (!get_water_def(view->scene, index, &def)) return false;
    const point_t origin = lower_point(view->origin);
    *facts = (water_facts_t){.center = lift_vec(point_sub(def.position, origin)),
                             .size = lift_vec(def.size),
                             .flow = lift_vec(def.flow),
                             .heading = heading_of(&def),
                             .shortest_wave = INFINITY};
    for (size_t i = 0; i < def.wave_count; ++i) {
        facts->shortest_wave = min_float(facts->shortest_wave, def.waves[i].wavelength);
        facts->longest_wave = max_float(facts->longest_wave, def.waves[i].wavelength);
    }
    const float time_offset = (view->blend - 1) * ed_scene_get_time_step(view->scene);
    return edn_water_get_uniforms(edn_scene_get_world(view->scene), edn_scene_get_water(view->scene, index),
                                  origin, time_offset, &facts->uniforms) == ED_OK;
}

static bool is_under_water(const ed_scene *scene, ed3_point point) {
    return edn_world_find_water(edn_scene_get_world(scene), lower_point(point), ED_ALL_LAYERS).id != 0;
}

// The phase makes up for the change of frequency, so that the surface at the origin does not jump.
static edn_wave scale_wave(const edn_world *world, edn_wave wave, wave_scale_t by) {
    if (!wave.has_speed)
        wave.speed = sqrtf(vec_length(edn_world_get_gravity(world)) * wave.wavelength / (2 * PI));
    const double turns = edn_world_get_water_time(world) * wave.speed / wave.wavelength;
    wave.phase = (float)remainder(wave.phase + 2 * PI * turns * (by.speed / by.length - 1), 2 * PI);
    wave.has_speed = true;
    wave.amplitude *= by.height;
    wave.wavelength *= by.length;
    wave.speed *= by.speed;
    return wave;
}

static ed_status scale_waves(ed_scene *scene, size_t index, wave_scale_t by) {
    edn_world *world = edn_scene_get_world(scene);
    edn_water_def def;
    if (!get_water_def(scene, index, &def)) return ED_ERROR_STALE_HANDLE;
    edn_wave waves[ED_MAX_WAVES];
    for (size_t i = 0; i < def.wave_count; ++i)
        waves[i] = scale_wave(world, def.waves[i], by);
    def.waves = waves;
    return edn_water_set_def(world, edn_scene_get_water(scene, index), &def);
}

const world_calls_t DIM_SYMBOL(view_world_calls) = {get_settings,   set_settings, step,   get_stats,
                                                    remember,       recall,       forget, get_water,
                                                    is_under_water, scale_waves};
