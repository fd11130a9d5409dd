// Collision events, contact lists and move events.
#include "support/fixture.h"

// Steps until there is a collision event, which must be the step's only one.
static edn_collision_event await_event(edn_world *world, int *steps) {
    size_t count = 0;
    const edn_collision_event *events = NULL;
    for (*steps = 0; *steps < 200 && !count; ++*steps) {
        step_world(world, 1);
        events = edn_world_get_collision_events(world, &count);
    }
    assert_int_equal(count, 1);
    return events ? events[0] : (edn_collision_event){0};
}

static vec_t normal_from(const edn_contact *contact, edn_body body) {
    return contact->a.body.id == body.id ? contact->normal : vec_neg(contact->normal);
}

// The gap of 2.02 m closes at 4 m/s, in the 31st step.
static void balls_touch_when_their_radii_span_their_centres(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body small = add_body(world, ED_DYNAMIC, ball(0.25), place(0, 1, 2));
    const edn_body large = add_body(world, ED_DYNAMIC, ball(1.25), place(3.52, 1, 2));
    edn_body_set_mass(world, small, 2);
    edn_body_set_mass(world, large, 2);
    edn_body_set_user_data(world, small, 11);
    edn_shape_set_user_data(world, first_shape(world, small), 12);
    edn_body_set_velocity(world, small, xyz(4, 0, 0));
    int steps = 0;
    const edn_collision_event event = await_event(world, &steps);
    assert_between(steps, 31, 32);
    assert_int_equal(event.type, ED_EVENT_ENTER);
    assert_point_near(event.contact.point, place(2.27, 1, 2), 0.08);
    assert_vec_near(normal_from(&event.contact, small), xyz(1, 0, 0), 1e-5);
    const edn_collider own = event.contact.a.body.id == small.id ? event.contact.a : event.contact.b;
    assert_same(own.shape, first_shape(world, small));
    assert_int_equal(own.body_user_data, 11);
    assert_int_equal(own.shape_user_data, 12);
}

// A game scales damage and sound by it, so it must not depend on when in a step the impact comes.
static void an_enter_carries_the_whole_impulse_of_the_impact(void **state) {
    for (int trial = 0; trial < 40; ++trial) {
        edn_world *world = fixture_open(state, 0);
        const double e = trial % 2 * 0.5;
        const double speed = trial % 4 < 2 ? 3 : 12;
        set_surface(world, add_floor(world), 0, e);
        const edn_body body =
            add_body(world, ED_DYNAMIC, ball(0.5), place(0, 1 + speed * STEP * trial / 40, 0));
        set_surface(world, body, 0, e);
        edn_body_set_mass(world, body, 2);
        edn_body_set_velocity(world, body, xyz(0, -speed, 0));
        int steps = 0;
        assert_close(await_event(world, &steps).contact.impulse, 2 * speed * (1 + e), 0.1);
    }
}

static void check_bounce_events(edn_world *world, edn_body upper, point_t point, double tolerance) {
    set_surface(world, upper, 0, 1);
    edn_body_set_velocity(world, upper, xyz(0, -12, 0));
    for (ed_event_type type = ED_EVENT_ENTER; type <= ED_EVENT_EXIT; ++type) {
        int steps = 0;
        const edn_collision_event event = await_event(world, &steps);
        assert_int_equal(event.type, type);
        assert_point_near(event.contact.point, point, tolerance);
        assert_vec_near(normal_from(&event.contact, upper), xyz(0, -1, 0), 1e-4);
        if (type == ED_EVENT_EXIT) assert_near(event.contact.impulse, 0, 0);
    }
}

// A spark or a decal goes there, so it must not be under the ground, however deep a step finds the body.
static void the_point_of_a_bounce_is_on_the_static_surface(void **state) {
    for (int trial = 0; trial < 20; ++trial) {
        edn_world *world = fixture_open(state, 0);
        const edn_geometry small = ball(0.5);
        const edn_geometry wide = box(9, 1, 9);
        set_surface(world, add_body(world, ED_STATIC, trial % 2 ? wide : small, place(3, -0.5, 0)), 0, 1);
        const edn_body body =
            add_body(world, ED_DYNAMIC, trial % 2 ? small : wide, place(3, 1.5 + 0.01 * trial, 0));
        check_bounce_events(world, body, place(3, 0, 0), 0.005);
    }
}

static void an_exit_is_where_the_two_last_touched_even_after_a_teleport(void **state) {
    for (int trial = 0; trial < 4; ++trial) {
        edn_world *world = fixture_open(state, GRAVITY);
        edn_body bodies[2];
        for (int i = 0; i < 2; ++i)
            bodies[i] =
                i == trial % 2 ? add_floor(world) : add_body(world, ED_DYNAMIC, cube(1), place(3, 0.5, 0));
        step_world(world, 20);
        edn_body_teleport(world, bodies[trial / 2], place(500, 500, 0), tilt(1));
        int steps = 0;
        const edn_collision_event event = await_event(world, &steps);
        assert_int_equal(event.type, ED_EVENT_EXIT);
        assert_point_near(event.contact.point, place(3, 0, 0), 0.02);
        assert_vec_near(normal_from(&event.contact, bodies[trial % 2]), xyz(0, 1, 0), 0.01);
    }
}

