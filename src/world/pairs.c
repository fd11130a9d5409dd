#include "world/pairs.h"

#include "base/sort.h"
#include "geometry/decompose/concave.h"
#include "world/events.h"
#include "world/wake.h"

uint32_t pair_find(const world_t *world, uint32_t shape_a, uint32_t shape_b) {
    const graph_t *graph = &world->pairs.graph;
    const uint32_t body_a = world->shapes.proxies.data[shape_a].body;
    const uint32_t body_b = world->shapes.proxies.data[shape_b].body;
    const bool from_a = graph->lists.data[body_a].count <= graph->lists.data[body_b].count;
    const uint32_t near = from_a ? shape_a : shape_b;
    const uint32_t far = from_a ? shape_b : shape_a;
    FOR_EACH_END(end, graph, from_a ? body_a : body_b) {
        if (pair_shape_at(world, end ^ 1U) == far && pair_shape_at(world, end) == near &&
            !(graph->edges.data[end / 2].flags & PAIR_EXTRA_MANIFOLD))
            return end / 2;
    }
    return NO_INDEX;
}

// The lists are walked in turns, a node of each, so that their cache misses overlap.
uint32_t pairs_missing(const world_t *world, const uint64_t *keys, uint32_t count) {
    ASSERT(count <= PAIR_LOOKUP_SIZE);
    const graph_t *graph = &world->pairs.graph;
    const shape_proxy_t *proxies = world->shapes.proxies.data;
    uint32_t ends[PAIR_LOOKUP_SIZE];
    uint32_t missing = 0;
    uint32_t walking = 0;
    for (uint32_t i = 0; i < count; ++i) {
        ends[i] = graph_first(graph, graph_lower_degree(graph, proxies[key_high(keys[i])].body,
                                                        proxies[key_low(keys[i])].body));
        missing |= 1U << i;
        walking |= (uint32_t)(ends[i] != NO_INDEX) << i;
    }
    for (; walking; walking &= missing) {
        for (uint32_t left = walking; left; left &= left - 1) {
            const uint32_t i = lowest_bit(left);
            const uint32_t *shapes = world->pairs.shapes.data[ends[i] / 2].shape;
            const uint64_t key = make_key(min_u32(shapes[0], shapes[1]), max_u32(shapes[0], shapes[1]));
            ends[i] = graph->ends.data[ends[i]].next;
            missing &= ~((uint32_t)(key == keys[i]) << i);
            walking &= ~((uint32_t)(ends[i] == NO_INDEX) << i);
        }
    }
    return missing;
}

// Returns whether a pair needs the concave narrow phase. Against a plane, a concave solid collides as its
// hull.
static bool is_concave_pair(const geometry_t *a, const geometry_t *b) {
    return (concave_of(a) || concave_of(b)) && a->type != ED_GEOMETRY_PLANE && b->type != ED_GEOMETRY_PLANE;
}

static uint16_t flags_for(const world_t *world, uint32_t shape_a, uint32_t shape_b) {
    const uint32_t response = pair_response(world, shape_a, shape_b);
    if (response == ED_RESPONSE_TRIGGER) return PAIR_TRIGGER;
    const shape_collision_t *collision = world->shapes.collision.data;
    return (response == ED_RESPONSE_COLLIDE_WITH_EVENTS ? PAIR_EVENTS : 0) |
           (is_concave_pair(&collision[shape_a].geometry, &collision[shape_b].geometry) ? PAIR_CONCAVE : 0);
}

static bool reserve_pair(world_t *world) {
    heap_t *heap = &world->heap;
    pair_store_t *pairs = &world->pairs;
    if (pairs->graph.pool.state.first_free) return true;
    const uint32_t count = pool_next(&pairs->graph.pool) + 1;
    return count < UINT32_MAX / 4 && graph_reserve_edge(heap, &pairs->graph) &&
           EXTEND(heap, pairs->shapes, count) && EXTEND(heap, pairs->poses, count) &&
           EXTEND(heap, pairs->caches, count) && EXTEND(heap, pairs->contact_indices, count) &&
           contacts_reserve(world, 0) && bitset_extend(heap, &pairs->active[SOLID_PAIRS], count) &&
           bitset_extend(heap, &pairs->active[TRIGGER_PAIRS], count) &&
           bitset_extend(heap, &pairs->active[EXTRA_MANIFOLDS], count) &&
           bitset_extend(heap, &pairs->constraining, count);
}

