#include "io/actions/force_field.h"

#include "io/objects/force_field.h"
#include "io/scene/handles.h"

#include <stdlib.h>

static bool read_field_or_null(const reader_t *reader, const node_t *node, void *to) {
    field_change_t *change = to;
    change->removes = !node->json;
    return change->removes || read_force_field(reader, node, &change->def);
}

static bool read_shape_index(const reader_t *reader, const node_t *node, void *to) {
    int64_t index = 0;
    if (!read_whole(reader, node, 0, INT32_MAX, &index)) return false;
    *(size_t *)to = (size_t)index;
    return true;
}

const json_key_t set_field_keys[] = {
    BODY_KEY,
    {"shape", read_shape_index, offsetof(action_t, field.shape_index), KEY_OPTIONAL},
    {"field", read_field_or_null, offsetof(action_t, field), KEY_REQUIRED},
    {0},
};

// Finds a shape by its user data, since a tile map gives its body any number of shapes.
static bool find_shape(const reader_t *reader, const node_t *node, const scene_item_t *body, size_t index,
                       edn_shape *shape) {
    const edn_world *world = reader->scene->world;
    const size_t count = edn_body_get_shapes(world, body_handle(body), NULL, 0);
    edn_shape *shapes = calloc(count + 1, sizeof *shapes);
    if (!shapes) return fail_memory(reader->source);
    edn_body_get_shapes(world, body_handle(body), shapes, count);
    size_t i = 0;
    while (i < count && edn_shape_get_user_data(world, shapes[i]) != index + 1)
        ++i;
    *shape = shapes[i];
    free(shapes);
    return shape->id || refuse(reader, node, "\"%.100s\" has no shapes[%zu]", body->name, index);
}

bool finish_set_field(const reader_t *reader, const node_t *node, action_t *action) {
    field_change_t *change = &action->field;
    const node_t shape = node_member(node, "shape");
    if (!find_shape(reader, &shape, action->body, change->shape_index, &change->shape)) return false;
    return edn_shape_get_response(reader->scene->world, change->shape) == ED_RESPONSE_TRIGGER ||
           refuse(reader, &shape, "shapes[%zu] of \"%.100s\" is not a trigger, so it cannot have a field",
                  change->shape_index, action->body->name);
}

void play_set_field(ed_scene *scene, const action_t *action) {
    const field_change_t *change = &action->field;
    edn_shape_set_field(scene->world, change->shape, change->removes ? NULL : &change->def);
}
