// The API fuzzer's operations that only 3D has: wings, the air, height fields, cylinders and cones.
#include "support/api_fuzzer/operations.h"

enum { MOST_WINGS = 2, SIDE = 5 };

edn_geometry some_round_solid(api_fuzzer_t *fuzzer, float size) {
    const float radius = some_amount(fuzzer, 0.4F, ED_MIN_SIZE, ED_MAX_SIZE);
    switch (below(fuzzer, 4)) {
    case 0: return ed3_geometry_cylinder(radius, size);
    case 1: return ed3_geometry_cone(radius, size);
    default: return ed3_geometry_sphere(size / 2);
    }
}

edn_camera some_camera(api_fuzzer_t *fuzzer) {
    ed3_camera camera = {.pose = some_pose(fuzzer), .height = 480};
    camera.width = some_amount(fuzzer, 640, 1e-3F, 1e7F);
    camera.field_of_view = one_in(fuzzer, 2) ? some_amount(fuzzer, 1, 0, 3) : 0;
    camera.view_height = some_amount(fuzzer, 4, ED_MIN_SIZE, 1e9F);
    return camera;
}

edn_mesh *some_static_mesh(api_fuzzer_t *fuzzer) {
    float heights[SIDE * SIDE];
    uint8_t materials[SIDE * SIDE];
    bool holes[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; ++i) {
        heights[i] = random_between(&fuzzer->random, -1, -0.6);
        materials[i] = (uint8_t)below(fuzzer, 3);
        holes[i] = i > 0 && one_in(fuzzer, 8);
    }
    heights[1] = some_amount(fuzzer, -0.5F, -1e3F, 1e3F);
    ed3_height_field_def def;
    ed3_height_field_def_init(&def);
    def.heights = some_pointer(fuzzer, heights);
    def.columns = injects_fault(fuzzer) ? UINT32_MAX : 2 + below(fuzzer, SIDE - 1);
    def.rows = injects_fault(fuzzer) ? 1 : 2 + below(fuzzer, SIDE - 1);
    def.column_spacing = some_amount(fuzzer, 0.5F, ED_MIN_SIZE, 200);
    def.materials = materials;
    def.holes = holes;
    def.allocator = fuzzer_allocator(fuzzer);
    return ed3_mesh_create_height_field(some_def(fuzzer, &def), &fuzzer->error);
}

static op_result_t create_wing(api_fuzzer_t *fuzzer, ed3_body body) {
    const transform_t transform = some_transform(fuzzer);
    ed3_wing_def def;
    ed3_wing_def_init(&def);
    def.offset = transform.position;
    def.rotation = transform.rotation;
    def.span = some_amount(fuzzer, 1, ED_MIN_SIZE, ED_MAX_SIZE);
    def.chord = some_amount(fuzzer, 0.3F, ED_MIN_SIZE, ED_MAX_SIZE);
    def.camber_lift = some_amount(fuzzer, 0.2F, -100, 100);
    def.stall_angle = some_amount(fuzzer, 0.3F, 0, 1.2F);
    return made(ed3_wing_create(fuzzer->world, body, some_def(fuzzer, &def)).id);
}

static op_result_t read_wing(api_fuzzer_t *fuzzer, ed3_wing wing) {
    ed3_wing_def def;
    ed3_wing_def_init(&def);
    ed3_wing_get_def(fuzzer->world, wing, some_def(fuzzer, &def));
    SEE(fuzzer, float, def.span);
    see_whole(fuzzer, ed3_wing_is_valid(fuzzer->world, wing));
    see_whole(fuzzer, ed3_wing_get_body(fuzzer->world, wing).id);
    SEE(fuzzer, transform_t, ed3_wing_get_transform(fuzzer->world, wing));
    return OP_READ;
}

static op_result_t use_wings(api_fuzzer_t *fuzzer, ed3_body body) {
    ed3_wing wings[MOST_WINGS] = {{0}};
    ed3_body_get_wings(fuzzer->world, body, wings, MOST_WINGS);
    const ed3_wing wing = {some_handle(fuzzer, wings[below(fuzzer, MOST_WINGS)].id)};
    if (!wing.id) return create_wing(fuzzer, body);
    switch (below(fuzzer, 3)) {
    case 0: return did(ed3_wing_destroy(fuzzer->world, wing));
    case 1: return did(ed3_wing_set_transform(fuzzer->world, wing, some_transform(fuzzer)));
    default: return read_wing(fuzzer, wing);
    }
}

static op_result_t change_air(api_fuzzer_t *fuzzer, ed3_body body) {
    (void)body;
    SEE(fuzzer, vec_t, ed3_world_get_wind(fuzzer->world));
    SEE(fuzzer, float, ed3_world_get_air_density(fuzzer->world));
    if (one_in(fuzzer, 2))
        return did(ed3_world_set_wind(fuzzer->world, some_vector(fuzzer, 5, ED_MAX_SPEED)));
    return did(ed3_world_set_air_density(fuzzer->world, some_amount(fuzzer, 1.2F, 0, 1e6F)));
}

static op_result_t look_around(api_fuzzer_t *fuzzer, ed3_body body) {
    (void)body;
    const ed3_camera camera = some_camera(fuzzer);
    const point_t point = some_point(fuzzer);
    const vec_t axis = some_vector(fuzzer, 1, FLT_MAX);
    const float x = some_amount(fuzzer, 300, -1e7F, 1e7F);
    const float length = some_amount(fuzzer, 1, ED_MIN_SIZE, ED_MAX_SIZE);
    SEE(fuzzer, vec_t, ed3_camera_get_ray(&camera, x, 200, length, &fuzzer->error).displacement);
    SEE(fuzzer, float, ed3_camera_get_depth(&camera, point, &fuzzer->error));
    see_point(fuzzer, ed3_camera_get_point(&camera, x, 200, length, &fuzzer->error));
    SEE(fuzzer, rot_t, ed3_rot_from_axis_angle(axis, x));
    see_whole(fuzzer, ed3_world_overlap_sphere(fuzzer->world, point, length, NULL, NULL, 0));
    return OP_READ;
}

op_result_t fuzz_specific(api_fuzzer_t *fuzzer, ed3_body body) {
    DO_ONE_OF(fuzzer, body, use_wings, use_wings, change_air, look_around);
}
