#include "state/validate.h"

#include "world/pairs.h"
#include "world/proxies.h"

// Checks a body's graph edges, and adds their colours to `colors`. `active` is null for pairs, which have
// several active sets that check_pair tests.
static const char *check_edges(const world_t *world, const graph_t *graph, const bitset_t *active,
                               uint32_t body, color_set_t *colors) {
    uint32_t count = 0;
    FOR_EACH_END(end, graph, body) {
        const graph_edge_t *edge = &graph->edges.data[end / 2];
        const uint32_t other = graph_other_body(graph, end);
        if (++count > graph->lists.data[body].count || !pool_is_live(&graph->pool, end / 2) ||
            edge->body[end % 2] != body)
            return "a broken list of edges at body";
        if (edge->kind == KIND_NONE || !body_is_dynamic(world, body)) continue;
        if (body_is_dynamic(world, other) && body_is_awake(world, other) != body_is_awake(world, body))
            return "an island half asleep at body";
        if (active && body_is_awake(world, body) && !bitset_has(active, end / 2))
            return "an idle constraint on awake body";
        if (edge->color == OVERFLOW_COLOR) continue;
        if (*colors >> edge->color & 1U) return "a colour used twice at body";
        *colors |= 1U << edge->color;
    }
    return count == graph->lists.data[body].count ? NULL : "a short list of edges at body";
}

static const char *check_couplings(const world_t *world, uint32_t body) {
    FOR_EACH_COUPLING(coupling, &world->joints.couplings, body) {
        if (!pool_is_live(&world->joints.graph.pool, coupling->joint))
            return "a destroyed gear or pulley at body";
        for (uint32_t end = 0; end < COUPLING_BODIES && coupling->holds && body_is_dynamic(world, body);
             ++end) {
            const uint32_t other = coupling->bodies[end];
            if (body_is_dynamic(world, other) && body_is_awake(world, other) != body_is_awake(world, body))
                return "a mechanism half asleep at body";
        }
    }
    return NULL;
}

static const char *check_body(const world_t *world, uint32_t body) {
    const body_status_t *status = &world->bodies.statuses.data[body];
    const body_transform_t *transform = &world->bodies.transforms.data[body];
    const twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    if (!isfinite(vec_length_sq(point_to_vec(transform->center)) + vec_length_sq(velocity->linear) +
                  angular_dot(velocity->angular, velocity->angular)))
        return "motion that is not finite in body";
    if (!(fabsf(rot_length_sq(transform->rotation) - 1) < 1e-4F))
        return "a rotation without unit length in body";
    if (body_is_awake(world, body) && (status->type == ED_STATIC || !status->enabled))
        return "a static or disabled but awake body";
    color_set_t colors = status->type == ED_DYNAMIC ? 0 : COLORS_IMMOVABLE;
    const char *what = check_edges(world, &world->pairs.graph, NULL, body, &colors);
    if (!what) what = check_edges(world, &world->joints.graph, &world->joints.active, body, &colors);
    if (!what) what = check_couplings(world, body);
    return what || colors == world->bodies.colors.data[body] ? what : "wrong colours at body";
}

typedef struct pair_audit {
    const world_t *world;
    uint32_t shape;
    bool lacks_pair;
} pair_audit_t;

static void audit_pairs(void *context, const uint32_t *others, uint32_t count) {
    pair_audit_t *audit = context;
    const shape_proxy_t *proxies = audit->world->shapes.proxies.data;
    for (uint32_t i = 0; i < count; ++i) {
        if (aabb_overlaps(proxies[audit->shape].paired, proxies[others[i]].paired) &&
            shapes_may_collide(audit->world, audit->shape, others[i]) &&
            pair_find(audit->world, audit->shape, others[i]) == NO_INDEX) {
            audit->lacks_pair = true;
        }
    }
}

static bool boxes_equal(aabb_t a, aabb_t b) {
    return aabb_clearance(a, b) >= 0 && aabb_clearance(b, a) >= 0;
}

