// Internal edges cause no ghost collisions, however a floor is tiled, and a real step still blocks.
#include "support/scenes/terrain.h"

static const ed_material ice = {0};

#define FOR_EACH_TILING(tiling) for (int(tiling) = 0; (tiling) < TILING_COUNT; ++(tiling))

// Gravity holds bodies to the floor whichever way that faces, so this covers walls too.
static edn_world *open_tilted(void **state, pose_t frame) {
    edn_world *world = fixture_open_sleepless(state, 0);
    edn_world_set_gravity(world, rot_apply(frame.rotation, xyz(0, -GRAVITY, 0)));
    return world;
}

static vec_t random_heading(random_t *random) {
    const bool follows_internal_edges = random_below(random, 3) == 0;
    return vec_normalize_or(
        xyz(random_between(random, -1, 1), 0, follows_internal_edges ? 0 : random_between(random, -1, 1)),
        xyz(1, 0, 0));
}

// The most that the velocity differs from `velocity` over `steps`.
static double worst_kick(edn_world *world, edn_body body, vec_t velocity, int steps) {
    double worst = 0;
    for (int step = 0; step < steps; ++step) {
        step_world(world, 1);
        worst = fmax(worst, vec_length(vec_sub(edn_body_get_velocity(world, body), velocity)));
    }
    return worst;
}

static void every_shape_slides_over_every_tiling_as_over_one_slab(void **state) {
    random_t random = {1};
    FOR_EACH_TILING(tiling) {
        for (int trial = 0; trial < 4 * LAST_SOLID_TYPE; ++trial) {
            const pose_t frame = {place(trial % 2 ? 3000 : 0, 0, 0),
                                  trial % 3 ? random_rot(&random) : rot_identity()};
            const ed_geometry_type type = ED_GEOMETRY_SPHERE + trial / 4;
            edn_world *world = open_tilted(state, frame);
            add_tiled_floor(world, tiling, frame, 8, random_between(&random, 0.7, 1.5), ice);
            const vec_t heading = rot_apply(frame.rotation, random_heading(&random));
            const float speed = random_between(&random, 2, 12);
            const edn_body body =
                add_body(world, ED_DYNAMIC, sample_geometry(type),
                         point_add(pose_apply(frame, xyz(0, 0.5, 0)), vec_scale(heading, -1.5F)));
            set_rotation(world, body, frame.rotation);
            set_surface(world, body, 0, 0);
            if (trial % 2 || type == ED_GEOMETRY_CAPSULE) edn_body_set_locks(world, body, ED_LOCK_ROTATION);
            step_world(world, 10);
            edn_body_set_velocity(world, body, vec_scale(heading, speed));
            const double kick = worst_kick(world, body, vec_scale(heading, speed), (int)(3 / (speed * STEP)));
            if (kick > 0.03) fail_msg("tiling %d, trial %d: a kick of %g m/s", tiling, trial, kick);
        }
    }
}

static void a_ball_rolls_straight_over_every_tiling(void **state) {
    random_t random = {2};
    FOR_EACH_TILING(tiling) {
        for (int trial = 0; trial < 6; ++trial) {
            edn_world *world = fixture_open_sleepless(state, GRAVITY);
            add_tiled_floor(world, tiling, pose_at(0, 0, 0), 8, 0.6, ed_material_make(0.8F, 0.5F));
            const float radius = random_between(&random, 0.05, 1);
            const vec_t heading = random_heading(&random);
            const vec_t velocity = vec_scale(heading, random_between(&random, 2, 8));
            const edn_body body = add_body(world, ED_DYNAMIC, ball(radius),
                                           point_add(place(0, radius, 0), vec_scale(heading, -2)));
            step_world(world, 10);
            edn_body_set_velocity(world, body, velocity);
            edn_body_set_angular_velocity(world, body, vec_cross(xyz(0, 1 / radius, 0), velocity));
            const double kick = worst_kick(world, body, velocity, (int)(4 / (vec_length(velocity) * STEP)));
            if (kick > 0.03) fail_msg("tiling %d, trial %d: a kick of %g m/s", tiling, trial, kick);
        }
    }
}

// A box that is pressed against a wall of tiles, and along a floor of them.
static void a_box_slides_along_a_corner(void **state) {
    FOR_EACH_TILING(tiling) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        edn_world_set_gravity(world, xyz(0, -GRAVITY, -5));
        add_tiled_floor(world, tiling, pose_at(0, 0, 0), 8, 1, ice);
        if (DIM == 3)
            add_tiled_floor(world, tiling, (pose_t){place(0, 0, 0), rot_from_angular(about(PI / 2, 0, 0))}, 8,
                            1, ice);
        const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(-2.5, 0.5, 0.5));
        set_surface(world, body, 0, 0);
        step_world(world, 10);
        edn_body_set_velocity(world, body, xyz(4, 0, 0));
        assert_at_most(worst_kick(world, body, xyz(4, 0, 0), 75), 0.03);
    }
}

