// A whole world through a stream: saves, the hash, and comparisons.
#pragma once

#include "serial/stream.h"
#include "state/names.h"
#include "world/world.h"

// Each of the first three returns the stream that it has used, which tells how that went.

// The stream's `at` is the size, which may be more than `capacity`.
stream_t save_write(const world_t *world, uint8_t *bytes, size_t capacity);

// A read that fails leaves the world as it was.
stream_t save_read(world_t *world, const uint8_t *bytes, size_t size);

// A difference is an ED_ERROR_FORMAT.
stream_t worlds_compare(const world_t *a, const world_t *b);

uint64_t world_hash(const world_t *world);
