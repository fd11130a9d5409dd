// The save's section of grabs.
#include "features/grab/fields.h"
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
    serialize_fields(stream, grab_fields(), &grab->def);
}

static void serialize_grabs(stream_t *stream, world_t *world) {
    grabs_t *grabs = world_grabs(world);
    FOR_EACH_SLOT(slot, stream, "grab", &grabs->pool, 0) {
        if (stream_reads(stream)) {
            if (!stream_allocated(stream, grab_create(grabs, world, WORLD_BODY, &grab_defaults) != NO_INDEX))
                return;
            slot_restore(&grabs->pool, slot);
        }
        if (slot.is_live) serialize_grab(stream, world, &grabs->list.data[slot.index]);
    }
}

const section_t grab_sections[] = {
    {{"GRAB", SECTION_STATE, .since = 1, .order = 7, SECTION_TABLES(grab_fields)}, serialize_grabs},
    {.serialize = NULL},
};
