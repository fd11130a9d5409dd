// Measuring the wet part of one body, with its facets or its float points across the lanes.
#pragma once

#include "features/water/kernels/wet_sums.h"

// Where a body is in the water.
typedef struct sounding {
    const buoyant_body_t *buoyant_body;
    plane_t plane; // the surface as the whole body feels it
    vec_t up;      // in the body's axes

    // Null if that plane will do for every part of it.
    const sea_t *curved;
    pose_t center;
    double time;
} sounding_t;

#define survey_body PATH_SYMBOL(survey_body)
#define summarize_packet PATH_SYMBOL(summarize_packet)

// Sets all of `wetting` that says how the body lies.
void survey_body(const sounding_t *sounding, submerged_moments_t *wetting);
summarize_fn summarize_packet;
