// The window, with its OpenGL context.
#pragma once

#include "tools/command.h"

#include <SDL.h>

typedef struct window {
    SDL_Window *handle;
    SDL_GLContext context;
} window_t;

// Opens the window, or writes why it cannot. window_close must follow either way.
bool window_open(window_t *window, int width, int height, char *problem, size_t size);
void window_close(window_t *window);

// Writes what has been drawn and not yet shown. It complains if it fails.
exit_status_t window_save_picture(const window_t *window, const char *path);
