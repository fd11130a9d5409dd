// The built-in threads between steps, as Linux reports them.
#define _POSIX_C_SOURCE 200809L // NOLINT: the C library's own name

#include "support/scenes/solver_scenes.h"

#ifdef __linux__
#include <glob.h>
#include <stdio.h>
#include <time.h>

enum { THREADS = 4, MOST_LOOKS = 6000 };

// A thread that spins or yields is in the state R, and one that waits in S.
static size_t count_sleeping_threads(void) {
    glob_t threads;
    assert_int_equal(glob("/proc/self/task/*/stat", 0, NULL, &threads), 0);
    size_t count = 0;
    for (size_t i = 0; i < threads.gl_pathc; ++i) {
        FILE *file = fopen(threads.gl_pathv[i], "r");
        assert_non_null(file);
        char state = 0;
        count += fscanf(file, "%*s %*s %c", &state) == 1 && state == 'S';
        fclose(file);
    }
    globfree(&threads);
    return count;
}

static void idle_workers_sleep(void **state) {
    (void)state;
    edn_world_def def = make_world_def(NULL, NULL);
    def.thread_count = THREADS;
    edn_world *world = edn_world_create(&def, NULL);
    solver_scene_add_ground(world);
    solver_scene_add_wall(world, 0, 200);
    for (int step = 0; step < 3; ++step) {
        assert_int_equal(edn_world_step(world, STEP), ED_OK);
        for (int looks = 0; count_sleeping_threads() < THREADS - 1; ++looks) {
            assert_at_most(looks, MOST_LOOKS);
            nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        }
    }
    edn_world_destroy(world);
}
#else
static void idle_workers_sleep(void **state) {
    (void)state;
    skip();
}
#endif

int test_threads(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(idle_workers_sleep)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
