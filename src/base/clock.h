// A clock that never goes back, for profiles. No result depends on it.
#pragma once

#include "base/names.h"

// Since some moment in the past.
double monotonic_seconds(void);
