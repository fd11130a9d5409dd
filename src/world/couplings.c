#include "world/couplings.h"

#include "world/joint_axes.h"
#include "world/joint_setup.h"
#include "world/wake.h"

bool joint_type_takes_gears(ed_joint_type type) {
    return type == ED_JOINT_SLIDER || joint_type_is_hinge(type);
}

// ---- The bodies' lists

static bool is_listed_at(const coupling_t *coupling, uint32_t end) {
    return coupling->bodies[end] != WORLD_BODY && coupling_end_at(coupling, coupling->bodies[end]) == end;
}

// Returns the link in a body's list that leads to a coupling's place.
static uint32_t *link_to(const coupling_store_t *store, const coupling_t *coupling, uint32_t body) {
    uint32_t *link = &store->heads.data[body];
    while (*link != NO_INDEX && store->records.data[*link].joint > coupling->joint) {
        coupling_t *before = &store->records.data[*link];
        link = &before->next[coupling_end_at(before, body)];
    }
    return link;
}

static void list_at_bodies(coupling_store_t *store, coupling_t *coupling) {
    for (uint32_t end = 0; end < COUPLING_BODIES; ++end) {
        if (!is_listed_at(coupling, end)) continue;
        while (store->heads.count <= coupling->bodies[end])
            PUSH(store->heads) = NO_INDEX;
        uint32_t *link = link_to(store, coupling, coupling->bodies[end]);
        coupling->next[end] = *link;
        *link = (uint32_t)(coupling - store->records.data);
    }
}

static bool is_gear_on(const coupling_t *coupling, uint32_t joint) {
    return coupling->is_gear && (coupling->gear.joints[0] == joint || coupling->gear.joints[1] == joint);
}

// Returns a body that lists all of a joint's gears, and as few others as can be told.
static uint32_t body_listing_gears(const world_t *world, uint32_t joint) {
    const uint32_t *bodies = world->joints.graph.edges.data[joint].body;
    if (bodies[0] == WORLD_BODY || bodies[1] == WORLD_BODY) return bodies[bodies[0] == WORLD_BODY];
    return graph_lower_degree(&world->joints.graph, bodies[0], bodies[1]);
}

#define FOR_EACH_GEAR_NEAR(coupling, world, joint)                                                           \
    const uint32_t listing_body = body_listing_gears(world, joint);                                          \
    FOR_EACH_COUPLING(coupling, &(world)->joints.couplings, listing_body)

// ---- Holding

static bool can_hold(const world_t *world, const coupling_t *coupling) {
    bool has_dynamic_body = false;
    for (uint32_t end = 0; end < COUPLING_BODIES; ++end) {
        if (!world->bodies.statuses.data[coupling->bodies[end]].enabled) return false;
        has_dynamic_body |= body_is_dynamic(world, coupling->bodies[end]);
    }
    return has_dynamic_body;
}

void coupling_wake(world_t *world, const coupling_t *coupling) {
    for (uint32_t end = 0; end < COUPLING_BODIES && coupling->holds; ++end) {
        if (body_is_dynamic(world, coupling->bodies[end])) body_wake(world, coupling->bodies[end]);
    }
}

// Hands a joint's axis to its mechanism while a gear holds it, and back afterwards. Its count of turns moves
// between its record and its axis.
static void update_geared(world_t *world, uint32_t joint) {
    bool is_geared = false;
    FOR_EACH_GEAR_NEAR(coupling, world, joint) is_geared |= coupling->holds && is_gear_on(coupling, joint);
    if (is_geared == world->joints.infos.data[joint].is_geared) return;
    const float angle = joint_read(world, joint, ED_AXIS_ANGLE).position;
    world->joints.infos.data[joint].is_geared = is_geared;
    joint_update_setup(world, joint);
    float *reference = joint_unwrap_reference(world, joint, ED_AXIS_ANGLE);
    if (reference) *reference = angle;
    joint_refresh(world, joint);
}

// Meshes a gear where its joints are.
static void mesh_gear(const world_t *world, gear_t *gear) {
    gear->error = 0;
    for (int side = 0; side < 2; ++side) {
        const pose_t a = joint_frame(world, gear->joints[side], 0);
        const pose_t b = joint_frame(world, gear->joints[side], 1);
        gear->positions[side] =
            joint_position((const rot_t[]){a.rotation, b.rotation}, point_sub(b.position, a.position),
                           (ed_joint_axis)gear->axes[side]);
    }
}

static void set_holding(world_t *world, coupling_t *coupling, bool holds) {
    if (!holds) coupling_wake(world, coupling);
    if (holds && !coupling->holds && coupling->is_gear) mesh_gear(world, &coupling->gear);
    coupling->holds = holds;
    coupling->force = 0;
    world->joints.records.data[coupling->joint].reaction = (twist_t){0};
    world->scratch.plan_is_current = false;
    coupling_wake(world, coupling);
    for (int side = 0; side < 2 && coupling->is_gear; ++side)
        update_geared(world, coupling->gear.joints[side]);
}

void couplings_update_simulated(world_t *world, uint32_t body) {
    FOR_EACH_COUPLING(coupling, &world->joints.couplings, body)
    set_holding(world, coupling, can_hold(world, coupling));
}

void couplings_update_arms(world_t *world, uint32_t body) {
    FOR_EACH_COUPLING(coupling, &world->joints.couplings, body) {
        if (!coupling->is_gear)
            coupling->pulley.center = world->bodies.infos.data[coupling->bodies[CARRIER]].center;
    }
}

// ---- Creating

static bool reserve_coupling(world_t *world) {
    coupling_store_t *store = &world->joints.couplings;
    return pool_reserve(&world->heap, &store->pool) &&
           EXTEND(&world->heap, store->records, (size_t)pool_next(&store->pool) + 1) &&
           RESERVE(&world->heap, store->heads, world->bodies.pool.slots.count);
}

