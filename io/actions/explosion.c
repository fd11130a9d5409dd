#include "io/actions/explosion.h"

#include "io/scene/handles.h"
#include "io/scene/warnings.h"

static bool read_explosion_ignored_body(const reader_t *reader, const node_t *node, void *to) {
    action_t *action = to;
    if (!read_body_name(reader, node, &action->body)) return false;
    action->def.explosion.ignored_body = body_handle(action->body);
    return true;
}

const json_key_t explode_keys[] = {{"ignored_body", read_explosion_ignored_body, 0, KEY_OPTIONAL}, {0}};

void play_explode(ed_scene *scene, const action_t *action) {
    edn_world_explode(scene->world, &action->def.explosion, NULL, 0);
}

void play_explosion_force(ed_scene *scene, const action_t *action) {
    const edn_explosion_def *def = &action->def.explosion;
    edn_body_add_explosion_force(scene->world, body_handle(action->body), def->force, def->position,
                                 def->radius, def->upwards_modifier, def->mode);
}

bool finish_explode(const reader_t *reader, const node_t *node, action_t *action) {
    const node_t layers = node_member(node, "cover_layers");
    return action->def.explosion.occlusion || !node_has(node, "cover_layers") ||
           warn_at(reader->scene, reader->source, &layers, "does nothing without \"occlusion\": true");
}
