// Growable arrays. Growing can fail and pushing cannot, so a call reserves all the memory that it needs
// before it changes anything.
#pragma once

#include "base/heap.h"

typedef struct array {
    void *data;
    uint32_t count;
    uint32_t capacity;
} array_t;

// A typed array, which is empty when zeroed. `raw` is the same array without its type.
#define ARRAY(type)                                                                                          \
    union {                                                                                                  \
        array_t raw;                                                                                         \
        struct {                                                                                             \
            type *data; /* NOLINT(bugprone-macro-parentheses): a type */                                     \
            uint32_t count;                                                                                  \
            uint32_t capacity;                                                                               \
        };                                                                                                   \
    }

typedef ARRAY(uint8_t) bytes_t;
typedef ARRAY(uint32_t) indices_t;
typedef ARRAY(uint64_t) keys_t;

// Reallocates the array with room for at least `capacity` items. Returns false when out of memory.
bool array_grow(heap_t *heap, array_t *array, size_t capacity, size_t item_size);
void array_release(heap_t *heap, array_t *array, size_t item_size);

// Raises the count to at least `count`, with zeroed items.
bool array_extend(heap_t *heap, array_t *array, size_t count, size_t item_size);

static inline bool array_reserve(heap_t *heap, array_t *array, size_t capacity, size_t item_size) {
    return capacity <= array->capacity || array_grow(heap, array, capacity, item_size);
}

// These macros return false when out of memory, and leave the array as it was.
#define RESERVE(heap, array, total) array_reserve(heap, &(array).raw, total, sizeof *(array).data)
#define RESERVE_MORE(heap, array, more) RESERVE(heap, array, (size_t)(array).count + (more))
#define EXTEND(heap, array, total) array_extend(heap, &(array).raw, total, sizeof *(array).data)

// Empties a scratch array, and reserves room for `total` items.
#define RENEW(heap, array, total) ((array).count = 0, RESERVE(heap, array, total))

// Appends an item, for which room must have been reserved, and gives it as an lvalue. `array` is evaluated
// more than once.
#define PUSH(array) ((array).data[(ASSERT((array).count < (array).capacity), (array).count++)])
#define RELEASE(heap, array) array_release(heap, &(array).raw, sizeof *(array).data)
