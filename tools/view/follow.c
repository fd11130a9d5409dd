// Starts the camera where the scene asks, and keeps it with the body that it follows.
#include "math/math.h"
#include "tools/view/viewer.h"

#define LEASH 0.15F        // of the screen's height: how far the body may stray
#define CATCH_UP_RATE 1.0F // 1/s
#define TRAIL_SPEED 4.5F   // m/s; a body that is slower leaves no trail
#define TRAIL_COLOR 0xFFFFFF00U

static bool get_followed(const viewer_t *viewer, body_facts_t *facts) {
    const session_t *session = viewer->session;
    return session->stage.body->get_facts(session->scene, session->followed, session->blend, facts);
}

void viewer_reset_camera(viewer_t *viewer) {
    const session_t *session = viewer->session;
    const ed_scene_view *view = &session->view;
    camera_t *camera = &viewer->camera;
    const trace_camera_t aim = view->has_camera
                                   ? (trace_camera_t){{view->eye.x, view->eye.y, view->eye.z},
                                                      {view->target.x, view->target.y, view->target.z},
                                                      view->field_of_view,
                                                      view->view_height}
                                   : trace_frame_scene(session->scene, camera->width / camera->height);
    camera->is_flat = ed_scene_get_dimensions(session->scene) == 2;
    camera_aim(camera, &aim);
    viewer->anchor = session->followed_start;
}

// A dragged body follows the camera, so the camera must not follow it too.
void viewer_follow(viewer_t *viewer, float seconds) {
    body_facts_t body;
    if (!get_followed(viewer, &body) || pointers_are_grabbing(viewer)) return;
    const vec_t gap = point_sub(body.center, viewer->anchor);
    const float leash = LEASH * camera_span(&viewer->camera);
    const float kept = min_float(expf(-CATCH_UP_RATE * seconds), leash / max_float(vec_length(gap), leash));
    viewer->anchor = point_add(viewer->anchor, vec_scale(gap, 1 - kept));
    viewer->camera.target = point_add(viewer->camera.target, vec_scale(gap, 1 - kept));
}

void viewer_extend_trail(viewer_t *viewer) {
    session_t *session = viewer->session;
    body_facts_t body;
    if (get_followed(viewer, &body) && vec_length(body.velocity) > TRAIL_SPEED)
        session->trail[session->trail_count++ % TRAIL_LENGTH] = body.center;
}

void viewer_sketch_trail(viewer_t *viewer) {
    const session_t *session = viewer->session;
    const point_t origin = viewer->camera.target;
    // The newest place is left out, since the body is drawn a little before it.
    for (size_t age = 2; age < TRAIL_LENGTH && age < session->trail_count; ++age) {
        const size_t newer = session->trail_count - age;
        sketch_line(&viewer->sketch, point_sub(session->trail[newer % TRAIL_LENGTH], origin),
                    point_sub(session->trail[(newer - 1) % TRAIL_LENGTH], origin),
                    TRAIL_COLOR | (uint32_t)(255 - 255 * age / TRAIL_LENGTH));
    }
}
