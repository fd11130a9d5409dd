// Snapshots: keeping a world's state and rolling back to it.
#include "support/fixture.h"

enum { CRATE_COUNT = 24 };

// A pusher ploughs through crates of every geometry, some jointed, across a trigger.
static void add_yard(edn_world *world, edn_body crates[CRATE_COUNT]) {
    add_floor(world);
    add_trigger(world, cube(3), place(5, 1, 0));
    edn_body_set_velocity(world, add_body(world, ED_KINEMATIC, box(1, 2, 8), place(-2, 1.05, 0)),
                          xyz(3, 0, 0));
    for (int i = 0; i < CRATE_COUNT; ++i) {
        const int row = i / 6;
        crates[i] = add_body(world, ED_DYNAMIC, sample_geometry(ED_GEOMETRY_SPHERE + i % LAST_SOLID_TYPE),
                             place(1.1 * (i % 6), 0.5 + row, 0.1 * (i % 3)));
        if (i % 6 == 1) add_pin(world, crates[i - 1], crates[i], place(0.55, 0.5 + row, 0));
    }
}

typedef struct outcome {
    uint64_t hash, new_body;
    event_counts_t counts;
} outcome_t;

static outcome_t play_on(edn_world *world) {
    const edn_body added = add_body(world, ED_DYNAMIC, ball(0.3), place(3, 6, 0));
    const event_counts_t counts = step_world(world, 60);
    return (outcome_t){edn_world_hash(world), added.id, counts};
}

static void steps_that_are_undone_leave_no_trace(void **state) {
    outcome_t outcomes[2];
    for (int detour = 0; detour < 2; ++detour) {
        edn_world *world = fixture_open(state, GRAVITY);
        edn_body crates[CRATE_COUNT];
        add_yard(world, crates);
        step_world(world, 45);
        if (detour) {
            edn_snapshot *snapshot = edn_snapshot_create(world);
            edn_body_destroy(world, crates[0]);
            edn_body_set_type(world, crates[9], ED_STATIC);
            edn_world_set_gravity(world, xyz(1, -3, 0));
            play_on(world);
            edn_world_restore(world, snapshot);
            edn_snapshot_destroy(snapshot);
            assert_true(edn_body_is_valid(world, crates[0]));
        }
        outcomes[detour] = play_on(world);
    }
    assert_at_least(outcomes[0].counts.collision_enters * outcomes[0].counts.trigger_enters, 1);
    assert_memory_equal(&outcomes[0], &outcomes[1], sizeof *outcomes);
}

static void a_snapshot_outlives_its_world_and_fills_another(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_body crates[CRATE_COUNT];
    edn_snapshot *snapshot = edn_snapshot_create(world);
    add_yard(world, crates);
    edn_body_set_name(world, crates[3], "hull");
    step_world(world, 45);
    edn_snapshot_update(world, snapshot);
    const outcome_t first = play_on(world);
    world = fixture_open(state, 0);
    edn_world_restore(world, snapshot);
    edn_snapshot_destroy(snapshot);
    assert_same(edn_world_find_body(world, "hull"), crates[3]);
    const outcome_t second = play_on(world);
    assert_memory_equal(&first, &second, sizeof first);
}

static void what_waits_for_the_next_step_is_saved_and_past_events_are_not(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_trigger(world, cube(2), place(0, 0, 0));
    const edn_body leaver = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0));
    const edn_body pushed = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 5, 0));
    const edn_body moved = add_body(world, ED_KINEMATIC, ball(0.5), place(0, 9, 0));
    step_world(world, 1);
    edn_body_destroy(world, leaver);
    edn_body_add_force(world, pushed, xyz(60, 0, 0), ED_ACCELERATION);
    edn_body_move_position(world, moved, place(1, 9, 0));
    edn_snapshot *snapshot = edn_snapshot_create(world);
    step_world(world, 1);
    edn_world_restore(world, snapshot);
    edn_snapshot_destroy(snapshot);
    size_t count = 1;
    edn_world_get_trigger_events(world, &count);
    assert_int_equal(count, 0);
    assert_near(x_of(world, moved), 0, 0);
    assert_int_equal(step_world(world, 1).trigger_exits, 1);
    assert_near(speed_of(world, pushed), 1, 1e-5);
    assert_near(x_of(world, moved), 1, 1e-5);
}

