// A column stands if, and only if, the weight above each box is over the box.
#include "support/fixture.h"

// Each box is `lean` along x from the one below, give or take `jitter` about that line. Returns the top one.
static edn_body build_column(edn_world *world, int count, double lean, double jitter) {
    random_t random = {5};
    edn_body top = {0};
    add_floor(world);
    for (int i = 0; i < count; ++i) {
        const vec_t off = random_vec(&random, -jitter, jitter);
        top = add_body(world, ED_DYNAMIC, cube(1), place(lean * i + off.x, 0.51 + 1.01 * i, off.y));
    }
    return top;
}

static void a_tall_and_untidy_column_stands_while_awake(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const edn_body top = build_column(world, 25, 0, 0.05);
    step_world(world, 1800);
    assert_near(y_of(world, top), 24.5, 0.2);
}

// The centre of the five upper boxes is 3 leans from the lowest's, whose edge is at 0.5.
static void a_leaning_column_falls_once_its_weight_overhangs(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    edn_body top = build_column(world, 6, 0.15, 0);
    step_world(world, 600);
    assert_near(y_of(world, top), 5.5, 0.05);

    world = fixture_open_sleepless(state, GRAVITY);
    top = build_column(world, 6, 0.18, 0);
    step_world(world, 600);
    assert_at_most(y_of(world, top), 2);
}

int test_columns(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_tall_and_untidy_column_stands_while_awake),
        fixture_test(a_leaning_column_falls_once_its_weight_overhangs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
