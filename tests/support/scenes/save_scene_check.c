// Checks the save scene after its second of steps, against its definitions and against physics.
#include "support/scenes/save_scene.h"
#include "support/water.h"

static edn_geometry geometry_of(const edn_world *world, const char *name) {
    return edn_shape_get_geometry(world, first_shape(world, save_scene_body(world, name)));
}

static point_t position_of(const edn_world *world, const char *name) {
    return edn_body_get_position(world, save_scene_body(world, name));
}

static void check_settings(const edn_world *world) {
    const ed_world_stats stats = edn_world_get_stats(world);
    assert_int_equal(stats.step_count, 60);
    const bool has_hoist = edn_world_find_body(world, "bucket").id;
    assert_int_equal(stats.joint_count, 7 + (has_hoist ? 4 : 0) + 3 * edn_world_get_ragdolls(world, NULL, 0));
    assert_vec_near(edn_world_get_gravity(world), xyz(0, -9, 0), 0);
    assert_int_equal(edn_world_get_sub_steps(world), 5);
    assert_near(edn_world_get_bounce_threshold(world), 0.5, 0);
    // World 9, the first use of its slot, and the third body made.
    assert_int_equal(save_scene_body(world, "topper").id, 9ULL << 48 | 1U << 24 | 3);
    assert_false(edn_body_is_valid(world, (edn_body){9ULL << 48 | 1U << 24 | 6}));
}

static void check_hammer_head(const edn_world *world, edn_shape head) {
    const ed_material material = {0.75F,  0.5F,   0.25F, ED_MIX_MINIMUM, ED_MIX_MAXIMUM, {1, 2},
                                  {0, 1}, 0.125F, {0}};
    const ed_material found = edn_shape_get_material(world, head);
    const ed_filter filter = edn_shape_get_filter(world, head);
    assert_memory_equal(&found, &material, sizeof material);
    assert_true(filter.belongs_to == 1ULL << 40 && filter.collides_with == 6 && filter.group == -3);
    assert_near(edn_shape_get_geometry(world, head).radius, 0.25, 0);
    assert_vec_near(edn_shape_get_transform(world, head).position, xyz(0, 1, 0), 0);
    assert_near(edn_shape_get_density(world, head), 7800, 0);
    assert_true(edn_shape_get_calls_hook(world, head));
    assert_int_equal(edn_shape_get_user_data(world, head), 77);
}

static void check_hammer(const edn_world *world) {
    const edn_body hammer = save_scene_body(world, "hammer");
    assert_string_equal(edn_body_get_tag(world, hammer), "Mjölnir");
    assert_int_equal(edn_body_get_user_data(world, hammer), 0xFEDCBA9876543210U);
    assert_vec_near(point_to_vec(edn_body_get_position(world, hammer)), xyz(-20, 50, 0), 1e-6);
    assert_near(edn_body_get_drag(world, hammer), 0.25, 0);
    assert_near(edn_body_get_angular_drag(world, hammer), 0.5, 0);
    assert_near(edn_body_get_gravity_scale(world, hammer), 0, 0);
    assert_int_equal(edn_body_get_locks(world, hammer), ED_LOCK_POSITION_Y);
    assert_true(edn_body_is_continuous(world, hammer) && !edn_body_get_allow_sleep(world, hammer));
    assert_near(edn_body_get_mass(world, hammer), 12, 0);
    assert_vec_near(edn_body_get_center_of_mass(world, hammer), xyz(0, 0.75, 0), 0);
    assert_near(angular_length(inertia_apply(edn_body_get_inertia(world, hammer), about_z(1))), 3, 0);
    edn_shape shapes[2];
    assert_int_equal(edn_body_get_shapes(world, hammer, shapes, 2), 2);
    check_hammer_head(world, shapes[0]);
    assert_int_equal(edn_shape_get_geometry(world, shapes[1]).type, ED_GEOMETRY_CAPSULE);
}

static void check_resting(const edn_world *world) {
    const edn_body sleeper = save_scene_body(world, "sleeper");
    assert_true(edn_body_is_asleep(world, sleeper) &&
                edn_body_is_asleep(world, save_scene_body(world, "topper")));
    assert_int_equal(edn_body_get_contacts(world, sleeper, NULL, 0), 2);
    assert_near(edn_body_get_mass(world, sleeper), 1000, 1e-3);
    assert_near(position_of(world, "topper").y, 1.5, 0.01);
    assert_false(edn_body_is_enabled(world, save_scene_body(world, "spare")));
    // The ram has given the target some of its 10 m/s.
    assert_between(edn_body_get_velocity(world, save_scene_body(world, "target")).x, 2, 8);
    assert_int_equal(edn_body_get_overlaps(world, save_scene_body(world, "nail"), NULL, 0), 1);
}

