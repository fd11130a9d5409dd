#include "world/joints.h"

#include "world/events.h"
#include "world/pairs.h"
#include "world/proxies.h"
#include "world/sleep.h"

static bool reserve_joint(world_t *world) {
    heap_t *heap = &world->heap;
    joint_store_t *joints = &world->joints;
    const uint32_t count = pool_next(&joints->graph.pool) + 1;
    return graph_reserve_link(heap, &joints->graph) && EXTEND(heap, joints->records, count) &&
           EXTEND(heap, joints->infos, count) && bitset_extend(heap, &joints->active, count);
}

static void update_arm(world_t *world, uint32_t end) {
    const uint32_t body = world->joints.graph.links.data[end / 2].body[end % 2];
    const vec_t anchor = world->joints.infos.data[end / 2].anchors[end % 2];
    world->joints.records.data[end / 2].frames.arms[end % 2] =
        vec_sub(anchor, world->bodies.infos.data[body].center);
}

void joints_update_arms(world_t *world, uint32_t body) {
    FOR_EACH_END(end, &world->joints.graph, body) update_arm(world, end);
}

// A joint holds while both its bodies are enabled and one of them is dynamic.
static void engage(world_t *world, uint32_t joint) {
    link_t *link = &world->joints.graph.links.data[joint];
    const body_watch_t *watches = world->bodies.watches.data;
    const bool holds = watches[link->body[0]].enabled && watches[link->body[1]].enabled &&
                       (body_is_dynamic(world, link->body[0]) || body_is_dynamic(world, link->body[1]));
    const uint32_t kind =
        world->joints.infos.data[joint].type == ED_JOINT_HINGE && DIM == 3 ? KIND_HINGE : KIND_BALL;
    world->joints.records.data[joint].forces = (joint_forces_t){0};
    link_set_kind(world, link, holds ? kind : KIND_NONE);
    if (!holds) return;
    bitset_add(&world->joints.active, joint);
    link_wake(world, link);
}

void joints_engage(world_t *world, uint32_t body) {
    FOR_EACH_END(end, &world->joints.graph, body) engage(world, end / 2);
}

// Of two bodies, the one that is quicker to go through.
static uint32_t less_linked(const graph_t *graph, uint32_t body_a, uint32_t body_b) {
    return graph->lists.data[body_a].count <= graph->lists.data[body_b].count ? body_a : body_b;
}

uint32_t joint_create(world_t *world, const edn_joint_def *def, const uint32_t bodies[2], pose_t frame) {
    joint_store_t *joints = &world->joints;
    const uint32_t less_paired = less_linked(&world->pairs.graph, bodies[0], bodies[1]);
    if (!reserve_joint(world) || !events_reserve_exits(world, less_paired)) return NO_INDEX;
    const uint32_t joint = graph_add(&joints->graph, bodies[0], bodies[1]);
    joint_t *record = &joints->records.data[joint];
    joint_info_t *info = &joints->infos.data[joint];
    *record = (joint_t){.world_place = {frame.position, rot_identity(), 0}};
    *info = (joint_info_t){
        .user_data = def->user_data, .type = (uint8_t)def->type, .collide_connected = def->collide_connected};
    for (uint32_t side = 0; side < 2; ++side) {
        const uint32_t body = bodies[side];
        const pose_t origin = body == WORLD_BODY
                                  ? (pose_t){frame.position, rot_identity()}
                                  : body_origin_pose(world, body, body_center_pose(world, body));
        const transform_t local = pose_relative(origin, frame);
        info->anchors[side] = local.position;
        record->frames.rotations[side] = local.rotation;
        update_arm(world, 2 * joint + side);
    }
    engage(world, joint);
    pairs_refilter(world, less_paired);
    return joint;
}

void joint_destroy(world_t *world, uint32_t joint) {
    link_t *link = &world->joints.graph.links.data[joint];
    for (int side = 0; side < 2 && link->kind != KIND_NONE; ++side) {
        if (body_is_dynamic(world, link->body[side])) body_wake(world, link->body[side]);
    }
    link_set_kind(world, link, KIND_NONE);
    bitset_remove(&world->joints.active, joint);
    const body_info_t *infos = world->bodies.infos.data;
    const uint32_t fewer_shapes =
        link->body[infos[link->body[1]].shapes.count < infos[link->body[0]].shapes.count];
    FOR_EACH_SHAPE(shape, world, fewer_shapes) proxy_seek_pairs(world, shape);
    graph_remove(&world->joints.graph, joint);
}

point_t joint_anchor(const world_t *world, uint32_t joint, int side) {
    const joint_t *record = &world->joints.records.data[joint];
    const uint32_t body = world->joints.graph.links.data[joint].body[side];
    return body == WORLD_BODY ? record->world_place.center
                              : pose_apply(body_center_pose(world, body), record->frames.arms[side]);
}

bool joints_keep_apart(const world_t *world, uint32_t body_a, uint32_t body_b) {
    const graph_t *graph = &world->joints.graph;
    const uint32_t near = less_linked(graph, body_a, body_b);
    FOR_EACH_END(end, graph, near) {
        if (graph_other_body(graph, end) == (near == body_a ? body_b : body_a) &&
            !world->joints.infos.data[end / 2].collide_connected)
            return true;
    }
    return false;
}
