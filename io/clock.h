// Wall time, for measuring.
#pragma once

#include <time.h>

// Returns the seconds since some fixed moment.
static inline double clock_seconds(void) {
    struct timespec now = {0};
#ifdef CLOCK_MONOTONIC
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
#else
    (void)timespec_get(&now, TIME_UTC);
#endif
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
