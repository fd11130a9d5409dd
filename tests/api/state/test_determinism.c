// Determinism: the same bits on every kernel path, thread count, job system and floating-point mode.
#include "support/digest.h"
#include "support/events.h"
#include "support/float_mode.h"
#include "support/scenes/solver_scenes.h"

#include <pthread.h>

enum { STEPS = 12 };

static edn_hull *hull;
static uint64_t reference; // the solver scenes' digest with one lane and one thread

static edn_world *make_world(ed_simd simd, int threads, ed_job_system jobs) {
    edn_world_def def = make_world_def(NULL, NULL);
    def.simd = simd;
    def.thread_count = threads;
    def.job_system = jobs;
    edn_world *world = edn_world_create(&def, NULL);
    solver_scene_add_ground(world);
    return world;
}

static edn_world *make_solver_scenes(ed_simd simd, int threads, ed_job_system jobs) {
    edn_world *world = make_world(simd, threads, jobs);
    solver_scene_add_everything(world, hull);
    return world;
}

static uint64_t digest_many_queries(const edn_world *world) {
    uint64_t digest = 0;
    random_t random = {5};
    for (int i = 0; i < 40; ++i)
        digest_queries(&digest, world, &random, 12);
    return digest;
}

static uint64_t play(edn_world *world, int steps) {
    uint64_t digest = 0;
    for (int i = 0; i < steps; ++i) {
        assert_int_equal(edn_world_step(world, STEP), ED_OK);
        digest_events(&digest, world);
    }
    return digest ^ edn_world_hash(world) ^ digest_many_queries(world);
}

static uint64_t play_solver_scenes(ed_simd simd, int threads, ed_job_system jobs) {
    edn_world *world = make_solver_scenes(simd, threads, jobs);
    const uint64_t digest = play(world, STEPS);
    edn_world_destroy(world);
    return digest;
}

static int set_up(void **state) {
    (void)state;
    hull = lumpy_hull(1, NULL, NULL);
    reference = play_solver_scenes(ED_SIMD_SCALAR, 1, (ed_job_system){0});
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    edn_hull_release(hull);
    return 0;
}

static void the_solver_scenes_have_what_they_should_and_their_digest_sees_one_bit(void **state) {
    (void)state;
    static event_checker_t checker;
    edn_world *world = make_solver_scenes(ED_SIMD_AUTO, 1, (ed_job_system){0});
    edn_snapshot *start = edn_snapshot_create(world);
    const edn_body tray = solver_scene_add_tray(world, 300);
    for (int i = 0; i < STEPS; ++i) {
        edn_world_step(world, STEP);
        event_checker_read(&checker, world);
    }
    assert_true(edn_body_get_contacts(world, tray, NULL, 0) > 40);
    assert_true(edn_world_get_stats(world).contact_count > 1500);
    assert_true(checker.trigger_enters >= 6);
    assert_int_equal(edn_world_validate(world), ED_OK);

    edn_world_restore(world, start);
    edn_world_set_gravity(world, xyz(0, nextafterf(-9.81F, 0), 0));
    assert_int_not_equal(play(world, STEPS), reference);
    edn_snapshot_destroy(start);
    edn_world_destroy(world);
}

static void paths_and_thread_counts_agree(void **state) {
    (void)state;
    static const int threads[] = {1, 2, 5};
    for (ed_simd simd = ED_SIMD_SCALAR; simd <= ED_SIMD_WASM; ++simd) {
        for (size_t i = 0; i < COUNT_OF(threads) && ed_simd_available(simd); ++i) {
            if (play_solver_scenes(simd, threads[i], (ed_job_system){0}) != reference)
                fail_msg("%s with %d threads differs", ed_simd_name(simd), threads[i]);
        }
    }
}

enum { WATCHED_PILES = 12, STRANGE_PILES = 9, PILED_BODIES = 1 + 3 * (WATCHED_PILES + STRANGE_PILES) };

static uint64_t step_and_watch(edn_world *world, const edn_body *watched) {
    uint64_t digest = 0;
    edn_world_step(world, STEP);
    for (uint32_t i = 0; i < 3 * WATCHED_PILES; ++i) {
        DIGEST(&digest, edn_pose, edn_body_get_pose(world, watched[i]));
        DIGEST(&digest, edn_vec, edn_body_get_velocity(world, watched[i]));
        DIGEST(&digest, edn_angular, edn_body_get_angular_velocity(world, watched[i]));
    }
    return digest;
}

