// Characters among bodies that move: platforms, dynamic bodies, water and each other.
#include "character_builders.h"
#include "support/water.h"

static edn_body add_crate(edn_world *world, edn_geometry geometry, double mass, point_t position) {
    const edn_body crate = add_body(world, ED_DYNAMIC, geometry, position);
    edn_body_set_mass(world, crate, (float)mass);
    return crate;
}

static vec_t seen_from(const edn_world *world, edn_body base, edn_body body) {
    return pose_unapply(edn_body_get_pose(world, base), edn_body_get_position(world, body));
}

static void a_character_keeps_its_place_on_a_platform_however_that_moves(void **state) {
    const vec_t velocities[] = {xyz(3, 0, 1), xyz(0, 8, 0), xyz(0, -12, 0), xyz(-40, 2, 0), xyz(0, 0, 0)};
    FOR_EACH_RATE(rate) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body platform = add_body(world, ED_KINEMATIC, box(4, 0.2, 4), place(0, -0.1, 0));
        add_shape(world, platform, box(0.1, 2, 4), xyz(1.05 + RADIUS, 1, 0));
        const edn_body character = add_character(world, place(1, 0, 0));
        const edn_body other = add_character(world, place(1 - 2 * RADIUS, 0, 0));
        pass_time(world, 0.1, *rate);
        for (size_t i = 0; i < COUNT_OF(velocities); ++i) {
            edn_body_set_velocity(world, platform, velocities[i]);
            walk_for(world, character, xyz(0, 0, 0), 0.5, *rate);
            assert_vec_near(seen_from(world, platform, character), xyz(1, 0.1, 0), SNUG);
            assert_vec_near(seen_from(world, platform, other), xyz(1 - 2 * RADIUS, 0.1, 0), SNUG);
            assert_vec_near(edn_body_get_velocity(world, character), velocities[i], 1e-3);
            assert_vec_near(edn_character_get_state(world, character).ground_velocity, velocities[i], 1e-3);
        }
    }
}

static void a_jump_on_a_moving_platform_lands_where_it_began(void **state) {
    FOR_EACH_RATE(rate) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body platform = add_body(world, ED_KINEMATIC, box(4, 0.2, 4), place(0, -0.1, 0));
        const edn_body character = add_character(world, place(0, 0, 0));
        pass_time(world, 0.1, *rate);
        edn_body_set_velocity(world, platform, xyz(5, 1, 0));
        pass_time(world, 0.1, *rate);
        edn_character_jump(world, character, 5);
        pass_time(world, 0.5, *rate);
        assert_vec_near(seen_from(world, platform, character), xyz(0, 0.1 + 25 / (2 * GRAVITY), 0), SNUG);
        pass_time(world, 1, *rate);
        assert_vec_near(seen_from(world, platform, character), xyz(0, 0.1, 0), SNUG);
    }
}

// A turntable in 3D, and a seesaw in 2D.
static void a_turning_platform_takes_it_round_and_leaves_it_upright(void **state) {
    const double turn = DIM == 3 ? 2 : 0.5;
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body table = add_body(world, ED_KINEMATIC, box(6, 0.2, 6), place(0, -0.1, 0));
    const edn_body character = add_character(world, place(2, 0, 0));
    step_world(world, 2);
    edn_body_set_angular_velocity(world, table, DIM == 3 ? about(0, turn, 0) : about_z(turn));
    walk_for(world, character, xyz(0, 0, 0), 1, 60);
    const point_t ankle = point_add(edn_body_get_position(world, character), xyz(0, RADIUS, 0));
    assert_vec_near(pose_unapply(edn_body_get_pose(world, table), ankle), xyz(2, 0.1 + RADIUS, 0), SNUG);
    assert_rot_near(edn_body_get_rotation(world, character), rot_from_angular(about(0, turn, 0)), 1e-4);
}

static void a_conveyor_carries_it_and_a_moving_wall_shoves_it(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body floor = add_floor(world);
    const edn_body character = add_character(world, place(0, 0, 0));
    ed_material belt = ed_material_make(0.6F, 0);
    belt.surface_velocity[0] = 2;
    edn_shape_set_material(world, first_shape(world, floor), belt);
    walk_for(world, character, xyz(0, 0, 0), 1, 60);
    assert_near(x_of(world, character), distance_from_rest(1, 2), 2 * STEP);
    const edn_body wall = add_body(world, ED_KINEMATIC, box(1, 4, 4), place(5, 2, 0));
    edn_body_set_velocity(world, wall, xyz(-3, 0, 0));
    walk_for(world, character, xyz(0, 0, 0), 2, 60);
    assert_near(x_of(world, character), -1.5 - RADIUS, SNUG);
    assert_near(edn_body_get_velocity(world, character).x, -3, 1e-3);
}

