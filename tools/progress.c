#include "tools/progress.h"

#include "io/clock.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define SECONDS_BETWEEN_UPDATES 0.2

progress_t progress_start(bool wanted) {
    return (progress_t){.is_wanted = wanted && isatty(STDERR_FILENO),
                        .next_time = clock_seconds() + SECONDS_BETWEEN_UPDATES};
}

void progress_show(progress_t *progress, uint64_t step, uint64_t steps) {
    if (!progress->is_wanted || clock_seconds() < progress->next_time) return;
    fprintf(stderr, "\rstep %" PRIu64 " of %" PRIu64, step, steps);
    progress->is_shown = true;
    progress->next_time = clock_seconds() + SECONDS_BETWEEN_UPDATES;
}

void progress_hide(progress_t *progress) {
    if (progress->is_shown) fputs("\r\033[K", stderr);
    progress->is_shown = false;
}
