// Runs the viewer in its window, frame by frame.
#pragma once

#include "tools/view/draw/renderer.h"
#include "tools/view/window.h"

typedef struct loop_options {
    uint64_t frames;        // each takes one step; with 0 it keeps real time until the window is closed
    const char *screenshot; // of the last frame, or null
    bool json;
} loop_options_t;

// Gives the camera the part of a window of this size that the panel leaves.
void lay_out(viewer_t *viewer, int width, int height);

exit_status_t run_loop(viewer_t *viewer, const window_t *window, renderer_t *renderer,
                       const loop_options_t *options);
