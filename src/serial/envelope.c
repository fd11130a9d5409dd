#include "serial/envelope.h"

#include <string.h>

#define MAGIC "EIDERSAV"

enum { MAGIC_SIZE = 8, SIZE_OFFSET = 12, HEADER_SIZE = 24, WORD = 4 };

// The header's last word. Files with a 1 there have caches of another layout under the same tags.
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

static uint32_t serialize_word(stream_t *stream, size_t value) {
    return (uint32_t)serialize_integer(stream, NULL, value, WORD, UINT32_MAX);
}

// Reads or writes a word elsewhere in the stream.
static uint32_t serialize_word_at(stream_t *stream, size_t offset, size_t value) {
    const size_t at = stream->at;
    stream->at = offset;
    const uint32_t passed = serialize_word(stream, value);
    stream->at = at;
    return passed;
}

void envelope_begin(stream_t *stream, uint32_t dimension) {
    serialize_bytes(stream, NULL, (char[]){MAGIC}, MAGIC_SIZE);
    serialize_word(stream, stream->version);
    serialize_word(stream, 0); // the size
    serialize_word(stream, dimension);
    serialize_word(stream, CACHE_EPOCH);
}

void envelope_seal(stream_t *stream) {
    const bool fits = stream_ok(stream) && stream->at + WORD <= stream->end;
    if (fits) serialize_word_at(stream, SIZE_OFFSET, stream->at + WORD);
    serialize_word(stream, fits ? checksum(stream->out, stream->at) : 0);
}

static bool is_whole(stream_t *stream) {
    const unsigned long long size = stream->end;
    if (!size || memcmp(stream->in, MAGIC, size < MAGIC_SIZE ? (size_t)size : MAGIC_SIZE) != 0)
        return stream_fail(stream, ED_ERROR_FORMAT, NULL, size ? "is not one of Eider's" : "is empty");
    if (size < HEADER_SIZE + WORD)
        return stream_fail(stream, ED_ERROR_FORMAT, NULL, "is cut off: it has only %llu bytes", size);
    const uint32_t stated = serialize_word_at(stream, SIZE_OFFSET, 0);
    if (stated != size || size > MAX_SAVE_SIZE) {
        return stream_fail(stream, ED_ERROR_FORMAT, NULL, "is %s: it has %llu bytes, and should have %u",
                           size < stated ? "cut off" : "too long", size, stated);
    }
    return serialize_word_at(stream, stream->end - WORD, 0) == checksum(stream->in, stream->end - WORD) ||
           stream_fail(stream, ED_ERROR_FORMAT, NULL, "is damaged: its checksum is wrong");
}

bool envelope_open(stream_t *stream, uint32_t dimension) {
    stream_enter(stream, "the save", NO_INDEX, NO_INDEX);
    if (!is_whole(stream)) return false;
    stream->at = MAGIC_SIZE;
    stream->end -= WORD;
    const uint32_t version = serialize_word(stream, 0);
    if (version == 0 || version > stream->version) {
        stream_fail(stream, version ? ED_ERROR_UNSUPPORTED : ED_ERROR_FORMAT, NULL,
                    "has format %u, but this version of Eider reads 1 to %u", version, stream->version);
    }
    stream->version = version;
    serialize_word(stream, 0);
    const uint32_t own_dimension = serialize_word(stream, 0);
    if (own_dimension != dimension)
        stream_fail(stream, ED_ERROR_FORMAT, NULL, "is of a %uD world, not a %uD one", own_dimension,
                    dimension);
    return serialize_word(stream, 0) == CACHE_EPOCH && stream_ok(stream);
}

size_t section_begin(stream_t *stream, const char *tag) {
    stream_enter(stream, tag, NO_INDEX, NO_INDEX);
    if (stream->is_digest) return 0;
    serialize_bytes(stream, NULL, (char *)tag, TAG_SIZE);
    serialize_word(stream, 0); // the size
    return stream->at;
}

void section_end(stream_t *stream, size_t start) {
    if (!stream->is_digest && stream_ok(stream)) serialize_word_at(stream, start - WORD, stream->at - start);
}

bool section_skip(stream_t *stream, section_span_t *span) {
    if (stream->at == stream->end) return false;
    *span = (section_span_t){0};
    serialize_bytes(stream, NULL, span->tag, TAG_SIZE);
    const uint32_t size = serialize_word(stream, 0);
    if (!stream_require(stream, size <= stream->end - stream->at, "has a section that runs past its end"))
        return false;
    span->start = stream->at;
    span->end = stream->at += size;
    return true;
}
