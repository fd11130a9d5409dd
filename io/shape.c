#include "io/build.h"

typedef struct shape_keys {
    edn_shape_def def;
    bool trigger;
    edn_field_def field;
} shape_keys_t;

typedef struct shape_type {
    kind_t kind;
    ed_geometry_type geometry;
} shape_type_t;

static bool read_group(const reader_t *reader, const node_t *node, void *to) {
    int64_t group = 0;
    if (!read_whole(reader, node, INT32_MIN, INT32_MAX, &group)) return false;
    *(int32_t *)to = (int32_t)group;
    return true;
}

static bool read_surface_velocity(const reader_t *reader, const node_t *node, void *to) {
    vec_t velocity;
    if (!read_velocity(reader, node, &velocity)) return false;
    vec_store(to, velocity);
    return true;
}

#define AT(member) offsetof(shape_keys_t, member)

static const field_t shape_fields[] = {
    {"type", read_nothing, 0, KEY_REQUIRED},
    {"offset", read_vec, AT(def.offset), KEY_OPTIONAL},
    {"rotation", read_rotation, AT(def.rotation), KEY_OPTIONAL},
    {"density", read_mass, AT(def.density), KEY_OPTIONAL},
    {"friction", read_not_negative, AT(def.material.dynamic_friction), KEY_OPTIONAL},
    {"static_friction", read_not_negative, AT(def.material.static_friction), KEY_OPTIONAL},
    {"restitution", read_fraction, AT(def.material.restitution), KEY_OPTIONAL},
    {"friction_mix", read_mix, AT(def.material.friction_mix), KEY_OPTIONAL},
    {"restitution_mix", read_mix, AT(def.material.restitution_mix), KEY_OPTIONAL},
    {"surface_velocity", read_surface_velocity, AT(def.material.surface_velocity), KEY_OPTIONAL},
    {"belongs_to", read_layers, AT(def.filter.belongs_to), KEY_OPTIONAL},
    {"collides_with", read_layers, AT(def.filter.collides_with), KEY_OPTIONAL},
    {"group", read_group, AT(def.filter.group), KEY_OPTIONAL},
    {"response", read_response, AT(def.response), KEY_OPTIONAL},
    {"trigger", read_bool, AT(trigger), KEY_OPTIONAL},
    {"field", read_force_field, AT(field), KEY_OPTIONAL},
    {0},
};

static const field_t no_fields[] = {{0}};
static const field_t ball_fields[] = {{"radius", read_size, AT(def.geometry.radius), KEY_REQUIRED}, {0}};
static const field_t box_fields[] = {{"size", read_sizes, AT(def.geometry.size), KEY_REQUIRED}, {0}};
static const field_t hull_fields[] = {{"points", read_hull, AT(def.geometry.hull), KEY_REQUIRED}, {0}};

static const field_t upright_fields[] = {
    {"radius", read_size, AT(def.geometry.radius), KEY_REQUIRED},
    {"height", read_size, AT(def.geometry.height), KEY_REQUIRED},
    {0},
};

static const shape_type_t shape_types[] = {
    {{"sphere", ball_fields, 0}, ED_GEOMETRY_SPHERE},
    {{"circle", ball_fields, 0}, ED_GEOMETRY_CIRCLE},
    {{"box", box_fields, 0}, ED_GEOMETRY_BOX},
    {{"capsule", upright_fields, 0}, ED_GEOMETRY_CAPSULE},
    {{"cylinder", upright_fields, KIND_ONLY_3D}, ED_GEOMETRY_CYLINDER},
    {{"cone", upright_fields, KIND_ONLY_3D}, ED_GEOMETRY_CONE},
    {{"hull", hull_fields, 0}, ED_GEOMETRY_HULL},
    {{"plane", no_fields, 0}, ED_GEOMETRY_PLANE},
    {.kind.name = "mesh"},
    {.kind.name = NULL},
};

// Settles the keys whose meanings depend on each other.
static bool combine_keys(const reader_t *reader, const node_t *node, shape_keys_t *keys) {
    ed_material *material = &keys->def.material;
    if (!node_has(node, "static_friction")) material->static_friction = material->dynamic_friction;
    if (material->static_friction < material->dynamic_friction)
        return refuse(reader, node, "\"static_friction\" must be at least \"friction\", which is %g",
                      (double)material->dynamic_friction);

    const bool says_both = node_has(node, "trigger") && node_has(node, "response");
    if (says_both && keys->trigger != (keys->def.response == ED_RESPONSE_TRIGGER))
        return refuse(reader, node, "\"trigger\" and \"response\" disagree");
    if (keys->trigger) keys->def.response = ED_RESPONSE_TRIGGER;
    return true;
}

static bool add_field(const reader_t *reader, const node_t *node, const shape_keys_t *keys, edn_shape shape) {
    if (!node_has(node, "field")) return true;
    const node_t field = node_member(node, "field");
    if (keys->def.response != ED_RESPONSE_TRIGGER)
        return refuse(reader, &field, "only a trigger can have a field; add \"trigger\": true");
    edn_shape_set_field(reader->scene->world, shape, &keys->field);
    return world_accepted(reader, &field);
}

bool read_shape(const reader_t *reader, const node_t *node, void *to) {
    const shape_type_t *type = read_kind(reader, node, "type", "shape type", WORDS(shape_types));
    if (!type) return false;
    shape_keys_t keys = {0};
    edn_shape_def_init(&keys.def);
    keys.def.geometry = (edn_geometry){.type = type->geometry};
    if (!read_object(reader, node, shape_fields, type->kind.fields, &keys)) return false;
    if (!combine_keys(reader, node, &keys)) return false;
    const edn_shape shape = edn_shape_create(reader->scene->world, *(const edn_body *)to, &keys.def);
    return world_accepted(reader, node) && add_field(reader, node, &keys, shape);
}
