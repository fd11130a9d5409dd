// How light looks on a surface, on water and in the sky.
#pragma once

#include "tools/trace/paint.h"

// Towards the sun.
#define SUN ((vec_t){-0.6F, 0.64F, 0.48F})

// A surface point that a ray has reached.
typedef struct spot {
    point_t point;
    vec_t normal;
    vec_t view;     // the ray's direction
    float openness; // the share of the sky's light that reaches it
    bool is_shadowed;
} spot_t;

rgb_t light_sky(const trace_options_t *options, vec_t direction);
rgb_t light_surface(const trace_options_t *options, const paint_t *paint, const spot_t *spot);

// A trigger, as tinted glass over what is behind it.
rgb_t light_glass(const trace_options_t *options, const paint_t *paint, const spot_t *spot, rgb_t behind);

// Returns the colour that is seen through this many metres of water.
rgb_t light_through_water(const trace_options_t *options, rgb_t behind, float length, bool is_shadowed);

// The water's surface shows some of what it mirrors, over what is under it.
rgb_t light_ripple(const spot_t *spot, rgb_t under, rgb_t mirrored);

// Haze, which hides the end of the rays. `share` is of their length.
rgb_t light_haze(const trace_options_t *options, rgb_t color, vec_t direction, float share);
