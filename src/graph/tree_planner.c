// Sorts the nodes of the trees into forests, and packs each forest's into batches.
#include "graph/tree_planner.h"

#include <string.h>

enum { FOREST_SIZE = 384 }; // a forest takes no more trees once it has this many nodes

void tree_plan_register(tree_plan_t *plan, registry_t *scratch) {
    REGISTER(scratch, plan->forests);
    REGISTER(scratch, plan->runs);
    REGISTER(scratch, plan->links);
    REGISTER(scratch, plan->supports);
    REGISTER(scratch, plan->lane_of_slot);
    REGISTER(scratch, plan->places);
    REGISTER(scratch, plan->counts);
    REGISTER(scratch, plan->by_height);
    REGISTER(scratch, plan->order);
}

// ---- Sorting

typedef uint32_t node_key_fn(const plan_t *plan, uint32_t node);

static uint32_t height_of_node(const plan_t *plan, uint32_t node) {
    return plan->joint_trees.nodes.data[node].height;
}

static uint32_t group_of_node(const plan_t *plan, uint32_t node) {
    return plan->group_of_island.data[plan->islands.of_body.data[plan->joint_trees.nodes.data[node].awake]];
}

static uint32_t forest_of_node(const plan_t *plan, uint32_t node) {
    return plan->trees.places.data[plan->joint_trees.nodes.data[node].root].forest;
}

// A stable counting sort of `from` into `to`, by a key below `limit`.
FORCE_INLINE void sort_nodes(plan_t *plan, const indices_t *from, indices_t *to, node_key_fn *key,
                             uint32_t limit) {
    uint32_t *starts = plan->trees.counts.data;
    memset(starts, 0, ((size_t)limit + 1) * sizeof *starts);
    for (uint32_t i = 0; i < from->count; ++i)
        ++starts[key(plan, from->data[i]) + 1];
    for (uint32_t i = 0; i < limit; ++i)
        starts[i + 1] += starts[i];
    for (uint32_t i = 0; i < from->count; ++i)
        to->data[starts[key(plan, from->data[i])]++] = from->data[i];
    to->count = from->count;
}

// ---- Trees into forests

// Lists the roots in `order`, group by group, with each tree's size in its root's `lane`.
static void list_roots(plan_t *plan) {
    tree_plan_t *trees = &plan->trees;
    const joint_node_t *nodes = plan->joint_trees.nodes.data;
    for (uint32_t i = 0; i < plan->joint_trees.nodes.count; ++i) {
        ++trees->places.data[nodes[i].root].lane;
        if (nodes[i].root == i) PUSH(trees->by_height) = i;
    }
    sort_nodes(plan, &trees->by_height, &trees->order, group_of_node, plan->groups.count);
}

static bool fill_forests(const planner_t *planner) {
    plan_t *plan = planner->plan;
    tree_plan_t *trees = &plan->trees;
    list_roots(plan);
    forest_t *forest = NULL;
    for (uint32_t i = 0; i < trees->order.count; ++i) {
        const uint32_t index = group_of_node(plan, trees->order.data[i]);
        plan_group_t *group = &plan->groups.data[index];
        if (!forest || forest->group != index || forest->node_count >= FOREST_SIZE) {
            if (!RESERVE_MORE(planner->heap, trees->forests, 1)) return false;
            if (!group->forest_count++) group->first_forest = trees->forests.count;
            forest = &PUSH(trees->forests);
            *forest = (forest_t){.first_tree = FIRST_NODE + group->tree_count, .group = index};
        }
        node_place_t *place = &trees->places.data[trees->order.data[i]];
        forest->node_count += place->lane;
        ++forest->tree_count;
        *place = (node_place_t){.forest = trees->forests.count - 1, .tree = FIRST_NODE + group->tree_count++};
    }
    return true;
}

// Lists all the nodes in `order`, forest by forest, and in each by height.
static void order_nodes(plan_t *plan) {
    tree_plan_t *trees = &plan->trees;
    trees->order.count = 0;
    uint32_t tallest = 0;
    for (uint32_t i = 0; i < plan->joint_trees.nodes.count; ++i) {
        PUSH(trees->order) = i;
        tallest = max_u32(tallest, height_of_node(plan, i));
    }
    sort_nodes(plan, &trees->order, &trees->by_height, height_of_node, tallest + 1);
    sort_nodes(plan, &trees->by_height, &trees->order, forest_of_node, trees->forests.count);
}

// ---- A forest's nodes into batches

static uint32_t run_of_node(const planner_t *planner, uint32_t node) {
    return node == NO_INDEX
               ? 0
               : planner->plan->trees.places.data[node].lane >> lowest_bit(planner->target->lanes);
}

// Returns the repetitions that a batch needs to get as far as `node`, if that is in it.
static uint32_t depth_in_run(const planner_t *planner, uint32_t node, uint32_t run) {
    return node != NO_INDEX && run_of_node(planner, node) == run
               ? planner->plan->trees.places.data[node].depth
               : 0;
}

