// A water's waves: a sum of Gerstner (trochoidal) waves, which are sine waves at a steepness of 0. They are
// immutable and reference-counted.
#pragma once

#include "base/shared.h"
#include "features/water/names.h"
#include "math/math.h"

// The horizontal axes are x and, in 3D, z. Horizontal axis i is the world's axis 2 i.
enum { HORIZONTAL_DIM = DIM - 1, UP = 1 };

// One wave. Phases are in whole cycles, not radians, so that they can be reduced exactly.
typedef struct wave {
    double per_metre[HORIZONTAL_DIM], per_second, phase;
    float direction[HORIZONTAL_DIM];
    float amplitude, steepness;
    float wavenumber, frequency; // k and w: radians for each metre, and for each second
} wave_t;

typedef struct waves {
    shared_t shared;
    const edn_wave *given;
    uint32_t count;
    float crest;          // the most that the waves can raise the surface
    float max_horizontal; // the most that they can move it horizontally
    float curvature;      // an estimate of the surface's greatest usual curvature
    float longest;        // wavelength
    wave_t list[];
} waves_t;

// The waves must have been checked. Returns null when out of memory.
waves_t *waves_create(const edn_wave *given, uint32_t count, float gravity, const ed_allocator *allocator);

// Returns the most that the waves can compress the still surface in any direction. Beyond 1, it loops over
// itself.
double waves_squeeze(const edn_wave *given, uint32_t count);

// Returns the phase at a position and a time, from -1/2 to 1/2. Adding 1.5 * 2^52 rounds to a whole number.
static inline float wave_phase(const wave_t *wave, point_t position, double time) {
    double cycles = wave->phase - wave->per_second * time;
    for (int i = 0; i < HORIZONTAL_DIM; ++i)
        cycles += wave->per_metre[i] * point_at(position, 2 * i);
    return (float)(cycles - (cycles + 0x1.8p52 - 0x1.8p52));
}
