// Finds opposed contacts between two bodies, and flips the deeper one.
#include "contact/opposed_contacts.h"

#include "world/contact_pool.h"
#include "world/pairs.h"

#define OPPOSITE (-0.8F) // as a cosine

// Returns a record's normal, pointing away from `body`.
static vec_t normal_from(const world_t *world, uint32_t record, uint32_t body) {
    const vec_t normal = record_normal(world, record);
    return world->pairs.graph.edges.data[record].body[0] == body ? normal : vec_neg(normal);
}

// Whether a pair pushes against the shallowest of the near contacts between its bodies that lie along its
// normal.
static bool is_opposed(const world_t *world, uint32_t pair) {
    const graph_t *graph = &world->pairs.graph;
    const uint32_t *bodies = graph->edges.data[pair].body;
    const int side = graph->lists.data[bodies[1]].count < graph->lists.data[bodies[0]].count;
    const float margin = contact_of(world, pair)->surface.margin;
    const vec_t normal = normal_from(world, pair, bodies[side]);
    float shallowest = -FLT_MAX;
    bool is_opposed = false;
    FOR_EACH_END(end, graph, bodies[side]) {
        if (graph_other_body(graph, end) != bodies[1 - side]) continue;
        const float separation = record_least_separation(world, end / 2);
        if (separation <= shallowest || separation >= margin) continue;
        const float agreement = vec_dot(normal, normal_from(world, end / 2, bodies[side]));
        if (fabsf(agreement) < -OPPOSITE) continue;
        shallowest = separation;
        is_opposed = agreement < 0;
    }
    return is_opposed;
}

void pair_flip_if_opposed(world_t *world, uint32_t pair) {
    if (world->pairs.graph.edges.data[pair].kind == KIND_NONE || !is_opposed(world, pair)) return;
    contact_t *contact = contact_of(world, pair);
    contact->forces = (contact_forces_t){0};
    contact->surface.normal = vec_neg(contact->surface.normal);
    for (uint32_t i = 0; i < MAX_POINTS; ++i)
        contact->points[i].separation = -contact->surface.margin;
}

void pair_keep_push_direction(const world_t *world, uint32_t pair, const shape_collision_t *a,
                              manifold_t *manifold) {
    const contact_surface_t *old = &contact_of(world, pair)->surface;
    if (world->pairs.graph.edges.data[pair].kind == KIND_NONE ||
        vec_dot(old->normal, rot_apply(a->local.rotation, manifold->normal)) >= OPPOSITE)
        return;
    manifold->normal = vec_neg(manifold->normal);
    for (uint32_t i = 0; i < manifold->point_count; ++i)
        manifold->points[i].separation = -old->margin;
}
