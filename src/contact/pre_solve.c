// Passes contacts to the pre-solve callback, and validates and applies its contact modifications.
#include "contact/pre_solve.h"

#include "world/events.h"
#include "world/pairs.h"

static edn_contact_edit describe(const world_t *world, uint32_t record) {
    const graph_edge_t *edge = &world->pairs.graph.edges.data[record];
    const contact_t *contact = contact_of(world, record);
    const pose_t base = {world->bodies.transforms.data[edge->body[1]].center,
                         world->bodies.transforms.data[edge->body[0]].rotation};
    edn_contact_edit edit = {.a = pair_collider(world, 2 * record),
                             .b = pair_collider(world, 2 * record + 1),
                             .point_count = contact->point_count,
                             .normal = rot_apply(base.rotation, contact->surface.normal),
                             .static_friction = contact->surface.static_friction,
                             .dynamic_friction = contact->surface.dynamic_friction,
                             .restitution = contact->surface.restitution,
                             .surface_velocity = rot_apply(base.rotation, contact->surface_velocity)};
    for (uint32_t i = 0; i < contact->point_count; ++i) {
        edit.points[i] = pose_apply(base, contact->points[i].anchor);
        edit.separations[i] = contact->points[i].separation;
    }
    return edit;
}

// A NaN fails both comparisons.
static bool is_within(float value, float low, float high) {
    return value >= low && value <= high;
}

// Returns the name of a value that the solver could not use, or null.
static const char *find_bad_value(const edn_contact_edit *edit, uint32_t point_count) {
    if (!is_within(vec_length_sq(edit->normal), 1e-12F, 1e12F)) return "normal";
    if (!is_within(edit->static_friction, 0, (float)MAX_FRICTION)) return "static_friction";
    if (!is_within(edit->dynamic_friction, 0, (float)MAX_FRICTION)) return "dynamic_friction";
    if (!is_within(edit->restitution, 0, 1)) return "restitution";
    if (!is_within(vec_length(edit->surface_velocity), 0, 4 * ED_MAX_SPEED)) return "surface_velocity";
    for (uint32_t i = 0; i < point_count; ++i) {
        if (!is_within(edit->separations[i], -UNBOUNDED, UNBOUNDED)) return "separations";
    }
    return NULL;
}

static bool differs(vec_t a, vec_t b) {
    return vec_length_sq(vec_sub(a, b)) > 0;
}

// Applies an edit to a contact. A vector that the hook left alone is not converted back, so it keeps its
// bits.
static void apply(world_t *world, uint32_t record, const edn_contact_edit *before,
                  const edn_contact_edit *edit) {
    graph_edge_t *edge = &world->pairs.graph.edges.data[record];
    contact_t *contact = contact_of(world, record);
    const rot_t rotation = world->bodies.transforms.data[edge->body[0]].rotation;
    if (differs(edit->normal, before->normal))
        contact->surface.normal = rot_unapply(rotation, vec_normalize_or(edit->normal, before->normal));
    if (differs(edit->surface_velocity, before->surface_velocity)) {
        contact->surface_velocity = rot_unapply(rotation, edit->surface_velocity);
        edge->flags |= PAIR_CONVEYOR;
    }
    contact->surface.static_friction = edit->static_friction;
    contact->surface.dynamic_friction = edit->dynamic_friction;
    contact->surface.restitution = edit->restitution;
    for (uint32_t i = 0; i < contact->point_count; ++i)
        contact->points[i].separation = edit->separations[i];
}

void pre_solve_pair(world_t *world, uint32_t pair) {
    ASSERT(world->contact_hook);
    graph_edge_t *edges = world->pairs.graph.edges.data;
    FOR_EACH_RECORD(record, world, pair) {
        if (!(edges[record].flags & PAIR_POINTS)) continue;
        const edn_contact_edit before = describe(world, record);
        edn_contact_edit edit = before;
        world_lock(world);
        const bool keeps = world->contact_hook(world->contact_hook_context, &edit);
        world_unlock(world);
        const char *bad_value = keeps ? find_bad_value(&edit, before.point_count) : NULL;
        if (bad_value) world->scratch.bad_edit = bad_value;
        if (keeps && !bad_value) apply(world, record, &before, &edit);
        if (keeps) continue;
        edges[record].flags &= (uint16_t)~PAIR_POINTS;
        edges[pair].flags |= PAIR_DROPPED;
    }
}
