// Triggers (sensors): their events and overlap lists.
#include "support/fixture.h"

// The ball reaches the zone in step 21 and leaves it in step 51.
static void a_visitor_enters_and_exits_on_time_and_is_not_pushed(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body zone = add_trigger(world, cube(2), place(0, 0, 0));
    const edn_body visitor = add_body(world, ED_DYNAMIC, ball(0.5), place(-3.55, 0, 0));
    edn_body_set_velocity(world, visitor, xyz(6, 0, 0));
    for (int step = 1; step <= 60; ++step) {
        const event_counts_t counts = step_world(world, 1);
        assert_int_equal(counts.trigger_enters, step == 21);
        assert_int_equal(counts.trigger_exits, step == 51);
        edn_overlap overlap = {0};
        assert_int_equal(edn_body_get_overlaps(world, visitor, NULL, 0), step >= 21 && step < 51);
        if (!edn_body_get_overlaps(world, zone, &overlap, 1)) continue;
        assert_same(overlap.trigger.body, zone);
        assert_same(overlap.visitor.shape, first_shape(world, visitor));
        assert_int_equal(edn_body_get_contacts(world, visitor, NULL, 0), 0);
    }
    assert_vec_near(edn_body_get_velocity(world, visitor), xyz(6, 0, 0), 0);
}

static void a_trigger_needs_one_body_that_can_move(void **state) {
    for (ed_body_type a = ED_DYNAMIC; a <= ED_STATIC; ++a) {
        for (ed_body_type b = ED_DYNAMIC; b <= ED_STATIC; ++b) {
            edn_world *world = fixture_open(state, 0);
            edn_body_set_type(world, add_trigger(world, cube(2), place(0, 0, 0)), a);
            add_body(world, b, ball(0.25), place(0, 0, 0));
            const event_counts_t counts = step_world(world, 60);
            assert_int_equal(counts.trigger_enters, a != ED_STATIC || b != ED_STATIC);
            assert_int_equal(counts.trigger_exits, 0);
        }
    }
}

static void every_geometry_can_be_a_trigger(void **state) {
    for (int type = ED_GEOMETRY_SPHERE; type <= LAST_SOLID_TYPE + 1; ++type) {
        edn_world *world = fixture_open(state, 0);
        add_trigger(world, type <= LAST_SOLID_TYPE ? sample_geometry(type) : edn_geometry_plane(),
                    place(0, 0, 0));
        edn_body_set_velocity(world, add_body(world, ED_DYNAMIC, cube(0.1), place(0, -0.2, 0)), xyz(0, 2, 0));
        const event_counts_t counts = step_world(world, 60);
        assert_int_equal(counts.trigger_enters, 1);
        assert_int_equal(counts.trigger_exits, 1);
    }
}

enum { PARTING_COUNT = 8 };

static void part(edn_world *world, edn_body body, int way) {
    const edn_shape shape = first_shape(world, body);
    const edn_geometry crumb = ball(0.01);
    switch (way) {
    case 0: edn_body_destroy(world, body); break;
    case 1: edn_body_set_enabled(world, body, false); break;
    case 2: edn_body_teleport(world, body, place(40, 0, 0), rot_identity()); break;
    case 3: edn_shape_destroy(world, shape); break;
    case 4: edn_shape_set_filter(world, shape, (ed_filter){0}); break;
    case 5: edn_shape_set_response(world, shape, ED_RESPONSE_NONE); break;
    case 6: edn_shape_set_transform(world, shape, (transform_t){xyz(0, 9, 0), rot_identity()}); break;
    default: edn_shape_set_geometry(world, shape, &crumb); break;
    }
}

static void every_way_of_parting_gives_one_exit_and_sleep_gives_none(void **state) {
    for (int trial = 0; trial < 2 * PARTING_COUNT; ++trial) {
        edn_world *world = fixture_open(state, 0);
        const edn_body zone = add_trigger(world, cube(2), place(0, 0, 0));
        const edn_body visitor = add_body(world, ED_DYNAMIC, ball(1), place(1.5, 0, 0));
        const event_counts_t stay = step_world(world, 60);
        assert_true(edn_body_is_asleep(world, visitor));
        assert_int_equal(stay.trigger_enters, 1);
        assert_int_equal(stay.trigger_exits, 0);
        part(world, trial % 2 ? zone : visitor, trial / 2);
        assert_int_equal(step_world(world, 1).trigger_exits, 1);
        const event_counts_t after = step_world(world, 60);
        assert_int_equal(after.trigger_enters + after.trigger_exits, 0);
    }
}

static void a_zone_put_over_a_sleeper_sees_it_without_waking_it(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body sleeper = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
    const edn_body zone = add_trigger(world, cube(2), place(9, 0, 0));
    step_world(world, 60);
    edn_body_teleport(world, zone, place(0, 0, 0), rot_identity());
    add_trigger(world, ball(2), place(0, 0, 0));
    assert_int_equal(step_world(world, 1).trigger_enters, 2);
    assert_true(edn_body_is_asleep(world, sleeper));
    edn_overlap overlaps[2] = {0};
    assert_int_equal(edn_body_get_overlaps(world, sleeper, overlaps, 1), 2);
    assert_int_equal(overlaps[1].trigger.body.id, 0);
}

