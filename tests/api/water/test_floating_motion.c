// How water moves bodies and resists them: drag, added mass, waves, stability and sleep.
#include "support/fixture.h"
#include "support/water.h"

static edn_world *open_sea(void **state, double drag, vec_t flow) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_water_def def = water_with(NULL, 0);
    def.drag = (float)drag;
    def.flow = flow;
    edn_water_create(world, &def);
    return world;
}

static edn_world *open_calm_sea(void **state) {
    return open_sea(state, 1, vec_splat(0));
}

// ---- Bobbing and added mass

typedef struct bobbing {
    double period;
    double decay; // of the swing, over one period
} bobbing_t;

// Lets it go a little above y = 0, where it must be in balance, and follows its first two swings.
static bobbing_t bob(edn_world *world, edn_body body) {
    const double lift = 0.05;
    edn_body_teleport(world, body, place(0, lift, 0), rot_identity());
    int steps = 0;
    for (int peaks = 0; peaks < 2 && steps < 2000; ++steps) {
        const bool was_rising = edn_body_get_velocity(world, body).y > 0;
        step_world(world, 1);
        peaks += was_rising && edn_body_get_velocity(world, body).y <= 0;
    }
    return (bobbing_t){steps * (double)STEP / 2, sqrt(y_of(world, body) / lift)};
}

static void with_no_drag_a_box_bobs_as_a_spring_and_keeps_its_energy(void **state) {
    edn_world *world = open_sea(state, 0, vec_splat(0));
    const bobbing_t found = bob(world, add_float(world, box(2, 1, 2), 500, place(0, 0, 0)));
    assert_close(found.period, 2 * PI * sqrt(0.5 / GRAVITY), 0.01);
    assert_between(found.decay, 0.97, 1.001);
}

// Its waterline changes with its depth, so measurements go stale.
static void with_no_drag_a_ball_that_leaps_gains_no_energy(void **state) {
    edn_world *world = open_sea(state, 0, vec_splat(0));
    const edn_body body = add_float(world, ball(0.5), 400, place(0, 1, 0));
    double highest = -1;
    for (int step = 0; step < 1800; ++step) {
        step_world(world, 1);
        assert_at_most(y_of(world, body), 1.005);
        if (step > 1500) highest = fmax(highest, y_of(world, body));
    }
    assert_at_least(highest, 0.5);
}

// Linear theory gives a half-sunk ball, or circle, an added mass of 0.4 to 0.7 of its own as it bobs.
static void added_mass_slows_the_bobbing_and_damping_ends_it(void **state) {
    edn_world *world = open_calm_sea(state);
    const bobbing_t found = bob(world, add_float(world, ball(1), 500, place(0, 0, 0)));
    const double mean_draft = DIM == 3 ? 2.0 / 3 : PI / 4;
    const double bare_period = 2 * PI * sqrt(mean_draft / GRAVITY);
    assert_between(pow(found.period / bare_period, 2) - 1, 0.35, 1);
    assert_between(found.decay, 0.2, 0.6);
}

// A ball carries half the water that it displaces, and a circle all of it. So a bubble starts up at 2 g, or
// g.
static void a_bubble_is_held_back_by_the_water_that_it_carries(void **state) {
    edn_world *world = open_calm_sea(state);
    const edn_body bubble = add_float(world, ball(1), 1, place(0, -10, 0));
    step_world(world, 2);
    assert_close(edn_body_get_velocity(world, bubble).y / (2 * STEP), (DIM - 1) * GRAVITY, 0.15);
}

static void a_force_has_the_added_mass_to_move_too(void **state) {
    edn_world *world = open_calm_sea(state);
    const edn_body body = add_float(world, ball(1), WATER_DENSITY, place(0, -10, 0));
    edn_body_add_force(world, body, xyz(edn_body_get_mass(world, body), 0, 0), ED_FORCE);
    step_world(world, 1);
    assert_close(speed_of(world, body) / STEP, 1 / (1 + 1.0 / (DIM - 1)), 0.06);
}