// It reaches from the line y = slope x, between two values of x, across to x = 12.
static void add_wedge(edn_world *world, double low, double high, double slope) {
    vec_t points[8];
    for (int i = 0; i < 8; ++i) {
        const double x[] = {low, high, 12, 12};
        points[i] = xyz(x[i % 4], slope * (i % 4 == 1 || i % 4 == 2 ? high : low), i < 4 ? -2 : 2);
    }
    edn_hull *hull = edn_hull_create(points, 8, NULL, NULL);
    set_surface(world, add_body(world, ED_STATIC, edn_geometry_hull(hull), place(0, 0, 0)), 0, 0);
    edn_hull_release(hull);
}

// The slope is made of layers, so the top of each is hidden under the next.
static void a_box_slides_down_a_slope_of_layers(void **state) {
    const double angles[] = {0.2, PI / 4, 1.2};
    for (size_t i = 0; i < COUNT_OF(angles); ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        for (int layer = 0; layer < 10; ++layer)
            add_wedge(world, layer, layer + 1, tan(angles[i]));
        const pose_t top = {place(9, 9 * tan(angles[i]), 0), tilt(angles[i])};
        const edn_body body = add_body(world, ED_DYNAMIC, cube(1), pose_apply(top, xyz(0, 0.5, 0)));
        set_rotation(world, body, top.rotation);
        set_surface(world, body, 0, 0);
        step_world(world, 90);
        assert_vec_near(edn_body_get_velocity(world, body),
                        rot_apply(top.rotation, xyz(-1.5 * GRAVITY * sin(angles[i]), 0, 0)), 0.03);
    }
}

static void a_real_step_blocks_at_any_speed(void **state) {
    random_t random = {3};
    const double heights[] = {0.005, 0.05, 0.7};
    FOR_EACH_TILING(tiling) {
        for (int trial = 0; trial < 12; ++trial) {
            edn_world *world = fixture_open(state, GRAVITY);
            add_tiled_floor(world, tiling, pose_at(0, 0, 0), 4, 1, ice);
            add_tiled_floor(world, tiling, pose_at(3, heights[trial % 3], 0), 2, 1, ice);
            const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(-1, 0.5, 0.1));
            set_surface(world, body, 0, 0);
            edn_body_set_locks(world, body, ED_LOCK_ROTATION);
            step_world(world, 5);
            edn_body_set_velocity(world, body, xyz(random_between(&random, 2, 25), 0, 0));
            step_world(world, 90);
            if (vec_length(point_sub(edn_body_get_position(world, body), place(1.5, 0.5, 0.1))) > 0.003)
                fail_msg("tiling %d, trial %d: it ended at x = %g", tiling, trial, x_of(world, body));
        }
    }
}

// Sideways is the shortest way out of each tile, so a blade would fall between them if internal edges were
// only ignored.
static void a_blade_does_not_fall_between_tiles(void **state) {
    FOR_EACH_TILING(tiling) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_tiled_floor(world, tiling, pose_at(0, 0, 0), 4, 1, ice);
        const edn_body blade = add_body(world, ED_DYNAMIC, box(0.02, 1, 0.5), place(0, 0.47, 0));
        edn_body_set_locks(world, blade, ED_LOCK_ROTATION);
        step_world(world, 90);
        assert_point_near(edn_body_get_position(world, blade), place(0, 0.5, 0), 0.012);
    }
}

static void a_box_that_lands_flat_across_an_internal_edge_bounces_straight_up(void **state) {
    random_t random = {4};
    FOR_EACH_TILING(tiling) {
        edn_world *world = fixture_open(state, 0);
        add_tiled_floor(world, tiling, pose_at(0, 0, 0), 2, 2, ed_material_make(0, 0.8F));
        const edn_body body =
            add_body(world, ED_DYNAMIC, cube(1), place(random_between(&random, -0.3, 0.3), 1, 1));
        set_surface(world, body, 0, 0.8);
        edn_body_set_velocity(world, body, xyz(0, -7, 0));
        step_world(world, 10);
        assert_vec_near(edn_body_get_velocity(world, body), xyz(0, 5.6, 0), 0.1);
        assert_angular_near(edn_body_get_angular_velocity(world, body), about_z(0), 0.3);
    }
}

static void a_box_falls_once_its_tile_is_gone(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_body(world, ED_STATIC, cube(1), place(-0.9, -0.5, 0));
    const edn_body tile = add_body(world, ED_STATIC, box(0.8, 1, 1), place(0, -0.5, 0));
    add_body(world, ED_STATIC, cube(1), place(0.9, -0.5, 0));
    const edn_body body = add_body(world, ED_DYNAMIC, cube(0.8), place(0, 0.4, 0));
    set_surface(world, body, 0, 0);
    step_world(world, 60);
    assert_true(edn_body_is_asleep(world, body));
    edn_body_destroy(world, tile);
    step_world(world, 60);
    assert_at_most(y_of(world, body), -2);
}

