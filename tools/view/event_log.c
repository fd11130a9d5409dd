#include "tools/view/event_log.h"

#include "tools/probe.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { MAX_EVENTS_OF_A_STEP = 32 };

void event_log_write(event_log_t *event_log, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsnprintf(event_log->lines[event_log->count++ % EVENT_LOG_LINES], EVENT_LOG_LINE_SIZE, format,
                    values);
    va_end(values);
}

void event_log_write_events(event_log_t *event_log, const ed_scene *scene, uint64_t step) {
    named_event_t event;
    size_t count = 0;
    for (; probe_for(scene)->get_event(scene, count, &event); ++count)
        if (count < MAX_EVENTS_OF_A_STEP)
            event_log_write(event_log, "%" PRIu64 "  %s: %s, %s", step, event.type, event.a, event.b);
    if (count > MAX_EVENTS_OF_A_STEP)
        event_log_write(event_log, "%" PRIu64 "  and %zu more", step, count - MAX_EVENTS_OF_A_STEP);
}

uint64_t event_log_first(const event_log_t *event_log) {
    return event_log->count > EVENT_LOG_LINES ? event_log->count - EVENT_LOG_LINES : 0;
}

const char *event_log_line(const event_log_t *event_log, uint64_t number) {
    return event_log->lines[number % EVENT_LOG_LINES];
}
