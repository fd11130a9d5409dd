// The surface of a sum of waves, at one place in each lane.
#pragma once

#include "features/water/kernels.h"
#include "solver/kernels/block.h"

enum { SPREAD_SIZE = TRIANGLE(LEVEL_DIM) };

typedef struct wlevel {
    lane_t at[LEVEL_DIM];
} wlevel_t;

DEFINE_PARTWISE(wlevel, LEVEL_DIM)

FORCE_INLINE wvec_t wvec_from_level(wlevel_t level, lane_t up) {
    wvec_t result;
    EACH(i, LEVEL_DIM) result.at[2 * (size_t)i] = level.at[i];
    result.at[UP] = up;
    return result;
}

FORCE_INLINE wlevel_t wvec_level(wvec_t v) {
    wlevel_t result;
    EACH(i, LEVEL_DIM) result.at[i] = v.at[2 * (size_t)i];
    return result;
}

// The waves as each lane's place has them.
typedef struct wave_lanes {
    const waves_t *waves;
    lane_t phases[ED_MAX_WAVES], amplitudes[ED_MAX_WAVES];
    lane_t sines[ED_MAX_WAVES], cosines[ED_MAX_WAVES]; // times the amplitude, once the surface is found
} wave_lanes_t;

typedef struct wsurface {
    lane_t lift;
    wlevel_t slope;
    wlevel_t move; // of the still point that is there
} wsurface_t;

// Its motion, and that of the water under it.
typedef struct wswell {
    lane_t rise; // m/s, above a fixed place
    wlevel_t slope_rate;
    wvec_t velocity, acceleration;
    wangular_t spin;
    wvec_t push; // what the waves' pressure adds to gravity's, as an acceleration
} wswell_t;

#define waves_at_places PATH_SYMBOL(waves_at_places)
#define waves_blur PATH_SYMBOL(waves_blur)
#define surface_from_still PATH_SYMBOL(surface_from_still)
#define surface_above PATH_SYMBOL(surface_above)
#define surface_swell PATH_SYMBOL(surface_swell)

// Sets the phases and the amplitudes.
void waves_at_places(wave_lanes_t *lanes, const waves_t *waves, const point_t *const *places, double time);

// Scales each wave to its mean over a patch, whose level covariance is `spread`.
void waves_blur(wave_lanes_t *lanes, const lane_t *spread);

// The surface to which the waves take the place, and the surface straight above it.
wsurface_t surface_from_still(wave_lanes_t *lanes);
wsurface_t surface_above(wave_lanes_t *lanes);

// For a surface that has just been found. The water's own motion fades with `depth`.
wswell_t surface_swell(const wave_lanes_t *lanes, const wsurface_t *surface, lane_t depth, float gravity);