// Each step is taken twice from one state, since the strangers' past decides which indices pairs get, and so
// their colours. The piles come early or late among the strangers, to meet other neighbours in other lanes.
static void watch_piles(ed_simd simd, uint32_t before) {
    edn_world *crowded = make_world(simd, 1, (ed_job_system){0});
    edn_world *alone = make_world(ED_SIMD_SCALAR, 1, (ed_job_system){0});
    solver_scene_add_piles(crowded, -200, before, hull, before);
    solver_scene_add_piles(crowded, 0, WATCHED_PILES, hull, 1);
    solver_scene_add_piles(crowded, 200, STRANGE_PILES - before, hull, STRANGE_PILES - before);
    edn_body bodies[PILED_BODIES];
    edn_world_get_bodies(crowded, bodies, PILED_BODIES);
    const uint32_t first = 1 + 3 * before;
    for (int step = 0; step < 60; ++step) {
        edn_snapshot *start = edn_snapshot_create(crowded);
        assert_int_equal(edn_world_restore(alone, start), ED_OK);
        edn_snapshot_destroy(start);
        for (uint32_t i = 1; i < PILED_BODIES; ++i)
            edn_body_set_enabled(alone, bodies[i], i - first < 3 * WATCHED_PILES);
        assert_int_equal(step_and_watch(crowded, &bodies[first]), step_and_watch(alone, &bodies[first]));
    }
    edn_world_destroy(crowded);
    edn_world_destroy(alone);
}

static void strangers_in_the_other_lanes_change_nothing(void **state) {
    (void)state;
    for (ed_simd simd = ED_SIMD_SCALAR; simd <= ED_SIMD_WASM; ++simd) {
        for (uint32_t before = 1; before < 8 && ed_simd_available(simd); before += 3)
            watch_piles(simd, before);
    }
}

// ---- The host's floating-point mode

static int leave_odd_mode(void **state) {
    (void)state;
    return fesetenv(FE_DFL_ENV);
}

// The test does no arithmetic here, so its own rounding plays no part.
static uint64_t use_every_kind_of_call(edn_world *world, rot_t rotation) {
    static const vec_t slant = {.x = 0.3F, .y = 0.7F};
    static const vec_t denormal = {.x = 1e-40F};
    static const point_t spot = {.x = 0.1, .y = 2.7};
    const edn_body body =
        add_body_with(world, make_body_def(ED_DYNAMIC, spot), edn_geometry_capsule(0.3F, 1.1F));
    edn_body_set_center_of_mass(world, body, slant);
    edn_body_teleport(world, body, spot, edn_rot_multiply(rotation, rotation));
    edn_body_add_force(world, body, denormal, ED_VELOCITY_CHANGE);
    uint64_t digest = edn_world_hash(world);
    edn_body_add_force_at_position(world, body, edn_rotate(rotation, slant), spot, ED_IMPULSE);
    const edn_joint_def joint = make_joint_def(ED_JOINT_HINGE, body, (edn_body){0}, spot);
    edn_joint_create(world, &joint);
    for (int i = 0; i < 4; ++i) {
        edn_world_step(world, 0.02F);
        digest_events(&digest, world);
    }
    edn_hit hit;
    assert_true(edn_world_raycast(world, spot, (vec_t){.x = 1.3F, .y = -7}, NULL, &hit));
    DIGEST(&digest, edn_point, hit.point);
    DIGEST(&digest, edn_vec, edn_body_get_point_velocity(world, body, hit.point));
    return digest ^ world_fingerprint(world);
}

static void the_hosts_mode_changes_nothing_and_is_put_back(void **state) {
    (void)state;
    edn_world *world = make_solver_scenes(ED_SIMD_AUTO, 2, (ed_job_system){0});
    edn_snapshot *start = edn_snapshot_create(world);
    static volatile rot_t rotation;
    rotation = random_rot(&(random_t){3});
    const uint64_t digest = use_every_kind_of_call(world, rotation);
    host_enter_odd_mode();
    const uint64_t mode = host_read_mode();
    edn_world_restore(world, start);
    assert_int_equal(use_every_kind_of_call(world, rotation), digest);
    assert_int_equal(host_read_mode(), mode);
    edn_snapshot_destroy(start);
    edn_world_destroy(world);
}

// ---- The host's jobs

