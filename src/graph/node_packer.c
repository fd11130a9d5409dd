// A bundle's trees go through their shape together, so a node is placed once for all of them. Each gets a
// number in a table, which has a row for each node of the shape and a column for each tree. The lanes are
// filled once every number is known.
#include "graph/node_packer.h"

#include <string.h>

enum { MAX_LANES = 8 };

// The batch that is being filled with nodes of one kind.
typedef struct open_run {
    uint32_t first, next, end; // the numbers of its first lane, of its next free one, and past its last
    uint8_t depths[MAX_LANES];
} open_run_t;

typedef struct packer {
    const planner_t *planner;
    tree_plan_t *trees;
    plan_group_t *group;
    uint32_t lanes, lane_bits;
    open_run_t open_runs[NODE_KIND_COUNT];
} packer_t;

static const uint32_t *numbers_of(const packer_t *packer, const bundle_t *bundle, uint32_t node) {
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
    FOR_EACH_BUNDLE(bundle, packer->trees)
    memset(&numbers->data[bundle->first_number], 0, bundle->width * sizeof(uint32_t));
    return true;
}

static bool open_run(packer_t *packer, uint32_t kind) {
    if (!RESERVE_MORE(packer->planner->heap, packer->trees->runs, 1)) return false;
    const uint32_t first = FIRST_NODE + packer->group->node_run_count++ * packer->lanes;
    packer->open_runs[kind] = (open_run_t){first, first, first + packer->lanes, {0}};
    PUSH(packer->trees->runs) = (node_run_t){.kind = (uint8_t)kind, .depth = 1};
    return true;
}

// Returns how many generations must be right before a node that follows the one with this number.
static uint32_t depth_after(const open_run_t *open, uint32_t number) {
    return number < open->first ? 0 : open->depths[number - open->first] + 1U;
}

// For nodes that may share their batch with their children or their siblings.
static void deepen_run(node_run_t *run, open_run_t *open, const uint32_t *children, const uint32_t *siblings,
                       uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t depth = max_u32(depth_after(open, children[i]), depth_after(open, siblings[i]));
        open->depths[run->count + i] = (uint8_t)depth;
        run->depth = (uint8_t)max_u32(run->depth, depth + 1);
    }
}

static void add_to_run(node_run_t *run, const shaped_tree_t *tree, const shape_node_t *node, uint32_t count) {
    const uint32_t lanes = ((1U << count) - 1) << run->count;
    run->stiff |= (uint8_t)(tree->is_stiff * lanes);
    run->grounded |= (uint8_t)(tree->is_grounded * lanes);
    run->count = (uint8_t)(run->count + count);
    run->parts |= node->parts;
    run->has_rows |= tree->has_rows;
    run->has_children |= node->last_child != NO_NODE;
    run->has_siblings |= node->sibling != NO_NODE;
    run->has_ground |= node->parent == NO_NODE;
}

// Puts the bundle's next node in the open run of its kind, unless that is full or comes before a child's or a
// sibling's. The numbers in a row rise, so the last tree's are the latest.
static bool place_node(packer_t *packer, bundle_t *bundle) {
    const shape_node_t *node = &bundle->nodes[bundle->placed];
    const uint32_t width = bundle->width;
    const uint32_t *children = numbers_of(packer, bundle, node->last_child);
    const uint32_t *siblings = numbers_of(packer, bundle, node->sibling);
    const uint32_t latest = max_u32(children[width - 1], siblings[width - 1]);
    uint32_t *numbers = (uint32_t *)numbers_of(packer, bundle, FIRST_NODE + bundle->placed++);
    open_run_t *open = &packer->open_runs[node->kind];
    for (uint32_t done = 0; done < width;) {
        if (max_u32(open->next, latest) >= open->end && !open_run(packer, node->kind)) return false;
        node_run_t *run =
            &packer->trees->runs
                 .data[packer->group->first_node_run + ((open->first - FIRST_NODE) >> packer->lane_bits)];
        const uint32_t count = min_u32(width - done, open->end - open->next);
        if (latest >= open->first) deepen_run(run, open, children + done, siblings + done, count);
        add_to_run(run, bundle->tree, node, count);
        for (uint32_t i = 0, first = open->next; i < count; ++i)
            numbers[done + i] = first + i;
        open->next += count;
        done += count;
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
                if (!place_node(packer, bundle)) return false;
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
            links[numbers[i] - FIRST_NODE] =
                (node_links_t){parents[i], children[i], siblings[i], first_tree + i, NO_SUPPORT, node.side};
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
    packer_t packer = {.planner = planner,
                       .trees = &planner->plan->trees,
                       .group = group,
                       .lanes = lanes,
                       .lane_bits = lowest_bit(lanes)};
    forest->first_run = packer.trees->runs.count;
    if (!lay_out_tables(&packer) || !place_nodes(&packer)) return false;
    forest->run_count = packer.trees->runs.count - forest->first_run;
    if (!add_lanes(&packer, forest->run_count * lanes)) return false;
    FOR_EACH_BUNDLE(bundle, packer.trees) fill_lanes(&packer, bundle);
    finish_runs(&packer, forest);
    return true;
}
