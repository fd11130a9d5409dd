#include "state/save.h"

#include "serial/envelope.h"

// The sections' functions serve for reading too, and so take a world that is not const. They do not change
// it.
static void serialize_world(stream_t *stream, const world_t *world) {
    for (uint32_t i = 0; i < world->sections.count && stream_ok(stream); ++i) {
        const section_t *section = world->sections.data[i];
        if (section->format.role == SECTION_FALLBACK && stream->is_digest) continue;
        const size_t start = section_begin(stream, section->format.tag);
        section->serialize(stream, (world_t *)world);
        section_end(stream, start);
    }
}

stream_t save_write(const world_t *world, uint8_t *bytes, size_t capacity) {
    stream_t stream = stream_make(STREAM_WRITE, false, world->save_version, &world->heap.allocator);
    stream.out = bytes;
    stream.end = capacity;
    envelope_begin(&stream, DIM);
    serialize_world(&stream, world);
    envelope_seal(&stream);
    stream_release(&stream);
    return stream;
}

// ---- Hashing and comparing

uint64_t world_hash(const world_t *world) {
    stream_t stream = stream_make(STREAM_HASH, true, world->save_version, NULL);
    serialize_world(&stream, world);
    return stream.hash;
}

static stream_t write_briefly(const world_t *world, const bytes_t *room) {
    stream_t stream = stream_make(STREAM_WRITE, true, world->save_version, NULL);
    stream.out = room->data;
    stream.end = room->count;
    serialize_world(&stream, world);
    return stream;
}

stream_t worlds_compare(const world_t *a, const world_t *b) {
    bytes_t room = {0};
    stream_t stream = write_briefly(a, &room);
    if (!stream_ok(&stream)) return stream;
    const size_t size = stream.at;
    stream = stream_make(STREAM_COMPARE, true, a->save_version, &a->heap.allocator);
    if (stream_allocated(&stream, EXTEND(&stream.heap, room, size))) {
        write_briefly(a, &room);
        stream.in = room.data;
        stream.end = size;
        serialize_world(&stream, b);
    }
    RELEASE(&stream.heap, room);
    return stream;
}
