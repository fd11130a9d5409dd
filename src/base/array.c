#include "base/array.h"

#include <string.h>

enum { LARGE_SIZE = 1 << 15 };

bool array_grow(heap_t *heap, array_t *array, size_t capacity, size_t item_size) {
    ASSERT(array->count <= array->capacity);
    // A small array grows by a half, since its spare room costs little. A large one grows by a quarter, or by
    // an eighth if it is empty and so has nothing to copy.
    const uint64_t old = array->capacity;
    const uint64_t usual = old + 8 + old / (old * item_size < LARGE_SIZE ? 2 : array->count ? 4 : 8);
    const uint64_t grown = capacity > usual ? capacity : usual;
    if (grown >= UINT32_MAX || grown > SIZE_MAX / 2 / item_size) return false;
    void *data = heap_allocate(heap, (size_t)grown * item_size);
    if (!data) return false;
    if (array->count) memcpy(data, array->data, array->count * item_size);
    heap_release(heap, array->data, array->capacity * item_size);
    array->data = data;
    array->capacity = (uint32_t)grown;
    return true;
}

void array_release(heap_t *heap, array_t *array, size_t item_size) {
    heap_release(heap, array->data, array->capacity * item_size);
    *array = (array_t){0};
}

bool array_extend(heap_t *heap, array_t *array, size_t count, size_t item_size) {
    if (count <= array->count) return true;
    if (!array_reserve(heap, array, count, item_size)) return false;
    memset((char *)array->data + array->count * item_size, 0, (count - array->count) * item_size);
    array->count = (uint32_t)count;
    return true;
}
