#include "world/joints.h"

#include "world/couplings.h"
#include "world/events.h"
#include "world/joint_axes.h"
#include "world/joint_drives.h"
#include "world/joint_setup.h"
#include "world/pairs.h"
#include "world/proxies.h"
#include "world/wake.h"

#include <string.h>

// Reserves room for the joints with indices below `count`.
static bool reserve_joint(world_t *world, uint32_t count) {
    heap_t *heap = &world->heap;
    joint_store_t *joints = &world->joints;
    return graph_reserve_edge(heap, &joints->graph) && EXTEND(heap, joints->records, count) &&
           EXTEND(heap, joints->infos, count) && bitset_extend(heap, &joints->active, count) &&
           bitset_extend(heap, &joints->monitored, count) && joint_reserve_axes(world, MAX_STARTING_AXES);
}

bool joints_reserve(world_t *world, uint32_t count, uint32_t axis_count) {
    heap_t *heap = &world->heap;
    graph_t *graph = &world->joints.graph;
    const uint32_t limit = graph->pool.slots.count + count;
    return RESERVE(heap, graph->pool.slots, limit) && RESERVE(heap, graph->edges, limit) &&
           RESERVE(heap, graph->ends, 2 * (size_t)limit) && reserve_joint(world, limit) &&
           joint_reserve_axes(world, axis_count + MAX_STARTING_AXES);
}

bool joint_can_hold(const world_t *world, uint32_t joint) {
    const uint32_t *bodies = world->joints.graph.edges.data[joint].body;
    const body_status_t *statuses = world->bodies.statuses.data;
    return !joint_type_is_coupling((ed_joint_type)world->joints.infos.data[joint].type) &&
           statuses[bodies[0]].enabled && statuses[bodies[1]].enabled &&
           (body_is_dynamic(world, bodies[0]) || body_is_dynamic(world, bodies[1]));
}

static void update_simulated(world_t *world, uint32_t joint) {
    graph_edge_t *edge = &world->joints.graph.edges.data[joint];
    const bool is_simulated = joint_can_hold(world, joint);
    joint_clear_forces(world, joint);
    edge_set_kind(world, edge, is_simulated ? world->joints.infos.data[joint].kind : KIND_NONE);
    if (!is_simulated) return;
    bitset_add(&world->joints.active, joint);
    edge_wake(world, edge);
}

static void wake_ends(world_t *world, const graph_edge_t *edge) {
    for (int side = 0; side < 2 && edge->kind != KIND_NONE; ++side) {
        if (body_is_dynamic(world, edge->body[side])) body_wake(world, edge->body[side]);
    }
}

void joint_refresh(world_t *world, uint32_t joint) {
    const joint_info_t *info = &world->joints.infos.data[joint];
    graph_edge_t *edge = &world->joints.graph.edges.data[joint];
    joint_breaking_t *breaking = &world->joints.records.data[joint].breaking;
    breaking->force = info->break_force;
    breaking->torque = info->break_torque;
    const bool can_break = min_float(info->break_force, info->break_torque) < INFINITY;
    (can_break || joint_has_target_speed(world, joint) ? bitset_add : bitset_remove)(&world->joints.monitored,
                                                                                     joint);
    joint_update_traits(world, joint);
    if (edge->kind != KIND_NONE) edge_set_kind(world, edge, info->kind);
    wake_ends(world, edge);
}

void joints_update_simulated(world_t *world, uint32_t body) {
    FOR_EACH_END(end, &world->joints.graph, body) update_simulated(world, end / 2);
    FOR_EACH_COUPLING(coupling, &world->joints.couplings, body) coupling_update_simulated(world, coupling);
}

// Attaches one end of a joint. An anchor on the world is stored as a position in doubles, with no arm.
static void attach(world_t *world, uint32_t joint, uint32_t side, const joint_end_t *end) {
    joint_t *record = &world->joints.records.data[joint];
    if (end->body == WORLD_BODY)
        record->world_transform =
            (body_transform_t){point_add(end->origin, end->frame.position), rot_identity(), 0};
    else
        world->joints.infos.data[joint].anchors[side] = end->frame.position;
    record->frames.rotations[side] = end->frame.rotation;
    joint_update_arm(world, 2 * joint + side);
}

