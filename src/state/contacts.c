// Fat AABBs, pairs and contacts. No other part of a save writes how they are kept.
#include "collide/patches.h"
#include "geometry/decompose/concave.h"
#include "state/sections.h"
#include "world/materials.h"
#include "world/pairs.h"

// The flags that last from step to step, and follow from nothing else.
enum {
    KEPT_FLAGS = PAIR_INSIDE | PAIR_CONVEYOR | PAIR_EXTRA_MANIFOLD | PAIR_EDGE_CORRECTED | PAIR_DROPPED |
                 PAIR_CARRIED | PAIR_PLACED
};

static bool may_have_extra_manifolds(const world_t *world, uint32_t pair) {
    const geometry_t *a = &world->shapes.collision.data[pair_shape_at(world, 2 * pair)].geometry;
    const geometry_t *b = &world->shapes.collision.data[pair_shape_at(world, 2 * pair + 1)].geometry;
    return !pair_is_trigger(world, pair) && a->type != ED_GEOMETRY_PLANE && b->type != ED_GEOMETRY_PLANE &&
           (a->type == ED_GEOMETRY_MESH || concave_of(a) || concave_of(b));
}

static uint32_t ring_size(const world_t *world, uint32_t pair) {
    uint32_t size = 0;
    FOR_EACH_RECORD(record, world, pair) size += 1;
    return size;
}

// ---- What the cache of pairs shares with its fallback. A reader uses only one of the two.

static bool serialize_pair_shapes(stream_t *stream, const world_t *world, uint32_t shapes[2]) {
    serialize_index(stream, "shape_a", &shapes[0], &world->shapes.pool);
    serialize_index(stream, "shape_b", &shapes[1], &world->shapes.pool);
    if (!stream_ok(stream)) return false;
    const shape_proxy_t *a = &world->shapes.proxies.data[shapes[0]];
    const shape_proxy_t *b = &world->shapes.proxies.data[shapes[1]];
    stream_on_body(stream, b->body);
    if (!stream_reads(stream)) return true;
    const bool is_solid = shape_is_solid(world, shapes[0]) && shape_is_solid(world, shapes[1]);
    return stream_require(stream,
                          a->tree != NO_TREE && b->tree != NO_TREE &&
                              shapes_may_collide(world, shapes[0], shapes[1]) &&
                              !(is_solid && shape_is_trimesh(world, shapes[1])),
                          "is of shapes that cannot meet");
}

static void serialize_points(stream_t *stream, contact_t *contact, uint32_t count) {
    if (stream_reads(stream)) contact->point_count = count;
    SERIALIZE_FLOATS(stream, "normal", contact->surface.normal, WITHIN(2));
    SERIALIZE_FLOATS(stream, "impulse", contact->forces.step_impulse, ANY_VALUE);
    for (uint32_t i = 0; i < count; ++i) {
        SERIALIZE_FLOATS(stream, "anchor", contact->points[i].anchor, FINITE);
        SERIALIZE_FLOATS(stream, "separation", contact->points[i].separation, FINITE);
        SERIALIZE_FLOATS(stream, "force", contact->forces.normal[i], ANY_VALUE);
    }
}

// Gives a reader's record a contact of its own, if it has none.
static bool give_contact(stream_t *stream, world_t *world, uint32_t pair) {
    if (stream_has_read(stream) && !pair_has_contact(world, pair) &&
        stream_allocated(stream, contacts_reserve(world, 1)))
        contact_take(world, pair);
    return stream_ok(stream);
}

static void start_touching(stream_t *stream, world_t *world, uint32_t pair, uint32_t point_count) {
    if (pair_is_trigger(world, pair)) {
        world->pairs.contact_indices.data[pair] = TRIGGER_CONTACT;
    } else if (stream_require(stream, point_count, "touches, but has no points")) {
        contact_of(world, pair)->surface.touching = 1;
    }
}

