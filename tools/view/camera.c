#include "tools/view/camera.h"

#include "math/math.h"

#define LOOK_SPEED (0.2F * PI / 180) // radians for each pixel
#define MAX_PITCH 1.57F
#define NEAREST_TARGET 2.0F // m; zooming farther in pushes the target ahead
#define FLAT_DISTANCE 10.0F // any will do

void camera_aim(camera_t *camera, const trace_camera_t *aim) {
    camera->target = point_load(aim->target);
    camera->field_of_view = aim->field_of_view;
    camera->view_height = aim->view_height;
    if (camera->is_flat) camera->target.z = 0;
    const vec_t back =
        camera->is_flat ? (vec_t){0, 0, FLAT_DISTANCE} : point_sub(point_load(aim->eye), camera->target);
    camera->distance = vec_length(back);
    camera->yaw = atan2f(back.x, back.z);
    camera->pitch = atan2f(-back.y, hypotf(back.x, back.z));
}

ed3_rot camera_rotation(const camera_t *camera) {
    return rot_mul(ed3_rot_from_axis_angle(vec_axis(1), camera->yaw),
                   ed3_rot_from_axis_angle(vec_axis(0), camera->pitch));
}

ed3_point camera_eye(const camera_t *camera) {
    return point_add(camera->target, rot_apply(camera_rotation(camera), (vec_t){0, 0, camera->distance}));
}

static float span_at(const camera_t *camera, float depth) {
    return camera->is_flat ? camera->view_height : 2 * depth * tanf(camera->field_of_view / 2);
}

float camera_span(const camera_t *camera) {
    return span_at(camera, camera->distance);
}

ed3_camera camera_for_engine(const camera_t *camera) {
    return (ed3_camera){.pose = {camera_eye(camera), camera_rotation(camera)},
                        .width = camera->width,
                        .height = camera->height,
                        .field_of_view = camera->is_flat ? 0 : camera->field_of_view,
                        .view_height = camera->view_height};
}

ed3_point camera_point_at(const camera_t *camera, float x, float y, float depth) {
    const ed3_camera lens = camera_for_engine(camera);
    return ed3_camera_get_point(&lens, x, y, camera->is_flat ? FLAT_DISTANCE : depth, NULL);
}

float camera_depth_of(const camera_t *camera, ed3_point point) {
    const ed3_camera lens = camera_for_engine(camera);
    return ed3_camera_get_depth(&lens, point, NULL);
}

bool camera_project(const camera_t *camera, ed3_point point, float *x, float *y) {
    const vec_t seen = pose_unapply(camera_for_engine(camera).pose, point);
    if (seen.z > -ED_MIN_SIZE) return false;
    const float scale = camera->height / span_at(camera, -seen.z);
    *x = camera->width / 2 + seen.x * scale;
    *y = camera->height / 2 - seen.y * scale;
    return true;
}

void camera_look(camera_t *camera, float right, float down) {
    if (camera->is_flat) {
        camera_pan(camera, right, down);
        return;
    }
    const point_t eye = camera_eye(camera);
    camera->yaw = remainderf(camera->yaw - right * LOOK_SPEED, 2 * PI);
    camera->pitch = clamp_float(camera->pitch - down * LOOK_SPEED, -MAX_PITCH, MAX_PITCH);
    camera->target = point_add(eye, rot_apply(camera_rotation(camera), (vec_t){0, 0, -camera->distance}));
}

void camera_pan(camera_t *camera, float right, float down) {
    camera_move(camera, vec_scale((vec_t){-right, down, 0}, camera_span(camera) / camera->height));
}

void camera_move(camera_t *camera, ed3_vec translation) {
    camera->target = point_add(camera->target, rot_apply(camera_rotation(camera), translation));
}

void camera_magnify(camera_t *camera, float factor, float x, float y) {
    if (camera->is_flat) {
        const point_t before = camera_point_at(camera, x, y, 0);
        camera->view_height = clamp_float(camera->view_height / factor, 0.01F, 1e4F);
        camera_move(camera, point_sub(before, camera_point_at(camera, x, y, 0)));
        return;
    }
    const float wanted = min_float(camera->distance / factor, 1e4F);
    camera->distance = max_float(wanted, min_float(camera->distance, NEAREST_TARGET));
    camera_move(camera, (vec_t){0, 0, wanted - camera->distance});
}
