// Windows' own threads. posix.h says what each function does. Include task/system_threads.h, not this.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <stdbool.h>
#include <windows.h>

typedef struct monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
} monitor_t;

typedef struct system_thread {
    void (*run)(void *argument);
    void *argument;
    HANDLE handle;
} system_thread_t;

static inline bool monitor_init(monitor_t *monitor) {
    InitializeSRWLock(&monitor->lock);
    InitializeConditionVariable(&monitor->changed);
    return true;
}

static inline void monitor_destroy(monitor_t *monitor) {
    (void)monitor;
}

static inline void monitor_lock(monitor_t *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

static inline void monitor_unlock(monitor_t *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

static inline void monitor_wait(monitor_t *monitor) {
    SleepConditionVariableSRW(&monitor->changed, &monitor->lock, INFINITE, 0);
}

static inline void monitor_wake_one(monitor_t *monitor) {
    WakeConditionVariable(&monitor->changed);
}

static inline void monitor_wake_all(monitor_t *monitor) {
    WakeAllConditionVariable(&monitor->changed);
}

static inline unsigned __stdcall system_thread_main(void *argument) {
    const system_thread_t *thread = argument;
    thread->run(thread->argument);
    return 0;
}

// Through the C library, which the game's callbacks may use.
static inline bool system_thread_start(system_thread_t *thread) {
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, system_thread_main, thread, 0, NULL);
    return thread->handle != NULL;
}

static inline void system_thread_join(system_thread_t *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

static inline void system_thread_yield(void) {
    SwitchToThread();
}
