// A line on standard error that counts steps. It shows only on a terminal, and only once a run is slow.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    bool is_wanted;
    bool is_shown;
    double next_time;
} progress_t;

progress_t progress_start(bool wanted);
void progress_show(progress_t *progress, uint64_t step, uint64_t steps);

// Call before printing anything else.
void progress_hide(progress_t *progress);
