// Water as part of a world's state: the same bits everywhere, snapshots, memory and random calls.
#include "support/api_fuzzer/fuzzer.h"
#include "support/digest.h"
#include "support/events.h"
#include "support/scenes/meshes.h"
#include "support/scenes/solver_scenes.h"
#include "support/water.h"

static water_checker_t water_checker;

static uint64_t play(edn_world *world, int steps) {
    uint64_t digest = 0;
    for (int i = 0; i < steps; ++i) {
        assert_int_equal(edn_world_step(world, STEP), ED_OK);
        digest_water(&digest, world);
    }
    return digest ^ edn_world_hash(world);
}

// ---- Determinism and snapshots

// A fine mesh is added, whose small facets are measured in a way of their own.
static edn_world *make_harbour(ed_simd simd, int threads, uint32_t count, test_heap_t *heap) {
    edn_world_def def = make_world_def(heap, NULL);
    def.simd = simd;
    def.thread_count = threads;
    edn_world *world = edn_world_create(&def, NULL);
    solver_scene_add_harbour(world, 0, count);
    edn_mesh *mesh = blob_mesh(24);
    const edn_body blob = add_float(world, edn_geometry_mesh(mesh), 500, place(0, 20.2, 1.7));
    edn_body_set_angular_velocity(world, blob, about_z(4));
    edn_mesh_release(mesh);
    return world;
}

static uint64_t play_harbour(ed_simd simd, int threads) {
    test_heap_t heap = {.poison = (uint8_t)(0xFF * (threads % 2))};
    edn_world *world = make_harbour(simd, threads, 300, &heap);
    const uint64_t digest = play(world, 10);
    edn_world_destroy(world);
    assert_int_equal(heap.bytes_held, 0);
    return digest;
}

static void paths_and_thread_counts_agree(void **state) {
    (void)state;
    const uint64_t reference = play_harbour(ED_SIMD_SCALAR, 1);
    for (ed_simd simd = ED_SIMD_SCALAR; simd <= ED_SIMD_WASM; ++simd) {
        if (ed_simd_available(simd)) assert_int_equal(play_harbour(simd, 2 + (int)simd % 3), reference);
    }
}

// The world that it was saved from is gone, and with it all but the snapshot's hold on waves and meshes.
static void a_snapshot_replays_in_its_own_world_and_in_a_new_one(void **state) {
    (void)state;
    edn_world *world = make_harbour(ED_SIMD_AUTO, 1, 30, NULL);
    play(world, 20);
    edn_water waters[2];
    edn_world_get_waters(world, waters, 2);
    edn_body bodies[8];
    edn_world_get_bodies(world, bodies, COUNT_OF(bodies));
    edn_body_destroy(world, bodies[2]); // its exit is pending
    edn_snapshot *snapshot = edn_snapshot_create(world);
    const uint64_t digest = play(world, 40);

    edn_water_destroy(world, waters[1]);
    edn_body_set_floats(world, bodies[6], NULL);
    play(world, 3);
    assert_int_equal(edn_world_restore(world, snapshot), ED_OK);
    assert_int_equal(play(world, 40), digest);
    edn_world_destroy(world);

    edn_world_def def = make_world_def(NULL, NULL);
    def.simd = ED_SIMD_SCALAR;
    world = edn_world_create(&def, NULL);
    assert_int_equal(edn_world_restore(world, snapshot), ED_OK);
    edn_snapshot_destroy(snapshot);
    assert_int_equal(play(world, 40), digest);
    edn_world_destroy(world);
}

static void a_snapshot_from_before_the_water_takes_it_away(void **state) {
    (void)state;
    edn_world *world = edn_world_create(NULL, NULL);
    add_float(world, cube(1), 500, place(0, 0, 0));
    edn_snapshot *snapshot = edn_snapshot_create(world);
    const uint64_t dry = play(world, 10);
    edn_world_restore(world, snapshot);
    const edn_water water = add_sea(world, NULL, 0);
    assert_int_not_equal(play(world, 10), dry);
    edn_world_restore(world, snapshot);
    assert_false(edn_water_is_valid(world, water));
    assert_int_equal(play(world, 10), dry);
    edn_snapshot_destroy(snapshot);
    edn_world_destroy(world);
}

