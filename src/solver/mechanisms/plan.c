// Finds the mechanisms, and orders their rows for elimination.
//
// A breadth-first search from body to body finds the parts, and they are eliminated in the reverse of that
// order. A chain or a tree of gears then has no fill-in, and takes time in proportion to its size.
//
// All the rows at one body meet in J M^-1 J^T, so a carrier of many gears would make it dense. Such a hub is
// left out of that product, and has rows of its own. With its inverse mass W, the matrix is
//
//     | K      J W |
//     | W J^T  -W  |,    and eliminating the hub's rows would give K + J W J^T.
//
// The parts that the hub carries are eliminated before it. Those conserve momentum, so holding the hub still
// makes none of them redundant.
#include "solver/mechanisms/records.h"

enum {
    MAX_PLAIN_PARTS = 12, // a body with more is a hub
    MAX_BRANCHES = 16     // of the joints at a body with more, only those with gears are included
};

enum { JOINT_IN_TREE = 1, JOINT_CLOSES_LOOP = 2, JOINT_HAS_PART = 4 };

typedef struct mechanism_planner {
    heap_t *heap;
    mechanisms_t *all;
    const mechanism_sources_t *sources;
} mechanism_planner_t;

void mechanisms_register(mechanisms_t *mechanisms, registry_t *scratch) {
    REGISTER(scratch, mechanisms->list);
    REGISTER(scratch, mechanisms->first_of_group);
    REGISTER(scratch, mechanisms->bodies);
    REGISTER(scratch, mechanisms->parts);
    REGISTER(scratch, mechanisms->rows);
    REGISTER(scratch, mechanisms->jacobians);
    REGISTER(scratch, mechanisms->found);
    REGISTER(scratch, mechanisms->body_of_awake);
    REGISTER(scratch, mechanisms->joint_flags);
    sparse_register(&mechanisms->matrix, scratch);
}

// ---- The search

static bool is_movable(const mechanism_planner_t *planner, uint32_t body) {
    return planner->sources->work->color_sets[body] != COLORS_IMMOVABLE;
}

// Returns a dynamic body's index among the mechanisms' bodies, to which it is added if it is new.
static uint32_t reach_body(const mechanism_planner_t *planner, uint32_t body) {
    mechanisms_t *all = planner->all;
    const uint32_t awake = planner->sources->awake_of_body[body];
    ASSERT(awake != NO_INDEX);
    if (all->body_of_awake.data[awake] == NO_INDEX) {
        all->body_of_awake.data[awake] = all->bodies.count;
        PUSH(all->bodies) = (mechanism_body_t){.body = body,
                                               .slot = planner->sources->plan->slot_of_body.data[awake],
                                               .first_term = NO_INDEX,
                                               .hub = NO_INDEX};
    }
    return all->body_of_awake.data[awake];
}

// Gives a part one term for each of its dynamic bodies.
static void reach_ends(const mechanism_planner_t *planner, part_t *part) {
    for (uint32_t end = 0; end < COUPLING_BODIES; ++end) {
        part->term_of_end[end] = NO_TERM;
        if (!is_movable(planner, part->bodies[end])) continue;
        const uint32_t body = reach_body(planner, part->bodies[end]);
        uint32_t term = 0;
        while (term < part->term_count && part->terms[term].body != body)
            ++term;
        part->term_of_end[end] = (uint8_t)term;
        if (term < part->term_count) continue;
        part->terms[part->term_count++].body = body;
        ++planner->all->bodies.data[body].part_count;
    }
}

// Adds a part, unless its joint has one already.
static bool add_part(const mechanism_planner_t *planner, part_t part) {
    mechanisms_t *all = planner->all;
    if (all->joint_flags.data[part.index] & JOINT_HAS_PART) return true;
    if (!RESERVE_MORE(planner->heap, all->found, 1) ||
        !RESERVE_MORE(planner->heap, all->bodies, COUPLING_BODIES))
        return false;
    reach_ends(planner, &part);
    if (!part.term_count) return true;
    all->joint_flags.data[part.index] |= JOINT_HAS_PART;
    PUSH(all->found) = part;
    return true;
}

static bool is_in_a_tree(const mechanism_planner_t *planner, uint32_t joint) {
    return planner->all->joint_flags.data[joint] & JOINT_IN_TREE;
}

static part_t part_for_joint(const mechanism_planner_t *planner, uint32_t joint) {
    const uint32_t *bodies = planner->sources->joints->edges.data[joint].body;
    return (part_t){.joint = {.is_exact = is_in_a_tree(planner, joint),
                              .closes_loop = planner->all->joint_flags.data[joint] & JOINT_CLOSES_LOOP},
                    .index = joint,
                    .bodies = {bodies[0], bodies[1], bodies[0], bodies[1]},
                    .type = PART_JOINT};
}

