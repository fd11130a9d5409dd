// Keeps the enters that have had no exit, and fails the test on an event out of turn.
#pragma once

#include "support/check.h"

enum { LEDGER_SIZE = 4096 };

typedef struct ledger_entry {
    uint64_t shapes[2];
    bool is_trigger;
} ledger_entry_t;

// Empty when zeroed. A copy goes with a snapshot.
typedef struct ledger {
    uint32_t count;
    uint32_t collision_enters, trigger_enters;
    ledger_entry_t open[LEDGER_SIZE];
} ledger_t;

// Call it once after each step.
void ledger_read(ledger_t *ledger, const edn_world *world);

// Destroys every body and takes a step, after which every enter must have had its exit.
void ledger_close(ledger_t *ledger, edn_world *world);
