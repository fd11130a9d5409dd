// A loaded world goes on bit for bit, whatever it holds. Saving and loading can run out of memory.
#include "save_fixture.h"
#include "support/api_fuzzer/fuzzer.h"
#include "support/gameplay.h"
#include "support/scenes/solver_scenes.h"
#include "support/scenes/terrain.h"

#include <stdio.h>

#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#endif

#define SCRATCH_FILE "sauvegardé_" DIM_EXPANDED_STRING(ED_DIM) "d.eider"

// ---- Going on bit for bit

static void a_snapshot_holds_every_feature(void **state) {
    (void)state;
    edn_snapshot *snapshot = edn_snapshot_create(saves.world);
    const outcome_t first = save_scene_play(saves.world);
    for (int kind = 0; kind < EVENT_KINDS; ++kind)
        assert_at_least(first.events[kind], 2);
    assert_int_equal(edn_world_restore(saves.world, snapshot), ED_OK);
    edn_snapshot_destroy(snapshot);
    save_scene_check(saves.world);
    const outcome_t second = save_scene_play(saves.world);
    assert_memory_equal(&first, &second, sizeof first);
}

static void a_loaded_world_goes_on_as_the_saved_one(void **state) {
    (void)state;
    copy_across();
    save_scene_check(saves.other);
    write_save(saves.other, &saves.edited);
    assert_int_equal(saves.edited.size, saves.save.size);
    assert_memory_equal(saves.edited.bytes, saves.save.bytes, saves.save.size);
    const outcome_t outcomes[2] = {save_scene_play(saves.world), save_scene_play(saves.other)};
    assert_worlds_same();
    assert_memory_equal(&outcomes[0], &outcomes[1], sizeof *outcomes);
}

static void so_does_one_that_takes_every_path_of_the_solver(void **state) {
    (void)state;
    empty_first_world();
    edn_hull *hull = lumpy_hull(3, NULL, NULL);
    solver_scene_add_ground(saves.world);
    solver_scene_add_piles(saves.world, 100, 6, hull, 1);
    solver_scene_add_tray(saves.world, 200);
    solver_scene_add_rides(saves.world, 300);
    solver_scene_add_harbour(saves.world, 400, 8);
    solver_scene_add_crowd(saves.world, 500, 8);
    solver_scene_add_terrain(saves.world, 600, hull);
    edn_hull_release(hull);
    for (int step = 0; step < 40; ++step) {
        if (step % 8 == 0) copy_across();
        edn_world_step(saves.world, STEP);
        edn_world_step(saves.other, STEP);
        if (step % 8 == 7) assert_worlds_same();
    }
}

static void so_does_a_boomerang_that_nears_the_ground(void **state) {
    (void)state;
    empty_first_world();
    add_body_with(saves.world, make_body_def(ED_STATIC, place(0, 0, 0)), edn_geometry_plane());
    const edn_body thrower =
        add_body_with(saves.world, make_body_def(ED_STATIC, place(-1, 2, 0)), ball(0.2F));
    const edn_body stick = add_body_with(saves.world, make_body_def(ED_DYNAMIC, place(0, 2, 0)), ball(0.2F));
    const edn_boomerang_def def = throw_from(thrower, xyz(1, -0.1, 0));
    assert_int_equal(edn_boomerang_throw(saves.world, stick, &def), ED_OK);
    for (int step = 0; step < 30; ++step) {
        copy_across();
        edn_world_step(saves.world, STEP);
        edn_world_step(saves.other, STEP);
        assert_worlds_same();
    }
}

static uint64_t play_at_random(api_fuzzer_t *fuzzer, edn_world *world) {
    uint64_t digest = 0;
    fuzzer->world = world;
    for (int i = 0; i < 60; ++i) {
        if (fuzzer_act(fuzzer)) digest_events(&digest, world);
    }
    return digest ^ world_fingerprint(world);
}

