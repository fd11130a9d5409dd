// Loop unrolling by the preprocessor, for the kernels' innermost helpers.
//
// GCC unrolls a loop only after it has inlined everything. Until then an array that the loop indexes stays in
// memory, and tracing each of its loads and stores through a large kernel takes most of the time to compile.
// With constant indices the array is split into registers before the helper is inlined.
#pragma once

#define REPEAT_ONCE(i, value, count, ...)                                                                    \
    if ((value) < (int)(count)) {                                                                            \
        enum { i = (value) }; /* NOLINT(bugprone-macro-parentheses) */                                       \
        __VA_ARGS__;                                                                                         \
    }

// Runs a statement for each `i` from 0 up to `count`. The first eight have `i` as a constant.
#define REPEAT(i, count, ...)                                                                                \
    do {                                                                                                     \
        REPEAT_ONCE(i, 0, count, __VA_ARGS__)                                                                \
        REPEAT_ONCE(i, 1, count, __VA_ARGS__)                                                                \
        REPEAT_ONCE(i, 2, count, __VA_ARGS__)                                                                \
        REPEAT_ONCE(i, 3, count, __VA_ARGS__)                                                                \
        REPEAT_ONCE(i, 4, count, __VA_ARGS__)                                                                \
        REPEAT_ONCE(i, 5, count, __VA_ARGS__)                                                                \
        REPEAT_ONCE(i, 6, count, __VA_ARGS__)                                                                \
        REPEAT_ONCE(i, 7, count, __VA_ARGS__)                                                                \
        if ((int)(count) <= 8) break;                                                                        \
        for (int i = 8; (i) < (int)(count); ++(i)) /* NOLINT(bugprone-macro-parentheses) */                  \
            __VA_ARGS__;                                                                                     \
    } while (0)
