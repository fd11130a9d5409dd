#include "world/bodies.h"

#include "world/couplings.h"
#include "world/events.h"
#include "world/joints.h"
#include "world/labels.h"
#include "world/mass.h"
#include "world/motion.h"
#include "world/pairs.h"
#include "world/proxies.h"
#include "world/shapes.h"
#include "world/wake.h"

// Reserves room for the bodies with indices below `count`.
static bool reserve_body(world_t *world, uint32_t count) {
    heap_t *heap = &world->heap;
    body_store_t *bodies = &world->bodies;
    return pool_reserve(heap, &bodies->pool) && EXTEND(heap, bodies->transforms, count) &&
           EXTEND(heap, bodies->previous, count) && EXTEND(heap, bodies->dynamics, count) &&
           EXTEND(heap, bodies->masses, count) && EXTEND(heap, bodies->statuses, count) &&
           EXTEND(heap, bodies->infos, count) && EXTEND(heap, bodies->colors, count) &&
           bitset_extend(heap, &bodies->awake, count) && bitset_extend(heap, &bodies->kinematic, count) &&
           EXTEND(heap, world->pairs.graph.lists, count) && EXTEND(heap, world->joints.graph.lists, count);
}

bool bodies_reserve(world_t *world, uint32_t count) {
    const uint32_t limit = world->bodies.pool.slots.count + count;
    return RESERVE(&world->heap, world->bodies.pool.slots, limit) && reserve_body(world, limit);
}

// Each change reserves again for its own body, on top of what the earlier ones have used, so the trees get
// room to spare.
bool bodies_reserve_changes(world_t *world, const uint32_t *bodies, uint32_t count) {
    heap_t *heap = &world->heap;
    size_t pairs = 0;
    size_t joints = 0;
    uint32_t shapes = 0;
    for (uint32_t i = 0; i < count; ++i) {
        pairs += world->pairs.graph.lists.data[bodies[i]].count;
        joints += world->joints.graph.lists.data[bodies[i]].count + body_coupling_count(world, bodies[i]);
        shapes += world->bodies.infos.data[bodies[i]].shapes.count;
    }
    for (tree_id_t tree = TREE_DYNAMIC; shapes && tree <= TREE_KINEMATIC; ++tree) {
        if (!tree_reserve(heap, &world->shapes.trees[tree], 2 * shapes + SPARE_INSERTIONS,
                          world->shapes.collision.count))
            return false;
    }
    return RESERVE_MORE(heap, world->pending.collisions, pairs) &&
           RESERVE_MORE(heap, world->pending.triggers, 2 * pairs) &&
           RESERVE_MORE(heap, world->pending.joints, joints);
}

// The body must have no colours.
static void write_type(world_t *world, uint32_t body, ed_body_type type) {
    body_store_t *bodies = &world->bodies;
    bodies->statuses.data[body].type = (uint8_t)type;
    bodies->colors.data[body] = type == ED_DYNAMIC ? 0 : COLORS_IMMOVABLE;
    (type == ED_KINEMATIC ? bitset_add : bitset_remove)(&bodies->kinematic, body);
    bodies->dynamics.data[body].force = (twist_t){0};
    if (type == ED_STATIC) bodies->dynamics.data[body].velocity = (twist_t){0};
}

uint32_t body_create(world_t *world, const edn_body_def *def) {
    body_store_t *bodies = &world->bodies;
    const char *const texts[LABEL_COUNT] = {def->name, def->tag};
    body_info_t info = {.locks = (uint8_t)def->locks, .move = NO_INDEX, BODY_KEPT_FIELDS(FIELD_FROM_DEF)};
    if (!reserve_body(world, pool_next(&bodies->pool) + 1) ||
        !labels_store(world, texts, LABEL_COUNT, info.labels))
        return NO_INDEX;

    const uint32_t body = pool_take(&bodies->pool);
    *edit_body_info(world, body) = info;
    bodies->transforms.data[body] = (body_transform_t){def->position, def->rotation, 0};
    bodies->previous.data[body] = (pose_t){def->position, def->rotation};
    bodies->dynamics.data[body].velocity = (twist_t){def->velocity, def->angular_velocity};
    bodies->statuses.data[body] = (body_status_t){.user_data = def->user_data,
                                                  .inner_radius = UNBOUNDED,
                                                  .enabled = def->enabled,
                                                  .allow_sleep = def->allow_sleep,
                                                  .continuous = def->continuous};
    write_type(world, body, def->type);
    body_update_mass(world, body);
    body_wake(world, body);
    return body;
}

// Removes a body from the simulation. Room for its exit events must have been reserved.
static void remove_from_simulation(world_t *world, uint32_t body, body_change_t change) {
    world_tell_features(world, body, change);
    body_wake_neighbours(world, body);
    body_cancel_move(world, body);
    FOR_EACH_END(end, &world->pairs.graph, body) pair_destroy(world, end / 2, &world->pending);
    FOR_EACH_SHAPE(shape, world, body) proxy_remove(world, shape);
    world->bodies.statuses.data[body].enabled = false;
    world->bodies.dynamics.data[body].force = (twist_t){0};
    body_deactivate(world, body);
    joints_update_simulated(world, body);
}

