// Adaptive sub-stepping: which islands get shorter sub-steps, from their constraints and what has been
// measured of their bodies.
#include "graph/substep_level.h"
#include "support/check.h"

#include <string.h>

enum { MOST = 4096 };
#define GROUND NO_INDEX

static struct recorder {
    mass_and_size_t masses_and_sizes[MOST];
    constraint_t constraints[MOST], contacts[MOST]; // the contacts go after the joints at last
    uint32_t body_count, contact_count, joint_count;
} recorder;

static int clear(void **state) {
    (void)state;
    memset(&recorder, 0, sizeof recorder);
    return 0;
}

static uint32_t add(float mass, float size) {
    recorder.masses_and_sizes[recorder.body_count] =
        (mass_and_size_t){.mass = mass, .thickness = size, .length = size};
    return recorder.body_count++;
}

// The body passes on so many of its own weights.
static uint32_t strained(uint32_t body, float weights, uint8_t loads) {
    recorder.masses_and_sizes[body].stress = (body_stress_t){10 * weights, loads, 0};
    return body;
}

static uint32_t join(uint32_t a, uint32_t b) {
    recorder.constraints[recorder.joint_count++] = (constraint_t){.awake = {a, b}};
    return b;
}

static uint32_t touch(uint32_t a, uint32_t b) {
    recorder.contacts[recorder.contact_count++] = (constraint_t){.awake = {a, b}};
    return b;
}

static uint32_t level_of(uint32_t body) {
    static uint32_t bodies[MOST];
    static const color_set_t all_dynamic[MOST];
    for (uint32_t i = 0; i < MOST; ++i)
        bodies[i] = i;
    const uint32_t joint_count = recorder.joint_count;
    memcpy(&recorder.constraints[joint_count], recorder.contacts,
           recorder.contact_count * sizeof(constraint_t));
    const workload_t work = {.awake_bodies = bodies,
                             .awake_count = recorder.body_count,
                             .color_sets = all_dynamic,
                             .constraints = recorder.constraints,
                             .constraint_count = joint_count + recorder.contact_count,
                             .joint_count = joint_count,
                             .assessed = bodies,
                             .assessed_count = recorder.body_count,
                             .masses_and_sizes = recorder.masses_and_sizes,
                             .gravity = 10};
    heap_t heap;
    islands_t islands = {0};
    substep_levels_t substep_levels = {0};
    heap_init(&heap, NULL);
    registry_t registry = {.heap = &heap};
    islands_register(&islands, &registry);
    substep_levels_register(&substep_levels, &registry);
    joint_trees_t trees = {0};
    joint_trees_register(&trees, &registry);
    assert_true(islands_assemble(&heap, &islands, &work) && EXTEND(&heap, trees.traits, joint_count) &&
                joint_trees_find(&heap, &trees, &islands, recorder.constraints, joint_count));
    islands_find(&islands, &work);
    assert_true(substep_levels_find(&heap, &substep_levels, &islands, &trees, &work));
    const uint32_t substep_level = islands.list.data[island_at(&islands, body)].substep_level;
    registry_release(&heap, &registry);
    return substep_level;
}

static uint32_t factor_at(uint32_t body) {
    return substep_factor(level_of(body));
}

// A row of like bodies on the ground. Returns the last.
static uint32_t add_crowd(uint32_t count, float mass) {
    uint32_t last = touch(GROUND, add(mass, 1));
    for (uint32_t i = 1; i < count; ++i)
        last = touch(GROUND, touch(last, add(mass, 1)));
    return last;
}

static void a_boulder_on_a_pebble_pays_and_other_islands_do_not(void **state) {
    (void)state;
    const uint32_t boulder = touch(touch(GROUND, strained(add(1, 1), 100, LOADS_FEW)), add(100, 1));
    const uint32_t crate = touch(touch(GROUND, strained(add(1, 1), 3, LOADS_FEW)), add(3, 1));
    assert_at_least(factor_at(boulder), 2);
    assert_at_least(substep_damping_factor(level_of(boulder)), 2);
    assert_int_equal(level_of(crate), 0);
}

