// A bundle's trees go through their shape together, so the batches are chosen once for all of them. Each node
// gets a number in a table, which has a row for each node of the shape and a column for each tree. The lanes
// are filled once every number is known.
#include "graph/node_packer.h"

#include <string.h>

enum { MAX_LANES = 8 };

// The batch that is being filled with nodes of one kind.
typedef struct open_run {
    uint32_t index;
    uint32_t first, next, end; // the numbers of its first lane, of its next free one, and past its last
    uint8_t depths[MAX_LANES];
} open_run_t;

typedef struct packer {
    const planner_t *planner;
    tree_plan_t *trees;
    plan_group_t *group;
    uint32_t lanes;
    open_run_t open_runs[NODE_KIND_COUNT];
} packer_t;

// Some nodes of a bundle's shape that have the same height, kind and parts. They are placed tree by tree, so
// that a tree is in few batches, and a sweep that only it needs is short.
typedef struct tier {
    const bundle_t *bundle;
    uint32_t first, end; // in the shape
    uint32_t tree, node; // the next to be placed
    uint32_t latest;     // the greatest number of any child or sibling
} tier_t;

static uint32_t *numbers_of(const packer_t *packer, const bundle_t *bundle, uint32_t node) {
    return &packer->trees->numbers.data[bundle->first_number + node * bundle->width];
}

// ---- Numbering

// Gives each bundle its table. The row of NO_NODE is all NO_NODE.
static bool lay_out_tables(const packer_t *packer) {
    indices_t *numbers = &packer->trees->numbers;
    uint32_t count = 0;
    FOR_EACH_BUNDLE(bundle, packer->trees) {
        bundle->first_number = count;
        count += (FIRST_NODE + bundle->tree->size) * bundle->width;
    }
    if (!RENEW(packer->planner->heap, *numbers, count)) return false;
    FOR_EACH_BUNDLE(bundle, packer->trees) {
        memset(numbers_of(packer, bundle, NO_NODE), 0, bundle->width * sizeof(uint32_t));
    }
    return true;
}

static bool open_run(packer_t *packer, uint32_t kind) {
    if (!RESERVE_MORE(packer->planner->heap, packer->trees->runs, 1)) return false;
    const uint32_t first = FIRST_NODE + packer->group->node_run_count++ * packer->lanes;
    packer->open_runs[kind] =
        (open_run_t){packer->trees->runs.count, first, first, first + packer->lanes, {0}};
    PUSH(packer->trees->runs) = (node_run_t){.kind = (uint8_t)kind, .depth = 1};
    return true;
}

// Returns how many generations must be right before a node that follows the one with this number.
static uint32_t depth_after(const open_run_t *open, uint32_t number) {
    return number < open->first ? 0 : open->depths[number - open->first] + 1U;
}

static tier_t take_tier(const packer_t *packer, bundle_t *bundle) {
    tier_t tier = {.bundle = bundle, .first = bundle->placed, .node = bundle->placed};
    const shape_node_t *first = &bundle->nodes[tier.first];
    for (const shape_node_t *node = first;
         bundle->placed < bundle->tree->size && node->height == first->height && node->kind == first->kind &&
         node->parts == first->parts;
         ++node, ++bundle->placed) {
        // The numbers in a row rise.
        tier.latest = max_u32(tier.latest, numbers_of(packer, bundle, node->last_child)[bundle->width - 1]);
        tier.latest = max_u32(tier.latest, numbers_of(packer, bundle, node->sibling)[bundle->width - 1]);
    }
    tier.end = bundle->placed;
    return tier;
}

static void add_to_run(node_run_t *run, const tier_t *tier, uint32_t count) {
    const shaped_tree_t *tree = tier->bundle->tree;
    const shape_node_t *node = &tier->bundle->nodes[tier->first];
    const uint32_t lanes = ((1U << count) - 1) << run->count;
    run->stiff |= (uint8_t)(tree->is_stiff * lanes);
    run->grounded |= (uint8_t)(tree->is_grounded * lanes);
    run->count = (uint8_t)(run->count + count);
    run->parts |= node->parts;
    run->has_rows |= tree->has_rows;
    run->has_ground |= node->parent == NO_NODE;
}

// For a tier's next node, which may share its batch with its child or its sibling.
static void deepen_run(const packer_t *packer, const tier_t *tier, open_run_t *open, node_run_t *run) {
    const shape_node_t *node = &tier->bundle->nodes[tier->node];
    const uint32_t child = numbers_of(packer, tier->bundle, node->last_child)[tier->tree];
    const uint32_t sibling = numbers_of(packer, tier->bundle, node->sibling)[tier->tree];
    const uint32_t depth = max_u32(depth_after(open, child), depth_after(open, sibling));
    open->depths[open->next - open->first] = (uint8_t)depth;
    run->depth = (uint8_t)max_u32(run->depth, depth + 1);
}

// Puts as many of a tier's nodes as will fit in the open run.
static void fill_run(const packer_t *packer, tier_t *tier, open_run_t *open) {
    node_run_t *run = &packer->trees->runs.data[open->index];
    uint32_t *numbers = numbers_of(packer, tier->bundle, FIRST_NODE);
    const uint32_t width = tier->bundle->width;
    const shape_node_t *nodes = tier->bundle->nodes;
    const uint32_t start = open->next;
    bool has_children = run->has_children;
    bool has_siblings = run->has_siblings;
    while (open->next < open->end && tier->tree < width) {
        if (tier->latest >= open->first) deepen_run(packer, tier, open, run);
        has_children |= nodes[tier->node].last_child != NO_NODE;
        has_siblings |= nodes[tier->node].sibling != NO_NODE;
        numbers[tier->node * width + tier->tree] = open->next++;
        const bool is_last = ++tier->node == tier->end;
        tier->node = is_last ? tier->first : tier->node;
        tier->tree += is_last;
    }
    run->has_children = has_children;
    run->has_siblings = has_siblings;
    add_to_run(run, tier, open->next - start);
}