bool body_destroy(world_t *world, uint32_t body) {
    ASSERT(body != WORLD_BODY && pool_is_live(&world->bodies.pool, body));
    if (!events_reserve_exits(world, body) || !body_reserve_joint_events(world, body)) return false;
    body_destroy_joints(world, body);
    remove_from_simulation(world, body, BODY_DESTROYED);
    const edge_list_t *shapes = &world->bodies.infos.data[body].shapes;
    while (shapes->count)
        shape_discard(world, shapes->first);
    ASSERT(!world->pairs.graph.lists.data[body].count && !world->joints.graph.lists.data[body].count);
    pool_give(&world->bodies.pool, body);
    return true;
}

bool body_set_enabled(world_t *world, uint32_t body, bool enabled) {
    if (world->bodies.statuses.data[body].enabled == enabled) return true;
    if (!enabled) {
        if (!events_reserve_exits(world, body)) return false;
        remove_from_simulation(world, body, BODY_DISABLED);
        return true;
    }
    if (!proxies_reserve(world, body, body_type(world, body))) return false;
    world->bodies.statuses.data[body].enabled = true;
    FOR_EACH_SHAPE(shape, world, body) proxy_add(world, shape);
    body_wake(world, body);
    joints_update_simulated(world, body);
    return true;
}

// Changes a body's type. Only dynamic bodies have graph colours, so all the body's graph edges are coloured
// again.
static void change_type_and_recolor(world_t *world, uint32_t body, ed_body_type type) {
    FOR_EACH_END(end, &world->pairs.graph, body)
    edge_set_kind(world, &world->pairs.graph.edges.data[end / 2], KIND_NONE);
    FOR_EACH_END(end, &world->joints.graph, body)
    edge_set_kind(world, &world->joints.graph.edges.data[end / 2], KIND_NONE);
    write_type(world, body, type);
    pairs_refilter(world, body);
    FOR_EACH_END(end, &world->pairs.graph, body) {
        graph_edge_t *edge = &world->pairs.graph.edges.data[end / 2];
        edge_set_kind(world, edge, edge->flags & PAIR_POINTS);
    }
    joints_update_simulated(world, body);
}

bool body_set_type(world_t *world, uint32_t body, ed_body_type type) {
    ASSERT(body != WORLD_BODY && pool_is_live(&world->bodies.pool, body));
    if (body_type(world, body) == type) return true;
    if (!events_reserve_exits(world, body) || !proxies_reserve(world, body, type)) return false;
    world_tell_features(world, body, BODY_RETYPED);
    body_cancel_move(world, body);
    body_deactivate(world, body);
    change_type_and_recolor(world, body, type);
    FOR_EACH_SHAPE(shape, world, body) {
        proxy_remove(world, shape);
        shape_follow_type(world, shape);
        proxy_add(world, shape);
    }
    pairs_refilter(world, body);
    body_update_mass(world, body);
    body_invalidate_contacts(world, body);
    return true;
}

// A manifold is stored in the frame of its body a. After a teleport, this puts each back where it was in the
// world, for the exit event.
static void leave_contacts_behind(world_t *world, uint32_t body) {
    const transform_t before =
        pose_relative(body_center_pose(world, body), world->bodies.previous.data[body]);
    FOR_EACH_END(end, &world->pairs.graph, body) {
        if (end % 2 || pair_is_trigger(world, end / 2) || !pair_is_touching(world, end / 2)) continue;
        pair_pose_t *pose = &world->pairs.poses.data[end / 2];
        contact_t *contact = contact_of(world, end / 2);
        pose->position = transform_apply(before, pose->position);
        pose->rotation = rot_mul(before.rotation, pose->rotation);
        contact->surface.normal = rot_apply(before.rotation, contact->surface.normal);
        for (uint32_t i = 0; i < contact->point_count; ++i)
            contact->points[i].anchor = rot_apply(before.rotation, contact->points[i].anchor);
    }
}

void body_teleport(world_t *world, uint32_t body, pose_t origin) {
    body_transform_t *transform = &world->bodies.transforms.data[body];
    transform->center = pose_apply(origin, world->bodies.infos.data[body].center);
    transform->rotation = origin.rotation;
    leave_contacts_behind(world, body);
    world->bodies.previous.data[body] = body_center_pose(world, body);
    body_cancel_move(world, body);
    body_mesh_gears(world, body);
    FOR_EACH_SHAPE(shape, world, body) proxy_update(world, shape);
    body_invalidate_contacts(world, body);
}

pose_t body_blended_pose(const world_t *world, uint32_t body, float blend) {
    const pose_t now = body_center_pose(world, body);
    if (blend == 1) return body_origin_pose(world, body, now);
    const pose_t before = world->bodies.previous.data[body];
    const pose_t center = {
        point_add(before.position, vec_scale(point_sub(now.position, before.position), blend)),
        rot_integrate(before.rotation, angular_scale(rot_difference(before.rotation, now.rotation), blend))};
    return body_origin_pose(world, body, center);
}

void body_set_continuous(world_t *world, uint32_t body, bool continuous) {
    world->bodies.statuses.data[body].continuous = continuous;
    FOR_EACH_SHAPE(shape, world, body) edit_shape_collision(world, shape)->is_continuous = continuous;
}