static bool add_coupling(const mechanism_planner_t *planner, const coupling_t *coupling) {
    part_t part = {.coupling_index = (uint32_t)(coupling - planner->sources->couplings->records.data),
                   .index = coupling->joint,
                   .type = coupling->is_gear ? PART_GEAR : PART_PULLEY};
    for (uint32_t end = 0; end < COUPLING_BODIES; ++end)
        part.bodies[end] = coupling->bodies[end];
    if (!add_part(planner, part)) return false;
    for (int side = 0; side < 2 && coupling->is_gear; ++side) {
        part = part_for_joint(planner, coupling->gear.joints[side]);
        part.joint.is_geared = true;
        part.joint.axis = coupling->gear.axes[side];
        if (!add_part(planner, part)) return false;
    }
    return true;
}

static bool has_few_joints(const mechanism_planner_t *planner, uint32_t body) {
    uint32_t count = 0;
    if (!is_movable(planner, body)) return true;
    FOR_EACH_END(end, planner->sources->joints, body) {
        count += is_in_a_tree(planner, end / 2);
        if (count > MAX_BRANCHES) return false;
    }
    return true;
}

// A gear is listed at every body of its joints, so the joints that are left have none.
static bool search_from(const mechanism_planner_t *planner, uint32_t body) {
    const graph_t *joints = planner->sources->joints;
    FOR_EACH_COUPLING(coupling, planner->sources->couplings, body) {
        if (coupling->holds && !add_coupling(planner, coupling)) return false;
    }
    if (!has_few_joints(planner, body)) return true;
    FOR_EACH_END(end, joints, body) {
        if (is_in_a_tree(planner, end / 2) && has_few_joints(planner, graph_other_body(joints, end)) &&
            !add_part(planner, part_for_joint(planner, end / 2)))
            return false;
    }
    return true;
}

// ---- The order of elimination

static bool is_hub(const mechanisms_t *all, uint32_t body) {
    return all->bodies.data[body].hub == body;
}

// Returns whether all of a part's bodies are dynamic, and one hub carries them. If so, the hub claims them.
static bool claim_for_hub(const mechanisms_t *all, const part_t *part) {
    uint32_t hub = NO_INDEX;
    for (uint32_t end = 0; end < COUPLING_BODIES; ++end) {
        if (part->term_of_end[end] == NO_TERM) return false;
        const uint32_t claim = all->bodies.data[part->terms[part->term_of_end[end]].body].hub;
        if (claim != NO_INDEX && hub != NO_INDEX && claim != hub) return false;
        hub = min_u32(hub, claim);
    }
    for (uint32_t term = 0; term < part->term_count; ++term)
        all->bodies.data[part->terms[term].body].hub = hub;
    return hub != NO_INDEX;
}

static void order_parts(mechanisms_t *all, const mechanism_t *mechanism) {
    for (uint32_t body = mechanism->first_body; body < all->bodies.count; ++body) {
        if (all->bodies.data[body].part_count > MAX_PLAIN_PARTS) all->bodies.data[body].hub = body;
    }
    for (uint32_t i = all->found.count; i-- > 0;) {
        if (!claim_for_hub(all, &all->found.data[i])) continue;
        PUSH(all->parts) = all->found.data[i];
        all->found.data[i].term_count = 0;
    }
    for (uint32_t body = all->bodies.count; body-- > mechanism->first_body;) {
        if (is_hub(all, body))
            PUSH(all->parts) = (part_t){.terms = {{.body = body}}, .term_count = 1, .type = PART_HUB};
    }
    for (uint32_t i = all->found.count; i-- > 0;) {
        if (all->found.data[i].term_count) PUSH(all->parts) = all->found.data[i];
    }
}

// ---- Rows

static void list_terms(mechanisms_t *all, const mechanism_t *mechanism) {
    for (uint32_t i = all->parts.count; i-- > mechanism->first_part;) {
        part_t *part = &all->parts.data[i];
        for (uint32_t term = 0; term < part->term_count; ++term) {
            mechanism_body_t *body = &all->bodies.data[part->terms[term].body];
            part->terms[term].next = body->first_term;
            body->first_term = i * COUPLING_BODIES + term;
            if (part->type == PART_HUB) body->hub_term = body->first_term;
        }
    }
}

static void mark_columns(mechanisms_t *all, const part_t *part, uint32_t body) {
    FOR_EACH_TERM_MET(term, all, part, body) {
        const part_t *other = &all->parts.data[term / COUPLING_BODIES];
        if (other > part) return;
        const uint32_t end = min_u32(other->first_row + part_row_count(other), all->rows.count);
        for (uint32_t column = other->first_row; column < end; ++column)
            sparse_mark(&all->matrix, column);
    }
}

