// A hull's *sole* is a face together with those round it that are nearly in its plane, as on the base of a
// model that was smoothed or scanned. They touch as one. A single small face would let the rest sink unseen
// until the next comparison, and pushing that out would keep the body rocking for ever.
#pragma once

#include "collide/pair.h"

// How steeply a sole may rise from its face: by about the turn that a pair may make between comparisons.
static inline float sole_slope(const hull_t *hull, float slack) {
    return min_float(10 * slack / hull->outer_radius, STEEP_SLOPE / 2);
}

// A ball's sole would be twice its slope times its radius across. One that is not several times that belongs
// to a round form, which rolls better on single faces.
static inline bool is_wide_for_sole(const hull_t *hull, float slope, float width) {
    return width > 8 * slope * hull->outer_radius;
}
