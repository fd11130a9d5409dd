#include "features/water/waves.h"

#include <string.h>

#define TURN 6.283185307179586

static wave_t derive(const edn_wave *given, float gravity) {
    const double length = (double)given->wavelength;
    const double speed = given->has_speed ? (double)given->speed : sqrt((double)gravity * length / TURN);
    wave_t wave = {.per_second = speed / length,
                   .phase = (double)given->phase / TURN,
                   .amplitude = given->amplitude,
                   .steepness = given->steepness,
                   .number = (float)(TURN / length),
                   .frequency = (float)(TURN * speed / length)};
    const double across = DIM == 3 ? (double)vec_at(given->direction, DIM - 1) : 0;
    const double size = sqrt((double)given->direction.x * (double)given->direction.x + across * across);
    for (int i = 0; i < LEVEL_DIM; ++i) {
        const double part = (double)vec_at(given->direction, 2 * i) / size;
        wave.direction[i] = (float)part;
        wave.per_metre[i] = part / length;
    }
    return wave;
}

// The larger eigenvalue of the sum of steepness A k d d^T.
double waves_squeeze(const edn_wave *given, uint32_t count) {
    double xx = 0;
    double xz = 0;
    double zz = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const wave_t wave = derive(&given[i], 0);
        const double squeeze = (double)wave.steepness * (double)wave.amplitude * (double)wave.number;
        const double x = (double)wave.direction[0];
        const double z = DIM == 3 ? (double)wave.direction[LEVEL_DIM - 1] : 0;
        xx += squeeze * x * x;
        xz += squeeze * x * z;
        zz += squeeze * z * z;
    }
    return (xx + zz) / 2 + sqrt((xx - zz) * (xx - zz) / 4 + xz * xz);
}

// Many waves seldom crest together, so their curvatures add as squares do. Squeezing sharpens a crest.
static void measure(waves_t *waves) {
    double bend_sq = 0;
    double squeeze_sq = 0;
    for (const wave_t *wave = waves->list; wave < waves->list + waves->count; ++wave) {
        const double slope = (double)wave->amplitude * (double)wave->number;
        const double bend = slope * (double)wave->number;
        const double squeeze = slope * (double)wave->steepness;
        bend_sq += bend * bend;
        squeeze_sq += squeeze * squeeze;
        waves->crest += wave->amplitude;
        waves->sway += wave->amplitude * wave->steepness;
        if (wave->amplitude > 0) waves->longest = max_float(waves->longest, 2 * PI / wave->number);
    }
    const float room = max_float(1 - (float)sqrt(squeeze_sq), 0.3F);
    waves->curvature = (float)sqrt(bend_sq) / (room * room);
}

waves_t *waves_create(const edn_wave *given, uint32_t count, float gravity, const ed_allocator *allocator) {
    waves_t *waves = shared_allocate(allocator, sizeof *waves,
                                     sizeof *waves + count * (sizeof(wave_t) + sizeof(edn_wave)));
    if (!waves) return NULL;
    waves->count = count;
    if (count) waves->given = memcpy(&waves->list[count], given, count * sizeof *given);
    for (uint32_t i = 0; i < count; ++i)
        waves->list[i] = derive(&given[i], gravity);
    measure(waves);
    return waves;
}
