#include "support/seeds.h"

#include <stdlib.h>

static uint64_t running_seed;
static bool is_running;

static uint64_t setting(const char *name, uint64_t usual) {
    const char *text = getenv(name);
    return text && *text ? strtoull(text, NULL, 10) : usual;
}

void for_each_seed(uint64_t usual_count, void (*trial)(uint64_t seed)) {
    const uint64_t first = setting("EIDER_FIRST_SEED", 1);
    const uint64_t count = setting("EIDER_SEEDS", usual_count);
    assert_true(count > 0);
    is_running = true;
    for (running_seed = first; running_seed - first < count; ++running_seed)
        trial(running_seed);
    is_running = false;
}

int name_failed_seed(void **state) {
    (void)state;
    if (is_running) print_error("with EIDER_FIRST_SEED=%llu\n", (unsigned long long)running_seed);
    is_running = false;
    return 0;
}