// Returns the number of points. The manifold is in body a's axes, and the points are from b's centre.
static uint32_t serialize_manifold(stream_t *stream, world_t *world, uint32_t pair) {
    graph_edge_t *edge = &world->pairs.graph.edges.data[pair];
    SERIALIZE_WORD(stream, "facet", world->pairs.shapes.data[pair].key, UINT32_MAX);
    SERIALIZE_FLOATS(stream, "relative_position", world->pairs.poses.data[pair].position, FINITE);
    SERIALIZE_FLOATS(stream, "relative_rotation", world->pairs.poses.data[pair].rotation, WITHIN(2));
    const bool touches = serialize_flag(stream, "touching", pair_is_touching(world, pair));
    const uint32_t most = pair_is_trigger(world, pair) ? 0 : MAX_POINTS;
    const uint32_t count = (uint32_t)serialize_integer(stream, "point_count", edge->kind, 1, most);
    if (count && give_contact(stream, world, pair)) serialize_points(stream, contact_of(world, pair), count);
    if (stream_has_read(stream)) {
        edge->flags |= (uint16_t)count;
        if (touches) start_touching(stream, world, pair, count);
    }
    return stream_ok(stream) ? count : 0;
}

// ---- Touches: enough that bodies go on resting, and that each enter still gets its exit

static uint32_t add_touch(stream_t *stream, world_t *world, const uint32_t shapes[2]) {
    const uint32_t first = pair_find(world, shapes[0], shapes[1]);
    const uint32_t record = pool_next(&world->pairs.graph.pool);
    if (first == NO_INDEX) {
        stream_allocated(stream, pair_add_record(world, shapes[0], shapes[1], 0));
    } else if (stream_require(stream,
                              may_have_extra_manifolds(world, first) && ring_size(world, first) < MAX_PATCHES,
                              "comes too often") &&
               give_contact(stream, world, first)) {
        stream_allocated(stream, pair_add_manifold(world, first));
    }
    return record;
}

// The pair gets no recycle distance, so the narrow phase updates it once one of its bodies is awake.
static void read_touch(stream_t *stream, world_t *world) {
    uint32_t shapes[2] = {0};
    if (!serialize_pair_shapes(stream, world, shapes)) return;
    const uint32_t pair = add_touch(stream, world, shapes);
    const uint32_t count = stream_ok(stream) ? serialize_manifold(stream, world, pair) : 0;
    if (!stream_ok(stream)) return;
    graph_edge_t *edge = &world->pairs.graph.edges.data[pair];
    if (pair_is_trigger(world, pair) && pair_is_touching(world, pair)) edge->flags |= PAIR_INSIDE;
    world->pairs.poses.data[pair].rotation_a = world->bodies.transforms.data[edge->body[0]].rotation;
    if (!count) return;
    contact_of(world, pair)->surface.margin = min_float(world->shapes.collision.data[shapes[0]].margin,
                                                        world->shapes.collision.data[shapes[1]].margin);
    pair_mix_materials(world, pair, NO_INDEX);
    edge_set_kind(world, edge, count);
}

// A pair stays active if the user has moved its bodies since its last narrow-phase update.
static void serialize_activity(stream_t *stream, world_t *world, uint32_t pair) {
    serialize_bit(stream, "is_active", pair_active_set(world, pair), pair);
}

void serialize_touches(stream_t *stream, world_t *world) {
    const pool_t *pool = &world->pairs.graph.pool;
    const uint32_t count = pool->slots.count;
    for (uint32_t pair = 0;; ++pair) {
        while (pair < count &&
               (!pool_is_live(pool, pair) ||
                (world->pairs.graph.edges.data[pair].kind == KIND_NONE && !pair_is_touching(world, pair))))
            ++pair;
        if (!serialize_record(stream, "contact", pair, count)) return;
        if (stream_reads(stream)) {
            read_touch(stream, world);
        } else if (serialize_pair_shapes(stream, world, world->pairs.shapes.data[pair].shape)) {
            serialize_manifold(stream, world, pair);
        }
        if (stream_ok(stream)) serialize_activity(stream, world, pair);
    }
}

// ---- Fat AABBs

