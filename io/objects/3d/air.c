#include "io/objects/air.h"

#include "io/json/keys.h"
#include "io/json/values.h"
#include "io/objects/rotation.h"
#include "io/objects/vectors.h"
#include "io/scene/put.h"

// ---- Reading

#define AT(member) offsetof(ed3_wing_def, member)

static const json_key_t wing_keys[] = {
    {"offset", read_vec, AT(offset), KEY_OPTIONAL},
    {"rotation", read_rotation, AT(rotation), KEY_OPTIONAL},
    {"span", read_size, AT(span), KEY_REQUIRED},
    {"chord", read_size, AT(chord), KEY_REQUIRED},
    {"camber_lift", read_real, AT(camber_lift), KEY_OPTIONAL},
    {"lift_slope", read_not_negative, AT(lift_slope), KEY_OPTIONAL},
    {"stall_angle", read_not_negative, AT(stall_angle), KEY_OPTIONAL},
    {"base_drag", read_not_negative, AT(base_drag), KEY_OPTIONAL},
    {"induced_drag", read_not_negative, AT(induced_drag), KEY_OPTIONAL},
    {0},
};

static bool read_wing(const reader_t *reader, const node_t *node, void *to) {
    ed3_wing_def def;
    ed3_wing_def_init(&def);
    if (!read_object(reader, node, wing_keys, NULL, &def)) return false;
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
    ed3_wing_def defaults;
    ed3_wing_def_init(&defaults);
    ed3_wing_def def = defaults;
    ed3_wing_get_def(writer->world, wing, &def);
    put_float(writer, to, "span", def.span);
    put_float(writer, to, "chord", def.chord);
    put_optional_vec(writer, to, "offset", def.offset);
    put_optional_rotation(writer, to, "rotation", def.rotation);
    put_optional_float(writer, to, "camber_lift", def.camber_lift, defaults.camber_lift);
    put_optional_float(writer, to, "lift_slope", def.lift_slope, defaults.lift_slope);
    put_optional_float(writer, to, "stall_angle", def.stall_angle, defaults.stall_angle);
    put_optional_float(writer, to, "base_drag", def.base_drag, defaults.base_drag);
    put_optional_float(writer, to, "induced_drag", def.induced_drag, defaults.induced_drag);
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
