#include "io/actions/list.h"

#include "io/actions/types.h"
#include "io/json/lexer.h"
#include "io/scene/handles.h"
#include "io/scene/storage.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool read_step(const reader_t *reader, const node_t *node, void *to) {
    int64_t step = 0;
    if (!read_whole(reader, node, 1, MAX_EXACT_WHOLE, &step)) return false;
    *(uint64_t *)to = (uint64_t)step;
    return true;
}

static const json_key_t action_keys[] = {
    {"step", read_step, offsetof(action_t, step), KEY_REQUIRED},
    {"until", read_step, offsetof(action_t, until), KEY_OPTIONAL},
    {"do", read_nothing, 0, KEY_REQUIRED},
    {0},
};

static bool read_action(const reader_t *reader, const node_t *node, void *to) {
    action_t *action = to;
    action->type = read_kind(reader, node, "do", "action", WORDS(action_types));
    if (!action->type) return false;
    const field_table_t *table = action->type->fields ? action->type->fields() : NULL;
    ASSERT(!table || table->size <= sizeof action->def);
    if (table) memcpy(&action->def, table->defaults, table->size);
    const object_keys_t keys = {table, &action->def, action_keys, action->type->kind.keys, .to = action};
    if (!read_definition(reader, node, &keys)) return false;

    action->has_point = node_has(node, "at") || node_has(node, "position");
    action->has_rotation = node_has(node, "rotation");
    if (action->type->finish && !action->type->finish(reader, node, action)) return false;
    if (!action->until) action->until = action->step;
    return action->until >= action->step || refuse(reader, node, "\"until\" must not be before \"step\"");
}

// Checks that an action with the trait `opens`, which is called `opener`, precedes any with the trait
// `follows`.
static bool check_order(const reader_t *reader, const node_t *list, const action_t *actions, unsigned opens,
                        const char *opener, unsigned follows) {
    const action_t *first = NULL;
    for (size_t i = 0; i < node_length(list); ++i)
        if (actions[i].type->traits & (opens | follows) && (!first || actions[i].step < first->step))
            first = &actions[i];
    if (!first || first->type->traits & opens) return true;
    const node_t node = node_item(list, (size_t)(first - actions));
    return refuse(reader, &node, "no \"%s\" comes before this \"%s\"", opener, first->type->kind.name);
}

// Refuses actions that move static bodies. A body whose type some action sets is checked only when it is
// played.
static bool check_static_bodies(const reader_t *reader, const node_t *list, const action_t *actions) {
    const ed_scene *scene = reader->scene;
    bool *changes_type = calloc(scene->body_count + 1, sizeof *changes_type);
    if (!changes_type) return fail_memory(reader->source);
    for (size_t i = 0; i < node_length(list); ++i)
        if (actions[i].type->traits & ACTION_SETS_TYPE) changes_type[actions[i].body - scene->bodies] = true;

    bool ok = true;
    for (size_t i = 0; ok && i < node_length(list); ++i) {
        const scene_item_t *body = actions[i].body;
        if (!(actions[i].type->traits & ACTION_MOVES) || changes_type[body - scene->bodies]) continue;
        const node_t node = node_item(list, i);
        if (edn_body_get_type(scene->world, body_handle(body)) == ED_STATIC)
            ok = refuse(reader, &node, "\"%.100s\" is static, so only \"teleport\" can move it", body->name);
    }
    free(changes_type);
    return ok;
}

static bool schedule_actions(const reader_t *reader, const action_t *actions, size_t count) {
    scheduled_action_t *entries = scene_allocate(reader->scene, reader->source, count, sizeof *entries);
    if (!entries) return false;
    for (size_t i = 0; i < count; ++i)
        entries[i] = (scheduled_action_t){actions[i].step, actions[i].until, i};
    reader->scene->schedule = (schedule_t){.entries = entries, .count = count};
    schedule_sort(&reader->scene->schedule);
    return true;
}

static bool keep_text(const reader_t *reader, const node_t *list) {
    const source_t *source = reader->source;
    const size_t start = lexer_find_node(source, list);
    const size_t length = lexer_value_length(source, start);
    char *text = scene_allocate(reader->scene, source, length + 1, 1);
    reader->scene->actions_text = text ? memcpy(text, source->text + start, length) : NULL;
    return text;
}

bool read_actions(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    ed_scene *scene = reader->scene;
    const size_t count = node_length(node);
    scene->actions = scene_allocate(scene, reader->source, count, sizeof(action_t));
    scene->queries = scene_allocate(scene, reader->source, count, sizeof *scene->queries);
    return scene->actions && scene->queries &&
           read_each(reader, node, read_action, scene->actions, sizeof(action_t)) &&
           check_order(reader, node, scene->actions, ACTION_SAVES, "save", ACTION_RESTORES) &&
           check_order(reader, node, scene->actions, ACTION_GRABS, "grab", ACTION_NEEDS_GRAB) &&
           check_static_bodies(reader, node, scene->actions) &&
           schedule_actions(reader, scene->actions, count) && keep_text(reader, node);
}

// Returns a body or a ragdoll that the action names and that has been destroyed, or null.
static const scene_item_t *destroyed_item(const ed_scene *scene, const action_t *action) {
    const scene_item_t *named[] = {action->body, action->thrower};
    for (size_t i = 0; i < COUNT_OF(named); ++i)
        if (named[i] && !edn_body_is_valid(scene->world, body_handle(named[i]))) return named[i];
    const scene_item_t *ragdoll = action->ragdoll;
    return ragdoll && !edn_ragdoll_is_valid(scene->world, (edn_ragdoll){ragdoll->id}) ? ragdoll : NULL;
}

bool play_action(ed_scene *scene, const source_t *source, size_t index, uint64_t step) {
    ASSERT(index < scene->schedule.count);
    const action_t *action = (const action_t *)scene->actions + index;
    const node_t root = {0};
    const node_t list = {.parent = &root, .key = "actions"};
    const node_t node = {.parent = &list, .index = index};
    const scene_item_t *destroyed = destroyed_item(scene, action);
    if (destroyed)
        return fail_at(source, ED_ERROR_FORMAT, &node,
                       "cannot \"%s\" at step %" PRIu64 ": the %s \"%.100s\" has been destroyed",
                       action->type->kind.name, step, destroyed == action->ragdoll ? "ragdoll" : "body",
                       destroyed->name);
    if (action->type->traits & ACTION_RESTORES && !scene->snapshot)
        return fail_at(source, ED_ERROR_FORMAT, &node, "cannot \"restore\": no \"save\" has been played");
    action->type->play(scene, action);
    return engine_accepted(source, &node, &scene->engine_error);
}
