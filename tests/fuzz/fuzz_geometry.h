// Reads points from a fuzzer's input, and briefly simulates the geometry that is built from them.
#pragma once

#include "fuzz/fuzz.h"
#include "math/math.h"

// Raw floats are seldom in line or in one plane, which is where the hard cases are. So most styles use a
// grid.
typedef enum point_style { ON_COARSE_GRID, ON_FINE_GRID, JUST_OFF_GRID, RAW_FLOATS } point_style_t;

static inline float fuzz_coordinate(fuzz_input_t *input, point_style_t style) {
    if (style == RAW_FLOATS) return fuzz_float(input);
    const int byte = fuzz_byte(input);
    if (style == ON_FINE_GRID) return (float)(byte - 128) / 64;
    const float nudge = style == JUST_OFF_GRID && byte >= 8 ? ldexpf(1, -(byte >> 3)) : 0;
    return (float)(byte & 7) - 4 + nudge;
}

// Up to `capacity` points, stretched, turned and shifted as the input's first bytes say. Returns their
// number.
static inline size_t fuzz_points(fuzz_input_t *input, vec_t *points, size_t capacity) {
    const uint8_t flags = fuzz_byte(input);
    const float size = ldexpf(1, flags & 4 ? fuzz_byte(input) % 40 - 18 : 0);
    const float squash = ldexpf(1, flags & 8 ? -(fuzz_byte(input) % 28) : 0);
    const float translation = flags & 16 ? ldexpf(1, fuzz_byte(input) % 21) : 0;
    const rot_t turn =
        rot_normalize(rot_from_angular(angular_splat(flags & 32 ? (float)fuzz_byte(input) : 0)));
    size_t count = 0;
    for (; count < capacity && input->size; ++count) {
        float parts[DIM];
        for (int i = 0; i < DIM; ++i)
            parts[i] = size * fuzz_coordinate(input, (point_style_t)(flags & 3));
        parts[1] *= squash;
        points[count] = vec_add(edn_rotate(turn, vec_load(parts)), vec_splat(translation));
    }
    return count;
}

static inline edn_shape fuzz_add_shape(edn_world *world, ed_body_type type, edn_geometry geometry) {
    edn_body_def body;
    edn_body_def_init(&body);
    body.type = type;
    edn_shape_def shape;
    edn_shape_def_init(&shape);
    shape.geometry = geometry;
    return edn_shape_create(world, edn_body_create(world, &body), &shape);
}

// It meets itself, a box and some water.
static inline void fuzz_simulate(edn_geometry geometry) {
    edn_world_def def;
    edn_world_def_init(&def);
    def.diagnostic = NULL;
    def.sub_steps = 1;
    edn_world *world = edn_world_create(&def, NULL);
    edn_water_def water;
    edn_water_def_init(&water);
    edn_water_create(world, &water);
    fuzz_add_shape(world, ED_STATIC, geometry);
    fuzz_add_shape(world, ED_DYNAMIC, geometry);
    fuzz_add_shape(world, ED_DYNAMIC, edn_geometry_box(vec_splat(1)));
    for (int i = 0; i < 2; ++i)
        edn_world_step(world, 0.02F);
    REQUIRE(edn_world_validate(world) == ED_OK);
    edn_world_destroy(world);
}

// Checks what a call that builds a mesh has given, and releases it.
static inline void fuzz_check_mesh(edn_mesh *mesh, const ed_error *error) {
    fuzz_check_outcome(mesh, error);
    if (!mesh) return;
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    REQUIRE(info.index_count > 0 && info.index_count % DIM == 0);
    for (size_t i = 0; i < info.index_count; ++i)
        REQUIRE(info.indices[i] < info.vertex_count);
    REQUIRE(isfinite(info.volume) && info.volume >= 0);
    REQUIRE(info.open_count == 0 || (info.volume == 0 && !info.is_solid));
    fuzz_simulate(edn_geometry_mesh(mesh));
    edn_mesh_release(mesh);
}
