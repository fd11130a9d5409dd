#include "world/joints.h"

#include "world/events.h"
#include "world/joint_axes.h"
#include "world/pairs.h"
#include "world/proxies.h"
#include "world/sleep.h"

static bool reserve_joint(world_t *world) {
    heap_t *heap = &world->heap;
    joint_store_t *joints = &world->joints;
    const uint32_t count = pool_next(&joints->graph.pool) + 1;
    return graph_reserve_link(heap, &joints->graph) && EXTEND(heap, joints->records, count) &&
           EXTEND(heap, joints->infos, count) && bitset_extend(heap, &joints->active, count) &&
           bitset_extend(heap, &joints->watched, count) && joint_reserve_axes(world);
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

bool joint_can_hold(const world_t *world, uint32_t joint) {
    const uint32_t *bodies = world->joints.graph.links.data[joint].body;
    const body_status_t *statuses = world->bodies.statuses.data;
    return statuses[bodies[0]].enabled && statuses[bodies[1]].enabled &&
           (body_is_dynamic(world, bodies[0]) || body_is_dynamic(world, bodies[1]));
}

static void engage(world_t *world, uint32_t joint) {
    link_t *link = &world->joints.graph.links.data[joint];
    const bool holds = joint_can_hold(world, joint);
    joint_forget_forces(world, joint);
    link_set_kind(world, link, holds ? world->joints.infos.data[joint].kind : KIND_NONE);
    if (!holds) return;
    bitset_add(&world->joints.active, joint);
    link_wake(world, link);
}

static void wake_ends(world_t *world, const link_t *link) {
    for (int side = 0; side < 2 && link->kind != KIND_NONE; ++side) {
        if (body_is_dynamic(world, link->body[side])) body_wake(world, link->body[side]);
    }
}

void joint_refresh(world_t *world, uint32_t joint) {
    const joint_info_t *info = &world->joints.infos.data[joint];
    link_t *link = &world->joints.graph.links.data[joint];
    const bool can_break = min_float(info->break_force, info->break_torque) < INFINITY;
    (can_break || joint_is_driven_on(world, joint) ? bitset_add : bitset_remove)(&world->joints.watched,
                                                                                 joint);
    if (link->kind != KIND_NONE) link_set_kind(world, link, info->kind);
    wake_ends(world, link);
}

void joints_engage(world_t *world, uint32_t body) {
    FOR_EACH_END(end, &world->joints.graph, body) engage(world, end / 2);
}

// Of two bodies, the one that is quicker to go through.
static uint32_t less_linked(const graph_t *graph, uint32_t body_a, uint32_t body_b) {
    return graph->lists.data[body_a].count <= graph->lists.data[body_b].count ? body_a : body_b;
}

// The world's frame is kept as a place of its own, with no arm.
static void attach(world_t *world, uint32_t joint, uint32_t side, const joint_end_t *end) {
    joint_t *record = &world->joints.records.data[joint];
    if (end->body == WORLD_BODY)
        record->world_place =
            (body_transform_t){point_add(end->origin, end->frame.position), rot_identity(), 0};
    else
        world->joints.infos.data[joint].anchors[side] = end->frame.position;
    record->frames.rotations[side] = end->frame.rotation;
    update_arm(world, 2 * joint + side);
}

uint32_t joint_add_blank(world_t *world, const uint32_t bodies[2]) {
    if (!reserve_joint(world)) return NO_INDEX;
    const uint32_t joint = graph_add(&world->joints.graph, bodies[0], bodies[1]);
    world->joints.records.data[joint] = (joint_t){.setup.first_axis = NO_INDEX};
    world->joints.infos.data[joint] = (joint_info_t){0};
    return joint;
}

uint32_t joint_create(world_t *world, const edn_joint_def *def, const joint_end_t ends[2]) {
    joint_store_t *joints = &world->joints;
    const uint32_t bodies[2] = {ends[0].body, ends[1].body};
    const uint32_t less_paired = less_linked(&world->pairs.graph, bodies[0], bodies[1]);
    const uint32_t joint =
        events_reserve_exits(world, less_paired) ? joint_add_blank(world, bodies) : NO_INDEX;
    if (joint == NO_INDEX) return NO_INDEX;
    joints->infos.data[joint] = (joint_info_t){.user_data = def->user_data,
                                               .break_force = def->break_force,
                                               .break_torque = def->break_torque,
                                               .type = (uint8_t)def->type,
                                               .collide_connected = def->collide_connected};
    for (uint32_t side = 0; side < 2; ++side)
        attach(world, joint, side, &ends[side]);
    joint_start_axes(world, joint);
    joint_refresh(world, joint);
    engage(world, joint);
    pairs_refilter(world, less_paired);
    return joint;
}

void joint_destroy(world_t *world, uint32_t joint) {
    link_t *link = &world->joints.graph.links.data[joint];
    wake_ends(world, link);
    joint_drop_axes(world, joint);
    bitset_remove(&world->joints.watched, joint);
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

pose_t joint_frame(const world_t *world, uint32_t joint, int side) {
    const uint32_t body = world->joints.graph.links.data[joint].body[side];
    const rot_t local = world->joints.records.data[joint].frames.rotations[side];
    return (pose_t){joint_anchor(world, joint, side),
                    rot_mul(world->bodies.transforms.data[body].rotation, local)};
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
