// A ragdoll's bodies and joints: how they are made, which collide, and what happens when they are destroyed.
#include "api/ragdolls/figures.h"
#include "support/draw_recorder.h"

static void the_humanoid_has_the_height_and_mass_asked_for(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const figure_t figure = add_humanoid(world, 2, 90);
    const edn_geometry ground = edn_geometry_plane();
    double mass = 0;
    double low = 1;
    double high = 0;
    for (size_t i = 0; i < figure.count; ++i) {
        const pose_t pose = edn_shape_get_pose(world, first_shape(world, figure_body(&figure, i)));
        const edn_geometry *geometry = &figure.bones[i].geometry;
        const double bottom = edn_geometry_distance(&ground, pose_at(0, 0, 0), geometry, pose, NULL);
        mass += (double)edn_body_get_mass(world, figure_body(&figure, i));
        low = fmin(low, bottom);
        high = fmax(high, 2 * pose.position.y - bottom);
        assert_same(edn_body_get_ragdoll(world, figure_body(&figure, i)), figure.ragdoll);
    }
    assert_near(mass, 90, 1e-4);
    assert_near(low, 0, 1e-5);
    assert_near(high, 2, 1e-5);
    assert_string_equal(edn_body_get_name(world, figure_body(&figure, ED_BONE_LEFT_FOOT)), "left_foot");
    assert_same(edn_body_get_ragdoll(world, add_floor(world)), (edn_ragdoll){0});
    assert_near(worst_excess(&figure), 0, 0);
}

static void the_test_poses_are_within_the_humanoids_limits(void **state) {
    const figure_t figure = add_humanoid(fixture_open(state, GRAVITY), 1.75, 70);
    for (int i = 0; i < 50; ++i) {
        const figure_pose_t pose = i == 0   ? arms_out_pose(&figure)
                                   : i == 1 ? crouch_pose(&figure)
                                            : walk_pose(&figure, i / 40.0);
        figure_teleport(&figure, &pose);
        assert_near(worst_excess(&figure), 0, 0);
    }
}

// Bones 1 and 2 overlap at rest. Bone 3 is clear of all, and bone 0 is the parent of each.
static figure_t make_fork(void) {
    const vec_t offsets[] = {xyz(0, 0, 0), xyz(1, 0, 0), xyz(1, 0.3, 0), xyz(0, -1, 0)};
    figure_t figure = {.count = COUNT_OF(offsets)};
    for (size_t i = 0; i < figure.count; ++i) {
        figure.bones[i] = edn_bone_make(i ? 0 : -1, xyz(0, 0, 0), ball(0.25), 1);
        figure.bones[i].shape_offset = offsets[i];
    }
    return figure;
}

static ed_verdict verdict_on(const figure_t *figure, size_t a, size_t b) {
    return edn_world_explain(figure->world, figure_body(figure, a), figure_body(figure, b)).verdict;
}

static void only_bones_that_are_apart_at_rest_collide(void **state) {
    for (int collides = 0; collides < 2; ++collides) {
        figure_t figure = make_fork();
        figure.bones[3].self_collision = collides;
        figure_create(&figure, fixture_open(state, 0));
        figure_pose_t pose = rest_pose(&figure);
        step_world(figure.world, 10);
        assert_at_most(worst_angle(&figure, &pose), 1e-3);
        assert_int_equal(verdict_on(&figure, 0, 3), ED_VERDICT_JOINTED);
        assert_int_equal(verdict_on(&figure, 1, 2), ED_VERDICT_RAGDOLL);
        pose.bones[3].rotation = tilt(1.2);
        figure_teleport(&figure, &pose);
        step_world(figure.world, 1);
        assert_int_equal(verdict_on(&figure, 1, 3), collides ? ED_VERDICT_TOUCHING : ED_VERDICT_RAGDOLL);
        assert_int_equal(edn_world_get_stats(figure.world).contact_count, collides);
    }
}

static void two_ragdolls_collide_with_each_other(void **state) {
    figure_t figures[2] = {make_fork(), make_fork()};
    figure_create(&figures[0], fixture_open(state, 0));
    figure_create(&figures[1], figures[0].world);
    step_world(figures[0].world, 1);
    assert_int_equal(
        edn_world_explain(figures[0].world, figure_body(&figures[0], 1), figure_body(&figures[1], 2)).verdict,
        ED_VERDICT_TOUCHING);
}

