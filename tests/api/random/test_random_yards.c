// A yard of random bodies that bounce, tumble, ride and are shaken, all at once so that they share batches.
// It gives the same bits on any path and threads, and after a restore or a load.
#include "support/scenes/random_bodies.h"
#include "support/seeds.h"

#include <stdlib.h>

enum { STEPS = 25, PLACES = 6, BODIES = 6 };

static void **test_state;

static void add_bodies(edn_world *world, random_t *random, point_t middle, double size) {
    for (int i = 0; i < BODIES; ++i) {
        const int row = i / 3;
        const point_t start = point_add(middle, xyz(2.1 * size * (i % 3 - 1), 2.1 * size * row, 0));
        const edn_body body = add_random_body(world, random, start, size, size / 30);
        edn_body_set_velocity(world, body, random_vec(random, -12, 12));
        edn_body_set_angular_velocity(world, body, random_angular(random, 20));
        edn_body_set_mass(world, body, (float)random_scale(random, 1, 100));
        edn_body_set_continuous(world, body, random_chance(random, 0.4));
        set_all_surfaces(world, body, 0.5, random_chance(random, 0.5) ? 0.8 : 0);
    }
}

static edn_world *open_yard(uint64_t seed, ed_simd simd, int threads) {
    edn_world_def def = fixture_def(GRAVITY);
    def.simd = simd;
    def.thread_count = threads;
    edn_world *world = fixture_open_with(test_state, &def);
    random_t random = {seed};
    const ground_t ground = add_ground(world, &random, GROUND_SHEET, 2);
    for (int i = 0; i < PLACES; ++i) {
        const point_t middle = place(4.0 * i - 10, 10, 0);
        const edn_body room = add_room(world, ED_KINEMATIC, 1.6, 0.05);
        edn_body_teleport(world, room, middle, rot_identity());
        edn_body_set_velocity(world, room, xyz(0, random_between(&random, -6, 6), 0));
        edn_body_set_angular_velocity(world, room, random_angular(&random, i % 2 ? 3 : 0));
        add_bodies(world, &random, middle, 0.2);
        add_bodies(world, &random, place(middle.x, ground.top + 0.6, 0), 0.5);
    }
    return world;
}

static uint64_t play(edn_world *world) {
    const event_counts_t counts = step_world(world, STEPS);
    return edn_world_hash(world) + (uint64_t)counts.collision_enters;
}

static void check_yard(uint64_t seed) {
    edn_world *world = open_yard(seed, ED_SIMD_SCALAR, 1);
    const uint64_t first = play(world);
    const size_t size = edn_world_save_bytes(world, NULL, 0);
    void *save = malloc(size);
    assert_int_equal(edn_world_save_bytes(world, save, size), size);
    edn_snapshot *snapshot = edn_snapshot_create(world);
    const uint64_t second = play(world);
    assert_int_not_equal(second, first);
    assert_int_equal(edn_world_restore(world, snapshot), ED_OK);
    edn_snapshot_destroy(snapshot);
    assert_int_equal(play(world), second);
    for (int simd = ED_SIMD_SSE2; simd <= ED_SIMD_WASM; ++simd) {
        if (!ed_simd_available((ed_simd)simd)) continue;
        world = open_yard(seed, (ed_simd)simd, simd);
        assert_int_equal(play(world), first);
        assert_int_equal(play(world), second);
    }
    world = fixture_open(test_state, 0);
    assert_int_equal(edn_world_load_bytes(world, save, size), ED_OK);
    free(save);
    assert_int_equal(play(world), second);
}

static void a_yard_gives_the_same_bits_every_way(void **state) {
    test_state = state;
    for_each_seed(3, check_yard);
}

int test_random_yards(void) {
    const struct CMUnitTest tests[] = {fixture_test(a_yard_gives_the_same_bits_every_way)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
