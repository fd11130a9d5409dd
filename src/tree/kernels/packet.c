// Packet traversal. Coherent rays, such as a camera's, descend a tree together. A beam that bounds them culls
// a node's children, and the survivors are tested against the rays themselves, in lanes.
#include "tree/kernels/ray_stream.h"

// The origins and translations of a packet's rays differ by no more than this fraction of their length.
#define MAX_PACKET_SPREAD 0.125F

// Leaf hits are reported once there are this many, since real hits among them may shorten the rays.
enum { LEAVES_BEFORE_REPORT = 32 };

typedef struct beam {
    wvec_t leading, trailing; // the foremost origin and the hindmost
    wvec_t min_inverse, max_inverse;
    int near_corner[DIM];
} beam_t;

FORCE_INLINE float packet_min(const float *values, float sign) {
    lane_t least = lane_times(lane_load(values), sign);
    EACH(part, PARTS - 1)
    least = lane_min(least, lane_times(lane_load(&values[(size_t)(part + 1) * LANES]), sign));
    float lanes[LANES];
    lane_store(lanes, lane_reduce_min(least));
    return lanes[0];
}

FORCE_INLINE float packet_max(const float *values, float sign) {
    return -packet_min(values, -sign);
}

// Bounds a packet's rays by intervals. Returns false if the rays differ in sign on an axis, or spread too
// far.
FORCE_INLINE bool make_beam(const tracer_t *tracer, uint32_t first, beam_t *beam) {
    float length = 0;
    float width = 0;
    EACH(axis, DIM) {
        const float *inverses = &tracer->inverses[axis][first];
        const float sign = copysignf(1, inverses[0]);
        const float min_inverse = packet_min(inverses, sign);
        if (min_inverse < 0) return false;
        const float max_inverse = packet_max(inverses, sign);
        const float leading =
            packet_max(sign > 0 ? &tracer->above[axis][first] : &tracer->below[axis][first], sign);
        const float trailing =
            packet_min(sign > 0 ? &tracer->below[axis][first] : &tracer->above[axis][first], sign);
        length = max_float(length, 1 / min_inverse);
        width = max_float(width, leading - trailing + (1 / min_inverse - 1 / max_inverse));
        beam->leading.at[axis] = lane_splat(sign * leading);
        beam->trailing.at[axis] = lane_splat(sign * trailing);
        beam->min_inverse.at[axis] = lane_splat(sign * min_inverse);
        beam->max_inverse.at[axis] = lane_splat(sign * max_inverse);
        beam->near_corner[axis] = sign < 0;
    }
    return width <= MAX_PACKET_SPREAD * length;
}

FORCE_INLINE uint32_t slots_in_beam(const tree_node_t *node, const beam_t *beam, float limit,
                                    uint32_t *nearest) {
    lane_t entries[PARTS];
    uint32_t slots = 0;
    EACH(part, PARTS) {
        lane_t enter = lane_zero();
        lane_t leave = lane_splat(limit);
        EACH(axis, DIM) {
            const lane_t front =
                lane_load(&node->bounds[beam->near_corner[axis]][axis][(size_t)part * LANES]);
            const lane_t back =
                lane_load(&node->bounds[1 - beam->near_corner[axis]][axis][(size_t)part * LANES]);
            enter = lane_max(enter,
                             lane_mul(lane_sub(front, beam->leading.at[axis]), beam->min_inverse.at[axis]));
            leave = lane_min(leave,
                             lane_mul(lane_sub(back, beam->trailing.at[axis]), beam->max_inverse.at[axis]));
        }
        const mask_t crossed = lane_at_most(enter, leave);
        slots |= mask_bits(crossed) << part * LANES;
        entries[part] = lane_select(crossed, enter, lane_splat(FLT_MAX));
    }
    *nearest = nearest_slot(entries);
    return slots;
}

// Returns a mask of the packet's rays that cross a child's box.
FORCE_INLINE uint32_t rays_through(const tracer_t *tracer, uint32_t first, const tree_node_t *node,
                                   uint32_t slot) {
    uint32_t rays = 0;
    EACH(part, PARTS) {
        const uint32_t at = first + (uint32_t)part * LANES;
        lane_t enter = lane_zero();
        lane_t leave = lane_load(&tracer->rays->limits[at]);
        EACH(axis, DIM) {
            clip_to_slab(
                lane_sub(lane_splat(node->bounds[0][axis][slot]), lane_load(&tracer->above[axis][at])),
                lane_sub(lane_splat(node->bounds[1][axis][slot]), lane_load(&tracer->below[axis][at])),
                lane_load(&tracer->inverses[axis][at]), &enter, &leave);
        }
        rays |= mask_bits(lane_at_most(enter, leave)) << part * LANES;
    }
    return rays;
}

// Lists a hit on a leaf for each ray in the mask `rays`, and returns how many there are.
FORCE_INLINE uint32_t add_leaf_hits(tracer_t *tracer, const uint32_t *members, uint32_t rays, uint32_t leaf) {
    leaf_hits_t *hits = &tracer->hits;
    const uint32_t at = hits->count;
    const uint32_t added = eight_pack(&hits->rays[at], members, rays);
    eight_fill(&hits->leaves[at], leaf);
    hits->count = at + added;
    if (at + added > RAY_STREAM_MAX_LEAF_HITS - PACKET_SIZE) tracer_report(tracer);
    return added;
}

static void traverse_packet(tracer_t *tracer, uint32_t first, const beam_t *beam) {
    const tree_node_t *nodes = tracer->rays->nodes[first];
    uint32_t members[PACKET_SIZE];
    EACH(i, PACKET_SIZE) members[i] = first + (uint32_t)i;
    uint32_t stack[TREE_MAX_HEIGHT * TREE_WIDTH];
    stack[0] = 0;
    float limit = packet_max(&tracer->rays->limits[first], 1);
    for (uint32_t depth = 1, unreported = 0; depth;) {
        const tree_node_t *node = &nodes[stack[--depth]];
        uint32_t nearest = 0;
        const uint32_t slots = slots_in_beam(node, beam, limit, &nearest);
        // The nearest child is visited last, and so ends on top of the stack.
        for (uint32_t rest = (slots & ~(1U << nearest)) | (slots & 1U << nearest) << TREE_WIDTH; rest;
             rest &= rest - 1) {
            const uint32_t slot = lowest_bit(rest) % TREE_WIDTH;
            const uint32_t rays = rays_through(tracer, first, node, slot);
            if (node->children[slot] & TREE_LEAF_BIT) {
                unreported += add_leaf_hits(tracer, members, rays, node->children[slot]);
            } else {
                stack[depth] = node->children[slot];
                depth += rays != 0;
            }
        }
        if (unreported < LEAVES_BEFORE_REPORT || !depth) continue;
        tracer_report(tracer);
        unreported = 0;
        limit = packet_max(&tracer->rays->limits[first], 1);
    }
}

bool trace_packet(tracer_t *tracer, uint32_t first) {
    ASSERT(first + PACKET_SIZE <= tracer->rays->count);
    const tree_node_t *const *nodes = &tracer->rays->nodes[first];
    bool share_a_tree = true;
    EACH(i, PACKET_SIZE - 1) share_a_tree &= nodes[i + 1] == nodes[0];
    beam_t beam;
    if (!share_a_tree || !make_beam(tracer, first, &beam)) return false;
    traverse_packet(tracer, first, &beam);
    return true;
}
