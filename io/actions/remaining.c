// Each action is copied from the text that it was loaded from, with its steps counted from now, and with the
// names and indices that its objects have in the new file.
#include "io/actions/remaining.h"

#include "io/actions/character.h"
#include "io/actions/ragdoll.h"
#include "io/scene/export_warnings.h"
#include "io/scene/handles.h"
#include "io/scene/name_table.h"

typedef struct remaining {
    writer_t *writer;
    const action_t *actions;
    size_t count;
    uint64_t played;            // the last step that was played
    const action_t *first_save; // the first remaining "save", or null
    const action_t *first_grab; // the first remaining "grab", or null
    bool *changes_type;         // for each of the scene's bodies, whether a remaining action sets its type
} remaining_t;

static uint64_t next_step(const remaining_t *remaining, const action_t *action) {
    return action->step > remaining->played ? action->step : remaining->played + 1;
}

// Whether `a` is played before `b`. False if `a` is null.
static bool comes_before(const remaining_t *remaining, const action_t *a, const action_t *b) {
    if (!a) return false;
    return next_step(remaining, a) != next_step(remaining, b)
               ? next_step(remaining, a) < next_step(remaining, b)
               : a < b;
}

static const entry_t *entry_of(const remaining_t *remaining, int table, const scene_item_t *item) {
    return item ? name_table_find(&remaining->writer->tables[table], item->id) : NULL;
}

// ---- Which actions can still be played

// Returns the tile map or the trigger that an action changes, or null if the file has no index for it. The
// shapes of a tile map have none.
static const entry_t *changed_part(const remaining_t *remaining, const action_t *action) {
    const name_table_t *tables = remaining->writer->tables;
    if (action->tiles.map) {
        const entry_t *map = name_table_find(&tables[TILE_MAPS], action->tiles.map);
        return map && map->legend ? map : NULL;
    }
    const entry_t *shape = name_table_find(&tables[SHAPES], action->field.shape.id);
    const bool is_trigger =
        shape && edn_shape_get_response(remaining->writer->world, action->field.shape) == ED_RESPONSE_TRIGGER;
    return is_trigger && !shape->map ? shape : NULL;
}

static bool objects_exist(const remaining_t *remaining, const action_t *action) {
    return (!action->body || entry_of(remaining, BODIES, action->body)) &&
           (!action->thrower || entry_of(remaining, BODIES, action->thrower)) &&
           (!action->ragdoll || entry_of(remaining, RAGDOLLS, action->ragdoll)) &&
           (!action->height_queries.water || entry_of(remaining, WATERS, action->height_queries.water)) &&
           (!(action->tiles.map || action->field.shape.id) || changed_part(remaining, action));
}

static bool suits_body(const remaining_t *remaining, const action_t *action) {
    const edn_world *world = remaining->writer->world;
    const edn_body body = body_handle(action->body);
    if (action->type->finish == finish_character_action) return edn_body_get_character(world, body, NULL);
    return !(action->type->traits & ACTION_MOVES) || edn_body_get_type(world, body) != ED_STATIC ||
           remaining->changes_type[action->body - remaining->writer->scene->bodies];
}

static bool can_play(const remaining_t *remaining, const action_t *action) {
    return objects_exist(remaining, action) && suits_body(remaining, action);
}

// Whether an action would have done nothing, and so can be left out with no warning.
static bool has_no_effect(const remaining_t *remaining, const action_t *action) {
    if (action->joint) return !entry_of(remaining, JOINTS, action->joint);
    return action->type->traits & ACTION_NEEDS_GRAB &&
           !edn_world_get_grabs(remaining->writer->world, NULL, 0) &&
           !comes_before(remaining, remaining->first_grab, action);
}

