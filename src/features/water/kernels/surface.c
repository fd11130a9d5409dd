#include "features/water/kernels/surface.h"

enum { MAX_SEARCH_STEPS = 40 };

#define SEARCH_TOLERANCE 1e-5F // of the waves' greatest horizontal displacement
#define MIN_STRETCH 1e-4F      // at the cusp of the steepest wave

void waves_at_positions(wave_lanes_t *lanes, const waves_t *waves, const point_t *const *positions,
                        double time) {
    lanes->waves = waves;
    for (uint32_t w = 0; w < waves->count; ++w) {
        float phases[LANES];
        EACH(i, LANES) phases[i] = wave_phase(&waves->list[w], *positions[i], time);
        lanes->phases[w] = lane_load(phases);
        lanes->amplitudes[w] = lane_splat(waves->list[w].amplitude);
    }
}

// With s the variance of the phase over the patch, (1 - s / 4)^2 follows the mean of a sine over a box or a
// disc as far as its first zero.
void waves_average_over_patch(wave_lanes_t *lanes, const lane_t *covariance) {
    for (uint32_t w = 0; w < lanes->waves->count; ++w) {
        const wave_t *wave = &lanes->waves->list[w];
        const float quarter = wave->wavenumber * wave->wavenumber / 4;
        lane_t factor = lane_splat(1);
        EACH(i, HORIZONTAL_DIM) {
            EACH(j, i + 1) {
                const float weight =
                    (i == j ? quarter : 2 * quarter) * wave->direction[i] * wave->direction[j];
                factor = lane_sub(factor, lane_times(covariance[triangle_at(i, j)], weight));
            }
        }
        factor = lane_clamp(factor, lane_zero(), lane_splat(1));
        lanes->amplitudes[w] = lane_times(lane_mul(factor, factor), wave->amplitude);
    }
}

FORCE_INLINE lane_t polynomial(lane_t x, const float *terms, int count) {
    lane_t sum = lane_splat(terms[0]);
    EACH(i, count - 1) sum = lane_add_product(lane_splat(terms[i + 1]), sum, x);
    return sum;
}

// Gives the sine and cosine of a phase in cycles to 1e-6, from Taylor's series for the half angle. Adding 1.5
// * 2^23 rounds to a whole number.
FORCE_INLINE void sine_cosine_of_cycles(lane_t cycles, lane_t *sine, lane_t *cosine) {
    static const float odd[] = {-1 / 39916800.0F, 1.0F / 362880, -1.0F / 5040, 1.0F / 120, -1.0F / 6, 1};
    static const float even[] = {-1.0F / 3628800, 1.0F / 40320, -1.0F / 720, 1.0F / 24, -1.0F / 2, 1};
    const lane_t big = lane_splat(0x1.8p23F);
    const lane_t rest = lane_sub(cycles, lane_sub(lane_add(cycles, big), big));
    const lane_t x = lane_times(lane_clamp(rest, lane_splat(-0.5F), lane_splat(0.5F)), PI);
    const lane_t x2 = lane_mul(x, x);
    const lane_t half_sine = lane_mul(x, polynomial(x2, odd, 6));
    const lane_t twice = lane_add(half_sine, half_sine);
    *sine = lane_mul(twice, polynomial(x2, even, 6));
    *cosine = lane_sub_product(lane_splat(1), twice, half_sine);
}

FORCE_INLINE whorizontal_t add_along(whorizontal_t sum, const wave_t *wave, lane_t amount, float factor) {
    EACH(i, HORIZONTAL_DIM) sum.at[i] = lane_add(sum.at[i], lane_times(amount, factor * wave->direction[i]));
    return sum;
}

// The sums of the waves for the still point at some offset from the position.
typedef struct still_point {
    lane_t elevation;
    whorizontal_t slope, move;       // the slope is along the still surface
    lane_t stretch[COVARIANCE_SIZE]; // the Jacobian of its horizontal position
} still_point_t;

