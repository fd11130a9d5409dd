// Random sequences of every public call. support/seeds.h says how to run more of them.
#include "support/api_fuzzer/fuzzer.h"
#include "support/events.h"
#include "support/runner.h"
#include "support/seeds.h"
#include "support/water.h"

#include <stdio.h>

enum { ROUNDS = 6, CALLS_PER_ROUND = 100 };

// All that goes with a state of the world.
typedef struct player {
    api_fuzzer_t fuzzer;
    water_checker_t water_checker;
} player_t;

// Two worlds with one id, which differ in all that must not matter.
static struct trial {
    test_heap_t heaps[2];
    error_log_t log;
    edn_world *worlds[2];
    edn_hull *hull;
    player_t player, saved_player;
    edn_snapshot *snapshot;
    uint64_t hash; // after the last act
    char path[64];
} trial;

// Over all seeds, to show that the trials are not idle.
static struct counts { uint32_t collisions, overlaps, splashes, refusals, shortages; } counts;

static api_fuzzer_t *const fuzzer = &trial.player.fuzzer;

static edn_world *create_world(int which) {
    edn_world_def def = make_world_def(&trial.heaps[which], &trial.log);
    def.id = 7;
    def.simd = which ? ED_SIMD_SCALAR : ED_SIMD_AUTO;
    def.sleep_speed = fuzzer->random.state % 2 ? 0.05F : 5;
    return edn_world_create(&def, NULL);
}

static void begin(uint64_t seed, bool extreme, bool careless) {
    trial = (struct trial){.heaps = {{.poison = 0xFF}, {.poison = 0x41}}};
    (void)snprintf(trial.path, sizeof trial.path, "random-calls-%dd-%llu.eider", DIM,
                   (unsigned long long)seed);
    trial.hull = lumpy_hull(seed, NULL, NULL);
    *fuzzer = (api_fuzzer_t){
        .hull = trial.hull, .random = {seed}, .extreme = extreme, .careless = careless, .path = trial.path};
    fuzzer->world = trial.worlds[0] = create_world(0);
    trial.worlds[1] = create_world(1);
    trial.snapshot = edn_snapshot_create(fuzzer->world);
    trial.hash = edn_world_hash(fuzzer->world);
}

static void close_books(void) {
    fuzzer_finish(fuzzer);
    water_checker_read(&trial.player.water_checker, fuzzer->world);
    assert_int_equal(trial.player.water_checker.count, 0);
}

static void finish(void) {
    counts.collisions += fuzzer->checker.collision_enters;
    counts.overlaps += fuzzer->checker.trigger_enters;
    counts.splashes += trial.player.water_checker.enters;
    close_books();
    edn_hull_release(trial.hull);
    edn_world_destroy(trial.worlds[0]);
    edn_world_destroy(trial.worlds[1]);
    edn_snapshot_destroy(trial.snapshot);
    assert_int_equal(trial.heaps[0].bytes_held + trial.heaps[1].bytes_held, 0);
}

// What went wrong in the last act, if anything did.
static const ed_error *last_error(void) {
    return fuzzer->error.status != ED_OK || !trial.log.count ? &fuzzer->error : &trial.log.last;
}

// Even without injected faults, the fuzzer does not check that a call is allowed.
static bool is_to_be_expected(ed_status status) {
    switch (status) {
    case ED_ERROR_CORRUPT: return false;
    case ED_ERROR_OUT_OF_MEMORY: return trial.heaps[0].refusals;
    case ED_ERROR_NULL:
    case ED_ERROR_STALE_HANDLE:
    case ED_ERROR_WRONG_WORLD:
    case ED_ERROR_DEF_NOT_INITIALIZED:
    case ED_ERROR_BAD_ROTATION:
    case ED_ERROR_FILE:
    case ED_ERROR_FORMAT:
    case ED_ERROR_BUSY: return fuzzer->careless;
    case ED_ERROR_NOT_FINITE:
    case ED_ERROR_NOT_POSITIVE: return fuzzer->careless || fuzzer->extreme;
    default: return true;
    }
}

