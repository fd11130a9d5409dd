// A trigger's "field", and the action "set_field".
#include "io/action.h"

#include <stdlib.h>

#define AT(member) offsetof(edn_field_def, member)

static const field_t force_field_fields[] = {
    {"mode", read_lasting_mode, AT(mode), KEY_OPTIONAL},
    {"push", read_vec, AT(push), KEY_OPTIONAL},
    {"pull", read_real, AT(pull), KEY_OPTIONAL},
    {"center", read_vec, AT(center), KEY_OPTIONAL},
    {"core_radius", read_size, AT(core_radius), KEY_OPTIONAL},
    {"falloff", read_falloff, AT(falloff), KEY_OPTIONAL},
    {"drag", read_not_negative, AT(drag), KEY_OPTIONAL},
    {"angular_drag", read_not_negative, AT(angular_drag), KEY_OPTIONAL},
    {0},
};

bool read_force_field(const reader_t *reader, const node_t *node, void *to) {
    edn_field_def_init(to);
    return read_object(reader, node, force_field_fields, NULL, to);
}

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

const field_t set_field_fields[] = {
    BODY_FIELD,
    {"shape", read_shape_index, offsetof(action_t, field.shape_index), KEY_OPTIONAL},
    {"field", read_field_or_null, offsetof(action_t, field), KEY_REQUIRED},
    {0},
};

// By its user data, since a tile map gives its body any number of shapes.
static bool find_shape(const reader_t *reader, const node_t *node, const scene_item_t *body, size_t index,
                       edn_shape *shape) {
    const edn_world *world = reader->scene->world;
    const size_t count = edn_body_get_shapes(world, body_handle(body), NULL, 0);
    edn_shape *shapes = calloc(count + 1, sizeof *shapes);
    if (!shapes) return fail_memory(reader->source);
    edn_body_get_shapes(world, body_handle(body), shapes, count);
    size_t place = 0;
    while (place < count && edn_shape_get_user_data(world, shapes[place]) != index + 1)
        ++place;
    *shape = shapes[place];
    free(shapes);
    return shape->id || refuse(reader, node, "\"%.100s\" has no shapes[%zu]", body->name, index);
}

bool settle_set_field(const reader_t *reader, const node_t *node, action_t *action) {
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
