// Growing arrays. The viewer cannot draw without memory, so running out of it ends the program with a
// message.
#pragma once

#include <stddef.h>

#define LIST(type)                                                                                           \
    struct {                                                                                                 \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                                \
        size_t count, capacity;                                                                              \
    }

// The address of a new last item, which the caller fills.
#define list_add(list)                                                                                       \
    ((list)->items = make_room((list)->items, (list)->count, &(list)->capacity, sizeof *(list)->items),      \
     &(list)->items[(list)->count++])

void *make_room(void *items, size_t count, size_t *capacity, size_t item_size);

// Zeroed, and never null.
void *allocate(size_t count, size_t item_size);
