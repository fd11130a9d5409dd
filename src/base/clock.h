// A monotonic clock, for profiling. No simulation result depends on it.
#pragma once

#include "base/names.h"

// Returns the seconds since an arbitrary moment in the past.
double monotonic_seconds(void);
