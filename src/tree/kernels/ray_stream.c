// Rays that have nothing in common take turns, a node each. No branch then depends on what a ray meets, and
// the processor overlaps their loads.
#include "tree/kernels/ray_stream.h"

// What a ray finds in the node that it opens.
typedef struct turn {
    const tree_node_t *node;
    uint32_t *top; // of its stack, where that node was
    uint32_t ray;
    uint32_t slots, leaf_slots, nearest;
} turn_t;

FORCE_INLINE void cross(const tracer_t *tracer, const float *limits, turn_t *turn) {
    const tree_node_t *node = turn->node;
    const size_t ray = turn->ray;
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
                         lane_splat(tracer->paces[axis][ray]), &enter, &leave);
        }
        const mask_t is_used = lane_at_most(lane_load(&node->bounds[0][0][(size_t)part * LANES]),
                                            lane_load(&node->bounds[1][0][(size_t)part * LANES]));
        const mask_t crossed = mask_and(is_used, lane_at_most(enter, leave));
        slots |= mask_bits(crossed) << part * LANES;
        entries[part] = lane_select(crossed, enter, lane_splat(FLT_MAX));
    }
    turn->nearest = nearest_slot(entries);
    turn->slots = slots;
    turn->leaf_slots = slots & eight_top_bits(node->children);
}

FORCE_INLINE void list_leaves(tracer_t *tracer, const turn_t *turns, uint32_t count) {
    leaf_hits_t *meetings = &tracer->meetings;
    uint32_t found = meetings->count;
    for (const turn_t *turn = turns; turn < turns + count; ++turn) {
        eight_fill(&meetings->rays[found], turn->ray);
        found += eight_pack(&meetings->leaves[found], turn->node->children, turn->leaf_slots);
        if (found <= RAY_STREAM_MAX_LEAF_HITS - TREE_WIDTH) continue;
        meetings->count = found;
        tracer_report(tracer);
        found = 0;
    }
    meetings->count = found;
}

// The nearest child goes on the stack last, and the others in no order.
FORCE_INLINE void stack_nodes(turn_t *turn) {
    const uint32_t *children = turn->node->children;
    const uint32_t slots = turn->slots ^ turn->leaf_slots;
    const uint32_t nearest = children[turn->nearest];
    const uint32_t has_nearest = slots >> turn->nearest & 1U;
    uint32_t *top = turn->top + eight_pack(turn->top, children, slots & ~(1U << turn->nearest));
    *top = nearest;
    turn->top = top + has_nearest - 1;
}

// A stack starts at place 1, above a root that lets a ray that has finished be read like any other.
typedef uint32_t ray_stack_t[1 + RAY_STACK_SIZE + TREE_WIDTH];

// Keeps the rays that have more to open, and returns how many.
FORCE_INLINE uint32_t next_round(tree_rays_t *rays, ray_stack_t *stacks, turn_t *turns, uint32_t count) {
    turn_t *kept = turns;
    for (const turn_t *turn = turns; turn < turns + count; ++turn) {
        const uint32_t ray = turn->ray;
        uint32_t *top = turn->top;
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
    return (uint32_t)(kept - turns);
}

// Each part of a round has a loop of its own. In one loop, every load would wait to learn where the ray
// before had stored.
static void take_turns(tracer_t *tracer, uint64_t chosen) {
    ray_stack_t stacks[RAY_STREAM_SIZE];
    turn_t turns[RAY_STREAM_SIZE];
    uint32_t count = 0;
    for (; chosen; chosen &= chosen - 1) {
        const uint32_t ray = lowest_bit(chosen);
        stacks[ray][0] = 0;
        turns[count++] = (turn_t){.node = tracer->rays->nodes[ray], .top = &stacks[ray][1], .ray = ray};
    }
    const float *limits = tracer->rays->limits;
    while (count) {
        for (turn_t *turn = turns; turn < turns + count; ++turn)
            cross(tracer, limits, turn);
        list_leaves(tracer, turns, count);
        for (turn_t *turn = turns; turn < turns + count; ++turn)
            stack_nodes(turn);
        count = next_round(tracer->rays, stacks, turns, count);
        if (tracer->meetings.count > count / 4) tracer_report(tracer);
    }
}

FORCE_INLINE void aim_lanes(tracer_t *tracer, uint32_t first) {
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
        const lane_t pace =
            lane_div(lane_splat(1), lane_max(lane_abs(translation.at[axis]), lane_splat(1e-25F)));
        lane_store(&tracer->above[axis][first], lane_add(origin.at[axis], rounding));
        lane_store(&tracer->below[axis][first], lane_sub(origin.at[axis], rounding));
        lane_store(&tracer->paces[axis][first],
                   lane_select(lane_less(translation.at[axis], lane_zero()), lane_neg(pace), pace));
    }
}

void PATH_SYMBOL(tree_trace)(tree_rays_t *rays, tree_met_fn *met, void *context) {
    tracer_t tracer;
    tracer.rays = rays;
    tracer.met = met;
    tracer.context = context;
    tracer.meetings.count = 0;
    for (uint32_t first = 0; first < rays->count; first += LANES)
        aim_lanes(&tracer, first);
    uint64_t loners = 0;
    for (uint32_t first = 0; first < rays->count; first += PACKET_SIZE) {
        const uint32_t size = min_u32(rays->count - first, PACKET_SIZE);
        if (size < PACKET_SIZE || !trace_packet(&tracer, first))
            loners |= ((UINT64_C(1) << size) - 1) << first;
    }
    take_turns(&tracer, loners);
    if (tracer.meetings.count) tracer_report(&tracer);
}
