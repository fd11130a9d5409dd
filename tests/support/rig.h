// What the stress tests share: a strict allocator, a record of diagnostics, short ways to build, and digests.
#pragma once

#include "support/check.h"

#define RIG_STEP (1.0F / 60)

// It fills new memory with `poison`, so a read of what was never written shows as a difference between two
// worlds, and it checks the size given with each release.
typedef struct rig_heap {
    size_t bytes_held;
    uint64_t requests;
    uint64_t first_refused, last_refused; // requests, counted from 1
    uint64_t refusals;
    uint8_t poison;
} rig_heap_t;

ed_allocator rig_allocator(rig_heap_t *heap);

typedef struct rig_log {
    ed_error last;
    uint32_t count;
} rig_log_t;

// The defaults, with this allocator and this diagnostic callback. Either may be null.
edn_world_def rig_world_def(rig_heap_t *heap, rig_log_t *log);

edn_body_def rig_body_def(ed_body_type type, point_t position);
edn_shape_def rig_shape_def(edn_geometry geometry);
edn_joint_def rig_joint_def(ed_joint_type type, edn_body a, edn_body b, point_t anchor);
edn_grab_def rig_grab_def(edn_body body, point_t point);
edn_geometry rig_ball(float radius);
edn_geometry rig_cube(float side);

// A lumpy hull about 1 m across.
edn_hull *rig_hull(uint64_t seed, const ed_allocator *allocator, ed_error *error);

// Each bounded form of the dimension in turn, about `size` across but for the hull.
edn_geometry rig_form(uint32_t index, float size, const edn_hull *hull);

// A body with one shape. It fails the test if it cannot be made.
edn_body rig_add(edn_world *world, ed_body_type type, point_t position, edn_geometry geometry);
edn_shape rig_first_shape(const edn_world *world, edn_body body);

// A contact hook that drops some contacts and edits others, going only by their normals and shapes' user
// data.
bool rig_hook(void *context, edn_contact_edit *contact);

// Fails the test with the flaw that `log` has been told of.
void rig_validate(const edn_world *world, const rig_log_t *log);

// ---- Digests. Each folds something into `digest`.

void rig_digest_bytes(uint64_t *digest, const void *bytes, size_t size);

// For a value without padding.
#define RIG_DIGEST(digest, type, value)                                                                      \
    do {                                                                                                     \
        const type digested = (value);                                                                       \
        rig_digest_bytes(digest, &digested, sizeof digested);                                                \
    } while (0)

void rig_digest_events(uint64_t *digest, const edn_world *world);

// One query of each kind, at random within `reach` of the origin. Returns how many shapes they found.
size_t rig_digest_queries(uint64_t *digest, const edn_world *world, random_t *random, float reach);

// All that the getters tell of a world, but for its memory and events.
uint64_t rig_fingerprint(const edn_world *world);