// Each round is played in the saved world, in a loaded one, and in one loaded without the caches. The event
// checker sees to it that, even there, each enter has one exit.
static void play_rounds(uint64_t seed) {
    static api_fuzzer_t fuzzers[3];
    empty_first_world();
    edn_hull *hull = lumpy_hull(seed, NULL, NULL);
    fuzzers[0] = (api_fuzzer_t){.hull = hull, .random = {seed}, .extreme = seed % 2};
    for (int round = 0; round < 10; ++round) {
        fuzzers[1] = fuzzers[2] = fuzzers[0];
        copy_across();
        const uint64_t digest = play_at_random(&fuzzers[0], saves.world);
        const uint64_t loaded_digest = play_at_random(&fuzzers[1], saves.other);
        assert_worlds_same();
        assert_int_equal(loaded_digest, digest);
        drop_caches(&saves.save);
        load_save(saves.other, &saves.edited);
        play_at_random(&fuzzers[2], saves.other);
        assert_world_valid(saves.other, &saves.log);
        event_checker_close(&fuzzers[2].checker, saves.other);
    }
    edn_hull_release(hull);
}

static void so_do_worlds_made_by_random_calls(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= (is_thorough() ? 40 : 2); ++seed)
        play_rounds(seed);
}

// ---- Failures

static void refuse_request(test_heap_t *heap, uint64_t request) {
    heap->first_refused = heap->last_refused = heap->requests + request;
    heap->refusals = 0;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    const uint64_t before = world_fingerprint(saves.other);
    uint64_t request = 1;
    for (refuse_request(&saves.heaps[1], request); try_load_save(saves.other, &saves.save) != ED_OK;
         refuse_request(&saves.heaps[1], request += is_thorough() ? 1 : 7)) {
        assert_int_equal(saves.log.last.status, ED_ERROR_OUT_OF_MEMORY);
        assert_int_equal(world_fingerprint(saves.other), before);
    }
    assert_true(request > 100 && !saves.heaps[1].refusals);
    assert_worlds_same();
    edn_difference difference;
    refuse_request(&saves.heaps[0], 1);
    assert_int_equal(edn_world_compare(saves.world, saves.other, &difference), ED_ERROR_OUT_OF_MEMORY);
    for (request = 1, refuse_request(&saves.heaps[0], 1);
         edn_world_save_file(saves.world, SCRATCH_FILE) != ED_OK; refuse_request(&saves.heaps[0], ++request))
        assert_int_equal(saves.log.last.status, ED_ERROR_OUT_OF_MEMORY);
    assert_true(request > 2 && !saves.heaps[0].refusals);
    remove(SCRATCH_FILE);
}

static bool save_in_hook(void *context, edn_contact_edit *contact) {
    (void)contact;
    assert_int_equal(edn_world_save_bytes(saves.world, NULL, 0), 0);
    assert_failed(saves.log.last.status, ED_ERROR_BUSY, "inside a step");
    assert_null(edn_snapshot_create(saves.world));
    assert_int_equal(try_load_save(saves.world, &saves.save), ED_ERROR_BUSY);
    ++*(int *)context;
    return true;
}

static void half_a_step_cannot_be_saved(void **state) {
    (void)state;
    int calls = 0;
    edn_world_set_contact_hook(saves.world, save_in_hook, &calls);
    edn_shape_set_calls_hook(saves.world, first_shape(saves.world, save_scene_body(saves.world, "target")),
                             true);
    edn_world_step(saves.world, STEP);
    assert_at_least(calls, 1);
}

// ---- Files

// As if the disk were full.
static void check_a_write_that_fails(void) {
#ifndef _WIN32
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
    const ed_status status = edn_world_save_file(saves.world, SCRATCH_FILE);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_failed(status, ED_ERROR_FILE, SCRATCH_FILE);
    assert_true(read_save(SCRATCH_FILE, &saves.edited));
    assert_int_equal(saves.edited.size, edn_world_save_bytes(saves.other, NULL, 0));
#endif
}