static void a_pebble_stops_paying_when_the_boulder_has_gone(void **state) {
    (void)state;
    assert_int_equal(level_of(touch(GROUND, strained(add(1, 0.2F), 1000, LOADS_FEW))), 0);
}

static void a_pallet_under_crates_of_its_own_mass_is_swept_both_ways(void **state) {
    (void)state;
    const uint32_t pallet = touch(GROUND, strained(add(100, 1), 8, LOADS_SEVERAL));
    const uint32_t foot = touch(GROUND, strained(add(100, 1), 8, LOADS_FEW));
    for (uint32_t i = 0, top = foot; i < 8; ++i) {
        touch(pallet, add(100, 1));
        top = touch(top, add(100, 1));
    }
    assert_true(substep_level_is_symmetric(level_of(pallet)));
    assert_false(substep_level_is_symmetric(level_of(foot)));
}

static void a_crowd_overlooks_a_few_loose_pebbles(void **state) {
    (void)state;
    const uint32_t rock = add_crowd(1000, 100);
    for (uint32_t i = 0; i < 50; ++i)
        touch(i, touch(i + 1, strained(add(0.1F, 0.2F), 1000, LOADS_FEW)));
    assert_int_equal(level_of(rock), 0);
}

static void a_crowd_under_a_great_load_pays_no_more_than_four_times(void **state) {
    (void)state;
    assert_int_equal(factor_at(touch(strained(add_crowd(1000, 1), 1e6F, LOADS_FEW), add(1e6F, 1))), 4);
}

static void a_limb_pays_once_it_is_strained(void **state) {
    (void)state;
    const uint32_t hand = touch(GROUND, add(0.4F, 0.2F));
    const uint32_t trunk = join(hand, add(40, 0.7F));
    assert_int_equal(factor_at(trunk), 1);
    strained(hand, 100, LOADS_FEW);
    assert_at_least(factor_at(trunk), 3); // 3.4 cm of deflection, against the 4 mm that it may have
}

static void a_heap_of_figures_overlooks_a_strained_limb(void **state) {
    (void)state;
    uint32_t hands[4];
    for (int i = 0; i < 4; ++i)
        hands[i] = touch(i ? hands[i - 1] : GROUND, add(0.4F, 0.2F));
    for (int i = 0; i < 4; ++i)
        join(hands[i], add(40, 0.7F));
    assert_int_equal(factor_at(strained(hands[0], 100, LOADS_FEW)), 1);
    assert_at_least(factor_at(strained(hands[0], 1e4F, LOADS_FEW)), 4);
}

static void stacked_dice_pay_and_a_lone_one_does_not(void **state) {
    (void)state;
    const uint32_t lone = touch(GROUND, add(0.001F, 0.01F));
    const uint32_t upper =
        touch(touch(GROUND, strained(add(0.001F, 0.01F), 1, LOADS_FEW)), add(0.001F, 0.01F));
    assert_int_equal(factor_at(lone), 1);
    assert_at_least(factor_at(upper), 2);
}

int test_substep_levels(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_boulder_on_a_pebble_pays_and_other_islands_do_not, clear),
        cmocka_unit_test_setup(a_pebble_stops_paying_when_the_boulder_has_gone, clear),
        cmocka_unit_test_setup(a_pallet_under_crates_of_its_own_mass_is_swept_both_ways, clear),
        cmocka_unit_test_setup(a_crowd_overlooks_a_few_loose_pebbles, clear),
        cmocka_unit_test_setup(a_crowd_under_a_great_load_pays_no_more_than_four_times, clear),
        cmocka_unit_test_setup(a_limb_pays_once_it_is_strained, clear),
        cmocka_unit_test_setup(a_heap_of_figures_overlooks_a_strained_limb, clear),
        cmocka_unit_test_setup(stacked_dice_pay_and_a_lone_one_does_not, clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
