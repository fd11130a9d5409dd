#include "support/scenes/solver_scenes.h"

#include "support/gameplay.h"
#include "support/scenes/random_joints.h"
#include "support/scenes/terrain.h"
#include "support/water.h"

static void join(edn_world *world, ed_joint_type type, edn_body a, edn_body b, point_t anchor) {
    const edn_joint_def def = make_joint_def(type, a, b, anchor);
    assert_true(edn_joint_create(world, &def).id);
}

void solver_scene_add_ground(edn_world *world) {
    edn_world_set_contact_hook(world, sample_contact_hook, NULL);
    add_body_with(world, make_body_def(ED_STATIC, place(0, 0, 0)), edn_geometry_plane());
}

void solver_scene_add_wall(edn_world *world, double x, uint32_t width) {
    for (uint32_t row = 0; row < 8; ++row) {
        edn_body last = {0};
        for (uint32_t i = 0; i < width; ++i) {
            const point_t position = place(x + 0.52 * i + 0.26 * (row % 2), 0.25 + 0.5 * row, 0);
            const edn_body brick = add_body_with(world, make_body_def(ED_DYNAMIC, position), cube(0.5F));
            if (row == 7) join(world, i % 2 ? ED_JOINT_BALL : ED_JOINT_HINGE, last, brick, position);
            if (row == 6 && i % 9 == 0) edn_body_set_velocity(world, brick, xyz(1, -3, 1));
            last = brick;
        }
    }
}

static void vary(edn_world *world, edn_body body, edn_body below, uint32_t variety) {
    edn_shape_def extra = make_shape_def(ball(0.3F));
    extra.offset = xyz(0.5, 0.1, 0);
    switch (variety) {
    case 0: edn_shape_set_material(world, first_shape(world, body), ed_material_make(0.2F, 0.8F)); break;
    case 1: edn_body_set_locks(world, body, ED_LOCK_POSITION_X | ED_LOCK_ROTATION_Y); break;
    case 2: edn_body_set_locks(world, body, ED_LOCK_ROTATION); break;
    case 3: join(world, ED_JOINT_HINGE, below, body, edn_body_get_position(world, body)); break;
    case 4: join(world, ED_JOINT_BALL, body, below, edn_body_get_position(world, body)); break;
    case 5: edn_shape_create(world, body, &extra); break;
    case 6: edn_body_set_drag(world, body, 2); break;
    default: break;
    }
}

void solver_scene_add_piles(edn_world *world, double x, uint32_t count, const edn_hull *hull, uint64_t seed) {
    random_t random = {seed};
    for (uint32_t pile = 0; pile < count; ++pile) {
        edn_body below = {0};
        for (uint32_t level = 0; level < 3; ++level) {
            const point_t position =
                point_add(place(x + 3.0 * pile, 0.52 + level, 0), random_vec(&random, -0.03, 0.03));
            const edn_body body = add_body_with(world, make_body_def(ED_DYNAMIC, position),
                                                nth_geometry(random_below(&random, 12), 1, hull));
            edn_body_set_velocity(world, body, xyz(0, -2, 0));
            if (level == 2) edn_body_set_angular_velocity(world, body, random_angular(&random, 4));
            vary(world, body, below, random_below(&random, 10));
            if (level == 2 || pile % 2) add_random_joint(world, body, below, &random);
            below = body;
        }
    }
}

edn_body solver_scene_add_tray(edn_world *world, double x) {
    const edn_body tray =
        add_body_with(world, make_body_def(ED_DYNAMIC, place(x, 0.2, 0)), edn_geometry_box(xyz(14, 0.4, 2)));
    for (uint32_t i = 0; i < 44; ++i)
        add_body_with(world, make_body_def(ED_DYNAMIC, place(x - 6.5 + 0.3 * i, 0.52, 0)),
                      i % 2 ? ball(0.12F) : cube(0.24F));
    return tray;
}

void solver_scene_add_rides(edn_world *world, double x) {
    const edn_body table =
        add_body_with(world, make_body_def(ED_KINEMATIC, place(x, 1, 0)), edn_geometry_box(xyz(8, 0.4, 4)));
    edn_body_set_angular_velocity(world, table, about_z(0.2));
    edn_body_set_velocity(world, table, xyz(0.5, 0.2, 0));
    const edn_body gate =
        add_body_with(world, make_body_def(ED_STATIC, place(x, 4, 0)), edn_geometry_box(xyz(8, 0.1, 4)));
    edn_shape_set_response(world, first_shape(world, gate), ED_RESPONSE_TRIGGER);
    for (uint32_t i = 0; i < 6; ++i) {
        add_body_with(world, make_body_def(ED_DYNAMIC, place(x - 3 + i, 1.5, 0)), cube(0.6F));
        const edn_body bullet =
            add_body_with(world, make_body_def(ED_DYNAMIC, place(x - 3 + i, 8 + 3 * i, 0)), ball(0.1F));
        edn_body_set_velocity(world, bullet, xyz(0, -150, 0));
        edn_body_set_continuous(world, bullet, i % 2);
        edn_shape_set_material(world, first_shape(world, bullet), ed_material_make(0.1F, 0.5F));
    }
}

