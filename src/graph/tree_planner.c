// Divides each group's trees into forests, and finds their supports.
#include "graph/tree_planner.h"

#include "graph/node_packer.h"

// In nodes. A small forest stays in the nearest cache through a pass, but one of unlike trees needs more of
// them to fill its batches.
enum { BUNDLE_SIZE = 96, FOREST_SIZE = 224 };

void tree_plan_register(tree_plan_t *plan, registry_t *scratch) {
    REGISTER(scratch, plan->forests);
    REGISTER(scratch, plan->runs);
    REGISTER(scratch, plan->links);
    REGISTER(scratch, plan->supports);
    REGISTER(scratch, plan->order);
    REGISTER(scratch, plan->first_members);
    REGISTER(scratch, plan->bundles);
    REGISTER(scratch, plan->numbers);
    REGISTER(scratch, plan->node_of_slot);
}

// ---- Trees into forests

static plan_group_t *group_of_tree(const plan_t *plan, const shaped_tree_t *tree) {
    return group_of_island(plan, plan->islands.of_body.data[tree->awake]);
}

// A counting sort, which keeps the trees of one shape together.
static void sort_by_group(plan_t *plan) {
    const shaped_tree_t *trees = plan->tree_shapes.trees.data;
    for (uint32_t i = 0; i < plan->tree_shapes.trees.count; ++i)
        ++group_of_tree(plan, &trees[i])->tree_count;
    uint32_t end = 0;
    FOR_EACH_GROUP(group, plan) {
        end += group->tree_count;
        group->first_tree = end;
    }
    for (uint32_t i = end; i-- > 0;) {
        const uint32_t place = --group_of_tree(plan, &trees[i])->first_tree;
        plan->trees.order.data[place] = i;
        plan->trees.first_members.data[place] = trees[i].first_member;
    }
}

static const shaped_tree_t *tree_in_group(const plan_t *plan, const plan_group_t *group, uint32_t index) {
    return &plan->tree_shapes.trees.data[plan->trees.order.data[group->first_tree + index]];
}

// Returns how many of a group's trees, from `first` and up to `most`, have one shape.
static uint32_t count_alike(const plan_t *plan, const plan_group_t *group, uint32_t first, uint32_t most) {
    const uint32_t shape = tree_in_group(plan, group, first)->shape;
    const uint32_t limit = min_u32(most, group->tree_count - first);
    uint32_t count = 1;
    while (count < limit && tree_in_group(plan, group, first + count)->shape == shape)
        ++count;
    return count;
}

// Returns how many trees to bundle from `first`. A bundle fills whole batches if it can. It also takes a few
// trees that would be left over, since on their own they would share batches with their children. Large trees
// stay apart, so that threads can share them.
static uint32_t choose_width(const planner_t *planner, const plan_group_t *group, uint32_t first) {
    const uint32_t lanes = planner->target->lanes;
    const uint32_t size = tree_in_group(planner->plan, group, first)->size;
    if (size > FOREST_SIZE / 2) return 1;
    const uint32_t wanted = (uint32_t)round_up(divide_up(BUNDLE_SIZE, size), lanes);
    const uint32_t count = count_alike(planner->plan, group, first, wanted + lanes);
    return count < wanted + lanes ? count : wanted;
}

// Bundles the trees of a forest that starts with the group's tree `first`, and returns how many it has.
static uint32_t choose_bundles(const planner_t *planner, const plan_group_t *group, uint32_t first) {
    plan_t *plan = planner->plan;
    uint32_t next = first;
    plan->trees.bundles.count = 0;
    for (uint32_t node_count = 0; node_count < FOREST_SIZE && next < group->tree_count;) {
        const shaped_tree_t *tree = tree_in_group(plan, group, next);
        const uint32_t width = choose_width(planner, group, next);
        PUSH(plan->trees.bundles) =
            (bundle_t){.tree = tree,
                       .nodes = &plan->tree_shapes.nodes.data[tree->shape],
                       .first_members = &plan->trees.first_members.data[group->first_tree + next],
                       .width = width,
                       .first_tree = FIRST_NODE + next};
        node_count += width * tree->size;
        next += width;
        if (width >= planner->target->lanes && node_count >= BUNDLE_SIZE) break;
    }
    return next - first;
}