static void a_restore_brings_back_sleep_and_what_queries_see(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0.5, 0));
    step_world(world, 60);
    edn_snapshot *snapshot = edn_snapshot_create(world);
    const uint64_t hash = edn_world_hash(world);
    edn_body_teleport(world, body, place(30, 0.5, 0), rot_identity());
    step_world(world, 1);
    assert_int_not_equal(edn_world_hash(world), hash);
    edn_world_restore(world, snapshot);
    edn_snapshot_destroy(snapshot);
    assert_int_equal(edn_world_hash(world), hash);
    assert_true(edn_body_is_asleep(world, body));
    assert_int_equal(edn_body_get_contacts(world, body, NULL, 0), 1);
    assert_int_equal(overlap_ball(world, place(0, 1, 0), 0.1F, NULL, NULL, 0), 1);
}

static void edit_at_random(edn_world *world, edn_body crate, random_t *random) {
    edn_shape shape;
    edn_body_get_shapes(world, crate, &shape, 1);
    const float amount = random_between(random, 0.5, 2);
    switch (random_below(random, 5)) {
    case 0: edn_body_set_drag(world, crate, amount); break;
    case 1: edn_shape_set_density(world, shape, amount); break;
    case 2: edn_shape_set_calls_hook(world, shape, amount > 1); break;
    case 3: edn_shape_set_user_data(world, shape, random_bits(random)); break;
    default: add_body(world, ED_STATIC, ball(amount), place(0, 9, 0));
    }
}

// Snapshots skip what they take to be unchanged, and the two worlds count their changes alike.
static void snapshots_are_reused_among_worlds_edits_and_restores(void **state) {
    (void)state;
    enum { WORLDS = 2, SNAPSHOTS = 3 };
    edn_world *worlds[WORLDS];
    edn_body crate;
    for (int i = 0; i < WORLDS; ++i) {
        worlds[i] = edn_world_create(NULL, NULL);
        crate = add_body(worlds[i], ED_DYNAMIC, cube(1), place(0, 0, 0));
    }
    edn_snapshot *snapshots[SNAPSHOTS];
    uint64_t hashes[SNAPSHOTS];
    for (int i = 0; i < SNAPSHOTS; ++i) {
        snapshots[i] = edn_snapshot_create(worlds[0]);
        hashes[i] = edn_world_hash(worlds[0]);
    }
    random_t random = {7};
    for (int round = 0; round < 5000; ++round) {
        edn_world *world = worlds[random_below(&random, WORLDS)];
        const uint32_t slot = random_below(&random, SNAPSHOTS);
        const uint32_t result = random_below(&random, 3);
        if (result == 0) {
            edit_at_random(world, crate, &random);
        } else if (result == 1) {
            assert_int_equal(edn_snapshot_update(world, snapshots[slot]), ED_OK);
            hashes[slot] = edn_world_hash(world);
        } else {
            assert_int_equal(edn_world_restore(world, snapshots[slot]), ED_OK);
            assert_int_equal(edn_world_hash(world), hashes[slot]);
        }
    }
    for (int i = 0; i < SNAPSHOTS; ++i)
        edn_snapshot_destroy(snapshots[i]);
    for (int i = 0; i < WORLDS; ++i)
        edn_world_destroy(worlds[i]);
}

int test_snapshots(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(steps_that_are_undone_leave_no_trace),
        fixture_test(a_snapshot_outlives_its_world_and_fills_another),
        fixture_test(what_waits_for_the_next_step_is_saved_and_past_events_are_not),
        cmocka_unit_test(snapshots_are_reused_among_worlds_edits_and_restores),
        fixture_test(a_restore_brings_back_sleep_and_what_queries_see),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
