// Entering and leaving water.
#include "support/fixture.h"
#include "support/water.h"

static const edn_water_event *events;

// Returns how many events the step had.
static size_t step(edn_world *world) {
    size_t count = 0;
    step_world(world, 1);
    events = edn_world_get_water_events(world, &count);
    return count;
}

static void step_until_event(edn_world *world) {
    int steps = 0;
    while (!step(world))
        assert_at_most(++steps, 600);
}

static void check_event(const edn_water_event *event, ed_event_type type, edn_water water, edn_body body) {
    assert_int_equal(event->type, type);
    assert_same(event->water, water);
    assert_same(event->body, body);
}

static void a_splash_says_who_where_and_how_fast(void **state) {
    for (int i = 0; i < 8; ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        edn_water_def def = water_with(NULL, 0);
        def.position.y = 2;
        def.user_data = 5;
        const edn_water water = edn_water_create(world, &def);
        const double drop = 3 + 0.02 * i; // so it lands in each part of a step
        const edn_body crate = add_float(world, cube(1), 500, place(7, 2.5 + drop, -4));
        edn_body_set_user_data(world, crate, 9);
        step_until_event(world);
        check_event(events, ED_EVENT_ENTER, water, crate);
        assert_close(events->speed, sqrt(2 * GRAVITY * drop), 0.02);
        assert_point_near(events->point, place(7, 2, -4), 1e-3);
        assert_int_equal(events->water_user_data, 5);
        assert_int_equal(events->body_user_data, 9);
        assert_same(edn_body_get_immersion(world, crate).water, water);
        assert_int_equal(step(world), 0);
    }
}

// With no gravity and no drag, nothing slows it.
static void a_body_that_flies_out_leaves_at_its_speed(void **state) {
    edn_world *world = fixture_open(state, 0);
    edn_water_def def = water_with(NULL, 0);
    def.drag = 0;
    const edn_water water = edn_water_create(world, &def);
    const edn_body rocket = add_float(world, cube(1), 500, place(0, -1.02, 0));
    edn_body_set_velocity(world, rocket, xyz(2, 3, 0));
    assert_int_equal(step(world), 1);
    assert_near(events->speed, 0, 0);
    while (!step(world))
        assert_near(wet_share(world, rocket), fmin(0.5 - y_of(world, rocket), 1), 1e-5);
    check_event(events, ED_EVENT_EXIT, water, rocket);
    assert_near(events->speed, 3, 1e-4);
    assert_between(y_of(world, rocket), 0.5, 0.55);
    assert_int_equal(edn_body_get_immersion(world, rocket).water.id, 0);
    assert_near(wet_share(world, rocket), 0, 0);
}

// Its bottom is at half the crests' height, where the surface rises at A w cos 30 degrees.
static void waves_wet_and_leave_a_body_that_is_held_over_them(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_wave wave = wave_along_x(0.4, 40);
    wave.speed = 10;
    wave.has_speed = true;
    add_sea(world, &wave, 1);
    const edn_body post = add_float(world, cube(0.2), 500, place(0, 0.3, 0));
    edn_body_set_locks(world, post, ED_LOCK_POSITION | ED_LOCK_ROTATION);
    for (int i = 0; i < 6; ++i) {
        step_until_event(world);
        assert_int_equal(events->type, i % 2 ? ED_EVENT_EXIT : ED_EVENT_ENTER);
        assert_close(events->speed, 0.4 * PI / 2 * sqrt(0.75), 0.04);
    }
}

typedef enum ending {
    DESTROY_BODY,
    DISABLE_BODY,
    MAKE_STATIC,
    MAKE_KINEMATIC,
    TELEPORT,
    FILTER_SHAPE,
    DESTROY_SHAPE,
    DESTROY_WATER,
    LOWER_WATER,
    MOVE_WATER_ASIDE,
    FILTER_WATER,
    ENDING_COUNT
} ending_t;

static void end_stay(edn_world *world, edn_water water, edn_body body, ending_t ending) {
    edn_water_def def = def_of_water(world, water);
    switch (ending) {
    case DESTROY_BODY: edn_body_destroy(world, body); return;
    case DISABLE_BODY: edn_body_set_enabled(world, body, false); return;
    case MAKE_STATIC: edn_body_set_type(world, body, ED_STATIC); return;
    case MAKE_KINEMATIC: edn_body_set_type(world, body, ED_KINEMATIC); return;
    case TELEPORT: edn_body_teleport(world, body, place(0, 50, 0), rot_identity()); return;
    case FILTER_SHAPE: edn_shape_set_filter(world, first_shape(world, body), (ed_filter){1, 2, 0}); return;
    case DESTROY_SHAPE: edn_shape_destroy(world, first_shape(world, body)); return;
    case DESTROY_WATER: edn_water_destroy(world, water); return;
    case LOWER_WATER: def.position.y = -50; break;
    case MOVE_WATER_ASIDE: def.position.x = 50; break;
    default: def.filter.collides_with = 2;
    }
    edn_water_set_def(world, water, &def);
}

