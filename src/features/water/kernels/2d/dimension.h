// What differs in the 2D kernels of buoyancy.
#pragma once

#include "math/wide.h"

// Returns the world's component `axis` of an angular vector in a body's axes. In the plane the two are the
// same.
FORCE_INLINE lane_t world_angular_component(const lane_t *angular, const wvec_t *world_axes, int axis) {
    (void)world_axes;
    return angular[axis];
}

// Returns the thickness of the layer of water that a small wetted patch of this area carries with it.
FORCE_INLINE lane_t patch_added_mass_length(lane_t area) {
    return lane_times(area, 0.45F);
}