static void a_file_is_replaced_whole_or_not_at_all(void **state) {
    (void)state;
    assert_int_equal(edn_world_save_file(saves.other, SCRATCH_FILE), ED_OK);
    check_a_write_that_fails();
    assert_int_equal(edn_world_save_file(saves.world, SCRATCH_FILE), ED_OK);
    assert_int_equal(edn_world_load_file(saves.other, SCRATCH_FILE), ED_OK);
    remove(SCRATCH_FILE);
    assert_worlds_same();
    assert_failed(edn_world_load_file(saves.other, "no_such.eider"), ED_ERROR_FILE,
                  "cannot read \"no_such.eider\"");
    assert_failed(edn_world_save_file(saves.other, "no_such/a.eider"), ED_ERROR_FILE, "cannot write");
    assert_failed(edn_world_load_file(saves.other, "."), ED_ERROR_FILE, "cannot read");
    assert_failed(edn_world_save_file(saves.other, "."), ED_ERROR_FILE, "cannot write");
    assert_failed(edn_world_save_file(saves.other, NULL), ED_ERROR_NULL, "path");
}

// ---- Geometry

static double ripples(double x, double z) {
    return 0.1 * sin(x) * cos(z);
}

static void a_shared_mesh_is_saved_once(void **state) {
    (void)state;
    empty_first_world();
    edn_mesh *mesh = terrain_mesh(DIM == 3 ? 20 : 400, 1, ripples);
    size_t sizes[2];
    for (int i = 0; i < 2; ++i) {
        add_body_with(saves.world, make_body_def(ED_STATIC, place(0, i, 0)), edn_geometry_mesh(mesh));
        sizes[i] = edn_world_save_bytes(saves.world, NULL, 0);
    }
    edn_mesh_release(mesh);
    assert_at_least(sizes[0], 6000);
    assert_at_most(sizes[1] - sizes[0], 500);
}

// On a coarse grid, many points are inside, in a face or on an edge.
static void hulls_come_back_with_the_same_faces(void **state) {
    (void)state;
    empty_first_world();
    add_body_with(saves.world, make_body_def(ED_STATIC, place(0, 0, 0)), edn_geometry_plane());
    random_t random = {5};
    for (int i = 0; i < 30; ++i) {
        vec_t points[40];
        for (size_t k = 0; k < COUNT_OF(points); ++k) {
            const vec_t free = random_vec(&random, -2, 2);
            points[k] = i % 2 ? free : xyz(roundf(free.x), roundf(free.y), roundf(vec_at(free, DIM - 1)));
        }
        edn_hull *hull = edn_hull_create(points, COUNT_OF(points), NULL, NULL);
        const edn_body body = add_body_with(
            saves.world, make_body_def(ED_DYNAMIC, place(0.5 * i, 2 + 0.1 * i, 0)), edn_geometry_hull(hull));
        edn_body_set_angular_velocity(saves.world, body, random_angular(&random, 3));
        edn_hull_release(hull);
    }
    copy_across();
    edn_world_step(saves.world, STEP);
    edn_world_step(saves.other, STEP);
    assert_worlds_same();
}

int test_saves(void) {
    const struct CMUnitTest tests[] = {
        save_test(a_snapshot_holds_every_feature),
        save_test(a_loaded_world_goes_on_as_the_saved_one),
        save_test(so_does_one_that_takes_every_path_of_the_solver),
        save_test(so_does_a_boomerang_that_nears_the_ground),
        save_test(so_do_worlds_made_by_random_calls),
        save_test(each_allocation_may_fail),
        save_test(half_a_step_cannot_be_saved),
        save_test(a_file_is_replaced_whole_or_not_at_all),
        save_test(a_shared_mesh_is_saved_once),
        save_test(hulls_come_back_with_the_same_faces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
