// Finds the actions of a step, in the file's order, without looking at every action.
#pragma once

#include "base/compiler.h"
#include "io/scene/names.h"

typedef struct scheduled_action {
    uint64_t first_step;
    uint64_t last_step;
    size_t action; // its index in the file
} scheduled_action_t;

typedef struct schedule {
    scheduled_action_t *entries; // single-step actions, by step; then repeating ones, in the file's order
    size_t count;
    size_t single_count;
} schedule_t;

typedef struct schedule_cursor {
    uint64_t step;
    size_t single;
    size_t repeating;
} schedule_cursor_t;

// Call once `entries` and `count` are filled in.
void schedule_sort(schedule_t *schedule);

schedule_cursor_t schedule_start(const schedule_t *schedule, uint64_t step);

// Returns the step's next action, or null after its last.
const scheduled_action_t *schedule_next(const schedule_t *schedule, schedule_cursor_t *cursor);