typedef struct host_jobs {
    bool has_threads; // without them, jobs run inside `wait`
    int count, total;
    ed_job_fn *job;
    void *argument;
    pthread_t threads[ED_MAX_THREADS];
    _Atomic int spoilt_modes;
} host_jobs_t;

static void *run_in_odd_mode(void *context) {
    host_jobs_t *jobs = context;
    host_enter_odd_mode();
    const uint64_t mode = host_read_mode();
    jobs->job(jobs->argument);
    jobs->spoilt_modes += host_read_mode() != mode;
    return NULL;
}

static void submit(void *context, ed_job_fn *job, void *argument) {
    host_jobs_t *jobs = context;
    if (!jobs->count) {
        jobs->job = job;
        jobs->argument = argument;
    }
    if (jobs->has_threads)
        assert_int_equal(pthread_create(&jobs->threads[jobs->count], NULL, run_in_odd_mode, jobs), 0);
    assert_true(++jobs->count < 4);
    ++jobs->total;
}

static void wait_for_jobs(void *context) {
    host_jobs_t *jobs = context;
    while (jobs->count) {
        --jobs->count;
        if (jobs->has_threads) {
            pthread_join(jobs->threads[jobs->count], NULL);
        } else {
            jobs->job(jobs->argument);
        }
    }
}

static void host_job_systems_agree(void **state) {
    (void)state;
    for (int has_threads = 0; has_threads < 2; ++has_threads) {
        host_jobs_t jobs = {.has_threads = has_threads};
        assert_int_equal(play_solver_scenes(ED_SIMD_AUTO, 4, (ed_job_system){submit, wait_for_jobs, &jobs}),
                         reference);
        assert_int_equal(jobs.total, 3 * STEPS);
        assert_int_equal(jobs.count, 0);
        assert_int_equal(jobs.spoilt_modes, 0);
    }
}

// ---- Snapshots and queries

static void a_restored_world_replays_on_another_path(void **state) {
    (void)state;
    edn_world *world = make_solver_scenes(ED_SIMD_AUTO, 2, (ed_job_system){0});
    edn_world *other = make_world(ED_SIMD_SCALAR, 1, (ed_job_system){0});
    play(world, 4);
    edn_snapshot *snapshot = edn_snapshot_create(world);
    const uint64_t digest = play(world, 5);
    assert_int_equal(edn_world_restore(world, snapshot), ED_OK);
    assert_int_equal(play(world, 5), digest);
    edn_world_destroy(world);
    assert_int_equal(edn_world_restore(other, snapshot), ED_OK);
    edn_snapshot_destroy(snapshot);
    assert_int_equal(play(other, 5), digest);
    edn_world_destroy(other);
}

typedef struct reader {
    pthread_t thread;
    const edn_world *world;
    uint64_t digest;
} reader_t;

static void *read_world(void *context) {
    reader_t *reader = context;
    reader->digest = digest_many_queries(reader->world) ^ world_fingerprint(reader->world);
    return NULL;
}

static void queries_run_on_many_threads_at_once(void **state) {
    (void)state;
    edn_world *world = make_solver_scenes(ED_SIMD_AUTO, 1, (ed_job_system){0});
    play(world, 2);
    add_body_with(world, make_body_def(ED_STATIC, place(0, 6, 0)), cube(3));
    reader_t readers[4];
    for (size_t i = 0; i < COUNT_OF(readers); ++i) {
        readers[i].world = world;
        assert_int_equal(pthread_create(&readers[i].thread, NULL, read_world, &readers[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(readers); ++i)
        pthread_join(readers[i].thread, NULL);
    for (size_t i = 0; i < COUNT_OF(readers); ++i)
        assert_int_equal(readers[i].digest, digest_many_queries(world) ^ world_fingerprint(world));
    edn_world_destroy(world);
}

int test_determinism(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solver_scenes_have_what_they_should_and_their_digest_sees_one_bit),
        cmocka_unit_test(paths_and_thread_counts_agree),
        cmocka_unit_test(strangers_in_the_other_lanes_change_nothing),
        cmocka_unit_test_teardown(the_hosts_mode_changes_nothing_and_is_put_back, leave_odd_mode),
        cmocka_unit_test(host_job_systems_agree),
        cmocka_unit_test(a_restored_world_replays_on_another_path),
        cmocka_unit_test(queries_run_on_many_threads_at_once),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
