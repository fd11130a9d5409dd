// Changing the thread count, and profiling. Neither may change a result.
#include "support/errors.h"
#include "support/fixture.h"

// Columns of two, enough to be shared among threads.
static edn_world *open_crowd(void **state, const edn_world_def *def) {
    edn_world *world = fixture_open_with(state, def);
    add_floor(world);
    for (int column = 0; column < 300; ++column) {
        for (int level = 0; level < 2; ++level)
            add_body(world, ED_DYNAMIC, cube(0.5),
                     place(0.6 * column - 90 + 0.04 * level, 0.25 + 0.6 * level, 0));
    }
    return world;
}

static void threads_and_profiling_change_no_result(void **state) {
    const edn_world_def def = fixture_def(GRAVITY);
    edn_world *world = open_crowd(state, &def);
    step_world(world, 25);
    const uint64_t plain = edn_world_hash(world);
    world = open_crowd(state, &def);
    const int counts[] = {2, 7, 7, 1, 3};
    for (size_t i = 0; i < COUNT_OF(counts); ++i) {
        assert_int_equal(edn_world_set_thread_count(world, counts[i]), ED_OK);
        assert_int_equal(edn_world_get_thread_count(world), counts[i]);
        edn_world_set_profiling(world, i % 2);
        step_world(world, 5);
    }
    assert_int_equal(edn_world_hash(world), plain);
}

// A step finishes even if no job starts.
static void count_job(void *context, ed_job_fn *job, void *argument) {
    (void)job, (void)argument;
    ++*(int *)context;
}

static void wait_for_none(void *context) {
    (void)context;
}

static void the_hosts_job_system_is_asked_for_the_new_helpers(void **state) {
    int jobs = 0;
    edn_world_def def = fixture_def(GRAVITY);
    def.job_system = (ed_job_system){.submit = count_job, .wait = wait_for_none, .context = &jobs};
    edn_world *world = open_crowd(state, &def);
    step_world(world, 1);
    assert_int_equal(jobs, 0);
    edn_world_set_thread_count(world, 5);
    step_world(world, 1);
    assert_int_equal(jobs, 4);
}

static void a_bad_count_is_refused(void **state) {
    (void)state;
    const int before = edn_world_get_thread_count(error_fixture.world);
    assert_refused(edn_world_set_thread_count(error_fixture.world, 0), ED_ERROR_OUT_OF_RANGE, "thread_count");
    assert_refused(edn_world_set_thread_count(error_fixture.world, ED_MAX_THREADS + 1), ED_ERROR_OUT_OF_RANGE,
                   "thread_count");
    assert_int_equal(edn_world_get_thread_count(error_fixture.world), before);
}

static void with_no_memory_the_count_stays(void **state) {
    (void)state;
    test_heap_t heap = {0};
    error_log_t log = {0};
    const edn_world_def def = make_world_def(&heap, &log);
    edn_world *world = edn_world_create(&def, NULL);
    for (uint64_t request = 1; request <= 2; ++request) {
        heap.first_refused = heap.last_refused = heap.requests + request;
        assert_int_equal(edn_world_set_thread_count(world, 4), ED_ERROR_OUT_OF_MEMORY);
        assert_int_equal(edn_world_get_thread_count(world), 1);
        assert_int_equal(edn_world_step(world, STEP), ED_OK);
    }
    assert_int_equal(edn_world_set_thread_count(world, 4), ED_OK);
    edn_world_destroy(world);
    assert_int_equal(heap.bytes_held, 0);
}

static void a_profile_is_of_the_last_step_and_adds_up(void **state) {
    const edn_world_def def = fixture_def(GRAVITY);
    edn_world *world = open_crowd(state, &def);
    const ed_profile zeros = {0};
    for (int turn = 0; turn < 3; ++turn) {
        if (turn) edn_world_set_profiling(world, turn == 1);
        step_world(world, 2);
        const ed_profile p = edn_world_get_profile(world);
        assert_int_equal(p.step > 0, turn == 1);
        if (turn != 1) assert_memory_equal(&p, &zeros, sizeof p);
        assert_close(p.pairs + p.contacts + p.gameplay + p.plan + p.solve + p.advance + p.events + p.sleep,
                     p.step, 1e-5);
    }
}

int test_step_settings(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(threads_and_profiling_change_no_result),
        fixture_test(the_hosts_job_system_is_asked_for_the_new_helpers),
        ERROR_TEST(a_bad_count_is_refused),
        cmocka_unit_test(with_no_memory_the_count_stays),
        fixture_test(a_profile_is_of_the_last_step_and_adds_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
