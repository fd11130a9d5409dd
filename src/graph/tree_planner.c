// Sorts the nodes of the trees into forests, and packs each forest's into batches.
#include "graph/tree_planner.h"

#include <string.h>

enum { FOREST_SIZE = 224 }; // a forest takes no more trees once it has this many nodes

void tree_plan_register(tree_plan_t *plan, registry_t *scratch) {
    REGISTER(scratch, plan->forests);
    REGISTER(scratch, plan->runs);
    REGISTER(scratch, plan->links);
    REGISTER(scratch, plan->supports);
    REGISTER(scratch, plan->lane_of_slot);
    REGISTER(scratch, plan->places);
    REGISTER(scratch, plan->order);
}

// ---- Trees into forests

static uint32_t group_of_node(const plan_t *plan, const joint_node_t *node) {
    return plan->group_of_island.data[plan->islands.of_body.data[node->awake]];
}

// Leaves room for each group's forests. All but its last have FOREST_SIZE nodes or more.
static bool reserve_forests(const planner_t *planner) {
    plan_t *plan = planner->plan;
    const joint_trees_t *trees = &plan->joint_trees;
    for (uint32_t i = 0; i < trees->roots.count; ++i) {
        const joint_node_t *root = &trees->nodes.data[trees->roots.data[i]];
        plan->groups.data[group_of_node(plan, root)].first_forest += root->size;
    }
    uint32_t count = 0;
    for (plan_group_t *group = plan->groups.data; group < plan->groups.data + plan->groups.count; ++group) {
        const uint32_t most = divide_up(group->first_forest, FOREST_SIZE);
        group->first_forest = count;
        count += most;
    }
    return EXTEND(planner->heap, plan->trees.forests, count);
}

static void fill_forests(plan_t *plan) {
    const joint_trees_t *trees = &plan->joint_trees;
    for (uint32_t i = 0; i < trees->roots.count; ++i) {
        const joint_node_t *root = &trees->nodes.data[trees->roots.data[i]];
        plan_group_t *group = &plan->groups.data[group_of_node(plan, root)];
        forest_t *forests = &plan->trees.forests.data[group->first_forest];
        if (!group->forest_count || forests[group->forest_count - 1].node_count >= FOREST_SIZE)
            forests[group->forest_count++] =
                (forest_t){.first_tree = FIRST_NODE + group->tree_count, .group = group_of_node(plan, root)};
        forests[group->forest_count - 1].node_count += root->size;
        ++forests[group->forest_count - 1].tree_count;
        plan->trees.places.data[trees->roots.data[i]] =
            (node_place_t){.forest = group->first_forest + group->forest_count - 1,
                           .tree = FIRST_NODE + group->tree_count++};
    }
}

// Lists the nodes forest by forest, and in each by height.
static void order_nodes(plan_t *plan) {
    tree_plan_t *trees = &plan->trees;
    uint32_t end = 0;
    for (uint32_t i = 0; i < trees->forests.count; ++i) {
        end += trees->forests.data[i].node_count;
        trees->forests.data[i].first_node = end;
    }
    for (uint32_t i = end; i-- > 0;) {
        const uint32_t node = plan->joint_trees.by_height.data[i];
        forest_t *forest =
            &trees->forests.data[trees->places.data[plan->joint_trees.nodes.data[node].root].forest];
        trees->order.data[--forest->first_node] = node;
    }
}

// ---- A forest's nodes into batches

typedef struct packer {
    const planner_t *planner;
    plan_group_t *group;
    node_place_t *places;
    uint32_t lane_bits;  // the logarithm of the number of lanes
    uint32_t first_lane; // of the group
    uint32_t open_runs[NODE_KIND_COUNT];
} packer_t;

static bool open_run(packer_t *packer, uint32_t kind) {
    plan_t *plan = packer->planner->plan;
    heap_t *heap = packer->planner->heap;
    const uint32_t lanes = 1U << packer->lane_bits;
    if (!RESERVE_MORE(heap, plan->trees.runs, 1) || !RESERVE_MORE(heap, plan->trees.links, lanes) ||
        !RESERVE_MORE(heap, plan->entries, lanes))
        return false;
    packer->open_runs[kind] = plan->trees.runs.count;
    PUSH(plan->trees.runs) = (node_run_t){.kind = (uint8_t)kind};
    plan->trees.links.count += lanes;
    plan->entries.count += lanes;
    return true;
}

