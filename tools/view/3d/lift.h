// The conversions that are particular to 3D.
#pragma once

#include "tools/view/stage.h"

static inline ed3_rot lift_rot(ed3_rot rotation) {
    return rotation;
}

static inline ed3_camera lower_camera(const camera_t *camera) {
    return camera_for_engine(camera);
}

static inline float heading_of(const ed3_water_def *def) {
    return def->heading;
}
