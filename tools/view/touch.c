// Fingers. One that lands on a body drags it. Of the others, in 3D the first looks and the second moves, and
// in 2D they pan and pinch.
#include "math/math.h"
#include "tools/view/viewer.h"

#define TOUCH_SCALE 0.25F            // of the mouse's
#define METRES_PER_PIXEL (5.0F / 60) // a frame of flight
#define MIN_PINCH 10.0F              // pixels

// Another finger that holds nothing, or null.
static const pointer_t *find_partner(const viewer_t *viewer, const pointer_t *finger) {
    for (size_t i = 0; i < MAX_POINTERS; ++i) {
        const pointer_t *other = &viewer->session->pointers[i];
        if (other != finger && other->role == POINTER_IDLE && other->id != MOUSE_POINTER) return other;
    }
    return NULL;
}

// What is under each of the two fingers stays under it, as far as it can without turning.
static void pinch(camera_t *camera, const pointer_t *still, const pointer_t *moving, float x, float y) {
    const float before = max_float(hypotf(moving->x - still->x, moving->y - still->y), MIN_PINCH);
    const float after = max_float(hypotf(x - still->x, y - still->y), MIN_PINCH);
    camera_magnify(camera, after / before, (still->x + moving->x) / 2, (still->y + moving->y) / 2);
    camera_pan(camera, (x - moving->x) / 2, (y - moving->y) / 2);
}

static void steer(viewer_t *viewer, const pointer_t *finger, float x, float y) {
    camera_t *camera = &viewer->camera;
    const pointer_t *partner = find_partner(viewer, finger);
    const float right = x - finger->x;
    const float down = y - finger->y;
    if (camera->is_flat && partner)
        pinch(camera, partner, finger, x, y);
    else if (camera->is_flat)
        camera_pan(camera, right, down);
    else if (partner && partner < finger)
        camera_move(camera, vec_scale((vec_t){right, 0, down}, TOUCH_SCALE * METRES_PER_PIXEL));
    else
        camera_look(camera, TOUCH_SCALE * right, TOUCH_SCALE * down);
}

void viewer_take_finger(viewer_t *viewer, const SDL_TouchFingerEvent *finger, float width, float height) {
    const float x = finger->x * width;
    const float y = finger->y * height;
    pointer_t *pointer = pointer_find(viewer, finger->fingerId);
    if (finger->type == SDL_FINGERDOWN && x < viewer->camera.width)
        pointer_press(viewer, finger->fingerId, x, y);
    if (finger->type == SDL_FINGERUP) pointer_release(viewer, finger->fingerId);
    if (finger->type != SDL_FINGERMOTION || !pointer) return;
    if (pointer->role == POINTER_IDLE) steer(viewer, pointer, x, y);
    pointer->x = x;
    pointer->y = y;
}