static void add_boomerang(edn_world *world, double x, uint32_t index) {
    const edn_body thrower = add_body_with(world, make_body_def(ED_DYNAMIC, place(x, 6, 0)), cube(0.5F));
    const edn_body boomerang = add_body_with(world, make_body_def(ED_DYNAMIC, place(x, 6, 0)), ball(0.1F));
    edn_boomerang_def def = throw_from(thrower, xyz(0.1, index % 2 ? 1 : -1, 0));
    def.speed = def.return_speed = 120;
    def.range = 5;
    def.curve = xyz(30, 0, 0);
    assert_int_equal(edn_boomerang_throw(world, boomerang, &def), ED_OK);
}

// Adds each kind of buoyant body in turn: long ones that the waves bend along, compounds, meshes and float
// points.
static edn_body add_buoyant_body(edn_world *world, point_t position, uint32_t index, const edn_mesh *mesh) {
    const edn_geometry geometries[] = {ball(0.3F),
                                       edn_geometry_box(xyz(0.9, 0.1, 3)),
                                       edn_geometry_mesh(mesh),
                                       edn_geometry_capsule(0.2F, 0.8F),
                                       cube(0.5F),
                                       cube(0.6F),
                                       cube(0.4F)};
    const uint32_t kind = index % COUNT_OF(geometries);
    const edn_body body = add_body_with(world, make_body_def(ED_DYNAMIC, position), geometries[kind]);
    const vec_t points[] = {xyz(0.3, -0.2, 0.2), xyz(-0.3, -0.2, 0.2), xyz(0, -0.2, -0.3)};
    edn_floats_def floats = kind == 5 ? floats_at(points, COUNT_OF(points), 3000) : floats_of_mesh(mesh);
    floats.along_body_up = index % 2;
    edn_shape_def bulge = make_shape_def(ball(0.2F));
    bulge.offset = xyz(0.2, 0.1, 0);
    if (kind == 4) edn_shape_create(world, body, &bulge);
    if (kind > 4) assert_int_equal(edn_body_set_floats(world, body, &floats), ED_OK);
    edn_body_set_mass(world, body, 0.4F * edn_body_get_mass(world, body));
    return body;
}

void solver_scene_add_harbour(edn_world *world, double x, uint32_t count) {
    edn_wave waves[] = {wave_along_x(0.08, 4), wave_along_x(0.03, 1.7)};
    waves[1].direction = xyz(-1, 0, 2);
    waves[1].steepness = 1;
    edn_water_def def = water_with(waves, COUNT_OF(waves));
    def.position = place(x, 20, 0);
    def.size = xyz(1.2 * count + 2, 5, 10);
    def.flow = xyz(0.3, 0, 0.1);
    assert_true(edn_water_create(world, &def).id);
    edn_water_def dock = water_with(NULL, 0);
    dock.position = place(x, 20.2, 0);
    dock.size = xyz(4, 2, 4);
    assert_true(edn_water_create(world, &dock).id);

    edn_mesh *mesh = blob_mesh(6);
    random_t random = {count};
    edn_body last = {0};
    for (uint32_t i = 0; i < count; ++i) {
        const point_t position = place(x + 1.2 * (i - count / 2.0), random_between(&random, 19.6, 20.8), 0);
        const edn_body body = add_buoyant_body(world, position, i, mesh);
        edn_body_set_velocity(world, body, random_vec(&random, -3, 3));
        edn_body_set_angular_velocity(world, body, random_angular(&random, 2));
        if (i % 5 == 1) join(world, ED_JOINT_BALL, last, body, position);
        if (i % 11 == 3) edn_body_set_locks(world, body, ED_LOCK_POSITION_X | ED_LOCK_ROTATION_Y);
        last = body;
    }
    edn_mesh_release(mesh);
}

void solver_scene_add_gameplay(edn_world *world, double x) {
    solver_scene_add_harbour(world, x, 30);
    const edn_body belt =
        add_body_with(world, make_body_def(ED_STATIC, place(x, 1, 0)), edn_geometry_box(xyz(16, 0.4, 4)));
    edn_shape_set_material(world, first_shape(world, belt), belt_of(0.8, xyz(2, 0, 1)));
    const edn_body magnet = add_body_with(world, make_body_def(ED_KINEMATIC, place(x, 3, 0)), ball(5));
    const edn_field_def field = field_of(xyz(1, 2, 0), 6, 1);
    edn_body_set_angular_velocity(world, magnet, about_z(1));
    edn_shape_set_response(world, first_shape(world, magnet), ED_RESPONSE_TRIGGER);
    assert_int_equal(edn_shape_set_field(world, first_shape(world, magnet), &field), ED_OK);
    for (uint32_t i = 0; i < 20; ++i) {
        const point_t position = place(x - 7 + 0.7 * i, 1.45, 0);
        const edn_body body =
            add_body_with(world, make_body_def(ED_DYNAMIC, position), i % 2 ? ball(0.25F) : cube(0.5F));
        assert_true(add_plain_wing(world, body, (transform_t){xyz(0.1, 0, 0), rot_identity()}, 4));
        if (i % 5 == 0) add_boomerang(world, position.x, i);
    }
    edn_explosion_def blast = explosion_at(place(x + 3, 2.5, 0), 300, 6);
    blast.occlusion = true;
    assert_at_least(edn_world_explode(world, &blast, NULL, 0), 4);
}

