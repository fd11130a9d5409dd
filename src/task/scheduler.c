// Work stealing. Each worker owns a contiguous share of a stage's blocks, so that from stage to stage it
// finds the same data in its own cache. A worker takes its own blocks from the front, and then steals other
// workers' from the back.
#include "task/scheduler.h"

#include "base/sort.h"
#include "math/float_mode.h"
#include "task/thread_pool.h"

#include <stdalign.h>
#include <stdatomic.h>

typedef struct share {
    alignas(CACHE_LINE) _Atomic uint64_t blocks; // the range [first, end), as the halves of a key
} share_t;

// The current stage. A worker reads it only after claiming a block, since the stage cannot end or be replaced
// until that block is done.
typedef struct stage {
    task_fn *task;
    void *context;
    uint32_t count, grain;
} stage_t;

struct scheduler {
    ed_job_system jobs;
    thread_pool_t *pool;
    uint32_t thread_count;
    atomic_bool helpers_wanted;
    atomic_uint helpers_arrived;
    alignas(CACHE_LINE) stage_t stage;
    alignas(CACHE_LINE) atomic_uint blocks_done;
    share_t shares[];
};

static size_t scheduler_size(uint32_t thread_count) {
    return sizeof(scheduler_t) + thread_count * sizeof(share_t);
}

scheduler_t *scheduler_create(heap_t *heap, uint32_t thread_count, ed_job_system jobs) {
    ASSERT(thread_count >= 1 && thread_count <= ED_MAX_THREADS);
    scheduler_t *scheduler = heap_allocate(heap, scheduler_size(thread_count));
    if (!scheduler) return NULL;
    *scheduler = (scheduler_t){.jobs = jobs, .thread_count = thread_count};
    for (uint32_t i = 0; i < thread_count; ++i)
        atomic_init(&scheduler->shares[i].blocks, 0);
    if (jobs.submit || thread_count == 1) return scheduler;
    scheduler->pool = thread_pool_create(heap, thread_count - 1);
    if (!scheduler->pool) {
        scheduler_destroy(heap, scheduler);
        return NULL;
    }
    scheduler->jobs = thread_pool_jobs(scheduler->pool);
    return scheduler;
}

void scheduler_destroy(heap_t *heap, scheduler_t *scheduler) {
    if (!scheduler) return;
    thread_pool_destroy(heap, scheduler->pool);
    heap_release(heap, scheduler, scheduler_size(scheduler->thread_count));
}

// Claims a block of the share and returns it, or returns NO_INDEX if none is left.
static uint32_t claim(share_t *share, bool from_front) {
    uint64_t blocks = atomic_load_explicit(&share->blocks, memory_order_relaxed);
    while (key_high(blocks) < key_low(blocks)) {
        const uint64_t rest = from_front ? blocks + make_key(1, 0) : blocks - 1;
        if (atomic_compare_exchange_weak_explicit(&share->blocks, &blocks, rest, memory_order_acquire,
                                                  memory_order_relaxed)) {
            return from_front ? key_high(blocks) : key_low(rest);
        }
    }
    return NO_INDEX;
}

// Runs blocks until none is left to claim, and returns whether there were any.
static bool work(scheduler_t *scheduler, uint32_t worker) {
    uint32_t done = 0;
    for (uint32_t i = 0; i < scheduler->thread_count; ++i) {
        share_t *share = &scheduler->shares[(worker + i) % scheduler->thread_count];
        for (uint32_t block = claim(share, i == 0); block != NO_INDEX; block = claim(share, i == 0)) {
            const stage_t *stage = &scheduler->stage;
            const uint32_t begin = block * stage->grain;
            stage->task(stage->context, begin, min_u32(begin + stage->grain, stage->count), worker);
            ++done;
        }
    }
    if (done) atomic_fetch_add_explicit(&scheduler->blocks_done, done, memory_order_release);
    return done;
}

static void help(void *argument) {
    scheduler_t *scheduler = argument;
    const uint32_t worker = atomic_fetch_add(&scheduler->helpers_arrived, 1) + 1;
    const float_mode_t mode = float_mode_enter();
    uint32_t spins = 0;
    while (atomic_load_explicit(&scheduler->helpers_wanted, memory_order_acquire)) {
        if (work(scheduler, worker)) spins = 0;
        spin_wait(&spins);
    }
    float_mode_leave(mode);
}

static void call_helpers(scheduler_t *scheduler) {
    atomic_store(&scheduler->helpers_arrived, 0);
    atomic_store(&scheduler->helpers_wanted, true);
    for (uint32_t i = 1; i < scheduler->thread_count; ++i)
        scheduler->jobs.submit(scheduler->jobs.context, help, scheduler);
}

void scheduler_for(scheduler_t *scheduler, uint32_t count, uint32_t grain, task_fn *task, void *context) {
    ASSERT(grain > 0);
    const uint64_t threads = scheduler->thread_count;
    if (threads == 1 || count <= grain) {
        if (count) task(context, 0, count, 0);
        return;
    }
    if (!atomic_load_explicit(&scheduler->helpers_wanted, memory_order_relaxed)) call_helpers(scheduler);
    const uint32_t blocks = divide_up(count, grain);
    scheduler->stage = (stage_t){task, context, count, grain};
    atomic_store_explicit(&scheduler->blocks_done, 0, memory_order_relaxed);
    for (uint64_t i = threads; i-- > 0;) {
        const uint64_t share =
            make_key((uint32_t)(blocks * i / threads), (uint32_t)(blocks * (i + 1) / threads));
        atomic_store_explicit(&scheduler->shares[i].blocks, share, memory_order_release);
    }
    work(scheduler, 0);
    uint32_t spins = 0;
    while (atomic_load_explicit(&scheduler->blocks_done, memory_order_acquire) < blocks)
        spin_wait(&spins);
}

void scheduler_release_helpers(scheduler_t *scheduler) {
    if (atomic_exchange(&scheduler->helpers_wanted, false)) scheduler->jobs.wait(scheduler->jobs.context);
}
