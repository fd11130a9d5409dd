// What each dimension's friction is given.
#pragma once

#include "solver/kernels/common.h"

// What every row of a contact uses.
typedef struct contact_frame {
    wvec_t normal;
    inverse_masses_t masses;
} contact_frame_t;

// Friction acts once for a whole manifold, at the middle of the points that bear on it.
typedef struct friction_setup {
    wvec_t arm_a, arm_b;
    wvec_t surface_velocity; // from surface velocities
    wmass_t mass_a, mass_b;
    lane_t impulses[FRICTION_SIZE]; // the last step's
} friction_setup_t;
