// Building a buoyancy mesh and its BVH from a body's parts.
#include "features/water/mesh/buoyancy_mesh.h"

#include "geometry/primitives/block.h"
#include "geometry/primitives/keyed_sort.h"

#include <string.h>

// With no more packets than this, a node would cost more than it saves.
enum { MAX_PACKETS_WITHOUT_TREE = 4 };

// A facet is small if its bounds are no longer than this fraction of the mesh's thickness.
#define SMALL_FACET_FRACTION 0.125F

static bool make_facets(const buoyancy_mesh_tools_t *tools, const part_t *parts, uint32_t count,
                        uint32_t subdivisions, facets_t *facets) {
    for (uint32_t i = 0; i < count; ++i) {
        if (!facets_add_part(tools->heap, facets, &parts[i], i)) return false;
    }
    if (count > 1 && !facets_union(tools->heap, facets, tools->tree_kernels)) return false;
    if (!subdivisions || !facets->count) return true;
    const aabb_t bounds = facets_measure(facets->data, facets->count).bounds;
    return facets_subdivide(tools->heap, facets,
                            vec_largest(vec_sub(bounds.high, bounds.low)) / (float)(1U << subdivisions));
}

// ---- Grouping nearby facets

static vec_t corner_sum(const facet_t *facet) {
    vec_t sum = vec_splat(0);
    FOR_EACH_AXIS sum = vec_add(sum, facet->corners[axis]);
    return sum;
}

