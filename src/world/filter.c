#include "world/filter.h"

bool filters_collide(const ed_filter *a, const ed_filter *b) {
    if (a->group && a->group == b->group) return a->group > 0;
    return (a->belongs_to & b->collides_with) && (b->belongs_to & a->collides_with);
}

bool joints_disable_collision(const world_t *world, uint32_t body_a, uint32_t body_b) {
    const graph_t *graph = &world->joints.graph;
    const uint32_t near = graph_lower_degree(graph, body_a, body_b);
    FOR_EACH_END(end, graph, near) {
        if (graph_other_body(graph, end) == (near == body_a ? body_b : body_a) &&
            !world->joints.infos.data[end / 2].collide_connected)
            return true;
    }
    return false;
}

bool shapes_may_collide(const world_t *world, uint32_t shape_a, uint32_t shape_b) {
    const shape_proxy_t *a = &world->shapes.proxies.data[shape_a];
    const shape_proxy_t *b = &world->shapes.proxies.data[shape_b];
    const uint32_t response = pair_response(world, shape_a, shape_b);
    if (a->body == b->body || response == ED_RESPONSE_NONE || !filters_collide(&a->filter, &b->filter))
        return false;
    if (response != ED_RESPONSE_TRIGGER) {
        const body_status_t *statuses = world->bodies.statuses.data;
        return (body_is_dynamic(world, a->body) || body_is_dynamic(world, b->body)) &&
               statuses[a->body].ignored_body != b->body && statuses[b->body].ignored_body != a->body &&
               !joints_disable_collision(world, a->body, b->body) &&
               !feature_disables_collision(world, a->body, b->body);
    }
    return (body_type(world, a->body) != ED_STATIC || body_type(world, b->body) != ED_STATIC) &&
           (shape_is_bounded_and_convex(world, shape_a) || shape_is_bounded_and_convex(world, shape_b));
}
