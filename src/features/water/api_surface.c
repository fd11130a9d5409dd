// Asking about a water's surface, and drawing it.
#include "features/water/api.h"

#include <stdio.h>

edn_water edn_world_find_water(const edn_world *world, edn_point point, uint64_t layers) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index =
        check_point(&call, point, "point") ? waters_find(waters_of(world), point, layers) : NO_INDEX;
    call_end(&call);
    return index == NO_INDEX ? (edn_water){0} : water_handle(waters_of(world), world, index);
}

static bool check_points(call_t *call, const point_t *points, size_t count) {
    if (!check_buffer(call, points, count, "points")) return false;
    for (size_t i = 0; i < count; ++i) {
        bool is_in_range = true;
        for (int axis = 0; axis < DIM; ++axis)
            is_in_range &= fabs(point_at(points[i], axis)) <= ED_MAX_COORDINATE;
        if (is_in_range) continue;
        char what[32];
        (void)snprintf(what, sizeof what, "points[%llu]", (unsigned long long)i);
        return check_point(call, points[i], what);
    }
    return true;
}

double edn_water_get_height(const edn_world *world, edn_water water, edn_point point) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_water(&call, world, water);
    double height = 0;
    if (check_point(&call, point, "point")) water_heights(waters_of(world), index, &point, 1, &height);
    call_end(&call);
    return height;
}

ed_status edn_water_get_heights(const edn_world *world, edn_water water, const edn_point *points,
                                size_t count, double *heights) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_water(&call, world, water);
    if (check_points(&call, points, count) && check_buffer(&call, heights, count, "heights"))
        water_heights(waters_of(world), index, points, count, heights);
    return call_end(&call);
}

edn_water_sample edn_water_get_sample(const edn_world *world, edn_water water, edn_point point) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_water(&call, world, water);
    edn_water_sample sample = {0};
    if (check_point(&call, point, "point")) water_samples(waters_of(world), index, &point, 1, &sample);
    call_end(&call);
    return sample;
}

ed_status edn_water_get_samples(const edn_world *world, edn_water water, const edn_point *points,
                                size_t count, edn_water_sample *samples) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_water(&call, world, water);
    if (check_points(&call, points, count) && check_buffer(&call, samples, count, "samples"))
        water_samples(waters_of(world), index, points, count, samples);
    return call_end(&call);
}

static bool check_grid(call_t *call, const edn_water_grid *grid) {
    return CHECK_RESERVED(call, grid, "grid") && check_point(call, grid->origin, "grid.origin") &&
           check_vec(call, grid->size, ED_MAX_SIZE, "grid.size") &&
           check_range(call, grid->columns, 2, MAX_GRID_SIDE, "grid.columns") &&
           check_range(call, grid->time_offset, -MAX_WATER_TIME, MAX_WATER_TIME, "grid.time_offset");
}

ed_status edn_water_fill_grid(const edn_world *world, edn_water water, const edn_water_grid *grid,
                              edn_vec *vertices, edn_vec *normals) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_water(&call, world, water);
    if (check_pointer(&call, grid, "grid") && check_grid(&call, grid)) {
        const uint32_t rows = check_grid_rows(&call, grid);
        if (check_pointer(&call, vertices, "vertices"))
            water_fill_grid(waters_of(world), index, grid, rows, vertices, normals);
    }
    return call_end(&call);
}

ed_status edn_water_get_uniforms(const edn_world *world, edn_water water, edn_point origin, float time_offset,
                                 ed_water_uniforms *uniforms) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_water(&call, world, water);
    if (check_point(&call, origin, "origin") &&
        check_range(&call, time_offset, -MAX_WATER_TIME, MAX_WATER_TIME, "time_offset") &&
        check_pointer(&call, uniforms, "uniforms"))
        water_uniforms(waters_of(world), index, origin, time_offset, uniforms);
    return call_end(&call);
}