static still_point_t sum_waves(wave_lanes_t *lanes, whorizontal_t offset) {
    still_point_t sum = {lane_zero(), whorizontal_zero(), whorizontal_zero(), {lane_zero()}};
    EACH(i, HORIZONTAL_DIM) sum.stretch[triangle_at(i, i)] = lane_splat(1);
    for (uint32_t w = 0; w < lanes->waves->count; ++w) {
        const wave_t *wave = &lanes->waves->list[w];
        lane_t cycles = lanes->phases[w];
        EACH(i, HORIZONTAL_DIM)
        cycles = lane_add(cycles, lane_times(offset.at[i], (float)wave->per_metre[i]));
        lane_t sine;
        lane_t cosine;
        sine_cosine_of_cycles(cycles, &sine, &cosine);
        lanes->sines[w] = sine = lane_mul(sine, lanes->amplitudes[w]);
        lanes->cosines[w] = cosine = lane_mul(cosine, lanes->amplitudes[w]);
        sum.elevation = lane_add(sum.elevation, sine);
        sum.slope = add_along(sum.slope, wave, cosine, wave->wavenumber);
        if (wave->steepness == 0) continue;
        sum.move = add_along(sum.move, wave, cosine, wave->steepness);
        EACH(i, HORIZONTAL_DIM) {
            EACH(j, i + 1) {
                const float weight =
                    wave->steepness * wave->wavenumber * wave->direction[i] * wave->direction[j];
                sum.stretch[triangle_at(i, j)] =
                    lane_sub(sum.stretch[triangle_at(i, j)], lane_times(sine, weight));
            }
        }
    }
    return sum;
}

// Returns stretch^-1 v.
FORCE_INLINE whorizontal_t unstretch(const still_point_t *point, whorizontal_t v) {
    lane_t factors[COVARIANCE_SIZE];
    EACH(i, COVARIANCE_SIZE) factors[i] = point->stretch[i];
    EACH(i, HORIZONTAL_DIM)
    factors[triangle_at(i, i)] = lane_add(factors[triangle_at(i, i)], lane_splat(MIN_STRETCH));
    block_factor(factors, HORIZONTAL_DIM);
    block_solve(factors, v.at, HORIZONTAL_DIM);
    return v;
}

FORCE_INLINE wsurface_t surface_of(const wave_lanes_t *lanes, const still_point_t *point) {
    return (wsurface_t){point->elevation,
                        lanes->waves->max_horizontal > 0 ? unstretch(point, point->slope) : point->slope,
                        point->move};
}

wsurface_t surface_from_still(wave_lanes_t *lanes) {
    const still_point_t point = sum_waves(lanes, whorizontal_zero());
    return surface_of(lanes, &point);
}

// Newton's method finds the still point that the waves move to the position. A step that does not bring it
// nearer is halved. A lane that has converged stays where it is, so it gets the same sums however long the
// others take.
wsurface_t surface_above(wave_lanes_t *lanes) {
    const float max_horizontal = lanes->waves->max_horizontal;
    if (max_horizontal == 0) return surface_from_still(lanes);
    const lane_t tolerance_sq =
        lane_splat(SEARCH_TOLERANCE * max_horizontal * SEARCH_TOLERANCE * max_horizontal);
    whorizontal_t best = whorizontal_zero();
    whorizontal_t step = whorizontal_zero();
    lane_t best_residual_sq = lane_splat(FLT_MAX);
    for (int iteration = 1;; ++iteration) {
        const whorizontal_t offset = whorizontal_sub(best, step);
        const still_point_t point = sum_waves(lanes, offset);
        const whorizontal_t residual = whorizontal_add(offset, point.move);
        const lane_t residual_sq = whorizontal_dot(residual, residual);
        const mask_t is_unconverged = lane_less(tolerance_sq, residual_sq);
        if (!mask_bits(is_unconverged) || iteration == MAX_SEARCH_STEPS) return surface_of(lanes, &point);

        const mask_t is_nearer = mask_and(is_unconverged, lane_less(residual_sq, best_residual_sq));
        whorizontal_t newton = unstretch(&point, residual);
        EACH(i, HORIZONTAL_DIM)
        newton.at[i] = lane_clamp(newton.at[i], lane_splat(-max_horizontal), lane_splat(max_horizontal));
        step = whorizontal_select(is_unconverged, whorizontal_scale(step, lane_splat(0.5F)), step);
        step = whorizontal_select(is_nearer, newton, step);
        best = whorizontal_select(is_nearer, offset, best);
        best_residual_sq = lane_select(is_nearer, residual_sq, best_residual_sq);
    }
}