uint32_t joint_add_blank(world_t *world, const uint32_t bodies[2]) {
    if (!reserve_joint(world, pool_next(&world->joints.graph.pool) + 1)) return NO_INDEX;
    const uint32_t joint = graph_add(&world->joints.graph, bodies[0], bodies[1]);
    world->joints.records.data[joint] = (joint_t){.setup = {.first_axis = NO_INDEX, .first_drive = NO_INDEX}};
    world->joints.infos.data[joint] = (joint_info_t){.coupling = NO_INDEX};
    return joint;
}

uint32_t joint_create(world_t *world, const edn_joint_def *def, const joint_end_t ends[2]) {
    ASSERT(ends[0].body != ends[1].body);
    joint_store_t *joints = &world->joints;
    const uint32_t bodies[2] = {ends[0].body, ends[1].body};
    const uint32_t less_paired = graph_lower_degree(&world->pairs.graph, bodies[0], bodies[1]);
    const uint32_t joint =
        events_reserve_exits(world, less_paired) ? joint_add_blank(world, bodies) : NO_INDEX;
    if (joint == NO_INDEX) return NO_INDEX;
    joints->infos.data[joint] =
        (joint_info_t){.coupling = NO_INDEX, .type = (uint8_t)def->type, JOINT_KEPT_FIELDS(FIELD_FROM_DEF)};
    for (uint32_t side = 0; side < 2; ++side)
        attach(world, joint, side, &ends[side]);
    joint_start_axes(world, joint);
    joint_refresh(world, joint);
    update_simulated(world, joint);
    pairs_refilter(world, less_paired);
    return joint;
}

static void destroy_gears(world_t *world, uint32_t joint, event_lists_t *events) {
    while (joint_first_gear(world, joint))
        joint_destroy_with_event(world, joint_first_gear(world, joint)->joint, ED_JOINT_JOINT_DESTROYED,
                                 events);
}

void joint_destroy(world_t *world, uint32_t joint) {
    ASSERT(pool_is_live(&world->joints.graph.pool, joint));
    graph_edge_t *edge = &world->joints.graph.edges.data[joint];
    destroy_gears(world, joint, &world->pending);
    if (coupling_of(world, joint)) coupling_remove(world, coupling_of(world, joint));
    wake_ends(world, edge);
    joint_drop_axes(world, joint);
    joint_drop_drives(world, joint);
    bitset_remove(&world->joints.monitored, joint);
    edge_set_kind(world, edge, KIND_NONE);
    bitset_remove(&world->joints.active, joint);
    const body_info_t *infos = world->bodies.infos.data;
    const uint32_t fewer_shapes =
        edge->body[infos[edge->body[1]].shapes.count < infos[edge->body[0]].shapes.count];
    FOR_EACH_SHAPE(shape, world, fewer_shapes) proxy_mark_unpaired(world, shape);
    graph_remove(&world->joints.graph, joint);
}

// Compares the first `size` bytes of two records of floats.
static bool floats_equal(const void *a, const void *b, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float parts[2];
        memcpy(&parts[0], (const char *)a + at, sizeof(float));
        memcpy(&parts[1], (const char *)b + at, sizeof(float));
        if (parts[0] != parts[1]) return false;
    }
    return true;
}

void joint_set_end(world_t *world, uint32_t joint, uint32_t side, const joint_end_t *end) {
    ASSERT(end->body == world->joints.graph.edges.data[joint].body[side]);
    const joint_t *record = &world->joints.records.data[joint];
    const vec_t shift =
        end->body == WORLD_BODY
            ? point_sub(point_add(end->origin, end->frame.position), record->world_transform.center)
            : vec_sub(end->frame.position, world->joints.infos.data[joint].anchors[side]);
    if (vec_largest(vec_abs(shift)) == 0 &&
        floats_equal(&record->frames.rotations[side], &end->frame.rotation, sizeof(rot_t)))
        return;
    attach(world, joint, side, end);
    joint_mesh_gears(world, joint);
    joint_refresh(world, joint);
}

// The solver may skip a row that is switched off, so such a row must be left with no force.
static void apply_settings(joint_axis_t *axis, const axis_settings_t *settings) {
    axis->settings = *settings;
    if (settings->motor_force == 0) axis->cache.forces[ROW_MOTOR] = 0;
    if (settings->stiffness + settings->damping == 0) axis->cache.forces[ROW_SPRING] = 0;
}

