// Force fields on trigger (sensor) shapes: a uniform push, a radial pull and drag on the bodies that overlap
// them. The feature is a force generator, which the solver evaluates in every sub-step.
#pragma once

#include "features/force_field/names.h"
#include "world/world.h"

typedef struct force_field {
    edn_shape shape; // stale once the shape is destroyed, until the next step removes the field
    edn_field_def def;
    twist_t owner_velocity; // of the shape's body as the step began, since the solver may overwrite that
} force_field_t;

typedef struct force_fields {
    const world_t *world;
    ARRAY(force_field_t) list;
    indices_t of_shape; // by shape: the index in `list` plus one, or 0
    keys_t overlaps;    // in this step: an index in `list`, and a body in that field
} force_fields_t;

extern const feature_t force_field_feature;
extern const section_t force_field_sections[];

static inline force_fields_t *world_force_fields(const world_t *world) {
    return world_feature(world, &force_field_feature);
}

// Sets a shape's force field, or with a null `def` removes it. Returns false when out of memory.
bool force_field_set(force_fields_t *fields, world_t *world, uint32_t shape, const edn_field_def *def);

// Returns the shape's force field, or null if it has none.
const edn_field_def *force_field_get(const force_fields_t *fields, uint32_t shape);
