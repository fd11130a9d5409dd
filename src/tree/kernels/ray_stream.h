// The state shared by the two ways of tracing a ray stream: packets for coherent rays, and interleaved
// traversal for the rest.
#pragma once

#include "math/eights.h"
#include "math/wide.h"
#include "tree/ray_stream.h"

enum { PACKET_SIZE = 8, PARTS = 8 / LANES, RAY_STACK_SIZE = 40 };

typedef struct tracer {
    tree_rays_t *rays;
    leaf_hits_fn *test_leaves;
    void *context;
    // By axis and ray: the origin, rounded up and down by more than the error in the fractions, and the
    // inverse of the translation.
    float above[DIM][RAY_STREAM_SIZE], below[DIM][RAY_STREAM_SIZE], inverses[DIM][RAY_STREAM_SIZE];
    leaf_hits_t hits;
} tracer_t;

FORCE_INLINE void tracer_report(tracer_t *tracer) {
    ASSERT(tracer->hits.count <= RAY_STREAM_MAX_LEAF_HITS);
    tracer->test_leaves(tracer->context, &tracer->hits);
    tracer->hits.count = 0;
}

// One axis of the slab test: narrows the interval of fractions over which a ray is inside a box.
FORCE_INLINE void clip_to_slab(lane_t to_low, lane_t to_high, lane_t inverse, lane_t *enter, lane_t *leave) {
    const lane_t at_low = lane_mul(to_low, inverse);
    const lane_t at_high = lane_mul(to_high, inverse);
    *enter = lane_max(*enter, lane_min(at_low, at_high));
    *leave = lane_min(*leave, lane_max(at_low, at_high));
}

// Returns the slot with the least of eight entry fractions. A slot that was missed has FLT_MAX.
FORCE_INLINE uint32_t nearest_slot(const lane_t *entries) {
    lane_t least = entries[0];
    EACH(part, PARTS - 1) least = lane_min(least, entries[part + 1]);
    least = lane_reduce_min(least);
    uint32_t ties = 0;
    EACH(part, PARTS) ties |= mask_bits(lane_at_most(entries[part], least)) << part * LANES;
    return lowest_bit(ties);
}

// Traces the PACKET_SIZE rays from `first` as a packet, if they are coherent enough, and returns whether it
// did.
#define trace_packet PATH_SYMBOL(trace_packet)
bool trace_packet(tracer_t *tracer, uint32_t first);
