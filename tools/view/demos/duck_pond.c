// Switches every duck between float points and true buoyancy. The points are those of the first duck with
// any.
#include "tools/view/demos/demo.h"
#include "tools/view/gui/gui.h"

#include <stdio.h>
#include <string.h>

enum { MAX_POINTS = 64 };

typedef struct game {
    ed3_floats_def floats;
    ed3_vec points[MAX_POINTS];
    enum { AS_IN_THE_FILE, ON_POINTS, ON_VOLUME } mode;
} game_t;

static bool is_duck(const ed3_world *world, ed3_body body) {
    return ed3_body_is_valid(world, body) && ed3_body_get_type(world, body) == ED_DYNAMIC;
}

static const char *start(viewer_t *viewer) {
    const ed_scene *scene = viewer->session->scene;
    const ed3_world *world = ed3_scene_get_world(scene);
    game_t *game = viewer->session->game;
    ed3_floats_def *floats = &game->floats;
    ed3_floats_def_init(floats);
    for (size_t i = 0; i < ed_scene_get_body_count(scene); ++i) {
        if (!ed3_body_get_floats(world, ed3_scene_get_body(scene, i), floats)) continue;
        if (floats->point_count == 0 || floats->point_count > MAX_POINTS) continue;
        floats->points = memcpy(game->points, floats->points, floats->point_count * sizeof *floats->points);
        return NULL;
    }
    return "a body with 1 to 64 float points";
}

static void float_ducks(viewer_t *viewer, bool on_points) {
    const ed_scene *scene = viewer->session->scene;
    ed3_world *world = ed3_scene_get_world(scene);
    game_t *game = viewer->session->game;
    game->mode = on_points ? ON_POINTS : ON_VOLUME;
    for (size_t i = 0; i < ed_scene_get_body_count(scene); ++i)
        if (is_duck(world, ed3_scene_get_body(scene, i)))
            ed3_body_set_floats(world, ed3_scene_get_body(scene, i), on_points ? &game->floats : NULL);
}

static void press_key(viewer_t *viewer, SDL_Keycode key) {
    if (key == SDLK_b) float_ducks(viewer, ((const game_t *)viewer->session->game)->mode != ON_POINTS);
}

static void show(viewer_t *viewer, float seconds) {
    (void)seconds;
    session_t *session = viewer->session;
    const ed3_world *world = ed3_scene_get_world(session->scene);
    size_t counts[2] = {0};
    for (size_t i = 0; i < ed_scene_get_body_count(session->scene); ++i) {
        const ed3_body body = ed3_scene_get_body(session->scene, i);
        if (is_duck(world, body)) ++counts[ed3_body_get_floats(world, body, NULL)];
    }
    (void)snprintf(session->message, sizeof session->message, "%zu on true buoyancy, %zu on float points",
                   counts[0], counts[1]);
}

static void fill_panel(viewer_t *viewer) {
    game_t *game = viewer->session->game;
    if (gui_radio("True buoyancy", game->mode == ON_VOLUME)) float_ducks(viewer, false);
    gui_second_column();
    if (gui_radio("Float points", game->mode == ON_POINTS)) float_ducks(viewer, true);
    if (game->mode != ON_POINTS) return;
    const bool is_stiffer = gui_slider("Stiffness", &game->floats.stiffness, 20, 1000, "%.0f N/m");
    if (gui_checkbox("Push along the duck's own up", &game->floats.along_body_up) || is_stiffer)
        float_ducks(viewer, true);
}

static const char *const keys[] = {"Left button", "Push a duck under", "B", "Float points or true buoyancy",
                                   NULL};

const demo_t duck_pond_demo = {.name = "duck_pond",
                               .dimensions = 3,
                               .keys = keys,
                               .game_size = sizeof(game_t),
                               .start = start,
                               .press_key = press_key,
                               .show = show,
                               .fill_panel = fill_panel};
