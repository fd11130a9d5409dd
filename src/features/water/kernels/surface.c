#include "features/water/kernels/surface.h"

enum { MAX_SEARCH_STEPS = 40 };

#define SEARCH_TOLERANCE 1e-5F // of the waves' sway
#define LEAST_STRETCH 1e-4F    // at the cusp of the steepest wave

void waves_at_places(wave_lanes_t *lanes, const waves_t *waves, const point_t *const *places, double time) {
    lanes->waves = waves;
    for (uint32_t w = 0; w < waves->count; ++w) {
        float phases[LANES];
        EACH(i, LANES) phases[i] = wave_phase(&waves->list[w], *places[i], time);
        lanes->phases[w] = lane_load(phases);
        lanes->amplitudes[w] = lane_splat(waves->list[w].amplitude);
    }
}

// With s the variance of the phase over the patch, (1 - s / 4)^2 follows the mean of a sine over a box or a
// disc as far as its first zero.
void waves_blur(wave_lanes_t *lanes, const lane_t *spread) {
    for (uint32_t w = 0; w < lanes->waves->count; ++w) {
        const wave_t *wave = &lanes->waves->list[w];
        const float quarter = wave->number * wave->number / 4;
        lane_t share = lane_splat(1);
        EACH(i, LEVEL_DIM) {
            EACH(j, i + 1) {
                const float weight =
                    (i == j ? quarter : 2 * quarter) * wave->direction[i] * wave->direction[j];
                share = lane_sub(share, lane_times(spread[triangle_at(i, j)], weight));
            }
        }
        share = lane_clamp(share, lane_zero(), lane_splat(1));
        lanes->amplitudes[w] = lane_times(lane_mul(share, share), wave->amplitude);
    }
}

FORCE_INLINE lane_t polynomial(lane_t x, const float *terms, int count) {
    lane_t sum = lane_splat(terms[0]);
    EACH(i, count - 1) sum = lane_add_product(lane_splat(terms[i + 1]), sum, x);
    return sum;
}

// To 1e-6, from Taylor's series for the half angle. Adding 1.5 * 2^23 rounds to a whole number.
FORCE_INLINE void sine_cosine_of_turns(lane_t turns, lane_t *sine, lane_t *cosine) {
    static const float odd[] = {-1 / 39916800.0F, 1.0F / 362880, -1.0F / 5040, 1.0F / 120, -1.0F / 6, 1};
    static const float even[] = {-1.0F / 3628800, 1.0F / 40320, -1.0F / 720, 1.0F / 24, -1.0F / 2, 1};
    const lane_t big = lane_splat(0x1.8p23F);
    const lane_t rest = lane_sub(turns, lane_sub(lane_add(turns, big), big));
    const lane_t x = lane_times(lane_clamp(rest, lane_splat(-0.5F), lane_splat(0.5F)), PI);
    const lane_t x2 = lane_mul(x, x);
    const lane_t half_sine = lane_mul(x, polynomial(x2, odd, 6));
    const lane_t twice = lane_add(half_sine, half_sine);
    *sine = lane_mul(twice, polynomial(x2, even, 6));
    *cosine = lane_sub_product(lane_splat(1), twice, half_sine);
}

FORCE_INLINE wlevel_t add_along(wlevel_t sum, const wave_t *wave, lane_t amount, float factor) {
    EACH(i, LEVEL_DIM) sum.at[i] = lane_add(sum.at[i], lane_times(amount, factor * wave->direction[i]));
    return sum;
}

// The sums for the still point at some offset from the place.
typedef struct still_point {
    lane_t lift;
    wlevel_t slope, move;        // the slope is along the still surface
    lane_t stretch[SPREAD_SIZE]; // the change of where it goes with where it is
} still_point_t;

static still_point_t sum_waves(wave_lanes_t *lanes, wlevel_t offset) {
    still_point_t sum = {lane_zero(), wlevel_zero(), wlevel_zero(), {lane_zero()}};
    EACH(i, LEVEL_DIM) sum.stretch[triangle_at(i, i)] = lane_splat(1);
    for (uint32_t w = 0; w < lanes->waves->count; ++w) {
        const wave_t *wave = &lanes->waves->list[w];
        lane_t turns = lanes->phases[w];
        EACH(i, LEVEL_DIM) turns = lane_add(turns, lane_times(offset.at[i], (float)wave->per_metre[i]));
        lane_t sine;
        lane_t cosine;
        sine_cosine_of_turns(turns, &sine, &cosine);
        lanes->sines[w] = sine = lane_mul(sine, lanes->amplitudes[w]);
        lanes->cosines[w] = cosine = lane_mul(cosine, lanes->amplitudes[w]);
        sum.lift = lane_add(sum.lift, sine);
        sum.slope = add_along(sum.slope, wave, cosine, wave->number);
        if (wave->steepness == 0) continue;
        sum.move = add_along(sum.move, wave, cosine, wave->steepness);
        EACH(i, LEVEL_DIM) {
            EACH(j, i + 1) {
                const float weight = wave->steepness * wave->number * wave->direction[i] * wave->direction[j];
                sum.stretch[triangle_at(i, j)] =
                    lane_sub(sum.stretch[triangle_at(i, j)], lane_times(sine, weight));
            }
        }
    }
    return sum;
}

FORCE_INLINE wlevel_t unstretch(const still_point_t *point, wlevel_t v) {
    lane_t factors[SPREAD_SIZE];
    EACH(i, SPREAD_SIZE) factors[i] = point->stretch[i];
    EACH(i, LEVEL_DIM)
    factors[triangle_at(i, i)] = lane_add(factors[triangle_at(i, i)], lane_splat(LEAST_STRETCH));
    block_factor(factors, LEVEL_DIM);
    block_solve(factors, v.at, LEVEL_DIM);
    return v;
}

