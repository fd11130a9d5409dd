// Gears and racks, against closed forms.
#include "coupling_builders.h"

#define TURN (2 * 3.14159265358979323846)

static void turn_by_torque(edn_world *world, edn_body body, double torque, int steps) {
    for (int i = 0; i < steps; ++i) {
        edn_body_add_torque(world, body, about_z(torque), ED_FORCE);
        edn_world_step(world, STEP);
    }
}

// A torque on the first wheel moves I_a + n^2 I_b, whichever body of each hinge is the world.
static void a_torque_moves_the_geared_inertia(void **state) {
    for (int flips = 0; flips < 4; ++flips) {
        edn_world *world = fixture_open(state, 0);
        wheel_t wheels[2];
        for (int i = 0; i < 2; ++i) {
            const edn_body body = add_mass(world, 1, 1 + i, place(i, 0, 0));
            const bool flip = flips >> i & 1;
            wheels[i] = (wheel_t){body, add_hinge(world, flip ? body : THE_WORLD, flip ? THE_WORLD : body,
                                                  place(i, 0, 0), about_z(1))};
        }
        const edn_joint gear = add_gear(world, wheels[0], wheels[1], -3);
        turn_by_torque(world, wheels[0].body, 19, 60);
        const double sense = flips == 1 || flips == 2 ? -1 : 1;
        assert_close(spin_of(world, wheels[0].body), 1, 1e-4);
        assert_close(spin_of(world, wheels[1].body), -3 * sense, 1e-4);
        assert_near(angle_of(world, wheels[1].joint), -3 * angle_of(world, wheels[0].joint), 1e-5);
        assert_close(torque_of(world, gear), flips & 1 ? 6 : -6, 1e-3);
        assert_same(edn_joint_get_body_a(world, gear), wheels[0].body);
        assert_same(edn_joint_get_body_b(world, gear), wheels[1].body);
    }
}

// A weight on a rack falls at g m / (m + I / r^2), and the gear reports both the force and the torque.
static void a_rack_turns_its_pinion(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const wheel_t pinion = add_wheel(world, 0.03, 0);
    const wheel_t rack = add_rack(world, 2, 1);
    const edn_joint gear = add_gear(world, pinion, rack, 0.1);
    run_at(world, 60, 1);
    assert_close(edn_body_get_velocity(world, rack.body).y, -4, 1e-4);
    assert_close(spin_of(world, pinion.body), -40, 1e-4);
    assert_near(travel_of(world, rack.joint), 0.1 * angle_of(world, pinion.joint), 1e-5);
    assert_close(edn_joint_get_force(world, gear).y, 12, 1e-3);
    assert_close(torque_of(world, gear), -1.2, 1e-3);
}

static double phase_of(const edn_world *world, wheel_t wheel) {
    return angular_dot(rot_to_angular(edn_body_get_rotation(world, wheel.body)), about_z(1));
}

static void teeth_stay_in_mesh_over_thousands_of_turns(void **state) {
    edn_world *world = fixture_open(state, 0);
    const wheel_t slow = add_wheel(world, 1, 0);
    const wheel_t fast = add_wheel(world, 0.1, 1);
    add_gear(world, slow, fast, -3);
    drive(world, slow, 70, INFINITY);
    run_at(world, 60, 100);
    assert_at_least(fabs(angle_of(world, fast.joint)), 3000 * TURN);
    assert_near(remainder(phase_of(world, fast) + 3 * phase_of(world, slow), TURN), 0, 2e-3);
    drive(world, slow, 0, INFINITY);
    run_at(world, 60, 0.2);
    assert_near(remainder(phase_of(world, fast) + 3 * phase_of(world, slow), TURN), 0, 1e-5);
}

// Three stages of ten to one, and a rack of 1000 kg on a drum of 0.2 m: the motor bears 2 N m.
static void a_small_motor_lifts_a_heavy_load_through_a_train(void **state) {
    for (size_t r = 0; r < COUNT_OF(step_rates); ++r) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        wheel_t wheels[4];
        for (int i = 0; i < 4; ++i) {
            wheels[i] = add_wheel(world, i ? 0.01 : 1e-5, i);
            if (i) add_gear(world, wheels[i - 1], wheels[i], -0.1);
        }
        const wheel_t load = add_rack(world, 1000, 5);
        add_gear(world, wheels[3], load, -0.2);
        drive(world, wheels[0], 0, 3);
        run_at(world, step_rates[r], 2);
        assert_near(y_of(world, load.body), 0, 1e-5);
        assert_close(torque_of(world, wheels[0].joint), 2, 1e-3);
        drive(world, wheels[0], 100, 3);
        run_at(world, step_rates[r], 2);
        assert_close(edn_body_get_velocity(world, load.body).y, 0.02, 1e-3);
        assert_near(y_of(world, load.body), 0.04, 5e-4);

        // With too little torque it runs back, by its inertia of 1e-5 + 0.01 (1e-2 + 1e-4 + 1e-6) + 4e-5.
        drive(world, wheels[0], 100, 1.99);
        run_at(world, step_rates[r], 1);
        assert_near(spin_of(world, wheels[0].body), 100 - 0.01 / 1.5101e-4, 0.5);
    }
}

