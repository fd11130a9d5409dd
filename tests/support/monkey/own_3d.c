// What only 3D has: wings, the air, height fields, cylinders and cones.
#include "support/monkey/tricks.h"

enum { MOST_WINGS = 2, SIDE = 5 };

edn_geometry some_round_solid(monkey_t *monkey, float size) {
    const float radius = some_amount(monkey, 0.4F, ED_MIN_SIZE, ED_MAX_SIZE);
    switch (below(monkey, 4)) {
    case 0: return ed3_geometry_cylinder(radius, size);
    case 1: return ed3_geometry_cone(radius, size);
    default: return ed3_geometry_sphere(size / 2);
    }
}

edn_camera some_camera(monkey_t *monkey) {
    ed3_camera camera = {.pose = some_pose(monkey), .height = 480};
    camera.width = some_amount(monkey, 640, 1e-3F, 1e7F);
    camera.field_of_view = one_in(monkey, 2) ? some_amount(monkey, 1, 0, 3) : 0;
    camera.view_height = some_amount(monkey, 4, ED_MIN_SIZE, 1e9F);
    return camera;
}

edn_mesh *some_level_mesh(monkey_t *monkey) {
    float heights[SIDE * SIDE];
    uint8_t materials[SIDE * SIDE];
    bool holes[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; ++i) {
        heights[i] = random_between(&monkey->random, -1, -0.6);
        materials[i] = (uint8_t)below(monkey, 3);
        holes[i] = i > 0 && one_in(monkey, 8);
    }
    heights[1] = some_amount(monkey, -0.5F, -1e3F, 1e3F);
    ed3_height_field_def def;
    ed3_height_field_def_init(&def);
    def.heights = some_pointer(monkey, heights);
    def.columns = slips(monkey) ? UINT32_MAX : 2 + below(monkey, SIDE - 1);
    def.rows = slips(monkey) ? 1 : 2 + below(monkey, SIDE - 1);
    def.column_spacing = some_amount(monkey, 0.5F, ED_MIN_SIZE, 200);
    def.materials = materials;
    def.holes = holes;
    def.allocator = monkey_allocator(monkey);
    return ed3_mesh_create_height_field(some_def(monkey, &def), &monkey->error);
}

static deed_t create_wing(monkey_t *monkey, ed3_body body) {
    const transform_t transform = some_transform(monkey);
    ed3_wing_def def;
    ed3_wing_def_init(&def);
    def.offset = transform.position;
    def.rotation = transform.rotation;
    def.span = some_amount(monkey, 1, ED_MIN_SIZE, ED_MAX_SIZE);
    def.chord = some_amount(monkey, 0.3F, ED_MIN_SIZE, ED_MAX_SIZE);
    def.camber_lift = some_amount(monkey, 0.2F, -100, 100);
    def.stall_angle = some_amount(monkey, 0.3F, 0, 1.2F);
    return made(ed3_wing_create(monkey->world, body, some_def(monkey, &def)).id);
}

static deed_t read_wing(monkey_t *monkey, ed3_wing wing) {
    ed3_wing_def def;
    ed3_wing_def_init(&def);
    ed3_wing_get_def(monkey->world, wing, some_def(monkey, &def));
    SEE(monkey, float, def.span);
    see_whole(monkey, ed3_wing_is_valid(monkey->world, wing));
    see_whole(monkey, ed3_wing_get_body(monkey->world, wing).id);
    SEE(monkey, transform_t, ed3_wing_get_transform(monkey->world, wing));
    return DEED_LOOKED;
}

static deed_t use_wings(monkey_t *monkey, ed3_body body) {
    ed3_wing wings[MOST_WINGS] = {{0}};
    ed3_body_get_wings(monkey->world, body, wings, MOST_WINGS);
    const ed3_wing wing = {some_handle(monkey, wings[below(monkey, MOST_WINGS)].id)};
    if (!wing.id) return create_wing(monkey, body);
    switch (below(monkey, 3)) {
    case 0: return did(ed3_wing_destroy(monkey->world, wing));
    case 1: return did(ed3_wing_set_transform(monkey->world, wing, some_transform(monkey)));
    default: return read_wing(monkey, wing);
    }
}

static deed_t change_air(monkey_t *monkey, ed3_body body) {
    (void)body;
    SEE(monkey, vec_t, ed3_world_get_wind(monkey->world));
    SEE(monkey, float, ed3_world_get_air_density(monkey->world));
    if (one_in(monkey, 2))
        return did(ed3_world_set_wind(monkey->world, some_vector(monkey, 5, ED_MAX_SPEED)));
    return did(ed3_world_set_air_density(monkey->world, some_amount(monkey, 1.2F, 0, 1e6F)));
}

static deed_t look_around(monkey_t *monkey, ed3_body body) {
    (void)body;
    const ed3_camera camera = some_camera(monkey);
    const point_t point = some_point(monkey);
    const vec_t axis = some_vector(monkey, 1, FLT_MAX);
    const float x = some_amount(monkey, 300, -1e7F, 1e7F);
    const float length = some_amount(monkey, 1, ED_MIN_SIZE, ED_MAX_SIZE);
    SEE(monkey, vec_t, ed3_camera_get_ray(&camera, x, 200, length, &monkey->error).displacement);
    SEE(monkey, float, ed3_camera_get_depth(&camera, point, &monkey->error));
    see_point(monkey, ed3_camera_get_point(&camera, x, 200, length, &monkey->error));
    SEE(monkey, rot_t, ed3_rot_from_axis_angle(axis, x));
    see_whole(monkey, ed3_world_overlap_sphere(monkey->world, point, length, NULL, NULL, 0));
    return DEED_LOOKED;
}

deed_t monkey_use_own(monkey_t *monkey, ed3_body body) {
    DO_ONE_OF(monkey, body, use_wings, use_wings, change_air, look_around);
}
