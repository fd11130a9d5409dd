// Portability macros for what C17 leaves to the compiler, assertions, and small integer helpers.
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NO_INDEX UINT32_MAX
#define CACHE_LINE 64
#define COUNT_OF(items) (sizeof(items) / sizeof((items)[0]))

// An invariant of the engine's own, checked in debug and sanitizer builds. No input may be able to break it:
// input is checked in every build. With NDEBUG the condition is compiled, but not evaluated.
#ifdef NDEBUG
#define ASSERT(condition) ((void)sizeof(!(condition))) // NOLINT(bugprone-sizeof-expression)
#else
#define ASSERT(condition) assert(condition)
#endif

// The kernels are slow to compile with everything inlined, which only a build for speed repays.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(ED_UNHURRIED)
#define FORCE_INLINE static inline __attribute__((always_inline))
#else
#define FORCE_INLINE static inline
#endif

// Keeps a function's rarer path, and the registers that it needs, out of its caller.
#ifdef __GNUC__
#define NO_INLINE __attribute__((noinline))
#else
#define NO_INLINE
#endif

// To MinGW's GCC, "printf" means Microsoft's formats, though its library takes the standard ones.
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

#if defined(__GNUC__)
#define PREFETCH(address) __builtin_prefetch(address)
#define UNROLL _Pragma("GCC unroll 8")

// The index of the lowest, and of the highest, set bit. `bits` must not be zero.
static inline uint32_t lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}

static inline uint32_t highest_bit(uint64_t bits) {
    return 63U - (uint32_t)__builtin_clzll(bits);
}
#else
#define PREFETCH(address) ((void)(address))
#define UNROLL

static inline uint32_t lowest_bit(uint64_t bits) {
    uint32_t bit = 0;
    while (!(bits >> bit & 1U))
        ++bit;
    return bit;
}

static inline uint32_t highest_bit(uint64_t bits) {
    uint32_t bit = 63;
    while (!(bits >> bit & 1U))
        --bit;
    return bit;
}
#endif

// Prefetches an item of an array. The index may be out of range.
FORCE_INLINE void prefetch_item(const void *array, uint32_t index, size_t item_size) {
    const uintptr_t item = (uintptr_t)array + index * item_size;
    UNROLL for (size_t offset = 0; offset < item_size; offset += CACHE_LINE) {
        PREFETCH((const void *)(item + offset)); // NOLINT(performance-no-int-to-ptr): it may point nowhere
    }
}

static inline uint32_t min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline uint32_t divide_up(uint32_t count, uint32_t size) {
    return (count + size - 1) / size;
}

static inline size_t round_up(size_t size, size_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}
