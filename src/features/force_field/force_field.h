// Force fields on trigger shapes, through the solver's force stage.
#pragma once

#include "features/force_field/names.h"
#include "world/world.h"

typedef struct force_field {
    edn_shape shape; // stale once the shape is destroyed, until the next step forgets the field
    edn_field_def def;
    twist_t carry; // its body's velocity as the step began, which the solver may overwrite meanwhile
} force_field_t;

typedef struct force_fields {
    const world_t *world;
    ARRAY(force_field_t) list;
    indices_t of_shape; // a place in `list` plus one, or 0
    keys_t visits;      // in this step: a place in `list`, and a body in that field
} force_fields_t;

extern const feature_t force_field_feature;
extern const section_t force_field_sections[];

static inline force_fields_t *world_force_fields(const world_t *world) {
    return world_feature(world, &force_field_feature);
}

// A null `def` takes the field away. False when out of memory.
bool force_field_set(force_fields_t *fields, world_t *world, uint32_t shape, const edn_field_def *def);

// Null if it has none.
const edn_field_def *force_field_get(const force_fields_t *fields, uint32_t shape);
