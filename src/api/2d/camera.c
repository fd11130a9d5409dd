// The camera's mapping from the screen to the world, and picking.
#include "api/camera.h"

static point_t check_seen_point(call_t *call, const ed2_camera *camera, float x, float y) {
    pose_t pose;
    const vec_t place = check_screen_place(call, camera, x, y, &pose);
    if (!call_ok(call) ||
        !check_positive(call, camera->view_height, ED_MIN_SIZE, ED_MAX_COORDINATE, "camera.view_height"))
        return (point_t){0};
    return pose_apply(pose, vec_scale(place, camera->view_height));
}

ed2_point ed2_camera_get_point(const ed2_camera *camera, float x, float y, ed_error *error) {
    call_t call = call_begin(__func__, error);
    const point_t point = check_seen_point(&call, camera, x, y);
    call_end(&call);
    return point;
}

bool ed2_world_pick(const ed2_world *world, const ed2_camera *camera, float x, float y,
                    const ed2_query_def *def, ed2_hit *hit) {
    call_t call = call_on_world(__func__, world);
    const query_filter_t filter = check_pick_def(&call, world, def);
    const probe_t probe = {.type = ED_PROBE_OVERLAP,
                           .pose = {check_seen_point(&call, camera, x, y), rot_identity()}};
    const bool found = check_point(&call, probe.pose.position, "the point on the screen") &&
                       world_closest(world, &probe, &filter, hit);
    if (found && hit) hit->point = probe.pose.position;
    call_end(&call);
    return found;
}
