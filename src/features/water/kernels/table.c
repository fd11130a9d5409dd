// The queries of a surface, and the table.
#include "features/water/kernels/buoyancy.h"

// The tail repeats the last point.
static void load_waves(wave_lanes_t *lanes, const waves_t *waves, double time, const point_t *points,
                       uint32_t left) {
    const point_t *places[LANES];
    POINT_AT(places, points, min_u32((uint32_t)i, left - 1));
    waves_at_places(lanes, waves, places, time);
}

static void store_vectors(wvec_t vectors, vec_t *each) {
    float parts[DIM][LANES];
    EACH(axis, DIM) lane_store(parts[axis], vectors.at[axis]);
    EACH(i, LANES) {
        float own[DIM];
        EACH(axis, DIM) own[axis] = parts[axis][i];
        each[i] = vec_load(own);
    }
}

static wvec_t normal_of(const wsurface_t *surface) {
    const wvec_t normal = wvec_from_level(wlevel_sub(wlevel_zero(), surface->slope), lane_splat(1));
    return wvec_scale(normal, lane_div(lane_splat(1), wvec_length(normal)));
}

static void sample_motion(const sea_t *sea, const wave_lanes_t *lanes, const wsurface_t *surface,
                          const point_t *points, uint32_t count, surface_sample_t *samples) {
    float depths[LANES];
    EACH(i, LANES) depths[i] = (float)(sea->level - points[min_u32((uint32_t)i, count - 1)].y);
    const lane_t depth = lane_max(lane_add(lane_load(depths), surface->lift), lane_zero());
    vec_t normals[LANES];
    vec_t velocities[LANES];
    store_vectors(normal_of(surface), normals);
    store_vectors(surface_swell(lanes, surface, depth, 0).velocity, velocities);
    for (uint32_t i = 0; i < count; ++i) {
        samples[i].normal = normals[i];
        samples[i].velocity = vec_add(velocities[i], sea->flow);
    }
}

static void sample(const sea_t *sea, double time, const point_t *points, uint32_t count, bool lift_only,
                   surface_sample_t *samples) {
    wave_lanes_t lanes;
    for (uint32_t first = 0; first < count; first += LANES) {
        const uint32_t used = min_u32(count - first, LANES);
        load_waves(&lanes, sea->waves, time, &points[first], used);
        const wsurface_t surface = surface_above(&lanes);
        float lifts[LANES];
        lane_store(lifts, surface.lift);
        for (uint32_t i = 0; i < used; ++i)
            samples[first + i].lift = lifts[i];
        if (!lift_only) sample_motion(sea, &lanes, &surface, &points[first], used, &samples[first]);
    }
}

static void displace(const waves_t *waves, double time, const point_t *points, uint32_t count, vec_t *moves,
                     vec_t *normals) {
    wave_lanes_t lanes;
    for (uint32_t first = 0; first < count; first += LANES) {
        const uint32_t used = min_u32(count - first, LANES);
        load_waves(&lanes, waves, time, &points[first], used);
        const wsurface_t surface = surface_from_still(&lanes);
        vec_t results[2][LANES];
        store_vectors(wvec_from_level(surface.move, surface.lift), results[0]);
        store_vectors(normal_of(&surface), results[1]);
        for (uint32_t i = 0; i < used; ++i) {
            moves[first + i] = results[0][i];
            if (normals) normals[first + i] = results[1][i];
        }
    }
}

const water_kernels_t PATH_SYMBOL(water_kernels) = {&buoyancy_kernels, summarize_packet, sample, displace};
