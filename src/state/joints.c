// Joints, their axes and their drives.
#include "world/joints.h"
#include "fields/coupling.h"
#include "fields/joint.h"
#include "state/describe.h"
#include "state/sections.h"
#include "world/joint_axes.h"
#include "world/joint_drives.h"
#include "world/joint_setup.h"
#include "world/pairs.h"

// A default limit is wherever its joint was made, however far apart the bodies were, so it may be beyond the
// range of a limit that the user sets.
static void serialize_axis(stream_t *stream, joint_axis_t *axis) {
    ed_joint_limit limit = axis_get_limit(&axis->settings);
    ed_joint_motor motor = axis_get_motor(&axis->settings);
    ed_joint_spring spring = axis_get_spring(&axis->settings);
    SERIALIZE_FLOATS(stream, "limit_min", limit.min, FROM_TO(-INFINITY, UNBOUNDED));
    SERIALIZE_FLOATS(stream, "limit_max", limit.max, FROM_TO(-UNBOUNDED, INFINITY));
    stream_require(stream, limit.min <= limit.max, "has a limit that is reversed");
    serialize_fields(stream, limit_fields(), &limit);
    stream_require(stream, !second_max_conflict(&limit, axis->axis),
                   "has an elliptical cone that is not valid");
    SERIALIZE_BOOL(stream, "is_default_limit", axis->is_default_limit);
    serialize_fields(stream, motor_fields(), &motor);
    serialize_fields(stream, spring_fields(), &spring);
    SERIALIZE_FLOATS(stream, "axis_position", axis->cache.position, ANY_VALUE);
    if (!stream_has_read(stream)) return;
    axis_set_limit(&axis->settings, &limit);
    axis_set_motor(&axis->settings, &motor);
    axis_set_spring(&axis->settings, &spring);
}

// The axes begin with the set of those that have ever had a setting.
static void serialize_axes(stream_t *stream, world_t *world, uint32_t joint) {
    const ed_joint_type type = (ed_joint_type)world->joints.infos.data[joint].type;
    uint32_t axes = 0;
    FOR_EACH_JOINT_AXIS(axis, world, joint) axes |= AXIS_BIT(axis->axis);
    SERIALIZE_WORD(stream, "axes", axes, UINT32_MAX);
    stream_require(stream, !(axes & ~joint_free_axes(type)), "drives an axis that it does not leave free");
    stream_require(stream, type != ED_JOINT_WHEEL || axis_is_in(axes, ED_AXIS_ANGLE),
                   "is a wheel with no angle");
    for (; axes && stream_has_read(stream); axes &= axes - 1)
        stream_allocated(stream, joint_add_idle_axis(world, joint, (ed_joint_axis)lowest_bit(axes)));
    FOR_EACH_JOINT_AXIS(axis, world, joint) serialize_axis(stream, axis);
}

static void serialize_drive_settings(stream_t *stream, joint_drive_t *drive) {
    drive_settings_t *settings = &drive->settings;
    SERIALIZE_FLOATS(stream, "drive_max_force", settings->max_force, FROM_TO(0, INFINITY));
    if (drive_is_friction(drive->drive)) return;
    SERIALIZE_FLOATS(stream, "drive_target", settings->target, FROM_TO(-ED_MAX_SIZE, ED_MAX_SIZE));
    SERIALIZE_FLOATS(stream, "drive_velocity", settings->velocity, FROM_TO(-ED_MAX_SPEED, ED_MAX_SPEED));
    SERIALIZE_FLOATS(stream, "drive_frequency", settings->frequency, FROM_TO(0, MAX_DRIVE_FREQUENCY));
    SERIALIZE_FLOATS(stream, "drive_damping_ratio", settings->damping_ratio, FROM_TO(0, MAX_DAMPING_RATIO));
    SERIALIZE_FLOATS(stream, "drive_stiffness", settings->stiffness, FROM_TO(0, MAX_STIFFNESS));
    SERIALIZE_FLOATS(stream, "drive_damping", settings->damping, FROM_TO(0, MAX_STIFFNESS));
    stream_require(stream, !DRIVE_CONFLICT(settings), "has a drive whose settings conflict");
    stream_require(stream,
                   drive->drive != DRIVE_ROTATION ||
                       fabsf(rot_length_sq(rot_load(settings->target)) - 1) < 1e-4F,
                   "has a drive whose rotation is not of unit length");
}

// The drives begin with the set of those that have ever had a setting. Their forces are not in the solver's
// cache, whose layout the first version of the format fixed.
static void serialize_drives(stream_t *stream, world_t *world, uint32_t joint) {
    const ed_joint_type type = (ed_joint_type)world->joints.infos.data[joint].type;
    uint32_t drives = 0;
    FOR_EACH_JOINT_DRIVE(drive, world, joint) drives |= DRIVE_BIT(drive->drive);
    SERIALIZE_WORD(stream, "drives", drives, DRIVE_BIT(DRIVE_COUNT) - 1);
    stream_require(stream,
                   !drives || !joint_type_is_hinge(type) || joint_find_axis(world, joint, ED_AXIS_ANGLE),
                   "is a driven hinge with no angle");
    for (; drives && stream_has_read(stream); drives &= drives - 1)
        stream_allocated(stream,
                         joint_reserve_drives(world, 1) && joint_add_drive(world, joint, lowest_bit(drives)));
    FOR_EACH_JOINT_DRIVE(drive, world, joint) {
        serialize_drive_settings(stream, drive);
        stream_require(stream, joint_type_allows(type, drive->drive, &drive->settings),
                       "has a drive on a motion that it does not leave free");
        SERIALIZE_FLOATS(stream, "drive_force", drive->force, ANY_VALUE);
    }
}