static void a_press_squeezes_it_and_never_puts_it_through_the_floor(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_block(world, -9, 9, -0.05, 0);
    const edn_body character = add_character(world, place(0.2, 0, 0));
    const edn_body press = add_body(world, ED_KINEMATIC, box(2, 4, 2), place(0, 4, 0));
    edn_body_set_velocity(world, press, xyz(0, -1, 0));
    pass_time(world, 0.15, 60);
    assert_false(edn_character_get_state(world, character).is_squeezed);
    pass_time(world, 0.1, 60);
    assert_true(edn_character_get_state(world, character).is_squeezed);
    pass_time(world, 1.75, 60);
    assert_near(y_of(world, character), 0, SNUG);
    assert_false(edn_character_get_state(world, character).is_squeezed);
}

static void a_rising_one_way_platform_picks_it_up(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body lift = add_body(world, ED_KINEMATIC, box(2, 0.2, 2), place(0, -1.1, 0));
    ed_material material = ed_material_make(0.6F, 0);
    material.one_way[1] = 1;
    edn_shape_set_material(world, first_shape(world, lift), material);
    edn_body_set_velocity(world, lift, xyz(0, 3.5, 0));
    const edn_body character = add_character(world, place(0, 0, 0));
    walk_for(world, character, xyz(0, 0, 0), 1, 60);
    assert_near(y_of(world, character), 2.5, SNUG);
}

// Friction holds a crate with 0.6 m g, and the character pushes with 500 N.
static void a_character_pushes_a_crate_as_far_as_its_force_allows(void **state) {
    static const double masses[] = {2, 40, 75, 100};
    FOR_EACH_RATE(rate) {
        for (size_t i = 0; i < COUNT_OF(masses); ++i) {
            edn_world *world = fixture_open(state, GRAVITY);
            add_floor(world);
            const edn_body crate = add_crate(world, cube(1), masses[i], place(1, 0.5, 0));
            const edn_body character = add_character(world, place(0, 0, 0));
            pass_time(world, 1, *rate);
            assert_true(edn_body_is_asleep(world, crate));
            walk_for(world, character, xyz(2, 0, 0), 1, *rate);
            const double speed = speed_of(world, crate);
            walk_for(world, character, xyz(2, 0, 0), 1, *rate);
            const double gain = fmax(500 / masses[i] - 0.6 * GRAVITY, 0);
            assert_near(speed_of(world, crate), fmin(speed + gain, 2), 0.06);
            assert_near(x_of(world, crate) - x_of(world, character), 0.5 + RADIUS, 0.011);
            assert_near(y_of(world, crate), 0.5, 0.005);
        }
    }
}

static void a_crate_against_a_wall_is_not_crushed(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    add_block(world, 2.5, 3, 0, 3);
    const edn_body crate = add_crate(world, cube(1), 10, place(1, 0.5, 0));
    const edn_body character = add_character(world, place(0, 0, 0));
    walk_for(world, character, xyz(4, 0, 0), 2, 60);
    assert_near(x_of(world, crate), 2, 0.005);
    assert_near(x_of(world, character), 1.5 - RADIUS, 0.005);
    assert_at_most(speed_of(world, crate), 0.01);
}

static void a_blow_shares_its_momentum_and_is_a_hit(void **state) {
    static const double masses[] = {1, MASS, 2000};
    for (size_t i = 0; i < COUNT_OF(masses); ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_floor(world);
        edn_character_def def = make_character_def();
        def.acceleration = 1e-3F;
        const edn_body character = add_character_with(world, place(0, 0, 0), &def);
        const edn_body thrown = add_crate(world, ball(0.4), masses[i], place(-2, 1, 0));
        edn_body_set_gravity_scale(world, thrown, 0);
        edn_body_set_velocity(world, thrown, xyz(4, 0, 0));
        edn_character_hit hit = {0};
        for (int step = 0; step < 60 && hit.collider.body.id != thrown.id; ++step) {
            step_world(world, 1);
            edn_character_get_hits(world, character, &hit, 1);
        }
        assert_same(hit.collider.body, thrown);
        assert_near(hit.speed, 4, 1e-3);
        step_world(world, 10);
        const double shared = 4 * masses[i] / (masses[i] + MASS);
        assert_near(edn_body_get_velocity(world, character).x, shared, 0.03);
        assert_near(edn_body_get_velocity(world, thrown).x, shared, 0.03);
    }
}

