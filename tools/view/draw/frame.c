// The camera and the sun, as the shaders take them.
#include "math/math.h"
#include "tools/view/draw/draw.h"

#define PATTERN_PERIOD 1000.0 // m, and s
#define MIN_SHADOW_RADIUS 4.0F

static const vec_t towards_the_sun = {0.53F, 0.72F, 0.448F};

// Makes a row give v . (p - from) + offset for the point p. Matrices are stored by columns.
static void set_row(float matrix[4][4], int row, vec_t v, vec_t from, float offset) {
    for (int axis = 0; axis < 3; ++axis)
        matrix[axis][row] = vec_at(v, axis);
    matrix[3][row] = offset - vec_dot(v, from);
}

static void see_flat(frame_t *frame, const camera_t *camera) {
    const vec_t zero = {0};
    frame->up.xyz.y = camera->view_height / 2;
    frame->right.xyz.x = frame->up.xyz.y * camera->width / camera->height;
    frame->far = 4 * max_float(frame->up.xyz.y, frame->right.xyz.x) + 4;
    set_row(frame->to_screen, 0, (vec_t){1 / frame->right.xyz.x, 0, 0}, zero, 0);
    set_row(frame->to_screen, 1, (vec_t){0, 1 / frame->up.xyz.y, 0}, zero, 0);
    set_row(frame->to_screen, 3, zero, zero, 1);
}

static void see_in_perspective(frame_t *frame, const camera_t *camera) {
    const basis_t axes = rot_to_basis(camera_rotation(camera));
    const vec_t right = basis_apply(&axes, vec_axis(0));
    const vec_t up = basis_apply(&axes, vec_axis(1));
    const vec_t forward = vec_neg(basis_apply(&axes, vec_axis(2)));
    const vec_t eye = vec_scale(forward, -camera->distance);
    const float half_height = tanf(camera->field_of_view / 2);
    const float half_width = half_height * camera->width / camera->height;
    const float near = frame->near = camera->distance / 50;
    const float far = frame->far = max_float(1500, 20 * camera->distance);
    frame->eye.xyz = eye;
    frame->right.xyz = vec_scale(right, half_width);
    frame->up.xyz = vec_scale(up, half_height);
    frame->forward.xyz = forward;
    set_row(frame->to_screen, 0, vec_scale(right, 1 / half_width), eye, 0);
    set_row(frame->to_screen, 1, vec_scale(up, 1 / half_height), eye, 0);
    set_row(frame->to_screen, 2, vec_scale(forward, (far + near) / (far - near)), eye,
            -2 * far * near / (far - near));
    set_row(frame->to_screen, 3, forward, eye, 0);
}

// The map covers a square about the target. It moves by whole texels, or the shadows' edges would crawl.
static void place_sun(frame_t *frame, const camera_t *camera) {
    const float radius = max_float(MIN_SHADOW_RADIUS, 1.2F * camera->distance);
    const float texel = 2 * radius / SHADOW_MAP_SIDE;
    const vec_t zero = {0};
    const vec_t across = vec_normalize_or(vec_cross(vec_axis(1), towards_the_sun), vec_axis(0));
    const vec_t axes[] = {across, vec_cross(towards_the_sun, across)};
    const point_t target = camera->target;
    for (int row = 0; row < 2; ++row) {
        const double along = target.x * axes[row].x + target.y * axes[row].y + target.z * axes[row].z;
        set_row(frame->to_sun, row, vec_scale(axes[row], 1 / radius), zero,
                (float)remainder(along, texel) / radius);
    }
    set_row(frame->to_sun, 2, vec_scale(towards_the_sun, -1 / (8 * radius)), zero, 0);
    set_row(frame->to_sun, 3, zero, zero, 1);
    frame->sun = (struct frame_vector){towards_the_sun, texel};
}

static float in_period(double value) {
    return (float)remainder(value, PATTERN_PERIOD);
}

frame_t frame_for(const viewer_t *viewer, int width, int height) {
    const camera_t *camera = &viewer->camera;
    const session_t *session = viewer->session;
    const double time = ((double)session->step - 1 + session->blend) * session->stepper.time_step;
    frame_t frame = {.width = (float)width, .height = (float)height};
    frame.forward.w = frame.height / camera->height;
    frame.anchor = (struct frame_vector){
        {in_period(camera->target.x), in_period(camera->target.y), in_period(camera->target.z)},
        in_period(time)};
    if (camera->is_flat) {
        see_flat(&frame, camera);
        return frame;
    }
    see_in_perspective(&frame, camera);
    place_sun(&frame, camera);
    frame.eye.w = session->stage.world->is_under_water(session->scene, camera_eye(camera));
    return frame;
}
