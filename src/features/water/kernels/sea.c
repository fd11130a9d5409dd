// The water around each body of a batch, reduced to one plane and one motion.
#include "features/water/kernels/buoyancy.h"

// The horizontal covariance of a body's waterplane, as a fraction of its squared half extents: a box has 1/3,
// and a sphere 1/4.
#define COVARIANCE_FRACTION 0.29F

// At a cusp the slope has no bound.
#define MAX_SLOPE 4.0F

static void find_covariance(const buoyancy_batch_t *batch, lane_t *covariance) {
    const waxes_t axes = waxes_of(batch->rotation);
    const wvec_t half = wvec_from(&PARAM(batch, half));
    EACH(i, HORIZONTAL_DIM) {
        const wvec_t weighted = wvec_scale(wvec_mul(wvec_mul(half, half), axes.at[2 * (size_t)i]),
                                           lane_splat(COVARIANCE_FRACTION));
        EACH(j, i + 1) covariance[triangle_at(i, j)] = wvec_dot(weighted, axes.at[2 * (size_t)j]);
    }
}

static wsea_t sample_sea(const sea_t *sea, const point_t *const *centers, const lane_t *covariance,
                         double time, float gravity) {
    wave_lanes_t waves;
    waves_at_positions(&waves, sea->waves, centers, time);
    waves_average_over_patch(&waves, covariance);
    wsurface_t surface = surface_above(&waves);
    EACH(i, HORIZONTAL_DIM)
    surface.slope.at[i] = lane_clamp(surface.slope.at[i], lane_splat(-MAX_SLOPE), lane_splat(MAX_SLOPE));
    float depths[LANES];
    EACH(i, LANES) depths[i] = (float)(sea->level - centers[i]->y);
    const lane_t depth = lane_add(lane_load(depths), surface.elevation);
    wwater_motion_t motion = surface_motion(&waves, &surface, lane_max(depth, lane_zero()), gravity);
    motion.push.at[UP] = lane_max(lane_add(motion.push.at[UP], lane_splat(gravity)), lane_zero());
    return (wsea_t){.depth = depth,
                    .rise = motion.rise,
                    .slope = surface.slope,
                    .slope_rate = motion.slope_rate,
                    .velocity = wspatial_make(wvec_add(motion.velocity, wvec_splat(sea->flow)), motion.spin),
                    .acceleration = motion.acceleration,
                    .unit_buoyancy = wvec_scale(motion.push, lane_splat(sea->density)),
                    .density = lane_splat(sea->density),
                    .drag = lane_splat(sea->drag)};
}

static void select_sea(mask_t lanes, const wsea_t *from, wsea_t *to) {
    const lane_t *parts = &from->depth;
    lane_t *targets = &to->depth;
    for (size_t i = 0; i < sizeof *to / sizeof(lane_t); ++i)
        targets[i] = lane_select(lanes, parts[i], targets[i]);
}

// Scales buoyancy as the body's weight is scaled, so that its draught depends on its density alone.
static void scale_buoyancy(buoyancy_batch_t *batch, float gravity, lane_t gravity_scale) {
    const lane_t scale = lane_max(gravity_scale, lane_zero());
    const mask_t has_points = lane_is_positive(PARAM(batch, stiffness));
    batch->gravity = lane_times(scale, gravity);
    batch->stiffness =
        lane_select(has_points, PARAM(batch, stiffness), lane_mul(batch->sea.density, batch->gravity));
    batch->sea.unit_buoyancy =
        wvec_select(has_points, wvec_from_horizontal(whorizontal_zero(), batch->stiffness),
                    wvec_scale(batch->sea.unit_buoyancy, scale));
}

// The lanes may be in different waters, and each water is done in turn.
void load_sea(buoyancy_batch_t *batch, const buoyancy_context_t *context, const group_view_t *view,
              const uint32_t *bodies, lane_t gravity_scale) {
    const float gravity = max_float(-view->step.gravity.y, 0);
    const point_t *centers[LANES];
    EACH(i, LANES) centers[i] = &view->world.transforms[bodies[i]].center;
    lane_t covariance[COVARIANCE_SIZE];
    find_covariance(batch, covariance);
    for (uint32_t left = batch->near; left;) {
        const sea_t *sea = context->contacts[bodies[lowest_bit(left)]].sea;
        const wsea_t sampled = sample_sea(sea, centers, covariance, context->time, gravity);
        const bool is_first = left == batch->near;
        if (is_first) batch->sea = sampled;
        float is_in[LANES];
        EACH(i, LANES) {
            const bool has_sea = left >> i & 1U && context->contacts[bodies[i]].sea == sea;
            is_in[i] = has_sea ? 1.0F : 0.0F;
            left &= ~((uint32_t)has_sea << i);
        }
        if (!is_first) select_sea(lane_is_positive(lane_load(is_in)), &sampled, &batch->sea);
    }
    scale_buoyancy(batch, gravity, gravity_scale);
}
