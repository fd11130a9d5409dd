// A diagnostic callback that records errors, for tests that expect some.
#pragma once

#include "support/check.h"

typedef struct error_log {
    ed_error last;
    uint32_t count;
} error_log_t;

// The diagnostic callback. Its context is an error_log_t.
static inline void error_log_record(void *context, const ed_error *error) {
    error_log_t *log = context;
    log->last = *error;
    ++log->count;
}

// Fails the test, with the message in `log`, if the world breaks an invariant.
static inline void assert_world_valid(const edn_world *world, const error_log_t *log) {
    if (edn_world_validate(world) != ED_OK) fail_msg("%s", log->last.message);
}
