// The colour of each shape, before any light falls on it. Compiled once for each dimension.
#pragma once

#include "math/math.h"
#include "tools/trace/job.h"

#define edn_scene_get_world DIM_PUBLIC(scene_get_world)
#define edn_scene_get_body DIM_PUBLIC(scene_get_body)
#define paint_of DIM_SYMBOL(paint_of)

typedef struct paint {
    edn_shape shape;
    rgb_t color;
    bool is_trigger, is_plane;
    bool has_children; // it is a static triangle mesh
} paint_t;

// Neighbouring samples meet the same shapes, so their paints are remembered. It starts zeroed but for `job`.
typedef struct paint_cache {
    const job_t *job;
    paint_t known[256];
} paint_cache_t;

paint_t paint_of(paint_cache_t *paint_cache, const edn_collider *collider);
