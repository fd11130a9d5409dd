// Force fields on trigger shapes, through the solver's force stage.
#pragma once

#include "features/field/names.h"
#include "world/world.h"

typedef struct field {
    edn_shape shape; // stale once the shape is destroyed, until the next step forgets the field
    edn_field_def def;
    twist_t carry; // its body's velocity as the step began, which the solver may overwrite meanwhile
} field_t;

typedef struct fields {
    const world_t *world;
    ARRAY(field_t) list;
    indices_t of_shape; // a place in `list` plus one, or 0
    keys_t visits;      // in this step: a place in `list`, and a body in that field
} fields_t;

extern const feature_t field_feature;
extern const section_t field_sections[];

static inline fields_t *world_fields(const world_t *world) {
    return world_feature(world, &field_feature);
}

// A null `def` takes the field away. False when out of memory.
bool field_set(fields_t *fields, world_t *world, uint32_t shape, const edn_field_def *def);

// Null if it has none.
const edn_field_def *field_get(const fields_t *fields, uint32_t shape);
