// The allocator and the job system that a game may supply in place of the built-in ones, and the choice of
// SIMD kernels.
#ifndef EIDER_HOST_H
#define EIDER_HOST_H

#include "status.h"

ED_BEGIN_DECLS

// A custom allocator. Leave both functions null for the C library's allocator. The functions are called only
// from threads that call Eider.
typedef struct ed_allocator {
    void *(*allocate)(void *context, size_t size, size_t alignment); // returns null when out of memory
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} ed_allocator;

// A job that a step gives to the job system.
typedef void ed_job_fn(void *argument);

// A custom job system: Box2D's task callbacks. Leave both functions null for the built-in thread pool.
//
// A step that has enough work calls `submit` up to thread_count - 1 times, and then `wait` once. A job helps
// until the step's work is done, so `submit` must not run it in place. A job may start late, even inside
// `wait`: the step finishes on the caller's thread alone if need be.
typedef struct ed_job_system {
    void (*submit)(void *context, ed_job_fn *job, void *argument);
    void (*wait)(void *context); // returns once every submitted job has returned
    void *context;
} ed_job_system;

#define ED_MAX_THREADS 64

// The kernel paths, one for each SIMD instruction set. All paths give the same bits.
typedef enum ed_simd {
    ED_SIMD_AUTO,
    ED_SIMD_SCALAR,
    ED_SIMD_SSE2,
    ED_SIMD_AVX2,
    ED_SIMD_NEON,
    ED_SIMD_WASM
} ed_simd;

// Returns whether this build has the path and this processor can run it.
ED_API bool ed_simd_available(ed_simd path);

// Returns "auto", "scalar", "sse2", "avx2", "neon" or "wasm", or null for any other value.
ED_API const char *ed_simd_name(ed_simd path);

ED_END_DECLS

#endif
