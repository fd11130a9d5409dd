// For the files that are compiled for each dimension: between its types and the viewer's, which are 3D.
#pragma once

#include "math/math.h"
#include "tools/view/stage.h"

#include DIM_HEADER(view, lift.h)

#define edn_scene_get_world DIM_PUBLIC(scene_get_world)
#define edn_scene_get_water DIM_PUBLIC(scene_get_water)

static inline ed3_vec lift_vec(vec_t v) {
    float parts[3] = {0};
    vec_store(parts, v);
    return (ed3_vec){parts[0], parts[1], parts[2]};
}

static inline vec_t lower_vec(ed3_vec v) {
    return vec_load((const float[]){v.x, v.y, v.z});
}

static inline point_t lower_point(ed3_point p) {
    return point_load((const double[]){p.x, p.y, p.z});
}
