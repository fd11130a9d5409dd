// eider-view, which `eider view` hands over to. Its help is in tools/view_command.c.
#include "tools/options.h"
#include "tools/png.h"
#include "tools/view/gui/gui.h"
#include "tools/view/loop.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_COUNT = 1000000000, MAX_SAMPLES = 16 };

typedef struct request {
    const char *scene;
    int width, height;
    uint64_t steps, threads, samples;
    bool paused, bare;
    loop_options_t loop;
} request_t;

static exit_status_t read_request(int count, char **arguments, request_t *request) {
    const char *size = "1280x720";
    *request = (request_t){.threads = 1, .samples = 4};
    const option_t options[] = {
        {"--size", .text = &size},
        {"--samples", .number = &request->samples, .low = 1, .high = MAX_SAMPLES},
        {"--threads", .number = &request->threads, .low = 1, .high = ED_MAX_THREADS},
        {"--steps", .number = &request->steps, .low = 0, .high = MAX_COUNT},
        {"--paused", .flag = &request->paused},
        {"--bare", .flag = &request->bare},
        {"--frames", .number = &request->loop.frames, .low = 1, .high = MAX_COUNT},
        {"--screenshot", .text = &request->loop.screenshot},
        {"--json", .flag = &request->loop.json},
    };
    exit_status_t status = read_arguments(count, arguments, options, COUNT_OF(options), &request->scene);
    if (status == STATUS_DONE) status = read_picture_size(size, &request->width, &request->height);
    return status == STATUS_DONE && request->loop.screenshot ? png_check_path(request->loop.screenshot)
                                                             : status;
}

static exit_status_t open_scene(viewer_t *viewer, const request_t *request) {
    char first_scene[PATH_SIZE];
    if (!request->scene && !find_demo_scene(FIRST_DEMO, first_scene))
        return complain_of_usage("the scenes that come with Eider were not found, so a scene file is needed");
    const char *path = request->scene ? request->scene : first_scene;
    viewer->threads = (int)request->threads;
    viewer->tracing = trace_default_options(TRACE_REFERENCE);
    viewer->is_paused = request->paused;
    viewer->shows_panel = viewer->shows_keys = !request->bare;
    viewer->shows_bodies = true;
    lay_out(viewer, request->width, request->height);

    ed_error error = {.status = viewer_open(viewer, path)};
    if (error.status != ED_OK) {
        SDL_strlcpy(error.message, viewer->error, sizeof error.message);
        return complain(&error);
    }
    print_warnings(viewer->session->scene);
    if (request->bare) viewer->shows_inset = false;
    catalog_scan(&viewer->catalog, path);
    return STATUS_DONE;
}

static exit_status_t show_scene(viewer_t *viewer, const request_t *request) {
    char problem[512];
    window_t window = {0};
    renderer_t *renderer = window_open(&window, request->width, request->height, problem, sizeof problem)
                               ? renderer_create((int)request->samples, problem, sizeof problem)
                               : NULL;
    exit_status_t status = STATUS_FAILED;
    if (renderer) {
        for (uint64_t step = 0; step < request->steps && !SDL_QuitRequested(); ++step) {
            viewer_step(viewer);
            viewer_follow(viewer, viewer->session->stepper.time_step);
        }
        gui_open(window.handle, window.context);
        status = run_loop(viewer, &window, renderer, &request->loop);
        gui_close();
    } else {
        fprintf(stderr,
                "eider: cannot open the viewer: %s.\nThis draws a picture with no window: eider render %s -o "
                "out.png\n",
                problem, request->scene ? request->scene : "SCENE");
    }
    renderer_destroy(renderer);
    window_close(&window);
    return status;
}

int main(int argc, char **argv) {
    (void)signal(SIGPIPE, SIG_IGN);
    static viewer_t viewer;
    request_t request;
    exit_status_t status = read_request(argc - 1, argv + 1, &request);
    if (status == STATUS_DONE) status = open_scene(&viewer, &request);
    if (status == STATUS_DONE) status = show_scene(&viewer, &request);
    viewer_release(&viewer);
    return (int)status;
}
