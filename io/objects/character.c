#include "io/objects/character.h"

#include "features/character/fields.h"
#include "io/objects/fields.h"
#include "io/scene/put.h"

bool read_character(const reader_t *reader, const node_t *node, void *to) {
    edn_character_def def = character_defaults;
    if (!read_definition(reader, node, &(object_keys_t){character_fields(), .def = &def})) return false;
    edn_body_set_character(reader->scene->world, *(const edn_body *)to, &def);
    return world_accepted(reader, node);
}

void write_character(writer_t *writer, json_object *to, edn_body body) {
    edn_character_def def = character_defaults;
    if (edn_body_get_character(writer->world, body, &def))
        write_fields(writer, put_object(writer, to, "character"), character_fields(), &def, NULL);
}