// Returns exp(-x) to 1e-4, as the eighth power of a series for exp(-x / 8).
FORCE_INLINE lane_t exp_negative(lane_t x) {
    static const float terms[] = {1.0F / 3072, 1.0F / 128, 1.0F / 8, 1};
    lane_t factor = lane_div(lane_splat(1), polynomial(lane_min(x, lane_splat(20)), terms, 4));
    EACH(i, 3) factor = lane_mul(factor, factor);
    return lane_select(lane_less(x, lane_splat(20)), factor, lane_zero());
}

// The water moves in circles, as Airy's theory has it for deep water, whatever the steepness. The pressure
// pushes down the slope. It also takes k g from gravity for each metre of crest, which is w^2 for a wave of
// the natural speed, and is cut to w^2 for a slower one.
wwater_motion_t surface_motion(const wave_lanes_t *lanes, const wsurface_t *surface, lane_t depth,
                               float gravity) {
    whorizontal_t surface_velocity = whorizontal_zero();
    whorizontal_t slope_rate = whorizontal_zero();
    enum { VELOCITY, ACCELERATION, PRESSURE, TILT_RATE };
    whorizontal_t horizontal[] = {whorizontal_zero(), whorizontal_zero(), whorizontal_zero(),
                                  whorizontal_zero()};
    lane_t vertical[] = {lane_zero(), lane_zero(), lane_zero()};
    lane_t rise = lane_zero();
    for (uint32_t w = 0; w < lanes->waves->count; ++w) {
        const wave_t *wave = &lanes->waves->list[w];
        const float rate = wave->frequency;
        const lane_t factor = exp_negative(lane_times(depth, wave->wavenumber));
        const lane_t sine = lane_mul(lanes->sines[w], factor);
        const lane_t cosine = lane_mul(lanes->cosines[w], factor);
        rise = lane_sub(rise, lane_times(lanes->cosines[w], rate));
        surface_velocity = add_along(surface_velocity, wave, lanes->sines[w], rate * wave->steepness);
        slope_rate = add_along(slope_rate, wave, lanes->sines[w], rate * wave->wavenumber);
        horizontal[VELOCITY] = add_along(horizontal[VELOCITY], wave, sine, rate);
        horizontal[ACCELERATION] = add_along(horizontal[ACCELERATION], wave, cosine, -rate * rate);
        horizontal[PRESSURE] = add_along(horizontal[PRESSURE], wave, cosine, -gravity * wave->wavenumber);
        horizontal[TILT_RATE] = add_along(horizontal[TILT_RATE], wave, sine, rate * wave->wavenumber);
        vertical[VELOCITY] = lane_sub(vertical[VELOCITY], lane_times(cosine, rate));
        vertical[ACCELERATION] = lane_sub(vertical[ACCELERATION], lane_times(sine, rate * rate));
        vertical[PRESSURE] = lane_sub(vertical[PRESSURE],
                                      lane_times(sine, min_float(rate * rate, gravity * wave->wavenumber)));
    }
    return (wwater_motion_t){
        .rise = lane_sub(rise, whorizontal_dot(surface->slope, surface_velocity)),
        .slope_rate = slope_rate,
        .velocity = wvec_from_horizontal(horizontal[VELOCITY], vertical[VELOCITY]),
        .acceleration = wvec_from_horizontal(horizontal[ACCELERATION], vertical[ACCELERATION]),
        .spin = wvec_cross_axis(wvec_from_horizontal(horizontal[TILT_RATE], lane_zero()), UP),
        .push = wvec_from_horizontal(horizontal[PRESSURE], vertical[PRESSURE])};
}
