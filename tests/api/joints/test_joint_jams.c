// Joints, gears and ropes that cannot be satisfied fling nothing, whatever presses on them. The fixture fails
// a test whose body diverges.
#include "coupling_builders.h"
#include "support/runner.h"
#include "support/scenes/tangles.h"
#include "support/seeds.h"

enum { MOST_BODIES = 8 };

// In m/s. The manual allows a strained assembly 8 as a root mean square, and one that is not yet strained may
// add as much.
#define MOST_SPEED 16.0

// A press may snap a nearly straight toggle, at any speed if all were rigid. A contact's compliance c, of
// 1e-4, bounds the gain over the press's own speed to 1 / (2 sqrt(c)).
#define MOST_TOGGLE_GAIN 50.0

static void *world_state;

static int rate_for(uint64_t seed) {
    return step_rates[seed % COUNT_OF(step_rates)];
}

// ---- Contacts against joints

// A ram drives a bouncy door against a wall, and goes on through both.
static void ram_a_door(uint64_t seed) {
    edn_world *world = fixture_open_sleepless(&world_state, 0);
    random_t random = {seed};
    const double speed = random_between(&random, 1, 4);
    const edn_body door = add_body(world, ED_DYNAMIC, box(2, 0.2, 1), place(1, 0, 0));
    const edn_body ram =
        add_body(world, ED_KINEMATIC, cube(0.6), place(random_between(&random, 0.8, 1.8), 0.5, 0));
    const edn_body wall = add_body(world, ED_STATIC, box(1, 1, 2), place(2, -0.8, 0));
    hang(world, ED_JOINT_HINGE, door);
    const edn_body bodies[] = {door, ram, wall};
    for (size_t i = 0; i < COUNT_OF(bodies); ++i)
        set_surface(world, bodies[i], 0.6, 0.8);
    edn_body_set_velocity(world, ram, xyz(0, -speed, 0));
    for (int step = 0; step < 1.5 / speed * rate_for(seed); ++step) {
        edn_world_step(world, 1.0F / (float)rate_for(seed));
        assert_at_most(speed_of(world, door), MOST_SPEED + 2 * speed);
    }
}

static void a_door_that_is_rammed_shut_is_not_flung(void **state) {
    (void)state;
    for_each_seed(12, ram_a_door);
    fixture_close(&world_state);
}

// A press comes down on a row of jointed bars until it is 2 cm from the floor, and then vanishes.
static void crush_a_figure(uint64_t seed) {
    edn_world *world = fixture_open_sleepless(&world_state, GRAVITY);
    random_t random = {seed};
    edn_body bars[4];
    add_floor(world);
    for (uint32_t i = 0; i < COUNT_OF(bars); ++i) {
        bars[i] = add_body(world, ED_DYNAMIC, box(0.4, random_between(&random, 0.1, 0.3), 0.2),
                           place(0.5 * i, 0.3, 0));
        set_rotation(world, bars[i], random_rot(&random));
        if (i)
            add_joint(world, (ed_joint_type)random_below(&random, 3), bars[i - 1], bars[i],
                      place(0.5 * i - 0.25, 0.3, 0));
    }
    const edn_body press = add_body(world, ED_KINEMATIC, box(8, 1, 8), place(0, 1.2, 0));
    edn_body_set_velocity(world, press, xyz(0, -2, 0));
    for (int step = 0; step < 0.7 * rate_for(seed); ++step) {
        if (step > 0.34 * rate_for(seed)) edn_body_set_enabled(world, press, false);
        edn_world_step(world, 1.0F / (float)rate_for(seed));
        assert_at_most(rms_speed(world, bars, COUNT_OF(bars)), MOST_TOGGLE_GAIN * 2);
    }
}

static void a_figure_that_is_crushed_and_let_go_is_not_flung(void **state) {
    (void)state;
    for_each_seed(12, crush_a_figure);
    fixture_close(&world_state);
}

// ---- Joints against locks and limits

// Every joint is obeyed by staying still, and all but one are redundant.
static void a_body_with_locked_axes_rests_on_two_joints_to_the_world(void **state) {
    random_t random = {3};
    for (uint32_t locks = 1; locks < 64; ++locks) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
        edn_body_set_locks(world, body, locks);
        set_rotation(world, body, tilt(random_between(&random, -3, 3)));
        add_joint(world, ED_JOINT_HINGE, THE_WORLD, body,
                  point_add(place(0, 0, 0), random_vec(&random, -1, 1)));
        edn_joint_def rail = make_joint_def(ED_JOINT_SLIDER, THE_WORLD, body,
                                            point_add(place(0, 0, 0), random_vec(&random, -1, 1)));
        rail.direction = random_vec(&random, -1, 1);
        edn_joint_create(world, &rail);
        step_world(world, 30);
        assert_at_most(vec_length(point_to_vec(edn_body_get_position(world, body))), 1e-3);
    }
}