// ---- Drag

static void a_sinking_cube_reaches_the_speed_that_its_drag_allows(void **state) {
    edn_world *world = open_calm_sea(state);
    const edn_body stone = add_float(world, cube(0.5), 3000, place(0, -2, 0));
    edn_body_set_locks(world, stone, ED_LOCK_ROTATION);
    step_world(world, 600);
    const double speed = speed_of(world, stone);
    const double drag_coefficient = 2 * (3 - 1) * GRAVITY * 0.5 / (speed * speed);
    assert_near(drag_coefficient, 1.05, 0.1);
}

static void a_river_brings_a_float_up_to_its_speed(void **state) {
    edn_world *world = open_sea(state, 1, xyz(2, 0, -1));
    const edn_body log = add_float(world, box(1, 0.4, 1), 600, place(0, 0, 0));
    step_world(world, 2400);
    assert_vec_near(edn_body_get_velocity(world, log), xyz(2, 0, -1), 0.01);
}

// Towed at 45 degrees, a keel goes along itself, and a ball goes where it is pulled.
static void a_keel_tracks(void **state) {
    edn_world *world = open_calm_sea(state);
    const edn_body keel = add_float(world, box(3, 0.05, 1), WATER_DENSITY, place(0, -50, 0));
    const edn_body round = add_float(world, ball(1), WATER_DENSITY, place(100, -50, 0));
    edn_body_set_locks(world, keel, ED_LOCK_ROTATION);
    for (int step = 0; step < 600; ++step) {
        edn_body_add_force(world, keel, xyz(500, 500, 0), ED_FORCE);
        edn_body_add_force(world, round, xyz(500, 500, 0), ED_FORCE);
        step_world(world, 1);
    }
    assert_between(edn_body_get_velocity(world, keel).y / edn_body_get_velocity(world, keel).x, 0, 0.1);
    assert_close(edn_body_get_velocity(world, round).y, edn_body_get_velocity(world, round).x, 0.03);
}

static double speed_after_entry(void **state, edn_geometry geometry, double half_height) {
    edn_world *world = open_calm_sea(state);
    const edn_body body = add_float(world, geometry, 800, place(0, half_height + 0.2, 0));
    edn_body_set_velocity(world, body, xyz(0, -8, 0));
    step_world(world, 6);
    return -edn_body_get_velocity(world, body).y;
}

// Flat, the plank must share its momentum with several times its mass of water. It must not bounce off.
// On edge, a drag coefficient of 1 takes 1.5 m/s and the water that it carries 0.8.
static void a_flat_hull_slams_and_an_edge_cuts_in(void **state) {
    assert_between(speed_after_entry(state, box(2, 0.2, 2), 0.1), 0.5, 8.0 / 3);
    assert_near(speed_after_entry(state, box(0.2, 2, 2), 1), 8 + 0.1 * GRAVITY - 1.5 - 0.8, 0.8);
}

static void water_stops_a_paddle_from_spinning_sooner_than_a_ball(void **state) {
    edn_world *world = open_calm_sea(state);
    const edn_body paddle = add_float(world, box(2, 0.1, 1), WATER_DENSITY, place(0, -5, 0));
    const edn_body round = add_float(world, ball(1), WATER_DENSITY, place(10, -5, 0));
    edn_body_set_angular_velocity(world, paddle, about_z(5));
    edn_body_set_angular_velocity(world, round, about_z(5));
    step_world(world, 120);
    assert_between(spin_of(world, round), 0, 4.99);
    assert_between(spin_of(world, paddle), 0, spin_of(world, round) / 2);
}

// ---- Waves