// The arm is a ball of 50 kg, 2 m from its hinge.
static void a_braked_pinion_holds_a_long_arm(void **state) {
    for (size_t r = 0; r < COUNT_OF(step_rates); ++r) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const edn_body bob = add_bob(world, 50, place(2, 0, 0));
        const wheel_t arm = {bob, hang(world, ED_JOINT_HINGE, bob)};
        const wheel_t pinion = add_wheel(world, 1e-4, -1);
        add_gear(world, pinion, arm, -0.02);
        edn_joint_set_friction(world, pinion.joint, (ed_joint_friction){.max_torque = 25});
        run_at(world, step_rates[r], 2);
        assert_near(y_of(world, bob), 0, 1e-4);
        assert_close(torque_of(world, pinion.joint), -20, 1e-3);
        assert_close(edn_joint_get_force(world, arm.joint).y, 500, 1e-3);
    }
}

// A crank of 1 kg and 0.5 m drives a piston of 2,000 kg by a rod of 1.5 m, from dead centre. In 3D the loop
// is redundant.
static void a_geared_crank_drives_a_heavy_piston(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const edn_body arm = add_mass(world, 1, 0.02, place(0.25, 0, 0));
    const edn_body rod = add_mass(world, 2, 0.5, place(1.25, 0, 0));
    const edn_body piston = add_mass(world, 2000, 10, place(2, 0, 0));
    const wheel_t crank = {arm, hang(world, ED_JOINT_HINGE, arm)};
    const wheel_t pinion = add_wheel(world, 1e-4, -1);
    add_joint(world, ED_JOINT_HINGE, arm, rod, place(0.5, 0, 0));
    add_joint(world, ED_JOINT_HINGE, rod, piston, place(2, 0, 0));
    edn_joint_def bore = make_joint_def(ED_JOINT_SLIDER, THE_WORLD, piston, place(2, 0, 0));
    bore.direction = xyz(1, 0, 0);
    edn_joint_create(world, &bore);
    add_gear(world, pinion, crank, 0.1);
    drive(world, pinion, 60, 10000);
    for (int step = 1; step <= 180; ++step) {
        edn_world_step(world, STEP);
        const double angle = 0.1 * step;
        assert_near(angle_of(world, crank.joint), angle, 1e-3);
        assert_near(x_of(world, piston), 0.5 * cos(angle) + sqrt(2.25 - 0.25 * sin(angle) * sin(angle)),
                    1e-3);
    }
}

static void a_limit_on_one_joint_stops_a_motor_on_the_other(void **state) {
    static const double torques[] = {5, 1e6, INFINITY};
    for (size_t i = 0; i < COUNT_OF(torques); ++i) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const wheel_t pinion = add_wheel(world, 1e-5, 0);
        const wheel_t rack = add_rack(world, 20, 1);
        add_gear(world, pinion, rack, 0.02);
        edn_joint_set_limit(world, rack.joint, ED_AXIS_TRAVEL, between(-1, 0.5));
        drive(world, pinion, 30, torques[i]);
        run_at(world, 60, 3);
        assert_near(y_of(world, rack.body), 0.5, 1e-4);
        assert_near(angle_of(world, pinion.joint), 25, 1e-2);
        assert_near(spin_of(world, pinion.body), 0, 1e-2);
        if (i == 0) assert_close(edn_joint_get_force(world, rack.joint).y, 200 - 5 / 0.02, 1e-3);
    }
}

// The spring moves 1e-4 + 0.1^2 kg m^2, so this stiffness gives a period of 1 s.
static void a_spring_on_a_pinion_swings_the_whole_train(void **state) {
    const double stiffness = 0.0101 * TURN * TURN;
    for (int kind = 0; kind < 3; ++kind) {
        edn_world *world = fixture_open_sleepless(state, 0);
        const wheel_t pinion = add_wheel(world, 1e-4, 0);
        add_gear(world, pinion, add_wheel(world, 1, 1), 0.1);
        ed_joint_spring spring = spring_of(kind ? TURN * TURN : stiffness, 0, 1);
        spring.mode = kind ? ED_ACCELERATION : ED_FORCE;
        if (kind < 2) edn_joint_set_spring(world, pinion.joint, ED_AXIS_ANGLE, spring);
        if (kind == 2)
            edn_joint_set_rotation_drive(world, pinion.joint,
                                         (edn_rotation_drive){.rotation = tilt(1), .frequency = 1});
        run_at(world, 60, 2.5);
        assert_near(angle_of(world, pinion.joint), 2, 0.01);
        run_at(world, 60, 0.25);
        assert_near(angle_of(world, pinion.joint), 1, 0.02);
    }
}

