// The kernels that query a water's surface, and the table of kernels.
#include "features/water/kernels/buoyancy.h"

// Spare lanes repeat the last point.
static void load_waves(wave_lanes_t *lanes, const waves_t *waves, double time, const point_t *points,
                       uint32_t left) {
    ASSERT(left > 0);
    const point_t *positions[LANES];
    POINT_AT(positions, points, min_u32((uint32_t)i, left - 1));
    waves_at_positions(lanes, waves, positions, time);
}

static void store_vectors(wvec_t vectors, vec_t *each) {
    float parts[DIM][LANES];
    EACH(axis, DIM) lane_store(parts[axis], vectors.at[axis]);
    EACH(i, LANES) {
        float components[DIM];
        EACH(axis, DIM) components[axis] = parts[axis][i];
        each[i] = vec_load(components);
    }
}

static wvec_t normal_of(const wsurface_t *surface) {
    const wvec_t normal =
        wvec_from_horizontal(whorizontal_sub(whorizontal_zero(), surface->slope), lane_splat(1));
    return wvec_scale(normal, lane_div(lane_splat(1), wvec_length(normal)));
}

static void sample_motion(const sea_t *sea, const wave_lanes_t *lanes, const wsurface_t *surface,
                          const point_t *points, uint32_t count, surface_sample_t *samples) {
    float depths[LANES];
    EACH(i, LANES) depths[i] = (float)(sea->level - points[min_u32((uint32_t)i, count - 1)].y);
    const lane_t depth = lane_max(lane_add(lane_load(depths), surface->elevation), lane_zero());
    vec_t normals[LANES];
    vec_t velocities[LANES];
    store_vectors(normal_of(surface), normals);
    store_vectors(surface_motion(lanes, surface, depth, 0).velocity, velocities);
    for (uint32_t i = 0; i < count; ++i) {
        samples[i].normal = normals[i];
        samples[i].velocity = vec_add(velocities[i], sea->flow);
    }
}

static void sample(const sea_t *sea, double time, const point_t *points, uint32_t count, bool elevation_only,
                   surface_sample_t *samples) {
    wave_lanes_t lanes;
    for (uint32_t first = 0; first < count; first += LANES) {
        const uint32_t used = min_u32(count - first, LANES);
        load_waves(&lanes, sea->waves, time, &points[first], used);
        const wsurface_t surface = surface_above(&lanes);
        float elevations[LANES];
        lane_store(elevations, surface.elevation);
        for (uint32_t i = 0; i < used; ++i)
            samples[first + i].elevation = elevations[i];
        if (!elevation_only) sample_motion(sea, &lanes, &surface, &points[first], used, &samples[first]);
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
        store_vectors(wvec_from_horizontal(surface.move, surface.elevation), results[0]);
        store_vectors(normal_of(&surface), results[1]);
        for (uint32_t i = 0; i < used; ++i) {
            moves[first + i] = results[0][i];
            if (normals) normals[first + i] = results[1][i];
        }
    }
}

const water_kernels_t PATH_SYMBOL(water_kernels) = {&buoyancy_kernels, summarize_packet, sample, displace};
