// What the two ways of tracing a bundle share.
#pragma once

#include "math/eights.h"
#include "math/wide.h"
#include "tree/ray_stream.h"

enum { PACKET_SIZE = 8, PARTS = 8 / LANES, RAY_STACK_SIZE = 40 };

typedef struct tracer {
    tree_rays_t *rays;
    tree_met_fn *met;
    void *context;
    // By axis and ray: its origin, rounded up and down by more than the fractions can be wrong, and its
    // fraction per metre.
    float above[DIM][RAY_STREAM_SIZE], below[DIM][RAY_STREAM_SIZE], paces[DIM][RAY_STREAM_SIZE];
    leaf_hits_t meetings;
} tracer_t;

FORCE_INLINE void tracer_report(tracer_t *tracer) {
    tracer->met(tracer->context, &tracer->meetings);
    tracer->meetings.count = 0;
}

// Narrows the fractions between which a ray is in a box to those of one more axis.
FORCE_INLINE void clip_to_slab(lane_t to_low, lane_t to_high, lane_t pace, lane_t *enter, lane_t *leave) {
    const lane_t at_low = lane_mul(to_low, pace);
    const lane_t at_high = lane_mul(to_high, pace);
    *enter = lane_max(*enter, lane_min(at_low, at_high));
    *leave = lane_min(*leave, lane_max(at_low, at_high));
}

// Of eight entries, some of which are FLT_MAX.
FORCE_INLINE uint32_t nearest_slot(const lane_t *entries) {
    lane_t least = entries[0];
    EACH(part, PARTS - 1) least = lane_min(least, entries[part + 1]);
    least = lane_least(least);
    uint32_t ties = 0;
    EACH(part, PARTS) ties |= mask_bits(lane_at_most(entries[part], least)) << part * LANES;
    return lowest_bit(ties);
}

// Traces the PACKET_SIZE rays from `first` on, if they keep close together, and returns whether it did.
#define trace_packet PATH_SYMBOL(trace_packet)
bool trace_packet(tracer_t *tracer, uint32_t first);
