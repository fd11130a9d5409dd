// Hashes of what the public API reports, for comparing two runs bit for bit. Each function mixes its input
// into `digest`.
#pragma once

#include "support/check.h"

void digest_bytes(uint64_t *digest, const void *bytes, size_t size);

// Digests a value whose type has no padding.
#define DIGEST(digest, type, value)                                                                          \
    do {                                                                                                     \
        const type digested = (value);                                                                       \
        digest_bytes(digest, &digested, sizeof digested);                                                    \
    } while (0)

// Digests the last step's collision, trigger, move and boomerang events.
void digest_events(uint64_t *digest, const edn_world *world);

// Digests a ray cast, a shape cast and an overlap test, placed at random within `reach` of the origin.
// Returns how many shapes they found.
size_t digest_queries(uint64_t *digest, const edn_world *world, random_t *random, float reach);

// Digests the last step's water events, the waters, their clock, and each body's floats and immersion.
void digest_water(uint64_t *digest, const edn_world *world);

// Returns a hash of all that the getters report about a world, except its memory use and its events.
uint64_t world_fingerprint(const edn_world *world);
