// Every geometry at rest, in stacks and rolling, and shapes that change while they touch.
#include "support/fixture.h"

static edn_body add_ground(edn_world *world, bool is_plane) {
    return is_plane ? add_body(world, ED_STATIC, edn_geometry_plane(), place(0, 0, 0)) : add_floor(world);
}

static void every_geometry_lands_and_sleeps_on_a_box_and_a_plane(void **state) {
    for (int trial = 0; trial < 2 * LAST_SOLID_TYPE; ++trial) {
        edn_world *world = fixture_open(state, GRAVITY);
        const ed_geometry_type type = ED_GEOMETRY_SPHERE + trial / 2;
        add_ground(world, trial % 2);
        const edn_body body = add_body(world, ED_DYNAMIC, sample_geometry(type), place(3, 1, 2));
        if (type == ED_GEOMETRY_CAPSULE) set_rotation(world, body, tilt(PI / 2));
        assert_int_equal(step_world(world, 120).collision_enters, 1);
        assert_point_near(edn_body_get_position(world, body),
                          place(3, type == ED_GEOMETRY_CAPSULE ? 0.25 : 0.5, 2), 0.01);
        assert_true(edn_body_is_asleep(world, body));
    }
}

// With no bounce, nothing may end above its start, or in the ground.
static void every_geometry_thrown_at_random_ends_on_the_ground(void **state) {
    random_t random = {7};
    for (int trial = 0; trial < 8 * LAST_SOLID_TYPE; ++trial) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_geometry geometry = sample_geometry(ED_GEOMETRY_SPHERE + trial / 8);
        const edn_geometry plane = edn_geometry_plane();
        add_ground(world, trial % 2);
        const edn_body body = add_body(world, ED_DYNAMIC, geometry, place(0, 2, 0));
        set_rotation(world, body, random_rot(&random));
        edn_body_set_angular_velocity(world, body, random_angular(&random, 4));
        edn_body_set_angular_drag(world, body, 1);
        step_world(world, 420);
        assert_near(
            edn_geometry_distance(&plane, pose_at(0, 0, 0), &geometry, edn_body_get_pose(world, body), NULL),
            0, 0.006);
        assert_at_most(speed_of(world, body), 0.5);
    }
}

static void flat_geometries_stack_on_each_other(void **state) {
    for (ed_geometry_type lower = ED_GEOMETRY_BOX;
         lower <= (DIM == 3 ? ED_GEOMETRY_CYLINDER : ED_GEOMETRY_HULL); ++lower) {
        for (int upper = ED_GEOMETRY_BOX; upper <= LAST_SOLID_TYPE; ++upper) {
            edn_world *world = fixture_open(state, GRAVITY);
            add_floor(world);
            for (int i = 0; i < 3; ++i)
                add_body(world, ED_DYNAMIC, sample_geometry(lower),
                         place(0.03 * i, 0.5 + 1.01 * i, -0.02 * i));
            const edn_body top = add_body(world, ED_DYNAMIC, sample_geometry(upper), place(0, 3.55, 0));
            step_world(world, 240);
            assert_point_near(edn_body_get_position(world, top), place(0, 3.5, 0), 0.03);
            assert_true(edn_body_is_asleep(world, top));
        }
    }
}

// A disc, 0.2 m thick. Its two faces are made of many small ones: at the rim they have fallen back by `dome`,
// and each point by up to `noise` more.
static edn_body add_puck(edn_world *world, ed_body_type type, double radius, double dome, double noise,
                         point_t position) {
    enum { COUNT = 200 };
    random_t random = {3};
    vec_t points[COUNT];
    for (int i = 0; i < COUNT; ++i) {
        const double out = fmin(0.1 + floor(i / 20.0) * 0.15, 1);
        const double angle = floor(i / 2.0) * (DIM == 3 ? 2.4 : PI);
        const double height = 0.1 - dome * out * out - random_between(&random, 0, noise);
        points[i] = xyz(radius * out * cos(angle), i % 2 ? height : -height, radius * out * sin(angle));
    }
    edn_hull *hull = edn_hull_create(points, COUNT, NULL, NULL);
    const edn_body body = add_body(world, type, edn_geometry_hull(hull), position);
    edn_hull_release(hull);
    return body;
}

// As the base of a model that was smoothed or scanned.
static void a_base_that_is_nearly_flat_stops_rocking(void **state) {
    const double bases[][2] = {{0, 1e-4}, {2e-4, 0}, {1e-3, 1e-4}, {4e-3, 0}};
    for (size_t trial = 0; trial < 3 * COUNT_OF(bases); ++trial) {
        edn_world *world = fixture_open(state, GRAVITY);
        const double *base = bases[trial / 3];
        const bool is_stacked = trial % 3 == 2;
        add_ground(world, trial % 3);
        if (is_stacked) add_puck(world, ED_DYNAMIC, 0.4, base[0], base[1], place(0, 0.1, 0));
        const edn_body puck = add_puck(world, ED_DYNAMIC, 0.3, base[0], base[1], place(0.02, 0.45, 0));
        set_rotation(world, puck, tilt(0.15));
        step_world(world, 240);
        assert_true(edn_body_is_asleep(world, puck));
        assert_near(y_of(world, puck), is_stacked ? 0.3 : 0.1, 0.002 + 2 * base[0]);
    }
}

