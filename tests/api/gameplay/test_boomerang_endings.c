// How a throw ends, in a catch or a loss, and throws that are refused.
#include "support/digest.h"
#include "support/errors.h"
#include "throws.h"

static void once_caught_it_stops_and_is_an_ordinary_body(void **state) {
    game_t game = game_open(state, GRAVITY, SOLID_DYNAMIC);
    game.def.direction = xyz(0, 1, 0);
    game_play(&game);
    assert_near(speed_of(game.world, game.boomerang), 0, 0);
    game_run(&game, 20);
    assert_near(y_of(game.world, game.boomerang), 0.6, 0.01);
    edn_body_destroy(game.world, game.thrower);
    game_run(&game, 30);
    assert_near(speed_of(game.world, game.boomerang), GRAVITY / 2, 0.01);
    assert_int_equal(game.counts[ED_BOOMERANG_LOST], 0);
}

static void a_boomerang_that_is_disabled_when_caught_is_thrown_again_from_the_hand(void **state) {
    for (boomerang_kind_t kind = SOLID_DYNAMIC; kind < BOOMERANG_KINDS; ++kind) {
        game_t game = game_open(state, GRAVITY, kind);
        game.def.disable_when_caught = true;
        for (int i = 0; i < 3; ++i) {
            game_play(&game);
            assert_point_near(game.last[ED_BOOMERANG_TURN].position, place(10, 5 * i, 0), 1e-3);
            assert_false(edn_body_is_enabled(game.world, game.boomerang));
            edn_body_teleport(game.world, game.thrower, place(0, 5 * (i + 1), 0), rot_identity());
        }
    }
}

// In one long step a falling thrower drops well below where its velocity alone would take it.
static void a_falling_thrower_catches_it_at_any_step(void **state) {
    for (int i = 0; i < 5; ++i) {
        game_t game = game_open(state, GRAVITY, SOLID_DYNAMIC);
        edn_body_set_type(game.world, game.thrower, ED_DYNAMIC);
        game.step = ldexpf(STEP, i);
        game.def.direction = xyz(0, 1, 0);
        game.def.return_speed = 60;
        game_play(&game);
        // 10 + 5 t^2 - 0.6 = 60 (t - 1) at t = 1.3.
        assert_at_most(game.time, 1.35 + 2 * game.step);
    }
}

static void a_thrower_with_no_shape_catches_it_at_its_centre(void **state) {
    game_t game = game_open(state, 0, SOLID_DYNAMIC);
    edn_shape_destroy(game.world, first_shape(game.world, game.thrower));
    edn_body_set_velocity(game.world, game.thrower, xyz(-3, 4, 0));
    game_play(&game);
    assert_point_near(game.last[ED_BOOMERANG_CATCH].position, edn_body_get_position(game.world, game.thrower),
                      0.02);
}

static void a_boomerang_is_lost_when_either_body_goes_or_its_type_changes(void **state) {
    enum { THROWER_DESTROYED, THROWER_DISABLED, RETYPED, DISABLED, DESTROYED, CAUSE_COUNT };
    for (int i = 0; i < 2 * CAUSE_COUNT; ++i) {
        const int cause = i / 2;
        game_t game = game_open(state, 0, SOLID_DYNAMIC);
        edn_world *world = game.world;
        game_throw(&game);
        game_run(&game, i % 2 ? 70 : 20);
        const vec_t velocity =
            cause == DISABLED ? xyz(0, 0, 0) : edn_body_get_velocity(world, game.boomerang);
        const edn_body body = cause < RETYPED ? game.thrower : game.boomerang;
        if (cause == THROWER_DESTROYED || cause == DESTROYED) edn_body_destroy(world, body);
        if (cause == THROWER_DISABLED || cause == DISABLED) edn_body_set_enabled(world, body, false);
        if (cause == RETYPED) edn_body_set_type(world, body, ED_KINEMATIC);
        if (cause == DISABLED) edn_body_set_enabled(world, body, true);
        game_run(&game, 1);
        assert_int_equal(game.counts[ED_BOOMERANG_LOST], 1);
        game_run(&game, 100);
        game_finish(&game, ED_BOOMERANG_LOST);
        if (cause == DESTROYED) continue;
        assert_int_equal(edn_boomerang_get_phase(world, game.boomerang), ED_BOOMERANG_READY);
        assert_vec_near(edn_body_get_velocity(world, game.boomerang), velocity, 1e-5);
    }
}

