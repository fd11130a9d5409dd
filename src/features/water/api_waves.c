// The ready-made sets of waves.
#include "check/check.h"

#include DIM_HEADER(features/water, wave_headings.h)

#define FULL_TURN 6.28318530717958647693
#define LOG_OF_TWO 0.69314718055994530942

static vec_t horizontal_vec(double x, double z) {
    const float parts[3] = {(float)x, 0, (float)z};
    return vec_load(parts);
}

// ---- The duck pond

#define MAX_POND_STRENGTH 1e3
#define MAX_POND_RATE 1e3

enum { POND_WAVE_COUNT = 2 * (DIM - 1) };

// With k = 1, sin(x + rate t) is a wave along x whose speed is -rate.
static edn_wave pond_wave(size_t index, float strength, float rate) {
    const bool along_x = index % (DIM - 1) == 0;
    return (edn_wave){.amplitude = strength * 0.05F / POND_WAVE_COUNT,
                      .wavelength = (float)FULL_TURN,
                      .direction = along_x ? horizontal_vec(1, 0) : horizontal_vec(0, 1),
                      .speed = index < POND_WAVE_COUNT / 2 ? -rate : rate / 2,
                      .has_speed = true};
}

size_t edn_waves_duck_pond(float strength, float rate, edn_wave *waves, size_t capacity, ed_error *error) {
    call_t call = call_begin(__func__, error);
    if (check_range(&call, strength, 0, MAX_POND_STRENGTH, "strength") &&
        check_range(&call, rate, -MAX_POND_RATE, MAX_POND_RATE, "rate") &&
        check_buffer(&call, waves, capacity, "waves")) {
        for (size_t i = 0; i < capacity && i < POND_WAVE_COUNT; ++i)
            waves[i] = pond_wave(i, strength, rate);
    }
    return call_end(&call) == ED_OK ? POND_WAVE_COUNT : 0;
}

// ---- The open sea
//
// Pierson and Moskowitz's spectrum, for a wind U at a height of 19.5 m, is
//
//     S(w) = alpha g^2 / w^5 exp(-beta (g / (U w))^4).
//
// The variance of the height is its integral, alpha U^4 / (4 beta g^2), and the exponential alone is the
// share of that below w. The spectrum is cut into slices of equal variance, with one wave for each.

#define ALPHA 0.0081
#define BETA 0.74
#define SEA_GRAVITY 9.81
#define WIND_GAIN 1.075 // from a height of 10 m to 19.5 m

#define MAX_WIND 100.0
#define SHORTEST_WAVELENGTH 0.0101

// The limit of the sum of steepness * amplitude * k. At 1, crests could loop.
#define MAX_TOTAL_STEEPNESS 0.79

// Returns ln x, for 0 < x <= 1. Doubling brings x above 1/2, where ln x = 2 atanh((x - 1) / (x + 1))
// converges fast.
static double logarithm(double x) {
    int doublings = 0;
    for (; x < 0.5; ++doublings)
        x *= 2;
    const double t = (x - 1) / (x + 1);
    double sum = 0;
    for (int n = 31; n > 0; n -= 2)
        sum = 1.0 / n + sum * t * t;
    return 2 * t * sum - doublings * LOG_OF_TWO;
}

// Returns a number from 0 to below 1, by Steele, Lea and Flood's SplitMix with Stafford's constants.
static double random_share(uint64_t *state) {
    *state += 0x9E3779B97F4A7C15U;
    uint64_t bits = *state;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (double)(uint32_t)((bits ^ bits >> 31) >> 32) / 4294967296.0;
}

// Returns a place in the middle half of a slice: uneven enough that the sea never repeats, and clear of the
// tails.
static double share_in_slice(size_t slice, size_t count, uint64_t *random) {
    return ((double)slice + 0.25 + 0.5 * random_share(random)) / (double)count;
}