static void a_top_that_is_nearly_flat_bears_a_box_out_to_its_rim(void **state) {
    for (int trial = 0; trial < 12; ++trial) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_puck(world, ED_STATIC, 4, 1e-3, 1e-4, place(0, -0.1, 0));
        const point_t start = place(3.7 * cos(trial), 0.16, 3.7 * sin(trial));
        const edn_body crate = add_body(world, ED_DYNAMIC, cube(0.3), start);
        step_world(world, 90);
        assert_true(edn_body_is_asleep(world, crate));
        assert_point_near(edn_body_get_position(world, crate), point_add(start, xyz(0, -0.01, 0)), 0.003);
    }
}

static void a_tall_stack_settles_and_sleeps(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    edn_body top = {0};
    for (int i = 0; i < 12; ++i)
        top = add_body(world, ED_DYNAMIC, cube(1), place(i % 2 ? 0.012 : -0.008, 0.515 + 1.015 * i, 0));
    step_world(world, 900);
    assert_near(y_of(world, top), 11.5, 0.06);
    assert_near(x_of(world, top), 0, 0.05);
    assert_true(edn_body_is_asleep(world, top));
}

// Rolling down a slope accelerates at g sin a / (1 + k), with k the moment over m r^2.
static void check_rolling(void **state, edn_geometry geometry, double k) {
    for (int is_plane = 0; is_plane < 2; ++is_plane) {
        edn_world *world = fixture_open(state, 0);
        edn_world_set_gravity(world, xyz(GRAVITY * sin(0.2), -GRAVITY * cos(0.2), 0));
        add_ground(world, is_plane);
        const edn_body body = add_body(world, ED_DYNAMIC, geometry, place(0, 0.5, 0));
        if (DIM == 3) set_rotation(world, body, rot_from_angular(about(PI / 2, 0, 0)));
        step_world(world, 180);
        const double speed = 3 * GRAVITY * sin(0.2) / (1 + k);
        assert_vec_near(edn_body_get_velocity(world, body), xyz(speed, 0, 0), 0.02 * speed);
        assert_close(spin_of(world, body), -speed / 0.5, 0.02);
    }
}

static void round_geometries_roll_as_their_inertia_says(void **state) {
    check_rolling(state, ball(0.5), DIM == 3 ? 0.4 : 0.5);
    if (DIM == 2) return;
    check_rolling(state, upright(ED_GEOMETRY_CYLINDER, 0.5, 1), 0.5);
    // Its cylinder and its two ends have volumes as 3 to 2.
    check_rolling(state, edn_geometry_capsule(0.5F, 2), 0.6 * 0.5 + 0.4 * 0.4);
}

static void a_rolling_ball_keeps_its_speed(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0.5, 0));
    edn_body_set_velocity(world, body, xyz(8, 0, 0));
    edn_body_set_angular_velocity(world, body, about_z(-16));
    const event_counts_t counts = step_world(world, 300);
    assert_vec_near(edn_body_get_velocity(world, body), xyz(8, 0, 0), 0.08);
    assert_int_equal(counts.collision_exits, 0);
}

static void a_plane_follows_its_body_and_its_own_transform(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body ground = add_body(world, ED_STATIC, edn_geometry_plane(), place(0, -4, 0));
    set_rotation(world, ground, tilt(PI / 2));
    edn_shape_set_transform(world, first_shape(world, ground), (transform_t){xyz(1, 0, 0), tilt(-PI / 2)});
    const edn_body far = add_body(world, ED_DYNAMIC, cube(1), place(1000, -2, -1000));
    step_world(world, 90);
    assert_near(y_of(world, far), -2.5, 0.01);
}

static void a_kinematic_plane_lifts_a_sleeper(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body lift = add_body(world, ED_KINEMATIC, edn_geometry_plane(), place(0, 0, 0));
    const edn_body load = add_body(world, ED_DYNAMIC, cube(1), place(0, 0.5, 0));
    const edn_body waiting = add_body(world, ED_DYNAMIC, cube(1), place(9, 2, 0));
    edn_body_set_gravity_scale(world, waiting, 0);
    step_world(world, 60);
    edn_body_set_velocity(world, lift, xyz(0, 1, 0));
    step_world(world, 180);
    assert_near(y_of(world, load), 3.5, 0.02);
    assert_near(y_of(world, waiting), 3.5, 0.1);
}