// On a slope s, the pressure pushes it level by g s for each unit of its mass.
static void a_float_slides_down_a_slope(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_wave wave = frozen_wave(0.3, 40);
    edn_water_def def = water_with(&wave, 1);
    def.drag = 0;
    edn_water_create(world, &def);
    const edn_body body = add_float(world, ball(0.2), 500, place(10, 0, 0));
    step_world(world, 60);
    assert_close(edn_body_get_velocity(world, body).x, GRAVITY * 0.3 * 2 * PI / 40, 0.03);
}

// The water goes round in circles as wide as the wave is high, which shrink by e^(-k depth). That holds to
// first order in the height, so this follows them for one turn.
static void small_bodies_go_round_with_the_water(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_wave wave = wave_along_x(0.2, 30);
    wave.steepness = 1;
    const edn_water water = add_sea(world, &wave, 1);
    const double height = edn_water_get_height(world, water, place(0, 0, 0));
    const edn_body bodies[] = {add_float(world, ball(0.1), 500, place(0, height, 0)),
                               add_float(world, ball(0.1), WATER_DENSITY, place(0, -3, 0))};
    for (size_t i = 0; i < COUNT_OF(bodies); ++i) {
        const point_t start = edn_body_get_position(world, bodies[i]);
        edn_body_set_velocity(world, bodies[i], edn_water_get_sample(world, water, start).velocity);
    }
    for (int round = 0; round < 18; ++round) {
        step_world(world, 15);
        for (size_t i = 0; i < COUNT_OF(bodies); ++i) {
            const edn_water_sample sample =
                edn_water_get_sample(world, water, edn_body_get_position(world, bodies[i]));
            assert_vec_near(edn_body_get_velocity(world, bodies[i]), sample.velocity,
                            0.1 * vec_length(sample.velocity));
        }
        assert_near(wet_share(world, bodies[0]), 0.5, 0.02);
    }
}

// ---- Stability

static void a_cubic_metre_of_one_kilogram_settles_at_30_hertz(void **state) {
    static const double starts[] = {3, 0.5, -4};
    for (size_t i = 0; i < 2 * COUNT_OF(starts); ++i) {
        edn_world *world = open_calm_sea(state);
        edn_world_set_sub_steps(world, i % 2 ? 1 : 4);
        const edn_body body = add_float(world, cube(1), 1, place(0, starts[i / 2], 0));
        set_rotation(world, body, tilt(0.3));
        for (int step = 0; step < 900; ++step) {
            edn_world_step(world, 1.0F / 30);
            assert_at_most(y_of(world, body), 4.5);
        }
        assert_true(edn_body_is_asleep(world, body));
        assert_near(y_of(world, body), 0.499, 5e-4);
    }
}

static void a_cubic_metre_of_one_kilogram_stays_on_waves(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_wave wave = wave_along_x(0.3, 20);
    const edn_water water = add_sea(world, &wave, 1);
    const edn_body body = add_float(world, cube(1), 1, place(0, 0.6, 0));
    for (int step = 0; step < 900; ++step) {
        edn_world_step(world, 1.0F / 30);
        const point_t at = edn_body_get_position(world, body);
        if (step > 150) assert_near(at.y - edn_water_get_height(world, water, at), 0.5, 0.02);
    }
}

static void a_light_raft_bears_a_heavy_box(void **state) {
    static const double raft_masses[] = {100, 10};
    for (size_t i = 0; i < COUNT_OF(raft_masses); ++i) {
        edn_world *world = open_calm_sea(state);
        const double area = DIM == 3 ? 16 : 4;
        const edn_body raft = add_float(world, box(4, 0.5, 4), 1, place(0, 0.25, 0));
        const edn_body cargo = add_float(world, cube(0.5), 1, place(0, 0.8, 0));
        edn_body_set_mass(world, raft, (float)raft_masses[i]);
        edn_body_set_mass(world, cargo, 1000);
        edn_body_set_allow_sleep(world, cargo, false);
        step_world(world, 1800);
        assert_near(y_of(world, raft), 0.25 - (raft_masses[i] + 1000) / (WATER_DENSITY * area), 0.001);
        assert_point_near(edn_body_get_position(world, cargo), place(0, y_of(world, raft) + 0.5, 0), 0.02);
        edn_body_set_allow_sleep(world, cargo, true);
        step_world(world, 60);
        assert_true(edn_body_is_asleep(world, raft));
    }
}

