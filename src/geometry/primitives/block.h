// Dividing one allocation into several arrays.
#pragma once

#include <stddef.h>

// Hands out consecutive arrays from a block. Those with stricter alignment must come first.
static inline void *take_array(char **cursor, size_t count, size_t item_size) {
    void *array = *cursor;
    *cursor += count * item_size;
    return array;
}