// Ice pushes only upwards. Kinematic geometry is left out, since nothing keeps a fast body from sinking into
// it.
static void a_body_that_lands_tumbling_keeps_its_heading(void **state) {
    const edn_geometry geometries[] = {cube(0.6), box(1, 0.2, 0.5), upright(ED_GEOMETRY_CAPSULE, 0.2, 0.9),
                                       ball(0.4)};
    random_t random = {4};
    FOR_EACH_TILING(tiling) {
        for (int trial = 0; trial < 24 && tiling != TILING_KINEMATIC; ++trial) {
            edn_world *world = fixture_open_sleepless(state, GRAVITY);
            add_tiled_floor(world, tiling, pose_at(0, 0, 0), 8, 1, ice);
            const edn_body body =
                add_body(world, ED_DYNAMIC, geometries[trial % COUNT_OF(geometries)], place(-2, 1, 0.1));
            const vec_t drift = xyz(random_between(&random, 3, 9), 0, 0.5);
            set_surface(world, body, 0, 0);
            set_rotation(world, body, random_rot(&random));
            edn_body_set_velocity(world, body, vec_add(drift, xyz(0, random_between(&random, -30, 0), 0)));
            edn_body_set_angular_velocity(world, body, random_angular(&random, 10));
            step_world(world, 30);
            vec_t kick = vec_sub(edn_body_get_velocity(world, body), drift);
            kick.y = 0;
            if (vec_length(kick) > 0.05)
                fail_msg("tiling %d, trial %d: a kick of %g m/s", tiling, trial, vec_length(kick));
        }
    }
}

// A spike starts with its tip right through the joint of a thin floor and a thin wall.
static void an_internal_edge_behind_a_thin_wall_is_no_way_out(void **state) {
    const vec_t corners[] = {xyz(0, 0, 0.2),  xyz(-0.9, 0.15, 0.2),  xyz(-0.15, 0.9, 0.2),
                             xyz(0, 0, -0.2), xyz(-0.9, 0.15, -0.2), xyz(-0.15, 0.9, -0.2)};
    for (int trial = 0; trial < 8; ++trial) {
        edn_world *world = fixture_open(state, 0);
        edn_hull *spike = edn_hull_create(corners, COUNT_OF(corners), NULL, NULL);
        add_body(world, ED_STATIC, box(4.02, 0.02, 4), place(-2, 0, 0));
        add_body(world, ED_STATIC, box(0.02, 4.02, 4), place(0, 2, 0));
        const double depth = 0.04 + 0.01 * trial;
        const edn_body body = add_body(world, ED_DYNAMIC, edn_geometry_hull(spike), place(depth, -depth, 0));
        edn_hull_release(spike);
        edn_body_set_velocity(world, body, xyz(3, -3, 0));
        step_world(world, 30);
        assert_at_most(fmax(x_of(world, body), -y_of(world, body)), 0);
    }
}

// At 30 Hz a small box sags by more than pieces may differ, and so reaches the block's side below the sheet.
static void a_box_slides_from_a_sheet_onto_a_block(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    add_tiled_floor(world, TILING_SHEETS, pose_at(-1, 0, 0), 1, 2, ice);
    add_tiled_floor(world, TILING_BOXES, pose_at(1, 0, 0), 1, 2, ice);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(0.04), place(-1, 0.02, 0.3));
    set_surface(world, body, 0, 0);
    edn_body_set_velocity(world, body, xyz(1.3, 0, 0));
    for (int i = 0; i < 40; ++i)
        edn_world_step(world, 2 * STEP);
    assert_vec_near(edn_body_get_velocity(world, body), xyz(1.3, 0, 0), 0.03);
}

int test_internal_edges(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(every_shape_slides_over_every_tiling_as_over_one_slab),
        fixture_test(a_ball_rolls_straight_over_every_tiling),
        fixture_test(a_box_slides_along_a_corner),
        fixture_test(a_box_slides_down_a_slope_of_layers),
        fixture_test(a_real_step_blocks_at_any_speed),
        fixture_test(a_blade_does_not_fall_between_tiles),
        fixture_test(a_box_that_lands_flat_across_an_internal_edge_bounces_straight_up),
        fixture_test(a_box_falls_once_its_tile_is_gone),
        fixture_test(a_body_that_lands_tumbling_keeps_its_heading),
        fixture_test(an_internal_edge_behind_a_thin_wall_is_no_way_out),
        fixture_test(a_box_slides_from_a_sheet_onto_a_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
