// Collision filters and responses: which shapes collide, and which only report an overlap.
#include "support/fixture.h"

typedef struct encounter {
    bool blocked;
    event_counts_t counts;
} encounter_t;

// A ball is sent through a static box.
static encounter_t send_ball(void **state, const ed_filter filters[2], ed_response wall, ed_response mover) {
    edn_world *world = fixture_open(state, 0);
    edn_body body = {0};
    for (int i = 0; i < 2; ++i) {
        edn_shape_def def;
        edn_shape_def_init(&def);
        def.geometry = i ? ball(0.5) : cube(1);
        def.response = i ? mover : wall;
        if (filters) def.filter = filters[i];
        body = add_empty_body(world, i ? ED_DYNAMIC : ED_STATIC, place(-2 * i, 0, 0));
        edn_shape_create(world, body, &def);
    }
    edn_body_set_velocity(world, body, xyz(4, 0, 0));
    const event_counts_t counts = step_world(world, 60);
    return (encounter_t){x_of(world, body) < 0, counts};
}

// The answer must be the same in either order, and for a trigger.
static bool filters_meet(void **state, ed_filter a, ed_filter b) {
    const ed_filter filters[] = {a, b, a};
    const bool blocked = send_ball(state, filters, ED_RESPONSE_COLLIDE, ED_RESPONSE_COLLIDE).blocked;
    assert_int_equal(send_ball(state, filters + 1, ED_RESPONSE_COLLIDE, ED_RESPONSE_COLLIDE).blocked,
                     blocked);
    assert_int_equal(
        send_ball(state, filters, ED_RESPONSE_TRIGGER, ED_RESPONSE_COLLIDE).counts.trigger_enters, blocked);
    return blocked;
}

static void each_mask_must_accept_the_other_shape(void **state) {
    const uint64_t top = (uint64_t)1 << 63;
    assert_true(filters_meet(state, (ed_filter){1, top, 0}, (ed_filter){top | 4, 3, 0}));
    assert_false(filters_meet(state, (ed_filter){1, top, 0}, (ed_filter){top, 2, 0}));
    assert_false(filters_meet(state, (ed_filter){0, ED_ALL_LAYERS, 0}, (ed_filter){1, ED_ALL_LAYERS, 0}));
}

static void only_a_shared_group_overrides_the_masks(void **state) {
    assert_true(filters_meet(state, (ed_filter){0, 0, 5}, (ed_filter){0, 0, 5}));
    assert_false(filters_meet(state, (ed_filter){1, 1, -5}, (ed_filter){1, 1, -5}));
    assert_false(filters_meet(state, (ed_filter){1, 2, 5}, (ed_filter){1, 2, 6}));
    assert_true(filters_meet(state, (ed_filter){1, 1, -5}, (ed_filter){1, 1, -6}));
}

static bool layers_meet(void **state, const ed_layer_matrix *matrix, int a, int b) {
    return filters_meet(state, ed_layer_matrix_filter(matrix, a, NULL),
                        ed_layer_matrix_filter(matrix, b, NULL));
}

static void the_layer_matrix_parts_just_the_named_layers(void **state) {
    ed_layer_matrix matrix = {0};
    ed_layer_matrix_set(&matrix, 3, 63, false, NULL);
    ed_layer_matrix_set(&matrix, 7, 7, false, NULL);
    assert_false(layers_meet(state, &matrix, 63, 3) || layers_meet(state, &matrix, 7, 7));
    assert_true(layers_meet(state, &matrix, 3, 3) && layers_meet(state, &matrix, 7, 63));
    ed_layer_matrix_set(&matrix, 63, 3, true, NULL);
    assert_true(layers_meet(state, &matrix, 3, 63));
}

static void the_later_of_two_responses_holds(void **state) {
    for (ed_response a = ED_RESPONSE_COLLIDE; a <= ED_RESPONSE_NONE; ++a) {
        for (ed_response b = ED_RESPONSE_COLLIDE; b <= ED_RESPONSE_NONE; ++b) {
            const ed_response later = a > b ? a : b;
            const encounter_t encounter = send_ball(state, NULL, a, b);
            const int triggers = a == b ? 2 : 1;
            assert_int_equal(encounter.blocked, later < ED_RESPONSE_TRIGGER);
            assert_int_equal(encounter.counts.collision_enters, later == ED_RESPONSE_COLLIDE_WITH_EVENTS);
            assert_int_equal(encounter.counts.trigger_enters, later == ED_RESPONSE_TRIGGER ? triggers : 0);
            assert_int_equal(encounter.counts.trigger_exits, encounter.counts.trigger_enters);
        }
    }
}

static void shapes_of_one_body_never_meet(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
    add_shape(world, body, cube(1), xyz(0.2, 0, 0));
    edn_shape_set_response(world, add_shape(world, body, ball(2), xyz(0, 0, 0)), ED_RESPONSE_TRIGGER);
    const event_counts_t counts = step_world(world, 5);
    assert_int_equal(counts.collision_enters + counts.trigger_enters, 0);
}

static void sleepers_that_overlap_part_once_they_may_meet(void **state) {
    for (int by_filter = 0; by_filter < 2; ++by_filter) {
        edn_world *world = fixture_open(state, 0);
        add_body(world, ED_STATIC, cube(1), place(0, 0, 0));
        const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0.7, 0, 0));
        const edn_shape shape = first_shape(world, body);
        const ed_filter filter = edn_shape_get_filter(world, shape);
        if (by_filter)
            edn_shape_set_filter(world, shape, (ed_filter){0});
        else
            edn_shape_set_response(world, shape, ED_RESPONSE_NONE);
        step_world(world, 60);
        assert_near(x_of(world, body), 0.7, 1e-6);
        edn_shape_set_filter(world, shape, filter);
        edn_shape_set_response(world, shape, ED_RESPONSE_COLLIDE_WITH_EVENTS);
        assert_int_equal(step_world(world, 60).collision_enters, 1);
        assert_at_least(x_of(world, body), 0.98);
    }
}

int test_filters(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(each_mask_must_accept_the_other_shape),
        fixture_test(only_a_shared_group_overrides_the_masks),
        fixture_test(the_layer_matrix_parts_just_the_named_layers),
        fixture_test(the_later_of_two_responses_holds),
        fixture_test(shapes_of_one_body_never_meet),
        fixture_test(sleepers_that_overlap_part_once_they_may_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
