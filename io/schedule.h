// Finds the actions of a step, in the file's order, without looking at every action.
#pragma once

#include "base/compiler.h"
#include "io/names.h"

typedef struct cue {
    uint64_t first_step;
    uint64_t last_step;
    size_t action; // its index in the file
} cue_t;

typedef struct schedule {
    cue_t *cues; // those of one step, by step; then those that repeat, in the file's order
    size_t count;
    size_t single_count;
} schedule_t;

typedef struct schedule_cursor {
    uint64_t step;
    size_t single;
    size_t repeating;
} schedule_cursor_t;

// Call once `cues` and `count` are filled in.
void schedule_arrange(schedule_t *schedule);

schedule_cursor_t schedule_start(const schedule_t *schedule, uint64_t step);

// Null after the step's last.
const cue_t *schedule_next(const schedule_t *schedule, schedule_cursor_t *cursor);
