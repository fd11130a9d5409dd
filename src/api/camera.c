#include "api/camera.h"

#define MAX_PIXELS 1e7

vec_t check_screen_place(call_t *call, const edn_camera *camera, float x, float y, pose_t *pose) {
    if (!check_pointer(call, camera, "camera")) return vec_splat(0);
    CHECK_RESERVED(call, camera, "camera");
    *pose = camera->pose;
    if (!check_pose(call, pose, "camera.pose") ||
        !check_positive(call, camera->width, 1e-3F, MAX_PIXELS, "camera.width") ||
        !check_positive(call, camera->height, 1e-3F, MAX_PIXELS, "camera.height") ||
        !check_range(call, x, -MAX_PIXELS, MAX_PIXELS, "x") ||
        !check_range(call, y, -MAX_PIXELS, MAX_PIXELS, "y"))
        return vec_splat(0);
    const float parts[3] = {(x - camera->width / 2) / camera->height,
                            (camera->height / 2 - y) / camera->height};
    return vec_load(parts);
}

query_filter_t check_pick_def(call_t *call, const world_t *world, const edn_query_def *def) {
    query_filter_t filter = check_query_def(call, world, def);
    filter.body_types &= 1U << ED_DYNAMIC;
    if (!def) filter.responses &= ~(1U << ED_RESPONSE_TRIGGER);
    return filter;
}
