#include "io/objects/material.h"

#include "io/objects/vectors.h"
#include "io/scene/put.h"

// ---- Reading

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

bool finish_material(const reader_t *reader, const node_t *node, ed_material *material) {
    if (node_has(node, "friction") && !node_has(node, "static_friction"))
        material->static_friction = material->dynamic_friction;
    return material->static_friction >= material->dynamic_friction ||
           refuse(reader, node, "\"static_friction\" must be at least \"friction\", which is %g",
                  (double)material->dynamic_friction);
}

static bool read_material(const reader_t *reader, const node_t *node, void *to) {
    static const json_key_t table[] = {MATERIAL_KEYS(0), {0}};
    return read_object(reader, node, table, NULL, to) && finish_material(reader, node, to);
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
static float static_friction(const ed_material *material) {
    return max_float(material->static_friction, material->dynamic_friction);
}

static void put_optional_material_vec(writer_t *writer, json_object *to, const char *key, const float *value,
                                      const float *defaults) {
    if (!same_vec(vec_load(value), vec_load(defaults))) put_vec(writer, to, key, vec_load(value));
}

// "friction" sets the static friction too, unless that is given.
void write_material(writer_t *writer, json_object *to, const ed_material *own, const ed_material *defaults) {
    const bool has_friction = own->dynamic_friction != defaults->dynamic_friction;
    if (has_friction) put_float(writer, to, "friction", own->dynamic_friction);
    put_optional_float(writer, to, "static_friction", static_friction(own),
                       has_friction ? own->dynamic_friction : static_friction(defaults));
    put_optional_float(writer, to, "restitution", own->restitution, defaults->restitution);
    put_optional_float(writer, to, "rolling_resistance", own->rolling_resistance,
                       defaults->rolling_resistance);
    put_optional_choice(writer, to, "friction_mix", mix_words, own->friction_mix, defaults->friction_mix);
    if (!own->friction_mix && defaults->friction_mix) put_null(writer, to, "friction_mix");
    put_optional_choice(writer, to, "restitution_mix", mix_words, own->restitution_mix,
                        defaults->restitution_mix);
    if (!own->restitution_mix && defaults->restitution_mix) put_null(writer, to, "restitution_mix");
    put_optional_material_vec(writer, to, "surface_velocity", own->surface_velocity,
                              defaults->surface_velocity);
    put_optional_material_vec(writer, to, "one_way", own->one_way, defaults->one_way);
}

void write_materials(writer_t *writer, json_object *to, const ed_material *materials, size_t count,
                     const ed_material *own) {
    json_object *list = count ? put_list(writer, to, "materials") : NULL;
    for (size_t i = 0; i < count; ++i)
        write_material(writer, put_object(writer, list, NULL), &materials[i], own);
}

bool same_material(const ed_material *a, const ed_material *b) {
    return a->dynamic_friction == b->dynamic_friction && static_friction(a) == static_friction(b) &&
           a->restitution == b->restitution && a->rolling_resistance == b->rolling_resistance &&
           a->friction_mix == b->friction_mix && a->restitution_mix == b->restitution_mix &&
           same_vec(vec_load(a->surface_velocity), vec_load(b->surface_velocity)) &&
           same_vec(vec_load(a->one_way), vec_load(b->one_way));
}
