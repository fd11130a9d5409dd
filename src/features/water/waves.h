// A water's waves: immutable and reference-counted.
#pragma once

#include "base/shared.h"
#include "features/water/names.h"
#include "math/math.h"

// The level axes are x and, in 3D, z. Level axis i is the world's axis 2 i.
enum { LEVEL_DIM = DIM - 1, UP = 1 };

// Phases are in turns, which can be reduced exactly.
typedef struct wave {
    double per_metre[LEVEL_DIM], per_second, phase;
    float direction[LEVEL_DIM];
    float amplitude, steepness;
    float number, frequency; // k and w: radians for each metre, and for each second
} wave_t;

typedef struct waves {
    shared_t shared;
    const edn_wave *given;
    uint32_t count;
    float crest;     // the most that they can lift the surface
    float sway;      // the most that they can move it sideways
    float curvature; // about the most that it usually has
    float longest;   // wavelength
    wave_t list[];
} waves_t;

// They have been checked. Null when out of memory.
waves_t *waves_create(const edn_wave *given, uint32_t count, float gravity, const ed_allocator *allocator);

// The most that such waves can squeeze the still surface in any direction. Beyond 1, it folds over.
double waves_squeeze(const edn_wave *given, uint32_t count);

// The phase at a place and a time, from -1/2 to 1/2. Adding 1.5 * 2^52 rounds to a whole number.
static inline float wave_phase(const wave_t *wave, point_t place, double time) {
    double turns = wave->phase - wave->per_second * time;
    for (int i = 0; i < LEVEL_DIM; ++i)
        turns += wave->per_metre[i] * point_at(place, 2 * i);
    return (float)(turns - (turns + 0x1.8p52 - 0x1.8p52));
}
