#include "io/scene/schedule.h"

#include <stdlib.h>

static uint64_t sort_step(const scheduled_action_t *entry) {
    return entry->first_step == entry->last_step ? entry->first_step : UINT64_MAX;
}

static int compare_entries(const void *left, const void *right) {
    const scheduled_action_t *a = left;
    const scheduled_action_t *b = right;
    if (sort_step(a) != sort_step(b)) return sort_step(a) < sort_step(b) ? -1 : 1;
    return (a->action > b->action) - (a->action < b->action);
}

static size_t count_before(const schedule_t *schedule, uint64_t step) {
    size_t low = 0;
    for (size_t high = schedule->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (sort_step(&schedule->entries[middle]) < step)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void schedule_sort(schedule_t *schedule) {
    qsort(schedule->entries, schedule->count, sizeof *schedule->entries, compare_entries);
    schedule->single_count = count_before(schedule, UINT64_MAX);
}

schedule_cursor_t schedule_start(const schedule_t *schedule, uint64_t step) {
    return (schedule_cursor_t){step, count_before(schedule, step), schedule->single_count};
}

static bool is_due(const scheduled_action_t *entry, uint64_t step) {
    return entry->first_step <= step && step <= entry->last_step;
}

const scheduled_action_t *schedule_next(const schedule_t *schedule, schedule_cursor_t *cursor) {
    const scheduled_action_t *entries = schedule->entries;
    while (cursor->repeating < schedule->count && !is_due(&entries[cursor->repeating], cursor->step))
        ++cursor->repeating;
    const bool repeating = cursor->repeating < schedule->count;
    const bool single =
        cursor->single < schedule->single_count && is_due(&entries[cursor->single], cursor->step);
    if (single && (!repeating || entries[cursor->single].action < entries[cursor->repeating].action))
        return &entries[cursor->single++];
    return repeating ? &entries[cursor->repeating++] : NULL;
}
