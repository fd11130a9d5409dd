// The event log: the latest lines, in a ring.
#pragma once

#include "base/compiler.h"

#include <eider/io.h>

enum { EVENT_LOG_LINES = 256, EVENT_LOG_LINE_SIZE = 128 };

typedef struct event_log {
    char lines[EVENT_LOG_LINES][EVENT_LOG_LINE_SIZE];
    uint64_t count; // of all that have been written
} event_log_t;

void event_log_write(event_log_t *event_log, const char *format, ...) PRINTF_LIKE(2, 3);

// Writes the events of the step just taken.
void event_log_write_events(event_log_t *event_log, const ed_scene *scene, uint64_t step);

// The number of the oldest line that is still kept.
uint64_t event_log_first(const event_log_t *event_log);
const char *event_log_line(const event_log_t *event_log, uint64_t number);