// Sorts facets by splitting along the longest axis, recursively. Each split is at a power of two, so every
// packet and every node gets one side of some split.
static void sort_spatially(const facet_t *facets, keyed_t *order, uint32_t count) {
    if (count <= PACKET) return;
    aabb_t bounds = aabb_empty();
    for (uint32_t i = 0; i < count; ++i) {
        const vec_t position = corner_sum(&facets[order[i].index]);
        bounds = aabb_union(bounds, (aabb_t){position, position});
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
    sort_spatially(facets, order, split);
    sort_spatially(facets, order + split, count - split);
}

static void fill_packets(buoyancy_mesh_t *mesh, const facets_t *facets, const keyed_t *order) {
    facet_packet_t *packets = (facet_packet_t *)mesh->packets;
    for (uint32_t i = 0; i < mesh->counts[0] * PACKET; ++i) {
        const facet_t *facet = &facets->data[order[min_u32(i, facets->count - 1)].index];
        facet_packet_t *packet = &packets[i / PACKET];
        const dvec_t area = facet_area(facet);
        const dvec_t normal = dvec_normalize_or(area, dvec_zero());
        packet->area[i % PACKET] = i < facets->count ? (float)dvec_length(area) : 0;
        FOR_EACH_AXIS packet->normal[axis][i % PACKET] = (float)normal.at[axis];
        for (int corner = 0; corner < DIM; ++corner) {
            const vec_t position = vec_sub(facet->corners[corner], mesh->centroid);
            FOR_EACH_AXIS packet->corners[corner][axis][i % PACKET] = vec_at(position, axis);
            mesh->radius = max_float(mesh->radius, vec_length(position));
        }
    }
}

static void mark_small_packets(buoyancy_mesh_t *mesh, const facets_t *facets, const keyed_t *order) {
    bool *is_small = (bool *)mesh->is_small;
    for (uint32_t i = 0; i < facets->count; ++i) {
        const aabb_t bounds = facet_bounds(&facets->data[order[i].index]);
        is_small[i / PACKET] =
            (i % PACKET == 0 || is_small[i / PACKET]) &&
            vec_largest(vec_sub(bounds.high, bounds.low)) <= SMALL_FACET_FRACTION * mesh->thickness;
    }
}

// ---- The BVH

static vec_t lane_of(const float parts[DIM][PACKET], uint32_t lane) {
    float components[DIM];
    FOR_EACH_AXIS components[axis] = parts[axis][lane];
    return vec_load(components);
}

typedef struct branch {
    aabb_t bounds;
    float summary[SUMMARY_SIZE];
} branch_t;

static branch_t sum_packet(const buoyancy_mesh_tools_t *tools, const facet_packet_t *packet) {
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
static branch_t fill_item(const buoyancy_mesh_tools_t *tools, const buoyancy_mesh_t *mesh, uint32_t level,
                          uint32_t item) {
    if (!level) return sum_packet(tools, &mesh->packets[item]);
    ASSERT(level <= mesh->top && item < mesh->counts[level]);
    buoyancy_node_t *node = (buoyancy_node_t *)&mesh->nodes[level][item];
    branch_t sum = {.bounds = aabb_empty()};
    branch_t child = sum;
    for (uint32_t lane = 0; lane < PACKET; ++lane) {
        const uint32_t index = PACKET * item + lane;
        child = index < mesh->counts[level - 1] ? fill_item(tools, mesh, level - 1, index)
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

static void fill_tree(const buoyancy_mesh_tools_t *tools, buoyancy_mesh_t *mesh) {
    branch_t whole = {.bounds = {vec_splat(0), vec_splat(0)}};
    for (uint32_t item = 0; item < mesh->counts[mesh->top]; ++item) {
        const branch_t branch = fill_item(tools, mesh, mesh->top, item);
        add_branch(&whole, &branch);
    }
    mesh->bounds = whole.bounds;
    memcpy(mesh->wetted_area, &whole.summary[SUMMARY_WETTED_AREA], sizeof mesh->wetted_area);
}

static buoyancy_mesh_t *allocate(heap_t *heap, uint32_t facet_count) {
    buoyancy_mesh_t layout = {.counts = {divide_up(facet_count, PACKET)}};
    const size_t header_size = round_up(sizeof layout, CACHE_LINE);
    layout.size = header_size + layout.counts[0] * (sizeof(facet_packet_t) + sizeof(bool));
    while (layout.counts[layout.top] > (layout.top ? 1U : MAX_PACKETS_WITHOUT_TREE)) {
        ASSERT(layout.top + 1 < MAX_BUOYANCY_MESH_LEVELS);
        layout.counts[layout.top + 1] = divide_up(layout.counts[layout.top], PACKET);
        layout.size += layout.counts[++layout.top] * sizeof(buoyancy_node_t);
    }
    buoyancy_mesh_t *mesh = heap_allocate(heap, layout.size);
    if (!mesh) return NULL;
    *mesh = layout;
    char *cursor = (char *)mesh + header_size;
    mesh->packets = take_array(&cursor, layout.counts[0], sizeof(facet_packet_t));
    for (uint32_t level = 1; level <= layout.top; ++level)
        mesh->nodes[level] = take_array(&cursor, layout.counts[level], sizeof(buoyancy_node_t));
    mesh->is_small = (const bool *)cursor;
    return mesh;
}

// Returns 2 DIM volume / area, which is a cube's side and a sphere's diameter, and which finds the thickness
// of thin walls. It is at most the least side of the bounds.
static float find_thickness(const solid_measures_t *measures) {
    const float from_area = (float)(2 * DIM * measures->volume / max_double(measures->area, (double)TINY));
    return min_float(from_area, vec_smallest(vec_sub(measures->bounds.high, measures->bounds.low)));
}

static buoyancy_mesh_t *lay_out(const buoyancy_mesh_tools_t *tools, const facets_t *facets, keyed_t *order) {
    buoyancy_mesh_t *mesh = allocate(tools->heap, facets->count);
    if (!mesh) return NULL;
    const solid_measures_t measures = facets_measure(facets->data, facets->count);
    mesh->centroid = measures.centroid;
    mesh->volume = max_float((float)measures.volume, 0);
    mesh->thickness = find_thickness(&measures);
    for (uint32_t i = 0; i < facets->count; ++i)
        order[i].index = i;
    sort_spatially(facets->data, order, facets->count);
    fill_packets(mesh, facets, order);
    mark_small_packets(mesh, facets, order);
    fill_tree(tools, mesh);
    return mesh;
}

buoyancy_mesh_t *buoyancy_mesh_build(const buoyancy_mesh_tools_t *tools, const part_t *parts, uint32_t count,
                                     uint32_t subdivisions) {
    facets_t facets = {0};
    ARRAY(keyed_t) order = {0};
    const bool allocated =
        make_facets(tools, parts, count, subdivisions, &facets) && RESERVE(tools->heap, order, facets.count);
    buoyancy_mesh_t *mesh = allocated ? lay_out(tools, &facets, order.data) : NULL;
    RELEASE(tools->heap, facets);
    RELEASE(tools->heap, order);
    return mesh;
}