static coupling_t *take_coupling(world_t *world, uint32_t joint) {
    joint_info_t *info = &world->joints.infos.data[joint];
    info->coupling = pool_take(&world->joints.couplings.pool);
    coupling_t *coupling = coupling_of(world, joint);
    *coupling = (coupling_t){.joint = joint, .is_gear = info->type == ED_JOINT_GEAR};
    return coupling;
}

coupling_t *coupling_add_blank(world_t *world, uint32_t joint) {
    return reserve_coupling(world) ? take_coupling(world, joint) : NULL;
}

// A gear's joints, or a pulley's carrier, must have been set.
static void attach_coupling(world_t *world, coupling_t *coupling) {
    const graph_edge_t *edges = world->joints.graph.edges.data;
    for (uint32_t side = 0; side < 2 && coupling->is_gear; ++side) {
        const uint32_t joint = coupling->gear.joints[side];
        coupling->gear.axes[side] =
            world->joints.infos.data[joint].type == ED_JOINT_SLIDER ? ED_AXIS_TRAVEL : ED_AXIS_ANGLE;
        for (uint32_t end = 0; end < 2; ++end)
            coupling->bodies[2 * side + end] = edges[joint].body[end];
    }
    for (uint32_t side = 0; side < 2 && !coupling->is_gear; ++side) {
        coupling->bodies[side] = edges[coupling->joint].body[side];
        coupling->bodies[CARRIER + side] = coupling->bodies[CARRIER];
        coupling->pulley.center = world->bodies.infos.data[coupling->bodies[CARRIER]].center;
    }
    list_at_bodies(&world->joints.couplings, coupling);
}

void coupling_link(world_t *world, coupling_t *coupling) {
    attach_coupling(world, coupling);
    coupling->holds = can_hold(world, coupling);
    for (int side = 0; side < 2 && coupling->is_gear; ++side)
        world->joints.infos.data[coupling->gear.joints[side]].is_geared |= coupling->holds;
}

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
    const uint32_t joint = reserve_coupling(world) ? joint_create(world, &joint_def, ends) : NO_INDEX;
    if (joint == NO_INDEX) return NO_INDEX;
    coupling_t *coupling = take_coupling(world, joint);
    coupling->gear = (gear_t){.joints = {joints[0], joints[1]}};
    coupling->ratio = def->ratio;
    attach_coupling(world, coupling);
    set_holding(world, coupling, can_hold(world, coupling));
    return joint;
}

point_t pulley_position(const world_t *world, const coupling_t *pulley, int side) {
    return pulley_point(pulley, side, body_center_pose(world, pulley->bodies[CARRIER]));
}

double pulley_taut_length(const world_t *world, const coupling_t *pulley) {
    double spans[2];
    for (int side = 0; side < 2; ++side)
        spans[side] =
            span_between(joint_anchor(world, pulley->joint, side), pulley_position(world, pulley, side));
    return spans[0] + (double)pulley->ratio * spans[1];
}

uint32_t pulley_create(world_t *world, const edn_pulley_def *def, const joint_end_t ends[2], uint32_t carrier,
                       const point_t points[2]) {
    edn_joint_def joint_def = joint_defaults;
    joint_def.type = ED_JOINT_PULLEY;
    joint_def.break_force = def->break_force;
    joint_def.collide_connected = def->collide_connected;
    joint_def.user_data = def->user_data;
    const uint32_t joint = reserve_coupling(world) ? joint_create(world, &joint_def, ends) : NO_INDEX;
    if (joint == NO_INDEX) return NO_INDEX;
    coupling_t *coupling = take_coupling(world, joint);
    coupling->pulley = (pulley_t){
        .points = {points[0], points[1]}, .winch_speed = def->winch_speed, .winch_force = def->winch_force};
    coupling->ratio = def->ratio;
    coupling->bodies[CARRIER] = carrier;
    attach_coupling(world, coupling);
    coupling->pulley.length = def->length > 0 ? (double)def->length : pulley_taut_length(world, coupling);
    set_holding(world, coupling, can_hold(world, coupling));
    return joint;
}

// ---- Destroying

uint32_t body_coupling_count(const world_t *world, uint32_t body) {
    uint32_t count = 0;
    FOR_EACH_COUPLING(coupling, &world->joints.couplings, body) count += 1;
    return count;
}

uint32_t joint_gear_count(const world_t *world, uint32_t joint) {
    uint32_t count = 0;
    FOR_EACH_GEAR_NEAR(coupling, world, joint) count += is_gear_on(coupling, joint);
    return count;
}

static const coupling_t *lowest_gear_on(const world_t *world, uint32_t joint) {
    const coupling_t *found = NULL;
    FOR_EACH_GEAR_NEAR(coupling, world, joint) found = is_gear_on(coupling, joint) ? coupling : found;
    return found;
}

void joint_destroy_gears(world_t *world, uint32_t joint, event_lists_t *events) {
    for (const coupling_t *gear = lowest_gear_on(world, joint); gear; gear = lowest_gear_on(world, joint))
        joint_destroy_with_event(world, gear->joint, ED_JOINT_JOINT_DESTROYED, events);
}

void coupling_remove(world_t *world, coupling_t *coupling) {
    coupling_store_t *store = &world->joints.couplings;
    set_holding(world, coupling, false);
    for (uint32_t end = 0; end < COUPLING_BODIES; ++end) {
        if (is_listed_at(coupling, end))
            *link_to(store, coupling, coupling->bodies[end]) = coupling->next[end];
    }
    pool_give(&store->pool, world->joints.infos.data[coupling->joint].coupling);
    world->joints.infos.data[coupling->joint].coupling = NO_INDEX;
}