static void check_geometry(const edn_world *world) {
    const edn_hull *hull = geometry_of(world, "flint").hull;
    assert_ptr_equal(geometry_of(world, "twin").hull, hull);
    assert_int_equal(edn_hull_get_vertices(hull, NULL, 0), DIM + 1);
    assert_near(edn_body_get_mass(world, save_scene_body(world, "flint")), DIM == 3 ? 1000 / 6.0 : 500, 0.01);
    assert_ptr_equal(geometry_of(world, "lift").mesh, geometry_of(world, "brick").mesh);
    assert_near(edn_mesh_get_info(geometry_of(world, "brick").mesh).volume, 0.5, 1e-6);
    assert_vec_near(geometry_of(world, "lift").scale, xyz(-4, 1, 2), 0);
    assert_int_equal(edn_mesh_get_pieces(geometry_of(world, "anvil").mesh, NULL).count, 2);

    edn_hit hit;
    ed_material surfaces[2];
    assert_true(edn_world_raycast(world, place(-48.5, 9, 0.3), xyz(0, -9, 0), NULL, &hit));
    assert_near(hit.point.y, 2.75, 1e-5);
    assert_int_equal(edn_shape_get_materials(world, hit.collider.shape, surfaces, 2), 2);
    assert_near(surfaces[1].dynamic_friction, 0.875, 0);
    const uint8_t *materials = edn_mesh_get_info(geometry_of(world, "valley").mesh).materials;
    assert_int_equal(materials[hit.collider.child], 0);
    assert_true(edn_world_raycast(world, place(-51.5, 9, 0.3), xyz(0, -9, 0), NULL, &hit));
    assert_int_equal(materials[hit.collider.child], 1);
}

static edn_joint joint_of(const edn_world *world, const char *name, ed_joint_type type) {
    edn_joint joint;
    assert_int_equal(edn_body_get_joints(world, save_scene_body(world, name), &joint, 1), 1);
    assert_int_equal(edn_joint_get_type(world, joint), type);
    assert_int_equal(edn_joint_get_user_data(world, joint), 100 + type);
    return joint;
}

static void check_joints(const edn_world *world) {
    const edn_joint hinge = joint_of(world, "hinge", ED_JOINT_HINGE);
    assert_near(edn_joint_get_motor(world, hinge, ED_AXIS_ANGLE).speed, 10, 0);
    assert_near(edn_joint_get_position(world, hinge, ED_AXIS_ANGLE), 10, 0.2); // over a turn
    assert_near(edn_joint_get_force(world, joint_of(world, "ball", ED_JOINT_BALL)).y, 9000, 10);
    assert_near(edn_joint_get_break_force(world, joint_of(world, "fixed", ED_JOINT_FIXED)), 20000, 0);
    const edn_joint rope = joint_of(world, "distance", ED_JOINT_DISTANCE);
    assert_near(edn_joint_get_limit(world, rope, ED_AXIS_DISTANCE).max, 2, 1e-6);
    assert_vec_near(point_to_vec(edn_joint_get_anchor_a(world, rope)), xyz(9, 12, 0), 0);
    assert_near(edn_joint_get_position(world, joint_of(world, "slider", ED_JOINT_SLIDER), ED_AXIS_TRAVEL),
                -0.5, 0.01);
    joint_of(world, "wheel", ED_JOINT_WHEEL);
    const ed_joint_spring spring =
        edn_joint_get_spring(world, joint_of(world, "configurable", ED_JOINT_CONFIGURABLE), ED_AXIS_Y);
    assert_true(spring.stiffness == 36 && spring.damping == 12 && spring.mode == ED_ACCELERATION);
}

