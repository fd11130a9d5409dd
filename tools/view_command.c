// eider view: hands over to the program eider-view, so that this one needs no graphics library.
#include "tools/command.h"
#include "tools/shipped.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define USE_RENDER "This draws a picture with no window: eider render SCENE -o out.png\n"

static const char help[] = "eider view [SCENE] [OPTIONS]\n"
                           "  --size WxH         of the window (1280x720)\n"
                           "  --samples S        for each pixel, from 1 to 16; fewer are faster (4)\n"
                           "  --threads T        how many threads to use, from 1 to 64 (1)\n"
                           "  --steps N          how many steps to take first (0)\n"
                           "  --paused           start paused\n"
                           "  --bare             start with no panel and no text\n"
                           "  --frames N         draw N frames of one step each, and stop\n"
                           "  --screenshot FILE  write the last frame as a PNG\n"
                           "  --json             write a line of JSON for each frame\n";

#ifdef EIDER_VIEWER_REMEDY

static exit_status_t view(int count, char **arguments) {
    (void)count;
    (void)arguments;
    fputs("eider: this build has no viewer. For it, " EIDER_VIEWER_REMEDY ", and build again.\n" USE_RENDER,
          stderr);
    return STATUS_FAILED;
}

#else

#define VIEWER "eider-view"

// The arguments lie in main's own list, after the program's name and the command's, and end at a null.
static exit_status_t view(int count, char **arguments) {
    (void)count;
    static char path[PATH_SIZE];
    if (!find_near_program(VIEWER, path)) memcpy(path, VIEWER, sizeof VIEWER); // so the PATH is searched
    arguments[-1] = path;
    execvp(path, &arguments[-1]);
    fprintf(stderr, "eider: cannot start the viewer, %s: %s\n" USE_RENDER, path, strerror(errno));
    return STATUS_FAILED;
}

#endif

const command_t view_command = {"view", "show a scene in a window, and play with it", help, view};
