// Building a shell from its parts.
#include "features/water/mesh/buoyancy_mesh.h"

#include "geometry/primitives/block.h"
#include "geometry/primitives/keyed_sort.h"

#include <string.h>

// With no more packets than this, a node would cost more than it saves.
enum { MOST_BARE_PACKETS = 4 };

// A facet is small if its bounds are no longer than this share of the shell's thickness.
#define SMALL_SHARE 0.125F

static bool make_facets(const shell_tools_t *tools, const part_t *parts, uint32_t count, uint32_t fineness,
                        facets_t *facets) {
    for (uint32_t i = 0; i < count; ++i) {
        if (!facets_add_part(tools->heap, facets, &parts[i], i)) return false;
    }
    if (count > 1 && !facets_unite(tools->heap, facets, tools->tree_kernels)) return false;
    if (!fineness || !facets->count) return true;
    const aabb_t bounds = facets_measure(facets->data, facets->count).bounds;
    return facets_dice(tools->heap, facets,
                       vec_largest(vec_sub(bounds.high, bounds.low)) / (float)(1U << fineness));
}

// ---- Putting near facets together

static vec_t corner_sum(const facet_t *facet) {
    vec_t sum = vec_splat(0);
    FOR_EACH_AXIS sum = vec_add(sum, facet->corners[axis]);
    return sum;
}

// Each split is at a power of two, so every packet and every node gets one side of some split.
static void arrange(const facet_t *facets, keyed_t *order, uint32_t count) {
    if (count <= PACKET) return;
    aabb_t bounds = aabb_empty();
    for (uint32_t i = 0; i < count; ++i) {
        const vec_t place = corner_sum(&facets[order[i].index]);
        bounds = aabb_union(bounds, (aabb_t){place, place});
    }
    const vec_t size = vec_sub(bounds.high, bounds.low);
    int axis = 0;
    while (vec_at(size, axis) < vec_largest(size))
        ++axis;
    const float scale = 1e6F / max_float(vec_largest(size), TINY);
    for (uint32_t i = 0; i < count; ++i)
        order[i].key =
            (uint64_t)(vec_at(vec_sub(corner_sum(&facets[order[i].index]), bounds.low), axis) * scale);
    sort_keyed(order, count);
    const uint32_t split = 1U << highest_bit(count - 1);
    arrange(facets, order, split);
    arrange(facets, order + split, count - split);
}

static void fill_packets(shell_t *shell, const facets_t *facets, const keyed_t *order) {
    packet_t *packets = (packet_t *)shell->packets;
    for (uint32_t i = 0; i < shell->counts[0] * PACKET; ++i) {
        const facet_t *facet = &facets->data[order[min_u32(i, facets->count - 1)].index];
        packet_t *packet = &packets[i / PACKET];
        const dvec_t area = facet_area(facet);
        const dvec_t normal = dvec_normalize_or(area, dvec_zero());
        packet->area[i % PACKET] = i < facets->count ? (float)dvec_length(area) : 0;
        FOR_EACH_AXIS packet->normal[axis][i % PACKET] = (float)normal.at[axis];
        for (int corner = 0; corner < DIM; ++corner) {
            const vec_t place = vec_sub(facet->corners[corner], shell->centroid);
            FOR_EACH_AXIS packet->corners[corner][axis][i % PACKET] = vec_at(place, axis);
            shell->radius = max_float(shell->radius, vec_length(place));
        }
    }
}

static void mark_small_packets(shell_t *shell, const facets_t *facets, const keyed_t *order) {
    bool *is_small = (bool *)shell->is_small;
    for (uint32_t i = 0; i < facets->count; ++i) {
        const aabb_t bounds = facet_bounds(&facets->data[order[i].index]);
        is_small[i / PACKET] =
            (i % PACKET == 0 || is_small[i / PACKET]) &&
            vec_largest(vec_sub(bounds.high, bounds.low)) <= SMALL_SHARE * shell->thickness;
    }
}

// ---- The tree

static vec_t lane_of(const float parts[DIM][PACKET], uint32_t lane) {
    float own[DIM];
    FOR_EACH_AXIS own[axis] = parts[axis][lane];
    return vec_load(own);
}

typedef struct branch {
    aabb_t bounds;
    float summary[SUMMARY_SIZE];
} branch_t;

static branch_t sum_packet(const shell_tools_t *tools, const packet_t *packet) {
    branch_t branch = {.bounds = aabb_empty()};
    tools->summarize(packet, branch.summary);
    for (uint32_t i = 0; i < DIM * PACKET; ++i) {
        const vec_t corner = lane_of(packet->corners[i / PACKET], i % PACKET);
        branch.bounds = aabb_union(branch.bounds, (aabb_t){corner, corner});
    }
    return branch;
}