static void a_severed_limb_falls_freely_and_the_rest_goes_on(void **state) {
    for (int trial = 0; trial < 4; ++trial) {
        const figure_t figure = add_humanoid(fixture_open(state, GRAVITY), 1.75, 70);
        const figure_pose_t pose = arms_out_pose(&figure);
        const edn_body hand = figure_body(&figure, ED_BONE_LEFT_HAND);
        figure_teleport(&figure, &pose);
        for (int step = -5; step < 30; ++step) {
            if (trial % 2) figure_follow(&figure, &pose, STEP);
            if (!(trial % 2)) figure_drive(&figure, &pose, 1, 1, STEP);
            if (!step && trial / 2)
                edn_body_destroy(figure.world, figure_body(&figure, ED_BONE_LEFT_UPPER_ARM));
            if (!step && !(trial / 2))
                edn_joint_destroy(figure.world, figure_joint(&figure, ED_BONE_LEFT_LOWER_ARM));
            edn_world_step(figure.world, STEP);
        }
        assert_vec_near(edn_body_get_velocity(figure.world, hand), xyz(0, -GRAVITY / 2, 0), 0.1);
        assert_false(edn_ragdoll_get_bone(figure.world, figure.ragdoll, ED_BONE_LEFT_HAND).is_attached);
        assert_near(
            edn_joint_get_rotation_drive(figure.world, figure_joint(&figure, ED_BONE_LEFT_HAND)).stiffness, 0,
            0);
        assert_at_most(worst_angle(&figure, &pose), 2);

        figure_pose_t read = pose;
        figure_teleport(&figure, &pose);
        edn_ragdoll_get_pose(figure.world, figure.ragdoll, pose.root, 1, read.bones, figure.count);
        assert_point_near(place_bone(&figure, &read, ED_BONE_LEFT_HAND).position,
                          edn_body_get_position(figure.world, hand), 1e-5);
        assert_at_most(y_of(figure.world, hand), 0.5);
    }
}

// A mesh gets new pairs when its body becomes dynamic, as a severed limb's does at the start of a step.
static void a_severed_limb_leaves_a_trigger_before_it_enters_again(void **state) {
    const figure_t figure = add_humanoid(fixture_open(state, 0), 1.75, 70);
    const figure_pose_t pose = rest_pose(&figure);
    const vec_t corners[] = {xyz(0, 0, 0), xyz(0.1, 0, 0), xyz(0, 0.1, 0), xyz(0, 0, 0.1)};
    const uint32_t outwards[2][12] = {{0, 1, 1, 2, 2, 0}, {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}};
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = corners;
    def.vertex_count = DIM + 1;
    def.indices = outwards[DIM - 2];
    def.index_count = (size_t)DIM * (DIM + 1);
    edn_mesh *sword = edn_mesh_create(&def, NULL);
    add_shape(figure.world, figure_body(&figure, ED_BONE_LEFT_HAND), edn_geometry_mesh(sword), xyz(0, 0, 0));
    edn_mesh_release(sword);
    add_trigger(figure.world, cube(10), place(0, 0, 0));
    event_checker_t checker = {0};
    figure_follow(&figure, &pose, 0);
    for (int step = 0; step < 4; ++step) {
        if (step == 2) edn_joint_destroy(figure.world, figure_joint(&figure, ED_BONE_LEFT_HAND));
        edn_world_step(figure.world, STEP);
        event_checker_read(&checker, figure.world);
    }
    assert_int_equal(checker.trigger_enters, ED_HUMANOID_BONES + 2);
}

static void without_its_root_bone_a_ragdoll_is_limp(void **state) {
    const figure_t figure = add_humanoid(fixture_open(state, GRAVITY), 1.75, 70);
    const figure_pose_t pose = rest_pose(&figure);
    figure_follow(&figure, &pose, 0);
    edn_body_destroy(figure.world, figure_body(&figure, ED_BONE_HIPS));
    figure_drive(&figure, &pose, 1, 1, 0);
    step_world(figure.world, 30);
    assert_same(figure_body(&figure, ED_BONE_HIPS), (edn_body){0});
    for (size_t i = 1; i < figure.count; ++i)
        assert_near(speed_of(figure.world, figure_body(&figure, i)), GRAVITY / 2, 1e-3);
}

static void destroying_a_ragdoll_reports_only_the_users_joints(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const figure_t first = add_humanoid(world, 1.75, 70);
    figure_t second = make_fork();
    figure_create(&second, world);
    const figure_pose_t pose = rest_pose(&first);
    const edn_body tip = figure_body(&second, 3);
    const edn_joint noose = add_pin(world, (edn_body){0}, figure_body(&first, ED_BONE_HEAD), place(0, 2, 0));
    figure_drive(&first, &pose, 1, 1, 0);
    edn_joint_destroy(world, figure_joint(&first, ED_BONE_LEFT_FOOT));
    assert_int_equal(edn_ragdoll_destroy(world, first.ragdoll), ED_OK);
    edn_world_step(world, STEP);
    size_t count = 0;
    assert_same(edn_world_get_joint_events(world, &count)->joint, noose);
    assert_int_equal(count, 1);
    assert_false(edn_ragdoll_is_valid(world, first.ragdoll));
    assert_int_equal(edn_world_get_bodies(world, NULL, 0), second.count);
    assert_int_equal(edn_world_get_joints(world, NULL, 0), second.count - 1);
    edn_ragdoll left = {0};
    assert_int_equal(edn_world_get_ragdolls(world, &left, 1), 1);
    assert_same(left, second.ragdoll);
    assert_same(figure_body(&second, 3), tip);
}

