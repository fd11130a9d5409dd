// Makes random calls of every public function. What it does next depends only on the world and on `random`.
#pragma once

#include "support/builders.h"
#include "support/events.h"

// An act makes at most one call that may change the world.
typedef enum op_result { OP_READ, OP_DONE, OP_REFUSED, OP_STEPPED } op_result_t;

enum { HANDLES_RECALLED = 16 };

// Set the first few, and leave the rest zero. A copy goes with a snapshot.
typedef struct api_fuzzer {
    edn_world *world;
    const edn_hull *hull;
    random_t random;
    bool extreme;     // it often takes values from the ends of their ranges
    bool careless;    // it often gives bad values, handles and definitions
    const char *path; // of a file that it may save to, or null

    op_result_t result; // of the last act
    ed_error error;     // of that act's last call with no world
    uint64_t digest;    // of all that it has been told
    event_checker_t checker;
    uint32_t flights; // throws that have had no catch or loss
    uint32_t fault_odds;
    uint64_t recalled[HANDLES_RECALLED];
} api_fuzzer_t;

// Returns whether the act was a step.
bool fuzzer_act(api_fuzzer_t *fuzzer);

// For a step that is not its own.
void fuzzer_read_events(api_fuzzer_t *fuzzer);

// Destroys every body, after which all that began must have ended.
void fuzzer_finish(api_fuzzer_t *fuzzer);
