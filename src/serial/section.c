#include "serial/section.h"

size_t section_begin(stream_t *stream, const char *tag) {
    ASSERT(!stream_reads(stream));
    stream_enter(stream, tag, NO_INDEX, NO_INDEX);
    if (stream->is_digest) return 0;
    serialize_bytes(stream, NULL, (char *)tag, TAG_SIZE);
    serialize_u32(stream, 0); // the size
    return stream->at;
}

void section_end(stream_t *stream, size_t start) {
    if (!stream->is_digest && stream_ok(stream))
        serialize_u32_at(stream, start - sizeof(uint32_t), stream->at - start);
}

bool section_skip(stream_t *stream, section_span_t *span) {
    ASSERT(stream_reads(stream) && stream->at <= stream->end);
    if (stream->at == stream->end) return false;
    *span = (section_span_t){0};
    serialize_bytes(stream, NULL, span->tag, TAG_SIZE);
    const uint32_t size = serialize_u32(stream, 0);
    if (!stream_require(stream, size <= stream->end - stream->at, "has a section that runs past its end"))
        return false;
    span->start = stream->at;
    span->end = stream->at += size;
    return true;
}
