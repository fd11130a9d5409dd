// A crane to work: two motors that drive through gears, and a winch.
#include "math/math.h"
#include "tools/view/demos/demo.h"

#include <stdio.h>

#define SLEW_SPIN 1.6F    // rad/s, at the motor
#define TROLLEY_SPIN 4.0F // likewise
#define WINCH_SPEED 2.0F  // m/s
#define FALL_SPACING 0.1F // m between the drawn falls of rope
#define ROPE_COLOR 0x22252AFFU

enum { MOST_DRAWN_FALLS = 8 };

typedef struct game {
    ed3_joint slew_motor, trolley_motor, hoist, shackle;
} game_t;

static ed3_world *world_of(const viewer_t *viewer) {
    return ed3_scene_get_world(viewer->session->scene);
}

static bool is_of_type(const viewer_t *viewer, ed3_joint joint, ed_joint_type type) {
    return ed3_joint_is_valid(world_of(viewer), joint) && ed3_joint_get_type(world_of(viewer), joint) == type;
}

static const char *start(viewer_t *viewer) {
    game_t *game = viewer->session->game;
    const ed_scene *scene = viewer->session->scene;
    *game = (game_t){demo_find_joint(scene, "slew_motor"), demo_find_joint(scene, "trolley_motor"),
                     demo_find_joint(scene, "hoist"), demo_find_joint(scene, "shackle")};
    const bool is_whole = is_of_type(viewer, game->slew_motor, ED_JOINT_HINGE) &&
                          is_of_type(viewer, game->trolley_motor, ED_JOINT_HINGE) &&
                          is_of_type(viewer, game->hoist, ED_JOINT_PULLEY);
    return is_whole ? NULL : "hinges named slew_motor and trolley_motor, and a pulley named hoist";
}

// Returns false once the rope has gone.
static bool read_hoist(const viewer_t *viewer, ed3_pulley_def *def) {
    const game_t *game = viewer->session->game;
    ed3_pulley_def_init(def);
    return ed3_joint_is_valid(world_of(viewer), game->hoist) &&
           ed3_pulley_get_def(world_of(viewer), game->hoist, def) == ED_OK;
}

// The motor keeps the strength that the scene gave it.
static void run_motor(ed3_world *world, ed3_joint joint, float speed) {
    if (!ed3_joint_is_valid(world, joint)) return;
    ed_joint_motor motor = ed3_joint_get_motor(world, joint, ED_AXIS_ANGLE);
    motor.speed = speed;
    ed3_joint_set_motor(world, joint, ED_AXIS_ANGLE, motor);
}

static void before_step(viewer_t *viewer) {
    const game_t *game = viewer->session->game;
    ed3_world *world = world_of(viewer);
    const vec_t keys = viewer->is_looking ? (vec_t){0} : viewer->keys;
    run_motor(world, game->slew_motor, -keys.x * SLEW_SPIN);
    run_motor(world, game->trolley_motor, -keys.z * TROLLEY_SPIN);
    ed3_pulley_def hoist;
    if (read_hoist(viewer, &hoist))
        ed3_pulley_set_winch(world, game->hoist, -keys.y * WINCH_SPEED, hoist.winch_force);
}

static void press_key(viewer_t *viewer, SDL_Keycode key) {
    const game_t *game = viewer->session->game;
    if (key == SDLK_SPACE && ed3_joint_is_valid(world_of(viewer), game->shackle))
        ed3_joint_destroy(world_of(viewer), game->shackle);
}

// Returns where a point of a body is drawn, between two steps, as seen from the camera.
static vec_t drawn_place(const viewer_t *viewer, ed3_body body, point_t point) {
    const ed3_world *world = world_of(viewer);
    if (body.id) {
        const pose_t pose = {ed3_body_get_position(world, body), ed3_body_get_rotation(world, body)};
        point = pose_apply(ed3_body_get_interpolated_pose(world, body, viewer->session->blend),
                           pose_unapply(pose, point));
    }
    return point_sub(point, viewer->camera.target);
}

static void show(viewer_t *viewer, float seconds) {
    (void)seconds;
    session_t *session = viewer->session;
    const game_t *game = session->game;
    ed3_pulley_def hoist;
    session->message[0] = 0;
    if (!read_hoist(viewer, &hoist)) return;
    const vec_t top = drawn_place(viewer, hoist.carrier, hoist.pulley_b);
    const vec_t bottom = drawn_place(viewer, hoist.body_b, hoist.anchor_b);
    const rot_t rotation =
        hoist.carrier.id ? ed3_body_get_rotation(world_of(viewer), hoist.carrier) : rot_identity();
    const int falls = (int)clamp_float(hoist.ratio, 1, MOST_DRAWN_FALLS);
    for (int i = 0; i < falls; ++i) {
        const vec_t side = rot_apply(rotation, (vec_t){FALL_SPACING * (float)(2 * i + 1 - falls) / 2, 0, 0});
        sketch_line(&viewer->sketch, vec_add(top, side), vec_add(bottom, side), ROPE_COLOR);
    }
    (void)snprintf(session->message, sizeof session->message, "%.1f kN on the hook",
                   (double)vec_length(ed3_joint_get_force(world_of(viewer), game->hoist)) / 1000);
}

static const char *const keys[] = {"Left, Right", "Slew the jib",    "Up, Down", "Run the trolley out and in",
                                   "E, Q",        "Hoist and lower", "Space",    "Let the load go",
                                   NULL};

const demo_t crane_demo = {.name = "crane",
                           .dimensions = 3,
                           .keys = keys,
                           .game_size = sizeof(game_t),
                           .replaces_actions = true,
                           .start = start,
                           .before_step = before_step,
                           .press_key = press_key,
                           .show = show};
