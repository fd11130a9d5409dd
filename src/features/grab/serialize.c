// The save's section of grabs.
#include "features/grab/grab.h"
#include "state/sections.h"

static void serialize_grab(stream_t *stream, const world_t *world, grab_t *grab) {
    serialize_owner(stream, "body", &grab->body, world);
    stream_require(stream,
                   body_is_dynamic(world, grab->body) && world->bodies.statuses.data[grab->body].enabled,
                   "is of a body that cannot be grabbed");
    SERIALIZE_FLOATS(stream, "anchor", grab->anchor, WITHIN(20 * ED_MAX_SIZE));
    serialize_point(stream, "target", &grab->target, POSITIONS);
    SERIALIZE_FLOATS(stream, "force", grab->force, ANY_VALUE);
    SERIALIZE_FLOATS(stream, "frequency", grab->frequency, FROM_TO(1e-3F, 1e4));
    SERIALIZE_FLOATS(stream, "damping_ratio", grab->damping_ratio, FROM_TO(0, 1e3));
    SERIALIZE_FLOATS(stream, "max_acceleration", grab->max_acceleration, FROM_TO(1e-6F, 1e6));
    SERIALIZE_FLOATS(stream, "drag", grab->drag, RATES);
}

static void serialize_grabs(stream_t *stream, world_t *world) {
    grabs_t *grabs = world_grabs(world);
    FOR_EACH_SLOT(slot, stream, "grab", &grabs->pool, 0) {
        if (stream_reads(stream)) {
            const edn_grab_def blank = {0};
            if (!stream_allocated(stream, grab_create(grabs, world, WORLD_BODY, &blank) != NO_INDEX)) return;
            slot_settle(&grabs->pool, slot);
        }
        if (slot.is_live) serialize_grab(stream, world, &grabs->list.data[slot.index]);
    }
}

const section_t grab_sections[] = {
    {{"GRAB", SECTION_STATE, .since = 1, .order = 7}, serialize_grabs},
    {.serialize = NULL},
};