// The beam tips towards the greater moment.
static void a_characters_weight_balances_a_seesaw(void **state) {
    for (int side = -1; side < 2; side += 2) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body beam = add_crate(world, box(6, 0.1, 1), 20, place(0, -0.05, 0));
        add_hinge(world, (edn_body){0}, beam, place(0, 0, 0), about_z(1));
        add_crate(world, box(0.4, 0.1, 0.4), MASS / 2, place(-2, 0.05, 0));
        const double arm = 1 + 0.05 * side;
        const edn_body character = add_character(world, place(arm, 0, 0));
        pass_time(world, 0.2, 60);
        const double spin = spin_of(world, beam);
        walk_for(world, character, xyz(0, 0, 0), 0.5, 60);
        const double inertia = moment_of(world, beam, about_z(1)) + MASS / 2 * 4 + MASS * arm * arm;
        assert_close(spin_of(world, beam) - spin, -0.5 * 0.05 * side * MASS * GRAVITY / inertia, 0.25);
    }
}

static void a_light_crate_under_it_sleeps_and_falls_no_faster_than_anything_else(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body floor = add_floor(world);
    const edn_body crate = add_crate(world, box(1, 0.4, 1), 5, place(0, 0.2, 0));
    const edn_body character = add_character(world, place(0, 1, 0));
    pass_time(world, 2, 60);
    assert_true(edn_body_is_asleep(world, crate));
    assert_near(y_of(world, character), 0.4, 0.005);
    edn_body_destroy(world, floor);
    pass_time(world, 0.5, 60);
    assert_close(edn_body_get_velocity(world, crate).y, -GRAVITY / 2, 0.1);
    assert_near(y_of(world, character) - y_of(world, crate), 0.2, 0.01);
}

static void a_raft_under_it_displaces_its_mass_too(void **state) {
    FOR_EACH_RATE(rate) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_sea(world, NULL, 0);
        const edn_body raft = add_crate(world, box(2, 0.3, 2), 100, place(0, 0.1, 0));
        const edn_body character = add_character(world, place(0, 0.6, 0));
        pass_time(world, 8, *rate);
        assert_close(WATER_DENSITY * wet_volume(world, raft), 100 + MASS, 0.02);
        assert_same(edn_character_get_state(world, character).ground.body, raft);
        assert_near(y_of(world, character) - y_of(world, raft), 0.15, SNUG);
    }
}

static void a_character_stays_grounded_on_a_boat_in_waves(void **state) {
    const edn_wave wave = wave_along_x(0.3, 10);
    FOR_EACH_RATE(rate) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_sea(world, &wave, 1);
        const edn_body boat = add_crate(world, box(3, 0.6, 2), 400, place(0, 0.2, 0));
        const edn_body character = add_character(world, place(0.5, 0.5, 0));
        pass_time(world, 1, *rate);
        vec_t ankles[2];
        for (int i = 0; i < 2; ++i) {
            walk_for(world, character, xyz(0, 0, 0), 5 * i, *rate);
            ankles[i] = pose_unapply(edn_body_get_pose(world, boat),
                                     point_add(edn_body_get_position(world, character), xyz(0, RADIUS, 0)));
        }
        assert_vec_near(ankles[1], ankles[0], 0.002);
    }
}

static void a_character_wades_swims_dives_and_walks_out(void **state) {
    const double floating = 0.65 * HEIGHT;
    FOR_EACH_RATE(rate) {
        edn_world *world = fixture_open(state, GRAVITY);
        edn_water_def river = water_with(NULL, 0);
        river.flow = xyz(0, 0, 0.5);
        const edn_water water = edn_water_create(world, &river);
        add_slope(world, 0, -0.5);
        const edn_body character = add_character(world, place(-1, 0.6, 0));
        pass_time(world, 0.2, *rate);
        assert_int_equal(edn_character_get_state(world, character).water.id, 0);
        walk_for(world, character, xyz(2, 0, 0), 1, *rate);
        edn_character_state now = edn_character_get_state(world, character);
        assert_same(now.water, water);
        assert_near(now.water_depth, -y_of(world, character), 1e-4);
        assert_false(now.is_swimming);

        pass_time(world, 3, *rate);
        now = edn_character_get_state(world, character);
        assert_true(now.is_swimming && !now.is_grounded);
        assert_near(y_of(world, character), -floating, 0.002);
        assert_vec_near(edn_body_get_velocity(world, character), xyz(2, 0, 0.5), 0.01);
        edn_character_move(world, character, xyz(0, -1, 0));
        pass_time(world, 1, *rate);
        assert_near(y_of(world, character), -floating - 1, 0.1);
        edn_character_move(world, character, xyz(0, 0, 0));
        pass_time(world, 3, *rate);
        edn_character_jump(world, character, 5);
        pass_time(world, 0.5, *rate);
        assert_near(y_of(world, character), -floating + 25 / (2 * GRAVITY), 0.002);

        edn_character_move(world, character, xyz(-3, 0, 0));
        pass_time(world, 4, *rate);
        now = edn_character_get_state(world, character);
        assert_true(now.is_grounded && !now.is_swimming && !now.water.id);
    }
}