void solver_scene_add_crowd(edn_world *world, double x, uint32_t count) {
    const edn_body platform =
        add_body_with(world, make_body_def(ED_KINEMATIC, place(x, 0.1, 0)), edn_geometry_box(xyz(6, 0.2, 4)));
    edn_body_set_velocity(world, platform, xyz(1, 0.1, 0));
    random_t random = {count};
    edn_character_def def;
    edn_character_def_init(&def);
    for (uint32_t i = 0; i < count; ++i) {
        const point_t feet = place(x + i, 0.5, random_between(&random, -0.2, 0.2));
        if (i % 4 == 3)
            edn_body_set_mass(
                world, add_body_with(world, make_body_def(ED_DYNAMIC, place(feet.x, 0.22, 0)), cube(0.44F)),
                20);
        const edn_body_def body_def = make_body_def(ED_KINEMATIC, feet);
        const edn_body body = edn_body_create(world, &body_def);
        assert_int_equal(edn_body_set_character(world, body, &def), ED_OK);
        edn_character_move(world, body, random_vec(&random, -4, 4));
        edn_character_crouch(world, body, i % 5 == 0);
        if (i % 7 == 0) edn_character_jump(world, body, 2);
    }
}

static double hills(double x, double z) {
    return 0.2 * fabs(fmod(x + 8, 2) - 1) + 0.1 * fabs(z);
}

static void add_static_geometry(edn_world *world, double x) {
    ed_material surfaces[] = {ed_material_make(0.02F, 0), belt_of(0.9, xyz(1, 0, 0)),
                              ed_material_make(0.5F, 0.7F)};
    const edn_body ground =
        add_static_mesh(world, stripe_materials(terrain_mesh(16, 0.5, hills), 1, 3), place(x - 8, 3, 0));
    edn_shape_set_materials(world, first_shape(world, ground), surfaces, COUNT_OF(surfaces));
    edn_shape_set_response(world, first_shape(world, ground), ED_RESPONSE_COLLIDE_WITH_EVENTS);

    edn_mesh *mesh = blob_mesh(5);
    const edn_body rock = add_body_with(world, make_body_def(ED_KINEMATIC, place(x - 8, 3.6, 0)),
                                        edn_geometry_scaled_mesh(mesh, xyz(-2, 1.5, 2)));
    edn_body_set_angular_velocity(world, rock, about_z(2));
    edn_mesh_release(mesh);

    const edn_body shelf = add_static_mesh(world, box_mesh(xyz(6, 0.1, 2)), place(x + 8, 4, 0));
    surfaces[0].one_way[1] = 1;
    edn_shape_set_material(world, first_shape(world, shelf), surfaces[0]);
    add_tiled_floor(world, TILING_BOXES, pose_at(x - 2, 3, 0), 4, 1, surfaces[2]);
    add_tiled_floor(world, TILING_SOLIDS, pose_at(x + 2, 3, 0), 4, 1, surfaces[2]);
}

void solver_scene_add_terrain(edn_world *world, double x, const edn_hull *hull) {
    add_static_geometry(world, x);
    random_t random = {3};
    for (uint32_t i = 0; i < 22; ++i) {
        const bool is_at_shelf = i > 15;
        const bool jumps = is_at_shelf && i % 2;
        const point_t position = place(x - 11 + i, is_at_shelf && !jumps ? 4.6 : 3.55, 0);
        const edn_body body =
            add_body_with(world, make_body_def(ED_DYNAMIC, position), nth_geometry(i, 0.7F, hull));
        const vec_t push = xyz(0, jumps ? 9 : i % 4 ? -2 : -40, 0);
        edn_body_set_velocity(world, body, vec_add(push, random_vec(&random, -2, 2)));
        edn_shape_set_calls_hook(world, first_shape(world, body), i % 3 == 0);
        edn_shape_set_user_data(world, first_shape(world, body), i);
        if (i % 5 != 1) continue;
        const edn_grab_def grab = make_grab_def(body, point_add(position, xyz(0.2, 0.1, 0)));
        edn_grab_set_target(world, edn_grab_create(world, &grab), point_add(position, xyz(1, -1, 0.3)));
    }
}

void solver_scene_add_everything(edn_world *world, const edn_hull *hull) {
    solver_scene_add_rides(world, 0);
    solver_scene_add_tray(world, -14);
    solver_scene_add_piles(world, 8, 60, hull, 1);
    solver_scene_add_wall(world, -80, 100);
    solver_scene_add_gameplay(world, -100);
    solver_scene_add_terrain(world, -140, hull);
    solver_scene_add_crowd(world, -220, 70);
}
