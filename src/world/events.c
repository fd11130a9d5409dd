#include "world/events.h"

#include "world/pair_access.h"

bool events_reserve_exits(world_t *world, uint32_t body) {
    size_t collisions = 0;
    size_t triggers = 0;
    FOR_EACH_END(end, &world->pairs.graph, body) {
        if (pair_is_touching(world, end / 2)) ++*(pair_is_trigger(world, end / 2) ? &triggers : &collisions);
    }
    return RESERVE_MORE(&world->heap, world->pending.collisions, collisions) &&
           RESERVE_MORE(&world->heap, world->pending.triggers, 2 * triggers);
}

bool events_reserve_for_pair(world_t *world, uint32_t pair) {
    return world_note_allocation(world, pair_is_trigger(world, pair)
                                            ? RESERVE_MORE(&world->heap, world->events.triggers, 2)
                                            : RESERVE_MORE(&world->heap, world->events.collisions, 1));
}

edn_collider shape_collider(const world_t *world, uint32_t shape) {
    edn_collider collider = {0};
    fill_collider(world, shape, &collider);
    return collider;
}

edn_collider pair_collider(const world_t *world, uint32_t end) {
    const uint32_t shape = pair_shape_at(world, end);
    edn_collider collider = shape_collider(world, shape);
    if (end % 2 == 0) collider.child = world->pairs.shapes.data[end / 2].key;
    return collider;
}

// Returns the mean of a contact's points, weighted by their normal forces, or the deepest point if there is
// no force.
static contact_point_t touching_point(const contact_t *contact) {
    const contact_point_t *nearest = contact->points;
    contact_point_t sum = {0};
    float total = 0;
    for (uint32_t i = 0; i < contact->point_count; ++i) {
        if (contact->points[i].separation < nearest->separation) nearest = &contact->points[i];
        sum.anchor = vec_add_scaled(sum.anchor, contact->points[i].anchor, contact->forces.normal[i]);
        sum.separation += contact->points[i].separation * contact->forces.normal[i];
        total += contact->forces.normal[i];
    }
    return total > 0 ? (contact_point_t){vec_scale(sum.anchor, 1 / total), sum.separation / total} : *nearest;
}

// Returns the anchor of the point that an event reports. Manifold points lie midway between the surfaces,
// which for a fast body is well under the ground. So this point is on the surface of a static or kinematic
// body, if the pair has one. `opening` is how much the gap has grown since the manifold was found.
static vec_t touching_anchor(const world_t *world, uint32_t pair, float opening) {
    const contact_t *contact = contact_of(world, pair);
    const uint32_t *bodies = world->pairs.graph.edges.data[pair].body;
    const contact_point_t point = touching_point(contact);
    const float gap = point.separation + opening;
    float from_b = gap / 2;
    if (!body_is_dynamic(world, bodies[0])) from_b = gap;
    if (!body_is_dynamic(world, bodies[1])) from_b = 0;
    return vec_add_scaled(point.anchor, contact->surface.normal, point.separation / 2 - from_b);
}

// The manifold is from before the step. So it takes the rotation that body a had then, and is placed by b's
// centre of mass, which its anchors follow.
edn_contact pair_contact(const world_t *world, uint32_t end) {
    const contact_t *contact = contact_of(world, end / 2);
    const graph_edge_t *edge = &world->pairs.graph.edges.data[end / 2];
    const rot_t rotation = world->bodies.previous.data[edge->body[0]].rotation;
    const vec_t normal = rot_apply(rotation, contact->surface.normal);
    const pose_t base = {world->bodies.transforms.data[edge->body[1]].center, rotation};
    const float opening =
        vec_dot(point_sub(base.position, world->bodies.transforms.data[edge->body[0]].center), normal) -
        vec_dot(world->pairs.poses.data[end / 2].position, contact->surface.normal);
    return (edn_contact){.a = pair_collider(world, end),
                         .b = pair_collider(world, end ^ 1U),
                         .point = pose_apply(base, touching_anchor(world, end / 2, opening)),
                         .normal = end % 2 ? vec_neg(normal) : normal,
                         .impulse = contact->forces.step_impulse};
}

// Returns the contact for an exit event: where the manifold was found, on body a at its previous pose.
static edn_contact exit_contact(const world_t *world, uint32_t pair) {
    const pose_t a = world->bodies.previous.data[world->pairs.graph.edges.data[pair].body[0]];
    edn_contact result = pair_contact(world, 2 * pair);
    result.point =
        pose_apply(a, vec_add(world->pairs.poses.data[pair].position, touching_anchor(world, pair, 0)));
    result.impulse = 0;
    return result;
}