// ---- Memory

static uint64_t fingerprint(const edn_world *world) {
    uint64_t digest = world_fingerprint(world);
    digest_water(&digest, world);
    return digest;
}

// A call that fails must change nothing, and then work.
#define INSIST(succeeded)                                                                                    \
    do {                                                                                                     \
        const uint64_t before = fingerprint(world);                                                          \
        if (succeeded) break;                                                                                \
        assert_int_equal(log->last.status, ED_ERROR_OUT_OF_MEMORY);                                          \
        assert_int_equal(fingerprint(world), before);                                                        \
        assert_true(succeeded);                                                                              \
    } while (0)

static void step_short_of_memory(edn_world *world, const error_log_t *log) {
    for (int i = 0; i < 3; ++i) {
        if (edn_world_step(world, STEP) != ED_OK) assert_int_equal(log->last.status, ED_ERROR_OUT_OF_MEMORY);
        water_checker_read(&water_checker, world);
        assert_world_valid(world, log);
    }
}

static void use_water(edn_world *world, const error_log_t *log, const edn_body *bodies,
                      const edn_mesh *mesh) {
    const edn_wave wave = wave_along_x(0.1, 3);
    const edn_water_def rough = water_with(&wave, 1);
    const vec_t point = xyz(0, -0.5, 0);
    const edn_floats_def floats[] = {floats_at(&point, 1, 5000), floats_of_mesh(mesh)};
    edn_water water;
    INSIST((water = add_sea(world, NULL, 0)).id);
    INSIST(edn_body_set_floats(world, bodies[0], &floats[0]) == ED_OK);
    step_short_of_memory(world, log);
    assert_int_equal(water_checker.count, 3);
    INSIST(edn_water_set_def(world, water, &rough) == ED_OK);
    INSIST(edn_body_set_floats(world, bodies[1], &floats[1]) == ED_OK);
    step_short_of_memory(world, log);
    assert_between(wet_share(world, bodies[2]), 0.2, 0.8);
    assert_int_equal(edn_water_destroy(world, water), ED_OK);
    step_short_of_memory(world, log);
    assert_int_equal(water_checker.count, 0);
}

// Refuses one request, counted from when the bodies are made. Returns whether there were that many.
static bool refuse_request(uint64_t refused, const edn_mesh *mesh) {
    test_heap_t heap = {.poison = (uint8_t)refused};
    error_log_t log = {0};
    const edn_world_def def = make_world_def(&heap, &log);
    edn_world *world = edn_world_create(&def, NULL);
    edn_body bodies[3];
    for (int i = 0; i < 3; ++i)
        bodies[i] = add_float(world, edn_geometry_box(xyz(3, 1, 1)), 500, place(5 * i, 0, 0));
    edn_shape_def second = make_shape_def(cube(1));
    second.offset = xyz(0.3, 0.3, 0.3);
    edn_shape_create(world, bodies[2], &second);
    heap.first_refused = heap.last_refused = heap.requests + refused;
    water_checker.count = 0;
    use_water(world, &log, bodies, mesh);
    edn_world_destroy(world);
    assert_int_equal(heap.bytes_held, 0);
    return heap.refusals;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    edn_mesh *mesh = blob_mesh(4);
    uint64_t refused = 1;
    while (refuse_request(refused, mesh))
        ++refused;
    assert_at_least(refused, 40);
    edn_mesh_release(mesh);
}

static void floating_in_steady_state_allocates_nothing(void **state) {
    (void)state;
    test_heap_t heap = {0};
    edn_world *world = make_harbour(ED_SIMD_AUTO, 1, 14, &heap);
    edn_snapshot *snapshot = edn_snapshot_create(world);
    play(world, 60);
    const uint64_t requests = heap.requests;
    edn_world_restore(world, snapshot);
    play(world, 60);
    assert_int_equal(heap.requests, requests);
    edn_snapshot_destroy(snapshot);
    edn_world_destroy(world);
}