static void patience_runs_out_behind_a_faster_thrower(void **state) {
    game_t game = game_open(state, 0, SOLID_DYNAMIC);
    edn_body_set_velocity(game.world, game.thrower, xyz(-25, 0, 0));
    game.def.patience = 2;
    game_throw(&game);
    game_finish(&game, ED_BOOMERANG_LOST);
    assert_near(game.time, 3, 1.1 * STEP);
    assert_vec_near(edn_body_get_velocity(game.world, game.boomerang), xyz(-20, 0, 0), 1e-3);
}

static void a_door_that_shuts_behind_a_solid_one_loses_it(void **state) {
    game_t game = game_open(state, 0, SOLID_DYNAMIC);
    game_throw(&game);
    game_run(&game, 60);
    add_body(game.world, ED_STATIC, box(0.1, 9, 9), place(5, 0, 0));
    game_finish(&game, ED_BOOMERANG_LOST);
    assert_near(game.time, 1 + 0.25 + 5, 0.05);
    assert_near(x_of(game.world, game.boomerang), 5.15, 0.02);
}

static void a_long_slow_return_does_not_try_its_patience(void **state) {
    game_t game = game_open(state, 0, SOLID_DYNAMIC);
    game.def.return_speed = 1;
    game.def.patience = 0.5F;
    game_play(&game);
    assert_near(game.time, 1 + 9.4, 2 * STEP);
}

static void add_clutter(edn_world *world, random_t *random) {
    for (int i = 0; i < 12; ++i) {
        const ed_body_type type = (ed_body_type)random_below(random, 3);
        const edn_geometry geometry =
            sample_geometry(ED_GEOMETRY_SPHERE + random_below(random, LAST_SOLID_TYPE));
        const edn_body body =
            add_body(world, type, geometry, point_add(place(0, 0, 0), random_vec(random, -3, 3)));
        set_rotation(world, body, random_rot(random));
        if (type != ED_STATIC) edn_body_set_velocity(world, body, random_vec(random, -1, 1));
    }
}

static void every_throw_among_clutter_ends_exactly_once(void **state) {
    int early_turns = 0;
    for (uint64_t seed = 1; seed <= 60; ++seed) {
        random_t random = {seed};
        const boomerang_kind_t kind = (boomerang_kind_t)(seed % BOOMERANG_KINDS);
        game_t game = game_open(state, 0, kind);
        add_clutter(game.world, &random);
        edn_body_set_velocity(game.world, game.thrower, random_vec(&random, -2, 2));
        edn_body_set_angular_velocity(game.world, game.boomerang, random_angular(&random, 20));
        game.step = random_between(&random, 0.01, 0.1);
        game.def.direction = random_vec(&random, -1, 1);
        game.def.curve = random_vec(&random, -5, 5);
        game.def.speed = random_between(&random, 8, 60);
        game.def.patience = 0.5F;
        game_throw(&game);
        while (edn_boomerang_get_phase(game.world, game.boomerang) != ED_BOOMERANG_READY && game.time < 30)
            game_run(&game, 1);
        game_run(&game, 10);
        // Only one that collides can be kept from coming home.
        const bool is_stuck = kind == SOLID_DYNAMIC && game.counts[ED_BOOMERANG_LOST];
        game_finish(&game, is_stuck ? ED_BOOMERANG_LOST : ED_BOOMERANG_CATCH);
        assert_int_equal(game.counts[ED_BOOMERANG_TURN], 1);
        early_turns += game.last[ED_BOOMERANG_TURN].other.body.id != 0;
    }
    assert_at_least(early_turns, 5);
}