static bool add_rows(heap_t *heap, mechanisms_t *all, uint32_t index) {
    part_t *part = &all->parts.data[index];
    const uint32_t count = part_row_count(part);
    part->first_row = all->rows.count;
    part->first_jacobian = all->jacobians.count;
    if (!RESERVE_MORE(heap, all->rows, count) ||
        !EXTEND(heap, all->jacobians, (size_t)all->jacobians.count + (size_t)count * part->term_count))
        return false;
    for (uint32_t row = 0; row < count; ++row) {
        for (uint32_t term = 0; term < part->term_count; ++term)
            mark_columns(all, part, part->terms[term].body);
        if (!sparse_add_row(heap, &all->matrix)) return false;
        PUSH(all->rows) = (mechanism_row_t){.part = index};
    }
    return true;
}

// ---- Mechanisms

static bool add_mechanism(const mechanism_planner_t *planner, uint32_t awake) {
    mechanisms_t *all = planner->all;
    const plan_t *plan = planner->sources->plan;
    mechanism_t mechanism = {
        .first_body = all->bodies.count, .first_part = all->parts.count, .rows = {all->rows.count, 0}};
    if (!RESERVE_MORE(planner->heap, all->bodies, 1) || !RESERVE_MORE(planner->heap, all->list, 1))
        return false;
    all->found.count = 0;
    reach_body(planner, planner->sources->work->awake_bodies[awake]);
    for (uint32_t body = mechanism.first_body; body < all->bodies.count; ++body) {
        if (!search_from(planner, all->bodies.data[body].body)) return false;
    }
    mechanism.body_count = all->bodies.count - mechanism.first_body;
    if (!RESERVE_MORE(planner->heap, all->parts, (size_t)all->found.count + mechanism.body_count))
        return false;
    order_parts(all, &mechanism);
    list_terms(all, &mechanism);
    for (uint32_t part = mechanism.first_part; part < all->parts.count; ++part) {
        if (!add_rows(planner->heap, all, part)) return false;
    }
    mechanism.part_count = all->parts.count - mechanism.first_part;
    mechanism.rows.end = all->rows.count;
    uint32_t *first =
        &all->first_of_group.data[plan->group_of_island.data[plan->islands.of_body.data[awake]]];
    mechanism.next = *first;
    *first = all->list.count;
    PUSH(all->list) = mechanism;
    return true;
}

static bool fill_with_none(heap_t *heap, indices_t *indices, uint32_t count) {
    if (!RENEW(heap, *indices, count)) return false;
    while (indices->count < count)
        PUSH(*indices) = NO_INDEX;
    return true;
}

static bool is_coupled(const mechanism_planner_t *planner, uint32_t body) {
    FOR_EACH_COUPLING(coupling, planner->sources->couplings, body) {
        if (coupling->holds) return is_movable(planner, body);
    }
    return false;
}

static void flag_tree_joints(const mechanisms_t *all, const mechanism_sources_t *sources) {
    const joint_trees_t *trees = &sources->plan->joint_trees;
    for (uint32_t i = 0; i < trees->nodes.count; ++i) {
        const joint_node_t *node = &trees->nodes.data[i];
        if (node->kind == NODE_FREE) continue;
        all->joint_flags.data[sources->work->constraints[node->joint].index] =
            node->kind == NODE_GROUND_LOOP ? JOINT_IN_TREE | JOINT_CLOSES_LOOP : JOINT_IN_TREE;
    }
}

bool mechanisms_plan(heap_t *heap, mechanisms_t *mechanisms, const mechanism_sources_t *sources) {
    const mechanism_planner_t planner = {heap, mechanisms, sources};
    const workload_t *work = sources->work;
    mechanisms->list.count = mechanisms->first_of_group.count = mechanisms->bodies.count = 0;
    mechanisms->parts.count = mechanisms->rows.count = mechanisms->jacobians.count = 0;
    mechanisms->joint_flags.count = 0;
    mechanisms->groups = sources->plan->groups.data;
    sparse_reset(&mechanisms->matrix);
    if (!sources->couplings->pool.state.live_count) return true;
    if (!fill_with_none(heap, &mechanisms->first_of_group, sources->plan->groups.count) ||
        !fill_with_none(heap, &mechanisms->body_of_awake, work->awake_count) ||
        !EXTEND(heap, mechanisms->joint_flags, sources->joints->pool.slots.count))
        return false;
    flag_tree_joints(mechanisms, sources);
    for (uint32_t awake = 0; awake < work->awake_count; ++awake) {
        if (mechanisms->body_of_awake.data[awake] == NO_INDEX &&
            is_coupled(&planner, work->awake_bodies[awake]) && !add_mechanism(&planner, awake))
            return false;
    }
    return true;
}
