// Face clusters. A hull's face cluster is a face together with the nearly coplanar faces round it, as on the
// base of a smoothed or scanned model. A cluster collides as one face. With a single small face, the rest
// would sink in unseen until the next narrow-phase update, and pushing them out would keep the body rocking
// for ever.
#pragma once

#include "collide/pair.h"

// Returns how steeply a cluster may rise from its face: by about the angle through which a pair may rotate
// between narrow-phase updates.
static inline float cluster_slope(const hull_t *hull, float slack) {
    return min_float(10 * slack / hull->outer_radius, STEEP_SLOPE / 2);
}

// Whether a cluster is wide enough to use. A sphere's cluster would be 2 * slope * radius across. A cluster
// that is not several times that belongs to a round hull, which rolls better on single faces.
static inline bool is_wide_cluster(const hull_t *hull, float slope, float width) {
    return width > 8 * slope * hull->outer_radius;
}
