// What only 3D saves: the air, wings, and a water's heading.
#include "save/sections.h"

#define COEFFICIENTS FROM_TO(0, 100)

static ed3_wing_def describe(const wing_t *wing) {
    return (ed3_wing_def){.offset = wing->transform.position,
                          .rotation = wing->transform.rotation,
                          .span = wing->span,
                          .chord = wing->chord,
                          .camber_lift = wing->camber_lift,
                          .lift_slope = wing->lift_slope,
                          .stall_angle = wing->stall_angle,
                          .base_drag = wing->base_drag,
                          .induced_drag = wing->induced_drag};
}

static void pass_def(stream_t *stream, ed3_wing_def *def) {
    PASS_FLOATS(stream, "offset", def->offset, OFFSETS);
    pass_rot(stream, "rotation", &def->rotation);
    PASS_FLOATS(stream, "span", def->span, SIZES);
    PASS_FLOATS(stream, "chord", def->chord, SIZES);
    PASS_FLOATS(stream, "camber_lift", def->camber_lift, WITHIN(100));
    PASS_FLOATS(stream, "lift_slope", def->lift_slope, COEFFICIENTS);
    PASS_FLOATS(stream, "stall_angle", def->stall_angle, FROM_TO(0, 1.2F));
    PASS_FLOATS(stream, "base_drag", def->base_drag, COEFFICIENTS);
    PASS_FLOATS(stream, "induced_drag", def->induced_drag, COEFFICIENTS);
}

// A new wing wakes its body, so it is made on WORLD_BODY and then moved.
static void pass_wing(stream_t *stream, world_t *world, slot_t slot) {
    air_t *air = &world->play->air;
    const bool knows = !stream_reads(stream);
    uint32_t body = knows ? wing_body(air, slot.index) : WORLD_BODY;
    ed3_wing_def def = knows ? describe(&air->wings.data[slot.index]) : (ed3_wing_def){0};
    if (slot.is_live) {
        pass_owner(stream, "body", &body, world);
        pass_def(stream, &def);
    }
    if (!stream_has_read(stream) ||
        !stream_had_room(stream, EXTEND(&world->heap, air->graph.lists, (size_t)body + 1) &&
                                     wing_create(air, world, WORLD_BODY, &def) != NO_INDEX))
        return;
    graph_remove(&air->graph, slot.index);
    if (slot.is_live) graph_add(&air->graph, body, WORLD_BODY);
    slot_settle(&air->graph.pool, slot);
}

void pass_own_parts(stream_t *stream, world_t *world) {
    air_t *air = &world->play->air;
    stream_enter(stream, "world", NO_INDEX, NO_INDEX);
    PASS_FLOATS(stream, "wind", air->weather.wind, SPEEDS);
    PASS_FLOATS(stream, "air_density", air->weather.density, RATES);
    FOR_EACH_SLOT(slot, stream, "wing", &air->graph.pool, 0) {
        if (slot.is_live || stream_reads(stream)) pass_wing(stream, world, slot);
    }
    pass_link_orders(stream, "wings", &air->graph);
}

pool_t *own_parts_pool(world_t *world) {
    return &world->play->air.graph.pool;
}

void pass_water_heading(stream_t *stream, ed3_water_def *def) {
    PASS_FLOATS(stream, "heading", def->heading, FINITE);
}
