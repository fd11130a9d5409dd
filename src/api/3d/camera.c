// The camera's mapping from the screen to the world, and picking.
#include "api/camera.h"

#define PICK_RANGE 100.0F // m

// The line of sight through a place on the screen. Its displacement goes 1 m deeper.
static ed3_ray check_sight(call_t *call, const ed3_camera *camera, float x, float y) {
    pose_t pose;
    const vec_t place = check_screen_place(call, camera, x, y, &pose);
    if (!call_ok(call) || !check_range(call, camera->field_of_view, 0, 3.1, "camera.field_of_view"))
        return (ed3_ray){0};
    if (camera->field_of_view > 0) {
        const rot_t half = rot_from_angular((vec_t){camera->field_of_view, 0, 0}); // it has half that angle
        const vec_t across = vec_scale(place, 2 * half.x / half.w);
        return (ed3_ray){pose.position, rot_apply(pose.rotation, (vec_t){across.x, across.y, -1})};
    }
    if (!check_positive(call, camera->view_height, ED_MIN_SIZE, ED_MAX_COORDINATE, "camera.view_height"))
        return (ed3_ray){0};
    return (ed3_ray){pose_apply(pose, vec_scale(place, camera->view_height)),
                     rot_apply(pose.rotation, (vec_t){0, 0, -1})};
}

static ed3_ray with_length(ed3_ray ray, float length) {
    return (ed3_ray){ray.origin, vec_scale(vec_normalize_or(ray.displacement, vec_splat(0)), length)};
}

ed3_ray ed3_camera_get_ray(const ed3_camera *camera, float x, float y, float length, ed_error *error) {
    call_t call = call_begin(__func__, error);
    const ed3_ray sight = check_sight(&call, camera, x, y);
    const ed3_ray ray = check_positive(&call, length, ED_MIN_SIZE, ED_MAX_COORDINATE, "length")
                            ? with_length(sight, length)
                            : (ed3_ray){0};
    call_end(&call);
    return ray;
}

float ed3_camera_get_depth(const ed3_camera *camera, ed3_point point, ed_error *error) {
    call_t call = call_begin(__func__, error);
    pose_t pose;
    check_screen_place(&call, camera, 0, 0, &pose);
    const float depth = check_point(&call, point, "point") ? -pose_unapply(pose, point).z : 0;
    call_end(&call);
    return depth;
}

ed3_point ed3_camera_get_point(const ed3_camera *camera, float x, float y, float depth, ed_error *error) {
    call_t call = call_begin(__func__, error);
    const ed3_ray sight = check_sight(&call, camera, x, y);
    const point_t point = check_range(&call, depth, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, "depth")
                              ? point_add(sight.origin, vec_scale(sight.displacement, depth))
                              : (point_t){0};
    call_end(&call);
    return point;
}

bool ed3_world_pick(const ed3_world *world, const ed3_camera *camera, float x, float y,
                    const ed3_query_def *def, ed3_hit *hit) {
    call_t call = call_on_world(__func__, world);
    const query_filter_t filter = check_pick_def(&call, world, def);
    const ed3_ray ray = with_length(check_sight(&call, camera, x, y), PICK_RANGE);
    const bool found =
        check_point(&call, ray.origin, "the point on the screen") &&
        world_cast(world, NULL, (pose_t){ray.origin, rot_identity()}, ray.displacement, &filter, hit);
    call_end(&call);
    return found;
}
