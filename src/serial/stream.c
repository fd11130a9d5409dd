#include "serial/stream.h"

#include "base/hash.h"

#include <stdarg.h>
#include <stdio.h>

stream_t stream_make(stream_mode_t mode, bool is_digest, uint32_t version, const ed_allocator *allocator) {
    stream_t stream = {.mode = mode,
                       .is_digest = is_digest,
                       .version = version,
                       .hash = 1,
                       .record = "world",
                       .index = NO_INDEX,
                       .body = NO_INDEX};
    heap_init(&stream.heap, allocator);
    return stream;
}

void stream_release(stream_t *stream) {
    for (uint32_t i = 0; stream_reads(stream) && i < stream->assets.count; ++i)
        shared_release(stream->assets.data[i].block);
    RELEASE(&stream->heap, stream->assets);
}

// ---- Failing

bool stream_fail(stream_t *stream, ed_status status, const char *field, const char *format, ...) {
    if (!stream_ok(stream)) return false;
    stream->status = status;
    stream->field = field;
    va_list values;
    va_start(values, format);
    (void)vsnprintf(stream->problem, sizeof stream->problem, format, values);
    va_end(values);
    return false;
}

bool stream_allocated(stream_t *stream, bool allocated) {
    return allocated ? stream_ok(stream) : stream_fail(stream, ED_ERROR_OUT_OF_MEMORY, NULL, "out of memory");
}

bool stream_require(stream_t *stream, bool holds, const char *problem) {
    return holds || !stream_reads(stream) ? stream_ok(stream)
                                          : stream_fail(stream, ED_ERROR_FORMAT, NULL, "%s", problem);
}

bool stream_can_hold(stream_t *stream, uint64_t count, size_t item_size) {
    return stream_require(stream, count <= (stream->end - stream->at) / item_size,
                          "runs past the end of its section");
}

// A value that could not be loaded is not saved either, so a good file is never replaced by a useless one.
void stream_refuse_value(stream_t *stream, const char *field, double value) {
    if (stream->is_digest) return;
    stream_fail(stream, stream_reads(stream) ? ED_ERROR_FORMAT : ED_ERROR_OUT_OF_RANGE, field,
                "is %.9g, which is out of range", value);
}

bool stream_has_field(stream_t *stream, const char *field, uint32_t since) {
    if (since <= stream->version) return true;
    if (stream_reads(stream)) return false;
    return stream_fail(stream, ED_ERROR_UNSUPPORTED, field,
                       "is of format %u, which its section does not declare", since);
}

// ---- Raw bytes

// Returns the next `size` bytes of the input, or null.
static const uint8_t *take(stream_t *stream, const char *field, size_t size) {
    if (size > stream->end - stream->at) {
        stream_fail(stream, ED_ERROR_FORMAT, field, "runs past the end of its section");
        return NULL;
    }
    stream->at += size;
    return stream->in + stream->at - size;
}

static void put(stream_t *stream, const void *bytes, size_t size) {
    if (size > MAX_SAVE_SIZE - stream->at) {
        stream_fail(stream, ED_ERROR_LIMIT, NULL, "takes the save to 2 GiB");
        return;
    }
    if (size && stream->at + size <= stream->end) memcpy(stream->out + stream->at, bytes, size);
    stream->at += size;
}

static uint64_t load_bits(const uint8_t *bytes, size_t width) {
    uint64_t bits = 0;
    for (size_t i = 0; i < width; ++i)
        bits |= (uint64_t)bytes[i] << 8 * i;
    return bits;
}

// Returns what the input has, if there is an input.
FORCE_INLINE uint64_t serialize_bits(stream_t *stream, const char *field, uint64_t bits, size_t width) {
    if (stream->mode == STREAM_HASH) {
        stream->hash = hash_word(stream->hash, bits);
    } else if (stream->mode == STREAM_WRITE) {
        uint8_t bytes[sizeof bits];
        for (size_t i = 0; i < width; ++i)
            bytes[i] = (uint8_t)(bits >> 8 * i);
        put(stream, bytes, width);
    } else {
        const uint8_t *bytes = take(stream, field, width);
        return bytes ? load_bits(bytes, width) : bits;
    }
    return bits;
}

// ---- Numbers

uint64_t serialize_integer(stream_t *stream, const char *field, uint64_t value, size_t width, uint64_t most) {
    ASSERT(width <= sizeof value && (width == sizeof value || most >> 8 * width == 0));
    if (!stream_ok(stream)) return value;
    const uint64_t result = serialize_bits(stream, field, value, width);
    if (stream->mode == STREAM_COMPARE && result != value) {
        stream_fail(stream, ED_ERROR_FORMAT, field, "is %llu in one world and %llu in the other",
                    (unsigned long long)result, (unsigned long long)value);
    }
    if (result > most) stream_refuse_value(stream, field, (double)result);
    return stream_ok(stream) ? result : value;
}

FORCE_INLINE uint32_t load_small(const void *value, size_t size) {
    uint16_t half = 0;
    uint32_t word = 0;
    ASSERT(size == 1 || size == sizeof half || size == sizeof word);
    if (size == 1) return *(const uint8_t *)value;
    if (size == sizeof half) memcpy(&half, value, sizeof half);
    if (size == sizeof word) memcpy(&word, value, sizeof word);
    return half | word;
}

static void store_small(void *value, size_t size, uint32_t word) {
    const uint16_t half = (uint16_t)word;
    if (size == 1) *(uint8_t *)value = (uint8_t)word;
    if (size == sizeof half) memcpy(value, &half, sizeof half);
    if (size == sizeof word) memcpy(value, &word, sizeof word);
}