bool joint_set_settings(world_t *world, uint32_t joint, ed_joint_axis axis, const axis_settings_t *settings) {
    ASSERT(pool_is_live(&world->joints.graph.pool, joint));
    joint_axis_t *found = joint_find_axis(world, joint, axis);
    const axis_settings_t old = joint_get_settings(world, joint, axis, false);
    if (found) found->is_default_limit = false;
    if (floats_equal(&old, settings, sizeof old)) return true;
    if (!found && !joint_reserve_axes(world, 1)) return false;
    const float position = joint_read(world, joint, axis).position;
    apply_settings(found ? found : joint_add_axis(world, joint, axis), settings);
    joint_update_setup(world, joint);
    joint_unwrap_near(world, joint, axis, position);
    joint_refresh(world, joint);
    return true;
}

// Stores a drive's settings, for which there is room. Returns whether they have changed.
static bool apply_drive(world_t *world, uint32_t joint, uint32_t drive, const drive_settings_t *settings) {
    const drive_settings_t old = joint_get_drive(world, joint, drive);
    if (floats_equal(&old, settings, offsetof(drive_settings_t, max_force) + sizeof(float))) return false;
    joint_drive_t *found = joint_find_drive(world, joint, drive);
    if (!found) found = joint_add_drive(world, joint, drive);
    found->settings = *settings;
    if (!drive_is_on(drive, settings)) memset(found->force, 0, sizeof found->force);
    return true;
}

// A hinge's count of turns moves between its record and its axis when its kind changes.
static void update_setup_for_drives(world_t *world, uint32_t joint) {
    const joint_setup_t setup = joint_find_setup(world, joint);
    if (setup.drives == world->joints.records.data[joint].setup.drives) return;
    const float angle = joint_read(world, joint, ED_AXIS_ANGLE).position;
    joint_update_setup(world, joint);
    joint_unwrap_near(world, joint, ED_AXIS_ANGLE, angle);
}

bool joint_set_drives(world_t *world, uint32_t joint, uint32_t first, const drive_settings_t *settings,
                      uint32_t count) {
    ASSERT(pool_is_live(&world->joints.graph.pool, joint) && first + count <= DRIVE_COUNT);
    const bool lacks_angle = joint_type_is_hinge((ed_joint_type)world->joints.infos.data[joint].type) &&
                             !joint_find_axis(world, joint, ED_AXIS_ANGLE);
    uint32_t missing = 0;
    for (uint32_t i = 0; i < count; ++i)
        missing += !joint_find_drive(world, joint, first + i);
    if (!joint_reserve_drives(world, missing) || !joint_reserve_axes(world, lacks_angle)) return false;
    bool has_changed = false;
    for (uint32_t i = 0; i < count; ++i)
        has_changed |= apply_drive(world, joint, first + i, &settings[i]);
    if (!has_changed) return true;
    if (lacks_angle) joint_add_axis(world, joint, ED_AXIS_ANGLE);
    update_setup_for_drives(world, joint);
    joint_refresh(world, joint);
    return true;
}

void joint_destroy_with_event(world_t *world, uint32_t joint, ed_joint_event_type type,
                              event_lists_t *events) {
    const uint32_t *bodies = world->joints.graph.edges.data[joint].body;
    const twist_t *reaction = &world->joints.records.data[joint].reaction;
    PUSH(events->joints) =
        (edn_joint_event){.type = type,
                          .joint = joint_handle(world, joint),
                          .body_a = body_handle(world, bodies[0]),
                          .body_b = body_handle(world, bodies[1]),
                          .joint_user_data = world->joints.infos.data[joint].user_data,
                          .body_a_user_data = world->bodies.statuses.data[bodies[0]].user_data,
                          .body_b_user_data = world->bodies.statuses.data[bodies[1]].user_data,
                          .point = joint_anchor(world, joint, 1),
                          .force = reaction->linear,
                          .torque = reaction->angular};
    destroy_gears(world, joint, events);
    joint_destroy(world, joint);
}

bool body_reserve_joint_events(world_t *world, uint32_t body) {
    return RESERVE_MORE(&world->heap, world->pending.joints,
                        world->joints.graph.lists.data[body].count + body_coupling_count(world, body));
}

void body_destroy_joints(world_t *world, uint32_t body) {
    const joint_store_t *joints = &world->joints;
    while (joints->graph.lists.data[body].count)
        joint_destroy_with_event(world, graph_first(&joints->graph, body) / 2, ED_JOINT_BODY_DESTROYED,
                                 &world->pending);
    // The pulleys that it carries are left.
    while (coupling_first(&joints->couplings, body))
        joint_destroy_with_event(world, coupling_first(&joints->couplings, body)->joint,
                                 ED_JOINT_BODY_DESTROYED, &world->pending);
}
