#include "support/fairground.h"

#include "support/gameplay.h"

static void join(edn_world *world, ed_joint_type type, edn_body a, edn_body b, point_t anchor) {
    const edn_joint_def def = rig_joint_def(type, a, b, anchor);
    assert_true(edn_joint_create(world, &def).id);
}

void fairground_add_ground(edn_world *world) {
    rig_add(world, ED_STATIC, place(0, 0, 0), edn_geometry_plane());
}

void fairground_add_wall(edn_world *world, double x, uint32_t width) {
    for (uint32_t row = 0; row < 8; ++row) {
        edn_body last = {0};
        for (uint32_t i = 0; i < width; ++i) {
            const point_t position = place(x + 0.52 * i + 0.26 * (row % 2), 0.25 + 0.5 * row, 0);
            const edn_body brick = rig_add(world, ED_DYNAMIC, position, rig_cube(0.5F));
            if (row == 7) join(world, i % 2 ? ED_JOINT_BALL : ED_JOINT_HINGE, last, brick, position);
            if (row == 6 && i % 9 == 0) edn_body_set_velocity(world, brick, xyz(1, -3, 1));
            last = brick;
        }
    }
}

static void vary(edn_world *world, edn_body body, edn_body below, uint32_t variety) {
    edn_shape_def extra = rig_shape_def(rig_ball(0.3F));
    extra.offset = xyz(0.5, 0.1, 0);
    switch (variety) {
    case 0: edn_shape_set_material(world, rig_first_shape(world, body), ed_material_make(0.2F, 0.8F)); break;
    case 1: edn_body_set_locks(world, body, ED_LOCK_POSITION_X | ED_LOCK_ROTATION_Y); break;
    case 2: edn_body_set_locks(world, body, ED_LOCK_ROTATION); break;
    case 3: join(world, ED_JOINT_HINGE, below, body, edn_body_get_position(world, body)); break;
    case 4: join(world, ED_JOINT_BALL, body, below, edn_body_get_position(world, body)); break;
    case 5: edn_shape_create(world, body, &extra); break;
    case 6: edn_body_set_drag(world, body, 2); break;
    default: break;
    }
}

void fairground_add_piles(edn_world *world, double x, uint32_t count, const edn_hull *hull, uint64_t seed) {
    random_t random = {seed};
    for (uint32_t pile = 0; pile < count; ++pile) {
        edn_body below = {0};
        for (uint32_t level = 0; level < 3; ++level) {
            const point_t position =
                point_add(place(x + 3.0 * pile, 0.52 + level, 0), random_vec(&random, -0.03, 0.03));
            const edn_body body =
                rig_add(world, ED_DYNAMIC, position, rig_form(random_below(&random, 12), 1, hull));
            edn_body_set_velocity(world, body, xyz(0, -2, 0));
            if (level == 2) edn_body_set_angular_velocity(world, body, random_angular(&random, 4));
            vary(world, body, below, random_below(&random, 10));
            below = body;
        }
    }
}

edn_body fairground_add_tray(edn_world *world, double x) {
    const edn_body tray = rig_add(world, ED_DYNAMIC, place(x, 0.2, 0), edn_geometry_box(xyz(14, 0.4, 2)));
    for (uint32_t i = 0; i < 44; ++i)
        rig_add(world, ED_DYNAMIC, place(x - 6.5 + 0.3 * i, 0.52, 0),
                i % 2 ? rig_ball(0.12F) : rig_cube(0.24F));
    return tray;
}

void fairground_add_rides(edn_world *world, double x) {
    const edn_body table = rig_add(world, ED_KINEMATIC, place(x, 1, 0), edn_geometry_box(xyz(8, 0.4, 4)));
    edn_body_set_angular_velocity(world, table, about_z(0.2));
    edn_body_set_velocity(world, table, xyz(0.5, 0.2, 0));
    const edn_body gate = rig_add(world, ED_STATIC, place(x, 4, 0), edn_geometry_box(xyz(8, 0.1, 4)));
    edn_shape_set_response(world, rig_first_shape(world, gate), ED_RESPONSE_TRIGGER);
    for (uint32_t i = 0; i < 6; ++i) {
        rig_add(world, ED_DYNAMIC, place(x - 3 + i, 1.5, 0), rig_cube(0.6F));
        const edn_body bullet = rig_add(world, ED_DYNAMIC, place(x - 3 + i, 8 + 3 * i, 0), rig_ball(0.1F));
        edn_body_set_velocity(world, bullet, xyz(0, -150, 0));
        edn_body_set_continuous(world, bullet, i % 2);
        edn_shape_set_material(world, rig_first_shape(world, bullet), ed_material_make(0.1F, 0.5F));
    }
}

static void add_boomerang(edn_world *world, double x, uint32_t index) {
    const edn_body thrower = rig_add(world, ED_DYNAMIC, place(x, 6, 0), rig_cube(0.5F));
    const edn_body boomerang = rig_add(world, ED_DYNAMIC, place(x, 6, 0), rig_ball(0.1F));
    edn_boomerang_def def = throw_from(thrower, xyz(0.1, index % 2 ? 1 : -1, 0));
    def.speed = def.return_speed = 120;
    def.range = 5;
    def.curve = xyz(30, 0, 0);
    assert_int_equal(edn_boomerang_throw(world, boomerang, &def), ED_OK);
}

void fairground_add_games(edn_world *world, double x) {
    const edn_body belt = rig_add(world, ED_STATIC, place(x, 1, 0), edn_geometry_box(xyz(16, 0.4, 4)));
    edn_shape_set_material(world, rig_first_shape(world, belt), belt_of(0.8, xyz(2, 0, 1)));
    const edn_body magnet = rig_add(world, ED_KINEMATIC, place(x, 3, 0), rig_ball(5));
    const edn_field_def field = field_of(xyz(1, 2, 0), 6, 1);
    edn_body_set_angular_velocity(world, magnet, about_z(1));
    edn_shape_set_response(world, rig_first_shape(world, magnet), ED_RESPONSE_TRIGGER);
    assert_int_equal(edn_shape_set_field(world, rig_first_shape(world, magnet), &field), ED_OK);
    for (uint32_t i = 0; i < 20; ++i) {
        const point_t position = place(x - 7 + 0.7 * i, 1.45, 0);
        const edn_body body = rig_add(world, ED_DYNAMIC, position, i % 2 ? rig_ball(0.25F) : rig_cube(0.5F));
        assert_true(add_plain_wing(world, body, (transform_t){xyz(0.1, 0, 0), rot_identity()}, 4));
        if (i % 5 == 0) add_boomerang(world, position.x, i);
    }
    edn_explosion_def blast = blast_at(place(x + 3, 2.5, 0), 300, 6);
    blast.occlusion = true;
    assert_at_least(edn_world_explode(world, &blast, NULL, 0), 4);
}