static bool add_forests(const planner_t *planner, plan_group_t *group) {
    tree_plan_t *trees = &planner->plan->trees;
    group->first_forest = trees->forests.count;
    group->first_node_run = trees->runs.count;
    for (uint32_t first = 0; first < group->tree_count; ++group->forest_count) {
        forest_t forest = {.first_tree = FIRST_NODE + first,
                           .tree_count = choose_bundles(planner, group, first)};
        if (!nodes_pack(planner, group, &forest) || !RESERVE_MORE(planner->heap, trees->forests, 1))
            return false;
        PUSH(trees->forests) = forest;
        first += forest.tree_count;
    }
    return true;
}

// ---- Supports

static bool map_slots(const planner_t *planner, const plan_group_t *group) {
    tree_plan_t *trees = &planner->plan->trees;
    const uint32_t lanes = planner->target->lanes;
    trees->node_of_slot.count = 0;
    if (!EXTEND(planner->heap, trees->node_of_slot, (size_t)FIRST_SLOT + group->body_count)) return false;
    const plan_entry_t *entries =
        &planner->plan->entries.data[trees->first_entry + group->first_node_run * lanes];
    for (uint32_t i = 0, end = group->node_run_count * lanes; i < end; ++i)
        trees->node_of_slot.data[entries[i].slot[CHILD]] = FIRST_NODE + i;
    return true;
}

static void add_support(const planner_t *planner, plan_group_t *group, support_link_t support,
                        uint32_t node) {
    tree_plan_t *trees = &planner->plan->trees;
    const uint32_t lanes = planner->target->lanes;
    const uint32_t lane = group->first_node_run * lanes + node - FIRST_NODE;
    support.next = trees->links.data[lane].support;
    PUSH(trees->supports) = support;
    trees->links.data[lane].support = ++group->support_count & INT32_MAX;
    trees->runs.data[lane >> lowest_bit(lanes)].supported |= (uint8_t)(1U << (lane & (lanes - 1)));
}

static void add_supports_of_run(const planner_t *planner, plan_group_t *group, uint32_t index) {
    const plan_run_t *run = &planner->plan->runs.data[index];
    const plan_entry_t *entries = &planner->plan->entries.data[run->first_entry];
    const uint32_t dynamic_count = group->dynamic_count;
    for (uint32_t place = 0, end = run->batch_count * planner->target->lanes; place < end; ++place) {
        const uint32_t *slots = entries[place].slot;
        const uint32_t side = slots[1] - FIRST_SLOT < dynamic_count;
        if (side == (slots[0] - FIRST_SLOT < dynamic_count)) continue;
        const uint32_t node = planner->plan->trees.node_of_slot.data[slots[side]];
        if (node != NO_NODE)
            add_support(planner, group, (support_link_t){index, place, side, NO_SUPPORT}, node);
    }
}

// A body's supports are in the order of their colours, which does not depend on the plan.
static bool find_supports(const planner_t *planner, plan_group_t *group) {
    plan_t *plan = planner->plan;
    if (!map_slots(planner, group) ||
        !RESERVE_MORE(planner->heap, plan->trees.supports, (size_t)group->constraint_count + 1))
        return false;
    group->first_support = plan->trees.supports.count;
    PUSH(plan->trees.supports) = (support_link_t){0};
    for (uint32_t r = group->first_run; r < group->first_run + group->run_count; ++r) {
        if (planner->target->contact_kinds >> plan->runs.data[r].kind & 1U)
            add_supports_of_run(planner, group, r);
    }
    return true;
}

bool tree_plan_build(const planner_t *planner) {
    plan_t *plan = planner->plan;
    tree_plan_t *trees = &plan->trees;
    const uint32_t count = plan->tree_shapes.trees.count;
    trees->forests.count = trees->runs.count = trees->links.count = trees->supports.count = 0;
    trees->first_entry = plan->entries.count;
    if (!count) return true;
    if (!RENEW(planner->heap, trees->order, count) || !RENEW(planner->heap, trees->first_members, count) ||
        !RENEW(planner->heap, trees->bundles, min_u32(count, FOREST_SIZE)))
        return false;
    sort_by_group(plan);
    FOR_EACH_GROUP(group, plan) {
        if (group->tree_count && !(add_forests(planner, group) && find_supports(planner, group)))
            return false;
    }
    return true;
}
