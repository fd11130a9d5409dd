// The floating-point modes that a game may have set when it calls the engine.
#pragma once

#include <fenv.h>
#include <stdint.h>

#ifdef __SSE2__
#include <xmmintrin.h>

static inline uint64_t host_read_mode(void) {
    return _mm_getcsr() & ~0x3FU;
}

static inline void host_flush_denormals(void) {
    _mm_setcsr(_mm_getcsr() | 0x8040U);
}
#elif defined(__aarch64__)
static inline uint64_t host_read_mode(void) {
    uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static inline void host_flush_denormals(void) {
    __asm__ volatile("msr fpcr, %0" : : "r"(host_read_mode() | 1U << 24));
}
#else
static inline uint64_t host_read_mode(void) {
    return (uint64_t)fegetround();
}

static inline void host_flush_denormals(void) {}
#endif

static inline void host_enter_odd_mode(void) {
    fesetround(FE_UPWARD);
    host_flush_denormals();
}
