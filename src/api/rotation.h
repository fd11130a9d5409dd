// Arithmetic for games, which has no arguments to refuse.
#pragma once

#include "math/float_mode.h"
#include "math/math.h"

// Returns an expression, worked out in the engine's floating-point mode. The volatile copy keeps the compiler
// from doing the sums after the mode is put back.
#define RETURN_IN_MODE(type, expression)                                                                     \
    const float_mode_t mode = float_mode_enter();                                                            \
    const volatile type result = (expression); /* NOLINT(bugprone-macro-parentheses): a type */              \
    float_mode_leave(mode);                                                                                  \
    return result