static void a_character_fires_triggers_in_the_step_that_it_enters_them_however_fast(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    add_trigger(world, box(0.1, 4, 4), place(2.05, 2, 0));
    const edn_body character = add_character(world, place(0, 0, 0));
    edn_character_move(world, character, xyz(3, 0, 0));
    while (!step_world(world, 1).trigger_enters)
        assert_at_most(x_of(world, character), 2 - RADIUS + 0.01);
    assert_at_least(x_of(world, character), 2 - RADIUS);
    assert_near(edn_body_get_interpolated_pose(world, character, 0).position.x, x_of(world, character) - 0.05,
                1e-5);
    assert_int_equal(step_world(world, 30).trigger_exits, 1);
    edn_body_set_velocity(world, character, xyz(-300, 0, 0));
    const event_counts_t counts = step_world(world, 1);
    assert_true(counts.trigger_enters == 1 && counts.trigger_exits == 1);
}

static void characters_block_each_other_unless_their_filters_differ(void **state) {
    FOR_EACH_RATE(rate) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_floor(world);
        const edn_body left = add_character(world, place(-2, 0, 0));
        const edn_body right = add_character(world, place(2, 0, 0));
        edn_character_move(world, left, xyz(5, 0, 0));
        edn_character_move(world, right, xyz(-5, 0, 0));
        for (int i = 0; i < *rate; ++i) {
            pass_time(world, 1.0 / *rate, *rate);
            assert_at_least(x_of(world, right) - x_of(world, left), 2 * RADIUS - SNUG);
        }
        assert_near(x_of(world, left), -RADIUS, SNUG);
        edn_character_move(world, right, xyz(0, 0, 0));
        pass_time(world, 1, *rate);
        assert_near(x_of(world, right), RADIUS, SNUG);
        edn_character_def ghost = make_character_def();
        ghost.filter.belongs_to = 2;
        ghost.filter.collides_with = 1;
        edn_body_set_character(world, left, &ghost);
        edn_body_set_character(world, right, &ghost);
        walk_for(world, left, xyz(5, 0, 0), 1, *rate);
        assert_near(x_of(world, left), distance_from_rest(1, 5) - RADIUS, 2 * SNUG);
    }
}

static void characters_made_in_one_place_part(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    edn_body characters[4];
    for (size_t i = 0; i < COUNT_OF(characters); ++i)
        characters[i] = add_character(world, place(0, 0, 0));
    pass_time(world, 1.5, 60);
    for (size_t i = 0; i < COUNT_OF(characters); ++i) {
        assert_near(y_of(world, characters[i]), 0, SNUG);
        for (size_t j = 0; j < i; ++j)
            assert_at_least(vec_length(seen_from(world, characters[i], characters[j])), 2 * RADIUS - 0.002);
    }
}

static void one_can_stand_on_anothers_head(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body lower = add_character(world, place(0, 0, 0));
    const edn_body upper = add_character(world, place(0, 3, 0));
    pass_time(world, 1, 60);
    walk_for(world, upper, xyz(0, 0, 0), 0.5, 60);
    assert_near(y_of(world, upper), HEIGHT, SNUG);
    assert_near(y_of(world, lower), 0, SNUG);
}

int test_character_bodies(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_character_keeps_its_place_on_a_platform_however_that_moves),
        fixture_test(a_jump_on_a_moving_platform_lands_where_it_began),
        fixture_test(a_turning_platform_takes_it_round_and_leaves_it_upright),
        fixture_test(a_conveyor_carries_it_and_a_moving_wall_shoves_it),
        fixture_test(a_press_squeezes_it_and_never_puts_it_through_the_floor),
        fixture_test(a_rising_one_way_platform_picks_it_up),
        fixture_test(a_character_pushes_a_crate_as_far_as_its_force_allows),
        fixture_test(a_crate_against_a_wall_is_not_crushed),
        fixture_test(a_blow_shares_its_momentum_and_is_a_hit),
        fixture_test(a_characters_weight_balances_a_seesaw),
        fixture_test(a_light_crate_under_it_sleeps_and_falls_no_faster_than_anything_else),
        fixture_test(a_raft_under_it_displaces_its_mass_too),
        fixture_test(a_character_stays_grounded_on_a_boat_in_waves),
        fixture_test(a_character_wades_swims_dives_and_walks_out),
        fixture_test(a_character_fires_triggers_in_the_step_that_it_enters_them_however_fast),
        fixture_test(characters_block_each_other_unless_their_filters_differ),
        fixture_test(characters_made_in_one_place_part),
        fixture_test(one_can_stand_on_anothers_head),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
