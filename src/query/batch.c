#include "query/batch.h"

#include "query/query.h"
#include "query/rays.h"

enum { CASTS_PER_BLOCK = 128 };

typedef struct batch_job {
    const world_t *world;
    const cast_batch_t *batch;
    atomic_uint found;
} batch_job_t;

static uint32_t cast_shapes(const world_t *world, const cast_batch_t *batch, uint32_t begin, uint32_t end) {
    uint32_t found = 0;
    for (uint32_t i = begin; i < end; ++i) {
        const pose_t start = {batch->rays[i].origin, batch->rotation};
        batch->hits[i] = (edn_hit){.fraction = 1};
        found += world_cast(world, batch->geometry, start, batch->rays[i].displacement, &batch->filter,
                            &batch->hits[i]);
    }
    return found;
}

static void cast_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    batch_job_t *job = context;
    const cast_batch_t *batch = job->batch;
    const uint32_t found = batch->geometry ? cast_shapes(job->world, batch, begin, end)
                                           : world_cast_rays(job->world, &batch->rays[begin], end - begin,
                                                             &batch->filter, &batch->hits[begin]);
    atomic_fetch_add_explicit(&job->found, found, memory_order_relaxed);
}

// The scheduler serves one caller at a time. A concurrent batch, or one inside a callback, runs on its own
// thread.
size_t world_cast_batch(const world_t *world, const cast_batch_t *batch) {
    ASSERT(batch->count <= UINT32_MAX);
    batch_job_t job = {world, batch, 0};
    atomic_bool *has_batch = &((world_t *)world)->has_batch;
    if (world_is_locked(world) || atomic_exchange_explicit(has_batch, true, memory_order_acquire)) {
        cast_task(&job, 0, (uint32_t)batch->count, 0);
    } else {
        scheduler_for(world->solver.scheduler, (uint32_t)batch->count, CASTS_PER_BLOCK, cast_task, &job);
        scheduler_release_helpers(world->solver.scheduler);
        atomic_store_explicit(has_batch, false, memory_order_release);
    }
    return atomic_load(&job.found);
}
