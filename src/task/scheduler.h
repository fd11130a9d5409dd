// Multithreading. The task scheduler is a parallel for loop, which runs each stage of a step across threads.
//
// The first stage that is worth sharing submits the helper jobs, which spin between stages until
// scheduler_release_helpers. A stage waits for its work and never for a thread, so it finishes even if no
// helper starts.
#pragma once

#include "base/heap.h"
#include "task/names.h"

typedef struct scheduler scheduler_t;

// A task processes the items in [begin, end). `worker` is below the thread count, and differs between
// concurrent calls.
typedef void task_fn(void *context, uint32_t begin, uint32_t end, uint32_t worker);

// Makes a scheduler on the host's job system, or on its own thread pool if the functions in `jobs` are null.
// Returns null when out of memory.
scheduler_t *scheduler_create(heap_t *heap, uint32_t thread_count, ed_job_system jobs);
void scheduler_destroy(heap_t *heap, scheduler_t *scheduler);

// Runs `task` over `count` items, in blocks of `grain`, and returns when all are done.
void scheduler_for(scheduler_t *scheduler, uint32_t count, uint32_t grain, task_fn *task, void *context);

// Ends the helper jobs, and waits for them to return.
void scheduler_release_helpers(scheduler_t *scheduler);