// Returns what the world holds once they have floated. Each has a size of its own if `growth` is not 0.
static size_t float_and_measure(const edn_mesh *mesh, int count, bool at_once, float growth) {
    edn_world *world = edn_world_create(NULL, NULL);
    add_sea(world, NULL, 0);
    for (int i = 0; i < count; ++i) {
        const edn_geometry geometry =
            mesh ? edn_geometry_mesh(mesh) : edn_geometry_capsule(0.3F, 1 + growth * (float)i);
        const edn_body body = add_float(world, geometry, 500, place(3 * i, 0, 0));
        edn_world_step(world, STEP);
        if (!at_once) edn_body_destroy(world, body);
    }
    const size_t bytes = edn_world_get_stats(world).memory_bytes;
    edn_world_destroy(world);
    return bytes;
}

static void bodies_of_one_mesh_share_what_is_built_for_it(void **state) {
    (void)state;
    edn_mesh *coarse = blob_mesh(4);
    edn_mesh *fine = blob_mesh(DIM == 3 ? 24 : 200);
    const size_t for_one = float_and_measure(fine, 1, true, 0) - float_and_measure(coarse, 1, true, 0);
    assert_at_least(for_one, 10000);
    assert_at_most(float_and_measure(fine, 30, true, 0) - float_and_measure(coarse, 30, true, 0),
                   2 * for_one);
    edn_mesh_release(coarse);
    edn_mesh_release(fine);
}

static void buoyancy_meshes_that_come_and_go_do_not_pile_up(void **state) {
    (void)state;
    assert_at_most(float_and_measure(NULL, 300, false, 1e-3F),
                   float_and_measure(NULL, 300, false, 0) + 300000);
}

// ---- Random calls

static uint64_t check_fuzzer(uint64_t seed, ed_simd simd) {
    static api_fuzzer_t fuzzer;
    edn_world_def def = make_world_def(NULL, &(error_log_t){0});
    def.simd = simd;
    edn_hull *hull = lumpy_hull(seed, NULL, NULL);
    fuzzer = (api_fuzzer_t){.world = edn_world_create(&def, NULL), .hull = hull, .random = {seed}};
    add_sea(fuzzer.world, NULL, 0);
    uint64_t digest = 0;
    for (int i = 0; i < 500; ++i) {
        if (!fuzzer_act(&fuzzer)) continue;
        water_checker_read(&water_checker, fuzzer.world);
        digest_water(&digest, fuzzer.world);
    }
    event_checker_close(&fuzzer.checker, fuzzer.world);
    water_checker_read(&water_checker, fuzzer.world);
    assert_int_equal(water_checker.count, 0);
    edn_world_destroy(fuzzer.world);
    edn_hull_release(hull);
    return digest;
}

static void under_random_calls_every_enter_gets_one_exit_on_every_path(void **state) {
    (void)state;
    enum { SEEDS = 3 };
    water_checker = (water_checker_t){0};
    for (uint64_t seed = 1; seed <= SEEDS; ++seed)
        assert_int_equal(check_fuzzer(seed, ED_SIMD_AUTO), check_fuzzer(seed, ED_SIMD_SCALAR));
    assert_at_least(water_checker.enters, 5 * SEEDS);
}

int test_water_state(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_and_thread_counts_agree),
        cmocka_unit_test(a_snapshot_replays_in_its_own_world_and_in_a_new_one),
        cmocka_unit_test(a_snapshot_from_before_the_water_takes_it_away),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(floating_in_steady_state_allocates_nothing),
        cmocka_unit_test(bodies_of_one_mesh_share_what_is_built_for_it),
        cmocka_unit_test(buoyancy_meshes_that_come_and_go_do_not_pile_up),
        cmocka_unit_test(under_random_calls_every_enter_gets_one_exit_on_every_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
