// The header and the checksum of a save. docs/rollback.md has the layout.
#pragma once

#include "serial/stream.h"

// A writer calls the first before its sections, and the second after them, to fill in the size and the
// checksum.
void header_write(stream_t *stream, uint32_t dimension);
void header_finish(stream_t *stream);

// Checks the header and the checksum, and leaves a reader spanning the sections, with the file's version.
// Returns whether the file's caches can be used. The stream's status tells whether the file can.
bool header_read(stream_t *stream, uint32_t dimension);
