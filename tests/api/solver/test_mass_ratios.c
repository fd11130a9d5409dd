// Heavy bodies on light ones and on chains, with the default settings.
#include "support/fixture.h"
#include "support/gameplay.h"
#include "support/water.h"

enum { MOST_LINKS = 80 };

static edn_body add_with_mass(edn_world *world, edn_geometry geometry, point_t position, double mass) {
    const edn_body body = add_body(world, ED_DYNAMIC, geometry, position);
    edn_body_set_mass(world, body, (float)mass);
    return body;
}

static void run_for(edn_world *world, double seconds, int rate) {
    for (int i = 0; i < seconds * rate; ++i)
        assert_int_equal(edn_world_step(world, 1.0F / (float)rate), ED_OK);
}

static int random_rate(random_t *random) {
    static const int rates[] = {30, 50, 60, 144};
    return rates[random_below(random, 4)];
}

// ---- Stacks

// Cubes of 1 m and `mass`. Returns the top one.
static edn_body add_column(edn_world *world, double x, int count, double mass) {
    edn_body top = {0};
    for (int i = 0; i < count; ++i)
        top = add_with_mass(world, cube(1), place(x, i + 0.5, 0), mass);
    return top;
}

static void check_random_stack(void **state, random_t *random, double ratio, double most_give) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const double size = random_between(random, 0.25, 3);
    const double mass = pow(10, random_between(random, -2, 3));
    const int count = 1 + (int)random_below(random, 4);
    for (int i = 0; i < count; ++i)
        add_with_mass(world, box(random_between(random, 1.5, 3) * size, size, 2 * size),
                      place(0, (i + 0.5) * size, 0), mass);
    const double rest = (count + 0.5) * size;
    const edn_body load = add_with_mass(world, random_below(random, 2) ? cube(size) : ball(size / 2),
                                        place(0, rest + random_between(random, 0, 0.3), 0), ratio * mass);
    run_for(world, 3, random_rate(random));
    assert_near(y_of(world, load), rest, most_give * size);
    assert_near(x_of(world, load), 0, 0.05 * size);
}

static void random_stacks_hold_100_and_1000_times_their_mass(void **state) {
    random_t random = {1};
    for (int i = 0; i < 8; ++i)
        check_random_stack(state, &random, 100, 0.015);
    for (int i = 0; i < 3; ++i)
        check_random_stack(state, &random, 1000, 0.03);
}

static void a_stack_holds_when_each_box_is_four_times_the_one_below(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    add_floor(world);
    edn_body top = {0};
    for (int i = 0; i < 5; ++i)
        top = add_with_mass(world, cube(1), place(0, i + 0.5, 0), pow(4, i));
    step_world(world, 120);
    assert_point_near(edn_body_get_position(world, top), place(0, 4.5, 0), 0.02);
}

static void a_heavy_box_that_lands_on_a_light_one_does_not_bounce(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    add_column(world, 0, 1, 1);
    const edn_body load = add_with_mass(world, cube(1), place(0, 2.5, 0), 100);
    step_world(world, 27);
    for (int i = 0; i < 60; ++i) {
        step_world(world, 1);
        assert_between(y_of(world, load), 1.4, 1.5);
    }
}

static void a_light_box_holds_a_heavy_one_that_is_pushed_against_a_wall(void **state) {
    edn_world *world = fixture_open_sleepless(state, 0);
    add_body(world, ED_STATIC, box(1, 4, 4), place(-0.5, 0, 0));
    add_with_mass(world, cube(1), place(0.5, 0, 0), 1);
    const edn_body ram = add_with_mass(world, cube(1), place(1.5, 0, 0), 100);
    for (int i = 0; i < 90; ++i) {
        edn_body_add_force(world, ram, xyz(-1000, 0, 0), ED_FORCE);
        step_world(world, 1);
    }
    assert_near(x_of(world, ram), 1.5, 0.015);
}

static void a_box_that_is_made_heavy_while_it_rests_is_held(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    add_floor(world);
    const edn_body top = add_column(world, 0, 2, 1);
    step_world(world, 30);
    edn_body_set_mass(world, top, 100);
    step_world(world, 90);
    assert_near(y_of(world, top), 1.5, 0.015);
}

