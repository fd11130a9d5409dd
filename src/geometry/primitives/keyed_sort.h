// Sorting of indices by 64-bit keys, with no scratch memory.
#pragma once

#include "base/compiler.h"
#include "geometry/names.h"
#include "math/dim.h"

typedef struct keyed {
    uint64_t key;
    uint32_t index;
} keyed_t;

// Sorts by key, and then by index.
void sort_keyed(keyed_t *items, uint32_t count);
