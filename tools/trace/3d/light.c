#include "tools/trace/3d/light.h"

static const rgb_t horizon = {0.80F, 0.86F, 0.92F};
static const rgb_t zenith = {0.20F, 0.42F, 0.85F};
static const rgb_t nadir = {0.36F, 0.45F, 0.58F};
static const rgb_t sunlight = {1.0F, 0.95F, 0.85F};
static const rgb_t skylight = {0.88F, 0.98F, 1.15F};
static const rgb_t groundlight = {0.62F, 0.58F, 0.52F};

rgb_t light_sky(const trace_options_t *options, vec_t direction) {
    if (options->look == TRACE_REFERENCE) return rgb_grey(0);
    const float clear = 1 - fabsf(direction.y);
    return rgb_mix(direction.y > 0 ? zenith : nadir, horizon, clear * clear * clear);
}

// Blinn's highlight, to the power of 2^squarings.
static float highlight(const spot_t *spot, int squarings) {
    float value = saturate(vec_dot(spot->normal, vec_normalize_or(vec_sub(SUN, spot->view), SUN)));
    for (int i = 0; i < squarings; ++i)
        value = value > 1e-9F ? value * value : 0;
    return spot->is_shadowed ? 0 : value;
}

// Squares of 1 m show a plane's scale and slope.
static float chequer(point_t point) {
    return fmod(floor(point.x) + floor(point.z), 2) == 0 ? 1 : 0.88F;
}

rgb_t light_surface(const trace_options_t *options, const paint_t *paint, const spot_t *spot) {
    const float facing = vec_dot(spot->normal, SUN);
    if (options->look == TRACE_REFERENCE) {
        return rgb_scale(paint->color, clamp_float(facing, options->ambient, 1) *
                                           (spot->is_shadowed ? REFERENCE_SHADOW : 1));
    }
    const rgb_t ambient = rgb_scale(rgb_mix(groundlight, skylight, (spot->normal.y + 1) / 2),
                                    options->ambient * spot->openness);
    const float direct = spot->is_shadowed ? 0 : saturate(facing) * (1.2F - options->ambient);
    const rgb_t lit = rgb_mul(paint->color, rgb_add(ambient, rgb_scale(sunlight, direct)));
    if (paint->is_plane) return rgb_scale(lit, chequer(spot->point));
    return rgb_add(lit, rgb_scale(sunlight, 0.25F * direct * highlight(spot, 6)));
}

rgb_t light_glass(const trace_options_t *options, const paint_t *paint, const spot_t *spot, rgb_t behind) {
    const float rim = 1 - fabsf(vec_dot(spot->normal, spot->view));
    return rgb_mix(behind, light_surface(options, paint, spot), 0.5F + 0.45F * rim * rim);
}

// Red is absorbed first, and the water's own glow takes the place of what is absorbed.
rgb_t light_through_water(const trace_options_t *options, rgb_t behind, float length, bool is_shadowed) {
    if (options->look == TRACE_REFERENCE) return rgb_mix(behind, REFERENCE_WATER, 0.5F);
    const float path = min_float(length + 0.7F, 50);
    const rgb_t passed = {expf(-1.1F * path), expf(-0.42F * path), expf(-0.3F * path)};
    const rgb_t glow = rgb_scale((rgb_t){0.006F, 0.13F, 0.25F}, is_shadowed ? 0.65F : 1);
    return rgb_add(rgb_mul(behind, passed), rgb_mul(glow, rgb_add(rgb_grey(1), rgb_scale(passed, -1))));
}

// Schlick's form of Fresnel's law, evened out so that waves show from above and do not glare from afar.
rgb_t light_ripple(const spot_t *spot, rgb_t under, rgb_t mirrored) {
    const float grazing = saturate(1 + vec_dot(spot->normal, spot->view));
    const float share = 0.05F + 0.6F * grazing * grazing * grazing * grazing;
    return rgb_add(rgb_mix(under, mirrored, share), rgb_scale(sunlight, 0.8F * highlight(spot, 9)));
}

rgb_t light_haze(const trace_options_t *options, rgb_t color, vec_t direction, float share) {
    if (options->look == TRACE_REFERENCE) return color;
    return rgb_mix(light_sky(options, direction), color, (1 - share) / (1 + 20 * share * share));
}