static void off_and_on_between_steps_is_an_exit_and_then_an_enter(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_trigger(world, cube(2), place(0, 0, 0));
    const edn_body visitor = add_body(world, ED_DYNAMIC, ball(0.25), place(0, 0, 0));
    step_world(world, 1);
    edn_body_set_enabled(world, visitor, false);
    edn_body_set_enabled(world, visitor, true);
    step_world(world, 1);
    size_t count = 0;
    const edn_trigger_event *events = edn_world_get_trigger_events(world, &count);
    assert_int_equal(count, 2);
    assert_int_equal(events[0].type, ED_EVENT_EXIT);
    assert_int_equal(events[1].type, ED_EVENT_ENTER);
}

static void a_visitor_that_stays_movable_stays_inside(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_trigger(world, cube(2), place(0, 0, 0));
    const edn_body visitor = add_body(world, ED_DYNAMIC, ball(0.25), place(0, 0, 0));
    step_world(world, 1);
    edn_body_set_type(world, visitor, ED_KINEMATIC);
    edn_body_teleport(world, visitor, place(0.5, 0, 0), rot_identity());
    const event_counts_t counts = step_world(world, 5);
    assert_int_equal(counts.trigger_enters + counts.trigger_exits, 0);
    edn_body_set_type(world, visitor, ED_STATIC);
    assert_int_equal(step_world(world, 5).trigger_exits, 1);
}

static void a_bullet_enters_and_exits_a_thin_zone_once(void **state) {
    random_t random = {3};
    for (int trial = 0; trial < 120; ++trial) {
        edn_world *world = fixture_open(state, 0);
        const double speed = 2 * pow(1.05, trial);
        const edn_body zone = add_trigger(world, box(0.02, 9, 9), place(0, 0, 0));
        const edn_body bullet =
            add_body(world, trial % 2 ? ED_DYNAMIC : ED_KINEMATIC, trial % 3 ? ball(0.03) : cube(0.06),
                     place(-0.1 - speed * STEP * random_between(&random, 0, 2), 0, 0));
        if (trial % 5 == 0) edn_body_set_type(world, zone, ED_KINEMATIC);
        edn_body_set_velocity(world, bullet, xyz(speed, 0, 0));
        const event_counts_t counts = step_world(world, 12);
        assert_int_equal(counts.trigger_enters, 1);
        assert_int_equal(counts.trigger_exits, 1);
    }
}

static void a_fast_trigger_sees_what_it_passes_through_and_not_what_it_passes_by(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_body(world, ED_STATIC, box(0.1, 9, 9), place(2, 0, 0));
    add_body(world, ED_DYNAMIC, ball(0.1), place(4, 0, 0));
    add_body(world, ED_DYNAMIC, ball(0.1), place(6, 0.25, 0));
    const edn_body bullet = add_body(world, ED_DYNAMIC, ball(0.1), place(0, 0, 0));
    edn_shape_set_response(world, first_shape(world, bullet), ED_RESPONSE_TRIGGER);
    edn_body_set_velocity(world, bullet, xyz(600, 0, 0));
    const event_counts_t counts = step_world(world, 1);
    assert_int_equal(counts.trigger_enters, 2);
    assert_int_equal(counts.trigger_exits, 2);
    assert_near(x_of(world, bullet), 10, 1e-4);
}

static void a_bullet_that_a_wall_stops_does_not_reach_the_zone_behind_it(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_body(world, ED_STATIC, box(0.1, 9, 9), place(2, 0, 0));
    add_trigger(world, cube(1), place(4, 0, 0));
    edn_body_set_velocity(world, add_body(world, ED_DYNAMIC, ball(0.1), place(0, 0, 0)), xyz(600, 0, 0));
    assert_int_equal(step_world(world, 5).trigger_enters, 0);
}

// It starts in gate 0, crosses gates 1 and 2, and ends in gate 3.
static void gates_crossed_in_one_step_come_in_the_order_of_the_path(void **state) {
    edn_world *world = fixture_open(state, 0);
    for (int gate = 3; gate >= 0; --gate)
        edn_body_set_user_data(world, add_trigger(world, cube(0.5), place(2 * gate, 0, 0)), gate);
    const edn_body runner = add_body(world, ED_DYNAMIC, ball(0.1), place(0, 0, 0));
    step_world(world, 1);
    edn_body_set_velocity(world, runner, xyz(6 / STEP, 0, 0));
    step_world(world, 1);
    size_t count = 0;
    const edn_trigger_event *events = edn_world_get_trigger_events(world, &count);
    assert_int_equal(count, 6);
    for (size_t i = 0; i < count; ++i) {
        assert_int_equal(events[i].type, i % 2 ? ED_EVENT_ENTER : ED_EVENT_EXIT);
        assert_int_equal(events[i].overlap.trigger.body_user_data, (i + 1) / 2);
    }
}

int test_triggers(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_visitor_enters_and_exits_on_time_and_is_not_pushed),
        fixture_test(a_trigger_needs_one_body_that_can_move),
        fixture_test(every_geometry_can_be_a_trigger),
        fixture_test(every_way_of_parting_gives_one_exit_and_sleep_gives_none),
        fixture_test(a_zone_put_over_a_sleeper_sees_it_without_waking_it),
        fixture_test(off_and_on_between_steps_is_an_exit_and_then_an_enter),
        fixture_test(a_visitor_that_stays_movable_stays_inside),
        fixture_test(a_bullet_enters_and_exits_a_thin_zone_once),
        fixture_test(a_fast_trigger_sees_what_it_passes_through_and_not_what_it_passes_by),
        fixture_test(a_bullet_that_a_wall_stops_does_not_reach_the_zone_behind_it),
        fixture_test(gates_crossed_in_one_step_come_in_the_order_of_the_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
