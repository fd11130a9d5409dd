#include "tools/view/loop.h"

#include "io/clock.h"
#include "tools/view/demos/demo.h"
#include "tools/view/gui/gui.h"
#include "tools/view/gui/panel.h"

#include <math.h>
#include <stdio.h>

#define LONGEST_FRAME 0.25 // s; a stall beyond it is not made up for
#define SHORTEST_FRAME (1.0 / 250)
#define NEW_FRAME_SHARE 0.1F

enum { REHEARSALS = 2 };

static bool has_panel(const viewer_t *viewer, int width) {
    return viewer->shows_panel && (float)width > 1.5F * PANEL_WIDTH;
}

void lay_out(viewer_t *viewer, int width, int height) {
    viewer->camera.width = (float)SDL_max(width, 1) - (has_panel(viewer, width) ? PANEL_WIDTH : 0);
    viewer->camera.height = (float)SDL_max(height, 1);
}

static void take_input(viewer_t *viewer, const window_t *window, float seconds) {
    static const uint8_t no_keys[SDL_NUM_SCANCODES];
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window->handle, &width, &height);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        gui_take_event(&event);
        if (event.type == SDL_FINGERDOWN || event.type == SDL_FINGERMOTION || event.type == SDL_FINGERUP)
            viewer_take_finger(viewer, &event.tfinger, (float)width, (float)height);
        else if (event.type != SDL_KEYDOWN || !gui_is_typing())
            viewer_take_event(viewer, &event);
    }
    viewer_take_held_keys(viewer, gui_is_typing() ? no_keys : SDL_GetKeyboardState(NULL), seconds);
}

static void play(viewer_t *viewer, float seconds, bool is_real_time) {
    viewer_reload_if_changed(viewer);
    pointers_pull(viewer);
    if (is_real_time)
        viewer_advance(viewer, seconds);
    else if (!viewer->is_paused)
        viewer_step(viewer);
    viewer_follow(viewer, seconds);
    pointers_pull(viewer);
}

// The panel comes first, since it may change the scene.
static void draw(viewer_t *viewer, const window_t *window, renderer_t *renderer, float seconds) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window->handle, &width, &height);
    lay_out(viewer, width, height);
    gui_begin_frame();
    if (has_panel(viewer, width)) panel_show(viewer);

    sketch_clear(&viewer->sketch);
    if (viewer->session->demo->show) viewer->session->demo->show(viewer, seconds);
    viewer_sketch_trail(viewer);
    pointers_sketch(viewer);
    overlays_show(viewer, viewer->shows_inset ? renderer_trace_inset(renderer, viewer) : 0);

    const float share = viewer->camera.width / (float)SDL_max(width, 1);
    SDL_GL_GetDrawableSize(window->handle, &width, &height);
    viewer->draw_calls =
        renderer_draw(renderer, viewer, SDL_max((int)lrintf(share * (float)width), 1), SDL_max(height, 1));
    gui_end_frame();
}

// Dear ImGui shows a window only once it has measured it.
static void rehearse(viewer_t *viewer) {
    for (int i = 0; i < REHEARSALS; ++i) {
        gui_begin_frame();
        if (viewer->shows_panel) panel_show(viewer);
        if (viewer->session->demo->show) viewer->session->demo->show(viewer, 0);
        overlays_show(viewer, viewer->shows_inset);
        gui_skip_frame();
    }
}

// Not every driver waits for the screen, and a hidden window never does.
static float wait_for_frame(double *start) {
    if (clock_seconds() - *start < SHORTEST_FRAME) SDL_Delay((Uint32)(1000 * SHORTEST_FRAME));
    const double before = *start;
    *start = clock_seconds();
    return (float)fmin(*start - before, LONGEST_FRAME);
}

exit_status_t run_loop(viewer_t *viewer, const window_t *window, renderer_t *renderer,
                       const loop_options_t *options) {
    uint64_t lines_told = 0;
    rehearse(viewer);
    double start = clock_seconds();
    for (uint64_t frame = 1;; ++frame) {
        const float elapsed = wait_for_frame(&start);
        const float seconds = options->frames ? viewer->session->stepper.time_step : elapsed;
        viewer->frame_seconds += NEW_FRAME_SHARE * (elapsed - viewer->frame_seconds);
        take_input(viewer, window, seconds);
        play(viewer, seconds, options->frames == 0);
        draw(viewer, window, renderer, seconds);
        if (options->json) viewer_print_status(viewer, frame, &lines_told);
        if (ferror(stdout)) {
            fputs("eider: cannot write to standard output\n", stderr);
            return STATUS_FAILED;
        }
        if (viewer->is_closing || frame == options->frames)
            return options->screenshot ? window_save_picture(window, options->screenshot) : STATUS_DONE;
        SDL_GL_SwapWindow(window->handle);
    }
}
