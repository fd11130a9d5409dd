// The save's section of force fields.
#include "features/force_field/force_field.h"
#include "state/sections.h"

static void serialize_field_def(stream_t *stream, edn_field_def *def) {
    if (stream_reads(stream)) edn_field_def_init(def);
    SERIALIZE_BYTE(stream, "mode", def->mode, ED_ACCELERATION);
    SERIALIZE_FLOATS(stream, "push", def->push, WITHIN(1e25));
    SERIALIZE_FLOATS(stream, "pull", def->pull, WITHIN(1e25));
    SERIALIZE_FLOATS(stream, "center", def->center, OFFSETS);
    SERIALIZE_FLOATS(stream, "core_radius", def->core_radius, SIZES);
    SERIALIZE_BYTE(stream, "falloff", def->falloff, ED_FALLOFF_INVERSE_SQUARE);
    SERIALIZE_FLOATS(stream, "drag", def->drag, RATES);
    SERIALIZE_FLOATS(stream, "angular_drag", def->angular_drag, RATES);
}

static void serialize_force_fields(stream_t *stream, world_t *world) {
    force_fields_t *fields = world_force_fields(world);
    for (uint32_t i = 0; SERIALIZE_ITEM(stream, "field", world, fields->list, i); ++i) {
        force_field_t *field = &fields->list.data[i];
        serialize_handle(stream, "shape", &field->shape.id, &world->shapes.pool, world->settings.id);
        if (!stream_require(stream, field->shape.id, "has no shape")) return;
        const uint32_t shape = handle_index(field->shape.id);
        if (pool_holds(&world->shapes.pool, field->shape.id, world->settings.id))
            stream_on_body(stream, world->shapes.collision.data[shape].body);
        serialize_field_def(stream, &field->def);
        if (stream_has_read(stream)) claim_place(stream, world, &fields->of_shape, shape, i);
    }
}

const section_t force_field_sections[] = {
    {{"FELD", SECTION_STATE, .since = 1, .order = 5}, serialize_force_fields},
    {.serialize = NULL},
};
