// The surface of a sum of Gerstner waves, and the water's motion under it, at one position in each lane.
#pragma once

#include "features/water/kernels.h"
#include "solver/kernels/block.h"

enum { COVARIANCE_SIZE = TRIANGLE(HORIZONTAL_DIM) };

// A horizontal vector.
typedef struct whorizontal {
    lane_t at[HORIZONTAL_DIM];
} whorizontal_t;

DEFINE_PARTWISE(whorizontal, HORIZONTAL_DIM)

FORCE_INLINE wvec_t wvec_from_horizontal(whorizontal_t horizontal, lane_t up) {
    wvec_t result;
    EACH(i, HORIZONTAL_DIM) result.at[2 * (size_t)i] = horizontal.at[i];
    result.at[UP] = up;
    return result;
}

FORCE_INLINE whorizontal_t wvec_horizontal(wvec_t v) {
    whorizontal_t result;
    EACH(i, HORIZONTAL_DIM) result.at[i] = v.at[2 * (size_t)i];
    return result;
}

// The waves at each lane's position.
typedef struct wave_lanes {
    const waves_t *waves;
    lane_t phases[ED_MAX_WAVES], amplitudes[ED_MAX_WAVES];
    lane_t sines[ED_MAX_WAVES], cosines[ED_MAX_WAVES]; // times the amplitude, once the surface is found
} wave_lanes_t;

typedef struct wsurface {
    lane_t elevation;
    whorizontal_t slope;
    whorizontal_t move; // the horizontal displacement of the still point that is there
} wsurface_t;

// The motion of the surface, and of the water under it.
typedef struct wwater_motion {
    lane_t rise; // the surface's upward speed above a fixed position
    whorizontal_t slope_rate;
    wvec_t velocity, acceleration;
    wangular_t spin;
    wvec_t push; // what the waves' pressure adds to gravity's, as an acceleration
} wwater_motion_t;

#define waves_at_positions PATH_SYMBOL(waves_at_positions)
#define waves_average_over_patch PATH_SYMBOL(waves_average_over_patch)
#define surface_from_still PATH_SYMBOL(surface_from_still)
#define surface_above PATH_SYMBOL(surface_above)
#define surface_motion PATH_SYMBOL(surface_motion)

// Sets the phases and the amplitudes.
void waves_at_positions(wave_lanes_t *lanes, const waves_t *waves, const point_t *const *positions,
                        double time);

// Scales each wave to its mean over a patch that has this horizontal covariance.
void waves_average_over_patch(wave_lanes_t *lanes, const lane_t *covariance);

// Returns the surface at the point to which the waves move each position.
wsurface_t surface_from_still(wave_lanes_t *lanes);

// Returns the surface straight above or below each position.
wsurface_t surface_above(wave_lanes_t *lanes);

// Returns the motion at a surface that has just been found. The water's own motion decays with `depth`.
wwater_motion_t surface_motion(const wave_lanes_t *lanes, const wsurface_t *surface, lane_t depth,
                               float gravity);
