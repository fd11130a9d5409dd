// Runs a test for each of several seeds. EIDER_SEEDS in the environment says how many, and
// EIDER_FIRST_SEED where they start.
#pragma once

#include "support/check.h"

void for_each_seed(uint64_t usual_count, void (*trial)(uint64_t seed));

// A cmocka teardown that prints the seed with which a test failed.
int name_failed_seed(void **state);

#define SEEDED_TEST(test) cmocka_unit_test_teardown(test, name_failed_seed)
