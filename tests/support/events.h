// Counting events, and checking that enters and exits alternate.
#pragma once

#include "support/check.h"

typedef struct event_counts {
    int collision_enters, collision_exits, trigger_enters, trigger_exits;
} event_counts_t;

// Adds the last step's events to the counts.
void event_counts_add(event_counts_t *counts, const edn_world *world);

// ---- Collisions and triggers

enum { MOST_OPEN_PAIRS = 4096 };

typedef struct open_pair {
    uint64_t shapes[2];
    bool is_trigger;
} open_pair_t;

// Holds the enters that have had no exit, and is empty when zeroed. Copy it along with a snapshot.
typedef struct event_checker {
    uint32_t count;
    uint32_t collision_enters, trigger_enters;
    open_pair_t open[MOST_OPEN_PAIRS];
} event_checker_t;

// Reads the last step's events, and fails the test on one out of order. Call it once after each step.
void event_checker_read(event_checker_t *checker, const edn_world *world);

// Destroys every body and takes a step, after which every enter must have had its exit.
void event_checker_close(event_checker_t *checker, edn_world *world);

// ---- Water

enum { MOST_IMMERSED = 1024 };

// Holds the enters that have had no exit, and is empty when zeroed.
typedef struct water_checker {
    uint32_t count, enters;
    struct immersed {
        edn_body body;
        edn_water water;
    } open[MOST_IMMERSED];
} water_checker_t;

// Reads the last step's water events, and fails the test on one out of order. Call it once after each step.
void water_checker_read(water_checker_t *water_checker, const edn_world *world);
