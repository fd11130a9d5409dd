// Sine and Gerstner waves, and two ready-made sets of them.
#ifndef EIDER_2D_WAVES_H
#define EIDER_2D_WAVES_H

#include "types.h"

ED_BEGIN_DECLS

// At the time t, a wave lifts the point p of the still surface by `amplitude` sin a, where
//
//     a = 2 pi (direction . p - speed t) / wavelength + phase,
//
// and moves it along `direction` by `steepness` `amplitude` cos a. Leave what you do not set at zero.
typedef struct ed2_wave {
    float amplitude;   // m: half the height from trough to crest
    float wavelength;  // m
    ed2_vec direction; // along x, either way
    float phase;
    float steepness; // 0 for a sine wave, and 1 for a Gerstner wave whose points go round in circles
    float speed;     // m/s, if `has_speed`
    bool has_speed;  // if false, the speed is deep water's, under the gravity when the water is made or set
    uint32_t reserved[3];
} ed2_wave;

// Makes a duck pond's ripples, whose height is
//
//     strength 0.05 / 2 (sin(x + rate t) + sin(x - rate t / 2)).
//
// Copies up to `capacity` waves, and returns how many there are, or 0 on failure. `error` may be null.
ED_API size_t ed2_waves_duck_pond(float strength, float rate, ed2_wave *waves, size_t capacity,
                                  ed_error *error);

// Makes the open sea under a steady, horizontal wind, as `count` Gerstner waves; 16 are enough for most
// games. The same seed gives the same bits on every platform.
ED_API ed_status ed2_waves_from_wind(ed2_vec wind, uint64_t seed, ed2_wave *waves, size_t count,
                                     ed_error *error);

ED_END_DECLS

#endif
