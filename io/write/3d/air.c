// Describes wings, and the air that they feel.
#include "io/write/describe.h"

#define USUAL_AIR_DENSITY 1.225F

void offer_air(writer_t *writer, json_object *root) {
    offer_vec(writer, root, "wind", ed3_world_get_wind(writer->world));
    offer_float(writer, root, "air_density", ed3_world_get_air_density(writer->world), USUAL_AIR_DENSITY);
}

static void put_wing(writer_t *writer, json_object *to, ed3_wing wing) {
    ed3_wing_def usual;
    ed3_wing_def_init(&usual);
    ed3_wing_def def = usual;
    ed3_wing_get_def(writer->world, wing, &def);
    put_float(writer, to, "span", def.span);
    put_float(writer, to, "chord", def.chord);
    offer_vec(writer, to, "offset", def.offset);
    offer_rotation(writer, to, "rotation", def.rotation);
    offer_float(writer, to, "camber_lift", def.camber_lift, usual.camber_lift);
    offer_float(writer, to, "lift_slope", def.lift_slope, usual.lift_slope);
    offer_float(writer, to, "stall_angle", def.stall_angle, usual.stall_angle);
    offer_float(writer, to, "base_drag", def.base_drag, usual.base_drag);
    offer_float(writer, to, "induced_drag", def.induced_drag, usual.induced_drag);
}

void offer_wings(writer_t *writer, json_object *to, ed3_body body) {
    const size_t count = ed3_body_get_wings(writer->world, body, NULL, 0);
    ed3_wing *wings = count ? writer_allocate(writer, count, sizeof *wings) : NULL;
    if (!wings) return;
    ed3_body_get_wings(writer->world, body, wings, count);
    json_object *list = put_list(writer, to, "wings");
    for (size_t i = 0; i < count; ++i)
        put_wing(writer, put_object(writer, list, NULL), wings[i]);
}
