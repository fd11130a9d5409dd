// The API fuzzer makes random calls of every public function (monkey testing). Its next operation depends
// only on the world and on `random`, so a run can be replayed.
#pragma once

#include "support/api_fuzzer/state.h"

// Does one random operation, and returns whether that was a step.
bool fuzzer_act(api_fuzzer_t *fuzzer);

// Checks the events of a step that the test took, and not the fuzzer.
void fuzzer_read_events(api_fuzzer_t *fuzzer);

// Destroys every body, and checks that every contact, overlap and boomerang flight has ended.
void fuzzer_finish(api_fuzzer_t *fuzzer);
