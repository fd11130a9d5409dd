// A heapsort: in place, never quadratic, and the same with every C library.
#include "geometry/primitives/keyed_sort.h"

static bool comes_before(keyed_t a, keyed_t b) {
    return a.key != b.key ? a.key < b.key : a.index < b.index;
}

static void sift_down(keyed_t *items, uint32_t count, uint32_t hole, keyed_t item) {
    while (hole < count / 2) {
        uint32_t child = 2 * hole + 1;
        if (child + 1 < count && comes_before(items[child], items[child + 1])) ++child;
        if (!comes_before(item, items[child])) break;
        items[hole] = items[child];
        hole = child;
    }
    items[hole] = item;
}

void sort_keyed(keyed_t *items, uint32_t count) {
    for (uint32_t i = count / 2; i > 0; --i)
        sift_down(items, count, i - 1, items[i - 1]);
    for (uint32_t end = count; end > 1; --end) {
        const keyed_t last = items[end - 1];
        items[end - 1] = items[0];
        sift_down(items, end - 1, 0, last);
    }
}
