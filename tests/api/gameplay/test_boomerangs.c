// The arcade boomerang's flight: its path, and what it hits on the way.
#include "throws.h"

static point_t turning_point(const game_t *game) {
    return game->last[ED_BOOMERANG_TURN].position;
}

// Its momentum is 5 for half a second and 2 for another, and the next pulse would reverse it.
static void the_reference_boomerang_is_caught_at_any_mass(void **state) {
    for (int i = 0; i < 6; ++i) {
        const float mass = ldexpf(0.5F, i / 2);
        game_t game = game_open(state, 0, i % 2 ? TRIGGER_DYNAMIC : SOLID_DYNAMIC);
        edn_body_set_mass(game.world, game.boomerang, mass);
        edn_body_set_velocity(game.world, game.thrower, xyz(0, 2, 0));
        game.step = 0.02F;
        game.def.mode = ED_IMPULSE;
        game.def.slowing = ED_SLOW_BY_PULSES;
        game.def.speed = 5;
        game.def.pulse = 3;
        game.def.pulse_interval = 0.5F;
        game.def.turn_speed = 0.3F;
        game.def.return_speed = 8;
        game.def.disable_when_caught = true;
        game_play(&game);
        assert_near(game.times[ED_BOOMERANG_TURN], 1, 1e-4);
        assert_point_near(turning_point(&game), place(3.5 / mass, 0, 0), 1e-3);
        assert_false(edn_body_is_enabled(game.world, game.boomerang));
    }
}

// Out takes 2 range / speed. Back, it has 9.4 m to go until the two balls touch.
static void range_and_time_hold_at_any_step_and_drag_under_gravity(void **state) {
    const float steps[] = {1.0F / 240, 1.0F / 60, 0.033F, 0.3F};
    for (int i = 0; i < 4 * BOOMERANG_KINDS; ++i) {
        game_t game = game_open(state, GRAVITY, (boomerang_kind_t)(i / 4));
        game.step = steps[i % 4];
        edn_body_set_drag(game.world, game.boomerang, 25.0F * (float)(i % 3));
        game_play(&game);
        const double out = game.times[ED_BOOMERANG_TURN];
        assert_point_near(turning_point(&game), place(10, 0, 0), 1e-3);
        assert_int_equal(game.last[ED_BOOMERANG_TURN].other.body.id, 0);
        assert_between(out, 0.999, 1 + game.step);
        assert_between(game.times[ED_BOOMERANG_CATCH] - out, 0.469, 0.47 + game.step);
        assert_point_near(game.last[ED_BOOMERANG_CATCH].position, place(0.6, 0, 0), 0.011);
        assert_int_equal(game.counts[ED_BOOMERANG_PASS], 0);
    }
}

static void a_flight_can_be_asked_about_with_no_definition_to_fill(void **state) {
    game_t game = game_open(state, 0, SOLID_DYNAMIC);
    assert_false(edn_boomerang_get_flight(game.world, game.boomerang, NULL));
    game_throw(&game);
    assert_true(edn_boomerang_get_flight(game.world, game.boomerang, NULL));
}

static void a_curve_is_an_even_acceleration_across_the_throw(void **state) {
    game_t game = game_open(state, 0, SOLID_DYNAMIC);
    game.def.curve = xyz(50, 6, 0);
    game_play(&game);
    assert_point_near(turning_point(&game), place(10, 3, 0), 1e-3);
}

static void in_flight_it_keeps_its_spin_and_feels_no_force_or_field(void **state) {
    game_t game = game_open(state, GRAVITY, SOLID_DYNAMIC);
    const edn_field_def wind = field_of(xyz(0, 30, 0), 0, 5);
    edn_shape_set_field(game.world,
                        first_shape(game.world, add_trigger(game.world, cube(50), place(0, 0, 0))), &wind);
    edn_body_set_angular_drag(game.world, game.boomerang, 3);
    edn_body_set_angular_velocity(game.world, game.boomerang, about_z(20));
    game_throw(&game);
    edn_body_add_force(game.world, game.boomerang, xyz(0, 500, 0), ED_ACCELERATION);
    game_run(&game, 30);
    assert_point_near(edn_body_get_position(game.world, game.boomerang), place(7.5, 0, 0), 1e-3);
    assert_near(spin_of(game.world, game.boomerang), 20, 1e-3);
}

