// Two spheres to move and resize, and a message that says whether they collide. The test needs no world.
#include "math/math.h"
#include "tools/view/demos/demo.h"
#include "tools/view/gui/gui.h"

#include <stdio.h>

#define MIN_RADIUS 0.1F
#define MAX_RADIUS 3.0F
#define RADIUS_STEP 0.1F
#define KEY_SPEED 2.0F // m/s
#define APART_COLOR 0x1B2530FFU
#define COLLIDING_COLOR 0xFF2A2AFFU

typedef struct game {
    ed3_body bodies[2];
    ed3_shape shapes[2];
    int chosen;
    vec_t grip; // from the point that is dragged to the chosen sphere's body
} game_t;

static ed3_world *world_of(const viewer_t *viewer) {
    return ed3_scene_get_world(viewer->session->scene);
}

static const char *start(viewer_t *viewer) {
    game_t *game = viewer->session->game;
    ed3_world *world = world_of(viewer);
    for (size_t i = 0; i < 2; ++i) {
        game->bodies[i] = ed3_scene_get_body(viewer->session->scene, i);
        if (!game->bodies[i].id || ed3_body_get_type(world, game->bodies[i]) != ED_KINEMATIC ||
            ed3_body_get_shapes(world, game->bodies[i], &game->shapes[i], 1) != 1 ||
            ed3_shape_get_geometry(world, game->shapes[i]).type != ED_GEOMETRY_SPHERE)
            return "its first two bodies to be kinematic spheres";
    }
    for (size_t i = 0; i < 2; ++i)
        ed3_body_set_velocity(world, game->bodies[i], (vec_t){0});
    return NULL;
}

static void put_chosen(viewer_t *viewer, point_t position) {
    const game_t *game = viewer->session->game;
    const ed3_body body = game->bodies[game->chosen];
    ed3_body_teleport(world_of(viewer), body, position, ed3_body_get_rotation(world_of(viewer), body));
}

static void before_step(viewer_t *viewer) {
    const game_t *game = viewer->session->game;
    if (viewer->is_looking || vec_length_sq(viewer->keys) == 0) return;
    const vec_t way = {viewer->keys.x, viewer->keys.z, -viewer->keys.y};
    const vec_t translation = vec_scale(way, KEY_SPEED * ed_scene_get_time_step(viewer->session->scene));
    put_chosen(viewer,
               point_add(ed3_body_get_position(world_of(viewer), game->bodies[game->chosen]), translation));
}

static bool press(viewer_t *viewer, pointer_t *pointer) {
    game_t *game = viewer->session->game;
    const ed3_camera lens = camera_for_engine(&viewer->camera);
    const ed3_ray ray = ed3_camera_get_ray(&lens, pointer->x, pointer->y, 100, NULL);
    ed3_hit hit;
    if (!ed3_world_raycast(world_of(viewer), ray.origin, ray.displacement, NULL, &hit)) return false;
    const uint64_t body = hit.collider.body.id;
    if (body != game->bodies[0].id && body != game->bodies[1].id) return false;
    game->chosen = body == game->bodies[1].id;
    game->grip = point_sub(ed3_body_get_position(world_of(viewer), hit.collider.body), hit.point);
    pointer->depth = camera_depth_of(&viewer->camera, hit.point);
    viewer->session->picked = body;
    return true;
}

static void drag(viewer_t *viewer, const pointer_t *pointer) {
    const game_t *game = viewer->session->game;
    put_chosen(viewer, point_add(camera_point_at(&viewer->camera, pointer->x, pointer->y, pointer->depth),
                                 game->grip));
}

static float radius_of(const viewer_t *viewer, int sphere) {
    const game_t *game = viewer->session->game;
    return ed3_shape_get_geometry(world_of(viewer), game->shapes[sphere]).radius;
}

static void set_radius(viewer_t *viewer, int sphere, float radius) {
    const game_t *game = viewer->session->game;
    const ed3_geometry geometry = ed3_geometry_sphere(clamp_float(radius, MIN_RADIUS, MAX_RADIUS));
    ed3_shape_set_geometry(world_of(viewer), game->shapes[sphere], &geometry);
}

static void press_key(viewer_t *viewer, SDL_Keycode key) {
    const int chosen = ((const game_t *)viewer->session->game)->chosen;
    if (key == SDLK_z || key == SDLK_x)
        set_radius(viewer, chosen, radius_of(viewer, chosen) + (key == SDLK_x ? RADIUS_STEP : -RADIUS_STEP));
}

static void add_wire(void *sketch, vec_t a, vec_t b, uint32_t color) {
    sketch_line(sketch, a, b, color);
}

static void show(viewer_t *viewer, float seconds) {
    (void)seconds;
    session_t *session = viewer->session;
    const game_t *game = session->game;
    ed3_geometry spheres[2];
    pose_t poses[2];
    for (int i = 0; i < 2; ++i) {
        spheres[i] = ed3_geometry_sphere(radius_of(viewer, i));
        poses[i] = ed3_shape_get_pose(world_of(viewer), game->shapes[i]);
    }
    const bool collide = ed3_geometry_overlap(&spheres[0], poses[0], &spheres[1], poses[1], NULL);
    (void)snprintf(session->message, sizeof session->message, "%s: distance %.2f m, sum of radii %.2f m",
                   collide ? "Colliding" : "Apart",
                   vec_length(point_sub(poses[0].position, poses[1].position)),
                   spheres[0].radius + spheres[1].radius);

    ed3_draw_def def;
    ed3_draw_def_init(&def);
    def.origin = viewer->camera.target;
    def.line = add_wire;
    def.context = &viewer->sketch;
    const uint32_t color = collide ? COLLIDING_COLOR : APART_COLOR;
    for (int i = 0; i < 2; ++i)
        ed3_geometry_draw(&spheres[i], poses[i], color, &def, NULL);
    add_wire(def.context, point_sub(poses[0].position, def.origin), point_sub(poses[1].position, def.origin),
             color);
}

static void fill_panel(viewer_t *viewer) {
    static const char *const labels[] = {"First radius", "Second radius"};
    for (int i = 0; i < 2; ++i) {
        float radius = radius_of(viewer, i);
        if (gui_slider(labels[i], &radius, MIN_RADIUS, MAX_RADIUS, "%.2f m")) set_radius(viewer, i, radius);
    }
}

static const char *const keys[] = {
    "Left button", "Move a sphere",      "W A S D Q E", "Move the last one again",
    "Z, X",        "Shrink it, grow it", NULL};

const demo_t spheres_demo = {.name = "spheres",
                             .dimensions = 3,
                             .keys = keys,
                             .game_size = sizeof(game_t),
                             .replaces_actions = true,
                             .start = start,
                             .before_step = before_step,
                             .press = press,
                             .drag = drag,
                             .press_key = press_key,
                             .show = show,
                             .fill_panel = fill_panel};
