// The inputs of contact friction, which each dimension's friction.h solves.
#pragma once

#include "solver/kernels/common.h"

// What all the rows of a contact share.
typedef struct contact_frame {
    wvec_t normal;
    inverse_masses_t masses;
} contact_frame_t;

// Friction acts once for a whole manifold, at the middle of the points that bear on it.
typedef struct friction_setup {
    wvec_t arm_a, arm_b;
    wvec_t surface_velocity; // of b's surface relative to a's, as on a conveyor belt
    wmass_t mass_a, mass_b;
    lane_t impulses[FRICTION_SIZE]; // the last step's
} friction_setup_t;