static void a_table_stands_on_legs_with_local_poses(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body table = add_body(world, ED_DYNAMIC, box(3, 0.2, 3), place(0, 1.2, 0));
    edn_shape leg = {0};
    for (int i = 0; i < 1 << (DIM - 1); ++i) {
        leg = add_shape(world, table, box(1, 0.2, 0.2), xyz(0, 0, 0));
        edn_shape_set_transform(world, leg,
                                (transform_t){xyz(i % 2 ? 1 : -1, -0.5, i < 2 ? 1 : -1), tilt(PI / 2)});
    }
    assert_int_equal(step_world(world, 90).collision_enters, 1 << (DIM - 1));
    assert_point_near(edn_body_get_position(world, table), place(0, 1, 0), 0.01);
    assert_point_near(edn_shape_get_pose(world, leg).position, place(1, 0.5, -1), 0.01);
    assert_rot_near(edn_shape_get_pose(world, leg).rotation, tilt(PI / 2), 0.01);
    assert_vec_near(edn_shape_get_transform(world, leg).position, xyz(1, -0.5, -1), 0);
}

static void a_shape_takes_every_geometry_while_it_touches(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0.5, 0));
    const edn_shape shape = first_shape(world, body);
    edn_body_set_locks(world, body, ED_LOCK_ROTATION);
    step_world(world, 60);
    for (int type = ED_GEOMETRY_SPHERE; type <= LAST_SOLID_TYPE; ++type) {
        const edn_geometry geometry = sample_geometry(type);
        edn_shape_set_geometry(world, shape, &geometry);
        assert_int_equal(edn_shape_get_geometry(world, shape).type, type);
        const event_counts_t counts = step_world(world, 60);
        assert_int_equal(counts.collision_enters, counts.collision_exits);
        assert_point_near(edn_body_get_position(world, body), place(0, 0.5, 0), 0.01);
    }
}

static void a_resting_body_follows_its_shape_as_it_grows_and_moves(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body floor = add_floor(world);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0.5, 0));
    const edn_geometry larger = cube(1.6);
    const edn_geometry plane = edn_geometry_plane();
    step_world(world, 60);
    edn_shape_set_geometry(world, first_shape(world, body), &larger);
    step_world(world, 90);
    assert_near(y_of(world, body), 0.8, 0.01);
    edn_shape_set_transform(world, first_shape(world, body), (transform_t){xyz(0, 0.5, 0), rot_identity()});
    step_world(world, 90);
    assert_near(y_of(world, body), 0.3, 0.01);
    edn_shape_set_geometry(world, first_shape(world, floor), &plane);
    step_world(world, 90);
    assert_near(y_of(world, body), -0.2, 0.01);
}

static void check_parting(void **state, ed_geometry_type type) {
    edn_world *world = fixture_open(state, 0);
    const edn_geometry geometry = sample_geometry(type);
    const edn_body a = add_body(world, ED_DYNAMIC, geometry, place(2, 2, 2));
    const edn_body b = add_body(world, ED_DYNAMIC, geometry, place(2, 2, 2));
    step_world(world, 180);
    assert_between(edn_geometry_distance(&geometry, edn_body_get_pose(world, a), &geometry,
                                         edn_body_get_pose(world, b), NULL),
                   -0.03, 0.5);
    assert_at_most(speed_of(world, a), 0.1);
}

static void round_bodies_made_in_one_place_part_gently(void **state) {
    check_parting(state, ED_GEOMETRY_SPHERE);
    check_parting(state, ED_GEOMETRY_CAPSULE);
}

static void flat_bodies_made_in_one_place_part_gently(void **state) {
    for (int type = ED_GEOMETRY_BOX; type <= LAST_SOLID_TYPE; ++type)
        check_parting(state, type);
}

int test_resting(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(every_geometry_lands_and_sleeps_on_a_box_and_a_plane),
        fixture_test(every_geometry_thrown_at_random_ends_on_the_ground),
        fixture_test(flat_geometries_stack_on_each_other),
        fixture_test(a_base_that_is_nearly_flat_stops_rocking),
        fixture_test(a_top_that_is_nearly_flat_bears_a_box_out_to_its_rim),
        fixture_test(a_tall_stack_settles_and_sleeps),
        fixture_test(round_geometries_roll_as_their_inertia_says),
        fixture_test(a_rolling_ball_keeps_its_speed),
        fixture_test(a_plane_follows_its_body_and_its_own_transform),
        fixture_test(a_kinematic_plane_lifts_a_sleeper),
        fixture_test(a_table_stands_on_legs_with_local_poses),
        fixture_test(a_shape_takes_every_geometry_while_it_touches),
        fixture_test(a_resting_body_follows_its_shape_as_it_grows_and_moves),
        fixture_test(round_bodies_made_in_one_place_part_gently),
        fixture_test(flat_bodies_made_in_one_place_part_gently),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
