#include "serial/header.h"

#include <string.h>

#define MAGIC "EIDERSAV"

enum { MAGIC_SIZE = 8, SIZE_OFFSET = 12, HEADER_SIZE = 24, CHECKSUM_SIZE = 4 };

// The header's last word, which is frozen: a cache that changes takes a new tag. Files with a 1 there have
// caches of other layouts under the same tags.
enum { CACHE_EPOCH = 2 };

// The CRC-32 of zip and PNG: the reflected polynomial 0xEDB88320, from all ones, inverted at the end.
static uint32_t checksum(const uint8_t *bytes, size_t size) {
    uint32_t table[256];
    for (uint32_t byte = 0; byte < 256; ++byte) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; ++bit)
            table[byte] = table[byte] >> 1 ^ (table[byte] & 1U ? 0xEDB88320U : 0);
    }
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; ++i)
        sum = sum >> 8 ^ table[(sum ^ bytes[i]) & 0xFFU];
    return ~sum;
}

void header_write(stream_t *stream, uint32_t dimension) {
    serialize_bytes(stream, NULL, (char[]){MAGIC}, MAGIC_SIZE);
    serialize_u32(stream, stream->version);
    serialize_u32(stream, 0); // the size
    serialize_u32(stream, dimension);
    serialize_u32(stream, CACHE_EPOCH);
}

void header_finish(stream_t *stream) {
    const bool fits = stream_ok(stream) && stream->at + CHECKSUM_SIZE <= stream->end;
    if (fits) serialize_u32_at(stream, SIZE_OFFSET, stream->at + CHECKSUM_SIZE);
    serialize_u32(stream, fits ? checksum(stream->out, stream->at) : 0);
}

static bool is_intact(stream_t *stream) {
    const unsigned long long size = stream->end;
    if (!size || memcmp(stream->in, MAGIC, size < MAGIC_SIZE ? (size_t)size : MAGIC_SIZE) != 0)
        return stream_fail(stream, ED_ERROR_FORMAT, NULL, size ? "is not one of Eider's" : "is empty");
    if (size < HEADER_SIZE + CHECKSUM_SIZE)
        return stream_fail(stream, ED_ERROR_FORMAT, NULL, "is cut off: it has only %llu bytes", size);
    const uint32_t stated = serialize_u32_at(stream, SIZE_OFFSET, 0);
    if (stated != size || size > MAX_SAVE_SIZE) {
        return stream_fail(stream, ED_ERROR_FORMAT, NULL, "is %s: it has %llu bytes, and should have %u",
                           size < stated ? "cut off" : "too long", size, stated);
    }
    return serialize_u32_at(stream, stream->end - CHECKSUM_SIZE, 0) ==
               checksum(stream->in, stream->end - CHECKSUM_SIZE) ||
           stream_fail(stream, ED_ERROR_FORMAT, NULL, "is damaged: its checksum is wrong");
}

bool header_read(stream_t *stream, uint32_t dimension) {
    stream_enter(stream, "the save", NO_INDEX, NO_INDEX);
    if (!is_intact(stream)) return false;
    stream->at = MAGIC_SIZE;
    stream->end -= CHECKSUM_SIZE;
    const uint32_t version = serialize_u32(stream, 0);
    if (version == 0 || version > stream->version) {
        stream_fail(stream, version ? ED_ERROR_UNSUPPORTED : ED_ERROR_FORMAT, NULL,
                    "has format %u, but this version of Eider reads 1 to %u", version, stream->version);
    }
    stream->version = version;
    serialize_u32(stream, 0); // the size
    const uint32_t file_dimension = serialize_u32(stream, 0);
    if (file_dimension != dimension)
        stream_fail(stream, ED_ERROR_FORMAT, NULL, "is of a %uD world, not a %uD one", file_dimension,
                    dimension);
    return serialize_u32(stream, 0) == CACHE_EPOCH && stream_ok(stream);
}
