// The conversions that are particular to 3D.
#pragma once

#include "tools/view/stage.h"

enum { MODEL_DRAW_FLAGS = ED_DRAW_COLLIDERS };

// The renderer culls back faces, so a mesh that is not solid gets each triangle again, wound the other way.
static inline void model_from_drawing(model_t *model, const ed3_geometry *geometry, sketch_t *drawing) {
    if (geometry->mesh && !ed3_mesh_get_info(geometry->mesh).is_solid) {
        for (size_t i = drawing->triangles.count; i-- > 0;)
            sketch_add(&drawing->triangles, drawing->triangles.items[i].at, UINT32_MAX);
    }
    model_shape_solid(model, drawing);
}

static inline ed3_point lift_point(ed3_point p) {
    return p;
}

static inline ed3_rot lift_rot(ed3_rot rotation) {
    return rotation;
}

static inline ed3_camera lower_camera(const camera_t *camera) {
    return camera_for_engine(camera);
}

static inline float heading_of(const ed3_water_def *def) {
    return def->heading;
}
