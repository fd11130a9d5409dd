// The SIMD kernels give the scalar ones' bits, even in crowded tangles of joints whose numbers overflow.
// support/seeds.h says how to try more of them.
#include "support/api_fuzzer/fuzzer.h"
#include "support/api_fuzzer/operations.h"
#include "support/runner.h"
#include "support/scenes/meshes.h"
#include "support/seeds.h"

enum { ACTS = 400 };

static uint32_t most_joints;

// Gives joints and couplings a greater share of the calls, so that unlike ones meet in a batch.
static bool act_on_joints_too(api_fuzzer_t *fuzzer, uint64_t extra_calls) {
    for (uint64_t i = 0; i < extra_calls && edn_world_get_bodies(fuzzer->world, NULL, 0); ++i) {
        const edn_body body = some_body(fuzzer);
        (one_in(fuzzer, 8) ? fuzz_couplings : fuzz_joints)(fuzzer, body);
    }
    return fuzzer_act(fuzzer);
}

static void assert_same_state(const edn_world *world, const edn_world *other, int act) {
    if (edn_world_hash(world) == edn_world_hash(other)) return;
    edn_difference difference;
    edn_world_compare(world, other, &difference);
    fail_msg("act %d differs: %s", act, difference.text);
}

static void play_on_both_paths(uint64_t seed) {
    static api_fuzzer_t fuzzers[2];
    error_log_t log;
    edn_hull *hull = lumpy_hull(seed, NULL, NULL);
    for (int i = 0; i < 2; ++i) {
        edn_world_def def = make_world_def(NULL, &log);
        def.id = 7;
        def.simd = i ? ED_SIMD_SCALAR : ED_SIMD_AUTO;
        fuzzers[i] = (api_fuzzer_t){
            .world = edn_world_create(&def, NULL), .hull = hull, .random = {seed}, .extreme = seed % 2};
    }
    for (int act = 0; act < ACTS; ++act) {
        act_on_joints_too(&fuzzers[0], seed / 2 % 3);
        if (act_on_joints_too(&fuzzers[1], seed / 2 % 3))
            assert_same_state(fuzzers[0].world, fuzzers[1].world, act);
    }
    most_joints = max_u32(most_joints, (uint32_t)edn_world_get_joints(fuzzers[0].world, NULL, 0));
    edn_world_destroy(fuzzers[0].world);
    edn_world_destroy(fuzzers[1].world);
    edn_hull_release(hull);
}

static void random_calls_give_the_same_bits_on_both_paths(void **state) {
    (void)state;
    for_each_seed(6, play_on_both_paths);
    assert_at_least(most_joints, 1);
}

int test_random_simd(void) {
    const struct CMUnitTest tests[] = {SEEDED_TEST(random_calls_give_the_same_bits_on_both_paths)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
