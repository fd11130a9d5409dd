// One model for each form in a scene, with the places where it is drawn in this frame.
#pragma once

#include "tools/view/sketch.h"

// A geometry of either dimension, with no stray bytes, so that equal forms compare equal.
typedef struct form {
    uint64_t words[sizeof(ed3_geometry) / sizeof(uint64_t) + 1]; // the last is its mesh's hash
} form_t;

// In 2D a face's normal is z, and that of an outline's vertex is along the outline instead.
typedef struct model_vertex {
    ed3_vec at, normal;
} model_vertex_t;

// A vertex is scaled, moved away from y = 0 by `stretch`, rotated, and put at `position`.
typedef struct instance {
    ed3_vec position;
    float stretch;
    ed3_rot rotation;
    ed3_vec scale;
    uint8_t color[4];
    uint8_t is_tiled, is_picked;
} instance_t;

typedef enum layer { LAYER_SOLID, LAYER_SEE_THROUGH, LAYER_COUNT } layer_t;

typedef struct model {
    form_t form;
    LIST(model_vertex_t) vertices; // three for each triangle
    LIST(instance_t) instances[LAYER_COUNT];
    size_t next_in_bucket; // an index plus one
} model_t;

enum { MODEL_BUCKETS = 4096 };

typedef struct models {
    LIST(model_t) all;
    size_t buckets[MODEL_BUCKETS]; // likewise
} models_t;

// The model of a form. A new one has no vertices.
model_t *models_get(models_t *models, const form_t *form, bool *is_new);

void models_clear_instances(models_t *models);
void models_release(models_t *models);

// ---- shaping.c. Each makes a model's vertices from a drawing of its form.

// With normals that are smooth across all but sharp edges.
void model_shape_solid(model_t *model, const sketch_t *drawing);

// With an outline.
void model_shape_flat(model_t *model, const sketch_t *drawing);
