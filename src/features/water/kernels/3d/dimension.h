// What differs in the 3D kernels of buoyancy.
#pragma once

#include "math/wide.h"

// Returns the world's component `axis` of an angular vector in a body's axes.
FORCE_INLINE lane_t world_angular_component(const lane_t *angular, const wvec_t *world_axes, int axis) {
    return wvec_dot(world_axes[axis], wvec_from(angular));
}

// Returns the thickness of the layer of water that a small wetted patch of this area carries with it.
FORCE_INLINE lane_t patch_added_mass_length(lane_t area) {
    return lane_times(lane_sqrt(area), 0.25F);
}
