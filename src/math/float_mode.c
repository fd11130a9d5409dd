// Sets and restores the floating-point control register, on each kind of processor.
#include "math/float_mode.h"

#include <float.h>

#if defined(__FAST_MATH__) || FLT_EVAL_METHOD == 2
#error                                                                                                       \
    "Eider needs each operation rounded as IEEE 754 says: no -ffast-math, and on 32-bit x86, -msse2 -mfpmath=sse"
#endif

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>

// MXCSR: all six exceptions masked and nothing else set. Its low six bits only record what has happened.
enum { STANDARD_MODE = 0x1F80, STATUS_BITS = 0x3F };

static float_mode_t read_mode(void) {
    return _mm_getcsr();
}

static void write_mode(float_mode_t mode) {
    _mm_setcsr((unsigned)mode);
}
#elif defined(__aarch64__)
// FPCR: all clear, which keeps denormals and NaNs' payloads. What has happened is in another register.
enum { STANDARD_MODE = 0, STATUS_BITS = 0 };

static float_mode_t read_mode(void) {
    float_mode_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_mode(float_mode_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}
#elif defined(__wasm__)
// WebAssembly has the standard mode and no other.
enum { STANDARD_MODE = 0, STATUS_BITS = 0 };

static float_mode_t read_mode(void) {
    return STANDARD_MODE;
}

static void write_mode(float_mode_t mode) {
    (void)mode;
}
#else
// Standard C reaches the rounding, but not the flushing of denormals.
#include <fenv.h>

enum { STANDARD_MODE = FE_TONEAREST, STATUS_BITS = 0 };

static float_mode_t read_mode(void) {
    return (float_mode_t)fegetround();
}

static void write_mode(float_mode_t mode) {
    (void)fesetround((int)mode);
}
#endif

static bool is_standard(float_mode_t mode) {
    return (mode & ~(float_mode_t)STATUS_BITS) == STANDARD_MODE;
}

float_mode_t float_mode_enter(void) {
    const float_mode_t previous = read_mode();
    if (!is_standard(previous)) write_mode(STANDARD_MODE);
    return previous;
}

void float_mode_leave(float_mode_t previous) {
    if (!is_standard(previous)) write_mode(previous);
}
