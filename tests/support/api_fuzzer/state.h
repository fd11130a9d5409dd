// The state of the API fuzzer.
#pragma once

#include "support/builders.h"
#include "support/events.h"

// The result of an operation, which makes at most one call that may change the world.
typedef enum op_result { OP_READ, OP_DONE, OP_REFUSED, OP_STEPPED } op_result_t;

enum { HANDLES_RECALLED = 16 };

// Set the members down to `path`, and leave the rest zero. Copy the fuzzer along with a snapshot.
typedef struct api_fuzzer {
    edn_world *world;
    const edn_hull *hull;
    random_t random;
    bool extreme;     // often takes values from the ends of their ranges
    bool careless;    // often gives bad values, handles and definitions
    const char *path; // of a file that the fuzzer may save to, or null

    op_result_t result; // of the last operation
    ed_error error;     // of that operation's last call with no world
    uint64_t digest;    // of every result that the API has returned
    event_checker_t checker;
    uint32_t flights; // throws that have had no catch or loss
    uint32_t fault_odds;
    uint64_t recalled[HANDLES_RECALLED];
} api_fuzzer_t;
