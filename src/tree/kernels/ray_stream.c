// Interleaved traversal. Incoherent rays advance in rounds, by one node each. No branch then depends on what
// a ray hits, and the processor overlaps their cache misses.
#include "tree/kernels/ray_stream.h"

// One ray's visit to one node, and the children that it hits there.
typedef struct visit {
    const tree_node_t *node;
    uint32_t *top; // the top of the ray's stack, where the node was
    uint32_t ray;
    uint32_t slots, leaf_slots, nearest;
} visit_t;

FORCE_INLINE void test_children(const tracer_t *tracer, const float *limits, visit_t *visit) {
    const tree_node_t *node = visit->node;
    const size_t ray = visit->ray;
    lane_t entries[PARTS];
    uint32_t slots = 0;
    EACH(part, PARTS) {
        lane_t enter = lane_zero();
        lane_t leave = lane_splat(limits[ray]);
        EACH(axis, DIM) {
            clip_to_slab(lane_sub(lane_load(&node->bounds[0][axis][(size_t)part * LANES]),
                                  lane_splat(tracer->above[axis][ray])),
                         lane_sub(lane_load(&node->bounds[1][axis][(size_t)part * LANES]),
                                  lane_splat(tracer->below[axis][ray])),
                         lane_splat(tracer->inverses[axis][ray]), &enter, &leave);
        }
        const mask_t is_used = lane_at_most(lane_load(&node->bounds[0][0][(size_t)part * LANES]),
                                            lane_load(&node->bounds[1][0][(size_t)part * LANES]));
        const mask_t crossed = mask_and(is_used, lane_at_most(enter, leave));
        slots |= mask_bits(crossed) << part * LANES;
        entries[part] = lane_select(crossed, enter, lane_splat(FLT_MAX));
    }
    visit->nearest = nearest_slot(entries);
    visit->slots = slots;
    visit->leaf_slots = slots & eight_top_bits(node->children);
}

FORCE_INLINE void list_leaves(tracer_t *tracer, const visit_t *visits, uint32_t count) {
    leaf_hits_t *hits = &tracer->hits;
    uint32_t found = hits->count;
    for (const visit_t *visit = visits; visit < visits + count; ++visit) {
        eight_fill(&hits->rays[found], visit->ray);
        found += eight_pack(&hits->leaves[found], visit->node->children, visit->leaf_slots);
        if (found <= RAY_STREAM_MAX_LEAF_HITS - TREE_WIDTH) continue;
        hits->count = found;
        tracer_report(tracer);
        found = 0;
    }
    hits->count = found;
}

// Pushes the child nodes that were hit: the nearest last, and the others in no order.
FORCE_INLINE void push_children(visit_t *visit) {
    const uint32_t *children = visit->node->children;
    const uint32_t slots = visit->slots ^ visit->leaf_slots;
    const uint32_t nearest = children[visit->nearest];
    const uint32_t has_nearest = slots >> visit->nearest & 1U;
    uint32_t *top = visit->top + eight_pack(visit->top, children, slots & ~(1U << visit->nearest));
    *top = nearest;
    visit->top = top + has_nearest - 1;
}

// A ray's stack starts at index 1. Index 0 holds the root, so that a finished ray can be read like any other.
typedef uint32_t ray_stack_t[1 + RAY_STACK_SIZE + TREE_WIDTH];

// Pops each ray's next node, drops the rays that have finished or overflowed, and returns how many remain.
FORCE_INLINE uint32_t next_round(tree_rays_t *rays, ray_stack_t *stacks, visit_t *visits, uint32_t count) {
    visit_t *kept = visits;
    for (const visit_t *visit = visits; visit < visits + count; ++visit) {
        const uint32_t ray = visit->ray;
        uint32_t *top = visit->top;
        const ptrdiff_t depth = top - stacks[ray];
        if (depth > RAY_STACK_SIZE) {
            rays->lost |= UINT64_C(1) << ray;
            continue;
        }
        const tree_node_t *node = &rays->nodes[ray][*top];
        prefetch_item(node, 0, sizeof *node);
        kept->node = node;
        kept->top = top;
        kept->ray = ray;
        kept += depth > 0;
    }
    return (uint32_t)(kept - visits);
}

// Each phase of a round has its own loop. In a single loop, every load would wait for the address of the
// previous ray's store.
static void traverse_interleaved(tracer_t *tracer, uint64_t chosen) {
    ray_stack_t stacks[RAY_STREAM_SIZE];
    visit_t visits[RAY_STREAM_SIZE];
    uint32_t count = 0;
    for (; chosen; chosen &= chosen - 1) {
        const uint32_t ray = lowest_bit(chosen);
        stacks[ray][0] = 0;
        visits[count++] = (visit_t){.node = tracer->rays->nodes[ray], .top = &stacks[ray][1], .ray = ray};
    }
    const float *limits = tracer->rays->limits;
    while (count) {
        for (visit_t *visit = visits; visit < visits + count; ++visit)
            test_children(tracer, limits, visit);
        list_leaves(tracer, visits, count);
        for (visit_t *visit = visits; visit < visits + count; ++visit)
            push_children(visit);
        count = next_round(tracer->rays, stacks, visits, count);
        if (tracer->hits.count > count / 4) tracer_report(tracer);
    }
}

// Prepares LANES rays, from `first`, for the slab test.
FORCE_INLINE void prepare_rays(tracer_t *tracer, uint32_t first) {
    const char *rays[LANES];
    EACH(i, LANES)
    rays[i] = (const char *)&tracer->rays->rays[min_u32(first + (uint32_t)i, tracer->rays->count - 1)];
    wvec_t origin;
    wvec_t translation;
    lane_gather(rays, offsetof(tree_ray_t, origin), origin.at, DIM);
    lane_gather(rays, offsetof(tree_ray_t, translation), translation.at, DIM);
    lane_t length = lane_zero();
    EACH(axis, DIM) length = lane_max(length, lane_abs(translation.at[axis]));
    EACH(axis, DIM) {
        const lane_t rounding = lane_times(lane_add(lane_abs(origin.at[axis]), length), 4 * FLT_EPSILON);
        const lane_t inverse =
            lane_div(lane_splat(1), lane_max(lane_abs(translation.at[axis]), lane_splat(1e-25F)));
        lane_store(&tracer->above[axis][first], lane_add(origin.at[axis], rounding));
        lane_store(&tracer->below[axis][first], lane_sub(origin.at[axis], rounding));
        lane_store(&tracer->inverses[axis][first],
                   lane_select(lane_less(translation.at[axis], lane_zero()), lane_neg(inverse), inverse));
    }
}

void PATH_SYMBOL(tree_trace)(tree_rays_t *rays, leaf_hits_fn *test_leaves, void *context) {
    ASSERT(rays->count <= RAY_STREAM_SIZE);
    tracer_t tracer;
    tracer.rays = rays;
    tracer.test_leaves = test_leaves;
    tracer.context = context;
    tracer.hits.count = 0;
    for (uint32_t first = 0; first < rays->count; first += LANES)
        prepare_rays(&tracer, first);
    uint64_t incoherent = 0;
    for (uint32_t first = 0; first < rays->count; first += PACKET_SIZE) {
        const uint32_t size = min_u32(rays->count - first, PACKET_SIZE);
        if (size < PACKET_SIZE || !trace_packet(&tracer, first))
            incoherent |= ((UINT64_C(1) << size) - 1) << first;
    }
    traverse_interleaved(&tracer, incoherent);
    if (tracer.hits.count) tracer_report(&tracer);
}
