// Serialisation (serialization), by a stream of named fields. One function serialises each of a record's
// fields, and the stream's mode says whether that writes, reads, hashes or compares them. So the four cannot
// disagree on what the state is.
//
// Only reading stores anything. The first failure sticks: later calls do nothing, and every list ends. So an
// index that has been read may be used only under stream_has_read.
#pragma once

#include "base/shared.h"
#include "serial/names.h"

#include <eider/status.h>
#include <float.h>
#include <math.h>

// The greatest size of a save, in bytes. Offsets then fit in 32 bits on every platform.
#define MAX_SAVE_SIZE ((size_t)INT32_MAX)

typedef enum stream_mode { STREAM_WRITE, STREAM_READ, STREAM_HASH, STREAM_COMPARE } stream_mode_t;

typedef struct stream stream_t;

// Serialises an asset's content. When reading, it gets null and returns a new block, or null on failure.
typedef const void *content_fn(stream_t *stream, const void *block);

typedef struct known_asset {
    const void *block;
    content_fn *content; // which tells its kind
    uint32_t number;     // from 1
} known_asset_t;

struct stream {
    stream_mode_t mode;
    bool is_digest;    // for a hash or a comparison: fingerprints stand for geometry, and ranges are ignored
    uint32_t version;  // of the format: the file's when reading, and otherwise the newest
    uint8_t *out;      // writing counts on past the end
    const uint8_t *in; // what is read, or compared with
    size_t at, end;
    uint64_t hash;

    heap_t heap;
    ARRAY(known_asset_t) assets; // in order when reading, and a table by address when writing
    uint32_t asset_count;

    // Where the stream is, or where it failed. A difference is an ED_ERROR_FORMAT.
    const char *record, *field;
    uint32_t index, body; // either may be NO_INDEX
    ed_status status;
    char problem[160];
};

stream_t stream_make(stream_mode_t mode, bool is_digest, uint32_t version, const ed_allocator *allocator);
void stream_release(stream_t *stream);

static inline bool stream_ok(const stream_t *stream) {
    return stream->status == ED_OK;
}

static inline bool stream_reads(const stream_t *stream) {
    return stream->mode == STREAM_READ;
}

static inline bool stream_has_read(const stream_t *stream) {
    return stream_reads(stream) && stream_ok(stream);
}

static inline void stream_enter(stream_t *stream, const char *record, uint32_t index, uint32_t body) {
    if (!stream_ok(stream)) return;
    stream->record = record;
    stream->index = index;
    stream->body = body;
}

// Names the body that the present record belongs to.
static inline void stream_on_body(stream_t *stream, uint32_t body) {
    if (stream_ok(stream)) stream->body = body;
}

// These three return stream_ok. `field` may be null.
bool stream_fail(stream_t *stream, ed_status status, const char *field, const char *format, ...)
    PRINTF_LIKE(4, 5);
bool stream_allocated(stream_t *stream, bool allocated);
bool stream_require(stream_t *stream, bool holds, const char *problem); // of what has been read

// Fails because a value is out of range, unless the stream is a digest.
void stream_refuse_value(stream_t *stream, const char *field, double value);

// Returns whether what is left to read could hold `count` items of this size. Ask before allocating for them.
bool stream_can_hold(stream_t *stream, uint64_t count, size_t item_size);

// Returns whether the stream has a field that version `since` of the format added. A reader that lacks it
// gives it a default. A writer that lacks it fails, since the field's section has not declared that version.
bool stream_has_field(stream_t *stream, const char *field, uint32_t since);

// ---- Fields. All are little-endian.

typedef struct range {
    double low, high;
} range_t;

#define FROM_TO(low, high) ((range_t){(double)(low), (double)(high)})
#define WITHIN(limit) FROM_TO(-(double)(limit), limit)
#define FINITE WITHIN(FLT_MAX)
#define ANY_VALUE FROM_TO(NAN, NAN) // even a NaN, as a body that diverges can leave in the solver's memory

// Serialises an unsigned integer of `width` bytes. Returns the value that was read, or else the one given.
uint64_t serialize_integer(stream_t *stream, const char *field, uint64_t value, size_t width, uint64_t most);

void serialize_floats(stream_t *stream, const char *field, void *floats, size_t count, range_t range);
void serialize_doubles(stream_t *stream, const char *field, void *doubles, size_t count, range_t range);
void serialize_bytes(stream_t *stream, const char *field, void *bytes, size_t count);

// A text ends with a zero byte. One that has been read points into the stream.
void serialize_text(stream_t *stream, const char *field, const char **text);

// Serialises an asset, or null. A save has each asset's content once, where it is first met. An asset that
// has been read lasts as long as the stream.
const void *serialize_asset(stream_t *stream, const char *field, content_fn *content, const void *block);

static inline size_t floats_in(size_t size) {
    return size / sizeof(float);
}

// Serialises a float, or a vector or an array of them with no padding.
#define SERIALIZE_FLOATS(stream, field, value, range)                                                        \
    serialize_floats(stream, field, &(value), floats_in(sizeof(value)), range)

// Serialises any integer, enumeration or bool of up to 32 bits in memory.
void serialize_small(stream_t *stream, const char *field, void *value, size_t size, size_t width,
                     uint32_t most);

#define SERIALIZE_BYTE(stream, field, value, most)                                                           \
    serialize_small(stream, field, &(value), sizeof(value), 1, most)
#define SERIALIZE_WORD(stream, field, value, most)                                                           \
    serialize_small(stream, field, &(value), sizeof(value), 4, most)
#define SERIALIZE_BOOL(stream, field, value) SERIALIZE_BYTE(stream, field, value, 1)

static inline void serialize_u64(stream_t *stream, const char *field, uint64_t *value) {
    const uint64_t result = serialize_integer(stream, field, *value, sizeof *value, UINT64_MAX);
    if (stream_reads(stream)) *value = result;
}

// Serialises a word of the header or of a section's frame. Returns the value that was read, or else the one
// given.
static inline uint32_t serialize_u32(stream_t *stream, size_t value) {
    return (uint32_t)serialize_integer(stream, NULL, value, sizeof(uint32_t), UINT32_MAX);
}

// As serialize_u32, at an earlier or later offset. The stream keeps its place.
static inline uint32_t serialize_u32_at(stream_t *stream, size_t offset, size_t value) {
    const size_t at = stream->at;
    stream->at = offset;
    const uint32_t result = serialize_u32(stream, value);
    stream->at = at;
    return result;
}

static inline bool serialize_flag(stream_t *stream, const char *field, bool flag) {
    return serialize_integer(stream, field, flag, 1, 1) && stream_ok(stream);
}

// Begins record `index` of a list that has `count`, or ends the list and returns false.
static inline bool serialize_record(stream_t *stream, const char *record, uint32_t index, uint32_t count) {
    stream_enter(stream, record, index, NO_INDEX);
    return serialize_flag(stream, "exists", index < count);
}