static void serialize_frames(stream_t *stream, world_t *world, uint32_t joint) {
    joint_t *record = &world->joints.records.data[joint];
    for (int side = 0; side < 2; ++side) {
        if (world->joints.graph.edges.data[joint].body[side] == WORLD_BODY) {
            serialize_point(stream, "anchor", &record->world_transform.center, POSITIONS);
            if (stream_reads(stream)) record->world_transform.rotation = rot_identity();
        } else {
            SERIALIZE_FLOATS(stream, "anchor", world->joints.infos.data[joint].anchors[side], LEVER_ARMS);
        }
        serialize_rot(stream, "frame", &record->frames.rotations[side]);
    }
}

static void serialize_joint(stream_t *stream, world_t *world, uint32_t joint) {
    joint_t *record = &world->joints.records.data[joint];
    edn_joint_def def = joint_describe(world, joint);
    serialize_field_span(stream, joint_fields(), &def, FIRST_FIELD, offsetof(edn_joint_def, anchor));
    serialize_frames(stream, world, joint);
    serialize_field_span(stream, joint_fields(), &def, offsetof(edn_joint_def, anchor), LAST_FIELD);
    if (stream_has_read(stream)) joint_apply_settings(world, joint, &def);
    serialize_axes(stream, world, joint);
    SERIALIZE_FLOATS(stream, "angle", record->cache.angle, ANY_VALUE);
    SERIALIZE_FLOATS(stream, "force", record->reaction.linear, ANY_VALUE);
    SERIALIZE_FLOATS(stream, "torque", record->reaction.angular, ANY_VALUE);
    if (stream_has_field(stream, "drives", 2)) serialize_drives(stream, world, joint);
    if (stream_ok(stream) && joint_type_is_coupling(def.type)) serialize_coupling(stream, world, joint);
}

// Derives a loaded joint's solver setup, and wakes no body.
static void complete_joint(world_t *world, uint32_t joint) {
    joint_store_t *joints = &world->joints;
    graph_edge_t *edge = &joints->graph.edges.data[joint];
    joints->records.data[joint].setup = joint_find_setup(world, joint);
    joints->infos.data[joint].kind = (uint8_t)joint_kind_for(&joints->records.data[joint].setup);
    joint_refresh(world, joint);
    if (!joint_can_hold(world, joint)) return;
    edge_set_kind(world, edge, joints->infos.data[joint].kind);
    if (body_is_awake(world, edge->body[0]) || body_is_awake(world, edge->body[1]))
        bitset_add(&joints->active, joint);
}

static bool serialize_ends(stream_t *stream, world_t *world, slot_t slot) {
    graph_t *graph = &world->joints.graph;
    graph_edge_t edge = stream_reads(stream) ? (graph_edge_t){0} : graph->edges.data[slot.index];
    if (slot.is_live) {
        serialize_index(stream, "body_a", &edge.body[0], &world->bodies.pool);
        serialize_index(stream, "body_b", &edge.body[1], &world->bodies.pool);
        stream_require(stream, edge.body[0] != edge.body[1], "joins a body to itself");
        stream_on_body(stream, edge.body[edge.body[1] != WORLD_BODY]);
    }
    if (stream_has_read(stream) && stream_allocated(stream, joint_add_blank(world, edge.body) != NO_INDEX)) {
        if (!slot.is_live) graph_remove(graph, slot.index);
        slot_restore(&graph->pool, slot);
    }
    return stream_ok(stream) && slot.is_live;
}

void serialize_joints(stream_t *stream, world_t *world) {
    FOR_EACH_SLOT(slot, stream, "joint", &world->joints.graph.pool, 0) {
        if (serialize_ends(stream, world, slot)) serialize_joint(stream, world, slot.index);
    }
    link_loaded_couplings(stream, world);
    for (uint32_t joint = 0; stream_has_read(stream) && joint < world->joints.graph.pool.slots.count;
         ++joint) {
        if (pool_is_live(&world->joints.graph.pool, joint)) complete_joint(world, joint);
    }
    serialize_edge_orders(stream, "joints", &world->joints.graph);
    for (uint32_t body = 0; stream_has_read(stream) && body < world->bodies.pool.slots.count; ++body)
        joints_update_arms(world, body);
}

// serialize_pairs rebuilds the bodies' sets of colours afterwards.
void serialize_joint_cache(stream_t *stream, world_t *world) {
    joint_store_t *joints = &world->joints;
    for (uint32_t joint = 0; joint < joints->graph.pool.slots.count; ++joint) {
        if (!pool_is_live(&joints->graph.pool, joint)) continue;
        graph_edge_t *edge = &joints->graph.edges.data[joint];
        stream_enter(stream, "joint", joint, edge->body[edge->body[1] != WORLD_BODY]);
        serialize_bit(stream, "is_active", &joints->active, joint);
        if (edge->kind != KIND_NONE) SERIALIZE_BYTE(stream, "color", edge->color, OVERFLOW_COLOR);
        SERIALIZE_FLOATS(stream, "lock_forces", joints->records.data[joint].cache.forces, ANY_VALUE);
        FOR_EACH_JOINT_AXIS(axis, world, joint)
        SERIALIZE_FLOATS(stream, "axis_forces", axis->cache.forces, ANY_VALUE);
    }
}