static uint32_t add_record(world_t *world, uint32_t shape_a, uint32_t shape_b, uint32_t flags) {
    pair_store_t *pairs = &world->pairs;
    const shape_proxy_t *proxies = world->shapes.proxies.data;
    const uint32_t pair = graph_add(&pairs->graph, proxies[shape_a].body, proxies[shape_b].body);
    pairs->graph.edges.data[pair].flags = (uint16_t)(flags | flags_for(world, shape_a, shape_b));
    pairs->shapes.data[pair] = (pair_shapes_t){{shape_a, shape_b}, pair, 0};
    pairs->poses.data[pair] = (pair_pose_t){.rotation = rot_identity()};
    pairs->caches.data[pair] = (collide_cache_t){0};
    bitset_add(pair_active_set(world, pair), pair);
    return pair;
}

// Returns whether a concave solid collides with another shape by its facets. A static or kinematic shape with
// no radius stays as shape a instead, for the sake of internal edge correction.
static bool collides_by_facets(const world_t *world, const shape_collision_t *collision,
                               const shape_collision_t *other) {
    return concave_of(&collision->geometry) && concave_uses_facets(&collision->geometry, &other->geometry) &&
           (other->geometry.radius > 0 || body_is_dynamic(world, other->body));
}

// Returns whether `shape` should be shape a. Facets and internal edges are looked for on a, so a is a concave
// solid that collides by its facets, or else a static or kinematic shape. Otherwise a is on the larger body.
static bool goes_first(const world_t *world, uint32_t shape, uint32_t other_shape) {
    const uint32_t body = world->shapes.proxies.data[shape].body;
    const uint32_t other = world->shapes.proxies.data[other_shape].body;
    const shape_collision_t *collision = world->shapes.collision.data;
    if (collides_by_facets(world, &collision[shape], &collision[other_shape])) return true;
    if (collides_by_facets(world, &collision[other_shape], &collision[shape])) return false;
    if (body_is_dynamic(world, body) != body_is_dynamic(world, other)) return body_is_dynamic(world, other);
    return world->bodies.transforms.data[body].reach > world->bodies.transforms.data[other].reach;
}

bool pair_create(world_t *world, uint32_t shape_a, uint32_t shape_b) {
    ASSERT(world->shapes.proxies.data[shape_a].body != world->shapes.proxies.data[shape_b].body);
    if (!reserve_pair(world)) return false;
    const bool swap = goes_first(world, shape_b, shape_a);
    add_record(world, swap ? shape_b : shape_a, swap ? shape_a : shape_b, PAIR_PLACED);
    return true;
}

bool pair_add_record(world_t *world, uint32_t shape_a, uint32_t shape_b, uint32_t flags) {
    return reserve_pair(world) && add_record(world, shape_a, shape_b, flags) != NO_INDEX;
}

bool pair_add_manifold(world_t *world, uint32_t pair) {
    if (!reserve_pair(world) || !contacts_reserve(world, 1)) return false;
    pair_shapes_t *records = world->pairs.shapes.data;
    const uint32_t extra =
        add_record(world, records[pair].shape[0], records[pair].shape[1], PAIR_EXTRA_MANIFOLD);
    records[extra].next = records[pair].next;
    records[pair].next = extra;
    contact_take(world, extra);
    return true;
}

void pair_drop_extra_manifolds(world_t *world, uint32_t pair) {
    while (world->pairs.shapes.data[pair].next != pair)
        pair_destroy(world, world->pairs.shapes.data[pair].next, &world->events);
}