// Two wheels on a free carrier, one of them driven.
static void gears_on_a_free_carrier_conserve_angular_momentum(void **state) {
    edn_world *world = fixture_open_sleepless(state, 0);
    const edn_body carrier = add_mass(world, 5, 2, place(0, 0, 0));
    const wheel_t a = add_wheel_on(world, carrier, 0.5, -1);
    const wheel_t b = add_wheel_on(world, carrier, 0.25, 1);
    const edn_body bodies[] = {carrier, a.body, b.body};
    add_gear(world, a, b, 4);
    drive(world, a, 5, 100);
    run_at(world, 60, 5);
    assert_angular_near(momentum_of(world, bodies, 3), angular_splat(0), 2e-3);
    // 0.5 (5 + w) + 0.25 (20 + w) + (2 + 2) w = 0
    assert_close(spin_of(world, carrier), -7.5 / 4.75, 1e-3);
    assert_near(angle_of(world, b.joint), 4 * angle_of(world, a.joint), 1e-3);
}

// The sun and the ring turn on the carrier. With the ring held, the carrier turns at 1 / (1 + 3) of the sun.
static void a_planetary_set_follows_willis_equation(void **state) {
    edn_world *world = fixture_open_sleepless(state, 0);
    const wheel_t carrier = add_wheel(world, 0.5, 0);
    const wheel_t sun = add_wheel_on(world, carrier.body, 0.01, 0);
    const wheel_t ring = add_wheel_on(world, carrier.body, 0.3, 0);
    for (int i = 0; i < 2; ++i) {
        const wheel_t planet = add_wheel_on(world, carrier.body, 0.01, i ? 0.2 : -0.2);
        add_gear(world, sun, planet, -1);
        add_gear(world, ring, planet, 3);
    }
    edn_body_set_locks(world, ring.body, ED_LOCK_ROTATION);
    edn_body_set_angular_velocity(world, sun.body, about_z(100));
    run_at(world, 60, 1);
    assert_at_least(spin_of(world, sun.body), 1);
    assert_close(spin_of(world, carrier.body), spin_of(world, sun.body) / 4, 1e-3);
}

// Two wheels turn oppositely on a driven cage. Holding one doubles the other's speed.
static void a_differential_shares_its_torque(void **state) {
    edn_world *world = fixture_open_sleepless(state, 0);
    const wheel_t cage = add_wheel(world, 0.01, 0);
    const wheel_t left = add_wheel_on(world, cage.body, 1, 0);
    const wheel_t right = add_wheel_on(world, cage.body, 3, 0);
    add_gear(world, left, right, -1);
    drive(world, cage, 100, 6);
    run_at(world, 60, 1);
    // Each wheel gets the torque t, and the cage has their mean speed: 2 t + 0.01 (t + t / 3) / 2 = 6.
    assert_close(spin_of(world, left.body), 6 / (2 + 0.02 / 3), 1e-3);
    assert_close(spin_of(world, right.body), spin_of(world, left.body) / 3, 1e-3);
}

static void a_geared_pendulum_gains_no_energy(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const edn_body bob = add_bob(world, 5, place(1, 0, 0));
    const wheel_t flywheel = add_wheel(world, 0.05, -2);
    add_gear(world, (wheel_t){bob, hang(world, ED_JOINT_HINGE, bob)}, flywheel, -10);
    const edn_body bodies[] = {bob, flywheel.body};
    for (int step = 0; step < 1200; ++step) {
        edn_world_step(world, STEP);
        assert_between(energy_of(world, bodies, 2), -2.5, 0.5); // of the 50 J that it swings with
    }
}

// Three wheels that each reverse the next cannot turn. Three that agree turn as two gears would have them.
static void a_ring_of_gears_jams_or_turns(void **state) {
    static const double ratios[] = {-1.0 / 6, 1.0 / 6, 0.17};
    for (size_t i = 0; i < COUNT_OF(ratios); ++i) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const wheel_t wheels[] = {add_wheel(world, 1, 0), add_wheel(world, 1, 1), add_wheel(world, 1, 2)};
        add_gear(world, wheels[0], wheels[1], -2);
        add_gear(world, wheels[1], wheels[2], -3);
        add_gear(world, wheels[2], wheels[0], ratios[i]);
        turn_by_torque(world, wheels[0].body, 41, 300);
        assert_near(spin_of(world, wheels[0].body), i == 1 ? 5 : 0, 1e-3);
        assert_near(spin_of(world, wheels[2].body), i == 1 ? 30 : 0, 1e-2);
    }
}