// The joint is at neither body's origin.
static void a_ragdoll_takes_over_bodies_and_joints(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    figure_t figure = {.count = 2};
    figure.bones[0] = edn_bone_make(1, xyz(1, 0, 0), (edn_geometry){0}, 1);
    figure.bones[1] = edn_bone_make(-1, xyz(0, 0, 0), (edn_geometry){0}, 1);
    figure.bones[0].body = add_body(world, ED_KINEMATIC, box(1, 0.1, 0.1), place(1, 0, 0));
    figure.bones[1].body = add_body(world, ED_KINEMATIC, box(1, 0.2, 0.2), place(0, 0, 0));
    figure.bones[0].joint =
        add_hinge(world, figure.bones[1].body, figure.bones[0].body, place(0.5, 0, 0), about_z(1));
    edn_ragdoll_def def = make_ragdoll_def(figure.bones, 2);
    def.use_bodies = true;
    figure.world = world;
    figure.ragdoll = edn_ragdoll_create(world, &def);
    assert_int_equal(edn_world_get_bodies(world, NULL, 0), 2);
    figure_pose_t pose = rest_pose(&figure);
    pose.bones[0].rotation = tilt(PI / 2);
    figure_drive(&figure, &pose, 1, 1, 0.5);
    step_world(world, 120);
    assert_at_most(worst_angle(&figure, &pose), 2);
    assert_point_near(edn_body_get_position(world, figure.bones[0].body), place(0.5, 0.5, 0), 0.03);
    figure_teleport(&figure, &pose);
    assert_point_near(edn_body_get_position(world, figure.bones[0].body), place(0.5, 0.5, 0), 1e-5);
}

// A kinematic body has no mass of its own, so the friction is found once the limb is dynamic.
static void a_rig_that_was_kinematic_goes_limp_with_its_friction(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_bone bones[2];
    for (int i = 0; i < 2; ++i) {
        bones[i] = edn_bone_make(i - 1, xyz(2 * i, 0, 0), (edn_geometry){0}, 1);
        bones[i].body = add_body(world, ED_KINEMATIC, cube(0.5), place(2 * i, 0, 0));
    }
    bones[1].joint = add_hinge(world, bones[0].body, bones[1].body, place(0.5, 0, 0), about_z(1));
    edn_ragdoll_def def = make_ragdoll_def(bones, 2);
    def.use_bodies = true;
    assert_int_equal(edn_ragdoll_go_limp(world, edn_ragdoll_create(world, &def)), ED_OK);
    const double level_torque = edn_body_get_mass(world, bones[1].body) * 9.81 * 1.5;
    assert_close(edn_joint_get_rotation_drive(world, bones[1].joint).max_torque, 0.05 * level_torque, 1e-5);
}

static void the_target_is_drawn_until_the_ragdoll_goes_limp(void **state) {
    const figure_t figure = add_humanoid(fixture_open(state, GRAVITY), 1.75, 70);
    figure_pose_t pose = arms_out_pose(&figure);
    pose.root.position.x = 5;
    const vec_t wrist = point_to_vec(place_bone(&figure, &pose, ED_BONE_LEFT_HAND).position);
    figure_drive(&figure, &pose, 1, 1, 0);
    record_world(figure.world, ED_DRAW_JOINTS);
    assert_non_null(find_recorded(LINES, wrist));
    edn_ragdoll_go_limp(figure.world, figure.ragdoll);
    record_world(figure.world, ED_DRAW_JOINTS);
    assert_null(find_recorded(LINES, wrist));
}

int test_ragdoll_parts(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(the_humanoid_has_the_height_and_mass_asked_for),
        fixture_test(the_test_poses_are_within_the_humanoids_limits),
        fixture_test(only_bones_that_are_apart_at_rest_collide),
        fixture_test(two_ragdolls_collide_with_each_other),
        fixture_test(a_severed_limb_falls_freely_and_the_rest_goes_on),
        fixture_test(a_severed_limb_leaves_a_trigger_before_it_enters_again),
        fixture_test(without_its_root_bone_a_ragdoll_is_limp),
        fixture_test(destroying_a_ragdoll_reports_only_the_users_joints),
        fixture_test(a_ragdoll_takes_over_bodies_and_joints),
        fixture_test(a_rig_that_was_kinematic_goes_limp_with_its_friction),
        fixture_test(the_target_is_drawn_until_the_ragdoll_goes_limp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