FORCE_INLINE wsurface_t surface_of(const wave_lanes_t *lanes, const still_point_t *point) {
    return (wsurface_t){point->lift, lanes->waves->sway > 0 ? unstretch(point, point->slope) : point->slope,
                        point->move};
}

wsurface_t surface_from_still(wave_lanes_t *lanes) {
    const still_point_t point = sum_waves(lanes, wlevel_zero());
    return surface_of(lanes, &point);
}

// Newton's method for the still point that the waves move to the place. A step that does not bring it nearer
// is halved. A lane that has arrived stays where it is, so it gets the same sums however long the others
// take.
wsurface_t surface_above(wave_lanes_t *lanes) {
    const float sway = lanes->waves->sway;
    if (sway == 0) return surface_from_still(lanes);
    const lane_t near_enough = lane_splat(SEARCH_TOLERANCE * sway * SEARCH_TOLERANCE * sway);
    wlevel_t best = wlevel_zero();
    wlevel_t step = wlevel_zero();
    lane_t least_miss = lane_splat(FLT_MAX);
    for (int tries = 1;; ++tries) {
        const wlevel_t offset = wlevel_sub(best, step);
        const still_point_t point = sum_waves(lanes, offset);
        const wlevel_t miss = wlevel_add(offset, point.move);
        const lane_t miss_sq = wlevel_dot(miss, miss);
        const mask_t goes_on = lane_less(near_enough, miss_sq);
        if (!mask_bits(goes_on) || tries == MAX_SEARCH_STEPS) return surface_of(lanes, &point);

        const mask_t is_nearer = mask_and(goes_on, lane_less(miss_sq, least_miss));
        wlevel_t newton = unstretch(&point, miss);
        EACH(i, LEVEL_DIM) newton.at[i] = lane_clamp(newton.at[i], lane_splat(-sway), lane_splat(sway));
        step = wlevel_select(goes_on, wlevel_scale(step, lane_splat(0.5F)), step);
        step = wlevel_select(is_nearer, newton, step);
        best = wlevel_select(is_nearer, offset, best);
        least_miss = lane_select(is_nearer, miss_sq, least_miss);
    }
}

// exp(-x), to 1e-4, as the eighth power of a series for exp(-x / 8).
FORCE_INLINE lane_t fade(lane_t x) {
    static const float terms[] = {1.0F / 3072, 1.0F / 128, 1.0F / 8, 1};
    lane_t share = lane_div(lane_splat(1), polynomial(lane_min(x, lane_splat(20)), terms, 4));
    EACH(i, 3) share = lane_mul(share, share);
    return lane_select(lane_less(x, lane_splat(20)), share, lane_zero());
}

// The water goes round in circles, as Airy's theory has it for deep water, whatever the steepness. The
// pressure pushes down the slope. It also takes k g from gravity for each metre of crest, which is w^2 for a
// wave of the natural speed, and is cut to w^2 for a slower one.
wswell_t surface_swell(const wave_lanes_t *lanes, const wsurface_t *surface, lane_t depth, float gravity) {
    wlevel_t drift = wlevel_zero();
    wlevel_t slope_rate = wlevel_zero();
    enum { VELOCITY, ACCELERATION, PRESSURE, TILT_RATE };
    wlevel_t level[] = {wlevel_zero(), wlevel_zero(), wlevel_zero(), wlevel_zero()};
    lane_t up[] = {lane_zero(), lane_zero(), lane_zero()};
    lane_t rise = lane_zero();
    for (uint32_t w = 0; w < lanes->waves->count; ++w) {
        const wave_t *wave = &lanes->waves->list[w];
        const float rate = wave->frequency;
        const lane_t share = fade(lane_times(depth, wave->number));
        const lane_t sine = lane_mul(lanes->sines[w], share);
        const lane_t cosine = lane_mul(lanes->cosines[w], share);
        rise = lane_sub(rise, lane_times(lanes->cosines[w], rate));
        drift = add_along(drift, wave, lanes->sines[w], rate * wave->steepness);
        slope_rate = add_along(slope_rate, wave, lanes->sines[w], rate * wave->number);
        level[VELOCITY] = add_along(level[VELOCITY], wave, sine, rate);
        level[ACCELERATION] = add_along(level[ACCELERATION], wave, cosine, -rate * rate);
        level[PRESSURE] = add_along(level[PRESSURE], wave, cosine, -gravity * wave->number);
        level[TILT_RATE] = add_along(level[TILT_RATE], wave, sine, rate * wave->number);
        up[VELOCITY] = lane_sub(up[VELOCITY], lane_times(cosine, rate));
        up[ACCELERATION] = lane_sub(up[ACCELERATION], lane_times(sine, rate * rate));
        up[PRESSURE] =
            lane_sub(up[PRESSURE], lane_times(sine, min_float(rate * rate, gravity * wave->number)));
    }
    return (wswell_t){.rise = lane_sub(rise, wlevel_dot(surface->slope, drift)),
                      .slope_rate = slope_rate,
                      .velocity = wvec_from_level(level[VELOCITY], up[VELOCITY]),
                      .acceleration = wvec_from_level(level[ACCELERATION], up[ACCELERATION]),
                      .spin = wvec_cross_axis(wvec_from_level(level[TILT_RATE], lane_zero()), UP),
                      .push = wvec_from_level(level[PRESSURE], up[PRESSURE])};
}
