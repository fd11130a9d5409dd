// A small world in which to make calls that must be refused.
#pragma once

#include "support/builders.h"

typedef struct error_fixture {
    error_log_t log;
    edn_world *world;
    edn_body ground, body, other;
    edn_shape plane, shape;
    edn_joint joint;
    edn_snapshot *start;
    uint64_t fingerprint;
} error_fixture_t;

extern error_fixture_t error_fixture;

// A cmocka fixture. Closing checks that the world still steps as it would have with no calls made.
int error_fixture_open(void **state);
int error_fixture_close(void **state);
#define ERROR_TEST(test) cmocka_unit_test_setup_teardown(test, error_fixture_open, error_fixture_close)

// After a change that the test meant to make: later calls must leave the world as it is now.
void error_fixture_accept(void);

void check_error(const ed_error *error, ed_status status, const char *argument, const char *file, int line);
void check_refusal(ed_status status, const char *argument, const char *file, int line);

// The error has this status, and names the argument after the call.
#define assert_error(error, status, argument) check_error(&(error), status, argument, __FILE__, __LINE__)

// The callback has been told once since the last check, and the world is as it was.
#define assert_reported(status, argument) check_refusal(status, argument, __FILE__, __LINE__)

// For a call that returns a status, and for one that returns zero on failure.
#define assert_refused(call, status, argument)                                                               \
    (assert_int_equal(call, status), assert_reported(status, argument))
#define assert_zero_result(call, status, argument)                                                           \
    (assert_true((call) == 0), assert_reported(status, argument))
