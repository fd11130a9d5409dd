#include "io/build.h"

#include <string.h>

typedef struct body_keys {
    edn_body_def def;
    bool freeze_rotation, is_asleep;
    float mass;
    vec_t center_of_mass;
    inertia_t inertia;
} body_keys_t;

#define AT(member) offsetof(body_keys_t, member)

static const field_t body_fields[] = {
    {"name", read_text, AT(def.name), KEY_OPTIONAL},
    {"tag", read_text, AT(def.tag), KEY_OPTIONAL},
    {"type", read_body_type, AT(def.type), KEY_OPTIONAL},
    {"position", read_point, AT(def.position), KEY_OPTIONAL},
    {"rotation", read_rotation, AT(def.rotation), KEY_OPTIONAL},
    {"velocity", read_velocity, AT(def.velocity), KEY_OPTIONAL},
    {"angular_velocity", read_angular_velocity, AT(def.angular_velocity), KEY_OPTIONAL},
    {"mass", read_mass, AT(mass), KEY_OPTIONAL},
    {"center_of_mass", read_vec, AT(center_of_mass), KEY_OPTIONAL},
    {"inertia", read_inertia, AT(inertia), KEY_OPTIONAL},
    {"drag", read_not_negative, AT(def.drag), KEY_OPTIONAL},
    {"angular_drag", read_not_negative, AT(def.angular_drag), KEY_OPTIONAL},
    {"gravity_scale", read_real, AT(def.gravity_scale), KEY_OPTIONAL},
    {"freeze_rotation", read_bool, AT(freeze_rotation), KEY_OPTIONAL},
    {"locks", read_locks, AT(def.locks), KEY_OPTIONAL},
    {"continuous", read_bool, AT(def.continuous), KEY_OPTIONAL},
    {"sleep", read_bool, AT(def.allow_sleep), KEY_OPTIONAL},
    {"asleep", read_bool, AT(is_asleep), KEY_OPTIONAL},
    {"enabled", read_bool, AT(def.enabled), KEY_OPTIONAL},
    {"color", read_nothing, 0, KEY_OPTIONAL},
    {"shapes", read_nothing, 0, KEY_OPTIONAL},
    {"wings", read_nothing, 0, KEY_OPTIONAL},
    {"floats", read_nothing, 0, KEY_OPTIONAL},
    {"character", read_nothing, 0, KEY_OPTIONAL},
    {0},
};

bool read_body_name(const reader_t *reader, const node_t *node, void *to) {
    return read_item_name(reader, node, reader->bodies, "body", to);
}

static bool check_motion(const reader_t *reader, const node_t *node, const body_keys_t *keys) {
    const edn_body_def *def = &keys->def;
    const bool moves = vec_length_sq(def->velocity) > 0 || angular_length(def->angular_velocity) > 0;
    if (moves && keys->is_asleep)
        return refuse(reader, node, "a body that is \"asleep\" cannot have a velocity");
    return def->type != ED_STATIC || !moves ||
           refuse(reader, node, "a static body cannot have a velocity; make it kinematic");
}

static bool key_accepted(const reader_t *reader, const node_t *object, const char *key) {
    const node_t member = node_member(object, key);
    return world_accepted(reader, &member);
}

static bool set_mass(const reader_t *reader, const node_t *node, const body_keys_t *keys, edn_body body) {
    edn_world *world = reader->scene->world;
    if (node_has(node, "mass") && edn_body_set_mass(world, body, keys->mass) != ED_OK)
        return key_accepted(reader, node, "mass");
    if (node_has(node, "center_of_mass") &&
        edn_body_set_center_of_mass(world, body, keys->center_of_mass) != ED_OK)
        return key_accepted(reader, node, "center_of_mass");
    if (node_has(node, "inertia") && edn_body_set_inertia(world, body, keys->inertia) != ED_OK)
        return key_accepted(reader, node, "inertia");
    return true;
}

// A file's velocity is that of the final centre of mass, which moves as shapes are added.
static bool set_velocity(const reader_t *reader, const node_t *node, const edn_body_def *def, edn_body body) {
    if (angular_length(def->angular_velocity) > 0)
        edn_body_set_velocity(reader->scene->world, body, def->velocity);
    return world_accepted(reader, node);
}

// A mesh is read differently for a dynamic body.
static bool may_be_weighed_at_the_end(const node_t *shapes) {
    for (size_t i = 0; i < node_length(shapes); ++i) {
        const node_t shape = node_item(shapes, i);
        const char *type = json_object_get_string(node_member(&shape, "type").json);
        if (!type || strcmp(type, "mesh") == 0) return false;
    }
    return true;
}

// A dynamic body is weighed anew for each shape that it gains, so one with many is kinematic meanwhile.
static bool read_shapes(const reader_t *reader, const node_t *shapes, edn_body body) {
    enum { MANY_SHAPES = 256 };
    edn_world *world = reader->scene->world;
    if (edn_body_get_type(world, body) != ED_DYNAMIC || node_length(shapes) < MANY_SHAPES ||
        !may_be_weighed_at_the_end(shapes))
        return read_each(reader, shapes, read_shape, &body, 0);
    edn_body_set_type(world, body, ED_KINEMATIC);
    if (!world_accepted(reader, shapes) || !read_each(reader, shapes, read_shape, &body, 0)) return false;
    edn_body_set_type(world, body, ED_DYNAMIC);
    return world_accepted(reader, shapes);
}

static bool read_parts(const reader_t *reader, const node_t *node, edn_body body) {
    const node_t shapes = node_member(node, "shapes");
    const node_t wings = node_member(node, "wings");
    const node_t floats = node_member(node, "floats");
    const node_t character = node_member(node, "character");
    if (node_has(node, "shapes") && !read_shapes(reader, &shapes, body)) return false;
    if (node_has(node, "wings") && !read_wings(reader, &wings, &body)) return false;
    if (node_has(node, "character") && !read_character(reader, &character, &body)) return false;
    return !node_has(node, "floats") || read_body_floats(reader, &floats, &body);
}

bool read_body(const reader_t *reader, const node_t *node, void *to) {
    scene_item_t *record = to;
    const roll_t roll = {reader->bodies, reader->scene->bodies, "bodies", "body"};
    body_keys_t keys = {0};
    edn_body_def_init(&keys.def);
    keys.def.name = NULL;
    if (node_has(node, "character")) keys.def.type = ED_KINEMATIC;
    if (!read_object(reader, node, body_fields, NULL, &keys) || !check_motion(reader, node, &keys) ||
        !enrol(reader, node, &roll, keys.def.name, record))
        return false;
    keys.def.name = record->name;
    keys.def.user_data = node->index + 1;
    if (keys.freeze_rotation) keys.def.locks |= ED_LOCK_ROTATION;

    const edn_body body = edn_body_create(reader->scene->world, &keys.def);
    if (!world_accepted(reader, node)) return false;
    record->id = body.id;
    return read_parts(reader, node, body) && set_mass(reader, node, &keys, body) &&
           set_velocity(reader, node, &keys.def, body) && read_body_colors(reader, node, record);
}

bool read_sleepers(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    for (size_t i = 0; i < node_length(node); ++i) {
        const node_t body = node_item(node, i);
        if (json_object_get_boolean(node_member(&body, "asleep").json))
            edn_body_sleep(reader->scene->world, body_handle(&reader->scene->bodies[i]));
    }
    return true;
}