static void however_a_stay_ends_it_gets_one_exit_awake_or_asleep(void **state) {
    for (int i = 0; i < 2 * ENDING_COUNT; ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        edn_water_def def = water_with(NULL, 0);
        def.size = xyz(10, 10, 10);
        def.user_data = 5;
        const edn_water water = edn_water_create(world, &def);
        const edn_body crate = add_float(world, box(2, 1, 2), 500, place(0, 0, 0));
        edn_body_set_user_data(world, crate, 9);
        assert_int_equal(step(world), 1);
        step_world(world, i % 2 * 60);
        assert_int_equal(edn_body_is_asleep(world, crate), i % 2);
        assert_near(wet_share(world, crate), 0.5, 1e-4);

        end_stay(world, water, crate, (ending_t)(i / 2));
        assert_int_equal(step(world), 1);
        check_event(events, ED_EVENT_EXIT, water, crate);
        assert_int_equal(events->water_user_data, 5);
        assert_int_equal(events->body_user_data, 9);
        for (int later = 0; later < 10; ++later)
            assert_int_equal(step(world), 0);
    }
}

static void changes_that_leave_it_wet_make_no_event(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_water water = add_sea(world, NULL, 0);
    const edn_body crate = add_float(world, box(2, 1, 2), 500, place(0, 0, 0));
    step(world);
    edn_water_def def = def_of_water(world, water);
    def.density = 900;
    edn_water_set_def(world, water, &def);
    assert_int_equal(step(world), 0);
    add_shape(world, crate, ball(0.3), xyz(1, 0, 0));
    assert_int_equal(step(world), 0);
    edn_body_teleport(world, crate, place(500, -9, 0), tilt(1));
    assert_int_equal(step(world), 0);
}

static void a_slot_that_is_reused_gets_its_exit_before_the_next_enter(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_water water = add_sea(world, NULL, 0);
    const edn_body first = add_float(world, cube(1), 500, place(0, 0, 0));
    step(world);
    edn_body_destroy(world, first);
    const edn_body second = add_float(world, ball(1), 500, place(0, 0, 0));
    assert_near(wet_share(world, second), 0, 0);
    assert_int_equal(step(world), 2);
    check_event(&events[0], ED_EVENT_EXIT, water, first);
    check_event(&events[1], ED_EVENT_ENTER, water, second);

    edn_water_destroy(world, water);
    const edn_water next = add_sea(world, NULL, 0);
    assert_int_equal(step(world), 2);
    check_event(&events[0], ED_EVENT_EXIT, water, second);
    check_event(&events[1], ED_EVENT_ENTER, next, second);
}

static void a_body_that_drifts_from_one_water_to_another_leaves_and_then_enters(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_water sea = add_sea(world, NULL, 0);
    edn_water_def def = water_with(NULL, 0);
    def.size = xyz(4, 4, 4);
    def.flow = xyz(2, 0, 0);
    const edn_water river = edn_water_create(world, &def);
    const edn_body log = add_float(world, ball(0.3), 500, place(0, 0, 0));
    step(world);
    check_event(events, ED_EVENT_ENTER, river, log);
    step_until_event(world);
    check_event(&events[0], ED_EVENT_EXIT, river, log);
    check_event(&events[1], ED_EVENT_ENTER, sea, log);
    assert_near(x_of(world, log), 2, 0.1);
}

int test_water_events(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_splash_says_who_where_and_how_fast),
        fixture_test(a_body_that_flies_out_leaves_at_its_speed),
        fixture_test(waves_wet_and_leave_a_body_that_is_held_over_them),
        fixture_test(however_a_stay_ends_it_gets_one_exit_awake_or_asleep),
        fixture_test(changes_that_leave_it_wet_make_no_event),
        fixture_test(a_slot_that_is_reused_gets_its_exit_before_the_next_enter),
        fixture_test(a_body_that_drifts_from_one_water_to_another_leaves_and_then_enters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
