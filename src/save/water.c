// Waters, and the bodies in them.
#include "save/sections.h"

#include <string.h>

// ---- Waters

typedef struct water_record {
    edn_water_def def;
    rot_t rotation;
    float gravity;
    edn_wave waves[ED_MAX_WAVES];
} water_record_t;

static void pass_wave(stream_t *stream, edn_wave *wave) {
    PASS_FLOATS(stream, "amplitude", wave->amplitude, FROM_TO(0, ED_MAX_SIZE));
    PASS_FLOATS(stream, "wavelength", wave->wavelength, FROM_TO(1e-3F, ED_MAX_SIZE));
    PASS_FLOATS(stream, "direction", wave->direction, FINITE);
    stream_require(stream, vec_largest(vec_abs(wave->direction)) > fabsf(wave->direction.y),
                   "has an upright wave");
    PASS_FLOATS(stream, "phase", wave->phase, WITHIN(1e6));
    PASS_FLOATS(stream, "steepness", wave->steepness, FROM_TO(0, 1e3));
    PASS_BOOL(stream, "has_speed", wave->has_speed);
    if (wave->has_speed) PASS_FLOATS(stream, "speed", wave->speed, WITHIN(1e4));
}

static void pass_water(stream_t *stream, water_record_t *record) {
    edn_water_def *def = &record->def;
    pass_point(stream, "position", &def->position, WITHIN(ED_MAX_COORDINATE));
    PASS_FLOATS(stream, "size", def->size, FROM_TO(0, ED_MAX_COORDINATE));
    pass_water_heading(stream, def);
    pass_rot(stream, "rotation", &record->rotation);
    PASS_FLOATS(stream, "density", def->density, FROM_TO(ED_MIN_MASS, 1e9));
    PASS_FLOATS(stream, "flow", def->flow, WITHIN(1e4));
    PASS_FLOATS(stream, "drag", def->drag, FROM_TO(0, 1e3));
    pass_filter(stream, &def->filter);
    pass_u64(stream, "user_data", &def->user_data);
    PASS_FLOATS(stream, "gravity", record->gravity, RATES);
    def->wave_count = (size_t)pass_integer(stream, "wave_count", def->wave_count, 4, ED_MAX_WAVES);
    for (size_t i = 0; i < def->wave_count; ++i)
        pass_wave(stream, &record->waves[i]);
}

static void write_water(stream_t *stream, const water_t *water) {
    water_record_t record = {.def = water->def, .rotation = water->rotation, .gravity = water->gravity};
    if (water->def.wave_count)
        memcpy(record.waves, water->def.waves, water->def.wave_count * sizeof(edn_wave));
    pass_water(stream, &record);
}

static void read_water(stream_t *stream, world_t *world, slot_t slot) {
    waters_t *waters = &world->play->floating.waters;
    water_record_t record = {0};
    edn_water_def_init(&record.def);
    record.def.waves = record.waves;
    if (slot.is_live) pass_water(stream, &record);
    if (!stream_ok(stream) ||
        !stream_require(stream, waves_squeeze(record.waves, (uint32_t)record.def.wave_count) <= 1.001,
                        "has waves that loop"))
        return;
    // Waves keep the speeds that gravity gave them when they were set.
    const vec_t gravity = world->settings.gravity;
    world->settings.gravity.y = -record.gravity;
    const uint32_t water = water_write(waters, world, NO_INDEX, &record.def, record.rotation);
    world->settings.gravity = gravity;
    if (!stream_had_room(stream, water != NO_INDEX)) return;
    if (!slot.is_live) water_remove(waters, water);
    slot_settle(&waters->pool, slot);
}

void pass_waters(stream_t *stream, world_t *world) {
    waters_t *waters = &world->play->floating.waters;
    stream_enter(stream, "world", NO_INDEX, NO_INDEX);
    pass_doubles(stream, "water_time", &waters->time, 1, WITHIN(1e12));
    FOR_EACH_SLOT(slot, stream, "water", &waters->pool, 0) {
        if (stream_reads(stream)) {
            read_water(stream, world, slot);
        } else if (slot.is_live) {
            write_water(stream, &waters->list.data[slot.index]);
        }
    }
}

// ---- Floats

static void pass_float_points(stream_t *stream, edn_floats_def *def, bytes_t *room) {
    def->point_count = (size_t)pass_integer(stream, "point_count", def->point_count, 4, 1U << 20U);
    if (stream_has_read(stream) && stream_require(stream, def->point_count, "has no float points") &&
        stream_can_hold(stream, def->point_count, sizeof(vec_t)) &&
        stream_had_room(stream, EXTEND(&stream->heap, *room, def->point_count * sizeof(vec_t))))
        def->points = (const void *)room->data;
    if (def->points) pass_floats(stream, "points", (vec_t *)def->points, DIM * def->point_count, OFFSETS);
}