uint32_t shape_overlaps(const world_t *world, const uint32_t shapes[2], edn_overlap overlaps[2]) {
    uint32_t count = 0;
    for (int side = 0; side < 2; ++side) {
        if (world->shapes.proxies.data[shapes[side]].response != ED_RESPONSE_TRIGGER) continue;
        overlaps[count++] = (edn_overlap){.trigger = shape_collider(world, shapes[side]),
                                          .visitor = shape_collider(world, shapes[1 - side])};
    }
    return count;
}

void events_add_overlap(world_t *world, const uint32_t shapes[2], ed_event_type type, event_lists_t *events) {
    edn_overlap overlaps[2];
    const uint32_t count = shape_overlaps(world, shapes, overlaps);
    for (uint32_t i = 0; i < count; ++i)
        PUSH(events->triggers) = (edn_trigger_event){type, overlaps[i]};
}

void pair_set_touching(world_t *world, uint32_t pair, bool touching, event_lists_t *events) {
    ASSERT(pool_is_live(&world->pairs.graph.pool, pair));
    const uint32_t flags = world->pairs.graph.edges.data[pair].flags;
    const ed_event_type type = touching ? ED_EVENT_ENTER : ED_EVENT_EXIT;
    if (flags & PAIR_TRIGGER) {
        world->pairs.contact_indices.data[pair] = touching ? TRIGGER_CONTACT : NO_CONTACT;
    } else {
        contact_of(world, pair)->surface.touching = touching ? 1.0F : 0.0F;
    }
    FOR_EACH_RECORD(record, world, pair) {
        if (record != pair && pair_is_touching(world, record)) return;
    }
    if (flags & PAIR_TRIGGER) events_add_overlap(world, world->pairs.shapes.data[pair].shape, type, events);
    if (flags & PAIR_EVENTS)
        PUSH(events->collisions) =
            (edn_collision_event){type, touching ? pair_contact(world, 2 * pair) : exit_contact(world, pair)};
}

void events_clear(world_t *world) {
    world->events.collisions.count = world->events.triggers.count = world->move_events.count = 0;
    world->events.joints.count = 0;
    FOR_EACH_FEATURE(item, world) {
        if (item->feature->clear_events) item->feature->clear_events(item->context);
    }
}

// Frees the list of collision events once it has long been nearly empty. A level's first step reports all its
// contacts, and the list would otherwise stay that large for ever.
static void shrink_collision_list(world_t *world) {
    enum { MIN_CAPACITY_TO_FREE = 1024, SPARSE_STEPS = 100 };
    const uint32_t capacity = world->events.collisions.capacity;
    const bool is_sparse = capacity > MIN_CAPACITY_TO_FREE && world->events.collisions.count < capacity / 16;
    world->scratch.sparse_event_steps = is_sparse ? world->scratch.sparse_event_steps + 1 : 0;
    if (world->scratch.sparse_event_steps == SPARSE_STEPS) RELEASE(&world->heap, world->events.collisions);
}

void events_begin_step(world_t *world) {
    shrink_collision_list(world);
    events_clear(world);
    const event_lists_t spent = world->events;
    if (world->pending.collisions.count) {
        world->events.collisions = world->pending.collisions;
        world->pending.collisions = spent.collisions;
    }
    if (world->pending.triggers.count) {
        world->events.triggers = world->pending.triggers;
        world->pending.triggers = spent.triggers;
    }
    if (world->pending.joints.count) {
        world->events.joints = world->pending.joints;
        world->pending.joints = spent.joints;
    }
}

static void report_touch(world_t *world, uint32_t pair) {
    if (events_reserve_for_pair(world, pair))
        pair_set_touching(world, pair, !pair_is_touching(world, pair), &world->events);
}

// The records of a pair with several manifolds stop touching last, in case another of them starts to in the
// same step.
void events_report_touches(world_t *world) {
    indices_t *changed = &world->scratch.list;
    flags_drain(&world->scratch.changed_pairs, changed);
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < changed->count; ++i) {
        const uint32_t pair = changed->data[i];
        if (world->pairs.shapes.data[pair].next != pair && pair_is_touching(world, pair)) {
            changed->data[waiting++] = pair;
        } else {
            report_touch(world, pair);
        }
    }
    for (uint32_t i = 0; i < waiting; ++i)
        report_touch(world, changed->data[i]);
}
