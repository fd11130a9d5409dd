// Steer a character through a 2D level or a 3D course. It collects the coins, and is timed to the goal.
#include "math/math.h"
#include "tools/view/demos/demo.h"
#include "tools/view/gui/gui.h"

#include <stdio.h>
#include <string.h>

// A jump still counts this long after the ground has gone, or before it has come.
#define GRACE 0.1F // s

#define LACK "a character named \"player\""

typedef struct game {
    uint64_t player;
    float speed, jump_speed;
    float coyote_time_left, press_left; // of the grace
    float time;
    int coins;
    bool has_finished;
} game_t;

static const char *start_with(viewer_t *viewer, uint64_t player) {
    *(game_t *)viewer->session->game = (game_t){.player = player, .speed = 5, .jump_speed = 8};
    return NULL;
}

static vec_t held_keys(const viewer_t *viewer) {
    return viewer->is_looking ? vec_splat(0) : viewer->keys;
}

// Counts one step, and returns whether to jump in it.
static bool takes_off(viewer_t *viewer, bool is_grounded) {
    game_t *game = viewer->session->game;
    const float time_step = ed_scene_get_time_step(viewer->session->scene);
    if (!game->has_finished) game->time += time_step;
    if (is_grounded) game->coyote_time_left = GRACE;
    const bool jumps = game->coyote_time_left > 0 && game->press_left > 0;
    game->coyote_time_left = jumps ? 0 : game->coyote_time_left - time_step;
    game->press_left = jumps ? 0 : game->press_left - time_step;
    return jumps;
}

// Returns whether the trigger is used up.
static bool reach(game_t *game, const char *name, const char *tag) {
    const bool is_coin = strcmp(tag, "Coin") == 0;
    game->coins += is_coin;
    game->has_finished |= strcmp(name, "goal") == 0;
    return is_coin;
}

static void press_key(viewer_t *viewer, SDL_Keycode key) {
    if (key == SDLK_SPACE) ((game_t *)viewer->session->game)->press_left = GRACE;
}

static void show(viewer_t *viewer, float seconds) {
    (void)seconds;
    session_t *session = viewer->session;
    const game_t *game = session->game;
    (void)snprintf(session->message, sizeof session->message, "%s %.1f s.  Coins: %d",
                   game->has_finished ? "Finished in" : "Time:", (double)game->time, game->coins);
}

static void fill_panel(viewer_t *viewer) {
    game_t *game = viewer->session->game;
    gui_slider("Run", &game->speed, 1, 15, "%.1f m/s");
    gui_slider("Jump", &game->jump_speed, 2, 15, "%.1f m/s");
}

// ---- 2D

static const char *start_2d(viewer_t *viewer) {
    const ed2_world *world = ed2_scene_get_world(viewer->session->scene);
    const ed2_body player = ed2_world_find_body(world, "player");
    return player.id && ed2_body_get_character(world, player, NULL) ? start_with(viewer, player.id) : LACK;
}

static void steer_2d(viewer_t *viewer) {
    const game_t *game = viewer->session->game;
    ed2_world *world = ed2_scene_get_world(viewer->session->scene);
    const ed2_body player = {game->player};
    const vec_t keys = held_keys(viewer);
    const ed2_character_state state = ed2_character_get_state(world, player);
    const float speed = state.is_crouching || state.is_swimming ? game->speed / 2 : game->speed;
    ed2_character_move(world, player, (ed2_vec){keys.x * speed, keys.z * speed});
    ed2_character_crouch(world, player, keys.z < 0 && !state.is_swimming);
    if (keys.z < 0) ed2_character_drop(world, player);
    if (takes_off(viewer, state.is_grounded || state.is_swimming))
        ed2_character_jump(world, player, game->jump_speed);
}

static void collect_2d(viewer_t *viewer) {
    game_t *game = viewer->session->game;
    ed2_world *world = ed2_scene_get_world(viewer->session->scene);
    size_t count = 0;
    const ed2_trigger_event *events = ed2_world_get_trigger_events(world, &count);
    for (size_t i = 0; i < count; ++i) {
        const ed2_body trigger = events[i].overlap.trigger.body;
        if (events[i].type == ED_EVENT_ENTER && events[i].overlap.visitor.body.id == game->player &&
            reach(game, ed2_body_get_name(world, trigger), ed2_body_get_tag(world, trigger)))
            ed2_body_set_enabled(world, trigger, false);
    }
}

static const char *const keys_2d[] = {"A D, arrows",          "Run", "Space", "Jump", "S, down",
                                      "Crouch, drop or dive", NULL};

const demo_t platformer_demo = {.name = "platformer",
                                .dimensions = 2,
                                .keys = keys_2d,
                                .game_size = sizeof(game_t),
                                .replaces_actions = true,
                                .start = start_2d,
                                .before_step = steer_2d,
                                .after_step = collect_2d,
                                .press_key = press_key,
                                .show = show,
                                .fill_panel = fill_panel};

// ---- 3D

static const char *start_3d(viewer_t *viewer) {
    const ed3_world *world = ed3_scene_get_world(viewer->session->scene);
    const ed3_body player = ed3_world_find_body(world, "player");
    return player.id && ed3_body_get_character(world, player, NULL) ? start_with(viewer, player.id) : LACK;
}

// Forwards is away from the camera.
static void steer_3d(viewer_t *viewer) {
    const game_t *game = viewer->session->game;
    ed3_world *world = ed3_scene_get_world(viewer->session->scene);
    const ed3_body player = {game->player};
    const vec_t keys = held_keys(viewer);
    const ed3_character_state state = ed3_character_get_state(world, player);
    const float speed = state.is_crouching || state.is_swimming ? game->speed / 2 : game->speed;
    vec_t way = rot_apply(ed3_rot_from_axis_angle(vec_axis(1), viewer->camera.yaw),
                          vec_normalize_or((vec_t){keys.x, 0, -keys.z}, vec_splat(0)));
    way.y = keys.y;
    ed3_character_move(world, player, vec_scale(way, speed));
    ed3_character_crouch(world, player, keys.y < 0 && !state.is_swimming);
    if (takes_off(viewer, state.is_grounded || state.is_swimming))
        ed3_character_jump(world, player, game->jump_speed);
}

static void collect_3d(viewer_t *viewer) {
    game_t *game = viewer->session->game;
    ed3_world *world = ed3_scene_get_world(viewer->session->scene);
    size_t count = 0;
    const ed3_trigger_event *events = ed3_world_get_trigger_events(world, &count);
    for (size_t i = 0; i < count; ++i) {
        const ed3_body trigger = events[i].overlap.trigger.body;
        if (events[i].type == ED_EVENT_ENTER && events[i].overlap.visitor.body.id == game->player &&
            reach(game, ed3_body_get_name(world, trigger), ed3_body_get_tag(world, trigger)))
            ed3_body_set_enabled(world, trigger, false);
    }
}

static const char *const keys_3d[] = {"W A S D, arrows", "Run", "Space", "Jump", "Q", "Crouch or dive", NULL};

const demo_t obstacle_course_demo = {.name = "obstacle_course",
                                     .dimensions = 3,
                                     .keys = keys_3d,
                                     .game_size = sizeof(game_t),
                                     .replaces_actions = true,
                                     .start = start_3d,
                                     .before_step = steer_3d,
                                     .after_step = collect_3d,
                                     .press_key = press_key,
                                     .show = show,
                                     .fill_panel = fill_panel};
