// A rod, a rope or a cone may be narrower than its bodies move in a sub-step.
#include "coupling_builders.h"
#include "support/measures.h"
#include "support/runner.h"
#include "support/seeds.h"

#define MOST_SPEED 3.0 // of each part of a first velocity or spin

static double twice_energy_of_pair(const edn_world *world, const edn_body *pair, double gravity) {
    double sum = 0;
    for (int i = 0; i < 2; ++i)
        sum += twice_kinetic_energy(world, pair[i]) +
               2 * gravity * edn_body_get_mass(world, pair[i]) * (y_of(world, pair[i]) + 2);
    return sum;
}

// Two heavy bodies tumble, free or hung from the world. A limit may be passed by what they move in two
// sub-steps.
static void tumble(void **state, ed_joint_type type, ed_joint_axis axis) {
    static const double widths[] = {0.002, 0.005, 0.02};
    random_t random = {1};
    for (int trial = 0; trial < 24; ++trial) {
        const double gravity = trial % 2 * GRAVITY;
        const double width = widths[trial % 3];
        edn_world *world = fixture_open_sleepless(state, gravity);
        edn_body pair[2];
        for (int i = 0; i < 2; ++i) {
            pair[i] = add_part(world, box(0.8, 0.4, 0.4), place(i - 0.5, 0, 0), 100 + 140 * i);
            edn_body_set_velocity(world, pair[i], random_vec(&random, -MOST_SPEED, MOST_SPEED));
            edn_body_set_angular_velocity(world, pair[i], random_angular(&random, MOST_SPEED));
        }
        if (gravity > 0) add_joint(world, ED_JOINT_BALL, THE_WORLD, pair[0], place(-1, 0, 0));
        edn_joint_def def = make_joint_def(type, pair[0], pair[1], place(0, 0, 0));
        def.anchor_b = place(width, 0, 0);
        const edn_joint joint = edn_joint_create(world, &def);
        edn_joint_set_limit(world, joint, axis,
                            between(type == ED_JOINT_DISTANCE && trial >= 12 ? width : 0, width));
        const double first = twice_energy_of_pair(world, pair, gravity);
        for (int step = 0; step < 180; ++step) {
            step_world(world, 1);
            assert_at_most(twice_energy_of_pair(world, pair, gravity), 1.05 * first);
            assert_at_most(edn_joint_get_position(world, joint, axis),
                           width + 2 * (2 * MOST_SPEED) * STEP / 4);
        }
    }
}

static void a_narrow_rod_rope_or_cone_holds_and_gives_no_energy(void **state) {
    tumble(state, ED_JOINT_DISTANCE, ED_AXIS_DISTANCE);
    if (DIM == 3) tumble(state, ED_JOINT_BALL, ED_AXIS_SWING);
}

static float log_between(random_t *random, double low, double high) {
    return (float)(low * pow(high / low, random_between(random, 0, 1)));
}

// The anchors may be far outside the bodies, which then whip round as the rod between them straightens.
static void tumble_on_rods(uint64_t seed) {
    void *state = NULL;
    edn_world *world = fixture_open_sleepless(&state, 0);
    random_t random = {seed};
    edn_body bodies[3];
    for (int i = 0; i < 3; ++i) {
        const float width = log_between(&random, 0.1, 1);
        const float mass = log_between(&random, 1, 30);
        bodies[i] = add_part(world, box(width, 0.2, 0.2), place(i, 0, 0), mass);
        edn_body_set_velocity(world, bodies[i], random_vec(&random, -MOST_SPEED, MOST_SPEED));
        edn_body_set_angular_velocity(world, bodies[i], random_angular(&random, MOST_SPEED));
        if (!i) continue;
        edn_joint_def def = make_joint_def(ED_JOINT_DISTANCE, bodies[i - 1], bodies[i],
                                           point_add(place(i, 0, 0), random_vec(&random, -0.5F, 0.5F)));
        def.anchor_b = point_add(def.anchor, xyz(log_between(&random, 0.003, 0.3), 0, 0));
        edn_joint_create(world, &def);
    }
    const double first = twice_energy_of(world, bodies, 3);
    const int rate = step_rates[seed % COUNT_OF(step_rates)];
    for (int step = 0; step < 3 * rate; ++step) {
        edn_world_step(world, 1.0F / (float)rate);
        assert_at_most(twice_energy_of(world, bodies, 3), 1.05 * first);
    }
    fixture_close(&state);
}

static void bodies_that_tumble_on_short_rods_gain_no_energy(void **state) {
    (void)state;
    for_each_seed(100, tumble_on_rods);
}

int test_joint_narrow_limits(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_narrow_rod_rope_or_cone_holds_and_gives_no_energy),
        SEEDED_TEST(bodies_that_tumble_on_short_rods_gain_no_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
