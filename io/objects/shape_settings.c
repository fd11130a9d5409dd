#include "io/objects/shape_settings.h"

#include "io/objects/fields.h"
#include "io/objects/material.h"
#include "io/scene/export_warnings.h"
#include "io/scene/put.h"

edn_shape *list_shapes(writer_t *writer, edn_body body, size_t *count) {
    *count = edn_body_get_shapes(writer->world, body, NULL, 0);
    edn_shape *shapes = writer_allocate(writer, *count, sizeof *shapes);
    *count = shapes ? edn_body_get_shapes(writer->world, body, shapes, *count) : 0;
    return shapes;
}

edn_shape_def get_shape_def(const edn_world *world, edn_shape shape) {
    edn_shape_def def = shape_defaults;
    edn_shape_get_def(world, shape, &def);
    return def;
}

bool is_shape_changed(const edn_world *world, edn_shape shape, const edn_shape_def *defaults) {
    const edn_shape_def def = get_shape_def(world, shape);
    return !same_material(&def.material, &defaults->material) || def.response != defaults->response ||
           def.calls_hook != defaults->calls_hook || def.user_data != defaults->user_data ||
           edn_shape_get_field(world, shape, NULL);
}

// A loaded shape's user data is its index in the file, plus one.
static uint32_t color_of(const scene_item_t *body, uint64_t user_data) {
    return body && user_data - 1 < body->shape_color_count ? body->shape_colors[user_data - 1] : 0;
}

void write_shape_settings(writer_t *writer, json_object *to, const entry_t *body, size_t index,
                          const edn_shape_def *def) {
    edn_shape_def own = *def;
    edn_shape_def defaults = shape_defaults;
    const bool is_trigger = def->response == ED_RESPONSE_TRIGGER;
    if (is_trigger) own.response = defaults.response;
    prepare_friction(&own.material, &defaults.material);
    write_fields(writer, to, shape_fields(), &own, &defaults);
    put_optional_bool(writer, to, "trigger", is_trigger, false);
    put_optional_color(writer, to, color_of(body->item, def->user_data));
    if (def->calls_hook) add_export_warning(writer, WARN_HOOK, body->name);
    if (def->user_data && def->user_data != index + 1) add_export_warning(writer, WARN_USER_DATA, body->name);
}
