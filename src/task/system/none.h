// A system with no threads. Starting a thread always fails, so the calling thread does all of a step's work
// and nothing ever waits. Include task/system_threads.h, not this.
#pragma once

#include <stdbool.h>

typedef char monitor_t;

typedef struct system_thread {
    void (*run)(void *argument);
    void *argument;
} system_thread_t;

#define monitor_init(monitor) true
#define monitor_destroy(monitor) ((void)0)
#define monitor_lock(monitor) ((void)0)
#define monitor_unlock(monitor) ((void)0)
#define monitor_wait(monitor) ((void)0)
#define monitor_wake_one(monitor) ((void)0)
#define monitor_wake_all(monitor) ((void)0)
#define system_thread_start(thread) false
#define system_thread_join(thread) ((void)0)
#define system_thread_yield() ((void)0)
