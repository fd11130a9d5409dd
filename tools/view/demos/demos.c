#include "tools/view/demos/demo.h"

#include <string.h>

static const demo_t no_demo = {0};

// Dragging, the ray tracer and the debug display are there for every scene.
static const demo_t hello_world_demo = {.name = "hello_world", .dimensions = 3, .shows_inset = true};

static const demo_t *const demos[] = {&boomerang_demo,       &car_demo,        &crane_demo,
                                      &duck_pond_demo,       &explosion_demo,  &hello_world_demo,
                                      &obstacle_course_demo, &platformer_demo, &spheres_demo,
                                      &walker_2d_demo,       &walker_3d_demo};

static const demo_t *find_demo(const char *name, int dimensions) {
    for (size_t i = 0; i < COUNT_OF(demos); ++i)
        if (SDL_strcasecmp(demos[i]->name, name) == 0 && demos[i]->dimensions == dimensions) return demos[i];
    return NULL;
}

ed3_joint demo_find_joint(const ed_scene *scene, const char *name) {
    for (size_t i = 0; i < ed_scene_get_joint_count(scene); ++i)
        if (strcmp(ed_scene_get_joint_name(scene, i), name) == 0) return ed3_scene_get_joint(scene, i);
    return (ed3_joint){0};
}

void demo_start(viewer_t *viewer) {
    session_t *session = viewer->session;
    const char *name = session->view.demo;
    const int dimensions = ed_scene_get_dimensions(session->scene);
    session->demo = &no_demo;
    if (!name) return;
    const demo_t *demo = find_demo(name, dimensions);
    if (!demo) {
        viewer_report(viewer, "%s: view.demo: there is no %dD demo named \"%s\"", viewer->path, dimensions,
                      name);
        return;
    }
    session->game = allocate(demo->game_size, 1);
    const char *lack = demo->start ? demo->start(viewer) : NULL;
    if (lack)
        viewer_report(viewer, "%s: view.demo: \"%s\" needs %s", viewer->path, name, lack);
    else
        session->demo = demo;
}
