// What is written over the scene: its title, the keys, the demo's message, errors and the inset.
#include "math/math.h"
#include "tools/view/demos/demo.h"
#include "tools/view/gui/gui.h"
#include "tools/view/gui/panel.h"

#define MARGIN 12.0F
#define TITLE_WIDTH 420.0F
#define KEY_INDENT 130.0F
#define INSET_SIDE 200.0F
#define SHADE 0x111821D8U
#define ERROR_COLOR 0xA8232BF2U

static const char *const deep_keys[] = {"Right button", "Look, and fly with W A S D Q E", "Middle, wheel",
                                        "Pan, zoom", NULL};
static const char *const flat_keys[] = {"Right, wheel", "Pan, zoom", NULL};
static const char *const common_keys[] = {
    "P, N, Backspace", "Pause, step, step back",        "R, C", "Restart, camera",
    "Tab, T, H",       "Panel, ray tracer, these keys", NULL};

static void show_title(const viewer_t *viewer) {
    const session_t *session = viewer->session;
    gui_begin_overlay("Title", MARGIN, MARGIN, 0, 0,
                      min_float(TITLE_WIDTH, viewer->camera.width - 3 * MARGIN), SHADE);
    gui_text(GUI_HEADING, "%s%s", session->title, viewer->is_paused ? " (paused)" : "");
    if (session->view.description) gui_text(GUI_QUIET, "%s", session->view.description);
    if (*session->message) gui_text(GUI_PLAIN, "%s", session->message);
    gui_end();
}

static void list_keys(const char *const *keys) {
    for (; keys && *keys; keys += 2)
        gui_pair(keys[0], KEY_INDENT, "%s", keys[1]);
}

// A demo that has keys says for itself what the left button does.
static void show_keys(const viewer_t *viewer) {
    static const char *const dragging_keys[] = {"Left button", "Drag a body", NULL};
    const demo_t *demo = viewer->session->demo;
    gui_begin_overlay("Keys", MARGIN, viewer->camera.height - MARGIN, 0, 1, -1, SHADE);
    list_keys(demo->keys ? demo->keys : dragging_keys);
    list_keys(viewer->camera.is_flat ? flat_keys : deep_keys);
    list_keys(common_keys);
    gui_end();
}

static void show_error(const viewer_t *viewer) {
    const camera_t *camera = &viewer->camera;
    gui_begin_overlay("Error", camera->width / 2, camera->height / 4, 0.5F, 0.5F, 0.8F * camera->width,
                      ERROR_COLOR);
    gui_text(GUI_PLAIN, "%s", viewer->error);
    gui_text(GUI_PLAIN, "Esc hides this.");
    gui_end();
}

void overlays_show(const viewer_t *viewer, unsigned inset) {
    if (viewer->shows_keys) {
        show_title(viewer);
        show_keys(viewer);
    }
    if (inset) {
        gui_begin_overlay("Inset", viewer->camera.width - MARGIN, MARGIN, 1, 0, -1, SHADE);
        gui_image(inset, INSET_SIDE);
        gui_text(GUI_QUIET, "Ray-traced by queries");
        gui_end();
    }
    if (*viewer->error) show_error(viewer);
}
