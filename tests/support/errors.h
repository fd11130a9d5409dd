// A fixture for calls that must be refused: a small world, which such calls must leave unchanged.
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

// The fixture's setup and teardown. Closing checks that the world still steps as it would have with no calls
// made.
int error_fixture_open(void **state);
int error_fixture_close(void **state);
#define ERROR_TEST(test) cmocka_unit_test_setup_teardown(test, error_fixture_open, error_fixture_close)

// Accepts a change that the test meant to make. Later calls must leave the world as it is now.
void error_fixture_accept(void);

void check_error(const ed_error *error, ed_status status, const char *argument, const char *file, int line);
void check_refusal(ed_status status, const char *argument, const char *file, int line);

// Checks that the error has this status, and names the argument after the call.
#define assert_error(error, status, argument) check_error(&(error), status, argument, __FILE__, __LINE__)

// Checks that one error has been reported since the last check, and that the world is unchanged.
#define assert_reported(status, argument) check_refusal(status, argument, __FILE__, __LINE__)

// These check a refused call: one that returns a status, and one that returns zero on failure.
#define assert_refused(call, status, argument)                                                               \
    (assert_int_equal(call, status), assert_reported(status, argument))
#define assert_zero_result(call, status, argument)                                                           \
    (assert_true((call) == 0), assert_reported(status, argument))
