// What a press of the mouse's left button or of a finger does to the scene.
#include "math/math.h"
#include "tools/view/demos/demo.h"

#define TETHER_COLOR 0xFFFFFFFFU

pointer_t *pointer_find(viewer_t *viewer, int64_t id) {
    for (size_t i = 0; i < MAX_POINTERS; ++i) {
        pointer_t *pointer = &viewer->session->pointers[i];
        if (pointer->role != POINTER_UP && pointer->id == id) return pointer;
    }
    return NULL;
}

static void try_to_grab(viewer_t *viewer, pointer_t *pointer) {
    session_t *session = viewer->session;
    const body_calls_t *calls = session->stage.body;
    const uint64_t body =
        calls->pick(session->scene, &viewer->camera, pointer->x, pointer->y, &pointer->held);
    if (body != session->picked) session->picked_before = body ? session->picked : 0;
    session->picked = body;
    if (!body) return;
    pointer->depth = camera_depth_of(&viewer->camera, pointer->held);
    pointer->grab = calls->grab(session->scene, body, pointer->held);
    if (pointer->grab) pointer->role = POINTER_GRABBING;
}

void pointer_press(viewer_t *viewer, int64_t id, float x, float y) {
    session_t *session = viewer->session;
    pointer_release(viewer, id);
    for (size_t i = 0; i < MAX_POINTERS; ++i) {
        pointer_t *pointer = &session->pointers[i];
        if (pointer->role != POINTER_UP) continue;
        *pointer = (pointer_t){.role = POINTER_IDLE, .id = id, .x = x, .y = y};
        if (session->demo->press && session->demo->press(viewer, pointer))
            pointer->role = POINTER_PLAYING;
        else
            try_to_grab(viewer, pointer);
        return;
    }
}

static point_t target_of(const viewer_t *viewer, const pointer_t *pointer) {
    return camera_point_at(&viewer->camera, pointer->x, pointer->y, pointer->depth);
}

static void pull(viewer_t *viewer, pointer_t *pointer) {
    session_t *session = viewer->session;
    if (pointer->role == POINTER_PLAYING && session->demo->drag) session->demo->drag(viewer, pointer);
    if (pointer->role == POINTER_GRABBING &&
        !session->stage.body->drag(session->scene, pointer->grab, target_of(viewer, pointer), &pointer->held))
        pointer->role = POINTER_IDLE;
}

void pointer_release(viewer_t *viewer, int64_t id) {
    pointer_t *pointer = pointer_find(viewer, id);
    if (!pointer) return;
    pull(viewer, pointer);
    if (pointer->role == POINTER_GRABBING)
        viewer->session->stage.body->release(viewer->session->scene, pointer->grab);
    pointer->role = POINTER_UP;
}

void pointers_pull(viewer_t *viewer) {
    for (size_t i = 0; i < MAX_POINTERS; ++i)
        pull(viewer, &viewer->session->pointers[i]);
}

void pointers_sketch(viewer_t *viewer) {
    for (size_t i = 0; i < MAX_POINTERS; ++i) {
        const pointer_t *pointer = &viewer->session->pointers[i];
        if (pointer->role != POINTER_GRABBING) continue;
        const vec_t held = point_sub(pointer->held, viewer->camera.target);
        sketch_line(&viewer->sketch, held, point_sub(target_of(viewer, pointer), viewer->camera.target),
                    TETHER_COLOR);
        sketch_add(&viewer->sketch.points, held, TETHER_COLOR);
    }
}

bool pointers_are_grabbing(const viewer_t *viewer) {
    for (size_t i = 0; i < MAX_POINTERS; ++i)
        if (viewer->session->pointers[i].role == POINTER_GRABBING) return true;
    return false;
}
