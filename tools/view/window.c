#include "tools/view/window.h"

#include "tools/png.h"
#include "tools/view/list.h"

#include <epoxy/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// With no display, SDL falls back on a driver that shows nothing. That is of use only if it was asked for.
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") ||
           (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0);
}

bool window_open(window_t *window, int width, int height, char *problem, size_t size) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_display()) {
        (void)snprintf(problem, size, "there is no display");
        return false;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    window->handle = SDL_CreateWindow("Eider", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                      SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    if (!window->context) {
        (void)snprintf(problem, size, "this display has no OpenGL 3.3 (%s)", SDL_GetError());
        return false;
    }
    SDL_GL_SetSwapInterval(1);
    return true;
}

void window_close(window_t *window) {
    if (window->context) SDL_GL_DeleteContext(window->context);
    if (window->handle) SDL_DestroyWindow(window->handle);
    SDL_Quit();
}

// OpenGL's first row is the bottom one.
exit_status_t window_save_picture(const window_t *window, const char *path) {
    trace_image_t image;
    SDL_GL_GetDrawableSize(window->handle, &image.width, &image.height);
    const size_t row_size = 4 * (size_t)image.width;
    const size_t rows = (size_t)image.height;
    uint8_t *drawn = allocate(rows, row_size);
    image.pixels = allocate(rows, row_size);
    glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, drawn);
    for (size_t row = 0; row < rows; ++row)
        memcpy(image.pixels + row * row_size, drawn + (rows - 1 - row) * row_size, row_size);
    for (size_t alpha = 3; alpha < rows * row_size; alpha += 4)
        image.pixels[alpha] = UINT8_MAX;
    const exit_status_t status = png_write(path, &image);
    free(image.pixels);
    free(drawn);
    return status;
}
