// The little that the thread pool needs of the system: Windows' own threads, POSIX's, or none.
#pragma once

#if defined(_WIN32)
#include "task/system/windows.h"
#elif defined(__wasm__) && !defined(__EMSCRIPTEN_PTHREADS__)
#include "task/system/none.h"
#else
#include "task/system/posix.h"
#endif

// Tells the core that this is a busy wait.
#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define ease_core() _mm_pause()
#elif defined(__aarch64__) && defined(__GNUC__)
#define ease_core() __asm__ volatile("yield")
#else
#define ease_core() ((void)0)
#endif