static void in_flight_its_wings_do_nothing(void **state) {
    game_t game = game_open(state, 0, SOLID_DYNAMIC);
    assert_true(add_plain_wing(game.world, game.boomerang, (transform_t){xyz(0, 0, 0), tilt(0.2)}, 2));
    game_play(&game);
    assert_point_near(turning_point(&game), place(10, 0, 0), 1e-3);
}

static void every_kind_turns_at_a_wall_however_thin_and_fast(void **state) {
    for (int i = 0; i < 4 * BOOMERANG_KINDS; ++i) {
        game_t game = game_open(state, 0, (boomerang_kind_t)(i / 4));
        const double thickness = i % 2 ? 0.002 : 2;
        const edn_body wall =
            add_body(game.world, ED_STATIC, box(thickness, 4, 4), place(4 + thickness / 2, 0, 0));
        game.def.speed = i % 4 < 2 ? 20 : 400;
        game_play(&game);
        assert_same(game.last[ED_BOOMERANG_TURN].other.body, wall);
        assert_near(turning_point(&game).x, 3.9, 0.02);
        assert_int_equal(game.counts[ED_BOOMERANG_PASS], 0);
    }
}

// It has 20 sqrt(1 - 3.5 / 10) m/s left, and equal masses that do not bounce share that.
static void a_solid_one_delivers_its_blow_before_it_turns(void **state) {
    game_t game = game_open(state, 0, SOLID_DYNAMIC);
    const edn_body target = add_body(game.world, ED_DYNAMIC, ball(0.4), place(4, 0, 0));
    edn_body_set_mass(game.world, game.boomerang, 1);
    edn_body_set_mass(game.world, target, 1);
    edn_body_sleep(game.world, target);
    game_play(&game);
    assert_same(game.last[ED_BOOMERANG_TURN].other.body, target);
    assert_close(edn_body_get_velocity(game.world, target).x, 10 * sqrt(0.65), 0.05);
}

static void skim(void **state, boomerang_kind_t kind, edn_geometry geometry, int tiles) {
    game_t game = game_open(state, GRAVITY, kind);
    const double width = 16.0 / tiles;
    for (int i = 0; i < tiles; ++i)
        add_body(game.world, ED_STATIC, box(width, 1, 4), place(width * (i + 0.5) - 2, -0.5995, 0));
    edn_shape_set_geometry(game.world, first_shape(game.world, game.boomerang), &geometry);
    game_play(&game);
    assert_int_equal(game.last[ED_BOOMERANG_TURN].other.body.id, 0);
    assert_near(game.times[ED_BOOMERANG_TURN], 1, 1e-4);
    // One that collides is bumped by an internal edge, as any body is.
    if (tiles == 1 || kind != SOLID_DYNAMIC) assert_near(turning_point(&game).x, 10, 0.01);
}

// It lies half a millimetre deep, as a body at rest may.
static void skimming_a_floor_does_not_turn_a_boomerang(void **state) {
    for (int i = 0; i < 2 * BOOMERANG_KINDS; ++i)
        skim(state, (boomerang_kind_t)(i / 2), i % 2 ? cube(0.2) : ball(0.1), 1);
}

static void the_internal_edges_of_a_floor_do_not_turn_a_boomerang(void **state) {
    for (int i = 0; i < 2 * BOOMERANG_KINDS; ++i)
        skim(state, (boomerang_kind_t)(i / 2), i % 2 ? cube(0.2) : ball(0.1), 8);
}