// A static or kinematic body's extents still count the shapes that it has lost.
static void serialize_reach(stream_t *stream, world_t *world, uint32_t body) {
    float *reach = &world->bodies.transforms.data[body].reach;
    body_status_t *status = &world->bodies.statuses.data[body];
    SERIALIZE_FLOATS(stream, "reach", *reach, FROM_TO(*reach, 2 * UNBOUNDED));
    SERIALIZE_FLOATS(stream, "extent", status->extent, FROM_TO(status->extent, 2 * UNBOUNDED));
    SERIALIZE_FLOATS(stream, "inner_radius", status->inner_radius, FROM_TO(0, status->inner_radius));
}

static void serialize_box(stream_t *stream, world_t *world, uint32_t shape) {
    shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
    SERIALIZE_FLOATS(stream, "box", proxy->box, WITHIN(2 * UNBOUNDED));
    if (serialize_bit(stream, "is_unpaired", &world->shapes.unpaired, shape)) {
        SERIALIZE_FLOATS(stream, "paired_box", proxy->paired, FINITE);
    } else if (stream_reads(stream)) {
        proxy->paired = proxy->box;
    }
    if (stream_has_read(stream)) tree_move(&world->shapes.trees[proxy->tree], shape, proxy->box);
}

void serialize_boxes(stream_t *stream, world_t *world) {
    for (uint32_t body = WORLD_BODY + 1; body < world->bodies.pool.slots.count; ++body) {
        if (!pool_is_live(&world->bodies.pool, body)) continue;
        body_status_t *status = &world->bodies.statuses.data[body];
        stream_enter(stream, "body", body, body);
        if (!body_is_dynamic(world, body)) serialize_reach(stream, world, body);
        SERIALIZE_FLOATS(stream, "aabb_margin_left", status->aabb_margin_left, ANY_VALUE);
        SERIALIZE_FLOATS(stream, "trend", status->trend, FINITE);
        SERIALIZE_FLOATS(stream, "stress", status->stress.value, NOT_NEGATIVE);
        SERIALIZE_BYTE(stream, "loads", status->stress.loads, LOADS_MANY);
        SERIALIZE_BYTE(stream, "motion_factor", status->stress.motion_factor, UINT8_MAX);
        if (!status->enabled) continue;
        FOR_EACH_SHAPE(shape, world, body) serialize_box(stream, world, shape);
    }
    for (int tree = 0; tree < TREE_COUNT && stream_has_read(stream); ++tree)
        tree_refit(&world->shapes.trees[tree]);
}

// ---- Pairs

static void serialize_contact_cache(stream_t *stream, contact_t *contact) {
    SERIALIZE_FLOATS(stream, "margin", contact->surface.margin, FINITE);
    SERIALIZE_FLOATS(stream, "static_friction", contact->surface.static_friction, NOT_NEGATIVE);
    SERIALIZE_FLOATS(stream, "dynamic_friction", contact->surface.dynamic_friction, NOT_NEGATIVE);
    SERIALIZE_FLOATS(stream, "restitution", contact->surface.restitution, FROM_TO(0, 1));
    SERIALIZE_FLOATS(stream, "surface_velocity", contact->surface_velocity, FINITE);
    SERIALIZE_FLOATS(stream, "rolling", contact->rolling, NOT_NEGATIVE);
    SERIALIZE_FLOATS(stream, "friction_forces", contact->forces.friction, ANY_VALUE);
    SERIALIZE_FLOATS(stream, "rolling_torque", contact->rolling_torque, ANY_VALUE);
    for (uint32_t i = 0; i < contact->point_count; ++i)
        SERIALIZE_WORD(stream, "feature", contact->features[i], UINT32_MAX);
}

static void serialize_pair(stream_t *stream, world_t *world, uint32_t pair) {
    pair_store_t *pairs = &world->pairs;
    graph_edge_t *edge = &pairs->graph.edges.data[pair];
    const uint32_t count = serialize_manifold(stream, world, pair);
    if (stream_reads(stream)) edge->kind = (uint8_t)count;
    if (stream_reads(stream) && count) bitset_add(&pairs->constraining, pair);
    if (count) {
        SERIALIZE_BYTE(stream, "color", edge->color, OVERFLOW_COLOR);
        serialize_contact_cache(stream, contact_of(world, pair));
    }
    SERIALIZE_WORD(stream, "next_record", pairs->shapes.data[pair].next, UINT32_MAX);
    if (pairs->shapes.data[pair].next != pair) give_contact(stream, world, pair);
    SERIALIZE_FLOATS(stream, "recycle_distance", pairs->poses.data[pair].recycle_distance, ANY_VALUE);
    SERIALIZE_FLOATS(stream, "rotation_a", pairs->poses.data[pair].rotation_a, WITHIN(2));
    for (size_t i = 0; i < COUNT_OF(pairs->caches.data->words); ++i)
        SERIALIZE_WORD(stream, "cache", pairs->caches.data[pair].words[i], UINT32_MAX);
    serialize_activity(stream, world, pair);
}