// Returns the length of the wave with this share of the variance in longer ones. In deep water, k = w^2 / g.
static double wavelength_at(double share, double length_scale) {
    const double wavelength = FULL_TURN * length_scale * sqrt(-logarithm(share) / BETA);
    return wavelength > SHORTEST_WAVELENGTH ? wavelength : SHORTEST_WAVELENGTH;
}

// Angles from the wind have the density 2 / pi cos^2 a, so 1/2 + (a + sin a cos a) / pi of them are below a.
static sine_cosine_t spread_at(double share) {
    double angle = 0;
    double step = FULL_TURN / 8;
    for (int i = 0; i < 24; ++i) {
        const sine_cosine_t turn = sine_cosine(angle);
        angle += 0.5 + (angle + turn.sine * turn.cosine) / (FULL_TURN / 2) < share ? step : -step;
        step /= 2;
    }
    return sine_cosine(angle);
}

// The spread is sliced too, and its slices are dealt to the waves at random.
static void spread_waves(double along_x, double along_z, edn_wave *waves, size_t count, uint64_t *random) {
    for (size_t i = 0; i < count; ++i) {
        const sine_cosine_t turn =
            WAVES_SPREAD ? spread_at(share_in_slice(i, count, random)) : (sine_cosine_t){.cosine = 1};
        const size_t place = (size_t)(random_share(random) * (double)(i + 1));
        waves[i].direction = waves[place].direction;
        waves[place].direction = horizontal_vec(along_x * turn.cosine - along_z * turn.sine,
                                                along_x * turn.sine + along_z * turn.cosine);
    }
}

static void sharpen_crests(edn_wave *waves, size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; ++i)
        total += waves[i].amplitude * FULL_TURN / waves[i].wavelength;
    for (size_t i = 0; i < count; ++i)
        waves[i].steepness = total > MAX_TOTAL_STEEPNESS ? (float)(MAX_TOTAL_STEEPNESS / total) : 1;
}

static double horizontal_speed(vec_t wind) {
    return sqrt((double)wind.x * wind.x + horizontal_z(wind) * horizontal_z(wind));
}

static void raise_sea(vec_t wind, uint64_t random, edn_wave *waves, size_t count) {
    const double speed = horizontal_speed(wind);
    const double length_scale = WIND_GAIN * speed * WIND_GAIN * speed / SEA_GRAVITY;

    // A wave's variance is half the square of its amplitude.
    const double amplitude = length_scale * sqrt(ALPHA / (2 * BETA * (double)count));
    for (size_t i = 0; i < count; ++i) {
        const double wavelength = wavelength_at(share_in_slice(i, count, &random), length_scale);
        waves[i] = (edn_wave){.amplitude = amplitude > TINY ? (float)amplitude : 0,
                              .wavelength = (float)wavelength,
                              .phase = (float)(FULL_TURN * random_share(&random))};
    }
    spread_waves(speed > 0 ? wind.x / speed : 1, speed > 0 ? horizontal_z(wind) / speed : 0, waves, count,
                 &random);
    sharpen_crests(waves, count);
}

// The slack allows for the rounding of a wind that has been turned about y.
static bool check_wind(call_t *call, vec_t wind) {
    if (!check_vec(call, wind, FLT_MAX, "wind")) return false;
    const double speed = horizontal_speed(wind);
    if (fabsf(wind.y) > 1e-5 * speed)
        return call_fail(call, ED_ERROR_OUT_OF_RANGE, "wind must be level, but its y is %g", (double)wind.y);
    return speed <= MAX_WIND * (1 + 1e-6) ||
           call_fail(call, ED_ERROR_OUT_OF_RANGE, "wind must be at most %g m/s, not %g", MAX_WIND, speed);
}

ed_status edn_waves_from_wind(edn_vec wind, uint64_t seed, edn_wave *waves, size_t count, ed_error *error) {
    call_t call = call_begin(__func__, error);
    if (check_wind(&call, wind) && check_range(&call, (double)count, 1, ED_MAX_WAVES, "count") &&
        check_pointer(&call, waves, "waves")) {
        raise_sea(wind, seed, waves, count);
    }
    return call_end(&call);
}
