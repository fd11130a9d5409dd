// Versioned arrays: state that seldom changes, so that snapshots seldom need to copy it.
//
// The items are const, and EDIT is the only way to change one. EDIT gives the array a new version. Two copies
// of an array with the same version and count have the same content.
#pragma once

#include "base/array.h"

typedef struct versions {
    uint64_t current;
    uint64_t last_given; // never decreases, so no version is given twice
} versions_t;

#define VERSIONED_ARRAY(type)                                                                                \
    struct {                                                                                                 \
        ARRAY(const type);                                                                                   \
        versions_t versions;                                                                                 \
    }

static inline void versions_renew(versions_t *versions) {
    versions->current = ++versions->last_given;
}

// Returns a writable pointer to an item. The pointer may be written through only until the next snapshot.
#define EDIT(type, array, index)                                                                             \
    (ASSERT((index) < (array).count), versions_renew(&(array).versions), (type *)&(array).data[index])