static const char *check_shape(const world_t *world, uint32_t shape) {
    const shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
    if (!pool_is_live(&world->bodies.pool, proxy->body)) return "no body for shape";
    if (world->bodies.statuses.data[proxy->body].enabled == (proxy->tree == NO_TREE))
        return "a wrong tree for shape";
    if (proxy->tree == NO_TREE) return NULL;
    if (!boxes_equal(tree_leaf_box(&world->shapes.trees[proxy->tree], shape), proxy->box))
        return "a stale leaf for shape";
    if (!bitset_has(&world->shapes.unpaired, shape) && !boxes_equal(proxy->paired, proxy->box))
        return "a forgotten move of shape";
    const aabb_t tight = shape_bounds(world, shape);
    // A shape is placed from its body's centre, which may be much farther off than the origin is.
    const float rounding = 8 * FLT_EPSILON *
                           (vec_largest(vec_max(vec_abs(tight.low), vec_abs(tight.high))) +
                            vec_length(world->shapes.collision.data[shape].local.position));
    if (aabb_clearance(proxy->box, tight) < -rounding) return "a box that does not hold shape";
    pair_audit_t audit = {world, shape, false};
    for (int tree = 0; tree < TREE_COUNT; ++tree)
        tree_overlap(world->tree_kernels, &world->shapes.trees[tree], proxy->box, audit_pairs, &audit);
    return audit.lacks_pair ? "a missing pair of shape" : NULL;
}

static const char *check_pair(const world_t *world, uint32_t pair) {
    const uint32_t *shapes = world->pairs.shapes.data[pair].shape;
    const graph_edge_t *edge = &world->pairs.graph.edges.data[pair];
    if (!pool_is_live(&world->shapes.pool, shapes[0]) || !pool_is_live(&world->shapes.pool, shapes[1]))
        return "a destroyed shape in pair";
    if (!shapes_may_collide(world, shapes[0], shapes[1])) return "shapes that may not meet in pair";
    const uint32_t first = pair_find(world, shapes[0], shapes[1]);
    if (first == NO_INDEX || (first != pair) != ((edge->flags & PAIR_EXTRA_MANIFOLD) != 0))
        return "a second copy of pair";
    bool is_in_ring = false;
    FOR_EACH_RECORD(record, world, first) is_in_ring |= record == pair;
    if (!is_in_ring) return "a broken ring at pair";
    if (edge->kind != (edge->flags & PAIR_POINTS) ||
        (edge->kind != KIND_NONE) != bitset_has(&world->pairs.constraining, pair))
        return "a wrong number of points in pair";
    if (edge->kind != KIND_NONE && !pair_has_contact(world, pair)) return "points but no contact in pair";
    const bool is_trigger = pair_is_trigger(world, pair);
    if (!is_trigger && edge->kind == KIND_NONE && pair_is_touching(world, pair))
        return "a missed exit of pair";
    const bool moves = body_is_awake(world, edge->body[0]) || body_is_awake(world, edge->body[1]);
    return moves && !bitset_has(&world->pairs.active[first != pair ? EXTRA_MANIFOLDS : is_trigger], pair)
               ? "an awake body in idle pair"
               : NULL;
}

static violation_t check_each(const world_t *world, const pool_t *pool,
                              const char *(*check)(const world_t *, uint32_t)) {
    for (uint32_t i = 0; i < pool->slots.count; ++i) {
        const char *what = pool_is_live(pool, i) ? check(world, i) : NULL;
        if (what) return (violation_t){what, i};
    }
    return (violation_t){NULL, 0};
}

violation_t world_find_violation(const world_t *world) {
    for (uint32_t tree = 0; tree < TREE_COUNT; ++tree) {
        if (!tree_is_valid(&world->shapes.trees[tree])) return (violation_t){"a broken tree", tree};
    }
    violation_t violation = check_each(world, &world->bodies.pool, check_body);
    if (!violation.what) violation = check_each(world, &world->pairs.graph.pool, check_pair);
    return violation.what ? violation : check_each(world, &world->shapes.pool, check_shape);
}
