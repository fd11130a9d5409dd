// What goes round a save's records: its header, its sections' tags and its checksum. docs/rollback.md has the
// layout.
#pragma once

#include "save/common/stream.h"

// It rises when a section in capitals changes. Reading must then still take every earlier version.
enum { SAVE_VERSION = 1 };

// It rises when a section in small letters changes, in layout or in meaning. A save of another revision loads
// without those sections.
enum { SAVE_REVISION = 2 };

enum { TAG_SIZE = 4 };

// A stream that writes goes from the first of these to the second.
void envelope_begin(stream_t *stream, uint32_t dimension);
void envelope_seal(stream_t *stream);

// For one that reads. It checks all but the sections, leaves the stream around them, and gives the revision.
uint32_t envelope_open(stream_t *stream, uint32_t dimension);

// The second takes what the first returned. A brief stream has no tags.
size_t section_begin(stream_t *stream, const char tag[TAG_SIZE]);
void section_end(stream_t *stream, size_t mark);