// A smooth ram pushes straight at the centre of a ball that can only spin, which gives it no torque.
static void a_ball_that_is_locked_in_place_is_not_spun_by_a_push_at_its_centre(void **state) {
    random_t random = {5};
    for (int trial = 0; trial < 12; ++trial) {
        edn_world *world = fixture_open_sleepless(state, 0);
        const vec_t away = vec_normalize_or(random_vec(&random, -1, 1), xyz(1, 0, 0));
        const edn_body ram =
            add_body(world, ED_KINEMATIC, ball(0.5), point_add(place(0, 0, 0), vec_scale(away, 1.1F)));
        const edn_body wheel = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0));
        set_surface(world, ram, 0, 0);
        set_surface(world, wheel, 0, 0);
        edn_body_set_locks(world, wheel, ED_LOCK_POSITION);
        edn_body_set_velocity(world, ram, vec_neg(away));
        step_world(world, 30);
        assert_at_most(angular_length(edn_body_get_angular_velocity(world, wheel)), 1e-3);
    }
}

// The twist about z must be 1, which swings x and y far past their limits.
static void limits_that_contradict_each_other_stay_finite(void **state) {
    for (uint64_t trial = 0; trial < 6; ++trial) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const edn_body bars[] = {add_body(world, ED_DYNAMIC, box(0.5, 0.2, 0.2), place(0, 0, 0)),
                                 add_body(world, ED_DYNAMIC, box(0.5, 0.2, 0.2), place(0.6, 0, 0))};
        const edn_joint joint = add_joint(world, ED_JOINT_BALL, bars[0], bars[1], place(0.3, 0, 0));
        edn_joint_set_limit(world, joint, ED_AXIS_ANGLE, between(1, 1.1));
        if (DIM == 3) {
            edn_joint_set_limit(world, joint, ED_AXIS_SWING_X, between(0, 0.2));
            edn_joint_set_limit(world, joint, ED_AXIS_SWING_Y, between(0, 0.1));
        }
        edn_joint_set_friction(world, joint, (ed_joint_friction){.max_torque = trial < 3 ? 50 : 1});
        edn_body_set_angular_velocity(world, bars[1], about(1, 2, 3));
        run_at(world, rate_for(trial), 1);
        assert_at_most(rms_speed(world, bars, 2), GRAVITY + MOST_SPEED);
    }
}

// ---- Mechanisms

// The bob hangs on a rod, and on a slack rope. Without the rod's limit it falls freely.
static void a_loaded_limit_in_a_mechanism_may_be_removed(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const edn_body bob = add_bob(world, 10, place(0, -1, 0));
    const edn_joint rod = hang(world, ED_JOINT_DISTANCE, bob);
    edn_pulley_set_length(world, add_pulley(world, THE_WORLD, bob), 100);
    edn_joint_set_motor(world, rod, ED_AXIS_DISTANCE, motor_of(0, 1e-3));
    edn_joint_set_limit(world, rod, ED_AXIS_DISTANCE, between(0, 1));
    step_world(world, 10);
    edn_joint_set_limit(world, rod, ED_AXIS_DISTANCE, between(-INFINITY, INFINITY));
    step_world(world, 30);
    assert_close(edn_body_get_velocity(world, bob).y, -GRAVITY / 2, 0.001);
}

static edn_joint join_anyhow(edn_world *world, random_t *random, edn_body a, edn_body b) {
    const ed_joint_type type = random_below(random, 3) ? ED_JOINT_HINGE : ED_JOINT_SLIDER;
    return join_with_random_frames(world, random, type, a, b);
}

static void add_short_rope(edn_world *world, random_t *random, edn_body a, edn_body b) {
    edn_pulley_def def = make_pulley_def(world, a, b);
    def.pulley_b = point_add(def.anchor_b, random_vec(random, -2, 2));
    def.anchor_b = point_add(def.anchor_b, random_vec(random, -0.3, 0.3));
    edn_pulley_set_length(world, edn_pulley_create(world, &def), random_between(random, 0, 3));
}

// The joints start far apart and form loops, the gears join any two, and the ropes are too short. With no
// gravity all the energy is their doing.
static void jam_a_machine(uint64_t seed) {
    edn_world *world = fixture_open_sleepless(&world_state, 0);
    random_t random = {seed};
    edn_body bodies[1 + MOST_BODIES] = {THE_WORLD};
    wheel_t wheels[MOST_BODIES + 1];
    const uint32_t count = 2 + random_below(&random, 4);
    for (uint32_t i = 1; i <= count; ++i) {
        const double mass = pow(10, random_between(&random, 0, 3));
        bodies[i] = add_mass(world, mass, 0.1 * mass, point_add(place(0, 0, 0), random_vec(&random, -1, 1)));
        wheels[i - 1] =
            (wheel_t){bodies[i], join_anyhow(world, &random, bodies[random_below(&random, i)], bodies[i])};
    }
    wheels[count] = (wheel_t){bodies[count], join_anyhow(world, &random, THE_WORLD, bodies[count])};
    for (uint32_t i = 1; i <= count; ++i) {
        const double ratio = random_between(&random, 0.3, 3);
        if (random_below(&random, 2)) add_gear(world, wheels[random_below(&random, i)], wheels[i], ratio);
        if (!random_below(&random, 3)) add_short_rope(world, &random, bodies[i - 1], bodies[i]);
    }
    for (int step = 0; step < rate_for(seed); ++step) {
        edn_world_step(world, 1.0F / (float)rate_for(seed));
        assert_at_most(rms_speed(world, bodies + 1, count), MOST_SPEED);
    }
}

