// Integrating the submerged volume of one body, with its facets or its float points across the lanes.
#pragma once

#include "features/water/kernels/wet_sums.h"

// A body's pose relative to the water.
typedef struct submersion_query {
    const buoyant_body_t *buoyant_body;
    depth_plane_t plane; // the surface, averaged over the whole body
    vec_t up;            // in the body's axes

    // The sea is null if `plane` will do for every part of the body, and the pose and the time are then not
    // used.
    const sea_t *curved_sea;
    pose_t center;
    double time;
} submersion_query_t;

#define integrate_submerged_volume PATH_SYMBOL(integrate_submerged_volume)
#define summarize_packet PATH_SYMBOL(summarize_packet)

// Measures the body, and sets all of `submerged` but `added_mass` and `was_near`.
void integrate_submerged_volume(const submersion_query_t *query, submerged_moments_t *submerged);
summarize_fn summarize_packet;