enum { PARTING_COUNT = 9 };

static void part(edn_world *world, edn_body body, edn_body floor, int way) {
    const edn_shape shape = first_shape(world, body);
    switch (way) {
    case 0: edn_body_destroy(world, body); break;
    case 1: edn_body_set_enabled(world, floor, false); break;
    case 2: edn_body_teleport(world, body, place(0, 50, 0), rot_identity()); break;
    case 3: edn_body_set_type(world, body, ED_STATIC); break;
    case 4: edn_shape_destroy(world, shape); break;
    case 5: edn_shape_set_filter(world, shape, (ed_filter){0}); break;
    case 6: edn_shape_set_response(world, shape, ED_RESPONSE_TRIGGER); break;
    case 7: add_pin(world, body, floor, place(0, 0, 0)); break;
    default: edn_body_set_velocity(world, body, xyz(0, 9, 0)); break;
    }
}

static void every_way_of_parting_gives_one_exit_and_sleep_gives_none(void **state) {
    for (int way = 0; way < PARTING_COUNT; ++way) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body floor = add_floor(world);
        const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0.6, 0));
        const event_counts_t landing = step_world(world, 90);
        assert_true(edn_body_is_asleep(world, body));
        assert_int_equal(landing.collision_enters, 1);
        assert_int_equal(landing.collision_exits, 0);
        part(world, body, floor, way);
        const event_counts_t parting = step_world(world, 10);
        assert_int_equal(parting.collision_enters, 0);
        assert_int_equal(parting.collision_exits, 1);
    }
}

static void enters_and_exits_stay_paired_as_events_are_switched_off_and_on(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body floor = add_floor(world);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0.5, 0));
    edn_shape_set_response(world, first_shape(world, floor), ED_RESPONSE_COLLIDE);
    assert_int_equal(step_world(world, 60).collision_enters, 1);
    edn_shape_set_response(world, first_shape(world, body), ED_RESPONSE_COLLIDE);
    assert_int_equal(step_world(world, 60).collision_exits, 1);
    assert_int_equal(edn_body_get_contacts(world, body, NULL, 0), 1);
    edn_shape_set_response(world, first_shape(world, body), ED_RESPONSE_COLLIDE_WITH_EVENTS);
    assert_int_equal(step_world(world, 60).collision_enters, 1);
    assert_near(y_of(world, body), 0.5, 0.01);
}

static void events_outlast_the_bodies_that_are_destroyed_while_reading_them(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body floor = add_floor(world);
    for (int i = 1; i <= 50; ++i)
        edn_body_set_user_data(world, add_body(world, ED_DYNAMIC, ball(0.5), place(1.5 * i, 0.499, 0)), i);
    for (ed_event_type type = ED_EVENT_ENTER; type <= ED_EVENT_EXIT; ++type) {
        step_world(world, 1);
        size_t count = 0;
        uint64_t sum = 0;
        const edn_collision_event *events = edn_world_get_collision_events(world, &count);
        for (size_t i = 0; i < count; ++i) {
            const edn_contact *contact = &events[i].contact;
            const edn_collider other = contact->a.body.id == floor.id ? contact->b : contact->a;
            assert_int_equal(events[i].type, type);
            assert_int_equal(edn_body_is_valid(world, other.body), type == ED_EVENT_ENTER);
            if (type == ED_EVENT_ENTER) edn_body_destroy(world, other.body);
            sum += other.body_user_data;
        }
        assert_int_equal(sum, 50 * 51 / 2);
    }
}

static void the_contacts_of_a_body_carry_the_weights_awake_or_asleep(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body floor = add_floor(world);
    const edn_body lower = add_body(world, ED_DYNAMIC, cube(1), place(4, 0.5, 0));
    add_body(world, ED_DYNAMIC, cube(1), place(4, 1.5, 0));
    add_body(world, ED_STATIC, cube(1), place(5.01, 0.6, 0)); // near, and not touching
    for (int round = 0; round < 2; ++round) {
        step_world(world, round ? 90 : 25);
        assert_int_equal(edn_body_is_asleep(world, lower), round);
        edn_contact contacts[2] = {0};
        assert_int_equal(edn_body_get_contacts(world, lower, contacts, 1), 2);
        assert_int_equal(contacts[1].a.body.id, 0);
        edn_body_get_contacts(world, lower, contacts, 2);
        for (int i = 0; i < 2; ++i) {
            const bool is_below = contacts[i].b.body.id == floor.id;
            assert_same(contacts[i].a.body, lower);
            assert_vec_near(contacts[i].normal, xyz(0, is_below ? -1 : 1, 0), 1e-3);
            assert_point_near(contacts[i].point, place(4, is_below ? 0 : 1, 0), 0.02);
            assert_close(contacts[i].impulse, (is_below ? 2000 : 1000) * GRAVITY * STEP, 0.03);
        }
    }
}

