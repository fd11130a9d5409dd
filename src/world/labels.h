// Bodies' names and tags, kept end to end in one array so that snapshots hold them. Offset 0 is the empty
// text.
#pragma once

#include "world/names.h"
#include "world/world.h"

typedef enum label { LABEL_NAME, LABEL_TAG, LABEL_COUNT } label_t;

// Copies texts into the world, and writes their offsets. A text may be null, or one of the world's own.
bool labels_store(world_t *world, const char *const *texts, uint32_t count, uint32_t *offsets);

static inline const char *body_label(const world_t *world, uint32_t body, label_t label) {
    const uint32_t offset = world->bodies.infos.data[body].labels[label];
    return offset ? &world->bodies.texts.data[offset] : "";
}
