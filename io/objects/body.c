#include "io/objects/body.h"

#include "fields/body.h"
#include "io/json/values.h"
#include "io/objects/air.h"
#include "io/objects/character.h"
#include "io/objects/fields.h"
#include "io/objects/floats.h"
#include "io/objects/rotation.h"
#include "io/objects/shape.h"
#include "io/objects/shape_settings.h"
#include "io/objects/vectors.h"
#include "io/objects/view.h"
#include "io/scene/export_warnings.h"
#include "io/scene/handles.h"
#include "io/scene/item_names.h"
#include "io/scene/put.h"

#include <string.h>

// ---- Reading

typedef struct parsed_body {
    edn_body_def def;
    bool freeze_rotation, is_asleep;
    float mass;
    vec_t center_of_mass;
    inertia_t inertia;
} parsed_body_t;

#define AT(member) offsetof(parsed_body_t, member)

static const json_key_t body_keys[] = {
    {"name", read_text, AT(def.name), KEY_OPTIONAL},
    {"tag", read_text, AT(def.tag), KEY_OPTIONAL},
    {"mass", read_mass, AT(mass), KEY_OPTIONAL},
    {"center_of_mass", read_vec, AT(center_of_mass), KEY_OPTIONAL},
    {"inertia", read_inertia, AT(inertia), KEY_OPTIONAL},
    {"freeze_rotation", read_bool, AT(freeze_rotation), KEY_OPTIONAL},
    {"asleep", read_bool, AT(is_asleep), KEY_OPTIONAL},
    {"color", read_nothing, 0, KEY_OPTIONAL},
    {"shapes", read_nothing, 0, KEY_OPTIONAL},
    {"wings", read_nothing, 0, KEY_OPTIONAL},
    {"floats", read_nothing, 0, KEY_OPTIONAL},
    {"character", read_nothing, 0, KEY_OPTIONAL},
    {0},
};

static bool check_motion(const reader_t *reader, const node_t *node, const parsed_body_t *parsed) {
    const edn_body_def *def = &parsed->def;
    const bool moves = vec_length_sq(def->velocity) > 0 || angular_length(def->angular_velocity) > 0;
    if (moves && parsed->is_asleep)
        return refuse(reader, node, "a body that is \"asleep\" cannot have a velocity");
    return def->type != ED_STATIC || !moves ||
           refuse(reader, node, "a static body cannot have a velocity; make it kinematic");
}

static bool key_accepted(const reader_t *reader, const node_t *object, const char *key) {
    const node_t member = node_member(object, key);
    return world_accepted(reader, &member);
}

static bool set_mass(const reader_t *reader, const node_t *node, const parsed_body_t *parsed, edn_body body) {
    edn_world *world = reader->scene->world;
    if (node_has(node, "mass") && edn_body_set_mass(world, body, parsed->mass) != ED_OK)
        return key_accepted(reader, node, "mass");
    if (node_has(node, "center_of_mass") &&
        edn_body_set_center_of_mass(world, body, parsed->center_of_mass) != ED_OK)
        return key_accepted(reader, node, "center_of_mass");
    if (node_has(node, "inertia") && edn_body_set_inertia(world, body, parsed->inertia) != ED_OK)
        return key_accepted(reader, node, "inertia");
    return true;
}

// A file gives the velocity of the final centre of mass, which moves as shapes are added.
static bool set_velocity(const reader_t *reader, const node_t *node, const edn_body_def *def, edn_body body) {
    if (angular_length(def->angular_velocity) > 0)
        edn_body_set_velocity(reader->scene->world, body, def->velocity);
    return world_accepted(reader, node);
}

// Whether the body can be kinematic while its shapes are added. A mesh is read differently for a dynamic
// body.
static bool can_defer_mass(const node_t *shapes) {
    for (size_t i = 0; i < node_length(shapes); ++i) {
        const node_t shape = node_item(shapes, i);
        const char *type = json_object_get_string(node_member(&shape, "type").json);
        if (!type || strcmp(type, "mesh") == 0) return false;
    }
    return true;
}