static void a_boomerang_reports_a_trigger_on_each_way_through(void **state) {
    for (int i = 0; i < 2 * BOOMERANG_KINDS; ++i) {
        game_t game = game_open(state, 0, (boomerang_kind_t)(i / 2));
        const edn_body zone = add_trigger(game.world, box(i % 2 ? 0.01 : 2, 2, 2), place(4, 0, 0));
        edn_body_set_user_data(game.world, game.boomerang, 7);
        edn_body_set_user_data(game.world, game.thrower, 8);
        game_play(&game);
        const edn_boomerang_event *pass = &game.last[ED_BOOMERANG_PASS];
        assert_int_equal(game.counts[ED_BOOMERANG_PASS], 2);
        assert_same(pass->other.body, zone);
        assert_true(pass->boomerang_user_data == 7 && pass->thrower_user_data == 8);
    }
}

static void a_trigger_passes_what_is_off_its_solid_layers_and_misses_what_its_filter_does(void **state) {
    game_t game = game_open(state, 0, TRIGGER_DYNAMIC);
    const edn_body enemy = add_body(game.world, ED_DYNAMIC, cube(1), place(3, 0, 0));
    const edn_body ghost = add_body(game.world, ED_STATIC, cube(1), place(6, 0, 0));
    edn_shape_set_filter(game.world, first_shape(game.world, enemy), (ed_filter){2, ED_ALL_LAYERS, 0});
    edn_shape_set_filter(game.world, first_shape(game.world, ghost), (ed_filter){1, 2, 0});
    game.def.solid_layers = 1;
    game_play(&game);
    assert_near(turning_point(&game).x, 10, 1e-3);
    assert_int_equal(game.counts[ED_BOOMERANG_PASS], 2);
    assert_same(game.last[ED_BOOMERANG_PASS].other.body, enemy);
    assert_near(speed_of(game.world, enemy), 0, 0);
}

static void a_snapshot_in_mid_flight_replays_the_rest(void **state) {
    for (int steps = 20; steps < 90; steps += 50) {
        game_t game = game_open(state, GRAVITY, SOLID_DYNAMIC);
        game.def.curve = xyz(0, 4, 0);
        game_throw(&game);
        game_run(&game, steps);
        edn_snapshot *snapshot = edn_snapshot_create(game.world);
        game_t replay = game;
        game_finish(&game, ED_BOOMERANG_CATCH);
        const uint64_t hash = edn_world_hash(game.world);
        replay.world = fixture_open(state, 0);
        edn_world_restore(replay.world, snapshot);
        edn_snapshot_destroy(snapshot);
        assert_int_equal(edn_boomerang_get_phase(replay.world, replay.boomerang),
                         steps < 60 ? ED_BOOMERANG_OUTBOUND : ED_BOOMERANG_RETURNING);
        game_finish(&replay, ED_BOOMERANG_CATCH);
        assert_near(replay.time, game.time, 0);
        assert_int_equal(edn_world_hash(replay.world), hash);
    }
}

int test_boomerangs(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(the_reference_boomerang_is_caught_at_any_mass),
        fixture_test(range_and_time_hold_at_any_step_and_drag_under_gravity),
        fixture_test(a_flight_can_be_asked_about_with_no_definition_to_fill),
        fixture_test(a_curve_is_an_even_acceleration_across_the_throw),
        fixture_test(in_flight_it_keeps_its_spin_and_feels_no_force_or_field),
        fixture_test(in_flight_its_wings_do_nothing),
        fixture_test(every_kind_turns_at_a_wall_however_thin_and_fast),
        fixture_test(a_solid_one_delivers_its_blow_before_it_turns),
        fixture_test(skimming_a_floor_does_not_turn_a_boomerang),
        fixture_test(the_internal_edges_of_a_floor_do_not_turn_a_boomerang),
        fixture_test(a_boomerang_reports_a_trigger_on_each_way_through),
        fixture_test(a_trigger_passes_what_is_off_its_solid_layers_and_misses_what_its_filter_does),
        fixture_test(a_snapshot_in_mid_flight_replays_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
