#include "save/save.h"

#include "save/common/envelope.h"
#include "save/sections.h"
#include "world/snapshot.h"
#include "world/validate.h"

enum { POOL_COUNT = 6 };

static pool_t *handle_pool(world_t *world, int which) {
    pool_t *const pools[POOL_COUNT] = {&world->bodies.pool,       &world->shapes.pool,
                                       &world->joints.graph.pool, &world->play->floating.waters.pool,
                                       &world->play->grabs.pool,  own_parts_pool(world)};
    return pools[which];
}

static void pass_free_slots(stream_t *stream, world_t *world) {
    static const char *const records[POOL_COUNT] = {"bodies", "shapes", "joints",
                                                    "waters", "grabs",  DIM == 3 ? "wings" : "tile_maps"};
    for (int i = 0; i < POOL_COUNT; ++i)
        pass_free_order(stream, records[i], handle_pool(world, i));
}

typedef enum role { ESSENTIAL, STAND_IN, DETAIL } role_t;

static const struct {
    const char *tag;
    role_t role;
    void (*pass)(stream_t *stream, world_t *world);
} sections[] = {
    {"WRLD", ESSENTIAL, pass_settings},
    {"BODY", ESSENTIAL, pass_bodies},
    {"SHAP", ESSENTIAL, pass_shapes},
    {"JOIN", ESSENTIAL, pass_joints},
    {"FELD", ESSENTIAL, pass_fields},
    {"BOOM", ESSENTIAL, pass_flights},
    {"GRAB", ESSENTIAL, pass_grabs},
    {"CHAR", ESSENTIAL, pass_characters},
    {"WATR", ESSENTIAL, pass_waters},
    {"FLOT", ESSENTIAL, pass_floaters},
    {DIM == 3 ? "WING" : "TILE", ESSENTIAL, pass_own_parts},
    {"EVNT", ESSENTIAL, pass_pending_events},
    {"TOUC", STAND_IN, pass_touches},
    {"free", DETAIL, pass_free_slots},
    {"join", DETAIL, pass_joint_details},
    {"wets", DETAIL, pass_water_details},
    {"boxs", DETAIL, pass_boxes},
    {"pair", DETAIL, pass_pairs},
};

// Only a reader changes the world.
static void pass_world(stream_t *stream, const world_t *world, bool has_details) {
    for (size_t i = 0; i < COUNT_OF(sections) && stream_ok(stream); ++i) {
        if (sections[i].role == DETAIL && !has_details) return;
        const size_t mark = section_begin(stream, sections[i].tag);
        const bool is_spare = sections[i].role == STAND_IN && has_details;
        if (is_spare && stream_reads(stream)) {
            stream->at = stream->end;
        } else if (stream_ok(stream) && !(is_spare && stream->is_brief)) {
            sections[i].pass(stream, (world_t *)world);
        }
        section_end(stream, mark);
        if (sections[i].role == DETAIL && stream_reads(stream) && stream->status == ED_ERROR_FORMAT)
            stream->status = ED_ERROR_CORRUPT;
    }
}

stream_t save_write(const world_t *world, uint8_t *bytes, size_t capacity) {
    stream_t stream = stream_make(STREAM_WRITE, false, &world->heap.allocator);
    stream.out = bytes;
    stream.end = capacity;
    envelope_begin(&stream, DIM);
    pass_world(&stream, world, true);
    envelope_seal(&stream);
    stream_release(&stream);
    return stream;
}

// ---- Reading

// Gives ED_ERROR_CORRUPT if the details may be to blame.
static void read_sections(stream_t *stream, world_t *loaded, bool has_details) {
    pass_world(stream, loaded, has_details);
    stream_enter(stream, "the save", NO_INDEX, NO_INDEX);
    if (!stream_require(stream, !has_details || stream->at == stream->end, "has a section too many")) return;
    for (int i = 0; i < POOL_COUNT && !has_details; ++i)
        pool_list_free(handle_pool(loaded, i));
    const flaw_t flaw = world_find_flaw(loaded);
    if (flaw.what) stream_fail(stream, ED_ERROR_CORRUPT, NULL, "has %s %u", flaw.what, flaw.index);
}

static bool take_state(world_t *world, const world_t *loaded) {
    snapshot_t *snapshot = snapshot_create(loaded);
    const bool had_room = snapshot && world_restore(world, snapshot);
    if (snapshot) snapshot_destroy(snapshot);
    return had_room;
}

// It is read into a new world, so that a failure costs nothing.
static stream_t read_into(world_t *world, stream_t stream, bool has_details) {
    const edn_world_def def = {.thread_count = 1, .simd = world->simd, .allocator = world->heap.allocator};
    world_t *loaded = play_create_world(&def);
    if (!stream_had_room(&stream, loaded) || !loaded) return stream;
    read_sections(&stream, loaded, has_details);
    if (stream_ok(&stream)) stream_had_room(&stream, take_state(world, loaded));
    play_destroy_world(loaded);
    stream_release(&stream);
    return stream;
}

// Details that are at odds with the rest, as after a fault in the version that saved them, are not worth a
// player's game.
stream_t save_read(world_t *world, const uint8_t *bytes, size_t size) {
    stream_t opened = stream_make(STREAM_READ, false, &world->heap.allocator);
    opened.in = bytes;
    opened.end = size;
    const bool has_details = envelope_open(&opened, DIM) == SAVE_REVISION;
    if (!stream_ok(&opened)) return opened;
    stream_t stream = read_into(world, opened, has_details);
    if (stream.status == ED_ERROR_CORRUPT && has_details) stream = read_into(world, opened, false);
    if (stream.status == ED_ERROR_CORRUPT) stream.status = ED_ERROR_FORMAT;
    return stream;
}

// ---- Hashing and comparing

uint64_t world_hash(const world_t *world) {
    stream_t stream = stream_make(STREAM_HASH, true, NULL);
    pass_world(&stream, world, true);
    return stream.hash;
}

static stream_t write_briefly(const world_t *world, const bytes_t *room) {
    stream_t stream = stream_make(STREAM_WRITE, true, NULL);
    stream.out = room->data;
    stream.end = room->count;
    pass_world(&stream, world, true);
    return stream;
}

stream_t worlds_compare(const world_t *a, const world_t *b) {
    bytes_t room = {0};
    stream_t stream = write_briefly(a, &room);
    if (!stream_ok(&stream)) return stream;
    const size_t size = stream.at;
    stream = stream_make(STREAM_COMPARE, true, &a->heap.allocator);
    if (stream_had_room(&stream, EXTEND(&stream.heap, room, size))) {
        write_briefly(a, &room);
        stream.in = room.data;
        stream.end = size;
        pass_world(&stream, b, true);
    }
    RELEASE(&stream.heap, room);
    return stream;
}