// A weight on a pebble that is against the column's side raises the sub-step level, and the column loses its
// compliance.
static void a_resting_column_does_not_hop_when_its_substep_level_changes(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    add_floor(world);
    const edn_body top = add_column(world, 0, 10, 100);
    step_world(world, 120);
    const double before = y_of(world, top);
    const edn_body pebble = add_with_mass(world, cube(0.2), place(0.61, 0.1, 0), 0.1);
    const edn_body weight = add_with_mass(world, cube(0.15), place(0.61, 0.275, 0), 5);
    for (int i = 0; i < 120; ++i) {
        if (i == 60) {
            assert_at_least(y_of(world, top), before + 0.005);
            edn_body_destroy(world, pebble);
            edn_body_destroy(world, weight);
        }
        step_world(world, 1);
        assert_between(y_of(world, top), before - 0.005, 9.5);
        assert_at_most(speed_of(world, top), 0.25);
    }
}

// ---- Chains

typedef struct chain {
    edn_body links[MOST_LINKS], load;
    int count;
    double link_length;
} chain_t;

// Level, from a pin in the world at `start`.
static chain_t add_chain(edn_world *world, point_t start, int count, double length, double mass,
                         double ratio) {
    chain_t chain = {.count = count, .link_length = length};
    edn_body last = {0};
    for (int i = 0; i <= count; ++i) {
        const edn_body next =
            add_with_mass(world, i < count ? box(length, length / 5, length / 5) : ball(length / 2),
                          point_add(start, xyz((i + 0.5) * length, 0, 0)), i < count ? mass : ratio * mass);
        add_pin(world, last, next, point_add(start, xyz(i * length, 0, 0)));
        last = *(i < count ? &chain.links[i] : &chain.load) = next;
    }
    return chain;
}

// The sum of the gaps at its pins, as a part of its length. It starts at the origin.
static double stretch_of(const edn_world *world, const chain_t *chain) {
    point_t end = place(0, 0, 0);
    double gaps = 0;
    for (int i = 0; i <= chain->count; ++i) {
        const pose_t pose = edn_body_get_pose(world, i < chain->count ? chain->links[i] : chain->load);
        gaps += vec_length(point_sub(pose_apply(pose, xyz(-chain->link_length / 2, 0, 0)), end));
        end = pose_apply(pose, xyz(chain->link_length / 2, 0, 0));
    }
    return gaps / (chain->count * chain->link_length);
}

// A quarter of a pendulum's swing from the level takes 1.86 sqrt(l / g).
static void check_swing(edn_world *world, const chain_t *chain, int rate) {
    const double length = chain->count * chain->link_length;
    double farthest = 0;
    for (int i = 0; i < 4 * sqrt(length / GRAVITY) * rate; ++i) {
        assert_int_equal(edn_world_step(world, 1.0F / (float)rate), ED_OK);
        assert_at_most(stretch_of(world, chain), 0.03);
        farthest = fmin(farthest, x_of(world, chain->load));
    }
    assert_at_most(farthest, -0.8 * length);
}

static void random_chains_swing_50_and_500_times_a_link(void **state) {
    random_t random = {2};
    for (int i = 0; i < 7; ++i) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const int count = 5 + (int)random_below(&random, 20);
        const double length = random_between(&random, 0.15, 0.6);
        const double mass = pow(10, random_between(&random, -1, 2));
        const chain_t chain = add_chain(world, place(0, 0, 0), count, length, mass, i < 5 ? 50 : 500);
        check_swing(world, &chain, random_rate(&random));
    }
}

static void a_long_chain_bears_its_own_weight(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const chain_t chain = add_chain(world, place(0, 0, 0), MOST_LINKS, 0.2, 1, 1);
    check_swing(world, &chain, 60);
}

// ---- The rest of the engine, in shorter sub-steps

// Two heavy balls, joined through a light one. Returns a heavy one.
static edn_body add_bolas(edn_world *world, double heavy_mass) {
    const edn_body first = add_with_mass(world, ball(0.5), place(-1.2, 0, 0), heavy_mass);
    const edn_body link = add_with_mass(world, ball(0.1), place(0, 0, 0), 1);
    const edn_body second = add_with_mass(world, ball(0.5), place(1.2, 0, 0), heavy_mass);
    add_pin(world, first, link, place(-0.1, 0, 0));
    add_pin(world, link, second, place(0.1, 0, 0));
    return first;
}

static void a_field_pushes_an_uneven_island_as_it_does_any(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_field_def field = field_of(xyz(0, 6, 0), 0, 0);
    edn_shape_set_field(world, first_shape(world, add_trigger(world, ball(50), place(0, 0, 0))), &field);
    const edn_body body = add_bolas(world, 200);
    step_world(world, 60);
    assert_vec_near(edn_body_get_velocity(world, body), xyz(0, 6, 0), 0.01);
    assert_near(y_of(world, body), 3 * (1 + 1.0 / 240),
                0.001); // semi-implicit Euler leads by half a sub-step
}

