#include "tools/view/journal.h"

#include "tools/probe.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { MAX_EVENTS_OF_A_STEP = 32 };

void journal_write(journal_t *journal, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsnprintf(journal->lines[journal->count++ % JOURNAL_LINES], JOURNAL_LINE_SIZE, format, values);
    va_end(values);
}

void journal_write_events(journal_t *journal, const ed_scene *scene, uint64_t step) {
    named_event_t event;
    size_t count = 0;
    for (; probe_for(scene)->get_event(scene, count, &event); ++count)
        if (count < MAX_EVENTS_OF_A_STEP)
            journal_write(journal, "%" PRIu64 "  %s: %s, %s", step, event.type, event.a, event.b);
    if (count > MAX_EVENTS_OF_A_STEP)
        journal_write(journal, "%" PRIu64 "  and %zu more", step, count - MAX_EVENTS_OF_A_STEP);
}

uint64_t journal_first(const journal_t *journal) {
    return journal->count > JOURNAL_LINES ? journal->count - JOURNAL_LINES : 0;
}

const char *journal_line(const journal_t *journal, uint64_t number) {
    return journal->lines[number % JOURNAL_LINES];
}
