// Pulleys and winches, against closed forms.
#include "coupling_builders.h"

static double rise_of(const edn_world *world, edn_body body) {
    return edn_body_get_velocity(world, body).y;
}

// With n falls of rope on b, a falls at g (m_a - m_b / n) / (m_a + m_b / n^2).
static void a_block_and_tackle_is_an_atwood_machine(void **state) {
    for (int falls = 1; falls <= 3; ++falls) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body a = add_bob(world, 3, place(-1, 0, 0));
        const edn_body b = add_bob(world, 2, place(1, 0, 0));
        edn_pulley_def def = make_pulley_def(world, a, b);
        def.ratio = (float)falls;
        const edn_joint pulley = edn_pulley_create(world, &def);
        run_at(world, 60, 1);
        const double fall = GRAVITY * (3 - 2.0 / falls) / (3 + 2.0 / (falls * falls));
        assert_close(rise_of(world, a), -fall, 1e-4);
        assert_close(rise_of(world, b), fall / falls, 1e-4);
        assert_close(edn_joint_get_force(world, pulley).y, 2 * (GRAVITY + fall / falls), 1e-3);
        assert_near(stretch_of(world, pulley), 0, 1e-5);
    }
}

// A slack rope does nothing. It then snaps taut with no bounce, which shares the momentum.
static void a_rope_goes_slack_and_snaps_taut(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body a = add_bob(world, 3, place(-1, 0, 0));
    const edn_body b = add_bob(world, 1, place(1, 0, 0));
    const edn_joint pulley = add_pulley(world, a, b);
    edn_pulley_set_length(world, pulley, 11);
    edn_body_set_velocity(world, a, xyz(0, -2, 0));
    run_at(world, 60, 0.4);
    assert_near(speed_of(world, b), 0, 0);
    assert_near(vec_length(edn_joint_get_force(world, pulley)), 0, 0);
    run_at(world, 60, 0.6);
    assert_close(rise_of(world, a), -1.5, 1e-4);
    assert_close(rise_of(world, b), 1.5, 1e-4);
    assert_near(stretch_of(world, pulley), 0, 1e-5);
}

// The load hangs from a hook of a thousandth of its mass, and is dropped and swung.
static void a_light_hook_holds_a_heavy_load(void **state) {
    static const ed_joint_type links[] = {ED_JOINT_BALL, ED_JOINT_FIXED, ED_JOINT_DISTANCE};
    for (size_t i = 0; i < COUNT_OF(step_rates) * COUNT_OF(links); ++i) {
        const int rate = step_rates[i / COUNT_OF(links)];
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const edn_body bodies[] = {add_bob(world, 1, place(0, 0, 0)),
                                   add_mass(world, 1000, 100, place(0, -1, 0))};
        add_joint(world, links[i % COUNT_OF(links)], bodies[0], bodies[1], place(0, -0.1, 0));
        edn_pulley_def def = make_pulley_def(world, THE_WORLD, bodies[0]);
        def.anchor_b.y = 0.1;
        def.length = 5.4F;
        const edn_joint pulley = edn_pulley_create(world, &def);
        edn_body_set_velocity(world, bodies[1], xyz(1, 0, 0.5));
        const double energy = energy_of(world, bodies, 2);
        double impulse = 0;
        for (int step = 0; step < 5 * rate; ++step) {
            edn_world_step(world, 1.0F / (float)rate);
            assert_at_most(stretch_of(world, pulley), step < rate ? 5e-3 : 5e-4);
            assert_at_most(energy_of(world, bodies, 2), energy + 1);
            impulse += edn_joint_get_force(world, pulley).y / (double)rate;
        }
        assert_close(impulse, 1001 * GRAVITY * 5 + 1000 * rise_of(world, bodies[1]), 2e-3);
    }
}

// The carriage is on a slider with a motor, and weighs a hundredth of the load.
static void a_light_carriage_hauls_a_heavy_load(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const wheel_t carriage = add_rack(world, 10, -1);
    const edn_body load = add_bob(world, 1000, place(1, 0, 0));
    const edn_joint pulley = add_pulley(world, carriage.body, load);
    edn_joint_set_motor(world, carriage.joint, ED_AXIS_TRAVEL, motor_of(0, 15000));
    run_at(world, 60, 1);
    assert_near(y_of(world, load), 0, 1e-4);
    edn_joint_set_motor(world, carriage.joint, ED_AXIS_TRAVEL, motor_of(-1, 15000));
    run_at(world, 60, 1);
    assert_close(rise_of(world, load), 1, 1e-3);
    assert_near(stretch_of(world, pulley), 0, 1e-4);
    assert_close(edn_joint_get_force(world, carriage.joint).y, -9900, 1e-3);
}

static void a_winch_lifts_stalls_and_slips(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body load = add_bob(world, 100, place(0, 0, 0));
    edn_pulley_def def = make_pulley_def(world, THE_WORLD, load);
    def.ratio = 2;
    def.winch_speed = -0.002F;
    const edn_joint pulley = edn_pulley_create(world, &def);
    run_at(world, 60, 3);
    assert_close(y_of(world, load), 0.003, 1e-2); // too slow to stay awake by its speed
    edn_pulley_set_winch(world, pulley, -1, 750);
    run_at(world, 60, 0.05);
    assert_close(rise_of(world, load), 0.001 + 5 * 0.05, 1e-3);
    run_at(world, 60, 1);
    assert_close(rise_of(world, load), 0.5, 1e-4);
    assert_near(pulley_def_of(world, pulley).length, 2 * (5 - y_of(world, load)), 1e-4);
    edn_pulley_set_winch(world, pulley, -1, 400);
    run_at(world, 60, 1);
    assert_close(rise_of(world, load), 0.5 - 2, 1e-3);
    assert_near(stretch_of(world, pulley), 0, 1e-4);
    edn_pulley_set_winch(world, pulley, 0, INFINITY);
    run_at(world, 60, 1);
    assert_true(edn_body_is_asleep(world, load));
}

