#include "state/save.h"

#include "serial/header.h"

// The sections' functions serve for reading too, and so take a world that is not const. They do not change
// it.
static void serialize_world(stream_t *stream, const world_t *world) {
    ASSERT(!stream_reads(stream));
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
    header_write(&stream, DIM);
    serialize_world(&stream, world);
    header_finish(&stream);
    stream_release(&stream);
    return stream;
}

// ---- Hashing and comparing

uint64_t world_hash(const world_t *world) {
    stream_t stream = stream_make(STREAM_HASH, true, world->save_version, NULL);
    serialize_world(&stream, world);
    return stream.hash;
}

static stream_t write_digest(const world_t *world, const bytes_t *buffer) {
    stream_t stream = stream_make(STREAM_WRITE, true, world->save_version, NULL);
    stream.out = buffer->data;
    stream.end = buffer->count;
    serialize_world(&stream, world);
    return stream;
}

stream_t worlds_compare(const world_t *a, const world_t *b) {
    ASSERT(a->feature_list == b->feature_list);
    bytes_t buffer = {0};
    stream_t stream = write_digest(a, &buffer);
    if (!stream_ok(&stream)) return stream;
    const size_t size = stream.at;
    stream = stream_make(STREAM_COMPARE, true, a->save_version, &a->heap.allocator);
    if (stream_allocated(&stream, EXTEND(&stream.heap, buffer, size))) {
        write_digest(a, &buffer);
        stream.in = buffer.data;
        stream.end = size;
        serialize_world(&stream, b);
    }
    RELEASE(&stream.heap, buffer);
    return stream;
}
