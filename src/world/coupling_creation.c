#include "world/coupling_creation.h"

static joint_end_t end_of(const world_t *world, uint32_t joint, uint32_t side) {
    const joint_t *record = &world->joints.records.data[joint];
    return (joint_end_t){world->joints.graph.edges.data[joint].body[side],
                         {world->joints.infos.data[joint].anchors[side], record->frames.rotations[side]},
                         record->world_transform.center};
}

// Returns how well one of a joint's ends suits a gear: it should move, and not be the other joint's carrier
// too.
static int suitability(const world_t *world, uint32_t joint, uint32_t side, uint32_t other) {
    const uint32_t body = world->joints.graph.edges.data[joint].body[side];
    const uint32_t *others = world->joints.graph.edges.data[other].body;
    if (body_type(world, body) == ED_STATIC) return body != WORLD_BODY;
    return body == others[0] || body == others[1] ? 2 : 3;
}

// The geared bodies are the wheels, which are b unless a suits better. They are never the same body.
static void choose_geared_bodies(const world_t *world, const uint32_t joints[2], joint_end_t ends[2]) {
    uint32_t sides[2];
    for (int i = 0; i < 2; ++i) {
        sides[i] = suitability(world, joints[i], 1, joints[1 - i]) >=
                   suitability(world, joints[i], 0, joints[1 - i]);
        ends[i] = end_of(world, joints[i], sides[i]);
    }
    if (ends[0].body == ends[1].body) ends[0] = end_of(world, joints[0], 1 - sides[0]);
}

uint32_t gear_create(world_t *world, const edn_gear_def *def, const uint32_t joints[2]) {
    ASSERT(joints[0] != joints[1]);
    edn_joint_def joint_def = joint_defaults;
    joint_def.type = ED_JOINT_GEAR;
    joint_def.break_force = def->break_force;
    joint_def.break_torque = def->break_torque;
    joint_def.collide_connected = def->collide_connected;
    joint_def.user_data = def->user_data;
    joint_end_t ends[2];
    choose_geared_bodies(world, joints, ends);
    const uint32_t joint = coupling_reserve(world) ? joint_create(world, &joint_def, ends) : NO_INDEX;
    if (joint == NO_INDEX) return NO_INDEX;
    coupling_t *coupling = coupling_add(world, joint);
    coupling->gear = (gear_t){.joints = {joints[0], joints[1]}};
    coupling->ratio = def->ratio;
    coupling_attach(world, coupling);
    coupling_update_simulated(world, coupling);
    return joint;
}

uint32_t pulley_create(world_t *world, const edn_pulley_def *def, const joint_end_t ends[2], uint32_t carrier,
                       const point_t points[2]) {
    edn_joint_def joint_def = joint_defaults;
    joint_def.type = ED_JOINT_PULLEY;
    joint_def.break_force = def->break_force;
    joint_def.collide_connected = def->collide_connected;
    joint_def.user_data = def->user_data;
    const uint32_t joint = coupling_reserve(world) ? joint_create(world, &joint_def, ends) : NO_INDEX;
    if (joint == NO_INDEX) return NO_INDEX;
    coupling_t *coupling = coupling_add(world, joint);
    coupling->pulley = (pulley_t){
        .points = {points[0], points[1]}, .winch_speed = def->winch_speed, .winch_force = def->winch_force};
    coupling->ratio = def->ratio;
    coupling->bodies[CARRIER] = carrier;
    coupling_attach(world, coupling);
    coupling->pulley.length = def->length > 0 ? (double)def->length : pulley_taut_length(world, coupling);
    coupling_update_simulated(world, coupling);
    return joint;
}