static void a_shorter_rope_draws_a_body_in_without_throwing_it(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body load = add_bob(world, 100, place(0, 0, 0));
    const edn_joint pulley = add_pulley(world, THE_WORLD, load);
    run_at(world, 60, 1);
    edn_pulley_set_length(world, pulley, 3);
    for (int step = 0; step < 60; ++step) {
        edn_world_step(world, STEP);
        assert_at_most(speed_of(world, load), 1e-3);
    }
    assert_near(y_of(world, load), 2, 1e-4);
}

// The light body stops 1 cm short of its pulley, and so does one that a winch draws in.
static void a_body_stops_at_its_pulley(void **state) {
    for (int has_winch = 0; has_winch < 2; ++has_winch) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body a = has_winch ? THE_WORLD : add_bob(world, 100, place(-1, 0, 0));
        const edn_body b = add_bob(world, 1, place(1, 0, 0));
        const edn_joint pulley = add_pulley(world, a, b);
        if (has_winch) edn_pulley_set_winch(world, pulley, -3, INFINITY);
        run_at(world, 60, 4);
        assert_near(y_of(world, b), 4.99, 1e-3);
        if (!has_winch) assert_near(y_of(world, a), -4.99, 1e-3);
        assert_true(edn_body_is_asleep(world, b));
    }
}

// A free carrier winds in a body that circles it.
static void a_pulley_on_a_free_carrier_conserves_momentum(void **state) {
    edn_world *world = fixture_open_sleepless(state, 0);
    const edn_body bodies[] = {add_mass(world, 4, 3, place(0, 5, 0)), add_bob(world, 1, place(-1, 0, 0)),
                               add_bob(world, 2, place(1, 0, 0))};
    edn_pulley_def def = make_pulley_def(world, bodies[1], bodies[2]);
    def.carrier = bodies[0];
    def.winch_speed = -0.5F;
    edn_pulley_create(world, &def);
    edn_body_set_velocity(world, bodies[1], xyz(-2, 0, 1));
    const angular_t momentum = momentum_of(world, bodies, 3);
    run_at(world, 60, 3);
    assert_angular_near(momentum_of(world, bodies, 3), momentum, 1e-3);
    assert_near(4 * rise_of(world, bodies[0]) + rise_of(world, bodies[1]) + 2 * rise_of(world, bodies[2]), 0,
                1e-4);
    assert_at_least(speed_of(world, bodies[0]), 0.1);
}

static void a_kinematic_carrier_lifts_a_sleeping_load(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body carrier = add_empty_body(world, ED_KINEMATIC, place(0, 5, 0));
    const edn_body a = add_bob(world, 1, place(-1, 0, 0));
    const edn_body b = add_bob(world, 1, place(1, 0, 0));
    edn_pulley_def def = make_pulley_def(world, a, b);
    def.carrier = carrier;
    edn_pulley_create(world, &def);
    run_at(world, 60, 1);
    assert_true(edn_body_is_asleep(world, a));
    edn_body_set_velocity(world, carrier, xyz(0, 1, 0));
    run_at(world, 60, 1);
    assert_near(y_of(world, a), 1, 1e-4);
    assert_near(y_of(world, b), 1, 1e-4);
}

static void a_swinging_atwood_machine_gains_no_energy(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const edn_body bodies[] = {add_bob(world, 1.2, place(-9, 0, 0)), add_bob(world, 1, place(9, 0, 0))};
    add_pulley(world, bodies[0], bodies[1]);
    edn_body_set_velocity(world, bodies[1], xyz(5, 0, 0));
    for (int step = 0; step < 1200; ++step) {
        edn_world_step(world, STEP);
        assert_between(energy_of(world, bodies, 2), 12.5 - 1, 12.5 + 0.25);
    }
}

// Four ropes where two would do, one of them too short.
static void ropes_that_contradict_each_other_stay_calm(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const edn_body load = add_bob(world, 10, place(0, 0, 0));
    for (int i = 0; i < 4; ++i) {
        edn_pulley_def def = make_pulley_def(world, THE_WORLD, load);
        def.anchor = def.pulley_a = def.pulley_b = place(i % 2 ? 3 : -3, 0, 0);
        def.length = i ? 3 : 2.5F;
        edn_pulley_create(world, &def);
    }
    for (int step = 0; step < 600; ++step) {
        edn_world_step(world, STEP);
        assert_point_near(edn_body_get_position(world, load), place(-0.25, 0, 0), 0.3);
        assert_at_most(speed_of(world, load), 1);
    }
}

int test_pulleys(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_block_and_tackle_is_an_atwood_machine),
        fixture_test(a_rope_goes_slack_and_snaps_taut),
        fixture_test(a_light_hook_holds_a_heavy_load),
        fixture_test(a_light_carriage_hauls_a_heavy_load),
        fixture_test(a_winch_lifts_stalls_and_slips),
        fixture_test(a_shorter_rope_draws_a_body_in_without_throwing_it),
        fixture_test(a_body_stops_at_its_pulley),
        fixture_test(a_pulley_on_a_free_carrier_conserves_momentum),
        fixture_test(a_kinematic_carrier_lifts_a_sleeping_load),
        fixture_test(a_swinging_atwood_machine_gains_no_energy),
        fixture_test(ropes_that_contradict_each_other_stay_calm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
