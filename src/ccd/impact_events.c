#include "ccd/impact_events.h"

#include "contact/contacts.h"
#include "world/pairs.h"

// A body's impacts are noted one after another, so only the last few can be of the same shapes.
void impacts_record(world_t *world, const impact_report_t *impact) {
    step_scratch_t *scratch = &world->scratch;
    const shape_proxy_t *proxies = world->shapes.proxies.data;
    for (uint32_t i = scratch->impacts.count; i-- > 0;) {
        impact_report_t *old = &scratch->impacts.data[i];
        if (proxies[old->shapes[1]].body != proxies[impact->shapes[1]].body) break;
        if (old->shapes[0] != impact->shapes[0] || old->shapes[1] != impact->shapes[1]) continue;
        old->contact.impulse += impact->contact.impulse;
        return;
    }
    if (world_note_allocation(world, RESERVE_MORE(&world->heap, scratch->impacts, 1)))
        PUSH(scratch->impacts) = *impact;
}

static bool touches(const world_t *world, uint32_t pair) {
    FOR_EACH_RECORD(record, world, pair) {
        if (pair_is_touching(world, record)) return true;
    }
    return false;
}

// If the shapes have stayed together, marks their pair as touching, so that the pair emits the exit event
// later. Returns whether it did.
static bool mark_touching(world_t *world, uint32_t pair, float impulse) {
    if (pair == NO_INDEX || !contacts_renew(world, pair)) return false;
    FOR_EACH_RECORD(record, world, pair) {
        contact_t *contact = contact_of(world, record);
        if (record_least_separation(world, record) > TOUCH_END * contact->surface.margin) continue;
        contact->surface.touching = 1;
        contact->forces.step_impulse = impulse;
        return true;
    }
    return false;
}

static void report_impact(world_t *world, const impact_report_t *impact) {
    const uint32_t pair = pair_find(world, impact->shapes[0], impact->shapes[1]);
    if (pair_response(world, impact->shapes[0], impact->shapes[1]) != ED_RESPONSE_COLLIDE_WITH_EVENTS ||
        (pair != NO_INDEX && touches(world, pair)) ||
        !world_note_allocation(world, RESERVE_MORE(&world->heap, world->events.collisions, 2)))
        return;
    edn_collision_event event = {ED_EVENT_ENTER, impact->contact};
    if (pair != NO_INDEX && pair_shape_at(world, 2 * pair) != impact->shapes[0]) {
        event.contact.a = impact->contact.b;
        event.contact.b = impact->contact.a;
        event.contact.normal = vec_neg(impact->contact.normal);
    }
    PUSH(world->events.collisions) = event;
    if (mark_touching(world, pair, impact->contact.impulse)) return;
    event.type = ED_EVENT_EXIT;
    event.contact.impulse = 0;
    PUSH(world->events.collisions) = event;
}

void impacts_report(world_t *world) {
    for (uint32_t i = 0; i < world->scratch.impacts.count; ++i)
        report_impact(world, &world->scratch.impacts.data[i]);
}
