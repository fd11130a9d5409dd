// Draws the viewer's scene with OpenGL 3.3, whose context must be current.
#pragma once

#include "tools/view/viewer.h"

typedef struct renderer renderer_t;

// `samples` is for each pixel, at most. On failure it returns null, and writes the cause.
renderer_t *renderer_create(int samples, char *problem, size_t size);

// OpenGL's objects go with their context.
void renderer_destroy(renderer_t *renderer);

// Fills this many pixels at the window's left, and returns how many draw calls that took.
int renderer_draw(renderer_t *renderer, viewer_t *viewer, int width, int height);

// Ray-traces the inset, and returns its texture.
unsigned renderer_trace_inset(renderer_t *renderer, viewer_t *viewer);
