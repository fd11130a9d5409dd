// Builds a chain, or a polygon with holes.
#include "fuzz/fuzz_geometry.h"

enum { MOST_POINTS = 128, MOST_HOLES = 3 };

static void build_chain(fuzz_input_t *input, bool closed, ed_allocator allocator) {
    vec_t points[MOST_POINTS];
    ed2_chain_def def;
    ed2_chain_def_init(&def);
    def.points = points;
    def.point_count = fuzz_points(input, points, MOST_POINTS);
    def.closed = closed;
    def.allocator = allocator;
    ed_error error;
    fuzz_check_mesh(ed2_mesh_create_chain(&def, &error), &error);
}

static void build_polygon(fuzz_input_t *input, size_t hole_count, ed_allocator allocator) {
    size_t starts[MOST_HOLES];
    for (size_t i = 0; i < hole_count; ++i)
        starts[i] = (i ? starts[i - 1] : 0) + fuzz_byte(input) % 16;
    vec_t points[MOST_POINTS];
    ed2_polygon_def def;
    ed2_polygon_def_init(&def);
    def.points = points;
    def.point_count = fuzz_points(input, points, MOST_POINTS);
    def.hole_starts = starts;
    def.hole_count = hole_count;
    def.allocator = allocator;
    ed_error error;
    fuzz_check_mesh(ed2_mesh_create_polygon(&def, &error), &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_input_t input = {bytes, size};
    const uint8_t kind = fuzz_byte(&input) % 6;
    size_t held = 0;
    if (kind <= MOST_HOLES) {
        build_polygon(&input, kind, fuzz_allocator(&held));
    } else {
        build_chain(&input, kind % 2, fuzz_allocator(&held));
    }
    REQUIRE(held == 0);
    return 0;
}
