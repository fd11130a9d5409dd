// The conversions that are particular to 2D.
#pragma once

#include "tools/view/stage.h"

#include <math.h>

// A model has an outline.
enum { MODEL_DRAW_FLAGS = ED_DRAW_COLLIDERS | ED_DRAW_COLLIDER_EDGES };

static inline void model_from_drawing(model_t *model, const ed2_geometry *geometry, sketch_t *drawing) {
    (void)geometry;
    model_shape_flat(model, drawing);
}

static inline ed3_point lift_point(ed2_point p) {
    return (ed3_point){p.x, p.y, 0};
}

// Converts a rotation to a quaternion, by the half-angle formulas.
static inline ed3_rot lift_rot(ed2_rot rotation) {
    const float x = rotation.cos >= 0 ? 1 + rotation.cos : rotation.sin;
    const float y = rotation.cos >= 0 ? rotation.sin : 1 - rotation.cos;
    const float length = hypotf(x, y);
    return (ed3_rot){0, 0, y / length, x / length};
}

static inline ed2_camera lower_camera(const camera_t *camera) {
    return (ed2_camera){.pose = {{camera->target.x, camera->target.y}, {1, 0}},
                        .width = camera->width,
                        .height = camera->height,
                        .view_height = camera->view_height};
}

static inline float heading_of(const ed2_water_def *def) {
    (void)def;
    return 0;
}
