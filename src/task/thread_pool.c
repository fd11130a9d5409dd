#include "task/thread_pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define ease_core() _mm_pause()
#else
#define ease_core() ((void)0)
#endif

enum { TURNS_BEFORE_YIELDING = 200 };

struct thread_pool {
    pthread_mutex_t lock; // guards all but `running`
    pthread_cond_t changed;
    ed_job_fn *job;
    void *argument;
    uint32_t waiting_jobs;
    bool closing;
    atomic_uint running;
    uint32_t thread_count;
    pthread_t threads[ED_MAX_THREADS];
};

void wait_a_little(uint32_t *turns) {
    if (*turns < TURNS_BEFORE_YIELDING) {
        ++*turns;
        ease_core();
    } else {
        sched_yield();
    }
}

// False when the pool closes.
static bool await_job(thread_pool_t *pool) {
    pthread_mutex_lock(&pool->lock);
    while (!pool->waiting_jobs && !pool->closing)
        pthread_cond_wait(&pool->changed, &pool->lock);
    const bool has_job = !pool->closing;
    if (has_job) {
        --pool->waiting_jobs;
        atomic_fetch_add(&pool->running, 1);
    }
    pthread_mutex_unlock(&pool->lock);
    return has_job;
}

static void *serve(void *argument) {
    thread_pool_t *pool = argument;
    while (await_job(pool)) {
        pool->job(pool->argument);
        atomic_fetch_sub(&pool->running, 1);
    }
    return NULL;
}

static void submit(void *context, ed_job_fn *job, void *argument) {
    thread_pool_t *pool = context;
    pthread_mutex_lock(&pool->lock);
    // A running job reads these two without the lock, so they are written only when they change.
    if (pool->job != job) pool->job = job;
    if (pool->argument != argument) pool->argument = argument;
    ++pool->waiting_jobs;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->changed);
}

static void wait_for_jobs(void *context) {
    thread_pool_t *pool = context;
    pthread_mutex_lock(&pool->lock);
    pool->waiting_jobs = 0;
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t turns = 0; atomic_load(&pool->running);)
        wait_a_little(&turns);
}

static bool make_lock(thread_pool_t *pool) {
    if (pthread_mutex_init(&pool->lock, NULL)) return false;
    if (!pthread_cond_init(&pool->changed, NULL)) return true;
    pthread_mutex_destroy(&pool->lock);
    return false;
}

thread_pool_t *thread_pool_create(heap_t *heap, uint32_t thread_count) {
    thread_pool_t *pool = heap_allocate(heap, sizeof *pool);
    if (!pool) return NULL;
    *pool = (thread_pool_t){.closing = false};
    if (!make_lock(pool)) {
        heap_release(heap, pool, sizeof *pool);
        return NULL;
    }
    while (pool->thread_count < thread_count &&
           !pthread_create(&pool->threads[pool->thread_count], NULL, serve, pool)) {
        ++pool->thread_count;
    }
    return pool;
}

void thread_pool_destroy(heap_t *heap, thread_pool_t *pool) {
    if (!pool) return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->changed);
    for (uint32_t i = 0; i < pool->thread_count; ++i)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    heap_release(heap, pool, sizeof *pool);
}

ed_job_system thread_pool_jobs(thread_pool_t *pool) {
    return (ed_job_system){submit, wait_for_jobs, pool};
}
