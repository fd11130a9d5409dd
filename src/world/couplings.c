#include "world/couplings.h"

#include "world/joint_axes.h"
#include "world/joint_frames.h"
#include "world/joint_setup.h"
#include "world/pairs.h"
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

// Hands a joint's axis to its mechanism while a gear holds it, and back afterwards. Its count of turns moves
// between its record and its axis.
static void update_geared(world_t *world, uint32_t joint) {
    bool is_geared = false;
    FOR_EACH_GEAR_NEAR(coupling, world, joint) is_geared |= coupling->holds && is_gear_on(coupling, joint);
    if (is_geared == world->joints.infos.data[joint].is_geared) return;
    const float angle = joint_read(world, joint, ED_AXIS_ANGLE).position;
    world->joints.infos.data[joint].is_geared = is_geared;
    joint_update_setup(world, joint);
    joint_unwrap_near(world, joint, ED_AXIS_ANGLE, angle);
    joint_update_traits(world, joint);
    graph_edge_t *edge = &world->joints.graph.edges.data[joint];
    if (edge->kind != KIND_NONE) edge_set_kind(world, edge, world->joints.infos.data[joint].kind);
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

void body_mesh_gears(world_t *world, uint32_t body) {
    FOR_EACH_COUPLING(coupling, &world->joints.couplings, body) {
        if (coupling->is_gear && coupling->holds) mesh_gear(world, &coupling->gear);
    }
}

void joint_mesh_gears(world_t *world, uint32_t joint) {
    FOR_EACH_GEAR_NEAR(coupling, world, joint) {
        if (is_gear_on(coupling, joint) && coupling->holds) mesh_gear(world, &coupling->gear);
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

void coupling_update_simulated(world_t *world, coupling_t *coupling) {
    set_holding(world, coupling, can_hold(world, coupling));
}

// ---- Creating

bool coupling_reserve(world_t *world) {
    coupling_store_t *store = &world->joints.couplings;
    return pool_reserve(&world->heap, &store->pool) &&
           EXTEND(&world->heap, store->records, (size_t)pool_next(&store->pool) + 1) &&
           RESERVE(&world->heap, store->heads, world->bodies.pool.slots.count);
}

coupling_t *coupling_add(world_t *world, uint32_t joint) {
    joint_info_t *info = &world->joints.infos.data[joint];
    info->coupling = pool_take(&world->joints.couplings.pool);
    coupling_t *coupling = coupling_of(world, joint);
    *coupling = (coupling_t){.joint = joint, .is_gear = info->type == ED_JOINT_GEAR};
    return coupling;
}

void coupling_attach(world_t *world, coupling_t *coupling) {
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

void coupling_resume(world_t *world, coupling_t *coupling) {
    coupling_attach(world, coupling);
    coupling->holds = can_hold(world, coupling);
    for (int side = 0; side < 2 && coupling->is_gear; ++side)
        world->joints.infos.data[coupling->gear.joints[side]].is_geared |= coupling->holds;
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

const coupling_t *joint_first_gear(const world_t *world, uint32_t joint) {
    const coupling_t *found = NULL;
    FOR_EACH_GEAR_NEAR(coupling, world, joint) found = is_gear_on(coupling, joint) ? coupling : found;
    return found;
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
