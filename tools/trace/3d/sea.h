// Where a ray goes through water, found from the heights of its surface.
#pragma once

#include "math/math.h"

// One water, as the ray tracer needs it.
typedef struct sea {
    const ed3_world *world;
    ed3_water water;
    pose_t pose;
    aabb_t bounds;    // in its frame, up to the highest crest
    float wavelength; // of its tallest wave
} sea_t;

sea_t sea_read(const ed3_world *world, ed3_water water);

typedef struct dive {
    float start, length;   // of the part of the ray that is in the water, in metres
    bool is_through_waves; // and not through a side, or from within
} dive_t;

// Whether a ray enters the water within `reach`. Its direction has unit length.
bool sea_find_dive(const sea_t *sea, point_t origin, vec_t direction, float reach, dive_t *dive);
