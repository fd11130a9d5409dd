// The water about each body of a batch: one plane, and one motion.
#include "features/water/kernels/buoyancy.h"

// The level covariance of a body's waterline, as a share of its bounds': a box has 1/3, and a ball 1/4.
#define SPREAD_SHARE 0.29F

// At a cusp the slope has no bound.
#define MAX_SLOPE 4.0F

static void find_spread(const float_batch_t *batch, lane_t *spread) {
    const waxes_t axes = waxes_of(batch->rotation);
    const wvec_t half = wvec_from(&FORM(batch, half));
    EACH(i, LEVEL_DIM) {
        const wvec_t weighted =
            wvec_scale(wvec_mul(wvec_mul(half, half), axes.at[2 * (size_t)i]), lane_splat(SPREAD_SHARE));
        EACH(j, i + 1) spread[triangle_at(i, j)] = wvec_dot(weighted, axes.at[2 * (size_t)j]);
    }
}

static wsea_t feel_sea(const sea_t *sea, const point_t *const *centers, const lane_t *spread, double time,
                       float gravity) {
    wave_lanes_t waves;
    waves_at_places(&waves, sea->waves, centers, time);
    waves_blur(&waves, spread);
    wsurface_t surface = surface_above(&waves);
    EACH(i, LEVEL_DIM)
    surface.slope.at[i] = lane_clamp(surface.slope.at[i], lane_splat(-MAX_SLOPE), lane_splat(MAX_SLOPE));
    float depths[LANES];
    EACH(i, LANES) depths[i] = (float)(sea->level - centers[i]->y);
    const lane_t depth = lane_add(lane_load(depths), surface.lift);
    wswell_t swell = surface_swell(&waves, &surface, lane_max(depth, lane_zero()), gravity);
    swell.push.at[UP] = lane_max(lane_add(swell.push.at[UP], lane_splat(gravity)), lane_zero());
    return (wsea_t){.depth = depth,
                    .rise = swell.rise,
                    .slope = surface.slope,
                    .slope_rate = swell.slope_rate,
                    .velocity = wsix_make(wvec_add(swell.velocity, wvec_splat(sea->flow)), swell.spin),
                    .acceleration = swell.acceleration,
                    .lift = wvec_scale(swell.push, lane_splat(sea->density)),
                    .density = lane_splat(sea->density),
                    .drag = lane_splat(sea->drag)};
}

static void select_sea(mask_t lanes, const wsea_t *from, wsea_t *to) {
    const lane_t *parts = &from->depth;
    lane_t *own = &to->depth;
    for (size_t i = 0; i < sizeof *to / sizeof(lane_t); ++i)
        own[i] = lane_select(lanes, parts[i], own[i]);
}

// Buoyancy is scaled as the body's weight is, so that its draft depends on its density alone.
static void scale_lift(float_batch_t *batch, float gravity, lane_t gravity_scale) {
    const lane_t scale = lane_max(gravity_scale, lane_zero());
    const mask_t has_points = lane_is_positive(FORM(batch, stiffness));
    batch->gravity = lane_times(scale, gravity);
    batch->stiffness =
        lane_select(has_points, FORM(batch, stiffness), lane_mul(batch->sea.density, batch->gravity));
    batch->sea.lift = wvec_select(has_points, wvec_from_level(wlevel_zero(), batch->stiffness),
                                  wvec_scale(batch->sea.lift, scale));
}

// The lanes may be in different waters, and each water is done in turn.
void load_sea(float_batch_t *batch, const afloat_t *afloat, const group_view_t *view, const uint32_t *bodies,
              lane_t gravity_scale) {
    const float gravity = max_float(-view->step.gravity.y, 0);
    const point_t *centers[LANES];
    EACH(i, LANES) centers[i] = &view->world.transforms[bodies[i]].center;
    lane_t spread[SPREAD_SIZE];
    find_spread(batch, spread);
    for (uint32_t left = batch->near; left;) {
        const sea_t *sea = afloat->visits[bodies[lowest_bit(left)]].sea;
        const wsea_t felt = feel_sea(sea, centers, spread, afloat->time, gravity);
        const bool is_first = left == batch->near;
        if (is_first) batch->sea = felt;
        float is_in[LANES];
        EACH(i, LANES) {
            const bool has_sea = left >> i & 1U && afloat->visits[bodies[i]].sea == sea;
            is_in[i] = has_sea ? 1.0F : 0.0F;
            left &= ~((uint32_t)has_sea << i);
        }
        if (!is_first) select_sea(lane_is_positive(lane_load(is_in)), &felt, &batch->sea);
    }
    scale_lift(batch, gravity, gravity_scale);
}
