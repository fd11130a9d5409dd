// Trees of joints whose bodies have axis locks move as if joints to the world did the locking.
#include "joint_builders.h"
#include "support/measures.h"
#include "support/runner.h"

#define LOCKED_AS_AXLE (ED_LOCK_POSITION | ED_LOCK_ROTATION_X | ED_LOCK_ROTATION_Y)
#define LOCKED_AS_RAIL (ED_LOCK_POSITION_Y | ED_LOCK_POSITION_Z | ED_LOCK_ROTATION)

// A torque T on a hub that is locked in place gives it and its welded row of bobs the spin T t / I. The hub
// is made first, last or between them, and is never the middle of its tree.
static void a_windmill_on_a_locked_hub_has_the_inertia_of_its_sails(void **state) {
    for (int trial = 0; trial < 12; ++trial) {
        edn_world *world = fixture_open_sleepless(state, 0);
        const double hub_mass = pow(10, trial % 4);
        edn_body row[3];
        for (int i = 0; i < 3; ++i) {
            const int at = (i + trial) % 3;
            row[at] = add_bob(world, at ? 20 : hub_mass, place(at, 0, 0));
        }
        edn_body_set_locks(world, row[0], ED_LOCK_POSITION);
        add_joint(world, ED_JOINT_FIXED, row[0], row[1], place(0.5, 0, 0));
        add_joint(world, ED_JOINT_FIXED, row[1], row[2], place(1.5, 0, 0));
        for (int step = 0; step < 60; ++step) {
            edn_body_add_torque(world, row[0], about_z(300), ED_FORCE);
            step_world(world, 1);
        }
        assert_close(spin_of(world, row[0]), 300 / (20 * (1 + 4) + (40 + hub_mass) * BOB_GYRATION), 0.002);
    }
}

// Locks that change while the tree is awake move its root.
static void a_hub_that_is_locked_later_turns_as_one_that_was_from_the_start(void **state) {
    uint64_t hashes[2];
    for (int is_late = 0; is_late < 2; ++is_late) {
        edn_world *world = fixture_open_sleepless(state, 0);
        edn_body row[3];
        for (int i = 0; i < 3; ++i) {
            row[i] = add_bob(world, 20, place(i, 0, 0));
            if (i) add_joint(world, ED_JOINT_HINGE, row[i - 1], row[i], place(i - 0.5, 0, 0));
        }
        step_world(world, is_late);
        edn_body_set_locks(world, row[0], ED_LOCK_POSITION);
        step_world(world, !is_late);
        edn_body_set_velocity(world, row[2], xyz(0, 3, 0));
        step_world(world, 30);
        hashes[is_late] = edn_world_hash(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

// Returns the share of its energy that a slider-crank has after 3 s. It starts at a dead centre, where the
// crank and the rod have all of it.
static double run_slider_crank(edn_world *world, double piston_mass, bool locks_crank, bool locks_piston) {
    const edn_body parts[] = {add_part(world, box(1, 0.2, 0.1), place(0, 0, 0), 10),
                              add_part(world, box(2, 0.1, 0.1), place(1.5, 0, 0), 2),
                              add_part(world, cube(0.3), place(2.5, 0, 0), piston_mass)};
    edn_joint_def rail = make_joint_def(ED_JOINT_SLIDER, THE_WORLD, parts[2], place(2.5, 0, 0));
    rail.direction = xyz(1, 0, 0);
    if (!locks_crank) hang(world, ED_JOINT_HINGE, parts[0]);
    if (!locks_piston) edn_joint_create(world, &rail);
    edn_body_set_locks(world, parts[0], locks_crank ? LOCKED_AS_AXLE : 0);
    edn_body_set_locks(world, parts[2], locks_piston ? LOCKED_AS_RAIL : 0);
    add_joint(world, ED_JOINT_HINGE, parts[0], parts[1], place(0.5, 0, 0));
    add_joint(world, ED_JOINT_HINGE, parts[1], parts[2], place(2.5, 0, 0));
    edn_body_set_angular_velocity(world, parts[0], about_z(6));
    edn_body_set_velocity(world, parts[1], xyz(0, 1.5, 0));
    edn_body_set_angular_velocity(world, parts[1], about_z(-1.5));
    const double first = twice_energy_of(world, parts, 3);
    run_at(world, 60, 3);
    return twice_energy_of(world, parts, 3) / first;
}

static void a_slider_crank_keeps_its_energy_on_joints_or_locks(void **state) {
    for (int trial = 0; trial < 12; ++trial) {
        const int decade = trial / 4;
        assert_close(
            run_slider_crank(fixture_open_sleepless(state, 0), pow(10, decade), trial & 1, trial & 2), 1,
            0.05);
    }
}

// A weight that cannot turn swings as a point at its joint does, and so comes back up to where it fell from.
static void a_weight_that_cannot_turn_swings_as_high_as_it_began(void **state) {
    for (int decade = 0; decade < 4; ++decade) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const edn_body bar = add_part(world, box(2, 0.05, 0.05), place(1, 0, 0), 1);
        const edn_body weight = add_part(world, cube(0.3), place(2.7, -0.7, 0), pow(10, decade));
        edn_body_set_locks(world, weight, ED_LOCK_ROTATION);
        hang(world, ED_JOINT_HINGE, bar);
        add_joint(world, ED_JOINT_HINGE, bar, weight, place(2, 0, 0));
        step_world(world, 360);
        double top = -INFINITY;
        for (int step = 0; step < 240; ++step) {
            step_world(world, 1);
            top = fmax(top, y_of(world, weight));
        }
        assert_near(top, -0.7, 0.005);
    }
}

// The ball and the flail are perfectly elastic, so no round of the impact may add to the energy.
static void a_flail_on_a_locked_hub_gains_no_energy_from_a_bounce(void **state) {
    for (int trial = 0; trial < 9; ++trial) {
        edn_world *world = fixture_open_sleepless(state, 0);
        edn_body bodies[4];
        for (int i = 0; i < 3; ++i) {
            bodies[i] = add_part(world, box(0.9, 0.2, 0.2), place(i, 0, 0), pow(10, (trial + i) % 3));
            if (i) add_joint(world, ED_JOINT_HINGE, bodies[i - 1], bodies[i], place(i - 0.5, 0, 0));
        }
        edn_body_set_locks(world, bodies[0], ED_LOCK_POSITION);
        bodies[3] = add_bob(world, 5, place(0.3 + 0.2 * trial, 0.5, 0));
        edn_body_set_velocity(world, bodies[3], xyz(0, -5, 0));
        for (int i = 0; i < 4; ++i)
            set_surface(world, bodies[i], 0, 1);
        step_world(world, 20);
        assert_at_least(twice_energy_of(world, bodies, 3), 1);
        assert_at_most(twice_energy_of(world, bodies, 4), 1.01 * 5 * 5 * 5);
    }
}

int test_joint_locked_bodies(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_windmill_on_a_locked_hub_has_the_inertia_of_its_sails),
        fixture_test(a_hub_that_is_locked_later_turns_as_one_that_was_from_the_start),
        fixture_test(a_slider_crank_keeps_its_energy_on_joints_or_locks),
        fixture_test(a_weight_that_cannot_turn_swings_as_high_as_it_began),
        fixture_test(a_flail_on_a_locked_hub_gains_no_energy_from_a_bounce),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