static void invalidate_pair(world_t *world, uint32_t pair) {
    world->pairs.poses.data[pair].recycle_distance = 0;
    bitset_add(pair_active_set(world, pair), pair);
}

static void mark_placed(world_t *world, uint32_t pair) {
    world->pairs.graph.edges.data[pair].flags |= PAIR_PLACED;
    invalidate_pair(world, pair);
}

void pair_review_internal_edges(world_t *world, uint32_t pair) {
    const graph_edge_t *edges = world->pairs.graph.edges.data;
    if (body_is_dynamic(world, edges[pair].body[0])) return;
    FOR_EACH_END(end, &world->pairs.graph, edges[pair].body[1]) {
        if (edges[end / 2].flags & PAIR_EDGE_CORRECTED) invalidate_pair(world, end / 2);
    }
}

static void leave_ring(world_t *world, uint32_t pair) {
    pair_shapes_t *records = world->pairs.shapes.data;
    uint32_t before = pair;
    while (records[before].next != pair)
        before = records[before].next;
    records[before].next = records[pair].next;
}

void edge_set_kind(world_t *world, graph_edge_t *edge, uint32_t kind) {
    ASSERT(kind < KIND_COUNT);
    if (edge->kind == kind) return;
    if (edge->kind == KIND_NONE) colors_take(world->bodies.colors.data, edge);
    if (kind == KIND_NONE) colors_give(world->bodies.colors.data, edge);
    if (max_u32(edge->kind, kind) < KIND_ROW) { // the kinds of contacts, which only pairs have
        const uint32_t pair = (uint32_t)(edge - world->pairs.graph.edges.data);
        (kind == KIND_NONE ? bitset_remove : bitset_add)(&world->pairs.constraining, pair);
    }
    if (max_u32(edge->kind, kind) > KIND_ROW) world->scratch.plan_is_current = false;
    world->scratch.contacts_have_changed = true;
    edge->kind = (uint8_t)kind;
}

void pair_destroy(world_t *world, uint32_t pair, event_lists_t *events) {
    ASSERT(pool_is_live(&world->pairs.graph.pool, pair));
    graph_edge_t *edge = &world->pairs.graph.edges.data[pair];
    if (edge->flags & PAIR_POINTS) {
        edge_wake(world, edge);
        pair_review_internal_edges(world, pair);
    }
    if (pair_is_touching(world, pair)) pair_set_touching(world, pair, false, events);
    edge_set_kind(world, edge, KIND_NONE);
    bitset_remove(pair_active_set(world, pair), pair);
    leave_ring(world, pair);
    contact_give(world, pair);
    graph_remove(&world->pairs.graph, pair);
}

void pairs_refilter(world_t *world, uint32_t body) {
    FOR_EACH_END(end, &world->pairs.graph, body) {
        const uint32_t *shapes = world->pairs.shapes.data[end / 2].shape;
        const uint32_t flags =
            world->pairs.graph.edges.data[end / 2].flags & (PAIR_TRIGGER | PAIR_EVENTS | PAIR_CONCAVE);
        if (!shapes_may_collide(world, shapes[0], shapes[1]) ||
            flags != flags_for(world, shapes[0], shapes[1]))
            pair_destroy(world, end / 2, &world->pending);
    }
}

void body_invalidate_contacts(world_t *world, uint32_t body) {
    body_wake(world, body);
    body_wake_neighbours(world, body);
    FOR_EACH_END(end, &world->pairs.graph, body) mark_placed(world, end / 2);
}

void shape_invalidate_contacts(world_t *world, uint32_t shape) {
    const uint32_t body = world->shapes.collision.data[shape].body;
    if (body_is_dynamic(world, body)) {
        body_invalidate_contacts(world, body);
        return;
    }
    FOR_EACH_END(end, &world->pairs.graph, body) {
        if (pair_shape_at(world, end) != shape) continue;
        if (world->pairs.graph.edges.data[end / 2].kind != KIND_NONE)
            edge_wake(world, &world->pairs.graph.edges.data[end / 2]);
        mark_placed(world, end / 2);
    }
}
