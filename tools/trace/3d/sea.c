#include "tools/trace/3d/sea.h"

// Heights are asked for this many at a time, which fills the widest lanes.
enum { STRIDE = 8, MAX_STRETCHES = 4 };

typedef struct span {
    float start, end;
} span_t;

typedef struct path {
    const sea_t *sea;
    point_t origin;
    vec_t direction;
} path_t;

sea_t sea_read(const ed3_world *world, ed3_water water) {
    ed3_water_def def;
    ed3_water_def_init(&def);
    ed3_water_get_def(world, water, &def);
    const vec_t half = {def.size.x > 0 ? def.size.x / 2 : INFINITY, def.size.y > 0 ? def.size.y : INFINITY,
                        def.size.z > 0 ? def.size.z / 2 : INFINITY};
    sea_t sea = {world,
                 water,
                 {def.position, ed3_rot_from_axis_angle(vec_axis(1), def.heading)},
                 {vec_neg(half), {half.x, 0, half.z}},
                 INFINITY};
    float tallest = 0;
    for (size_t i = 0; i < def.wave_count; ++i) {
        const float amplitude = fabsf(def.waves[i].amplitude);
        sea.bounds.high.y += amplitude;
        if (amplitude > tallest) sea.wavelength = def.waves[i].wavelength;
        tallest = max_float(tallest, amplitude);
    }
    return sea;
}

// The part of a span in which origin + t direction is from `low` to `high`.
static span_t clip(span_t span, float origin, float direction, float low, float high) {
    if (direction == 0) return origin >= low && origin <= high ? span : (span_t){1, 0};
    const float a = (low - origin) / direction;
    const float b = (high - origin) / direction;
    return (span_t){max_float(span.start, min_float(a, b)), min_float(span.end, max_float(a, b))};
}

static float span_at(span_t span, float share) {
    return span.start + (span.end - span.start) * share;
}

// Narrows a span to the first of its parts that ends under the surface, and estimates where that crosses it.
static bool narrow(const path_t *path, span_t *span, float *crossing) {
    point_t points[STRIDE];
    double heights[STRIDE];
    for (int i = 0; i < STRIDE; ++i)
        points[i] =
            point_add(path->origin, vec_scale(path->direction, span_at(*span, (float)i / (STRIDE - 1))));
    ed3_water_get_heights(path->sea->world, path->sea->water, points, STRIDE, heights);
    for (int i = 0; i < STRIDE; ++i) {
        const double depth = heights[i] - points[i].y;
        if (depth < 0) continue;
        const int before = i ? i - 1 : 0;
        const double clearance = points[before].y - heights[before];
        *span =
            (span_t){span_at(*span, (float)before / (STRIDE - 1)), span_at(*span, (float)i / (STRIDE - 1))};
        *crossing = i ? span_at(*span, (float)(clearance / (clearance + depth))) : span->start;
        return true;
    }
    return false;
}

// A ray that grazes the waves is looked at in several stretches, so that it does not skip a crest.
static bool find_crossing(const path_t *path, span_t waves, float *crossing) {
    const float length = (waves.end - waves.start) / path->sea->wavelength;
    const int stretches = (int)clamp_float(ceilf(length), 1, MAX_STRETCHES);
    for (int i = 0; i < stretches; ++i) {
        span_t span = {span_at(waves, (float)i / (float)stretches),
                       span_at(waves, (float)(i + 1) / (float)stretches)};
        if (!narrow(path, &span, crossing)) continue;
        if (span.end - span.start > path->sea->wavelength / 12) narrow(path, &span, crossing);
        return true;
    }
    return false;
}

bool sea_find_dive(const sea_t *sea, point_t origin, vec_t direction, float reach, dive_t *dive) {
    const vec_t from = pose_unapply(sea->pose, origin);
    const vec_t along = rot_unapply(sea->pose.rotation, direction);
    span_t inside = {0, reach};
    for (int axis = 0; axis < DIM; ++axis) {
        inside = clip(inside, vec_at(from, axis), vec_at(along, axis), vec_at(sea->bounds.low, axis),
                      vec_at(sea->bounds.high, axis));
    }
    if (inside.start >= inside.end) return false;

    // Below the lowest trough, a ray is in the water for sure.
    const float crest = sea->bounds.high.y;
    const span_t deep = clip(inside, from.y, along.y, -INFINITY, -crest);
    const bool goes_deep = deep.start < deep.end;
    const span_t waves = {inside.start, goes_deep ? deep.start : inside.end};
    float start = waves.end;
    const path_t path = {sea, origin, direction};
    if (!(waves.start < waves.end && find_crossing(&path, waves, &start)) && !goes_deep) return false;
    const bool is_from_above = along.y < 0 && inside.start <= (crest - from.y) / along.y;
    *dive = (dive_t){start, inside.end - start, start > inside.start || is_from_above};
    return true;
}
