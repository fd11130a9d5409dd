// Makes random calls of every public function. What it does next depends only on the world and on `random`.
#pragma once

#include "support/ledger.h"
#include "support/rig.h"

// An act makes at most one call that may change the world.
typedef enum deed { DEED_LOOKED, DEED_DONE, DEED_REFUSED, DEED_STEPPED } deed_t;

enum { HANDLES_RECALLED = 16 };

// Set the first few, and leave the rest zero. A copy goes with a snapshot.
typedef struct monkey {
    edn_world *world;
    const edn_hull *hull;
    random_t random;
    bool extreme;     // it often takes values from the ends of their ranges
    bool careless;    // it often gives bad values, handles and definitions
    const char *path; // of a file that it may save to, or null

    deed_t deed;     // of the last act
    ed_error error;  // of that act's last call with no world
    uint64_t digest; // of all that it has been told
    ledger_t ledger;
    uint32_t flights; // throws that have had no catch or loss
    uint32_t slip_odds;
    uint64_t recalled[HANDLES_RECALLED];
} monkey_t;

// Returns whether the act was a step.
bool monkey_act(monkey_t *monkey);

// For a step that is not its own.
void monkey_read_events(monkey_t *monkey);

// Destroys every body, after which all that began must have ended.
void monkey_finish(monkey_t *monkey);
