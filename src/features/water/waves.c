#include "features/water/waves.h"

#include <string.h>

#define CYCLE 6.283185307179586

// A wave with no speed of its own takes that of deep water, sqrt(g wavelength / 2 pi).
static wave_t derive(const edn_wave *given, float gravity) {
    const double length = (double)given->wavelength;
    const double speed = given->has_speed ? (double)given->speed : sqrt((double)gravity * length / CYCLE);
    wave_t wave = {.per_second = speed / length,
                   .phase = (double)given->phase / CYCLE,
                   .amplitude = given->amplitude,
                   .steepness = given->steepness,
                   .wavenumber = (float)(CYCLE / length),
                   .frequency = (float)(CYCLE * speed / length)};
    double size_sq = 0;
    for (int i = 0; i < HORIZONTAL_DIM; ++i) {
        const double part = (double)vec_at(given->direction, 2 * i);
        size_sq += part * part;
    }
    const double size = sqrt(size_sq);
    for (int i = 0; i < HORIZONTAL_DIM; ++i) {
        const double part = (double)vec_at(given->direction, 2 * i) / size;
        wave.direction[i] = (float)part;
        wave.per_metre[i] = part / length;
    }
    return wave;
}

// The compression is the larger eigenvalue of the sum of steepness A k d d^T, with A the amplitude, k the
// wavenumber and d the direction.
double waves_squeeze(const edn_wave *given, uint32_t count) {
    double xx = 0;
    double xz = 0;
    double zz = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const wave_t wave = derive(&given[i], 0);
        const double compression = (double)wave.steepness * (double)wave.amplitude * (double)wave.wavenumber;
        float direction[2] = {0};
        memcpy(direction, wave.direction, sizeof wave.direction);
        const double x = (double)direction[0];
        const double z = (double)direction[1];
        xx += compression * x * x;
        xz += compression * x * z;
        zz += compression * z * z;
    }
    return (xx + zz) / 2 + sqrt((xx - zz) * (xx - zz) / 4 + xz * xz);
}

// Many waves seldom crest together, so their curvatures add in quadrature. Compression sharpens a crest.
static void measure(waves_t *waves) {
    double curvature_sq = 0;
    double compression_sq = 0;
    for (const wave_t *wave = waves->list; wave < waves->list + waves->count; ++wave) {
        const double slope = (double)wave->amplitude * (double)wave->wavenumber;
        const double curvature = slope * (double)wave->wavenumber;
        const double compression = slope * (double)wave->steepness;
        curvature_sq += curvature * curvature;
        compression_sq += compression * compression;
        waves->crest += wave->amplitude;
        waves->max_horizontal += wave->amplitude * wave->steepness;
        if (wave->amplitude > 0) waves->longest = max_float(waves->longest, 2 * PI / wave->wavenumber);
    }
    const float stretch = max_float(1 - (float)sqrt(compression_sq), 0.3F);
    waves->curvature = (float)sqrt(curvature_sq) / (stretch * stretch);
}

waves_t *waves_create(const edn_wave *given, uint32_t count, float gravity, const ed_allocator *allocator) {
    ASSERT(count <= ED_MAX_WAVES);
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
