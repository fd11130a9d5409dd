// An allocator that counts what it holds, poisons new memory, and refuses chosen requests.
#pragma once

#include "support/check.h"

// New memory is filled with `poison`, so reading uninitialised memory makes two worlds differ. A release with
// the wrong size fails the test.
typedef struct test_heap {
    size_t bytes_held;
    uint64_t requests;
    uint64_t first_refused, last_refused; // requests, counted from 1
    uint64_t refusals;
    uint8_t poison;
} test_heap_t;

ed_allocator heap_allocator(test_heap_t *heap);