// Returns the number of a node that has been placed, and raises the depth to go past it if it is in the run.
FORCE_INLINE uint32_t follow_node(const packer_t *packer, uint32_t node, uint32_t run, uint32_t *depth) {
    if (node == NO_INDEX) return NO_NODE;
    const node_place_t *place = &packer->places[node];
    if (place->lane >> packer->lane_bits == run) *depth = max_u32(*depth, place->depth + 1);
    return FIRST_NODE + place->lane - packer->first_lane;
}

FORCE_INLINE bool comes_after(const packer_t *packer, uint32_t node, uint32_t run) {
    return node != NO_INDEX && packer->places[node].lane >> packer->lane_bits > run;
}

FORCE_INLINE plan_entry_t entry_of_node(const packer_t *packer, const joint_node_t *node) {
    const planner_t *planner = packer->planner;
    if (node->kind == NODE_FREE)
        return (plan_entry_t){0, {STILL_SLOT, slot_for(planner, packer->group, node->awake)}};
    const constraint_t *joint = &planner->work->constraints[planner->work->first_joint + node->joint];
    const uint32_t parent = slot_for(planner, packer->group, joint->awake[!node->side]);
    return (plan_entry_t){joint->index, {parent, slot_for(planner, packer->group, joint->awake[node->side])}};
}

FORCE_INLINE void add_to_run(node_run_t *run, const joint_trees_t *trees, const joint_node_t *node,
                             uint32_t depth) {
    const joint_node_t *root = &trees->nodes.data[node->root];
    run->stiff |= (uint8_t)(root->is_stiff << run->count);
    run->grounded |= (uint8_t)((root->kind != NODE_FREE) << run->count);
    ++run->count;
    run->depth = (uint8_t)max_u32(run->depth, depth);
    if (node->kind != NODE_FREE) run->parts |= trees->traits.data[node->joint].parts;
    run->has_rows |= root->has_rows;
    run->has_children |= node->last_child != NO_INDEX;
    run->has_siblings |= node->sibling != NO_INDEX;
    run->has_ground |= node->parent == NO_INDEX;
}

// Puts a node in the open run of its kind, unless that is full or comes before its child's or its sibling's.
FORCE_INLINE bool place_node(packer_t *packer, uint32_t index) {
    plan_t *plan = packer->planner->plan;
    const joint_node_t *nodes = plan->joint_trees.nodes.data;
    const joint_node_t *node = &nodes[index];
    uint32_t open = packer->open_runs[node->kind];
    if (open == NO_INDEX || plan->trees.runs.data[open].count >> packer->lane_bits ||
        comes_after(packer, node->last_child, open) || comes_after(packer, node->sibling, open)) {
        if (!open_run(packer, node->kind)) return false;
        open = packer->open_runs[node->kind];
    }
    node_run_t *run = &plan->trees.runs.data[open];
    const uint32_t lane = (open << packer->lane_bits) + run->count;
    uint32_t depth = 1;
    const uint32_t last_child = follow_node(packer, node->last_child, open, &depth);
    const uint32_t sibling = follow_node(packer, node->sibling, open, &depth);
    plan->trees.links.data[lane] =
        (node_links_t){NO_NODE, last_child, sibling, packer->places[node->root].tree, NO_SUPPORT, node->side};
    plan->entries.data[plan->trees.first_entry + lane] = entry_of_node(packer, node);
    packer->places[index].lane = lane;
    packer->places[index].depth = depth;
    for (uint32_t child = node->last_child; child != NO_INDEX; child = nodes[child].sibling)
        plan->trees.links.data[packer->places[child].lane].parent = FIRST_NODE + lane - packer->first_lane;
    add_to_run(run, &plan->joint_trees, node, depth);
    return true;
}

// Pads a forest's batches, and gives them their memory.
static void finish_forest(const planner_t *planner, forest_t *forest) {
    plan_t *plan = planner->plan;
    plan_group_t *group = &plan->groups.data[forest->group];
    const uint32_t lanes = planner->target->lanes;
    for (uint32_t r = forest->first_run; r < forest->first_run + forest->run_count; ++r) {
        node_run_t *run = &plan->trees.runs.data[r];
        plan_entry_t *entries = &plan->entries.data[plan->trees.first_entry + r * lanes];
        for (uint32_t i = run->count; i < lanes; ++i) {
            entries[i] = (plan_entry_t){entries[0].index, {STILL_SLOT, STILL_SLOT}};
            plan->trees.links.data[r * lanes + i] = (node_links_t){0};
        }
        forest->has_general |= run->kind >= NODE_GENERAL;
        run->offset = round_up(group->batch_bytes, sizeof(void *)); // a scalar batch holds pointers too
        group->batch_bytes = run->offset + planner->target->node_batch_size(run);
    }
}

