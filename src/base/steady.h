// Arrays of state that seldom change, so that snapshots need seldom copy them.
//
// Their items are const, and EDIT is the way to change one. It gives the array a new edition. Two copies of
// one array with the same edition and count have the same content.
#pragma once

#include "base/array.h"

typedef struct editions {
    uint64_t current;
    uint64_t last_given; // it never goes back, so no edition is given twice
} editions_t;

#define STEADY_ARRAY(type)                                                                                   \
    struct {                                                                                                 \
        ARRAY(const type);                                                                                   \
        editions_t editions;                                                                                 \
    }

static inline void editions_renew(editions_t *editions) {
    editions->current = ++editions->last_given;
}

// The address of an item, for changing it before the next snapshot.
#define EDIT(type, array, index) (editions_renew(&(array).editions), (type *)&(array).data[index])
