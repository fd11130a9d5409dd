// Waters, and the bodies in them.
#include "features/water/buoyancy.h"
#include "features/water/fields.h"
#include "fields/mesh.h"
#include "state/sections.h"

#include <string.h>

// ---- Waters

typedef struct water_record {
    edn_water_def def;
    rot_t rotation;
    float gravity;
    edn_wave waves[ED_MAX_WAVES];
} water_record_t;

static void serialize_wave(stream_t *stream, edn_wave *wave) {
    serialize_fields(stream, wave_fields(), wave);
    stream_require(stream, vec_largest(vec_abs(wave->direction)) > fabsf(wave->direction.y),
                   "has an upright wave");
    if (wave->has_speed)
        serialize_field(stream, field_at(wave_fields(), offsetof(edn_wave, speed)), &wave->speed);
}

static void serialize_water(stream_t *stream, water_record_t *record) {
    edn_water_def *def = &record->def;
    serialize_field_span(stream, water_fields(), def, FIRST_FIELD, offsetof(edn_water_def, density));
    serialize_rot(stream, "rotation", &record->rotation);
    serialize_field_span(stream, water_fields(), def, offsetof(edn_water_def, density), LAST_FIELD);
    SERIALIZE_FLOATS(stream, "gravity", record->gravity, RATES);
    def->wave_count = (size_t)serialize_integer(stream, "wave_count", def->wave_count, 4, ED_MAX_WAVES);
    for (size_t i = 0; i < def->wave_count; ++i)
        serialize_wave(stream, &record->waves[i]);
}

static void write_water(stream_t *stream, const water_t *water) {
    water_record_t record = {.def = water->def, .rotation = water->rotation, .gravity = water->gravity};
    if (water->def.wave_count)
        memcpy(record.waves, water->def.waves, water->def.wave_count * sizeof(edn_wave));
    serialize_water(stream, &record);
}

static void read_water(stream_t *stream, world_t *world, slot_t slot) {
    waters_t *waters = &world_buoyancy(world)->waters;
    water_record_t record = {.def = water_defaults};
    record.def.waves = record.waves;
    if (slot.is_live) serialize_water(stream, &record);
    if (!stream_ok(stream) ||
        !stream_require(stream, waves_squeeze(record.waves, (uint32_t)record.def.wave_count) <= 1.001,
                        "has waves that loop"))
        return;
    // Waves keep the speeds that gravity gave them when they were set.
    const vec_t gravity = world->settings.gravity;
    world->settings.gravity.y = -record.gravity;
    const uint32_t water = water_write(waters, world, NO_INDEX, &record.def, record.rotation);
    world->settings.gravity = gravity;
    if (!stream_allocated(stream, water != NO_INDEX)) return;
    if (!slot.is_live) water_remove(waters, water);
    slot_restore(&waters->pool, slot);
}

static void serialize_waters(stream_t *stream, world_t *world) {
    waters_t *waters = &world_buoyancy(world)->waters;
    stream_enter(stream, "world", NO_INDEX, NO_INDEX);
    serialize_doubles(stream, "water_time", &waters->time, 1, WITHIN(1e12));
    FOR_EACH_SLOT(slot, stream, "water", &waters->pool, 0) {
        if (stream_reads(stream)) {
            read_water(stream, world, slot);
        } else if (slot.is_live) {
            write_water(stream, &waters->list.data[slot.index]);
        }
    }
}

// ---- Floats

static void serialize_float_points(stream_t *stream, edn_floats_def *def, bytes_t *buffer) {
    def->point_count =
        (size_t)serialize_integer(stream, "point_count", def->point_count, 4, MAX_FLOAT_POINTS);
    if (stream_has_read(stream) && stream_require(stream, def->point_count, "has no float points") &&
        stream_can_hold(stream, def->point_count, sizeof(vec_t)) &&
        stream_allocated(stream, EXTEND(&stream->heap, *buffer, def->point_count * sizeof(vec_t))))
        def->points = (const void *)buffer->data;
    if (def->points)
        serialize_floats(stream, "points", (vec_t *)def->points, DIM * def->point_count, OFFSETS);
}

static const void *serialize_body_floats(stream_t *stream, const void *block) {
    edn_floats_def def = block ? ((const floats_t *)block)->def : floats_defaults;
    bytes_t buffer = {0};
    def.mesh = serialize_asset(stream, "mesh", serialize_mesh, def.mesh);
    if (def.mesh) {
        stream_require(stream, def.mesh->hull, "floats on a mesh that is not closed");
    } else {
        serialize_float_points(stream, &def, &buffer);
    }
    serialize_fields(stream, floats_fields(), &def);
    const floats_t *made = stream_has_read(stream) ? floats_create(&def, &stream->heap.allocator) : NULL;
    RELEASE(&stream->heap, buffer);
    return made;
}

// ---- Which body is in which water

enum { DRY, IMMERSED, LEAVING };

static void serialize_exit(stream_t *stream, edn_water_event *exit) {
    if (stream_reads(stream)) exit->type = ED_EVENT_EXIT;
    serialize_u64(stream, "water", &exit->water.id);
    serialize_u64(stream, "body", &exit->body.id);
    serialize_u64(stream, "water_user_data", &exit->water_user_data);
    serialize_u64(stream, "body_user_data", &exit->body_user_data);
    serialize_point(stream, "point", &exit->point, ANY_VALUE);
}

