// The actions "grab", "drag" and "release".
#include "io/action.h"

#include <stdlib.h>

#define AT(member) offsetof(action_t, member)

const field_t grab_fields[] = {
    BODY_FIELD,
    {"at", read_point, AT(grab.point), KEY_REQUIRED},
    {"frequency", read_size, AT(grab.frequency), KEY_OPTIONAL},
    {"damping_ratio", read_not_negative, AT(grab.damping_ratio), KEY_OPTIONAL},
    {"max_acceleration", read_acceleration, AT(grab.max_acceleration), KEY_OPTIONAL},
    {"drag", read_not_negative, AT(grab.drag), KEY_OPTIONAL},
    {0},
};

const field_t drag_fields[] = {
    {"target", read_point, AT(point), KEY_REQUIRED},
    {"body", read_body_name, AT(body), KEY_OPTIONAL},
    {0},
};

const field_t release_fields[] = {{"body", read_body_name, AT(body), KEY_OPTIONAL}, {0}};

void play_grab(ed_scene *scene, const action_t *action) {
    edn_grab_def def = action->grab;
    def.body = body_handle(action->body);
    edn_grab_create(scene->world, &def);
}

// The grabs are asked of the world, so that they are right after a "restore".
static void change_grabs(ed_scene *scene, const action_t *action, bool releases) {
    const size_t count = edn_world_get_grabs(scene->world, NULL, 0);
    edn_grab *grabs = calloc(count + 1, sizeof *grabs);
    if (!grabs) {
        scene->verdict = (ed_error){ED_ERROR_OUT_OF_MEMORY, "out of memory"};
        return;
    }
    edn_world_get_grabs(scene->world, grabs, count);
    for (size_t i = 0; i < count; ++i) {
        if (action->body && edn_grab_get_body(scene->world, grabs[i]).id != action->body->id) continue;
        if (releases)
            edn_grab_destroy(scene->world, grabs[i]);
        else
            edn_grab_set_target(scene->world, grabs[i], action->point);
    }
    free(grabs);
}

void play_drag(ed_scene *scene, const action_t *action) {
    change_grabs(scene, action, false);
}

void play_release(ed_scene *scene, const action_t *action) {
    change_grabs(scene, action, true);
}
