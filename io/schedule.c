#include "io/schedule.h"

#include <stdlib.h>

static uint64_t sort_step(const cue_t *cue) {
    return cue->first_step == cue->last_step ? cue->first_step : UINT64_MAX;
}

static int compare_cues(const void *left, const void *right) {
    const cue_t *a = left;
    const cue_t *b = right;
    if (sort_step(a) != sort_step(b)) return sort_step(a) < sort_step(b) ? -1 : 1;
    return (a->action > b->action) - (a->action < b->action);
}

static size_t count_before(const schedule_t *schedule, uint64_t step) {
    size_t low = 0;
    for (size_t high = schedule->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (sort_step(&schedule->cues[middle]) < step)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void schedule_arrange(schedule_t *schedule) {
    qsort(schedule->cues, schedule->count, sizeof *schedule->cues, compare_cues);
    schedule->single_count = count_before(schedule, UINT64_MAX);
}

schedule_cursor_t schedule_start(const schedule_t *schedule, uint64_t step) {
    return (schedule_cursor_t){step, count_before(schedule, step), schedule->single_count};
}

static bool is_due(const cue_t *cue, uint64_t step) {
    return cue->first_step <= step && step <= cue->last_step;
}

const cue_t *schedule_next(const schedule_t *schedule, schedule_cursor_t *cursor) {
    const cue_t *cues = schedule->cues;
    while (cursor->repeating < schedule->count && !is_due(&cues[cursor->repeating], cursor->step))
        ++cursor->repeating;
    const bool repeating = cursor->repeating < schedule->count;
    const bool single =
        cursor->single < schedule->single_count && is_due(&cues[cursor->single], cursor->step);
    if (single && (!repeating || cues[cursor->single].action < cues[cursor->repeating].action))
        return &cues[cursor->single++];
    return repeating ? &cues[cursor->repeating++] : NULL;
}
