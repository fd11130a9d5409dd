// The event log: the latest lines, in a ring.
#pragma once

#include "base/compiler.h"

#include <eider/io.h>

enum { JOURNAL_LINES = 256, JOURNAL_LINE_SIZE = 128 };

typedef struct journal {
    char lines[JOURNAL_LINES][JOURNAL_LINE_SIZE];
    uint64_t count; // of all that have been written
} journal_t;

void journal_write(journal_t *journal, const char *format, ...) PRINTF_LIKE(2, 3);

// Writes the events of the step just taken.
void journal_write_events(journal_t *journal, const ed_scene *scene, uint64_t step);

// The number of the oldest line that is still kept.
uint64_t journal_first(const journal_t *journal);
const char *journal_line(const journal_t *journal, uint64_t number);
