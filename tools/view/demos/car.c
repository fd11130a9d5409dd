// A car to drive. It faces along its x, and its wheel joints have their axles along its z.
#include "math/math.h"
#include "tools/view/demos/demo.h"

#include <stdio.h>

#define TOP_SPIN 60.0F      // rad/s
#define DRIVE_TORQUE 500.0F // N m, at each wheel
#define COAST_TORQUE 40.0F
#define FULL_LOCK 0.55F    // rad, at rest
#define STEERING_RATE 2.0F // rad/s
#define HALF_LOCK_SPEED 10.0F

enum { WHEELS = 4, FRONT_WHEELS = 2 };

typedef struct game {
    ed3_joint wheels[WHEELS];
    ed3_body body;
    float steering;
} game_t;

static ed3_world *world_of(const viewer_t *viewer) {
    return ed3_scene_get_world(viewer->session->scene);
}

static const char *start(viewer_t *viewer) {
    static const char *const names[WHEELS] = {"front_left", "front_right", "rear_left", "rear_right"};
    game_t *game = viewer->session->game;
    for (int i = 0; i < WHEELS; ++i) {
        game->wheels[i] = demo_find_joint(viewer->session->scene, names[i]);
        if (!game->wheels[i].id || ed3_joint_get_type(world_of(viewer), game->wheels[i]) != ED_JOINT_WHEEL)
            return "wheel joints named front_left, front_right, rear_left and rear_right";
    }
    game->body = ed3_joint_get_body_a(world_of(viewer), game->wheels[0]);
    return game->body.id ? NULL : "its wheels to be on a body";
}

static float speed_of(const viewer_t *viewer) {
    const game_t *game = viewer->session->game;
    const ed3_world *world = world_of(viewer);
    return ed3_body_is_valid(world, game->body) ? vec_length(ed3_body_get_velocity(world, game->body)) : 0;
}

// The wheels turn at a steady rate, and less far at speed.
static void before_step(viewer_t *viewer) {
    game_t *game = viewer->session->game;
    ed3_world *world = world_of(viewer);
    const vec_t keys = viewer->is_looking ? (vec_t){0} : viewer->keys;
    const float wanted = -keys.x * FULL_LOCK / (1 + speed_of(viewer) / HALF_LOCK_SPEED);
    const float most = STEERING_RATE * ed_scene_get_time_step(viewer->session->scene);
    game->steering = clamp_float(wanted, game->steering - most, game->steering + most);
    const ed_joint_limit steering = {.min = game->steering, .max = game->steering};
    const ed_joint_motor motor = {.speed = -keys.z * TOP_SPIN,
                                  .max_force = keys.z != 0 ? DRIVE_TORQUE : COAST_TORQUE};
    for (int i = 0; i < WHEELS; ++i) {
        if (!ed3_joint_is_valid(world, game->wheels[i])) continue;
        ed3_joint_set_motor(world, game->wheels[i], ED_AXIS_ANGLE, motor);
        if (i < FRONT_WHEELS) ed3_joint_set_limit(world, game->wheels[i], ED_AXIS_STEERING, steering);
    }
}

static void show(viewer_t *viewer, float seconds) {
    (void)seconds;
    session_t *session = viewer->session;
    (void)snprintf(session->message, sizeof session->message, "%.0f km/h", 3.6 * (double)speed_of(viewer));
}

static const char *const keys[] = {"Up, Down", "Drive; brake and reverse", "Left, Right", "Steer", NULL};

const demo_t car_demo = {.name = "car",
                         .dimensions = 3,
                         .keys = keys,
                         .game_size = sizeof(game_t),
                         .replaces_actions = true,
                         .start = start,
                         .before_step = before_step,
                         .show = show};
