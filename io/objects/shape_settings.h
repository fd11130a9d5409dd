// Fetches and writes the settings that shapes of every type share, tile maps included.
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

static inline edn_body body_of(const entry_t *entry) {
    return (edn_body){entry->id};
}

// Returns a body's shapes, in the writer's memory.
edn_shape *list_shapes(writer_t *writer, edn_body body, size_t *count);

edn_shape_def get_shape_def(const edn_world *world, edn_shape shape);

// Whether a shape differs from `defaults` in its material, response, hook or user data, or has a force field.
bool is_shape_changed(const edn_world *world, edn_shape shape, const edn_shape_def *defaults);

// Writes all the shared keys but the force field. `index` is the shape's in its list.
void write_shape_settings(writer_t *writer, json_object *to, const entry_t *body, size_t index,
                          const edn_shape_def *def);
