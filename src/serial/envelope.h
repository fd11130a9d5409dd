// The frame round a save's records: the header, the sections' tags and sizes, and the checksum.
// docs/rollback.md has the layout.
#pragma once

#include "serial/section.h"

// A stream that writes goes from the first of these to the second.
void envelope_begin(stream_t *stream, uint32_t dimension);
void envelope_seal(stream_t *stream);

// Checks the header and the checksum of a stream that reads, and leaves it spanning the sections, with the
// file's version. Returns false if that fails, or if the file's caches are too old to be used.
bool envelope_open(stream_t *stream, uint32_t dimension);

// For a stream that does not read. The second takes what the first returned. A brief stream has no tags.
size_t section_begin(stream_t *stream, const char *tag);
void section_end(stream_t *stream, size_t start);

// A section of a file: its content is from `start` up to `end`.
typedef struct section_span {
    char tag[TAG_SIZE + 1];
    size_t start, end;
} section_span_t;

// Steps a stream that reads over its next section. Returns false at the end, or if the section is cut off.
bool section_skip(stream_t *stream, section_span_t *span);