static void add_branch(branch_t *sum, const branch_t *part) {
    sum->bounds = aabb_union(sum->bounds, part->bounds);
    for (int i = 0; i < SUMMARY_SIZE; ++i)
        sum->summary[i] += part->summary[i];
}

// Fills an item and all below it. A child that is missing has its sibling's box, and sums of zero.
static branch_t fill_item(const shell_tools_t *tools, const shell_t *shell, uint32_t level, uint32_t item) {
    if (!level) return sum_packet(tools, &shell->packets[item]);
    shell_node_t *node = (shell_node_t *)&shell->nodes[level][item];
    branch_t sum = {.bounds = aabb_empty()};
    branch_t child = sum;
    for (uint32_t lane = 0; lane < PACKET; ++lane) {
        const uint32_t index = PACKET * item + lane;
        child = index < shell->counts[level - 1] ? fill_item(tools, shell, level - 1, index)
                                                 : (branch_t){.bounds = child.bounds};
        FOR_EACH_AXIS {
            node->center[axis][lane] = (vec_at(child.bounds.high, axis) + vec_at(child.bounds.low, axis)) / 2;
            node->half[axis][lane] = (vec_at(child.bounds.high, axis) - vec_at(child.bounds.low, axis)) / 2;
        }
        for (int i = 0; i < SUMMARY_SIZE; ++i)
            node->summary[i][lane] = child.summary[i];
        add_branch(&sum, &child);
    }
    return sum;
}

static void fill_tree(const shell_tools_t *tools, shell_t *shell) {
    branch_t whole = {.bounds = {vec_splat(0), vec_splat(0)}};
    for (uint32_t item = 0; item < shell->counts[shell->top]; ++item) {
        const branch_t branch = fill_item(tools, shell, shell->top, item);
        add_branch(&whole, &branch);
    }
    shell->bounds = whole.bounds;
    memcpy(shell->exposure, &whole.summary[SUMMARY_EXPOSURE], sizeof shell->exposure);
}

static shell_t *allocate(heap_t *heap, uint32_t facet_count) {
    shell_t plan = {.counts = {divide_up(facet_count, PACKET)}};
    const size_t header_size = round_up(sizeof plan, CACHE_LINE);
    plan.size = header_size + plan.counts[0] * (sizeof(packet_t) + sizeof(bool));
    while (plan.counts[plan.top] > (plan.top ? 1U : MOST_BARE_PACKETS)) {
        plan.counts[plan.top + 1] = divide_up(plan.counts[plan.top], PACKET);
        plan.size += plan.counts[++plan.top] * sizeof(shell_node_t);
    }
    shell_t *shell = heap_allocate(heap, plan.size);
    if (!shell) return NULL;
    *shell = plan;
    char *cursor = (char *)shell + header_size;
    shell->packets = take_array(&cursor, plan.counts[0], sizeof(packet_t));
    for (uint32_t level = 1; level <= plan.top; ++level)
        shell->nodes[level] = take_array(&cursor, plan.counts[level], sizeof(shell_node_t));
    shell->is_small = (const bool *)cursor;
    return shell;
}

// This is a cube's side and a ball's diameter, and it finds the thickness of thin walls.
static float find_thickness(const solid_measures_t *measures) {
    const float from_area = (float)(2 * DIM * measures->volume / max_double(measures->area, (double)TINY));
    return min_float(from_area, vec_smallest(vec_sub(measures->bounds.high, measures->bounds.low)));
}

static shell_t *lay_out(const shell_tools_t *tools, const facets_t *facets, keyed_t *order) {
    shell_t *shell = allocate(tools->heap, facets->count);
    if (!shell) return NULL;
    const solid_measures_t measures = facets_measure(facets->data, facets->count);
    shell->centroid = measures.centroid;
    shell->volume = max_float((float)measures.volume, 0);
    shell->thickness = find_thickness(&measures);
    for (uint32_t i = 0; i < facets->count; ++i)
        order[i].index = i;
    arrange(facets->data, order, facets->count);
    fill_packets(shell, facets, order);
    mark_small_packets(shell, facets, order);
    fill_tree(tools, shell);
    return shell;
}

shell_t *shell_build(const shell_tools_t *tools, const part_t *parts, uint32_t count, uint32_t fineness) {
    facets_t facets = {0};
    ARRAY(keyed_t) order = {0};
    const bool allocated =
        make_facets(tools, parts, count, fineness, &facets) && RESERVE(tools->heap, order, facets.count);
    shell_t *shell = allocated ? lay_out(tools, &facets, order.data) : NULL;
    RELEASE(tools->heap, facets);
    RELEASE(tools->heap, order);
    return shell;
}
