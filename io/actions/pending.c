#include "io/actions/pending.h"

#include "io/actions/character.h"
#include "io/actions/grab.h"
#include "io/actions/ragdoll.h"
#include "io/actions/throw.h"
#include "io/objects/rotation.h"
#include "io/objects/shape_settings.h"
#include "io/objects/vectors.h"

static void write_pending_forces(writer_t *writer, json_object *list, const entry_t *body) {
    if (edn_body_get_type(writer->world, body_of(body)) == ED_STATIC) return;
    const edn_body_pending pending = edn_body_get_pending(writer->world, body_of(body));
    if (!same_vec(pending.force, vec_splat(0)))
        put_vec(writer, put_initial_action(writer, list, "force", body->name), "force", pending.force);
    if (angular_length(pending.torque) > 0)
        put_optional_angular(writer, put_initial_action(writer, list, "torque", body->name), "torque",
                             pending.torque);
    if (pending.moves_position)
        put_point(writer, put_initial_action(writer, list, "move_position", body->name), "position",
                  pending.target.position, 0);
    if (pending.moves_rotation)
        put_rotation(writer, put_initial_action(writer, list, "move_rotation", body->name), "rotation",
                     pending.target.rotation);
}

void write_pending_actions(writer_t *writer, json_object *list) {
    const name_table_t *bodies = &writer->tables[BODIES];
    write_ragdoll_poses(writer, list);
    for (size_t i = 0; i < bodies->count; ++i) {
        write_flight(writer, list, &bodies->entries[i]);
        write_character_input(writer, list, &bodies->entries[i]);
        write_pending_forces(writer, list, &bodies->entries[i]);
    }
    write_grabs(writer, list);
}
