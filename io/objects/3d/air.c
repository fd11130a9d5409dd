#include "io/objects/air.h"

#include "features/wing/3d/fields.h"
#include "io/json/values.h"
#include "io/objects/fields.h"
#include "io/objects/vectors.h"
#include "io/scene/put.h"

// ---- Reading

static bool read_wing(const reader_t *reader, const node_t *node, void *to) {
    ed3_wing_def def = wing_defaults;
    if (!read_definition(reader, node, &(object_keys_t){wing_fields(), .def = &def})) return false;
    ed3_wing_create(reader->scene->world, *(const ed3_body *)to, &def);
    return world_accepted(reader, node);
}

bool read_wings(const reader_t *reader, const node_t *node, void *to) {
    return read_each(reader, node, read_wing, to, 0);
}

bool read_wind(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    ed3_vec wind;
    if (!read_velocity(reader, node, &wind)) return false;
    ed3_world_set_wind(reader->scene->world, wind);
    return world_accepted(reader, node);
}

bool read_air_density(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    float density = 0;
    if (!read_not_negative(reader, node, &density)) return false;
    ed3_world_set_air_density(reader->scene->world, density);
    return world_accepted(reader, node);
}

// ---- Writing

#define DEFAULT_AIR_DENSITY 1.225F

void write_air(writer_t *writer, json_object *root) {
    put_optional_vec(writer, root, "wind", ed3_world_get_wind(writer->world));
    put_optional_float(writer, root, "air_density", ed3_world_get_air_density(writer->world),
                       DEFAULT_AIR_DENSITY);
}

static void write_wing(writer_t *writer, json_object *to, ed3_wing wing) {
    ed3_wing_def def = wing_defaults;
    ed3_wing_get_def(writer->world, wing, &def);
    write_fields(writer, to, wing_fields(), &def, NULL);
}

void write_wings(writer_t *writer, json_object *to, ed3_body body) {
    const size_t count = ed3_body_get_wings(writer->world, body, NULL, 0);
    ed3_wing *wings = count ? writer_allocate(writer, count, sizeof *wings) : NULL;
    if (!wings) return;
    ed3_body_get_wings(writer->world, body, wings, count);
    json_object *list = put_list(writer, to, "wings");
    for (size_t i = 0; i < count; ++i)
        write_wing(writer, put_object(writer, list, NULL), wings[i]);
}
