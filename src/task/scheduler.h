// Runs the stages of a step across threads.
//
// Helpers are called once, by the first stage that is worth sharing, and stay until scheduler_rest. A stage
// waits for its work, never for a thread, so it finishes whether or not any helper turns up.
#pragma once

#include "base/heap.h"
#include "task/names.h"

typedef struct scheduler scheduler_t;

// Does the items from `begin` up to `end`. No two calls at one time have the same `worker`, which is below
// the thread count.
typedef void task_fn(void *context, uint32_t begin, uint32_t end, uint32_t worker);

// With null functions in `jobs` it makes a pool of its own. Null when out of memory.
scheduler_t *scheduler_create(heap_t *heap, uint32_t thread_count, ed_job_system jobs);
void scheduler_destroy(heap_t *heap, scheduler_t *scheduler);

// Does `count` items, shared out in blocks of `grain`. Returns when all are done.
void scheduler_for(scheduler_t *scheduler, uint32_t count, uint32_t grain, task_fn *task, void *context);

// Sends the helpers home.
void scheduler_rest(scheduler_t *scheduler);
