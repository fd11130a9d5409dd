#include "tools/view/list.h"

#include "tools/command.h"

#include <stdio.h>
#include <stdlib.h>

static void *insist(void *memory) {
    if (memory) return memory;
    fputs("eider: out of memory\n", stderr);
    exit(STATUS_FAILED);
}

void *make_room(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity) return items;
    *capacity = 2 * count + 8;
    return insist(realloc(items, *capacity * item_size));
}

void *allocate(size_t count, size_t item_size) {
    return insist(calloc(count + 1, item_size));
}
