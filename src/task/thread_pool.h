// The built-in job system. Its threads sleep while they have no job.
#pragma once

#include "base/heap.h"
#include "task/names.h"

typedef struct thread_pool thread_pool_t;

// Null when out of memory. It makes do with fewer threads if the system refuses some.
thread_pool_t *thread_pool_create(heap_t *heap, uint32_t thread_count);
void thread_pool_destroy(heap_t *heap, thread_pool_t *pool);

// It serves the scheduler alone: all jobs between two waits are the same job, and a wait drops those that
// have not started.
ed_job_system thread_pool_jobs(thread_pool_t *pool);

// One turn of a busy wait. Past the first few microseconds it offers the core to other threads, so that more
// threads than cores do not starve the one that has the work. `turns` starts at 0.
void wait_a_little(uint32_t *turns);