// Puts the bundle's next tier in the open run of its kind, unless that is full or comes before a child's or a
// sibling's.
static bool place_tier(packer_t *packer, bundle_t *bundle) {
    const uint32_t kind = bundle->nodes[bundle->placed].kind;
    open_run_t *open = &packer->open_runs[kind];
    for (tier_t tier = take_tier(packer, bundle); tier.tree < bundle->width;) {
        if (max_u32(open->next, tier.latest) >= open->end && !open_run(packer, kind)) return false;
        fill_run(packer, &tier, open);
    }
    return true;
}

// Takes the nodes of all the bundles by height, which keeps most of them out of their children's batches.
// Finished bundles go to the front.
static bool place_nodes(packer_t *packer) {
    bundle_t *unfinished = packer->trees->bundles.data;
    bundle_t *end = unfinished + packer->trees->bundles.count;
    for (uint32_t height = 0; unfinished < end; ++height) {
        for (bundle_t *bundle = unfinished; bundle < end; ++bundle) {
            while (bundle->placed < bundle->tree->size && bundle->nodes[bundle->placed].height == height) {
                if (!place_tier(packer, bundle)) return false;
            }
            if (bundle->placed < bundle->tree->size) continue;
            const bundle_t finished = *bundle;
            *bundle = *unfinished;
            *unfinished++ = finished;
        }
    }
    return true;
}

// ---- Filling the lanes

static void fill_lanes(const packer_t *packer, const bundle_t *bundle) {
    const planner_t *planner = packer->planner;
    const plan_t *plan = planner->plan;
    const size_t first_lane = (size_t)packer->group->first_node_run * packer->lanes;
    node_links_t *links = &packer->trees->links.data[first_lane];
    plan_entry_t *entries = &plan->entries.data[packer->trees->first_entry + first_lane];
    const indices_t slot_of_body = plan->slot_of_body;
    const uint32_t *first_members = bundle->first_members;
    const uint32_t width = bundle->width;
    const uint32_t first_tree = bundle->first_tree;
    for (uint32_t n = 0; n < bundle->tree->size; ++n) {
        const shape_node_t node = bundle->nodes[n];
        const shape_member_t *members = &plan->tree_shapes.members.data[n];
        const uint32_t *numbers = numbers_of(packer, bundle, FIRST_NODE + n);
        const uint32_t *parents = numbers_of(packer, bundle, node.parent);
        const uint32_t *children = numbers_of(packer, bundle, node.last_child);
        const uint32_t *siblings = numbers_of(packer, bundle, node.sibling);
        for (uint32_t i = 0; i < width; ++i)
            links[numbers[i] - FIRST_NODE] = (node_links_t){parents[i],     children[i], siblings[i],
                                                            first_tree + i, NO_SUPPORT,  node.side & 1U};
        for (uint32_t i = 0; i < width; ++i) {
            const shape_member_t member = members[first_members[i]];
            const uint32_t parent = slot_for(planner, &slot_of_body, member.awake[PARENT], packer->group);
            const uint32_t child = slot_for(planner, &slot_of_body, member.awake[CHILD], packer->group);
            entries[numbers[i] - FIRST_NODE] = (plan_entry_t){member.joint, {parent, child}};
        }
    }
}

// Pads a forest's batches, and gives them their memory.
static void finish_runs(const packer_t *packer, forest_t *forest) {
    tree_plan_t *trees = packer->trees;
    plan_group_t *group = packer->group;
    const uint32_t lanes = packer->lanes;
    for (uint32_t r = forest->first_run; r < forest->first_run + forest->run_count; ++r) {
        node_run_t *run = &trees->runs.data[r];
        plan_entry_t *entries = &packer->planner->plan->entries.data[trees->first_entry + r * lanes];
        for (uint32_t i = run->count; i < lanes; ++i) {
            entries[i] = (plan_entry_t){entries[0].index, {STILL_SLOT, STILL_SLOT}};
            trees->links.data[r * lanes + i] = (node_links_t){0};
        }
        forest->has_general |= run->kind >= NODE_GENERAL;
        run->offset = round_up(group->batch_bytes, sizeof(void *)); // a scalar batch holds pointers too
        group->batch_bytes = run->offset + packer->planner->target->node_batch_size(run);
    }
}

static bool add_lanes(const packer_t *packer, uint32_t count) {
    plan_t *plan = packer->planner->plan;
    if (!RESERVE_MORE(packer->planner->heap, plan->trees.links, count) ||
        !RESERVE_MORE(packer->planner->heap, plan->entries, count))
        return false;
    plan->trees.links.count += count;
    plan->entries.count += count;
    return true;
}

bool nodes_pack(const planner_t *planner, plan_group_t *group, forest_t *forest) {
    const uint32_t lanes = planner->target->lanes;
    ASSERT(lanes <= MAX_LANES);
    packer_t packer = {.planner = planner, .trees = &planner->plan->trees, .group = group, .lanes = lanes};
    forest->first_run = packer.trees->runs.count;
    if (!lay_out_tables(&packer) || !place_nodes(&packer)) return false;
    forest->run_count = packer.trees->runs.count - forest->first_run;
    if (!add_lanes(&packer, forest->run_count * lanes)) return false;
    FOR_EACH_BUNDLE(bundle, packer.trees) fill_lanes(&packer, bundle);
    finish_runs(&packer, forest);
    return true;
}
