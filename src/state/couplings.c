// Gears and pulleys: their definitions, and their part of a joint's record in a save.
#include "world/couplings.h"

#include "state/describe.h"
#include "state/sections.h"
#include "world/joint_frames.h"

edn_gear_def gear_describe(const world_t *world, const coupling_t *gear) {
    const joint_info_t *info = &world->joints.infos.data[gear->joint];
    return (edn_gear_def){.header = gear_defaults.header,
                          .joint_a = joint_handle(world, gear->gear.joints[0]),
                          .joint_b = joint_handle(world, gear->gear.joints[1]),
                          .ratio = gear->ratio,
                          .break_torque = info->break_torque,
                          COUPLING_JOINT_FIELDS(FIELD_FROM_INFO)};
}

edn_pulley_def pulley_describe(const world_t *world, const coupling_t *pulley) {
    const joint_info_t *info = &world->joints.infos.data[pulley->joint];
    return (edn_pulley_def){.header = pulley_defaults.header,
                            .body_a = body_handle(world, pulley->bodies[0]),
                            .body_b = body_handle(world, pulley->bodies[1]),
                            .carrier = body_handle(world, pulley->bodies[CARRIER]),
                            .anchor = joint_anchor(world, pulley->joint, 0),
                            .anchor_b = joint_anchor(world, pulley->joint, 1),
                            .pulley_a = pulley_position(world, pulley, 0),
                            .pulley_b = pulley_position(world, pulley, 1),
                            .ratio = pulley->ratio,
                            .length = (float)pulley->pulley.length,
                            .winch_speed = pulley->pulley.winch_speed,
                            .winch_force = pulley->pulley.winch_force,
                            COUPLING_JOINT_FIELDS(FIELD_FROM_INFO)};
}

// ---- Saves

// The joints may come later in the save, so they are checked once all have been read.
static void serialize_gear(stream_t *stream, coupling_t *coupling) {
    stream_require(stream, fabsf(coupling->ratio) >= MIN_COUPLING_RATIO, "is a gear with a ratio of zero");
    SERIALIZE_WORD(stream, "joint_a", coupling->gear.joints[0], MAX_HANDLES);
    SERIALIZE_WORD(stream, "joint_b", coupling->gear.joints[1], MAX_HANDLES);
    SERIALIZE_FLOATS(stream, "gear_positions", coupling->gear.positions, FINITE);
    serialize_doubles(stream, "gear_error", &coupling->gear.error, 1, FINITE);
}

static void serialize_pulley(stream_t *stream, const world_t *world, coupling_t *coupling) {
    pulley_t *pulley = &coupling->pulley;
    SERIALIZE_FLOATS(stream, "winch_speed", pulley->winch_speed, FROM_TO(-ED_MAX_SPEED, ED_MAX_SPEED));
    SERIALIZE_FLOATS(stream, "winch_force", pulley->winch_force, FROM_TO(0, INFINITY));
    serialize_index(stream, "carrier", &coupling->bodies[CARRIER], &world->bodies.pool);
    const range_t range = coupling->bodies[CARRIER] == WORLD_BODY ? POSITIONS : LEVER_ARMS;
    serialize_point(stream, "pulley_a", &pulley->points[0], range);
    serialize_point(stream, "pulley_b", &pulley->points[1], range);
    serialize_doubles(stream, "length", &pulley->length, 1, FROM_TO(0, 2 * ED_MAX_SIZE));
}

// The force is not in the solver's cache, whose layout the first version of the format fixed.
void serialize_coupling(stream_t *stream, world_t *world, uint32_t joint) {
    if (!stream_require(stream, stream_has_field(stream, "coupling", 2),
                        "is a gear or a pulley in version 1"))
        return;
    if (stream_reads(stream) && !stream_allocated(stream, coupling_reserve(world))) return;
    coupling_t *coupling = stream_reads(stream) ? coupling_add(world, joint) : coupling_of(world, joint);
    const double least_ratio = coupling->is_gear ? -MAX_COUPLING_RATIO : (double)MIN_COUPLING_RATIO;
    SERIALIZE_FLOATS(stream, "ratio", coupling->ratio, FROM_TO(least_ratio, MAX_COUPLING_RATIO));
    if (coupling->is_gear) {
        serialize_gear(stream, coupling);
    } else {
        serialize_pulley(stream, world, coupling);
    }
    SERIALIZE_FLOATS(stream, "coupling_force", coupling->force, ANY_VALUE);
}

static bool can_be_geared(const world_t *world, uint32_t joint) {
    return pool_is_live(&world->joints.graph.pool, joint) &&
           joint_type_takes_gears((ed_joint_type)world->joints.infos.data[joint].type);
}

void link_loaded_couplings(stream_t *stream, world_t *world) {
    const coupling_store_t *store = &world->joints.couplings;
    for (uint32_t i = 0; i < store->pool.slots.count && stream_has_read(stream); ++i) {
        coupling_t *coupling = &store->records.data[i];
        const uint32_t *joints = coupling->gear.joints;
        stream_enter(stream, "joint", coupling->joint, NO_INDEX);
        const bool is_valid =
            !coupling->is_gear ||
            (joints[0] != joints[1] && can_be_geared(world, joints[0]) && can_be_geared(world, joints[1]));
        if (stream_require(stream, is_valid, "is a gear that is not on two hinges or sliders"))
            coupling_resume(world, coupling);
    }
}
