// The floating-point mode. Games change it, so for determinism Eider sets its own around its work, in which
// arithmetic is deterministic: round to nearest, no flushing of denormals, and no traps.
#pragma once

#include "base/compiler.h"
#include "math/names.h"

typedef uint64_t float_mode_t;

// Returns the caller's mode, for float_mode_leave. They are not inline, so that no arithmetic on stored
// values is moved across them.
float_mode_t float_mode_enter(void);
void float_mode_leave(float_mode_t previous);
