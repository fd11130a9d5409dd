// Random sequences of calls. `test_random_calls_3d FIRST COUNT` runs other seeds, or more.
#include "support/monkey.h"

#include <stdlib.h>

enum { ROUNDS = 6, CALLS_PER_ROUND = 100 };

static uint64_t first_seed = 1;
static uint64_t seed_count = 8;

// Two worlds with one id, which differ in all that must not matter.
typedef struct trial {
    rig_heap_t heaps[2];
    rig_log_t log;
    edn_world *worlds[2];
    edn_hull *hull;
    monkey_t monkey, saved_monkey;
    edn_snapshot *snapshot;
    uint64_t seed;
    uint32_t allowed; // a bit for each status that a call may give
    bool running;
} trial_t;

static trial_t trial;

static void begin(uint64_t seed, bool extreme) {
    trial = (trial_t){.heaps = {{.poison = 0xFF}, {.poison = 0x41}}, .seed = seed, .running = true};
    for (int i = 0; i < 2; ++i) {
        edn_world_def def = rig_world_def(&trial.heaps[i], &trial.log);
        def.id = 7;
        def.simd = i ? ED_SIMD_SCALAR : ED_SIMD_AUTO;
        def.sleep_speed = seed % 2 ? 0.05F : 5;
        trial.worlds[i] = edn_world_create(&def, NULL);
        edn_world_set_contact_hook(trial.worlds[i], rig_hook, NULL);
    }
    trial.hull = rig_hull(seed, NULL, NULL);
    trial.monkey =
        (monkey_t){.world = trial.worlds[0], .hull = trial.hull, .random = {seed}, .extreme = extreme};
    trial.snapshot = edn_snapshot_create(trial.worlds[0]);
    // Joints and locks at random may ask for the impossible, so any body may diverge.
    trial.allowed = 1U << ED_ERROR_WRONG_BODY_TYPE | 1U << ED_ERROR_SAME_BODY | 1U << ED_ERROR_DIVERGED |
                    1U << ED_ERROR_OUT_OF_RANGE | 1U << ED_ERROR_IN_FLIGHT | 1U << ED_ERROR_DISABLED;
    trial.allowed |= 1U << ED_ERROR_OPEN_MESH | 1U << ED_ERROR_UNSUPPORTED; // a level cannot become dynamic
    if (extreme) trial.allowed |= 1U << ED_ERROR_NOT_FINITE;                // a push may overflow
}

static void finish(void) {
    ledger_close(&trial.monkey.ledger, trial.monkey.world);
    edn_hull_release(trial.hull);
    edn_world_destroy(trial.worlds[0]);
    edn_world_destroy(trial.worlds[1]);
    edn_snapshot_destroy(trial.snapshot);
    assert_int_equal(trial.heaps[0].bytes_held + trial.heaps[1].bytes_held, 0);
    trial.running = false;
}

static int name_failed_seed(void **state) {
    (void)state;
    if (trial.running) print_error("with seed %llu\n", (unsigned long long)trial.seed);
    return 0;
}

static bool act(void) {
    trial.log.count = 0;
    const bool stepped = monkey_act(&trial.monkey);
    if (trial.log.count && !(trial.allowed >> trial.log.last.status & 1U))
        fail_msg("%s", trial.log.last.message);
    rig_validate(trial.monkey.world, &trial.log);
    return stepped;
}

static uint64_t play_round(void) {
    uint64_t digest = 0;
    for (int i = 0; i < CALLS_PER_ROUND; ++i) {
        if (!act()) continue;
        rig_digest_events(&digest, trial.monkey.world);
        rig_digest_queries(&digest, trial.monkey.world, &trial.monkey.random, 4);
    }
    return digest ^ rig_fingerprint(trial.monkey.world);
}

// Each round is played twice, the second time from a snapshot, in the same world or in the other.
static void play_and_replay(void) {
    for (int round = 0; round < ROUNDS; ++round) {
        assert_int_equal(edn_world_save(trial.monkey.world, trial.snapshot), ED_OK);
        trial.saved_monkey = trial.monkey;
        const uint64_t digest = play_round();
        trial.monkey = trial.saved_monkey;
        trial.monkey.world = trial.worlds[(round + 1) / 2 % 2];
        assert_int_equal(edn_world_restore(trial.monkey.world, trial.snapshot), ED_OK);
        rig_validate(trial.monkey.world, &trial.log);
        assert_int_equal(play_round(), digest);
    }
}

static void ordinary_calls_keep_the_world_valid_and_replay(void **state) {
    (void)state;
    uint32_t collisions = 0;
    uint32_t overlaps = 0;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; ++seed) {
        begin(seed, false);
        play_and_replay();
        collisions += trial.monkey.ledger.collision_enters;
        overlaps += trial.monkey.ledger.trigger_enters;
        finish();
    }
    assert_true(collisions > 0 && overlaps > 0);
}

static void extreme_calls_keep_the_world_valid_and_replay(void **state) {
    (void)state;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; ++seed) {
        begin(seed, true);
        play_and_replay();
        finish();
    }
}

static void act_short_of_memory(random_t *random) {
    rig_heap_t *heap = &trial.heaps[0];
    const uint64_t before = rig_fingerprint(trial.monkey.world);
    heap->refusals = 0;
    heap->first_refused = heap->requests + 1 + random_below(random, 4);
    heap->last_refused = heap->first_refused + random_below(random, 3);
    if (!act() && heap->refusals) {
        assert_int_equal(trial.log.last.status, ED_ERROR_OUT_OF_MEMORY);
        assert_int_equal(rig_fingerprint(trial.monkey.world), before);
    }
    heap->last_refused = 0;
}

static void calls_short_of_memory_keep_the_world_valid(void **state) {
    (void)state;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; ++seed) {
        random_t random = {~seed};
        begin(seed, false);
        trial.allowed |= 1U << ED_ERROR_OUT_OF_MEMORY;
        for (int i = 0; i < ROUNDS * CALLS_PER_ROUND; ++i)
            act_short_of_memory(&random);
        finish();
    }
}

int main(int argc, char **argv) {
    if (argc == 3) {
        first_seed = strtoull(argv[1], NULL, 10);
        seed_count = strtoull(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(ordinary_calls_keep_the_world_valid_and_replay, name_failed_seed),
        cmocka_unit_test_teardown(extreme_calls_keep_the_world_valid_and_replay, name_failed_seed),
        cmocka_unit_test_teardown(calls_short_of_memory_keep_the_world_valid, name_failed_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
