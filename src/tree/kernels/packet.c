// Rays that keep close together, as a camera's do, go down a tree as one. A beam round them picks out a
// node's children, which are then tested against the rays themselves, in lanes.
#include "tree/kernels/ray_stream.h"

// Their starts and their displacements differ by no more than this share of their length.
#define WIDEST_PACKET 0.125F

// After this many leaves, the hits among them may well shorten the search.
enum { LEAVES_BEFORE_REPORT = 32 };

typedef struct beam {
    wvec_t leading, trailing; // the foremost start and the hindmost
    wvec_t least_pace, most_pace;
    int facing[DIM];
} beam_t;

FORCE_INLINE float least_of(const float *values, float sign) {
    lane_t least = lane_times(lane_load(values), sign);
    EACH(part, PARTS - 1)
    least = lane_min(least, lane_times(lane_load(&values[(size_t)(part + 1) * LANES]), sign));
    float lanes[LANES];
    lane_store(lanes, lane_least(least));
    return lanes[0];
}

FORCE_INLINE float most_of(const float *values, float sign) {
    return -least_of(values, -sign);
}

FORCE_INLINE bool make_beam(const tracer_t *tracer, uint32_t first, beam_t *beam) {
    float length = 0;
    float width = 0;
    EACH(axis, DIM) {
        const float *paces = &tracer->paces[axis][first];
        const float sign = copysignf(1, paces[0]);
        const float least_pace = least_of(paces, sign);
        if (least_pace < 0) return false;
        const float most_pace = most_of(paces, sign);
        const float leading =
            most_of(sign > 0 ? &tracer->above[axis][first] : &tracer->below[axis][first], sign);
        const float trailing =
            least_of(sign > 0 ? &tracer->below[axis][first] : &tracer->above[axis][first], sign);
        length = max_float(length, 1 / least_pace);
        width = max_float(width, leading - trailing + (1 / least_pace - 1 / most_pace));
        beam->leading.at[axis] = lane_splat(sign * leading);
        beam->trailing.at[axis] = lane_splat(sign * trailing);
        beam->least_pace.at[axis] = lane_splat(sign * least_pace);
        beam->most_pace.at[axis] = lane_splat(sign * most_pace);
        beam->facing[axis] = sign < 0;
    }
    return width <= WIDEST_PACKET * length;
}

FORCE_INLINE uint32_t slots_in_beam(const tree_node_t *node, const beam_t *beam, float limit,
                                    uint32_t *nearest) {
    lane_t entries[PARTS];
    uint32_t slots = 0;
    EACH(part, PARTS) {
        lane_t enter = lane_zero();
        lane_t leave = lane_splat(limit);
        EACH(axis, DIM) {
            const lane_t front = lane_load(&node->bounds[beam->facing[axis]][axis][(size_t)part * LANES]);
            const lane_t back = lane_load(&node->bounds[1 - beam->facing[axis]][axis][(size_t)part * LANES]);
            enter =
                lane_max(enter, lane_mul(lane_sub(front, beam->leading.at[axis]), beam->least_pace.at[axis]));
            leave =
                lane_min(leave, lane_mul(lane_sub(back, beam->trailing.at[axis]), beam->most_pace.at[axis]));
        }
        const mask_t crossed = lane_at_most(enter, leave);
        slots |= mask_bits(crossed) << part * LANES;
        entries[part] = lane_select(crossed, enter, lane_splat(FLT_MAX));
    }
    *nearest = nearest_slot(entries);
    return slots;
}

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
                lane_load(&tracer->paces[axis][at]), &enter, &leave);
        }
        rays |= mask_bits(lane_at_most(enter, leave)) << part * LANES;
    }
    return rays;
}

// Returns how many rays meet it.
FORCE_INLINE uint32_t meet_leaf(tracer_t *tracer, const uint32_t *members, uint32_t rays, uint32_t leaf) {
    leaf_hits_t *meetings = &tracer->meetings;
    const uint32_t at = meetings->count;
    const uint32_t added = eight_pack(&meetings->rays[at], members, rays);
    eight_fill(&meetings->leaves[at], leaf);
    meetings->count = at + added;
    if (at + added > RAY_STREAM_MAX_LEAF_HITS - PACKET_SIZE) tracer_report(tracer);
    return added;
}

static void follow_beam(tracer_t *tracer, uint32_t first, const beam_t *beam) {
    const tree_node_t *nodes = tracer->rays->nodes[first];
    uint32_t members[PACKET_SIZE];
    EACH(i, PACKET_SIZE) members[i] = first + (uint32_t)i;
    uint32_t stack[TREE_MAX_HEIGHT * TREE_WIDTH];
    stack[0] = 0;
    float limit = most_of(&tracer->rays->limits[first], 1);
    for (uint32_t depth = 1, unreported = 0; depth;) {
        const tree_node_t *node = &nodes[stack[--depth]];
        uint32_t nearest = 0;
        const uint32_t slots = slots_in_beam(node, beam, limit, &nearest);
        // The nearest comes last, and so goes on top of the stack.
        for (uint32_t rest = (slots & ~(1U << nearest)) | (slots & 1U << nearest) << TREE_WIDTH; rest;
             rest &= rest - 1) {
            const uint32_t slot = lowest_bit(rest) % TREE_WIDTH;
            const uint32_t rays = rays_through(tracer, first, node, slot);
            if (node->children[slot] & TREE_LEAF_BIT) {
                unreported += meet_leaf(tracer, members, rays, node->children[slot]);
            } else {
                stack[depth] = node->children[slot];
                depth += rays != 0;
            }
        }
        if (unreported < LEAVES_BEFORE_REPORT || !depth) continue;
        tracer_report(tracer);
        unreported = 0;
        limit = most_of(&tracer->rays->limits[first], 1);
    }
}

bool trace_packet(tracer_t *tracer, uint32_t first) {
    const tree_node_t *const *nodes = &tracer->rays->nodes[first];
    bool share_a_tree = true;
    EACH(i, PACKET_SIZE - 1) share_a_tree &= nodes[i + 1] == nodes[0];
    beam_t beam;
    if (!share_a_tree || !make_beam(tracer, first, &beam)) return false;
    follow_beam(tracer, first, &beam);
    return true;
}
