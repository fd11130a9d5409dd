// One render model for each geometry in a scene, with the instances of it to draw in this frame.
#pragma once

#include "tools/view/sketch.h"

// A geometry of either dimension, with no stray bytes, so that equal geometries have equal keys.
typedef struct geometry_key {
    uint64_t words[sizeof(ed3_geometry) / sizeof(uint64_t) + 1]; // the last is its mesh's hash
} geometry_key_t;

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
    geometry_key_t key;
    LIST(model_vertex_t) vertices; // three for each triangle
    LIST(instance_t) instances[LAYER_COUNT];
    size_t next_in_bucket; // an index plus one
} model_t;

enum { MODEL_BUCKETS = 4096 };

typedef struct models {
    LIST(model_t) all;
    size_t buckets[MODEL_BUCKETS]; // likewise
} models_t;

// Returns the model of a geometry. A new one has no vertices.
model_t *models_get(models_t *models, const geometry_key_t *key, bool *is_new);

void models_clear_instances(models_t *models);
void models_release(models_t *models);

// ---- model_vertices.c. Each makes a model's vertices from a drawing of its geometry.

// A 3D model has normals that are smooth across all but sharp edges.
void model_shape_solid(model_t *model, const sketch_t *drawing);

// A 2D model has an outline.
void model_shape_flat(model_t *model, const sketch_t *drawing);
