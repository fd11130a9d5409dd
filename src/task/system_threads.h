// The threading primitives that the thread pool needs: Windows', POSIX's, or none.
#pragma once

#if defined(_WIN32)
#include "task/system/windows.h"
#elif defined(__wasm__) && !defined(__EMSCRIPTEN_PTHREADS__)
#include "task/system/none.h"
#else
#include "task/system/posix.h"
#endif

// Hints to the CPU that this is a spin wait.
#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define cpu_relax() _mm_pause()
#elif defined(__aarch64__) && defined(__GNUC__)
#define cpu_relax() __asm__ volatile("yield")
#else
#define cpu_relax() ((void)0)
#endif
