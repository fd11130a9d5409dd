// Asks about bodies, and drags them. Compiled once for each dimension.
#include "tools/view/lift.h"

#include <stdio.h>

static uint64_t find(const ed_scene *scene, const char *name) {
    return edn_world_find_body(edn_scene_get_world(scene), name).id;
}

static bool get_facts(const ed_scene *scene, uint64_t id, float blend, body_facts_t *facts) {
    const edn_world *world = edn_scene_get_world(scene);
    const edn_body body = {id};
    if (!edn_body_is_valid(world, body)) return false;
    const pose_t pose = edn_body_get_interpolated_pose(world, body, blend);
    *facts = (body_facts_t){.name = edn_body_get_name(world, body),
                            .tag = edn_body_get_tag(world, body),
                            .type = edn_body_get_type(world, body),
                            .position = lift_point(pose.position),
                            .center = lift_point(pose_apply(pose, edn_body_get_center_of_mass(world, body))),
                            .velocity = lift_vec(edn_body_get_velocity(world, body)),
                            .spin = angular_length(edn_body_get_angular_velocity(world, body)),
                            .mass = edn_body_get_mass(world, body),
                            .drag = edn_body_get_drag(world, body),
                            .angular_drag = edn_body_get_angular_drag(world, body),
                            .immersion = edn_body_get_immersion(world, body).fraction,
                            .shape_count = edn_body_get_shapes(world, body, NULL, 0),
                            .contact_count = edn_body_get_contacts(world, body, NULL, 0),
                            .is_asleep = edn_body_is_asleep(world, body),
                            .is_enabled = edn_body_is_enabled(world, body)};
    return true;
}

static void explain(const ed_scene *scene, uint64_t a, uint64_t b, char *text, size_t size) {
    const edn_explanation why = edn_world_explain(edn_scene_get_world(scene), (edn_body){a}, (edn_body){b});
    (void)snprintf(text, size, "%s", why.text);
}

static uint64_t pick(const ed_scene *scene, const camera_t *camera, float x, float y, ed3_point *point) {
    const edn_camera lens = lower_camera(camera);
    edn_hit hit;
    if (!edn_world_pick(edn_scene_get_world(scene), &lens, x, y, NULL, &hit)) return 0;
    *point = lift_point(hit.point);
    return hit.collider.body.id;
}

static uint64_t grab(ed_scene *scene, uint64_t body, ed3_point point) {
    edn_grab_def def;
    edn_grab_def_init(&def);
    def.body.id = body;
    def.point = lower_point(point);
    return edn_grab_create(edn_scene_get_world(scene), &def).id;
}

static bool drag(ed_scene *scene, uint64_t id, ed3_point target, ed3_point *held) {
    edn_world *world = edn_scene_get_world(scene);
    if (!edn_grab_is_valid(world, (edn_grab){id})) return false;
    edn_grab_set_target(world, (edn_grab){id}, lower_point(target));
    *held = lift_point(edn_grab_get_point(world, (edn_grab){id}));
    return true;
}

static void release(ed_scene *scene, uint64_t id) {
    edn_world *world = edn_scene_get_world(scene);
    if (edn_grab_is_valid(world, (edn_grab){id})) edn_grab_destroy(world, (edn_grab){id});
}

const body_calls_t DIM_SYMBOL(view_body_calls) = {find, get_facts, explain, pick, grab, drag, release};
