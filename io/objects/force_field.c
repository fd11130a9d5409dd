#include "io/objects/force_field.h"

#include "io/json/keys.h"
#include "io/json/values.h"
#include "io/objects/vectors.h"
#include "io/scene/export_warnings.h"
#include "io/scene/put.h"

// ---- Reading

#define AT(member) offsetof(edn_field_def, member)

static const json_key_t force_field_keys[] = {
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
    return read_object(reader, node, force_field_keys, NULL, to);
}

// ---- Writing

void write_force_field(writer_t *writer, json_object *to, const entry_t *body, edn_shape shape) {
    edn_field_def defaults;
    edn_field_def_init(&defaults);
    edn_field_def def = defaults;
    if (!edn_shape_get_field(writer->world, shape, &def)) return;
    if (edn_shape_get_response(writer->world, shape) != ED_RESPONSE_TRIGGER) {
        add_export_warning(writer, WARN_IDLE_FIELD, body->name);
        return;
    }
    json_object *field = put_object(writer, to, "field");
    put_optional_choice(writer, field, "mode", force_mode_words, def.mode, defaults.mode);
    put_optional_vec(writer, field, "push", def.push);
    put_optional_float(writer, field, "pull", def.pull, defaults.pull);
    put_optional_vec(writer, field, "center", def.center);
    put_optional_float(writer, field, "core_radius", def.core_radius, defaults.core_radius);
    put_optional_choice(writer, field, "falloff", falloff_words, def.falloff, defaults.falloff);
    put_optional_float(writer, field, "drag", def.drag, defaults.drag);
    put_optional_float(writer, field, "angular_drag", def.angular_drag, defaults.angular_drag);
}