static const void *pass_body_floats(stream_t *stream, const void *block) {
    edn_floats_def def;
    edn_floats_def_init(&def);
    if (block) def = ((const floats_t *)block)->def;
    bytes_t room = {0};
    def.mesh = pass_asset(stream, "mesh", pass_mesh, def.mesh);
    if (def.mesh) {
        stream_require(stream, def.mesh->hull, "floats on a mesh that is not closed");
    } else {
        pass_float_points(stream, &def, &room);
    }
    // With a mesh these do nothing, and so were not checked.
    PASS_FLOATS(stream, "stiffness", def.stiffness, def.mesh ? ANY_VALUE : FROM_TO(ED_MIN_MASS, 1e18));
    PASS_BOOL(stream, "along_body_up", def.along_body_up);
    PASS_FLOATS(stream, "water_drag", def.water_drag, def.mesh ? ANY_VALUE : RATES);
    PASS_FLOATS(stream, "water_angular_drag", def.water_angular_drag, def.mesh ? ANY_VALUE : RATES);
    const floats_t *made = stream_has_read(stream) ? floats_create(&def, &stream->heap.allocator) : NULL;
    RELEASE(&stream->heap, room);
    return made;
}

// ---- Who is in which water

enum { DRY, AFLOAT, LEAVING };

static void pass_exit(stream_t *stream, edn_water_event *exit) {
    if (stream_reads(stream)) exit->type = ED_EVENT_EXIT;
    pass_u64(stream, "water", &exit->water.id);
    pass_u64(stream, "body", &exit->body.id);
    pass_u64(stream, "water_user_data", &exit->water_user_data);
    pass_u64(stream, "body_user_data", &exit->body_user_data);
    pass_point(stream, "point", &exit->point, ANY_VALUE);
}

static void pass_immersion(stream_t *stream, world_t *world, uint32_t body) {
    floating_t *floating = &world->play->floating;
    immersion_t *immersion = &floating->immersions.data[body];
    uint32_t water = handle_index(floating->stays.data[body].water.id);
    pass_index(stream, "water", &water, &floating->waters.pool);
    if (stream_has_read(stream)) {
        stream_require(stream, body_is_dynamic(world, body) && world->bodies.watches.data[body].enabled,
                       "is of a body that cannot float");
        floating->stays.data[body].water = water_handle(&floating->waters, world, water);
    }
    PASS_FLOATS(stream, "center", immersion->center, ANY_VALUE);
    PASS_FLOATS(stream, "volume", immersion->volume, ANY_VALUE);
    PASS_FLOATS(stream, "fraction", immersion->fraction, ANY_VALUE);
}

// A body that has been destroyed may have an exit to report, too.
static void pass_stay(stream_t *stream, world_t *world, uint32_t body) {
    floating_t *floating = &world->play->floating;
    uint32_t state = DRY;
    if (body < floating->stays.count && floating->stays.data[body].water.id) state = AFLOAT;
    if (body < floating->stays.count && bitset_has(&floating->ended, body)) state = LEAVING;
    PASS_BYTE(stream, "is_in_water", state, LEAVING);
    if (state == AFLOAT) pass_immersion(stream, world, body);
    if (state != LEAVING) return;
    if (stream_reads(stream)) bitset_add(&floating->ended, body);
    pass_exit(stream, &floating->stays.data[body]);
}

static bool reserve_floaters(floating_t *floating, heap_t *heap, uint32_t count) {
    return bitset_extend(heap, &floating->ended, count) && EXTEND(heap, floating->wettings, count) &&
           EXTEND(heap, floating->immersions, count) && EXTEND(heap, floating->stays, count);
}

void pass_floaters(stream_t *stream, world_t *world) {
    floating_t *floating = &world->play->floating;
    const uint32_t count = world->bodies.pool.slots.count;
    const bool has_had_water = floating->waters.pool.slots.count;
    if (stream_has_read(stream) && has_had_water)
        stream_had_room(stream, reserve_floaters(floating, &world->heap, count));
    for (uint32_t body = WORLD_BODY + 1; body < count && stream_ok(stream); ++body) {
        stream_enter(stream, "floater", NO_INDEX, body);
        if (has_had_water) pass_stay(stream, world, body);
        if (!pool_is_live(&world->bodies.pool, body)) continue;
        const void *floats =
            pass_asset(stream, "floats", pass_body_floats, floats_of(&floating->floaters, body));
        if (floats && stream_has_read(stream) &&
            stream_had_room(stream, EXTEND(&world->heap, floating->floaters.floats, (size_t)body + 1)))
            asset_set(&floating->floaters.floats.data[body], floats);
    }
}

// Each group is read only if the number before it says so.
static void pass_wetting(stream_t *stream, wetting_t *wetting) {
    PASS_FLOATS(stream, "was_followed", wetting->was_followed, FROM_TO(0, 1));
    if (wetting->was_followed > 0) PASS_FLOATS(stream, "added_mass", wetting->added_mass, ANY_VALUE);
    PASS_FLOATS(stream, "allowance", wetting->allowance, ANY_VALUE);
    if (wetting->allowance == 0) return;
    PASS_FLOATS(stream, "plane", wetting->plane, ANY_VALUE);
    PASS_FLOATS(stream, "displaced", wetting->displaced, ANY_VALUE);
    PASS_FLOATS(stream, "waterline", wetting->waterline, ANY_VALUE);
    PASS_FLOATS(stream, "exposure", wetting->exposure, ANY_VALUE);
}

void pass_water_details(stream_t *stream, world_t *world) {
    floating_t *floating = &world->play->floating;
    if (!floating->waters.pool.slots.count) return;
    for (uint32_t body = WORLD_BODY + 1; body < world->bodies.pool.slots.count; ++body) {
        wetting_t dry = {0};
        stream_enter(stream, "floater", NO_INDEX, body);
        pass_wetting(stream, body < floating->wettings.count ? &floating->wettings.data[body] : &dry);
    }
}
