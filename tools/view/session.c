// Loads scenes, and loads the open one again when its file changes.
#include "tools/view/demos/demo.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void viewer_report(viewer_t *viewer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsnprintf(viewer->error, sizeof viewer->error, format, values);
    va_end(values);
}

static void hear_engine(void *viewer, const ed_error *error) {
    viewer_report(viewer, "%s", error->message);
}

static session_t *create_session(ed_scene *scene, const char *path) {
    session_t *session = allocate(1, sizeof *session);
    session->scene = scene;
    session->stage = stage_for(scene);
    session->view = ed_scene_get_view(scene);
    session->stepper = ed_stepper_make(ed_scene_get_time_step(scene));
    session->blend = 1;
    if (session->view.title)
        SDL_utf8strlcpy(session->title, session->view.title, sizeof session->title);
    else
        title_from_path(path, session->title);
    if (session->view.follow) session->followed = session->stage.body->find(scene, session->view.follow);
    body_facts_t followed;
    if (session->stage.body->get_facts(scene, session->followed, 1, &followed))
        session->followed_start = followed.center;
    session->wave_scales = allocate(ed_scene_get_water_count(scene), sizeof *session->wave_scales);
    for (size_t i = 0; i < ed_scene_get_water_count(scene); ++i)
        session->wave_scales[i] = (wave_scale_t){1, 1, 1};
    return session;
}

static void destroy_session(session_t *session) {
    if (!session) return;
    history_release(session);
    models_release(&session->models);
    ed_scene_destroy(session->scene);
    free(session->wave_scales);
    free(session->game);
    free(session);
}

static bool is_same_point(ed3_point a, ed3_point b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool have_same_camera(const session_t *first, const session_t *second) {
    const ed_scene_view *a = &first->view;
    const ed_scene_view *b = &second->view;
    return first->stage.world == second->stage.world && is_same_point(a->eye, b->eye) &&
           is_same_point(a->target, b->target) && a->field_of_view == b->field_of_view &&
           a->view_height == b->view_height && first->followed == second->followed;
}

// Returns a file's status, or all zeros if there is no such file.
static struct stat stamp_of(const char *path) {
    struct stat stamp;
    return stat(path, &stamp) == 0 ? stamp : (struct stat){0};
}

// Loading the same file again keeps the user's camera, unless the file now asks for another.
ed_status viewer_open(viewer_t *viewer, const char *path) {
    const bool is_again = viewer->session && strcmp(path, viewer->path) == 0;
    const struct stat stamp = stamp_of(path);
    if (is_again) viewer->stamp = stamp;
    ed_scene_def def;
    ed_scene_def_init(&def);
    def.thread_count = viewer->threads;
    def.diagnostic = hear_engine;
    def.diagnostic_context = viewer;
    ed_error error;
    ed_scene *scene = ed_scene_load(path, &def, &error);
    viewer_report(viewer, "%s", error.message);
    if (!scene) return error.status;

    session_t *session = create_session(scene, path);
    const bool keeps_camera = is_again && have_same_camera(viewer->session, session);
    destroy_session(viewer->session);
    viewer->session = session;
    viewer->stamp = stamp;
    ++viewer->load_count;
    if (!is_again) (void)snprintf(viewer->path, sizeof viewer->path, "%s", path);
    event_log_write(&viewer->event_log, "Loaded %s", session->title);
    for (size_t i = 0; i < ed_scene_get_warning_count(scene); ++i)
        event_log_write(&viewer->event_log, "Warning: %s", ed_scene_get_warning(scene, i));
    if (!keeps_camera) viewer_reset_camera(viewer);
    demo_start(viewer);
    history_record(session);
    if (!is_again) viewer->shows_inset = session->demo->shows_inset;
    return ED_OK;
}

void viewer_restart(viewer_t *viewer) {
    (void)viewer_open(viewer, viewer->path);
}

void viewer_reload_if_changed(viewer_t *viewer) {
    const struct stat now = stamp_of(viewer->path);
    const struct stat *then = &viewer->stamp;
    if (now.st_ino != then->st_ino || now.st_size != then->st_size ||
        now.st_mtim.tv_sec != then->st_mtim.tv_sec || now.st_mtim.tv_nsec != then->st_mtim.tv_nsec)
        viewer_restart(viewer);
}

void viewer_release(viewer_t *viewer) {
    destroy_session(viewer->session);
    catalog_release(&viewer->catalog);
    sketch_release(&viewer->sketch);
}