NO_INLINE static void transfer_small(stream_t *stream, const char *field, void *value, size_t size,
                                     size_t width, uint32_t most) {
    const uint64_t result = serialize_integer(stream, field, load_small(value, size), width, most);
    if (stream_reads(stream)) store_small(value, size, (uint32_t)result);
}

// A game may hash its world in every step. So hashing, which cannot fail, stays clear of the other modes'
// code.
void serialize_small(stream_t *stream, const char *field, void *value, size_t size, size_t width,
                     uint32_t most) {
    if (stream->mode == STREAM_HASH)
        stream->hash = hash_word(stream->hash, load_small(value, size));
    else
        transfer_small(stream, field, value, size, width, most);
}

FORCE_INLINE double real_from(uint64_t bits, size_t width) {
    const uint32_t word = (uint32_t)bits;
    float narrow = 0;
    double wide = 0;
    memcpy(&narrow, &word, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return width == sizeof narrow ? (double)narrow : wide;
}

// Processors make different NaNs, so all become one.
FORCE_INLINE uint64_t bits_of_real(const uint8_t *real, size_t width) {
    if (width == sizeof(float)) {
        uint32_t word = 0;
        memcpy(&word, real, sizeof word);
        return (word & INT32_MAX) > 0x7F800000U ? 0x7FC00000U : word;
    }
    uint64_t bits = 0;
    memcpy(&bits, real, sizeof bits);
    return (bits & INT64_MAX) > 0x7FF0000000000000U ? 0x7FF8000000000000U : bits;
}

static void report_reals(stream_t *stream, const char *field, size_t part, size_t count,
                         const double values[2], int digits) {
    char where[32] = "";
    if (count > 1) (void)snprintf(where, sizeof where, ", in part %u", (unsigned)part);
    stream_fail(stream, ED_ERROR_FORMAT, field, "is %.*g in one world and %.*g in the other%s", digits,
                values[0], digits, values[1], where);
}

FORCE_INLINE void hash_reals(stream_t *stream, const uint8_t *reals, size_t count, size_t width) {
    uint64_t hash = stream->hash;
    for (size_t i = 0; i < count; ++i)
        hash = hash_word(hash, bits_of_real(reals + i * width, width));
    stream->hash = hash;
}

FORCE_INLINE void transfer_reals(stream_t *stream, const char *field, uint8_t *reals, size_t count,
                                 size_t width, range_t range) {
    for (size_t i = 0; i < count && stream_ok(stream); ++i, reals += width) {
        const uint64_t own = stream_reads(stream) ? 0 : bits_of_real(reals, width);
        const uint64_t result = serialize_bits(stream, field, own, width);
        const double value = real_from(result, width);
        if (stream->mode == STREAM_COMPARE && result != own) {
            const double values[2] = {value, real_from(own, width)};
            report_reals(stream, field, i, count, values, width == sizeof(float) ? 9 : 17);
        }
        if (!(value >= range.low && value <= range.high) && !isnan(range.low))
            stream_refuse_value(stream, field, value);
        const uint32_t word = (uint32_t)result;
        if (stream_reads(stream)) memcpy(reals, width == sizeof word ? (const void *)&word : &result, width);
    }
}

NO_INLINE static void transfer_floats(stream_t *stream, const char *field, void *floats, size_t count,
                                      range_t range) {
    transfer_reals(stream, field, floats, count, sizeof(float), range);
}

void serialize_floats(stream_t *stream, const char *field, void *floats, size_t count, range_t range) {
    if (stream->mode == STREAM_HASH)
        hash_reals(stream, floats, count, sizeof(float));
    else
        transfer_floats(stream, field, floats, count, range);
}

void serialize_doubles(stream_t *stream, const char *field, void *doubles, size_t count, range_t range) {
    if (stream->mode == STREAM_HASH)
        hash_reals(stream, doubles, count, sizeof(double));
    else
        transfer_reals(stream, field, doubles, count, sizeof(double), range);
}

// ---- Bytes and texts

void serialize_bytes(stream_t *stream, const char *field, void *bytes, size_t count) {
    if (!stream_ok(stream)) return;
    if (stream->mode == STREAM_WRITE) {
        put(stream, bytes, count);
    } else if (stream->mode == STREAM_HASH) {
        for (size_t i = 0; i < count; i += 8)
            serialize_bits(stream, field,
                           load_bits((const uint8_t *)bytes + i, count - i < 8 ? count - i : 8), 8);
    } else {
        const uint8_t *given = take(stream, field, count);
        if (given && stream_reads(stream)) memcpy(bytes, given, count);
        if (given && memcmp(bytes, given, count) != 0) stream_fail(stream, ED_ERROR_FORMAT, field, "differs");
    }
}

void serialize_text(stream_t *stream, const char *field, const char **text) {
    if (!stream->in) {
        serialize_bytes(stream, field, (char *)*text, strlen(*text) + 1);
        return;
    }
    if (!stream_ok(stream)) return;
    const uint8_t *start = stream->in + stream->at;
    const uint8_t *zero = memchr(start, 0, stream->end - stream->at);
    const char *given = (const char *)take(stream, field, zero ? (size_t)(zero - start) + 1 : SIZE_MAX);
    if (given && stream_reads(stream)) *text = given;
    if (given && strcmp(given, *text) != 0)
        stream_fail(stream, ED_ERROR_FORMAT, field, "is \"%.48s\" in one world and \"%.48s\" in the other",
                    given, *text);
}
