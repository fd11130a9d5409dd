// Materials, and the indices that give them to facets.
#include "io/level.h"

bool read_material_vec(const reader_t *reader, const node_t *node, void *to) {
    vec_t vector;
    if (!read_velocity(reader, node, &vector)) return false;
    vec_store(to, vector);
    return true;
}

bool read_material_index(const reader_t *reader, const node_t *node, void *to) {
    int64_t index = 0;
    if (!read_whole(reader, node, 0, UINT8_MAX, &index)) return false;
    *(uint8_t *)to = (uint8_t)index;
    return true;
}

bool settle_material(const reader_t *reader, const node_t *node, ed_material *material) {
    if (node_has(node, "friction") && !node_has(node, "static_friction"))
        material->static_friction = material->dynamic_friction;
    return material->static_friction >= material->dynamic_friction ||
           refuse(reader, node, "\"static_friction\" must be at least \"friction\", which is %g",
                  (double)material->dynamic_friction);
}

static bool read_material(const reader_t *reader, const node_t *node, void *to) {
    static const field_t fields[] = {MATERIAL_FIELDS(0), {0}};
    return read_object(reader, node, fields, NULL, to) && settle_material(reader, node, to);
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