static void serialize_immersion(stream_t *stream, world_t *world, uint32_t body) {
    buoyancy_t *buoyancy = world_buoyancy(world);
    immersion_t *immersion = &buoyancy->immersions.data[body];
    uint32_t water = handle_index(buoyancy->current_events.data[body].water.id);
    serialize_index(stream, "water", &water, &buoyancy->waters.pool);
    if (stream_has_read(stream)) {
        stream_require(stream, body_is_dynamic(world, body) && world->bodies.statuses.data[body].enabled,
                       "is of a body that cannot float");
        buoyancy->current_events.data[body].water = water_handle(&buoyancy->waters, world, water);
    }
    SERIALIZE_FLOATS(stream, "center", immersion->center, ANY_VALUE);
    SERIALIZE_FLOATS(stream, "volume", immersion->volume, ANY_VALUE);
    SERIALIZE_FLOATS(stream, "fraction", immersion->fraction, ANY_VALUE);
}

// A body that has been destroyed may have an exit to report, too.
static void serialize_stay(stream_t *stream, world_t *world, uint32_t body) {
    buoyancy_t *buoyancy = world_buoyancy(world);
    uint32_t state = DRY;
    if (body < buoyancy->current_events.count && buoyancy->current_events.data[body].water.id)
        state = IMMERSED;
    if (body < buoyancy->current_events.count && bitset_has(&buoyancy->pending_exits, body)) state = LEAVING;
    SERIALIZE_BYTE(stream, "is_in_water", state, LEAVING);
    if (state == IMMERSED) serialize_immersion(stream, world, body);
    if (state != LEAVING) return;
    if (stream_reads(stream)) bitset_add(&buoyancy->pending_exits, body);
    serialize_exit(stream, &buoyancy->current_events.data[body]);
}

static bool reserve_body_arrays(buoyancy_t *buoyancy, heap_t *heap, uint32_t count) {
    return bitset_extend(heap, &buoyancy->pending_exits, count) &&
           EXTEND(heap, buoyancy->submerged_moments, count) && EXTEND(heap, buoyancy->immersions, count) &&
           EXTEND(heap, buoyancy->current_events, count);
}

static void serialize_buoyant_bodies(stream_t *stream, world_t *world) {
    buoyancy_t *buoyancy = world_buoyancy(world);
    const uint32_t count = world->bodies.pool.slots.count;
    const bool has_had_water = buoyancy->waters.pool.slots.count;
    if (stream_has_read(stream) && has_had_water)
        stream_allocated(stream, reserve_body_arrays(buoyancy, &world->heap, count));
    for (uint32_t body = WORLD_BODY + 1; body < count && stream_ok(stream); ++body) {
        stream_enter(stream, "buoyant_body", NO_INDEX, body);
        if (has_had_water) serialize_stay(stream, world, body);
        if (!pool_is_live(&world->bodies.pool, body)) continue;
        const void *floats = serialize_asset(stream, "floats", serialize_body_floats,
                                             floats_of(&buoyancy->buoyant_bodies, body));
        if (floats && stream_has_read(stream) &&
            stream_allocated(stream, EXTEND(&world->heap, buoyancy->buoyant_bodies.floats, (size_t)body + 1)))
            asset_set(&buoyancy->buoyant_bodies.floats.data[body], floats);
    }
}

// Each group is read only if the number before it says so.
static void serialize_submerged_moments(stream_t *stream, submerged_moments_t *submerged) {
    SERIALIZE_FLOATS(stream, "was_near", submerged->was_near, FROM_TO(0, 1));
    if (submerged->was_near > 0) SERIALIZE_FLOATS(stream, "added_mass", submerged->added_mass, ANY_VALUE);
    SERIALIZE_FLOATS(stream, "reuse_distance", submerged->reuse_distance, ANY_VALUE);
    if (submerged->reuse_distance == 0) return;
    SERIALIZE_FLOATS(stream, "plane", submerged->plane, ANY_VALUE);
    SERIALIZE_FLOATS(stream, "displaced", submerged->displaced, ANY_VALUE);
    SERIALIZE_FLOATS(stream, "waterline", submerged->waterline, ANY_VALUE);
    SERIALIZE_FLOATS(stream, "wetted_area", submerged->wetted_area, ANY_VALUE);
}

static void serialize_buoyancy_cache(stream_t *stream, world_t *world) {
    buoyancy_t *buoyancy = world_buoyancy(world);
    if (!buoyancy->waters.pool.slots.count) return;
    for (uint32_t body = WORLD_BODY + 1; body < world->bodies.pool.slots.count; ++body) {
        submerged_moments_t dry = {0};
        stream_enter(stream, "buoyant_body", NO_INDEX, body);
        serialize_submerged_moments(stream, body < buoyancy->submerged_moments.count
                                                ? &buoyancy->submerged_moments.data[body]
                                                : &dry);
    }
}

const section_t water_sections[] = {
    {{"WATR", SECTION_STATE, .since = 1, .order = 9, SECTION_TABLES(water_fields, wave_fields)},
     serialize_waters},
    {{"FLOT", SECTION_STATE, .since = 1, .order = 10, SECTION_TABLES(floats_fields, mesh_fields)},
     serialize_buoyant_bodies},
    {{"wets", SECTION_CACHE, .since = 1, .order = 16}, serialize_buoyancy_cache},
    {.serialize = NULL},
};