// Constraints feel a float's added mass, and a field must not.
static void a_field_presses_a_raft_down_whatever_else_is_solved_with_it(void **state) {
    double heights[2];
    for (int has_joint = 0; has_joint < 2; ++has_joint) {
        edn_world *world = open_calm_sea(state);
        const edn_body raft = add_float(world, box(2, 0.3, 1), 1, place(0, 0.05, 0));
        edn_body_set_mass(world, raft, 100);
        edn_body_set_allow_sleep(world, raft, false);
        edn_field_def field;
        edn_field_def_init(&field);
        field.push = xyz(0, -GRAVITY, 0);
        edn_shape_set_field(world, first_shape(world, add_trigger(world, cube(9), place(0, 0, 0))), &field);
        const edn_body bob = add_body(world, ED_DYNAMIC, ball(0.1), place(50, 20, 0));
        if (has_joint) add_pin(world, (edn_body){0}, bob, place(51, 20, 0));
        step_world(world, 600);
        heights[has_joint] = y_of(world, raft);
    }
    assert_near(heights[0], 0.15 - 200 / (WATER_DENSITY * 2.0), 0.001);
    assert_true(heights[1] == heights[0]);
}

// The mooring leans until it lines up with the drag and the lift, so its lean gives the drag coefficient.
// Real balls and cylinders have from 0.4 to 1.2.
static void a_moored_buoy_holds_its_joint_in_a_current(void **state) {
    edn_world *world = open_sea(state, 1, xyz(2, 0, 0));
    const edn_body buoy = add_float(world, ball(0.5), 20, place(0, -3, 0));
    const edn_joint rod = add_pin(world, (edn_body){0}, buoy, place(0, -6, 0));
    for (int step = 0; step < 1800; ++step) {
        step_world(world, 1);
        assert_point_near(edn_joint_get_anchor_b(world, rod), place(0, -6, 0), 0.01);
    }
    const double depth_along_flow = DIM == 3 ? 2.0 / 3 : PI / 4; // its volume over its section
    const double lean = x_of(world, buoy) / (y_of(world, buoy) + 6);
    assert_between(lean * 0.98 * GRAVITY * depth_along_flow / (2.0 * 2 / 2), 0.4, 1.2);
    assert_at_most(speed_of(world, buoy), 0.01);
}

static void a_hinged_pontoon_follows_the_waves(void **state) {
    enum { LINKS = 8 };
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_wave wave = wave_along_x(0.25, 16);
    const edn_water water = add_sea(world, &wave, 1);
    edn_body links[LINKS];
    edn_joint hinges[LINKS];
    for (int i = 0; i < LINKS; ++i) {
        links[i] = add_float(world, box(0.9, 0.3, 2), 50, place(i, 0.135, 0));
        if (i) hinges[i] = add_hinge(world, links[i - 1], links[i], place(i - 0.5, 0.135, 0), about_z(1));
    }
    step_world(world, 300);
    for (int round = 0; round < 30; ++round) {
        step_world(world, 10);
        for (int i = 1; i < LINKS; ++i) {
            const point_t at = edn_body_get_position(world, links[i]);
            assert_near(at.y - edn_water_get_height(world, water, at), 0.135, 0.03);
            assert_point_near(edn_joint_get_anchor_a(world, hinges[i]),
                              edn_joint_get_anchor_b(world, hinges[i]), 0.005);
        }
    }
}

// ---- Sleep

