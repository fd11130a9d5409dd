// Arrays of state that seldom change, so that snapshots need seldom copy them.
//
// Their items are const, and EDIT is the way to change one. It gives the array a new edition. Two copies of
// one array with the same edition and count have the same content.
#pragma once

#include "base/array.h"

typedef struct versions {
    uint64_t current;
    uint64_t last_given; // it never goes back, so no edition is given twice
} versions_t;

#define VERSIONED_ARRAY(type)                                                                                \
    struct {                                                                                                 \
        ARRAY(const type);                                                                                   \
        versions_t versions;                                                                                 \
    }

static inline void versions_renew(versions_t *versions) {
    versions->current = ++versions->last_given;
}

// The address of an item, for changing it before the next snapshot.
#define EDIT(type, array, index) (versions_renew(&(array).versions), (type *)&(array).data[index])
