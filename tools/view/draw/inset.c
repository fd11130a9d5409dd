// The ray-traced inset: the collision world, as the engine's queries see it from the camera.
#include "tools/view/draw/draw.h"
#include "tools/view/draw/renderer.h"

enum { INSET_SIDE = 100 };

#define INSET_FIELD_OF_VIEW 0.9272952F // 2 atan(1/2)

unsigned renderer_trace_inset(renderer_t *renderer, viewer_t *viewer) {
    uint8_t pixels[INSET_SIDE * INSET_SIDE * 4] = {0};
    const ed3_point eye = camera_eye(&viewer->camera);
    const ed3_point target = viewer->camera.target;
    const trace_camera_t camera = {{eye.x, eye.y, eye.z},
                                   {target.x, target.y, target.z},
                                   INSET_FIELD_OF_VIEW,
                                   viewer->camera.view_height};
    const trace_image_t image = {pixels, INSET_SIDE, INSET_SIDE};
    ed_error error;
    if (trace_scene(viewer->session->scene, &camera, &viewer->tracing, &image, &error) != ED_OK)
        viewer_report(viewer, "%s", error.message);
    glBindTexture(GL_TEXTURE_2D, renderer->inset);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, INSET_SIDE, INSET_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return renderer->inset;
}
