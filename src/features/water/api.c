// Making and changing waters.
#include "features/water/api.h"

#include <stdio.h>

#define MIN_WAVELENGTH 1e-3
#define MAX_WAVE_SPEED 1e4
#define MAX_DENSITY 1e9
#define MAX_DRAG 1e3

static edn_water_def default_def(void) {
    return (edn_water_def){.header = DEF_HEADER(edn_water_def, DEF_WATER),
                           .density = 1000,
                           .drag = 1,
                           .filter = {1, ED_ALL_LAYERS, 0}};
}

void edn_water_def_init_sized(edn_water_def *def, size_t size) {
    const edn_water_def defaults = default_def();
    def_init(def, size, &defaults.header);
}

typedef struct wave_name {
    char text[48];
} wave_name_t;

static const char *name_part(wave_name_t *name, size_t index, const char *part) {
    (void)snprintf(name->text, sizeof name->text, "waves[%u].%s", (unsigned)index, part);
    return name->text;
}

static bool check_wave(call_t *call, const edn_wave *wave, size_t index) {
    wave_name_t name;
    vec_t direction = wave->direction;
    if (!check_range(call, wave->amplitude, 0, ED_MAX_SIZE, name_part(&name, index, "amplitude")) ||
        !check_positive(call, wave->wavelength, (float)MIN_WAVELENGTH, ED_MAX_SIZE,
                        name_part(&name, index, "wavelength")) ||
        !check_direction(call, &direction, name_part(&name, index, "direction")))
        return false;
    if (fabsf(direction.y) > 1e-3F)
        return call_fail(call, ED_ERROR_OUT_OF_RANGE, "%s must be level, with a y of 0", name.text);
    if (wave->reserved[0] || wave->reserved[1] || wave->reserved[2])
        return call_fail(call, ED_ERROR_OUT_OF_RANGE, "%s is not zero", name_part(&name, index, "reserved"));
    if (!check_range(call, wave->phase, -1e6, 1e6, name_part(&name, index, "phase")) ||
        !check_range(call, wave->steepness, 0, 1e3, name_part(&name, index, "steepness")) ||
        !check_range(call, wave->speed, -MAX_WAVE_SPEED, MAX_WAVE_SPEED, name_part(&name, index, "speed")))
        return false;
    return wave->has_speed || wave->speed == 0 ||
           call_fail(call, ED_ERROR_OUT_OF_RANGE, "%s is set, but has_speed is false", name.text);
}

static bool check_waves(call_t *call, const edn_wave *waves, size_t count) {
    if (!check_range(call, (double)count, 0, ED_MAX_WAVES, "wave_count") ||
        !check_buffer(call, waves, count, "waves"))
        return false;
    for (size_t i = 0; i < count; ++i) {
        if (!check_wave(call, &waves[i], i)) return false;
    }
    const double squeeze = waves_squeeze(waves, (uint32_t)count);
    return squeeze <= 1 + 1e-6 ||
           call_fail(
               call, ED_ERROR_WAVES_LOOP,
               "the waves are steep enough to loop: steepness * amplitude * 2 pi / wavelength adds up to "
               "%.4g, and must not pass 1; lower their steepness",
               squeeze);
}

static bool check_def(call_t *call, const edn_water_def *def) {
    static const char *const sides[] = {"size.x", "size.y", "size.z"};
    for (int axis = 0; axis < DIM; ++axis)
        check_range(call, vec_at(def->size, axis), 0, ED_MAX_COORDINATE, sides[axis]);
    return check_point(call, def->position, "position") &&
           check_positive(call, def->density, ED_MIN_MASS, MAX_DENSITY, "density") &&
           check_vec(call, def->flow, MAX_WAVE_SPEED, "flow") &&
           check_range(call, def->drag, 0, MAX_DRAG, "drag") &&
           check_waves(call, def->waves, def->wave_count);
}

// With `water` as NO_INDEX, it makes a new one.
static uint32_t write_water(call_t *call, world_t *world, uint32_t water, const edn_water_def *def) {
    edn_water_def own = default_def();
    if (!def_read(call, def, &own.header, PUBLIC_NAME(edn_water_def_init))) return NO_INDEX;
    own.header = default_def().header;
    const rot_t rotation = check_water_heading(call, &own);
    if (!check_def(call, &own)) return NO_INDEX;
    return buoyancy_write_water(world_buoyancy(world), world, water, &own, rotation);
}

edn_water edn_water_create(edn_world *world, const edn_water_def *def) {
    call_t call = call_on_world(__func__, world);
    edn_water water = {0};
    if (call_ok(&call) && check_room(&call, &waters_of(world)->pool, "waters")) {
        const uint32_t index = write_water(&call, world, NO_INDEX, def);
        if (check_memory(&call, index != NO_INDEX)) water = water_handle(waters_of(world), world, index);
    }
    call_end(&call);
    return water;
}

ed_status edn_water_set_def(edn_world *world, edn_water water, const edn_water_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_water(&call, world, water);
    if (call_ok(&call)) check_memory(&call, write_water(&call, world, index, def) != NO_INDEX);
    return call_end(&call);
}

ed_status edn_water_get_def(const edn_world *world, edn_water water, edn_water_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_water(&call, world, water);
    edn_water_def given = default_def();
    if (def_read(&call, def, &given.header, PUBLIC_NAME(edn_water_def_init)))
        def_init(def, given.header.size, &waters_of(world)->list.data[index].def.header);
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
