// The passes of a frame, in order.
#include "tools/view/draw/renderer.h"

#include "tools/view/draw/draw.h"

#include <stdlib.h>

renderer_t *renderer_create(int samples, char *problem, size_t size) {
    renderer_t *renderer = allocate(1, sizeof *renderer);
    if (!programs_build(renderer->programs, problem, size)) {
        free(renderer);
        return NULL;
    }
    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    renderer->samples = samples < most ? samples : most;
    glGenBuffers(1, &renderer->frame_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->frame_buffer);
    glGenVertexArrays(1, &renderer->empty_layout);
    glGenTextures(1, &renderer->inset);
    shadow_map_create(renderer);
    strokes_create(renderer);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    return renderer;
}

void renderer_destroy(renderer_t *renderer) {
    if (renderer) free(renderer->models.items);
    free(renderer);
}

// What is nearer the sun than the map reaches is flattened onto it, and so still casts its shadow.
static void draw_shadows(renderer_t *renderer, const models_t *models) {
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_target);
    glViewport(0, 0, SHADOW_MAP_SIDE, SHADOW_MAP_SIDE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_CULL_FACE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 2);
    bodies_draw(renderer, models, PROGRAM_SHADOW, LAYER_SOLID);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_DEPTH_TEST);
}

static void draw_sky(renderer_t *renderer) {
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->targets.sampled);
    glViewport(0, 0, renderer->targets.width, renderer->targets.height);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(renderer->programs[PROGRAM_SKY]);
    glBindVertexArray(renderer->empty_layout);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    ++renderer->draw_calls;
}

static void draw_waters(renderer_t *renderer, const viewer_t *viewer, const draw_view_t *view,
                        const frame_t *frame) {
    water_facts_t water;
    for (size_t i = 0; i < ed_scene_get_water_count(view->scene); ++i)
        if (viewer->session->stage.world->get_water(view, i, &water))
            (viewer->camera.is_flat ? water_draw_flat : water_draw)(renderer, &water, frame);
}

static void draw_flat(renderer_t *renderer, const viewer_t *viewer, const draw_view_t *view,
                      const frame_t *frame) {
    draw_sky(renderer);
    glEnable(GL_BLEND);
    bodies_draw(renderer, &viewer->session->models, PROGRAM_FLAT_BODY, LAYER_SEE_THROUGH);
    bodies_draw(renderer, &viewer->session->models, PROGRAM_FLAT_BODY, LAYER_SOLID);
    draw_waters(renderer, viewer, view, frame);
}

static void draw_deep(renderer_t *renderer, const viewer_t *viewer, const draw_view_t *view,
                      const frame_t *frame) {
    const models_t *models = &viewer->session->models;
    draw_shadows(renderer, models);
    draw_sky(renderer);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    bodies_draw(renderer, models, PROGRAM_BODY, LAYER_SOLID);
    glDisable(GL_CULL_FACE);
    if (ed_scene_get_water_count(view->scene) > 0)
        targets_resolve(&renderer->targets, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_waters(renderer, viewer, view, frame);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    glEnable(GL_CULL_FACE);
    bodies_draw(renderer, models, PROGRAM_BODY, LAYER_SEE_THROUGH);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_TRUE);
}

static void collect(viewer_t *viewer, draw_view_t view) {
    session_t *session = viewer->session;
    models_clear_instances(&session->models);
    if (viewer->shows_bodies) session->stage.drawing->place_shapes(&view, &session->models);
    if (!viewer->camera.is_flat) view.range = 50 + 4 * viewer->camera.distance;
    if (viewer->switches) session->stage.drawing->sketch_world(&view, viewer->switches, &viewer->sketch);
}

int renderer_draw(renderer_t *renderer, viewer_t *viewer, int width, int height) {
    const session_t *session = viewer->session;
    const frame_t frame = frame_for(viewer, width, height);
    const draw_view_t view = {session->scene, viewer->camera.target, frame.far, session->blend,
                              session->picked};
    collect(viewer, view);
    renderer->draw_calls = 0;
    targets_resize(&renderer->targets, width, height, renderer->samples);
    bodies_upload(renderer, viewer);
    glBindBuffer(GL_UNIFORM_BUFFER, renderer->frame_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof frame, &frame, GL_STREAM_DRAW);

    (viewer->camera.is_flat ? draw_flat : draw_deep)(renderer, viewer, &view, &frame);
    strokes_draw(renderer, &viewer->sketch, viewer->camera.is_flat);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);

    targets_resolve(&renderer->targets, GL_COLOR_BUFFER_BIT);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->targets.resolved);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return renderer->draw_calls;
}