static void an_uneven_island_floats_as_deep_as_its_weight_asks(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_sea(world, NULL, 0);
    const double volume = DIM == 3 ? PI / 6 : PI / 4;
    const edn_body body = add_bolas(world, 0.3 * volume * WATER_DENSITY);
    step_world(world, 600);
    assert_near(wet_share(world, body), 0.3, 0.01);
}

// Islands of several sub-step levels. Two rows of cubes are big enough for threads to share, and one bears a
// load.
static edn_body open_yard(void **state, ed_simd simd, int threads) {
    edn_world_def def = fixture_def(GRAVITY);
    def.simd = simd;
    def.thread_count = threads;
    edn_world *world = fixture_open_with(state, &def);
    add_body(world, ED_STATIC, box(1400, 1, 10), place(0, -0.5, 0));
    for (int i = 0; i < 2 * 550; ++i)
        add_column(world, (i % 2 ? 1 : -1) * (50 + floor(i / 2.0)), 1, 1);
    add_with_mass(world, cube(1), place(50, 1.5, 0), 100);
    for (int i = 0; i < 4; ++i) {
        add_column(world, 3.0 * i, 2, 1);
        add_with_mass(world, cube(1), place(3.0 * i + 0.1, 2.52, 0), pow(6, i));
    }
    add_chain(world, place(-20, 10, 0), 10, 0.3, 1, 50);
    return add_column(world, 20, 3, 1);
}

static uint64_t play_yard(edn_world *world, edn_body changed) {
    step_world(world, 2);
    edn_body_set_mass(world, changed, 80);
    step_world(world, 3);
    return edn_world_hash(world);
}

static void substep_levels_give_the_same_bits_on_any_threads_lanes_and_restore(void **state) {
    uint64_t hashes[3];
    for (int i = 0; i < 3; ++i) {
        const edn_body changed = open_yard(state, i ? ED_SIMD_AUTO : ED_SIMD_SCALAR, 1 + 2 * i);
        step_world(*state, 2);
        edn_snapshot *snapshot = edn_snapshot_create(*state);
        hashes[i] = play_yard(*state, changed);
        edn_world_restore(*state, snapshot);
        edn_snapshot_destroy(snapshot);
        assert_int_equal(play_yard(*state, changed), hashes[i]);
        assert_int_equal(hashes[i], hashes[0]);
    }
}

static void a_shorter_step_is_never_softer(void **state) {
    const int rates[] = {20, 30, 60, 144, 240, 1000, 3000};
    double lowest[2] = {0, -10};
    for (size_t i = 0; i < COUNT_OF(rates); ++i) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        add_body(world, ED_STATIC, box(2, 1, 2), place(5, -0.5, 0));
        edn_body bodies[2] = {add_column(world, 5, 6, 1), {0}};
        for (int k = 0; k < 6; ++k) {
            const edn_body link = add_with_mass(world, box(0.2, 1, 0.2), place(0, -0.5 - k, 0), 1);
            add_pin(world, bodies[1], link, place(0, -k, 0));
            bodies[1] = link;
        }
        run_for(world, 2, rates[i]);
        for (int k = 0; k < 2; ++k) {
            assert_at_least(y_of(world, bodies[k]), lowest[k] - 1e-4);
            lowest[k] = y_of(world, bodies[k]);
        }
    }
}

int test_mass_ratios(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(random_stacks_hold_100_and_1000_times_their_mass),
        fixture_test(a_stack_holds_when_each_box_is_four_times_the_one_below),
        fixture_test(a_heavy_box_that_lands_on_a_light_one_does_not_bounce),
        fixture_test(a_light_box_holds_a_heavy_one_that_is_pushed_against_a_wall),
        fixture_test(a_box_that_is_made_heavy_while_it_rests_is_held),
        fixture_test(a_resting_column_does_not_hop_when_its_substep_level_changes),
        fixture_test(random_chains_swing_50_and_500_times_a_link),
        fixture_test(a_long_chain_bears_its_own_weight),
        fixture_test(a_field_pushes_an_uneven_island_as_it_does_any),
        fixture_test(an_uneven_island_floats_as_deep_as_its_weight_asks),
        fixture_test(substep_levels_give_the_same_bits_on_any_threads_lanes_and_restore),
        fixture_test(a_shorter_step_is_never_softer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