static void scan_actions(remaining_t *remaining) {
    const action_t *end = remaining->actions + remaining->count;
    for (const action_t *action = remaining->actions; action < end; ++action)
        if (action->until > remaining->played && action->type->traits & ACTION_SETS_TYPE)
            remaining->changes_type[action->body - remaining->writer->scene->bodies] = true;
    for (const action_t *action = remaining->actions; action < end; ++action) {
        if (action->until <= remaining->played || !(action->type->traits & (ACTION_SAVES | ACTION_GRABS)))
            continue;
        const action_t **first =
            action->type->traits & ACTION_SAVES ? &remaining->first_save : &remaining->first_grab;
        if (can_play(remaining, action) && !comes_before(remaining, *first, action)) *first = action;
    }
}

// ---- Copying

static void rename_key(const remaining_t *remaining, json_object *to, const char *key, int table,
                       const scene_item_t *item) {
    const entry_t *entry = entry_of(remaining, table, item);
    if (entry && json_object_object_get(to, key)) put_text(remaining->writer, to, key, entry->name);
}

static void update_references(const remaining_t *remaining, json_object *to, const action_t *action) {
    writer_t *writer = remaining->writer;
    rename_key(remaining, to, "body", BODIES, action->body);
    rename_key(remaining, to, "ignored_body", BODIES, action->body);
    rename_key(remaining, to, "thrower", BODIES, action->thrower);
    rename_key(remaining, to, "joint", JOINTS, action->joint);
    rename_key(remaining, to, "ragdoll", RAGDOLLS, action->ragdoll);
    const entry_t *water = entry_of(remaining, WATERS, action->height_queries.water);
    if (water && (water->index || json_object_object_get(to, "water")))
        put_text(writer, to, "water", water->name);
    const entry_t *part = changed_part(remaining, action);
    if (!part) return;
    if (part->index || json_object_object_get(to, "shape"))
        put_whole(writer, to, "shape", (int64_t)part->index);
    if (action->tiles.map)
        write_picture(writer, to, part, action->tiles.tiles, action->tiles.columns, action->tiles.rows);
}

static void copy_action(const remaining_t *remaining, json_object *list, const action_t *action,
                        json_object *given) {
    writer_t *writer = remaining->writer;
    json_object *to = put_json(writer, list, NULL, json_object_get(given));
    if (!to) return;
    const uint64_t step = next_step(remaining, action);
    put_whole(writer, to, "step", (int64_t)(step - remaining->played));
    const bool is_animation = action->type->play == play_animate;
    if (is_animation && step > action->step)
        put_double(writer, to, "elapsed", animation_time_after(writer->scene, action, step - 1));
    if (action->until > step || is_animation)
        put_whole(writer, to, "until", (int64_t)(action->until - remaining->played));
    else
        json_object_object_del(to, "until");
    update_references(remaining, to, action);
}

static void write_action(const remaining_t *remaining, json_object *list, const action_t *action,
                         json_object *given) {
    if (action->until <= remaining->played || has_no_effect(remaining, action)) return;
    if (action->type->traits & ACTION_RESTORES && !comes_before(remaining, remaining->first_save, action))
        add_export_warning(remaining->writer, WARN_RESTORE, NULL);
    else if (!can_play(remaining, action))
        add_export_warning(remaining->writer, WARN_ACTION, action->type->kind.name);
    else
        copy_action(remaining, list, action, given);
}

void write_remaining_actions(writer_t *writer, json_object *list) {
    const ed_scene *scene = writer->scene;
    if (!scene->actions_text) return;
    remaining_t remaining = {.writer = writer,
                             .actions = scene->actions,
                             .count = scene->schedule.count,
                             .played = scene->played_step,
                             .changes_type = writer_allocate(writer, scene->body_count, sizeof(bool))};
    json_object *given = json_tokener_parse(scene->actions_text);
    if (given && remaining.changes_type && json_object_array_length(given) == remaining.count) {
        scan_actions(&remaining);
        for (size_t i = 0; i < remaining.count; ++i)
            write_action(&remaining, list, &remaining.actions[i], json_object_array_get_idx(given, i));
    } else {
        writer->out_of_memory = true;
    }
    json_object_put(given);
}
