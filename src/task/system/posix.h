// POSIX threads. The comments here also specify the other systems' functions. Include task/system_threads.h,
// not this.
#pragma once

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>

// A mutex with a condition variable.
typedef struct monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} monitor_t;

// A thread. The struct must stay at its address while the thread runs.
typedef struct system_thread {
    void (*run)(void *argument);
    void *argument;
    pthread_t handle;
} system_thread_t;

static inline bool monitor_init(monitor_t *monitor) {
    if (pthread_mutex_init(&monitor->lock, NULL)) return false;
    if (!pthread_cond_init(&monitor->changed, NULL)) return true;
    pthread_mutex_destroy(&monitor->lock);
    return false;
}

static inline void monitor_destroy(monitor_t *monitor) {
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
}

static inline void monitor_lock(monitor_t *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

static inline void monitor_unlock(monitor_t *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

// Releases the lock, sleeps until woken, and takes the lock again. Wake-ups may be spurious.
static inline void monitor_wait(monitor_t *monitor) {
    pthread_cond_wait(&monitor->changed, &monitor->lock);
}

static inline void monitor_wake_one(monitor_t *monitor) {
    pthread_cond_signal(&monitor->changed);
}

static inline void monitor_wake_all(monitor_t *monitor) {
    pthread_cond_broadcast(&monitor->changed);
}

static inline void *system_thread_main(void *argument) {
    const system_thread_t *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

// Calls `run` on a new thread. Returns false if the system refuses one.
static inline bool system_thread_start(system_thread_t *thread) {
    return !pthread_create(&thread->handle, NULL, system_thread_main, thread);
}

static inline void system_thread_join(system_thread_t *thread) {
    pthread_join(thread->handle, NULL);
}

// Yields the core to other threads.
static inline void system_thread_yield(void) {
    sched_yield();
}
