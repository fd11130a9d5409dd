// Makes random calls that change a world. What it does next depends only on the world and on `random`.
// Some shapes call the world's contact hook, if it has one.
#pragma once

#include "support/ledger.h"
#include "support/rig.h"

typedef struct monkey {
    edn_world *world;
    const edn_hull *hull;
    random_t random;
    bool extreme; // it often takes values from the ends of their ranges
    ledger_t ledger;
} monkey_t;

// Makes one call, and returns whether that was a step.
bool monkey_act(monkey_t *monkey);
