// Wings, and the air that they feel.
#include "io/action.h"

#define AT(member) offsetof(ed3_wing_def, member)

static const field_t wing_fields[] = {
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
    if (!read_object(reader, node, wing_fields, NULL, &def)) return false;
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

void play_set_wind(ed_scene *scene, const action_t *action) {
    ed3_world_set_wind(scene->world, action->vector);
}