static void a_jammed_machine_gains_a_bounded_energy(void **state) {
    (void)state;
    for_each_seed(24, jam_a_machine);
    fixture_close(&world_state);
}

// ---- All at once

static void shake_a_tangle(uint64_t seed) {
    edn_world *world = fixture_open(&world_state, GRAVITY);
    tangle_t tangle = add_tangle(world, seed);
    for (int step = 0; step < 1.5 * rate_for(seed); ++step) {
        meddle_with_tangle(&tangle);
        edn_world_step(world, 1.0F / (float)rate_for(seed));
        assert_at_most(energy_as_speed(world), MOST_TOGGLE_GAIN * 2);
    }
}

static void a_tangle_of_any_joints_and_locks_is_not_flung(void **state) {
    (void)state;
    for_each_seed(24, shake_a_tangle);
    fixture_close(&world_state);
}

// ---- What is no jam

// A strong motor takes an arm from rest to 100 m/s in one step, and its hinge holds.
static void a_motor_may_fling_an_arm(void **state) {
    edn_world *world = fixture_open_sleepless(state, 0);
    const edn_body bob = add_bob(world, 10, place(5, 0, 0));
    edn_joint_set_motor(world, hang(world, ED_JOINT_HINGE, bob), ED_AXIS_ANGLE, motor_of(20, INFINITY));
    step_world(world, 1);
    assert_close(speed_of(world, bob), 100, 0.01);
}

// The welds are 30 cm at odds, and the force gives the pair 200 m/s in one step.
static void a_force_may_fling_bodies_that_are_jammed(void **state) {
    edn_world *world = fixture_open_sleepless(state, 0);
    const edn_body pair[] = {add_bob(world, 10, place(0, 0, 0)), add_bob(world, 10, place(2, 0, 0))};
    add_joint(world, ED_JOINT_FIXED, pair[0], pair[1], place(1, 0, 0));
    edn_body_teleport(world, pair[1], place(2.3, 0, 0), rot_identity());
    add_joint(world, ED_JOINT_FIXED, pair[0], pair[1], place(1, 0, 0));
    edn_body_add_force(world, pair[0], xyz(20 * 200 / STEP, 0, 0), ED_FORCE);
    step_world(world, 1);
    assert_close(edn_body_get_velocity(world, pair[0]).x + edn_body_get_velocity(world, pair[1]).x, 400,
                 0.001);
}

// A pin or a rope of 10 N holds a 1 kg bolt against a motor of 6 kN, which gives it 100 m/s in the step.
static void a_bolt_that_breaks_its_latch_is_not_slowed(void **state) {
    for (int is_rope = 0; is_rope < 2; ++is_rope) {
        edn_world *world = fixture_open_sleepless(state, 0);
        const edn_body bolt = add_bob(world, 1, place(0, 0, 0));
        edn_joint_set_motor(world, hang(world, ED_JOINT_SLIDER, bolt), ED_AXIS_TRAVEL, motor_of(-1000, 6000));
        const edn_joint latch =
            is_rope ? add_pulley(world, THE_WORLD, bolt) : hang(world, ED_JOINT_BALL, bolt);
        edn_joint_set_break_force(world, latch, 10);
        step_world(world, 1);
        assert_close(speed_of(world, bolt), 100, 0.01);
        assert_false(edn_joint_is_valid(world, latch));
    }
}

int test_joint_jams(void) {
    const struct CMUnitTest tests[] = {
        SEEDED_TEST(a_door_that_is_rammed_shut_is_not_flung),
        SEEDED_TEST(a_figure_that_is_crushed_and_let_go_is_not_flung),
        fixture_test(a_body_with_locked_axes_rests_on_two_joints_to_the_world),
        fixture_test(a_ball_that_is_locked_in_place_is_not_spun_by_a_push_at_its_centre),
        fixture_test(limits_that_contradict_each_other_stay_finite),
        fixture_test(a_loaded_limit_in_a_mechanism_may_be_removed),
        SEEDED_TEST(a_jammed_machine_gains_a_bounded_energy),
        SEEDED_TEST(a_tangle_of_any_joints_and_locks_is_not_flung),
        fixture_test(a_motor_may_fling_an_arm),
        fixture_test(a_force_may_fling_bodies_that_are_jammed),
        fixture_test(a_bolt_that_breaks_its_latch_is_not_slowed),
    };
    if (test_argument) cmocka_set_test_filter(test_argument);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