static void the_stronger_of_two_motors_wins(void **state) {
    edn_world *world = fixture_open_sleepless(state, 0);
    const wheel_t a = add_wheel(world, 0.01, 0);
    const wheel_t b = add_wheel(world, 1, 1);
    add_gear(world, a, b, 0.1);
    drive(world, a, 10, 2);
    drive(world, b, -5, 15);
    run_at(world, 60, 1);
    assert_close(spin_of(world, b.body), 1, 1e-4);
    assert_close(torque_of(world, a.joint), 1.5, 1e-3);
    drive(world, a, 10, INFINITY);
    drive(world, b, -5, INFINITY);
    run_at(world, 60, 5);
    assert_between(spin_of(world, b.body), -5.001, 1.001);
    assert_close(spin_of(world, a.body), 10 * spin_of(world, b.body), 1e-4);
}

static void a_long_train_turns_at_once(void **state) {
    enum { COUNT = 200 };
    for (int is_carried = 0; is_carried < 2; ++is_carried) {
        edn_world *world = fixture_open(state, 0);
        const edn_body carrier = is_carried ? add_mass(world, 1000, 1000, place(0, 0, 0)) : THE_WORLD;
        const wheel_t first = add_wheel_on(world, carrier, 0.01, 0);
        wheel_t last = first;
        for (int i = 1; i < COUNT; ++i) {
            const wheel_t next = add_wheel_on(world, carrier, 0.01, 0.01 * i);
            add_gear(world, last, next, -1);
            last = next;
        }
        drive(world, first, 3, INFINITY);
        step_world(world, 2);
        assert_close(edn_joint_get_speed(world, last.joint, ED_AXIS_ANGLE), -3, 1e-4);
    }
}

// A ball of 1 kg strikes a rack of 1 kg that is geared to 2 kg more, and leaves at (3 - 1) / (3 + 1) of
// its speed.
static void a_ball_bounces_off_the_whole_train(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body paddle = add_bob(world, 1, place(0, 0, 0));
    const edn_body ball = add_bob(world, 1, place(0, 1, 0));
    add_gear(world, add_wheel(world, 2, 3), (wheel_t){paddle, hang(world, ED_JOINT_SLIDER, paddle)}, 1);
    set_surface(world, paddle, 0, 1);
    set_surface(world, ball, 0, 1);
    edn_body_set_velocity(world, ball, xyz(0, -4, 0));
    run_at(world, 60, 0.5);
    assert_close(edn_body_get_velocity(world, ball).y, 2, 1e-2);
    assert_close(edn_body_get_velocity(world, paddle).y, -2, 1e-2);
}

static void a_new_ratio_applies_from_where_the_joints_are(void **state) {
    edn_world *world = fixture_open(state, 0);
    const wheel_t a = add_wheel(world, 1, 0);
    const wheel_t b = add_wheel(world, 1, 1);
    const edn_joint gear = add_gear(world, a, b, 2);
    drive(world, a, 10, INFINITY);
    run_at(world, 60, 1);
    edn_gear_set_ratio(world, gear, -0.5F);
    run_at(world, 60, 1);
    assert_near(angle_of(world, b.joint), 20 - 5, 1e-3);
}

int test_gears(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_torque_moves_the_geared_inertia),
        fixture_test(a_rack_turns_its_pinion),
        fixture_test(teeth_stay_in_mesh_over_thousands_of_turns),
        fixture_test(a_small_motor_lifts_a_heavy_load_through_a_train),
        fixture_test(a_braked_pinion_holds_a_long_arm),
        fixture_test(a_geared_crank_drives_a_heavy_piston),
        fixture_test(a_limit_on_one_joint_stops_a_motor_on_the_other),
        fixture_test(a_spring_on_a_pinion_swings_the_whole_train),
        fixture_test(gears_on_a_free_carrier_conserve_angular_momentum),
        fixture_test(a_planetary_set_follows_willis_equation),
        fixture_test(a_differential_shares_its_torque),
        fixture_test(a_geared_pendulum_gains_no_energy),
        fixture_test(a_ring_of_gears_jams_or_turns),
        fixture_test(the_stronger_of_two_motors_wins),
        fixture_test(a_long_train_turns_at_once),
        fixture_test(a_ball_bounces_off_the_whole_train),
        fixture_test(a_new_ratio_applies_from_where_the_joints_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