static void waves_keep_a_float_awake_but_not_a_wreck_far_below(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_wave wave = wave_along_x(0.005, 6);
    add_sea(world, &wave, 1);
    add_body(world, ED_STATIC, box(20, 1, 20), place(0, -10.5, 0));
    const edn_body crate = add_float(world, box(1, 0.5, 1), 500, place(0, 0, 0));
    const edn_body wreck = add_float(world, cube(1), 3000, place(5, -9.5, 0));
    for (int step = 0; step < 600; ++step) {
        step_world(world, 1);
        assert_false(edn_body_is_asleep(world, crate));
    }
    assert_true(edn_body_is_asleep(world, wreck));
}

static edn_body put_float_to_sleep(edn_world *world) {
    const edn_body crate = add_float(world, box(2, 1, 2), 500, place(0, 0, 0));
    step_world(world, 60);
    assert_true(edn_body_is_asleep(world, crate));
    return crate;
}

static void a_sleeper_follows_its_water(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_water water = add_sea(world, NULL, 0);
    const edn_body crate = put_float_to_sleep(world);
    edn_water_def def = def_of_water(world, water);
    for (int i = 0; i < 3; ++i) {
        def.position.y = i == 1 ? -4 : 3;
        edn_water_set_def(world, water, &def);
        step_world(world, 1800);
        assert_near(y_of(world, crate), def.position.y, 0.003);
        assert_true(edn_body_is_asleep(world, crate));
    }
    edn_water_destroy(world, water);
    step_world(world, 60);
    assert_close(edn_body_get_velocity(world, crate).y, -GRAVITY, 1e-4);
}

static void a_sleeper_wakes_when_its_balance_changes(void **state) {
    for (int change = 0; change < 4; ++change) {
        edn_world *world = open_calm_sea(state);
        const edn_body crate = put_float_to_sleep(world);
        const edn_shape shape = first_shape(world, crate);
        switch (change) {
        case 0: edn_shape_set_density(world, shape, 800); break;
        case 1: edn_body_set_mass(world, crate, 1.6F * edn_body_get_mass(world, crate)); break;
        case 2: edn_shape_set_filter(world, shape, (ed_filter){1, 2, 0}); break;
        default: edn_shape_set_transform(world, shape, (transform_t){xyz(0, 0.5, 0), rot_identity()});
        }
        step_world(world, 120);
        assert_at_most(y_of(world, crate), -0.2);
    }
}

int test_floating_motion(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(with_no_drag_a_box_bobs_as_a_spring_and_keeps_its_energy),
        fixture_test(with_no_drag_a_ball_that_leaps_gains_no_energy),
        fixture_test(added_mass_slows_the_bobbing_and_damping_ends_it),
        fixture_test(a_bubble_is_held_back_by_the_water_that_it_carries),
        fixture_test(a_force_has_the_added_mass_to_move_too),
        fixture_test(a_sinking_cube_reaches_the_speed_that_its_drag_allows),
        fixture_test(a_river_brings_a_float_up_to_its_speed),
        fixture_test(a_keel_tracks),
        fixture_test(a_flat_hull_slams_and_an_edge_cuts_in),
        fixture_test(water_stops_a_paddle_from_spinning_sooner_than_a_ball),
        fixture_test(a_float_slides_down_a_slope),
        fixture_test(small_bodies_go_round_with_the_water),
        fixture_test(a_cubic_metre_of_one_kilogram_settles_at_30_hertz),
        fixture_test(a_cubic_metre_of_one_kilogram_stays_on_waves),
        fixture_test(a_light_raft_bears_a_heavy_box),
        fixture_test(a_field_presses_a_raft_down_whatever_else_is_solved_with_it),
        fixture_test(a_moored_buoy_holds_its_joint_in_a_current),
        fixture_test(a_hinged_pontoon_follows_the_waves),
        fixture_test(waves_keep_a_float_awake_but_not_a_wreck_far_below),
        fixture_test(a_sleeper_follows_its_water),
        fixture_test(a_sleeper_wakes_when_its_balance_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
