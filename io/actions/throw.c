#include "io/actions/throw.h"

#include "features/boomerang/fields.h"
#include "io/objects/shape_settings.h"
#include "io/objects/vectors.h"
#include "io/scene/handles.h"
#include "io/scene/name_table.h"

const json_key_t throw_keys[] = {
    BODY_KEY,
    {"thrower", read_body_name, offsetof(action_t, thrower), KEY_REQUIRED},
    {0},
};

bool finish_throw(const reader_t *reader, const node_t *node, action_t *action) {
    const node_t thrower = node_member(node, "thrower");
    if (action->thrower == action->body) return refuse(reader, &thrower, "must not be the boomerang itself");
    action->def.boomerang.thrower = body_handle(action->thrower);
    return true;
}

// Throwing a boomerang that is in flight does nothing, like a second press of the key.
void play_throw(ed_scene *scene, const action_t *action) {
    const edn_body body = body_handle(action->body);
    if (edn_boomerang_get_phase(scene->world, body) == ED_BOOMERANG_READY)
        edn_boomerang_throw(scene->world, body, &action->def.boomerang);
}

void write_flight(writer_t *writer, json_object *list, const entry_t *body) {
    edn_boomerang_def def = boomerang_defaults;
    if (!edn_boomerang_get_flight(writer->world, body_of(body), &def)) return;
    json_object *to = put_initial_action(writer, list, "throw", body->name);
    put_text(writer, to, "thrower", body_name(writer, def.thrower.id));
    // The flight keeps the sideways part of the curve, one of whose components may be larger than any given.
    def.curve = clamp_vec_for_export(writer, body->name, def.curve, (float)MAX_ACCELERATION);
    write_fields(writer, to, boomerang_fields(), &def, NULL);
}
