// The radix sort, against the C library's.
#include "base/sort.h"
#include "support/check.h"

#include <stdlib.h>

enum { MOST = 700 };

static int compare_keys(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

// The counts straddle the change from one method to the other.
static const uint32_t counts[] = {0, 1, 2, 47, 48, 49, 256, MOST};

// The masks leave an odd or an even number of bytes to sort by, or none.
static void whole_keys_come_out_in_order(void **state) {
    (void)state;
    const uint64_t masks[] = {UINT64_MAX, 0xFF, 0xFF000000000000FFU, 0x0100010000800000U, 0};
    random_t random = {1};
    for (size_t i = 0; i < COUNT_OF(counts) * COUNT_OF(masks); ++i) {
        const uint32_t count = counts[i / COUNT_OF(masks)];
        uint64_t keys[MOST];
        uint64_t right[MOST];
        uint64_t spare[MOST];
        for (uint32_t k = 0; k < count; ++k) {
            const uint32_t high = random_bits(&random);
            keys[k] = right[k] = make_key(high, random_bits(&random)) & masks[i % COUNT_OF(masks)];
        }
        sort_keys(keys, spare, count, 0);
        qsort(right, count, sizeof *right, compare_keys);
        assert_memory_equal(keys, right, count * sizeof *keys);
    }
}

// The low halves fall, so a sort that looked at them would turn ties round.
static void ties_keep_their_order(void **state) {
    (void)state;
    random_t random = {2};
    for (size_t i = 0; i < COUNT_OF(counts); ++i) {
        uint64_t keys[MOST];
        uint64_t right[MOST];
        uint64_t spare[MOST];
        for (uint32_t k = 0; k < counts[i]; ++k) {
            right[k] = make_key(100 * random_below(&random, 9), k);
            keys[k] = right[k] ^ UINT32_MAX;
        }
        sort_keys(keys, spare, counts[i], 32);
        qsort(right, counts[i], sizeof *right, compare_keys);
        for (uint32_t k = 0; k < counts[i]; ++k)
            assert_int_equal(keys[k] ^ UINT32_MAX, right[k]);
    }
}

int test_sort(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_keys_come_out_in_order),
        cmocka_unit_test(ties_keep_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
