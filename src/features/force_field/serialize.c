// The save's section of force fields.
#include "features/force_field/fields.h"
#include "features/force_field/force_field.h"
#include "state/sections.h"

static void serialize_force_fields(stream_t *stream, world_t *world) {
    force_fields_t *fields = world_force_fields(world);
    for (uint32_t i = 0; SERIALIZE_ITEM(stream, "field", world, fields->list, i); ++i) {
        force_field_t *field = &fields->list.data[i];
        serialize_handle(stream, "shape", &field->shape.id, &world->shapes.pool, world->settings.id);
        if (!stream_require(stream, field->shape.id, "has no shape")) return;
        const uint32_t shape = handle_index(field->shape.id);
        if (pool_holds(&world->shapes.pool, field->shape.id, world->settings.id))
            stream_on_body(stream, world->shapes.collision.data[shape].body);
        if (stream_reads(stream)) field->def = force_field_defaults;
        serialize_fields(stream, force_field_fields(), &field->def);
        if (stream_has_read(stream)) claim_owner(stream, world, &fields->of_shape, shape, i);
    }
}

const section_t force_field_sections[] = {
    {{"FELD", SECTION_STATE, .since = 1, .order = 5, SECTION_TABLES(force_field_fields)},
     serialize_force_fields},
    {.serialize = NULL},
};
