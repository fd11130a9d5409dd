// Updates manifolds across threads, and then applies the changes one pair at a time, in index order: the
// pre-solve hook, exit events, waking, and the constraint graph.
#include "contact/contacts.h"

#include "contact/manifold_update.h"
#include "contact/narrow_phase.h"
#include "contact/opposed_contacts.h"
#include "contact/pre_solve.h"
#include "contact/stale_pairs.h"
#include "world/events.h"
#include "world/stress.h"
#include "world/wake.h"

// Adds the records that a pair lacked, since workers never allocate, and collides the pair again.
static void add_records(world_t *world, uint32_t pair) {
    uint32_t missing = *pair_missing_records(world, pair);
    if (!missing) return;
    while (missing && world_note_allocation(world, pair_add_manifold(world, pair)))
        --missing;
    const pair_pose_t pose = world->pairs.poses.data[pair];
    pair_update_manifolds(world, pair, &pose);
    if (missing) world->pairs.poses.data[pair].recycle_distance = 0;
}

// Ends a record's touch. The touch passes to a record that still has points, or else the exit event is
// reported. Returns false if there is no room for the event.
static bool end_touch(world_t *world, uint32_t parted) {
    FOR_EACH_RECORD(record, world, parted) {
        if (!(world->pairs.graph.edges.data[record].flags & PAIR_POINTS)) continue;
        contact_of(world, record)->surface.touching = 1;
        contact_of(world, parted)->surface.touching = 0;
        return true;
    }
    if (!events_reserve_for_pair(world, parted)) return false;
    pair_set_touching(world, parted, false, &world->events);
    return true;
}

// Brings the constraint graph into line with a record's points, and returns whether the record has parted.
static bool apply_to_record(world_t *world, uint32_t pair, uint32_t record) {
    graph_edge_t *edge = &world->pairs.graph.edges.data[record];
    const uint32_t points = edge->flags & PAIR_POINTS;
    const bool parted = !points && edge->kind != KIND_NONE;
    if (parted && pair_is_touching(world, record) && !end_touch(world, record)) {
        // The solver will find from the old points that they are apart.
        edge->flags |= edge->kind;
        pair_postpone(world, pair);
        return true;
    }
    if (points != edge->kind) edge_wake(world, edge);
    if (points && edge->kind == KIND_NONE) stress_expect(world, record);
    if (parted) pair_review_internal_edges(world, record);
    edge_set_kind(world, edge, points);
    return parted;
}

static void apply_change(world_t *world, uint32_t pair) {
    const uint32_t shape_a = pair_shape_at(world, 2 * pair);
    const shape_collision_t *collision = world->shapes.collision.data;
    if (pair_has_patches(world, pair)) add_records(world, pair);
    if (pair_calls_hook(world, &collision[shape_a], &collision[pair_shape_at(world, 2 * pair + 1)]))
        pre_solve_pair(world, pair);
    bool parted = false;
    bool holds = false;
    FOR_EACH_RECORD(record, world, pair) {
        parted |= apply_to_record(world, pair, record);
        holds |= world->pairs.graph.edges.data[record].kind != KIND_NONE;
    }
    if (!holds) {
        pair_drop_extra_manifolds(world, pair);
        contact_give(world, pair);
    }
    // A pair that has just parted stays active, to be collided again in the next step.
    if (!parted || world->pairs.graph.edges.data[pair].flags & PAIR_EXPIRED) pair_finish_update(world, pair);
}

void contacts_update(world_t *world) {
    const indices_t *changed = &world->scratch.list;
    pairs_collide(world, false, update_stale_pairs);
    for (uint32_t i = 0; i < changed->count; ++i)
        apply_change(world, changed->data[i]);
    flags_drain(&world->scratch.deep_pairs, &world->scratch.list);
    for (uint32_t i = 0; i < world->scratch.list.count; ++i)
        pair_flip_if_opposed(world, world->scratch.list.data[i]);
}

bool contacts_renew(world_t *world, uint32_t pair) {
    if (!world_note_allocation(world, contacts_reserve(world, 1))) return false;
    const uint32_t *bodies = world->pairs.graph.edges.data[pair].body;
    const pose_t a = body_center_pose(world, bodies[0]);
    const transform_t b = pose_relative(a, body_center_pose(world, bodies[1]));
    pair_update_manifolds(world, pair, &(pair_pose_t){b.position, 0, b.rotation, a.rotation});
    contacts_settle_claims(world);
    world->pairs.graph.edges.data[pair].flags &= (uint16_t)~PAIR_EXPIRED;
    apply_change(world, pair);
    return true;
}