static void move_events_list_awake_bodies_until_they_sleep(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_floor(world);
    const edn_body resting = add_body(world, ED_DYNAMIC, cube(1), place(0, 5, 0));
    const edn_body moving = add_empty_body(world, ED_KINEMATIC, place(0, 9, 0));
    edn_body_set_center_of_mass(world, moving, xyz(1, 0, 0));
    edn_body_set_angular_velocity(world, moving, about_z(1));
    edn_body_set_user_data(world, moving, 7);
    int last_events = 0;
    for (int step = 0; step < 60; ++step) {
        step_world(world, 1);
        size_t count = 0;
        const edn_move_event *events = edn_world_get_move_events(world, &count);
        assert_int_equal(count, 2 - last_events);
        for (size_t i = 0; i < count; ++i) {
            assert_point_near(events[i].pose.position, edn_body_get_position(world, events[i].body), 1e-6);
            assert_rot_near(events[i].pose.rotation, edn_body_get_rotation(world, events[i].body), 1e-6);
            assert_int_equal(events[i].user_data, events[i].body.id == resting.id ? 0 : 7);
            assert_int_equal(events[i].fell_asleep, edn_body_is_asleep(world, events[i].body));
            last_events += events[i].fell_asleep;
        }
    }
    assert_int_equal(last_events, 1);
}

enum { PILE_SIZE = 24 };

// A body's user data is its index, and the floor's is 0.
static void follow_events(const edn_world *world, bool touching[PILE_SIZE][PILE_SIZE]) {
    size_t count = 0;
    const edn_collision_event *events = edn_world_get_collision_events(world, &count);
    for (size_t i = 0; i < count; ++i) {
        const uint64_t a = events[i].contact.a.body_user_data;
        const uint64_t b = events[i].contact.b.body_user_data;
        assert_int_equal(touching[a][b], events[i].type == ED_EVENT_EXIT);
        touching[a][b] = touching[b][a] = events[i].type == ED_EVENT_ENTER;
    }
}

static void the_events_of_a_falling_pile_add_up_to_its_contact_lists(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_body bodies[PILE_SIZE] = {add_floor(world)};
    bool touching[PILE_SIZE][PILE_SIZE] = {0};
    random_t random = {8};
    for (int i = 1; i < PILE_SIZE; ++i) {
        bodies[i] = add_body(world, ED_DYNAMIC, sample_geometry(ED_GEOMETRY_SPHERE + i % LAST_SOLID_TYPE),
                             point_add(place(0, 1.5 * i, 0), random_vec(&random, -0.3, 0.3)));
        edn_body_set_user_data(world, bodies[i], i);
    }
    for (int step = 0; step < 300; ++step) {
        step_world(world, 1);
        follow_events(world, touching);
        for (int i = 0; i < PILE_SIZE; ++i) {
            edn_contact contacts[PILE_SIZE];
            bool listed[PILE_SIZE] = {0};
            for (size_t k = edn_body_get_contacts(world, bodies[i], contacts, PILE_SIZE); k-- > 0;)
                listed[contacts[k].b.body_user_data] = true;
            assert_memory_equal(listed, touching[i], sizeof listed);
        }
    }
    assert_at_least(edn_body_get_contacts(world, bodies[0], NULL, 0), 5);
}

// Whatever part of a step is left: 2 kg stopped from 0.5 m/s is 1 N s, in the step in which the gap closes.
static void a_slow_impact_is_one_event_with_its_whole_impulse(void **state) {
    for (int phase = 0; phase < 10; ++phase) {
        edn_world *world = fixture_open(state, 0);
        add_floor(world);
        const edn_body body =
            add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0.5 + 0.5 * STEP * (5.05 + phase / 10.0), 0));
        edn_body_set_mass(world, body, 2);
        edn_body_set_velocity(world, body, xyz(0, -0.5, 0));
        assert_int_equal(step_world(world, 5).collision_enters, 0);
        assert_int_equal(step_world(world, 1).collision_enters, 1);
        size_t count = 0;
        assert_near(edn_world_get_collision_events(world, &count)->contact.impulse, 1, 0.01);
    }
}

int test_collision_events(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_slow_impact_is_one_event_with_its_whole_impulse),
        fixture_test(balls_touch_when_their_radii_span_their_centres),
        fixture_test(an_enter_carries_the_whole_impulse_of_the_impact),
        fixture_test(the_point_of_a_bounce_is_on_the_static_surface),
        fixture_test(an_exit_is_where_the_two_last_touched_even_after_a_teleport),
        fixture_test(every_way_of_parting_gives_one_exit_and_sleep_gives_none),
        fixture_test(enters_and_exits_stay_paired_as_events_are_switched_off_and_on),
        fixture_test(events_outlast_the_bodies_that_are_destroyed_while_reading_them),
        fixture_test(the_contacts_of_a_body_carry_the_weights_awake_or_asleep),
        fixture_test(move_events_list_awake_bodies_until_they_sleep),
        fixture_test(the_events_of_a_falling_pile_add_up_to_its_contact_lists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