static void check_pond(const edn_world *world) {
    edn_water pond;
    assert_int_equal(edn_world_get_waters(world, &pond, 1), 1);
    const edn_water_def def = def_of_water(world, pond);
    assert_true(def.user_data == 55 && def.wave_count == 1 && def.waves[0].amplitude == 0.03125F);
    assert_vec_near(def.size, xyz(16, 5, 8), 0);
    assert_near(edn_world_get_water_time(world), 1, 1e-6);
    // The wave was set before gravity changed.
    const double speed = sqrt(9.81 * 8 / (2 * PI));
    assert_near(edn_water_get_height(world, pond, place(41, 0, 0)), 20 + 0.03125 * sin(PI / 4 * (41 - speed)),
                1e-5);
    assert_near(wet_share(world, save_scene_body(world, "duck")), 0.5, 0.1);
    edn_floats_def floats = floats_at(NULL, 0, 0);
    assert_true(edn_body_get_floats(world, save_scene_body(world, "raft"), &floats));
    assert_true(floats.point_count == 3 && floats.stiffness == 8000 && floats.points[1].x == -0.4F);
    assert_true(edn_body_get_floats(world, save_scene_body(world, "buoy"), &floats));
    assert_ptr_equal(floats.mesh, geometry_of(world, "brick").mesh);
}

static void check_games(const edn_world *world) {
    edn_field_def field;
    edn_field_def_init(&field);
    assert_true(edn_shape_get_field(world, first_shape(world, save_scene_body(world, "magnet")), &field));
    assert_true(field.push.y == 9 && field.pull == 6 && field.drag == 1);
    assert_int_equal(edn_boomerang_get_phase(world, save_scene_body(world, "boomerang")),
                     ED_BOOMERANG_OUTBOUND);

    edn_grab grab;
    assert_int_equal(edn_world_get_grabs(world, &grab, 1), 1);
    assert_int_equal(edn_grab_get_body(world, grab).id, save_scene_body(world, "puppet").id);
    assert_vec_near(point_to_vec(edn_grab_get_target(world, grab)), xyz(-21, 6, 0), 0);

    const edn_body hero = save_scene_body(world, "hero");
    edn_character_def character;
    edn_character_def_init(&character);
    assert_true(edn_body_get_character(world, hero, &character) && character.height == 2 &&
                character.mass == 80);
    const edn_character_state state = edn_character_get_state(world, hero);
    assert_true(state.is_grounded && state.is_crouching);
    assert_int_equal(state.ground.body.id, save_scene_body(world, "floor").id);
    assert_near(position_of(world, "hero").x, 21, 0.05);
}

// A save of version 1 has no ragdoll, nor its bodies.
static void check_bust(const edn_world *world) {
    const edn_body chest = edn_world_find_body(world, "chest");
    if (!chest.id) return;
    const edn_ragdoll bust = edn_body_get_ragdoll(world, chest);
    const edn_ragdoll_state state = edn_ragdoll_get_state(world, bust);
    assert_true(state.mode == ED_RAGDOLL_DRIVEN && state.bone_count == 4 && state.joint_friction == 0.125F);
    assert_near(state.time_left, 0.9, 1e-5);
    assert_near(state.target.x, 61, 0);
    assert_near(edn_ragdoll_get_bone(world, bust, ED_BONE_CHEST).strength, 0.5, 0);
    assert_false(edn_ragdoll_get_bone(world, bust, ED_BONE_HEAD).is_attached);
}

// A save of version 1 has no hoist. It has run for a second.
static void check_hoist(const edn_world *world) {
    const edn_body car = edn_world_find_body(world, "car");
    if (!car.id) return;
    edn_joint joints[3];
    assert_int_equal(edn_body_get_joints(world, car, joints, 3), 3);
    edn_gear_def gear;
    edn_gear_def_init(&gear);
    edn_gear_get_def(world, joints[1], &gear);
    assert_true(gear.joint_b.id == joints[0].id && gear.ratio == 0.25F && gear.break_torque == 1e7F);
    edn_pulley_def rope;
    edn_pulley_def_init(&rope);
    edn_pulley_get_def(world, joints[2], &rope);
    assert_true(rope.carrier.id == car.id && rope.ratio == 2 && rope.winch_force == 1e6F);
    assert_near(rope.length, 8.5, 1e-4);
    assert_point_near(rope.pulley_b, place(72, 40.5, 0), 1e-3);
    assert_near(position_of(world, "bucket").y, 35.75, 1e-2);
}

void save_scene_check(const edn_world *world) {
    check_settings(world);
    check_hammer(world);
    check_resting(world);
    check_geometry(world);
    check_joints(world);
    check_pond(world);
    check_games(world);
    check_bust(world);
    check_hoist(world);
    save_scene_check_specific(world);
}
