#include "io/actions/explosion.h"

#include "io/objects/vectors.h"
#include "io/scene/handles.h"
#include "io/scene/warnings.h"

static bool read_ignored_body(const reader_t *reader, const node_t *node, void *to) {
    action_t *action = to;
    if (!read_body_name(reader, node, &action->body)) return false;
    action->explosion.ignored_body = body_handle(action->body);
    return true;
}

static bool read_radius(const reader_t *reader, const node_t *node, void *to) {
    return read_float(reader, node, 0, ED_MAX_COORDINATE, to);
}

static bool read_upwards(const reader_t *reader, const node_t *node, void *to) {
    return read_float(reader, node, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, to);
}

#define AT(member) offsetof(action_t, explosion.member)

const json_key_t explode_keys[] = {
    {"position", read_point, AT(position), KEY_REQUIRED},
    {"force", read_real, AT(force), KEY_REQUIRED},
    {"radius", read_radius, AT(radius), KEY_OPTIONAL},
    {"upwards", read_upwards, AT(upwards_modifier), KEY_OPTIONAL},
    {"mode", read_force_mode, AT(mode), KEY_OPTIONAL},
    {"measure", read_measure, AT(measure), KEY_OPTIONAL},
    {"layers", read_layers, AT(layers), KEY_OPTIONAL},
    {"ignored_body", read_ignored_body, 0, KEY_OPTIONAL},
    {"occlusion", read_bool, AT(occlusion), KEY_OPTIONAL},
    {"cover_layers", read_layers, AT(cover_layers), KEY_OPTIONAL},
    {0},
};

const json_key_t explosion_force_keys[] = {
    BODY_KEY,
    {"position", read_point, AT(position), KEY_REQUIRED},
    {"force", read_real, AT(force), KEY_REQUIRED},
    {"radius", read_radius, AT(radius), KEY_OPTIONAL},
    {"upwards", read_upwards, AT(upwards_modifier), KEY_OPTIONAL},
    {"mode", read_force_mode, AT(mode), KEY_OPTIONAL},
    {0},
};

void play_explode(ed_scene *scene, const action_t *action) {
    edn_world_explode(scene->world, &action->explosion, NULL, 0);
}

void play_explosion_force(ed_scene *scene, const action_t *action) {
    const edn_explosion_def *def = &action->explosion;
    edn_body_add_explosion_force(scene->world, body_handle(action->body), def->force, def->position,
                                 def->radius, def->upwards_modifier, def->mode);
}

bool finish_explode(const reader_t *reader, const node_t *node, action_t *action) {
    const node_t layers = node_member(node, "cover_layers");
    return action->explosion.occlusion || !node_has(node, "cover_layers") ||
           warn_at(reader->scene, reader->source, &layers, "does nothing without \"occlusion\": true");
}
