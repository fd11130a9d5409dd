// Making and changing waters.
#include "features/water/api.h"
#include "check/fields.h"
#include "features/water/fields.h"

#include <stdio.h>

void edn_water_def_init_sized(edn_water_def *def, size_t size) {
    def_init(def, size, &water_defaults.header);
}

static bool check_wave(call_t *call, edn_wave wave, size_t index) {
    char name[24];
    (void)snprintf(name, sizeof name, "waves[%u]", (unsigned)index);
    if (!check_fields(call, wave_fields(), &wave, name) || !check_direction(call, &wave.direction, name))
        return false;
    if (fabsf(wave.direction.y) > 1e-3F)
        return call_fail(call, ED_ERROR_OUT_OF_RANGE, "%s.direction must be level, with a y of 0", name);
    return CHECK_RESERVED(call, &wave, name) &&
           (wave.has_speed || wave.speed == 0 ||
            call_fail(call, ED_ERROR_OUT_OF_RANGE, "%s.speed is set, but has_speed is false", name));
}

static bool check_waves(call_t *call, const edn_wave *waves, size_t count) {
    if (!check_range(call, (double)count, 0, ED_MAX_WAVES, "wave_count") ||
        !check_buffer(call, waves, count, "waves"))
        return false;
    for (size_t i = 0; i < count; ++i) {
        if (!check_wave(call, waves[i], i)) return false;
    }
    const double squeeze = waves_squeeze(waves, (uint32_t)count);
    return squeeze <= 1 + 1e-6 ||
           call_fail(
               call, ED_ERROR_WAVES_LOOP,
               "the waves are steep enough to loop: steepness * amplitude * 2 pi / wavelength adds up to "
               "%.4g, and must not pass 1; lower their steepness",
               squeeze);
}

// Sets a water from a definition, or creates one if `water` is NO_INDEX.
static uint32_t store_water(call_t *call, world_t *world, uint32_t water, const edn_water_def *def) {
    edn_water_def own = water_defaults;
    if (!def_accept(call, water_fields(), def, &own) || !check_waves(call, own.waves, own.wave_count))
        return NO_INDEX;
    return buoyancy_write_water(world_buoyancy(world), world, water, &own, water_rotation(&own));
}

edn_water edn_water_create(edn_world *world, const edn_water_def *def) {
    call_t call = call_on_world(__func__, world);
    edn_water water = {0};
    if (call_ok(&call) && check_room(&call, &waters_of(world)->pool, "waters")) {
        const uint32_t index = store_water(&call, world, NO_INDEX, def);
        if (check_memory(&call, index != NO_INDEX)) water = water_handle(waters_of(world), world, index);
    }
    call_end(&call);
    return water;
}

ed_status edn_water_set_def(edn_world *world, edn_water water, const edn_water_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_water(&call, world, water);
    if (call_ok(&call)) check_memory(&call, store_water(&call, world, index, def) != NO_INDEX);
    return call_end(&call);
}

ed_status edn_water_get_def(const edn_world *world, edn_water water, edn_water_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_water(&call, world, water);
    edn_water_def given = water_defaults;
    if (def_take(&call, water_fields(), def, &given))
        def_give(water_fields(), def, &waters_of(world)->list.data[index].def);
    return call_end(&call);
}

float edn_water_get_wave_speed(const edn_world *world, edn_water water, size_t index) {
    call_t call = call_on_world(__func__, world);
    const uint32_t place = check_water(&call, world, water);
    const waves_t *waves = call_ok(&call) ? waters_of(world)->list.data[place].sea.waves : NULL;
    float speed = 0;
    if (waves && index < waves->count) {
        speed = (float)(waves->list[index].per_second * (double)waves->given[index].wavelength);
    } else if (waves) {
        call_fail(&call, ED_ERROR_OUT_OF_RANGE, "index is %llu, but the water has %u waves",
                  (unsigned long long)index, waves->count);
    }
    call_end(&call);
    return speed;
}

ed_status edn_water_destroy(edn_world *world, edn_water water) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_water(&call, world, water);
    if (call_ok(&call)) buoyancy_destroy_water(world_buoyancy(world), world, index);
    return call_end(&call);
}

bool edn_water_is_valid(const edn_world *world, edn_water water) {
    return world && pool_holds(&waters_of(world)->pool, water.id, world->settings.id);
}

size_t edn_world_get_waters(const edn_world *world, edn_water *waters, size_t capacity) {
    call_t call = call_on_world(__func__, world);
    const size_t count = check_buffer(&call, waters, capacity, "waters") ? waters_of(world)->order.count : 0;
    for (size_t i = 0; i < count && i < capacity; ++i)
        waters[i] = water_handle(waters_of(world), world, waters_of(world)->order.data[i]);
    call_end(&call);
    return count;
}

double edn_world_get_water_time(const edn_world *world) {
    return has_world(__func__, world) ? waters_of(world)->time : 0;
}

ed_status edn_world_set_water_time(edn_world *world, double time) {
    call_t call = call_on_world(__func__, world);
    if (check_range(&call, time, -MAX_WATER_TIME, MAX_WATER_TIME, "time"))
        world_buoyancy(world)->waters.time = time;
    return call_end(&call);
}

const edn_water_event *edn_world_get_water_events(const edn_world *world, size_t *count) {
    return get_events(__func__, world, world ? &world_buoyancy(world)->events.raw : NULL, count);
}