#define assert_throw_refused(field, value, status)                                                           \
    do {                                                                                                     \
        edn_boomerang_def bad = def;                                                                         \
        bad.field = value;                                                                                   \
        assert_refused(edn_boomerang_throw(error_fixture.world, error_fixture.other, &bad), status, #field); \
    } while (0)

static void bad_input_changes_nothing(void **state) {
    (void)state;
    edn_boomerang_def def = throw_from(error_fixture.body, xyz(1, 0, 0));
    assert_throw_refused(direction, xyz(0, 0, 0), ED_ERROR_ZERO_VECTOR);
    assert_throw_refused(thrower, error_fixture.other, ED_ERROR_SAME_BODY);
    assert_throw_refused(thrower, (edn_body){0}, ED_ERROR_NULL);
    assert_throw_refused(speed, 0, ED_ERROR_NOT_POSITIVE);
    assert_throw_refused(range, -1, ED_ERROR_NOT_POSITIVE);
    assert_throw_refused(return_speed, NAN, ED_ERROR_NOT_FINITE);
    assert_throw_refused(patience, 0, ED_ERROR_NOT_POSITIVE);
    assert_throw_refused(curve, xyz(0, INFINITY, 0), ED_ERROR_NOT_FINITE);
    assert_throw_refused(mode, ED_FORCE, ED_ERROR_OUT_OF_RANGE);
    assert_throw_refused(slowing, ED_SLOW_BY_PULSES + 1, ED_ERROR_OUT_OF_RANGE);
    def.slowing = ED_SLOW_BY_PULSES;
    assert_throw_refused(pulse, 0, ED_ERROR_NOT_POSITIVE);
    assert_throw_refused(pulse_interval, 0, ED_ERROR_NOT_POSITIVE);
    assert_throw_refused(turn_speed, -1, ED_ERROR_OUT_OF_RANGE);
    assert_refused(edn_boomerang_throw(error_fixture.world, error_fixture.ground, &def),
                   ED_ERROR_WRONG_BODY_TYPE, "");
    assert_refused(edn_boomerang_throw(error_fixture.world, error_fixture.other, NULL), ED_ERROR_NULL, "def");
}

static void no_throw_is_made_in_flight_or_by_a_disabled_thrower(void **state) {
    (void)state;
    const edn_boomerang_def def = throw_from(error_fixture.body, xyz(1, 0, 0));
    assert_int_equal(edn_boomerang_throw(error_fixture.world, error_fixture.other, &def), ED_OK);
    error_fixture.fingerprint = world_fingerprint(error_fixture.world);
    assert_refused(edn_boomerang_throw(error_fixture.world, error_fixture.other, &def), ED_ERROR_IN_FLIGHT,
                   "boomerang");
    edn_body_set_enabled(error_fixture.world, error_fixture.body, false);
    error_fixture.fingerprint = world_fingerprint(error_fixture.world);
    assert_refused(edn_boomerang_throw(error_fixture.world, error_fixture.other, &def), ED_ERROR_DISABLED,
                   "thrower");
    edn_world_restore(error_fixture.world, error_fixture.start);
}

// 60 m at 5 m/s is far longer than its patience.
static void a_boomerang_follows_a_thrower_who_leaps_far_away(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body thrower = add_body(world, ED_KINEMATIC, ball(0.5), place(0, 0, 0));
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.1), place(1, 0, 0));
    edn_boomerang_def def = throw_from(thrower, xyz(1, 0, 0));
    def.return_speed = 5;
    edn_boomerang_throw(world, body, &def);
    step_world(world, 70);
    edn_body_teleport(world, thrower, place(-50, 0, 0), rot_identity());
    step_world(world, 13 * 60);
    assert_near(x_of(world, body), -49.4, 0.02);
    assert_near(speed_of(world, body), 0, 0.01);
}

int test_boomerang_endings(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_boomerang_follows_a_thrower_who_leaps_far_away),
        fixture_test(once_caught_it_stops_and_is_an_ordinary_body),
        fixture_test(a_boomerang_that_is_disabled_when_caught_is_thrown_again_from_the_hand),
        fixture_test(a_falling_thrower_catches_it_at_any_step),
        fixture_test(a_thrower_with_no_shape_catches_it_at_its_centre),
        fixture_test(a_boomerang_is_lost_when_either_body_goes_or_its_type_changes),
        fixture_test(patience_runs_out_behind_a_faster_thrower),
        fixture_test(a_door_that_shuts_behind_a_solid_one_loses_it),
        fixture_test(a_long_slow_return_does_not_try_its_patience),
        fixture_test(every_throw_among_clutter_ends_exactly_once),
        ERROR_TEST(bad_input_changes_nothing),
        ERROR_TEST(no_throw_is_made_in_flight_or_by_a_disabled_thrower),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
