// Walk, and throw a boomerang along the last heading. It collects the triggers that it passes.
#include "math/math.h"
#include "tools/view/demos/demo.h"
#include "tools/view/gui/gui.h"

#include <stdio.h>

#define WALKING_SPEED 4.0F // m/s
#define SPIN 18.0F         // rad/s
#define ARROW_COLOR 0x1B4F80FFU

typedef struct game {
    ed2_body boomerang;
    ed2_boomerang_def def; // its direction is the last heading
    int catches, coins;
} game_t;

static ed2_world *world_of(const viewer_t *viewer) {
    return ed2_scene_get_world(viewer->session->scene);
}

static const char *start(viewer_t *viewer) {
    game_t *game = viewer->session->game;
    ed2_world *world = world_of(viewer);
    ed2_boomerang_def *def = &game->def;
    ed2_boomerang_def_init(def);
    def->thrower = ed2_world_find_body(world, "player");
    def->direction = (ed2_vec){1, 0};
    def->mode = ED_IMPULSE;
    def->speed = 5;
    def->slowing = ED_SLOW_BY_PULSES;
    def->return_speed = 8;
    def->disable_when_caught = true;
    game->boomerang = ed2_world_find_body(world, "boomerang");
    const bool can_play = def->thrower.id && ed2_body_get_type(world, def->thrower) != ED_STATIC &&
                          game->boomerang.id && ed2_body_get_type(world, game->boomerang) == ED_DYNAMIC;
    return can_play ? NULL : "a moving body named \"player\" and a dynamic one named \"boomerang\"";
}

static void before_step(viewer_t *viewer) {
    game_t *game = viewer->session->game;
    const vec_t none = {0};
    const vec_t way =
        viewer->is_looking ? none : vec_normalize_or((vec_t){viewer->keys.x, viewer->keys.z, 0}, none);
    if (vec_length_sq(way) > 0) game->def.direction = (ed2_vec){way.x, way.y};
    ed2_body_set_velocity(world_of(viewer), game->def.thrower,
                          (ed2_vec){way.x * WALKING_SPEED, way.y * WALKING_SPEED});
}

static void after_step(viewer_t *viewer) {
    game_t *game = viewer->session->game;
    ed2_world *world = world_of(viewer);
    size_t count = 0;
    const ed2_boomerang_event *events = ed2_world_get_boomerang_events(world, &count);
    for (size_t i = 0; i < count; ++i) {
        game->catches += events[i].type == ED_BOOMERANG_CATCH;
        if (events[i].type != ED_BOOMERANG_PASS || !ed2_body_is_enabled(world, events[i].other.body))
            continue;
        ed2_body_set_enabled(world, events[i].other.body, false);
        ++game->coins;
    }
}

static void throw_if_ready(viewer_t *viewer) {
    const game_t *game = viewer->session->game;
    ed2_world *world = world_of(viewer);
    if (ed2_boomerang_get_phase(world, game->boomerang) == ED_BOOMERANG_READY &&
        ed2_boomerang_throw(world, game->boomerang, &game->def) == ED_OK)
        ed2_body_set_angular_velocity(world, game->boomerang, SPIN);
}

static void press_key(viewer_t *viewer, SDL_Keycode key) {
    if (key == SDLK_SPACE) throw_if_ready(viewer);
}

static vec_t player_from(const viewer_t *viewer, point_t origin) {
    const game_t *game = viewer->session->game;
    const ed2_point at =
        ed2_body_get_interpolated_pose(world_of(viewer), game->def.thrower, viewer->session->blend).position;
    return point_sub((point_t){at.x, at.y, 0}, origin);
}

// A press throws too, for a screen with no keys.
static bool press(viewer_t *viewer, pointer_t *pointer) {
    game_t *game = viewer->session->game;
    const vec_t back = player_from(viewer, camera_point_at(&viewer->camera, pointer->x, pointer->y, 0));
    const vec_t way = vec_normalize_or((vec_t){-back.x, -back.y, 0}, vec_axis(0));
    game->def.direction = (ed2_vec){way.x, way.y};
    throw_if_ready(viewer);
    return true;
}

static void show(viewer_t *viewer, float seconds) {
    (void)seconds;
    static const char *const phases[] = {[ED_BOOMERANG_READY] = "Ready",
                                         [ED_BOOMERANG_OUTBOUND] = "Flying",
                                         [ED_BOOMERANG_RETURNING] = "Returning"};
    session_t *session = viewer->session;
    const game_t *game = session->game;
    (void)snprintf(session->message, sizeof session->message, "%s.  Catches: %d.  Coins: %d",
                   phases[ed2_boomerang_get_phase(world_of(viewer), game->boomerang)], game->catches,
                   game->coins);

    static const float arrow[][2] = {{0.38F, 0}, {-0.22F, 0.25F}, {-0.08F, 0},
                                     {0.38F, 0}, {-0.08F, 0},     {-0.22F, -0.25F}};
    const vec_t ahead = {game->def.direction.x, game->def.direction.y, 0};
    const vec_t left = {-ahead.y, ahead.x, 0};
    const vec_t center = player_from(viewer, viewer->camera.target);
    for (size_t i = 0; i < COUNT_OF(arrow); ++i)
        sketch_add(&viewer->sketch.triangles,
                   vec_add_scaled(vec_add_scaled(center, ahead, arrow[i][0]), left, arrow[i][1]),
                   ARROW_COLOR);
}

static void fill_panel(viewer_t *viewer) {
    ed2_boomerang_def *def = &((game_t *)viewer->session->game)->def;
    gui_slider("Throw", &def->speed, 1, 15, "%.1f N s");
    gui_slider("Each pulse", &def->pulse, 1, 10, "%.1f N s");
    gui_slider("Return", &def->return_speed, 5, 20, "%.1f m/s");
}

static const char *const keys[] = {"W A S D, arrows", "Walk",           "Space", "Throw",
                                   "Left button",     "Throw that way", NULL};

const demo_t boomerang_demo = {.name = "boomerang",
                               .dimensions = 2,
                               .keys = keys,
                               .game_size = sizeof(game_t),
                               .replaces_actions = true,
                               .start = start,
                               .before_step = before_step,
                               .after_step = after_step,
                               .press = press,
                               .press_key = press_key,
                               .show = show,
                               .fill_panel = fill_panel};
