#include "io/actions/idle_keys.h"

#include "io/actions/action.h"
#include "io/scene/handles.h"
#include "io/scene/warnings.h"

#include <stdlib.h>
#include <string.h>

static const char *const dynamic_keys[] = {
    "mass",  "inertia",         "drag",   "angular_drag", "gravity_scale",
    "locks", "freeze_rotation", "asleep", "floats",       "wings"};

// Whether a value is not zero, false or empty. Exporters write such values for every body.
static bool is_set(const json_object *value) {
    const json_type type = json_object_get_type(value);
    if (type == json_type_array) return json_object_array_length(value) > 0;
    return type == json_type_object || json_object_get_double(value) != 0;
}

static bool warn_of_body(const reader_t *reader, const node_t *node, ed_body_type type) {
    for (size_t i = 0; i < COUNT_OF(dynamic_keys); ++i) {
        const node_t member = node_member(node, dynamic_keys[i]);
        const bool is_gravity = strcmp(member.key, "gravity_scale") == 0;
        if (!is_set(member.json) || (is_gravity && node_has(node, "character"))) continue;
        if (!warn_at(reader->scene, reader->source, &member, "does nothing while the body is %s",
                     type == ED_STATIC ? "static" : "kinematic"))
            return false;
    }
    return true;
}

bool warn_of_idle_keys(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    const ed_scene *scene = reader->scene;
    bool *changes_type = calloc(scene->body_count + 1, sizeof *changes_type);
    if (!changes_type) return fail_memory(reader->source);
    const action_t *actions = scene->actions;
    for (size_t i = 0; i < scene->schedule.count; ++i)
        if (actions[i].type->traits & ACTION_SETS_TYPE) changes_type[actions[i].body - scene->bodies] = true;

    bool ok = true;
    for (size_t i = 0; ok && i < node_length(node); ++i) {
        const node_t body = node_item(node, i);
        const ed_body_type type = edn_body_get_type(scene->world, body_handle(&scene->bodies[i]));
        const bool is_bone = edn_body_get_ragdoll(scene->world, body_handle(&scene->bodies[i])).id;
        ok = type == ED_DYNAMIC || changes_type[i] || is_bone || warn_of_body(reader, &body, type);
    }
    free(changes_type);
    return ok;
}
