#include "io/actions/grab.h"

#include "features/grab/fields.h"
#include "io/objects/vectors.h"
#include "io/scene/export_warnings.h"
#include "io/scene/handles.h"
#include "io/scene/name_table.h"

#include <stdlib.h>

#define AT(member) offsetof(action_t, member)

const json_key_t drag_keys[] = {
    {"target", read_point, AT(point), KEY_REQUIRED},
    {"body", read_body_name, AT(body), KEY_OPTIONAL},
    {0},
};

const json_key_t release_keys[] = {{"body", read_body_name, AT(body), KEY_OPTIONAL}, {0}};

void play_grab(ed_scene *scene, const action_t *action) {
    edn_grab_def def = action->def.grab;
    def.body = body_handle(action->body);
    edn_grab_create(scene->world, &def);
}

// The grabs are fetched from the world, so that they are right after a "restore".
static void change_grabs(ed_scene *scene, const action_t *action, bool releases) {
    const size_t count = edn_world_get_grabs(scene->world, NULL, 0);
    edn_grab *grabs = calloc(count + 1, sizeof *grabs);
    if (!grabs) {
        scene->engine_error = (ed_error){ED_ERROR_OUT_OF_MEMORY, "out of memory"};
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

static void write_grab(writer_t *writer, json_object *list, edn_grab grab) {
    edn_grab_def def = grab_defaults;
    edn_grab_get_def(writer->world, grab, &def);
    const char *body = body_name(writer, def.body.id);
    def.point = clamp_point_for_export(writer, body, def.point);
    write_fields(writer, put_initial_action(writer, list, "grab", body), grab_fields(), &def, NULL);
    put_point(writer, put_initial_action(writer, list, "drag", body), "target",
              clamp_point_for_export(writer, body, edn_grab_get_target(writer->world, grab)), 0);
}

// Whether the first grab's target is lost, since a "drag" moves the targets of all the grabs on its body.
static bool loses_target(const edn_world *world, const edn_grab *grabs, size_t count) {
    const edn_body body = edn_grab_get_body(world, grabs[0]);
    size_t last = count - 1;
    while (edn_grab_get_body(world, grabs[last]).id != body.id)
        --last;
    return vec_length(
               point_sub(edn_grab_get_target(world, grabs[0]), edn_grab_get_target(world, grabs[last]))) > 0;
}

void write_grabs(writer_t *writer, json_object *list) {
    const edn_world *world = writer->world;
    const size_t count = edn_world_get_grabs(world, NULL, 0);
    edn_grab *grabs = writer_allocate(writer, count, sizeof *grabs);
    if (!grabs) return;
    edn_world_get_grabs(world, grabs, count);
    for (size_t i = 0; i < count; ++i) {
        write_grab(writer, list, grabs[i]);
        if (loses_target(world, grabs + i, count - i))
            add_export_warning(writer, WARN_GRAB_TARGET,
                               body_name(writer, edn_grab_get_body(world, grabs[i]).id));
    }
}
