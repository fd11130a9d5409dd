// A powered ragdoll to pelt with balls, and whose power can be cut. The scene's own actions animate it, and
// they wait while the power is off.
#include "math/math.h"
#include "tools/view/demos/demo.h"
#include "tools/view/gui/gui.h"

#include <stdio.h>

#define BALL_RADIUS 0.12F
#define THROW_DISTANCE 4.0F // m; in 2D a ball starts this far to the right of the click

typedef struct game {
    uint64_t played_steps;
    uint64_t balls[24]; // a ring of handles
    size_t thrown;
    float ball_mass, ball_speed;
    bool is_cut;
} game_t;

static const char *start(viewer_t *viewer) {
    game_t *game = viewer->session->game;
    game->ball_mass = 4;
    game->ball_speed = 15;
    return ed_scene_get_ragdoll_count(viewer->session->scene) ? NULL : "a ragdoll";
}

static void cut_power(ed_scene *scene) {
    ed2_world *flat = ed2_scene_get_world(scene);
    ed3_world *world = ed3_scene_get_world(scene);
    for (size_t i = 0; i < ed_scene_get_ragdoll_count(scene); ++i) {
        if (ed2_ragdoll_is_valid(flat, ed2_scene_get_ragdoll(scene, i)))
            ed2_ragdoll_go_limp(flat, ed2_scene_get_ragdoll(scene, i));
        if (ed3_ragdoll_is_valid(world, ed3_scene_get_ragdoll(scene, i)))
            ed3_ragdoll_go_limp(world, ed3_scene_get_ragdoll(scene, i));
    }
}

static void before_step(viewer_t *viewer) {
    session_t *session = viewer->session;
    game_t *game = session->game;
    ed_error error;
    if (game->is_cut)
        cut_power(session->scene);
    else if (ed_scene_play(session->scene, ++game->played_steps, &error) != ED_OK)
        viewer_report(viewer, "%s", error.message);
}

static void press_key(viewer_t *viewer, SDL_Keycode key) {
    game_t *game = viewer->session->game;
    if (key == SDLK_SPACE) game->is_cut = !game->is_cut;
}

// Returns the velocity that carries a ball along `way` at the throw's speed, in spite of gravity.
static vec_t aim(const viewer_t *viewer, vec_t way) {
    const session_t *session = viewer->session;
    const float time = vec_length(way) / ((const game_t *)session->game)->ball_speed;
    return vec_add_scaled(vec_scale(way, 1 / time),
                          session->stage.world->get_settings(session->scene).gravity, -time / 2);
}

// These two replace the ball that `ball` names, if it is still there.
static void throw_in_2d(ed2_world *world, uint64_t *ball, point_t from, vec_t velocity, float mass) {
    if (ed2_body_is_valid(world, (ed2_body){*ball})) ed2_body_destroy(world, (ed2_body){*ball});
    ed2_body_def def;
    ed2_body_def_init(&def);
    def.position = (ed2_point){from.x, from.y};
    def.velocity = (ed2_vec){velocity.x, velocity.y};
    def.continuous = true;
    ed2_shape_def shape;
    ed2_shape_def_init(&shape);
    shape.geometry = ed2_geometry_circle(BALL_RADIUS);
    shape.density = mass / (PI * BALL_RADIUS * BALL_RADIUS);
    shape.material.rolling_resistance = 0.1F;
    *ball = ed2_body_create(world, &def).id;
    ed2_shape_create(world, (ed2_body){*ball}, &shape);
}

static void throw_in_3d(ed3_world *world, uint64_t *ball, point_t from, vec_t velocity, float mass) {
    if (ed3_body_is_valid(world, (ed3_body){*ball})) ed3_body_destroy(world, (ed3_body){*ball});
    ed3_body_def def;
    ed3_body_def_init(&def);
    def.position = from;
    def.velocity = velocity;
    def.continuous = true;
    ed3_shape_def shape;
    ed3_shape_def_init(&shape);
    shape.geometry = ed3_geometry_sphere(BALL_RADIUS);
    shape.density = mass / (4 * PI / 3 * BALL_RADIUS * BALL_RADIUS * BALL_RADIUS);
    shape.material.rolling_resistance = 0.1F;
    *ball = ed3_body_create(world, &def).id;
    ed3_shape_create(world, (ed3_body){*ball}, &shape);
}

// A ball is aimed at the body under the pointer, or else at the depth of the camera's target.
static bool press(viewer_t *viewer, pointer_t *pointer) {
    if (viewer->is_shifted) return false;
    const session_t *session = viewer->session;
    const camera_t *camera = &viewer->camera;
    game_t *game = session->game;
    point_t to;
    if (!session->stage.body->pick(session->scene, camera, pointer->x, pointer->y, &to))
        to = camera_point_at(camera, pointer->x, pointer->y, camera->distance);
    uint64_t *ball = &game->balls[game->thrown++ % COUNT_OF(game->balls)];
    if (camera->is_flat) {
        const vec_t way = {-THROW_DISTANCE, 0, 0};
        throw_in_2d(ed2_scene_get_world(session->scene), ball, point_add(to, vec_neg(way)), aim(viewer, way),
                    game->ball_mass);
    } else {
        const point_t from = point_add(camera_eye(camera), (vec_t){0, -4 * BALL_RADIUS, 0});
        throw_in_3d(ed3_scene_get_world(session->scene), ball, from, aim(viewer, point_sub(to, from)),
                    game->ball_mass);
    }
    return true;
}

static void show(viewer_t *viewer, float seconds) {
    (void)seconds;
    session_t *session = viewer->session;
    (void)snprintf(session->message, sizeof session->message, "Power %s",
                   ((const game_t *)session->game)->is_cut ? "off" : "on");
}

static void fill_panel(viewer_t *viewer) {
    game_t *game = viewer->session->game;
    gui_checkbox("Cut the power", &game->is_cut);
    gui_slider("Ball's mass", &game->ball_mass, 0.5F, 50, "%.1f kg");
    gui_slider("Ball's speed", &game->ball_speed, 5, 40, "%.0f m/s");
}

static const char *const keys[] = {
    "Left button",         "Throw a ball", "Space", "Cut the power, or restore it",
    "Shift + left button", "Drag a body",  NULL};

#define WALKER_DEMO(count)                                                                                   \
    {                                                                                                        \
        .name = "walker", .dimensions = (count), .keys = keys, .game_size = sizeof(game_t),                  \
        .replaces_actions = true, .start = start, .before_step = before_step, .press = press,                \
        .press_key = press_key, .show = show, .fill_panel = fill_panel                                       \
    }

const demo_t walker_2d_demo = WALKER_DEMO(2);
const demo_t walker_3d_demo = WALKER_DEMO(3);
