// The actions that a scene has yet to play. Each is copied from the text that it was loaded from, with its
// steps counted from now, and with the names and places that what it acts on has in the new file.
#include "io/action.h"
#include "io/write/describe.h"

typedef struct script {
    writer_t *writer;
    const action_t *actions;
    size_t count;
    uint64_t played;            // the last step that was
    const action_t *first_save; // of those to come; null if there is none
    const action_t *first_grab; // likewise
    bool *changes_type;         // by the scene's bodies: whether an action to come does
} script_t;

static uint64_t next_step(const script_t *script, const action_t *action) {
    return action->step > script->played ? action->step : script->played + 1;
}

// False if `a` is null.
static bool comes_before(const script_t *script, const action_t *a, const action_t *b) {
    if (!a) return false;
    return next_step(script, a) != next_step(script, b) ? next_step(script, a) < next_step(script, b) : a < b;
}

static const entry_t *entry_of(const script_t *script, int roster, const scene_item_t *item) {
    return item ? roster_find(&script->writer->rosters[roster], item->id) : NULL;
}

// ---- Which can still be played

// A shape of a tile map has no place of its own.
static const entry_t *part_of(const script_t *script, const action_t *action) {
    const roster_t *rosters = script->writer->rosters;
    if (action->tiles.map) {
        const entry_t *map = roster_find(&rosters[TILE_MAPS], action->tiles.map);
        return map && map->legend ? map : NULL;
    }
    const entry_t *shape = roster_find(&rosters[SHAPES], action->field.shape.id);
    const bool is_trigger =
        shape && edn_shape_get_response(script->writer->world, action->field.shape) == ED_RESPONSE_TRIGGER;
    return is_trigger && !shape->map ? shape : NULL;
}

static bool has_subjects(const script_t *script, const action_t *action) {
    return (!action->body || entry_of(script, BODIES, action->body)) &&
           (!action->thrower || entry_of(script, BODIES, action->thrower)) &&
           (!action->soundings.water || entry_of(script, WATERS, action->soundings.water)) &&
           (!(action->tiles.map || action->field.shape.id) || part_of(script, action));
}

static bool suits_body(const script_t *script, const action_t *action) {
    const edn_world *world = script->writer->world;
    const edn_body body = body_handle(action->body);
    if (action->verb->settle == settle_character) return edn_body_get_character(world, body, NULL);
    return !(action->verb->traits & VERB_MOVES) || edn_body_get_type(world, body) != ED_STATIC ||
           script->changes_type[action->body - script->writer->scene->bodies];
}

static bool can_play(const script_t *script, const action_t *action) {
    return has_subjects(script, action) && suits_body(script, action);
}

// These would have done nothing, so nothing is lost with them.
static bool is_idle(const script_t *script, const action_t *action) {
    if (action->joint) return !entry_of(script, JOINTS, action->joint);
    return action->verb->traits & VERB_HOLDS && !edn_world_get_grabs(script->writer->world, NULL, 0) &&
           !comes_before(script, script->first_grab, action);
}

static void survey(script_t *script) {
    const action_t *end = script->actions + script->count;
    for (const action_t *action = script->actions; action < end; ++action)
        if (action->until > script->played && action->verb->traits & VERB_SETS_TYPE)
            script->changes_type[action->body - script->writer->scene->bodies] = true;
    for (const action_t *action = script->actions; action < end; ++action) {
        if (action->until <= script->played || !(action->verb->traits & (VERB_SAVES | VERB_GRABS))) continue;
        const action_t **first =
            action->verb->traits & VERB_SAVES ? &script->first_save : &script->first_grab;
        if (can_play(script, action) && !comes_before(script, *first, action)) *first = action;
    }
}

// ---- Copying

static void rename_key(const script_t *script, json_object *to, const char *key, int roster,
                       const scene_item_t *item) {
    const entry_t *entry = entry_of(script, roster, item);
    if (entry && json_object_object_get(to, key)) put_text(script->writer, to, key, entry->name);
}

static void update_subjects(const script_t *script, json_object *to, const action_t *action) {
    writer_t *writer = script->writer;
    rename_key(script, to, "body", BODIES, action->body);
    rename_key(script, to, "ignored_body", BODIES, action->body);
    rename_key(script, to, "thrower", BODIES, action->thrower);
    rename_key(script, to, "joint", JOINTS, action->joint);
    const entry_t *water = entry_of(script, WATERS, action->soundings.water);
    if (water && (water->place || json_object_object_get(to, "water")))
        put_text(writer, to, "water", water->name);
    const entry_t *part = part_of(script, action);
    if (!part) return;
    if (part->place || json_object_object_get(to, "shape"))
        put_whole(writer, to, "shape", (int64_t)part->place);
    if (action->tiles.map)
        put_picture(writer, to, part, action->tiles.tiles, action->tiles.columns, action->tiles.rows);
}

static void copy_action(const script_t *script, json_object *list, const action_t *action,
                        json_object *given) {
    writer_t *writer = script->writer;
    json_object *to = put_json(writer, list, NULL, json_object_get(given));
    if (!to) return;
    const uint64_t step = next_step(script, action);
    put_whole(writer, to, "step", (int64_t)(step - script->played));
    if (action->until > step)
        put_whole(writer, to, "until", (int64_t)(action->until - script->played));
    else
        json_object_object_del(to, "until");
    update_subjects(script, to, action);
}

static void offer_action(const script_t *script, json_object *list, const action_t *action,
                         json_object *given) {
    if (action->until <= script->played || is_idle(script, action)) return;
    if (action->verb->traits & VERB_RESTORES && !comes_before(script, script->first_save, action))
        note_loss(script->writer, LOSS_RESTORE, NULL);
    else if (!can_play(script, action))
        note_loss(script->writer, LOSS_ACTION, action->verb->kind.name);
    else
        copy_action(script, list, action, given);
}

void put_script(writer_t *writer, json_object *list) {
    const ed_scene *scene = writer->scene;
    if (!scene->actions_text) return;
    script_t script = {.writer = writer,
                       .actions = scene->actions,
                       .count = scene->schedule.count,
                       .played = scene->played_step,
                       .changes_type = writer_allocate(writer, scene->body_count, sizeof(bool))};
    json_object *given = json_tokener_parse(scene->actions_text);
    if (given && script.changes_type && json_object_array_length(given) == script.count) {
        survey(&script);
        for (size_t i = 0; i < script.count; ++i)
            offer_action(&script, list, &script.actions[i], json_object_array_get_idx(given, i));
    } else {
        writer->is_short_of_memory = true;
    }
    json_object_put(given);
}
