#include "task/thread_pool.h"

#include "task/system_threads.h"

#include <stdatomic.h>

enum { SPINS_BEFORE_YIELDING = 200 };

struct thread_pool {
    monitor_t monitor; // guards all but `running`
    ed_job_fn *job;
    void *argument;
    uint32_t waiting_jobs;
    bool closing;
    atomic_uint running;
    uint32_t thread_count;
    system_thread_t threads[ED_MAX_THREADS];
};

void spin_wait(uint32_t *spins) {
    if (*spins < SPINS_BEFORE_YIELDING) {
        ++*spins;
        cpu_relax();
    } else {
        system_thread_yield();
    }
}

// Blocks until there is a job, and claims it. Returns false when the pool closes.
static bool await_job(thread_pool_t *pool) {
    monitor_lock(&pool->monitor);
    while (!pool->waiting_jobs && !pool->closing)
        monitor_wait(&pool->monitor);
    const bool has_job = !pool->closing;
    if (has_job) {
        --pool->waiting_jobs;
        atomic_fetch_add(&pool->running, 1);
    }
    monitor_unlock(&pool->monitor);
    return has_job;
}

static void run_worker(void *argument) {
    thread_pool_t *pool = argument;
    while (await_job(pool)) {
        pool->job(pool->argument);
        atomic_fetch_sub(&pool->running, 1);
    }
}

static void submit(void *context, ed_job_fn *job, void *argument) {
    thread_pool_t *pool = context;
    monitor_lock(&pool->monitor);
    // A running job reads `job` and `argument` without the lock, so they are written only when they change.
    if (pool->job != job) pool->job = job;
    if (pool->argument != argument) pool->argument = argument;
    ++pool->waiting_jobs;
    monitor_unlock(&pool->monitor);
    monitor_wake_one(&pool->monitor);
}

static void wait_for_jobs(void *context) {
    thread_pool_t *pool = context;
    monitor_lock(&pool->monitor);
    pool->waiting_jobs = 0;
    monitor_unlock(&pool->monitor);
    for (uint32_t spins = 0; atomic_load(&pool->running);)
        spin_wait(&spins);
}

thread_pool_t *thread_pool_create(heap_t *heap, uint32_t thread_count) {
    ASSERT(thread_count <= ED_MAX_THREADS);
    thread_pool_t *pool = heap_allocate(heap, sizeof *pool);
    if (!pool) return NULL;
    *pool = (thread_pool_t){.closing = false};
    if (!monitor_init(&pool->monitor)) {
        heap_release(heap, pool, sizeof *pool);
        return NULL;
    }
    for (; pool->thread_count < thread_count; ++pool->thread_count) {
        pool->threads[pool->thread_count] = (system_thread_t){.run = run_worker, .argument = pool};
        if (!system_thread_start(&pool->threads[pool->thread_count])) break;
    }
    return pool;
}

void thread_pool_destroy(heap_t *heap, thread_pool_t *pool) {
    if (!pool) return;
    monitor_lock(&pool->monitor);
    pool->closing = true;
    monitor_unlock(&pool->monitor);
    monitor_wake_all(&pool->monitor);
    for (uint32_t i = 0; i < pool->thread_count; ++i)
        system_thread_join(&pool->threads[i]);
    monitor_destroy(&pool->monitor);
    heap_release(heap, pool, sizeof *pool);
}

ed_job_system thread_pool_jobs(thread_pool_t *pool) {
    return (ed_job_system){submit, wait_for_jobs, pool};
}