// An act that is refused says why, and one that is refused or only looks changes nothing.
static void act(void) {
    trial.log.count = 0;
    if (fuzzer_act(fuzzer)) water_checker_read(&trial.player.water_checker, fuzzer->world);
    if (!is_to_be_expected(last_error()->status)) fail_msg("%s", last_error()->message);
    if (fuzzer->result == OP_REFUSED) assert_int_not_equal(last_error()->status, ED_OK);
    counts.refusals += fuzzer->result == OP_REFUSED;
    const uint64_t hash = edn_world_hash(fuzzer->world);
    if ((fuzzer->result == OP_REFUSED || fuzzer->result == OP_READ) && hash != trial.hash)
        fail_msg("an act that did nothing has changed the world: %s", last_error()->message);
    trial.hash = hash;
    assert_world_valid(fuzzer->world, &trial.log);
}

static void remember(void) {
    assert_int_equal(edn_snapshot_update(fuzzer->world, trial.snapshot), ED_OK);
    trial.saved_player = trial.player;
}

static void go_back(edn_world *world) {
    trial.player = trial.saved_player;
    fuzzer->world = world;
    assert_int_equal(edn_world_restore(world, trial.snapshot), ED_OK);
    trial.hash = edn_world_hash(world);
}

// ---- Replays

typedef struct outcome {
    uint64_t hash, answers;
} outcome_t;

static void play_round(outcome_t *outcomes) {
    for (int i = 0; i < CALLS_PER_ROUND; ++i) {
        act();
        outcomes[i] = (outcome_t){trial.hash, fuzzer->digest};
    }
}

// Plays the round's first acts once more, in the world that the replay is not in.
static edn_difference find_difference(int acts) {
    const edn_world *replayed = fuzzer->world;
    go_back(trial.worlds[replayed == trial.worlds[0]]);
    for (int i = 0; i < acts; ++i)
        act();
    edn_difference difference;
    assert_int_equal(edn_world_compare(fuzzer->world, replayed, &difference), ED_OK);
    return difference;
}

static void replay_round(const outcome_t *outcomes, int round) {
    for (int i = 0; i < CALLS_PER_ROUND; ++i) {
        act();
        if (outcomes[i].hash != trial.hash)
            fail_msg("act %d of round %d differs: %s", i, round, find_difference(i + 1).text);
        if (outcomes[i].answers != fuzzer->digest) fail_msg("act %d of round %d has other answers", i, round);
    }
}

static void move_by_save(edn_world *to) {
    const size_t size = edn_world_save_bytes(fuzzer->world, NULL, 0);
    void *bytes = test_malloc(size);
    assert_int_equal(edn_world_save_bytes(fuzzer->world, bytes, size), size);
    if (edn_world_load_bytes(to, bytes, size) != ED_OK) fail_msg("%s", trial.log.last.message);
    test_free(bytes);
    fuzzer->world = to;
}

// Each round is played again: from a snapshot in the same world or in the other, or from a save.
static void play_and_replay(void) {
    for (int round = 0; round < ROUNDS; ++round) {
        edn_world *other = trial.worlds[fuzzer->world == trial.worlds[0]];
        outcome_t outcomes[CALLS_PER_ROUND];
        remember();
        play_round(outcomes);
        go_back(round % 3 == 1 ? other : fuzzer->world);
        if (round % 3 == 2) move_by_save(other);
        replay_round(outcomes, round);
    }
    finish();
}

static void play_with_care(uint64_t seed) {
    begin(seed, false, false);
    play_and_replay();
}

static void ordinary_calls_keep_the_world_valid_and_replay(void **state) {
    (void)state;
    counts = (struct counts){0};
    for_each_seed(2, play_with_care);
    assert_true(counts.collisions > 0 && counts.overlaps > 0 && counts.splashes > 0);
}