static bool pack_forest(const planner_t *planner, forest_t *forest) {
    tree_plan_t *trees = &planner->plan->trees;
    plan_group_t *group = &planner->plan->groups.data[forest->group];
    forest->first_run = trees->runs.count;
    if (!group->node_run_count) group->first_node_run = forest->first_run;
    const uint32_t lanes = planner->target->lanes;
    packer_t packer = {planner, group, trees->places.data, lowest_bit(lanes), group->first_node_run * lanes,
                       {0}};
    memset(packer.open_runs, 0xFF, sizeof packer.open_runs);
    for (uint32_t i = 0; i < forest->node_count; ++i) {
        if (!place_node(&packer, trees->order.data[forest->first_node + i])) return false;
    }
    forest->run_count = trees->runs.count - forest->first_run;
    group->node_run_count += forest->run_count;
    finish_forest(planner, forest);
    return true;
}

// ---- Supports

// Sets `lane_of_slot` to each node's lane, and to NO_INDEX for any other body.
static void map_slots(const planner_t *planner, const plan_group_t *group) {
    const tree_plan_t *trees = &planner->plan->trees;
    const uint32_t lanes = planner->target->lanes;
    memset(trees->lane_of_slot.data, 0xFF, ((size_t)FIRST_SLOT + group->body_count) * sizeof(uint32_t));
    for (uint32_t i = group->first_node_run * lanes;
         i < (group->first_node_run + group->node_run_count) * lanes; ++i) {
        const uint32_t slot = planner->plan->entries.data[trees->first_entry + i].slot[CHILD];
        if (slot - FIRST_SLOT < group->dynamic_count) trees->lane_of_slot.data[slot] = i;
    }
}

static void add_supports_of_run(const planner_t *planner, plan_group_t *group, uint32_t index) {
    tree_plan_t *trees = &planner->plan->trees;
    const plan_run_t *run = &planner->plan->runs.data[index];
    const uint32_t lanes = planner->target->lanes;
    for (uint32_t place = 0; place < run->batch_count * lanes; ++place) {
        const uint32_t *slots = planner->plan->entries.data[run->first_entry + place].slot;
        const uint32_t side = slots[1] - FIRST_SLOT < group->dynamic_count;
        const uint32_t lane = trees->lane_of_slot.data[slots[side]];
        if (slots[!side] - FIRST_SLOT < group->dynamic_count || lane == NO_INDEX) continue;
        PUSH(trees->supports) = (support_link_t){index, place, side, trees->links.data[lane].support};
        trees->links.data[lane].support = ++group->support_count;
        trees->runs.data[lane >> lowest_bit(lanes)].supported |= (uint8_t)(1U << (lane & (lanes - 1)));
    }
}

// A body's supports are in the order of their colours, which does not depend on the plan.
static bool find_supports(const planner_t *planner) {
    plan_t *plan = planner->plan;
    tree_plan_t *trees = &plan->trees;
    trees->supports.count = 0;
    for (plan_group_t *group = plan->groups.data; group < plan->groups.data + plan->groups.count; ++group) {
        if (!group->forest_count) continue;
        if (!RENEW(planner->heap, trees->lane_of_slot, (size_t)FIRST_SLOT + group->body_count) ||
            !RESERVE_MORE(planner->heap, trees->supports, (size_t)group->constraint_count + 1))
            return false;
        map_slots(planner, group);
        group->first_support = trees->supports.count;
        PUSH(trees->supports) = (support_link_t){0};
        for (uint32_t r = group->first_run; r < group->first_run + group->run_count; ++r) {
            if (planner->target->contact_kinds >> plan->runs.data[r].kind & 1U)
                add_supports_of_run(planner, group, r);
        }
    }
    return true;
}

bool tree_plan_build(const planner_t *planner) {
    plan_t *plan = planner->plan;
    tree_plan_t *trees = &plan->trees;
    const uint32_t count = plan->joint_trees.nodes.count;
    trees->forests.count = trees->runs.count = trees->links.count = 0;
    trees->first_entry = plan->entries.count;
    if (!count) return true;
    if (!RENEW(planner->heap, trees->places, count) || !RENEW(planner->heap, trees->order, count) ||
        !reserve_forests(planner))
        return false;
    fill_forests(plan);
    order_nodes(plan);
    for (uint32_t i = 0; i < trees->forests.count; ++i) {
        if (trees->forests.data[i].node_count && !pack_forest(planner, &trees->forests.data[i])) return false;
    }
    return find_supports(planner);
}
