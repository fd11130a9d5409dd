#include "world/contacts.h"

#include "world/events.h"
#include "world/materials.h"
#include "world/narrow_phase.h"
#include "world/pairs.h"

// A point keeps the force that its feature had. Points with new features share what the lost ones had, so a
// stack's load survives a change of features.
static void carry_forces(contact_t *contact, const manifold_t *manifold) {
    float forces[MAX_POINTS] = {0};
    uint32_t unmatched = (1U << manifold->point_count) - 1;
    float lost = 0;
    for (uint32_t old = 0; old < contact->point_count; ++old) {
        uint32_t matches = 0;
        for (uint32_t i = 0; i < manifold->point_count; ++i)
            matches |= (uint32_t)(manifold->points[i].feature == contact->features[old]) << i;
        if (matches & unmatched) {
            const uint32_t match = lowest_bit(matches & unmatched);
            forces[match] = contact->forces.normal[old];
            unmatched &= ~(1U << match);
        } else {
            lost += contact->forces.normal[old];
        }
    }
    if (lost > 0 && unmatched) {
        float heirs = 0;
        for (uint32_t rest = unmatched; rest; rest &= rest - 1)
            ++heirs;
        for (; unmatched; unmatched &= unmatched - 1)
            forces[lowest_bit(unmatched)] = lost / heirs;
    }
    for (uint32_t i = 0; i < MAX_POINTS; ++i)
        contact->forces.normal[i] = forces[i];
}

// The manifold is in shape a's axes and from shape b's origin. The contact is in body a's, from b's centre.
static void keep_manifold(contact_t *contact, const manifold_t *manifold, const shape_form_t *a,
                          vec_t origin_b) {
    contact->surface.normal =
        a->is_turned ? rot_apply(a->local.rotation, manifold->normal) : manifold->normal;
    contact->point_count = manifold->point_count;
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        const manifold_point_t *point = &manifold->points[i];
        const vec_t position = a->is_turned ? rot_apply(a->local.rotation, point->position) : point->position;
        contact->points[i] = (contact_point_t){vec_add(origin_b, position), point->separation};
        contact->features[i] = point->feature;
    }
}

static bool compare(world_t *world, uint32_t pair, const pair_pose_t *pose) {
    const shape_form_t *a = &world->shapes.forms.data[world->pairs.shapes.data[pair].shape[0]];
    const shape_form_t *b = &world->shapes.forms.data[world->pairs.shapes.data[pair].shape[1]];
    link_t *link = &world->pairs.graph.links.data[pair];
    contact_t *contact = &world->pairs.contacts.data[pair];
    pair_pose_t *kept = &world->pairs.poses.data[pair];
    const float margin = min_float(a->margin, b->margin);
    manifold_t manifold;
    collide(&a->geometry, &b->geometry, pair_shape_transform(world, pair, pose), margin, &contact->cache,
            &manifold);
    link->flags = (uint16_t)((link->flags & ~(uint32_t)PAIR_POINTS) | manifold.point_count);

    if (!manifold.point_count) {
        // One that has just parted keeps its old pose for the exit event, and is compared again in the next
        // step.
        const bool parted = link->kind != KIND_NONE;
        if (!parted) *kept = *pose;
        kept->allowance = parted ? 0 : max_float(manifold.gap - margin, 0) + margin / 2;
        return pair_check_boxes(world, pair) || parted;
    }
    if (link->kind == KIND_NONE) {
        contact->forces = (contact_forces_t){0};
    } else {
        carry_forces(contact, &manifold);
    }
    keep_manifold(contact, &manifold, a, rot_apply(pose->rotation, b->local.position));
    contact->surface.margin = margin;
    *kept = *pose;
    kept->allowance = min_float(a->tolerance, b->tolerance);
    if (link->kind == KIND_NONE || link->flags & PAIR_CONVEYOR) pair_mix_materials(world, pair);
    return link->kind != manifold.point_count;
}

static void apply_change(world_t *world, uint32_t pair) {
    link_t *link = &world->pairs.graph.links.data[pair];
    const uint32_t points = link->flags & PAIR_POINTS;
    const bool parted = !points && link->kind != KIND_NONE;
    if (parted && pair_is_touching(world, pair)) {
        if (!events_reserve_for_pair(world, pair)) {
            // The solver will find from the old points that they are apart.
            link->flags |= link->kind;
            pair_put_off(world, pair);
            return;
        }
        pair_set_touching(world, pair, false, &world->events);
    }
    if (points != link->kind) link_wake(world, link);
    link_set_kind(world, link, points);
    // A parted pair stays active for the comparison that it is owed.
    if (!parted || link->flags & PAIR_EXPIRED) pair_settle(world, pair);
}

void contacts_update(world_t *world) {
    const indices_t *changed = &world->scratch.list;
    pairs_compare(world, false, compare);
    for (uint32_t i = 0; i < changed->count; ++i)
        apply_change(world, changed->data[i]);
}
