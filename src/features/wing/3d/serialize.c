// The save's section of the air and of wings.
#include "features/wing/3d/fields.h"
#include "features/wing/3d/wings.h"
#include "state/sections.h"

// A new wing wakes its body, so it is made on WORLD_BODY and then moved.
static void serialize_wing(stream_t *stream, world_t *world, slot_t slot) {
    air_t *air = world_air(world);
    const bool writes = !stream_reads(stream);
    uint32_t body = writes ? wing_body(air, slot.index) : WORLD_BODY;
    ed3_wing_def def = writes ? air->wings.data[slot.index].def : wing_defaults;
    if (slot.is_live) {
        serialize_owner(stream, "body", &body, world);
        serialize_fields(stream, wing_fields(), &def);
    }
    if (!stream_has_read(stream) ||
        !stream_allocated(stream, EXTEND(&world->heap, air->graph.lists, (size_t)body + 1) &&
                                      wing_create(air, world, WORLD_BODY, &def) != NO_INDEX))
        return;
    graph_remove(&air->graph, slot.index);
    if (slot.is_live) graph_add(&air->graph, body, WORLD_BODY);
    slot_restore(&air->graph.pool, slot);
}

static void serialize_wings(stream_t *stream, world_t *world) {
    air_t *air = world_air(world);
    stream_enter(stream, "world", NO_INDEX, NO_INDEX);
    SERIALIZE_FLOATS(stream, "wind", air->atmosphere.wind, SPEEDS);
    SERIALIZE_FLOATS(stream, "air_density", air->atmosphere.density, RATES);
    FOR_EACH_SLOT(slot, stream, "wing", &air->graph.pool, 0) {
        if (slot.is_live || stream_reads(stream)) serialize_wing(stream, world, slot);
    }
    serialize_edge_orders(stream, "wings", &air->graph);
}

const section_t wing_sections[] = {
    {{"WING", SECTION_STATE, .since = 1, .order = 11, SECTION_TABLES(wing_fields)}, serialize_wings},
    {.serialize = NULL},
};