// Puts a node in the open run of its kind, unless that is full or comes before its child's or its sibling's.
static bool place_node(const planner_t *planner, uint32_t index, uint32_t *open_runs) {
    tree_plan_t *trees = &planner->plan->trees;
    const joint_node_t *node = &planner->plan->joint_trees.nodes.data[index];
    const uint32_t earliest =
        max_u32(run_of_node(planner, node->last_child), run_of_node(planner, node->sibling));
    uint32_t open = open_runs[node->kind];
    if (open == NO_INDEX || open < earliest || trees->runs.data[open].count == planner->target->lanes) {
        if (!RESERVE_MORE(planner->heap, trees->runs, 1)) return false;
        open = open_runs[node->kind] = trees->runs.count;
        PUSH(trees->runs) = (node_run_t){.kind = node->kind};
    }
    node_run_t *run = &trees->runs.data[open];
    node_place_t *place = &trees->places.data[index];
    place->lane = open * planner->target->lanes + run->count++;
    place->depth = 1 + max_u32(depth_in_run(planner, node->last_child, open),
                               depth_in_run(planner, node->sibling, open));
    run->depth = (uint8_t)max_u32(run->depth, place->depth);
    return true;
}

static bool place_nodes(const planner_t *planner) {
    tree_plan_t *trees = &planner->plan->trees;
    const uint32_t *next = trees->order.data;
    for (forest_t *forest = trees->forests.data; forest < trees->forests.data + trees->forests.count;
         ++forest) {
        uint32_t open_runs[NODE_KIND_COUNT];
        memset(open_runs, 0xFF, sizeof open_runs);
        forest->first_run = trees->runs.count;
        for (uint32_t i = 0; i < forest->node_count; ++i) {
            if (!place_node(planner, *next++, open_runs)) return false;
        }
        forest->run_count = trees->runs.count - forest->first_run;
        plan_group_t *group = &planner->plan->groups.data[forest->group];
        if (!group->node_run_count) group->first_node_run = forest->first_run;
        group->node_run_count += forest->run_count;
    }
    return true;
}

// ---- Entries and links

static uint32_t number_of_node(const planner_t *planner, const plan_group_t *group, uint32_t node) {
    if (node == NO_INDEX) return NO_NODE;
    return FIRST_NODE + planner->plan->trees.places.data[node].lane -
           group->first_node_run * planner->target->lanes;
}

static plan_entry_t entry_of_node(const planner_t *planner, plan_group_t *group, const joint_node_t *node) {
    if (node->kind == NODE_FREE)
        return (plan_entry_t){0, {STILL_SLOT, slot_for(planner, group, node->awake)}};
    const constraint_t *joint = &planner->work->constraints[node->constraint];
    const uint32_t parent = slot_for(planner, group, joint->awake[!node->side]);
    return (plan_entry_t){joint->index, {parent, slot_for(planner, group, joint->awake[node->side])}};
}

static void link_node(const planner_t *planner, uint32_t index) {
    plan_t *plan = planner->plan;
    tree_plan_t *trees = &plan->trees;
    const joint_node_t *node = &plan->joint_trees.nodes.data[index];
    const node_place_t *root = &trees->places.data[node->root];
    plan_group_t *group = &plan->groups.data[trees->forests.data[root->forest].group];
    const uint32_t lane = trees->places.data[index].lane;
    plan->entries.data[trees->first_entry + lane] = entry_of_node(planner, group, node);
    trees->links.data[lane] = (node_links_t){number_of_node(planner, group, node->parent),
                                             number_of_node(planner, group, node->last_child),
                                             number_of_node(planner, group, node->sibling),
                                             root->tree,
                                             NO_SUPPORT,
                                             node->side};
    node_run_t *run = &trees->runs.data[run_of_node(planner, index)];
    if (node->kind != NODE_FREE)
        run->parts |= plan->joint_trees.traits.data[node->constraint - planner->work->first_joint].parts;
    run->has_rows |= plan->joint_trees.nodes.data[node->root].has_rows;
    run->has_children |= node->last_child != NO_INDEX;
    run->has_siblings |= node->sibling != NO_INDEX;
    run->has_ground |= node->parent == NO_INDEX || node->kind == NODE_GROUND_LOOP;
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
        run->offset = group->batch_bytes;
        group->batch_bytes += planner->target->node_batch_size(run);
    }
}

static bool link_nodes(const planner_t *planner) {
    plan_t *plan = planner->plan;
    tree_plan_t *trees = &plan->trees;
    const size_t lanes = (size_t)trees->runs.count * planner->target->lanes;
    if (!RENEW(planner->heap, trees->links, lanes) || !RESERVE_MORE(planner->heap, plan->entries, lanes))
        return false;
    trees->first_entry = plan->entries.count;
    plan->entries.count += (uint32_t)lanes;
    for (uint32_t i = 0; i < plan->joint_trees.nodes.count; ++i)
        link_node(planner, i);
    for (uint32_t i = 0; i < trees->forests.count; ++i)
        finish_forest(planner, &trees->forests.data[i]);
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
    trees->forests.count = trees->runs.count = trees->places.count = 0;
    if (!count) return true;
    if (!EXTEND(planner->heap, trees->places, count) || !RENEW(planner->heap, trees->by_height, count) ||
        !RENEW(planner->heap, trees->order, count) ||
        !RENEW(planner->heap, trees->counts, (size_t)max_u32(count, plan->groups.count) + 1) ||
        !fill_forests(planner))
        return false;
    order_nodes(plan);
    return place_nodes(planner) && link_nodes(planner) && find_supports(planner);
}
