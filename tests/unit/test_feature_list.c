// A world takes any number of features, and reports running out of memory while it installs them.
#include "state/lifetime.h"
#include "state/values.h"
#include "step/solve.h"
#include "support/builders.h"

#include <stdio.h>
#include <stdlib.h>

enum { FEATURE_COUNT = 300 }; // more than a byte can count

// Each of the features has state, scratch memory, an asset, a section of the save and a force.
typedef struct counter {
    uint32_t steps;
    indices_t scratch;
    assets_t assets;
} counter_t;

static feature_t features[FEATURE_COUNT];
static section_t sections[FEATURE_COUNT][2];
static const feature_t *list[FEATURE_COUNT + 1];

static counter_t *counter_of(const world_t *world, int index) {
    return world_feature(world, &features[index]);
}

static void install(void *context, world_t *world) {
    counter_t *counter = context;
    REGISTER_BLOCK(&world->state, counter->steps);
    REGISTER(&world->scratch_arrays, counter->scratch);
    world_register_assets(world, &counter->assets);
}

static bool request_force(void *context, world_t *world, uint32_t source, float time_step) {
    (void)time_step;
    counter_t *counter = context;
    counter->steps += 1;
    return EXTEND(&world->heap, counter->scratch, 1) && solve_request_force(world, source, WORLD_BODY + 1, 0);
}

static void push(void *context, const force_query_t *queries, uint32_t count, float time) {
    (void)time;
    for (uint32_t i = 0; i < count; ++i)
        queries[i].sum->force.linear.x += (float)((const counter_t *)context)->steps;
}

// The stream's record is the section's tag, which has the feature's index.
static void serialize_counter(stream_t *stream, world_t *world) {
    counter_t *counter = counter_of(world, (int)strtol(stream->record + 1, NULL, 10));
    SERIALIZE_WORD(stream, "steps", counter->steps, UINT32_MAX);
}

static const feature_t *const *list_features(int count) {
    for (int i = 0; i < count; ++i) {
        sections[i][0] = (section_t){{.role = SECTION_STATE, .since = 2}, serialize_counter};
        snprintf(sections[i][0].format.tag, sizeof sections[i][0].format.tag, "N%03u", (unsigned)i % 1000);
        features[i] = (feature_t){.size = sizeof(counter_t),
                                  .install = install,
                                  .before_solve = request_force,
                                  .evaluate_forces = push,
                                  .sections = sections[i]};
        list[i] = &features[i];
    }
    list[count] = NULL;
    return list;
}

// Feature i counts from i, and holds a reference to one hull.
static void fill_counters(world_t *world, test_heap_t *heap) {
    const ed_allocator allocator = heap_allocator(heap);
    edn_hull *hull = lumpy_hull(1, &allocator, NULL);
    for (int i = 0; i < FEATURE_COUNT; ++i) {
        counter_t *counter = counter_of(world, i);
        counter->steps = (uint32_t)i;
        assert_true(EXTEND(&world->heap, counter->assets, 1));
        asset_set(&counter->assets.data[0], hull);
    }
    edn_hull_release(hull);
}

static void assert_counted(const world_t *world, uint32_t steps) {
    for (int i = 0; i < FEATURE_COUNT; ++i)
        assert_int_equal(counter_of(world, i)->steps, i + steps);
}

static void hundreds_of_features_step_restore_and_save(void **state) {
    (void)state;
    static uint8_t bytes[1 << 14];
    test_heap_t heap = {0};
    const edn_world_def def = make_world_def(&heap, NULL);
    world_t *world = world_create(&def, list_features(FEATURE_COUNT));
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0));
    edn_body_set_mass(world, body, 100);
    fill_counters(world, &heap);
    edn_snapshot *snapshot = edn_snapshot_create(world);

    assert_int_equal(edn_world_step(world, STEP), ED_OK);
    assert_counted(world, 1);
    assert_close(edn_body_get_velocity(world, body).x, FEATURE_COUNT * (FEATURE_COUNT + 1) / 2.0 / 100 * STEP,
                 1e-5);
    const size_t size = edn_world_save_bytes(world, bytes, sizeof bytes);
    assert_between(size, 1, sizeof bytes);

    assert_int_equal(edn_world_restore(world, snapshot), ED_OK);
    assert_counted(world, 0);
    assert_int_equal(edn_world_load_bytes(world, bytes, size), ED_OK);
    assert_counted(world, 1);
    edn_snapshot_destroy(snapshot);
    edn_world_destroy(world);
    assert_int_equal(heap.bytes_held, 0);
}

// Refuses each request in turn. With 40 features, every list that holds them has to grow while they are
// installed.
static void running_out_of_memory_while_installing_gives_no_world(void **state) {
    (void)state;
    const feature_t *const *some = list_features(40);
    uint64_t request = 1;
    for (;; ++request) {
        test_heap_t heap = {.first_refused = request, .last_refused = request, .poison = 0xFF};
        const edn_world_def def = make_world_def(&heap, NULL);
        world_t *world = world_create(&def, some);
        assert_int_equal(world == NULL, heap.refusals);
        edn_world_destroy(world);
        assert_int_equal(heap.bytes_held, 0);
        if (!heap.refusals) break;
    }
    assert_at_least(request, 50);
}

static void the_public_call_reports_it(void **state) {
    (void)state;
    uint64_t request = 1;
    for (;; ++request) {
        test_heap_t heap = {.first_refused = request, .last_refused = request, .poison = 0xFF};
        const edn_world_def def = make_world_def(&heap, NULL);
        ed_error error;
        edn_world *world = edn_world_create(&def, &error);
        assert_int_equal(world == NULL, heap.refusals);
        assert_int_equal(error.status, heap.refusals ? ED_ERROR_OUT_OF_MEMORY : ED_OK);
        edn_world_destroy(world);
        assert_int_equal(heap.bytes_held, 0);
        if (!heap.refusals) break;
    }
    assert_at_least(request, 10);
}

int test_feature_list(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hundreds_of_features_step_restore_and_save),
        cmocka_unit_test(running_out_of_memory_while_installing_gives_no_world),
        cmocka_unit_test(the_public_call_reports_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