static bool serialize_pair_identity(stream_t *stream, world_t *world, slot_t slot) {
    pair_store_t *pairs = &world->pairs;
    const bool writes = slot.is_live && !stream_reads(stream);
    pair_shapes_t shapes = writes ? pairs->shapes.data[slot.index] : (pair_shapes_t){0};
    uint32_t flags = writes ? pairs->graph.edges.data[slot.index].flags & KEPT_FLAGS : 0;
    if (slot.is_live && serialize_pair_shapes(stream, world, shapes.shape))
        SERIALIZE_WORD(stream, "flags", flags, UINT16_MAX);
    stream_require(stream, world->shapes.pool.slots.count && !(flags & ~(uint32_t)KEPT_FLAGS),
                   "is impossible");
    if (stream_has_read(stream) &&
        stream_allocated(stream, pair_add_record(world, shapes.shape[0], shapes.shape[1], flags))) {
        if (!slot.is_live) pair_destroy(world, slot.index, &world->pending);
        slot_restore(&pairs->graph.pool, slot);
    }
    return stream_ok(stream) && slot.is_live;
}

// Returns the number of records in a pair's ring of manifolds, or 0 if the ring is broken.
static uint32_t valid_ring_size(const world_t *world, uint32_t pair) {
    const pair_shapes_t *records = world->pairs.shapes.data;
    const bool may_have_more = may_have_extra_manifolds(world, pair);
    uint32_t size = 1;
    for (uint32_t next = records[pair].next; next != pair; next = records[next].next) {
        if (!may_have_more || ++size > MAX_PATCHES || !pool_is_live(&world->pairs.graph.pool, next) ||
            !(world->pairs.graph.edges.data[next].flags & PAIR_EXTRA_MANIFOLD) ||
            records[next].shape[0] != records[pair].shape[0] ||
            records[next].shape[1] != records[pair].shape[1])
            return 0;
    }
    return size;
}

static bool rings_are_valid(const world_t *world) {
    const graph_t *graph = &world->pairs.graph;
    uint32_t total = 0;
    for (uint32_t pair = 0; pair < graph->pool.slots.count; ++pair) {
        if (pool_is_live(&graph->pool, pair) && !(graph->edges.data[pair].flags & PAIR_EXTRA_MANIFOLD))
            total += valid_ring_size(world, pair);
    }
    return total == graph->pool.state.live_count;
}

static color_set_t colors_at(const graph_t *graph, uint32_t body) {
    color_set_t colors = 0;
    FOR_EACH_END(end, graph, body) {
        const graph_edge_t *edge = &graph->edges.data[end / 2];
        if (edge->kind != KIND_NONE && edge->color != OVERFLOW_COLOR) colors |= 1U << edge->color;
    }
    return colors;
}

void serialize_pairs(stream_t *stream, world_t *world) {
    graph_t *graph = &world->pairs.graph;
    FOR_EACH_SLOT(slot, stream, "contact", &graph->pool, 0) {
        if (serialize_pair_identity(stream, world, slot)) serialize_pair(stream, world, slot.index);
    }
    serialize_edge_orders(stream, "contacts", graph);
    serialize_free_order(stream, "contacts", &graph->pool);
    if (!stream_has_read(stream) || !stream_require(stream, rings_are_valid(world), "have a broken ring"))
        return;
    for (uint32_t body = 0; body < world->bodies.pool.slots.count; ++body) {
        if (body_is_dynamic(world, body))
            world->bodies.colors.data[body] = colors_at(graph, body) | colors_at(&world->joints.graph, body);
    }
}
