#include "io/objects/force_field.h"

#include "features/force_field/fields.h"
#include "io/objects/fields.h"
#include "io/scene/export_warnings.h"
#include "io/scene/put.h"

bool read_force_field(const reader_t *reader, const node_t *node, void *to) {
    edn_field_def_init(to);
    return read_definition(reader, node, &(object_keys_t){force_field_fields(), .def = to});
}

void write_force_field(writer_t *writer, json_object *to, const entry_t *body, edn_shape shape) {
    edn_field_def def = force_field_defaults;
    if (!edn_shape_get_field(writer->world, shape, &def)) return;
    if (edn_shape_get_response(writer->world, shape) == ED_RESPONSE_TRIGGER)
        write_fields(writer, put_object(writer, to, "field"), force_field_fields(), &def, NULL);
    else
        add_export_warning(writer, WARN_IDLE_FIELD, body->name);
}
