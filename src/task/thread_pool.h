// The built-in job system: a thread pool whose threads sleep while they have no job.
#pragma once

#include "base/heap.h"
#include "task/names.h"

typedef struct thread_pool thread_pool_t;

// Makes a pool, with fewer threads than asked if the system refuses some. Returns null when out of memory.
thread_pool_t *thread_pool_create(heap_t *heap, uint32_t thread_count);
void thread_pool_destroy(heap_t *heap, thread_pool_t *pool);

// Returns the pool as a job system, which suits only the scheduler: all jobs between two waits must be the
// same job, and a wait cancels the jobs that have not started.
ed_job_system thread_pool_jobs(thread_pool_t *pool);

// Does one iteration of a spin wait. After the first few microseconds it yields the core, so that with more
// threads than cores the one that has work is not starved. `spins` starts at 0.
void spin_wait(uint32_t *spins);
