#include "io/objects/character.h"

#include "io/json/keys.h"
#include "io/json/values.h"
#include "io/scene/put.h"

// ---- Reading

#define DEF_AT(member) offsetof(edn_character_def, member)

static const json_key_t character_keys[] = {
    {"radius", read_size, DEF_AT(radius), KEY_OPTIONAL},
    {"height", read_size, DEF_AT(height), KEY_OPTIONAL},
    {"crouch_height", read_size, DEF_AT(crouch_height), KEY_OPTIONAL},
    {"slope_limit", read_not_negative, DEF_AT(slope_limit), KEY_OPTIONAL},
    {"step_height", read_not_negative, DEF_AT(step_height), KEY_OPTIONAL},
    {"snap_distance", read_not_negative, DEF_AT(snap_distance), KEY_OPTIONAL},
    {"acceleration", read_acceleration, DEF_AT(acceleration), KEY_OPTIONAL},
    {"air_acceleration", read_not_negative, DEF_AT(air_acceleration), KEY_OPTIONAL},
    {"mass", read_mass, DEF_AT(mass), KEY_OPTIONAL},
    {"push_force", read_not_negative, DEF_AT(push_force), KEY_OPTIONAL},
    {"swim_depth", read_size, DEF_AT(swim_depth), KEY_OPTIONAL},
    {"belongs_to", read_layers, DEF_AT(filter.belongs_to), KEY_OPTIONAL},
    {"collides_with", read_layers, DEF_AT(filter.collides_with), KEY_OPTIONAL},
    {"group", read_group, DEF_AT(filter.group), KEY_OPTIONAL},
    {0},
};

bool read_character(const reader_t *reader, const node_t *node, void *to) {
    edn_character_def def;
    edn_character_def_init(&def);
    if (!read_object(reader, node, character_keys, NULL, &def)) return false;
    edn_body_set_character(reader->scene->world, *(const edn_body *)to, &def);
    return world_accepted(reader, node);
}

// ---- Writing

void write_character(writer_t *writer, json_object *to, edn_body body) {
    edn_character_def defaults;
    edn_character_def_init(&defaults);
    edn_character_def def = defaults;
    if (!edn_body_get_character(writer->world, body, &def)) return;
    json_object *character = put_object(writer, to, "character");
    put_optional_float(writer, character, "radius", def.radius, defaults.radius);
    put_optional_float(writer, character, "height", def.height, defaults.height);
    put_optional_float(writer, character, "crouch_height", def.crouch_height, defaults.crouch_height);
    put_optional_float(writer, character, "slope_limit", def.slope_limit, defaults.slope_limit);
    put_optional_float(writer, character, "step_height", def.step_height, defaults.step_height);
    put_optional_float(writer, character, "snap_distance", def.snap_distance, defaults.snap_distance);
    put_optional_float(writer, character, "acceleration", def.acceleration, defaults.acceleration);
    put_optional_float(writer, character, "air_acceleration", def.air_acceleration,
                       defaults.air_acceleration);
    put_optional_float(writer, character, "mass", def.mass, defaults.mass);
    put_optional_float(writer, character, "push_force", def.push_force, defaults.push_force);
    put_optional_float(writer, character, "swim_depth", def.swim_depth, defaults.swim_depth);
    put_optional_filter(writer, character, def.filter, defaults.filter);
}
