// Builds the hull of a cloud of points. Its corners must be of the cloud, and reach as far in every
// direction.
#include "fuzz/fuzz_geometry.h"

enum { MOST_POINTS = 256, DIRECTIONS = 24 };

static double reach(const vec_t *points, size_t count, vec_t direction) {
    double most = -INFINITY;
    for (size_t i = 0; i < count; ++i)
        most = fmax(most, vec_dot(vec_sub(points[i], points[0]), direction));
    return most + vec_dot(points[0], direction);
}

static void check_hull(const edn_hull *hull, const vec_t *points, size_t count) {
    vec_t corners[MOST_POINTS];
    const size_t corner_count = edn_hull_get_vertices(hull, corners, MOST_POINTS);
    REQUIRE(corner_count > DIM && corner_count <= count);
    float width = 0;
    for (size_t i = 0; i < count; ++i)
        width = max_float(width, vec_length(vec_sub(points[i], points[0])));
    const double tolerance = 2e-3 * width + 1e-6 * vec_length(points[0]);
    for (int i = 0; i < DIRECTIONS; ++i) {
        const float parts[3] = {sinf(1.7F * (float)i), cosf(1.7F * (float)i), sinf(2.9F * (float)i)};
        const vec_t direction = vec_load(parts);
        REQUIRE(fabs(reach(corners, corner_count, direction) - reach(points, count, direction)) <= tolerance);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_input_t input = {bytes, size};
    const bool is_simulated = fuzz_byte(&input) % 8 == 0;
    vec_t points[MOST_POINTS];
    const size_t count = fuzz_points(&input, points, MOST_POINTS);
    size_t held = 0;
    const ed_allocator allocator = fuzz_allocator(&held);
    ed_error error;
    edn_hull *hull = edn_hull_create(points, count, &allocator, &error);
    fuzz_check_outcome(hull, &error);
    if (hull) check_hull(hull, points, count);
    if (hull && is_simulated) fuzz_simulate(edn_geometry_hull(hull));
    edn_hull_release(hull);
    REQUIRE(held == 0);
    return 0;
}
