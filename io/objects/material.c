#include "io/objects/material.h"

#include "io/objects/fields.h"
#include "io/scene/put.h"

// ---- Reading

bool read_material_index(const reader_t *reader, const node_t *node, void *to) {
    int64_t index = 0;
    if (!read_whole(reader, node, 0, UINT8_MAX, &index)) return false;
    *(uint8_t *)to = (uint8_t)index;
    return true;
}

bool finish_material(const reader_t *reader, const node_t *node, ed_material *material) {
    if (node_has(node, "friction") && !node_has(node, "static_friction"))
        material->static_friction = material->dynamic_friction;
    return material->static_friction >= material->dynamic_friction ||
           refuse(reader, node, "\"static_friction\" must be at least \"friction\", which is %g",
                  (double)material->dynamic_friction);
}

static bool read_material(const reader_t *reader, const node_t *node, void *to) {
    return read_definition(reader, node, &(object_keys_t){material_fields(), .def = to}) &&
           finish_material(reader, node, to);
}

bool read_materials(const reader_t *reader, const node_t *shape, const ed_material *own,
                    material_list_t *to) {
    const node_t list = node_member(shape, "materials");
    to->count = node_length(&list);
    if (to->count > COUNT_OF(to->items))
        return refuse(reader, &list, "must have at most %zu, not %zu", COUNT_OF(to->items), to->count);
    for (size_t i = 0; i < to->count; ++i)
        to->items[i] = *own;
    return !node_has(shape, "materials") || read_each(reader, &list, read_material, to->items, sizeof *own);
}

bool read_material_indices(const reader_t *reader, const node_t *list, size_t count, const char *noun,
                           uint8_t *to) {
    if (!expect_type(reader, list, json_type_array)) return false;
    if (node_length(list) != count)
        return refuse(reader, list, "must have one for each %s, which is %zu, not %zu", noun, count,
                      node_length(list));
    return read_each(reader, list, read_material_index, to, 1);
}

// ---- Writing

// A static friction below the dynamic friction acts as that.
static ed_material as_it_acts(ed_material material) {
    material.static_friction = max_float(material.static_friction, material.dynamic_friction);
    return material;
}

void prepare_friction(ed_material *own, ed_material *defaults) {
    *own = as_it_acts(*own);
    *defaults = as_it_acts(*defaults);
    if (own->dynamic_friction != defaults->dynamic_friction)
        defaults->static_friction = own->dynamic_friction;
}

void write_materials(writer_t *writer, json_object *to, const ed_material *materials, size_t count,
                     const ed_material *own) {
    json_object *list = count ? put_list(writer, to, "materials") : NULL;
    for (size_t i = 0; i < count; ++i) {
        ed_material material = materials[i];
        ed_material defaults = *own;
        prepare_friction(&material, &defaults);
        write_fields(writer, put_object(writer, list, NULL), material_fields(), &material, &defaults);
    }
}

bool same_material(const ed_material *a, const ed_material *b) {
    const ed_material both[] = {as_it_acts(*a), as_it_acts(*b)};
    return same_fields(material_fields(), &both[0], &both[1]);
}