static void play_at_the_limits(uint64_t seed) {
    begin(seed, true, false);
    play_and_replay();
}

static void extreme_calls_keep_the_world_valid_and_replay(void **state) {
    (void)state;
    for_each_seed(1, play_at_the_limits);
}

static void play_carelessly(uint64_t seed) {
    begin(seed, seed % 2, true);
    play_and_replay();
}

static void bad_values_and_stale_handles_keep_the_world_valid_and_replay(void **state) {
    (void)state;
    counts = (struct counts){0};
    for_each_seed(2, play_carelessly);
    assert_at_least(counts.refusals, 50);
}

// ---- Memory

static void act_without_request(uint64_t request) {
    test_heap_t *heap = &trial.heaps[0];
    heap->refusals = 0;
    heap->first_refused = heap->last_refused = heap->requests + request;
    act();
    heap->last_refused = 0;
    counts.shortages += heap->refusals;
}

// The act is tried until it has all that it needs. Room that a failure has left in place is not asked for
// again, so the next request then takes its number. Long acts are sampled.
static void act_with_each_request_refused(void) {
    const test_heap_t *heap = &trial.heaps[0];
    const api_fuzzer_t before = *fuzzer;
    for (uint64_t request = 1;;) {
        const size_t held = heap->bytes_held;
        act_without_request(request);
        if (!heap->refusals || fuzzer->result == OP_STEPPED || fuzzer->result == OP_DONE) return;
        if (fuzzer->result == OP_REFUSED) assert_int_equal(last_error()->status, ED_ERROR_OUT_OF_MEMORY);
        if (heap->bytes_held == held) request += 1 + (request < 32 ? 0 : (request + heap->requests) % 32);
        *fuzzer = before;
    }
}

static void play_short_of_memory(uint64_t seed) {
    begin(seed, false, false);
    for (int i = 0; i < 4 * CALLS_PER_ROUND; ++i)
        act_with_each_request_refused();
    finish();
}

static void each_allocation_of_a_call_may_fail(void **state) {
    (void)state;
    counts = (struct counts){0};
    for_each_seed(1, play_short_of_memory);
    assert_at_least(counts.shortages, 100);
}

// Goes on to just before a step.
static void remember_before_a_step(void) {
    do {
        remember();
        act();
    } while (fuzzer->result != OP_STEPPED);
}

// A new world has no scratch, so its first step asks for all that a step can need.
static void starve_steps(uint64_t seed) {
    begin(seed, false, false);
    fuzzer->world = trial.worlds[1];
    for (int i = 0; i < 4 * CALLS_PER_ROUND; ++i)
        act();
    remember_before_a_step();
    for (uint64_t request = 1, refusals = 1; refusals; ++request) {
        edn_world_destroy(trial.worlds[0]);
        go_back(trial.worlds[0] = create_world(0));
        act_without_request(request);
        refusals = trial.heaps[0].refusals;
        for (int i = 0; i < 2; ++i) {
            edn_world_step(fuzzer->world, STEP);
            fuzzer_read_events(fuzzer);
            water_checker_read(&trial.player.water_checker, fuzzer->world);
            assert_world_valid(fuzzer->world, &trial.log);
        }
        if (refusals) close_books();
    }
    finish();
}

static void each_allocation_of_a_step_may_fail(void **state) {
    (void)state;
    for_each_seed(1, starve_steps);
}

int test_random_calls(void) {
    const struct CMUnitTest tests[] = {
        SEEDED_TEST(ordinary_calls_keep_the_world_valid_and_replay),
        SEEDED_TEST(extreme_calls_keep_the_world_valid_and_replay),
        SEEDED_TEST(bad_values_and_stale_handles_keep_the_world_valid_and_replay),
        SEEDED_TEST(each_allocation_of_a_call_may_fail),
        SEEDED_TEST(each_allocation_of_a_step_may_fail),
    };
    if (test_argument) cmocka_set_test_filter(test_argument);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