// A dynamic body's mass is recomputed for each shape that it gains, so one with many is kinematic meanwhile.
static bool read_shapes(const reader_t *reader, const node_t *shapes, edn_body body) {
    enum { MANY_SHAPES = 256 };
    edn_world *world = reader->scene->world;
    if (edn_body_get_type(world, body) != ED_DYNAMIC || node_length(shapes) < MANY_SHAPES ||
        !can_defer_mass(shapes))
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
    const name_scope_t scope = {reader->bodies, reader->scene->bodies, "bodies", "body"};
    parsed_body_t parsed = {0};
    edn_body_def_init(&parsed.def);
    parsed.def.name = NULL;
    if (node_has(node, "character")) parsed.def.type = ED_KINEMATIC;
    const object_keys_t keys = {body_fields(), &parsed.def, body_keys, .to = &parsed};
    if (!read_definition(reader, node, &keys) || !check_motion(reader, node, &parsed) ||
        !add_name(reader, node, &scope, parsed.def.name, record))
        return false;
    parsed.def.name = record->name;
    parsed.def.user_data = node->index + 1;
    if (parsed.freeze_rotation) parsed.def.locks |= ED_LOCK_ROTATION;

    const edn_body body = edn_body_create(reader->scene->world, &parsed.def);
    if (!world_accepted(reader, node)) return false;
    record->id = body.id;
    return read_parts(reader, node, body) && set_mass(reader, node, &parsed, body) &&
           set_velocity(reader, node, &parsed.def, body) && read_body_colors(reader, node, record);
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

// ---- Writing

static void clamp_motion(writer_t *writer, const char *name, edn_body_def *def) {
    float spin[ANGULAR_DIM];
    angular_store(spin, def->angular_velocity);
    for (int axis = 0; axis < ANGULAR_DIM; ++axis)
        spin[axis] = (float)clamp_for_export(writer, name, (double)spin[axis], (double)ED_MAX_SPEED);
    def->angular_velocity = angular_load(spin);
    def->velocity = clamp_vec_for_export(writer, name, def->velocity, ED_MAX_SPEED);
    def->position = clamp_point_for_export(writer, name, def->position);
}

static void write_settings(writer_t *writer, json_object *to, const entry_t *entry) {
    const edn_world *world = writer->world;
    const edn_body body = body_of(entry);
    edn_body_def def = body_defaults;
    edn_body_get_def(world, body, &def);
    clamp_motion(writer, entry->name, &def);
    put_optional_choice(writer, to, "type", body_type_words, def.type,
                        edn_body_get_character(world, body, NULL) ? ED_KINEMATIC : ED_DYNAMIC);
    put_optional_point(writer, to, "position", def.position, entry->origin_rounding);
    edn_body_def defaults = body_defaults; // with the two keys above, so that they are not written again
    defaults.type = def.type;
    defaults.position = def.position;
    write_fields(writer, to, body_fields(), &def, &defaults);
    put_optional_bool(writer, to, "asleep", def.type == ED_DYNAMIC && edn_body_is_asleep(world, body), false);
}

static void write_mass(writer_t *writer, json_object *to, edn_body body) {
    const edn_mass_overrides own = edn_body_get_mass_overrides(writer->world, body);
    if (own.has_mass) put_float(writer, to, "mass", own.mass);
    if (own.has_center) put_vec(writer, to, "center_of_mass", own.center);
    if (own.has_inertia) put_inertia(writer, to, own.inertia);
}

static void write_tag(writer_t *writer, json_object *to, const entry_t *body) {
    const char *tag = edn_body_get_tag(writer->world, body_of(body));
    const char *sanitized = writer_sanitize_text(writer, tag);
    if (*tag) put_text(writer, to, "tag", sanitized);
    if (sanitized != tag) add_export_warning(writer, WARN_TAG, body->name);
}

// A default name is written too, so that adding bodies to the file by hand does not rename the others.
void write_body(writer_t *writer, json_object *list, const entry_t *body) {
    const edn_world *world = writer->world;
    const edn_body handle = body_of(body);
    json_object *to = put_object(writer, list, NULL);
    put_text(writer, to, "name", body->name);
    write_tag(writer, to, body);
    write_settings(writer, to, body);
    write_mass(writer, to, handle);
    put_optional_color(writer, to, body->item ? body->item->color : 0);
    write_character(writer, to, handle);
    write_shapes(writer, put_list(writer, to, "shapes"), body);
    drop_if_empty(to, "shapes");
    write_floats(writer, to, body);
    write_wings(writer, to, handle);
    warn_of_user_data(writer, body, writer->scene ? writer->scene->bodies : NULL,
                      edn_body_get_user_data(world, handle));
}
