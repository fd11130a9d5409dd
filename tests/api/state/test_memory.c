// The host's allocator, and what happens when it refuses.
#include "support/builders.h"
#include "support/digest.h"
#include "support/events.h"
#include "support/gameplay.h"
#include "support/scenes/meshes.h"

enum { PILE_SIZE = 12 };

typedef struct trial {
    test_heap_t heap;
    error_log_t log;
    edn_world *world;
    edn_hull *hull;
    edn_body ground, trigger, paddle, pile[PILE_SIZE];
    event_checker_t checker, saved_checker;
    uint64_t before;       // the world's fingerprint, before the call that is being tried
    bool step_was_reduced; // a step has put something off, so the outcome may differ
} trial_t;

static trial_t trial;

// Only one request is refused, so there is nothing to compare with once that is past.
static void before_call(void) {
    trial.log.count = 0;
    if (trial.heap.requests < trial.heap.last_refused) trial.before = world_fingerprint(trial.world);
}

static bool must_try_again(bool succeeded) {
    assert_int_equal(trial.log.count, !succeeded);
    if (succeeded) return false;
    assert_int_equal(trial.log.last.status, ED_ERROR_OUT_OF_MEMORY);
    assert_int_equal(trial.heap.requests, trial.heap.last_refused);
    assert_int_equal(world_fingerprint(trial.world), trial.before);
    assert_world_valid(trial.world, &trial.log);
    return true;
}

// A call that fails must say so and change nothing, and then work.
#define INSIST(succeeded)                                                                                    \
    do {                                                                                                     \
        before_call();                                                                                       \
        if (must_try_again(succeeded)) assert_true(succeeded);                                               \
    } while (0)

static void step(int count) {
    for (int i = 0; i < count; ++i) {
        const uint64_t refusals = trial.heap.refusals;
        trial.log.count = 0;
        const ed_status status = edn_world_step(trial.world, STEP);
        assert_int_equal(trial.log.count, status != ED_OK);
        if (status != ED_OK) {
            assert_int_equal(status, ED_ERROR_OUT_OF_MEMORY);
            assert_true(trial.heap.refusals > refusals);
            trial.step_was_reduced = true;
        }
        if (trial.heap.refusals) assert_world_valid(trial.world, &trial.log);
        event_checker_read(&trial.checker, trial.world);
    }
}

static edn_body add(ed_body_type type, point_t position, edn_geometry geometry, ed_response response) {
    edn_body_def body_def = make_body_def(type, position);
    edn_shape_def shape_def = make_shape_def(geometry);
    body_def.name = "one of the bodies";
    body_def.continuous = true;
    shape_def.response = response;
    edn_body body;
    INSIST((body = edn_body_create(trial.world, &body_def)).id);
    INSIST(edn_shape_create(trial.world, body, &shape_def).id);
    return body;
}

static void open_world(int thread_count) {
    edn_world_def def = make_world_def(&trial.heap, &trial.log);
    def.thread_count = thread_count;
    def.sleep_speed = 3;
    ed_error error;
    while (!(trial.world = edn_world_create(&def, &error))) {
        assert_int_equal(error.status, ED_ERROR_OUT_OF_MEMORY);
        assert_int_equal(trial.heap.bytes_held, 0);
    }
    while (!(trial.hull = lumpy_hull(1, &def.allocator, &error)))
        assert_int_equal(error.status, ED_ERROR_OUT_OF_MEMORY);
}

static void build(void) {
    const ed_response solid = ED_RESPONSE_COLLIDE_WITH_EVENTS;
    trial.ground = add(ED_STATIC, place(0, 0, 0), edn_geometry_plane(), solid);
    trial.trigger = add(ED_STATIC, place(2, 1, 0), edn_geometry_box(xyz(6, 2, 2)), ED_RESPONSE_TRIGGER);
    trial.paddle = add(ED_KINEMATIC, place(-1.2, 0.6, 0), cube(1), solid);
    for (uint32_t i = 0; i < PILE_SIZE; ++i) {
        const uint32_t row = i / 6;
        const point_t position = place(i % 6 * 0.98, 0.5 + row, 0);
        trial.pile[i] = add(ED_DYNAMIC, position, nth_geometry(i, 1, trial.hull), solid);
    }
}

// Enough axes to outgrow their array. One joint goes with its body, and one breaks.
static void tie_up(void) {
    edn_world *world = trial.world;
    for (uint32_t i = 0; i < 6; ++i) {
        edn_joint_def def =
            make_joint_def(ED_JOINT_CONFIGURABLE, trial.pile[5 + i], trial.ground, place(i, 1, 0));
        def.break_force = i == 4 ? 1 : INFINITY;
        def.collide_connected = true;
        edn_joint joint;
        INSIST((joint = edn_joint_create(world, &def)).id);
        INSIST(edn_joint_set_limit(world, joint, ED_AXIS_DISTANCE, (ed_joint_limit){.max = 5}) == ED_OK);
        INSIST(edn_joint_set_motor(world, joint, ED_AXIS_X, (ed_joint_motor){.speed = 9, .max_force = 2}) ==
               ED_OK);
        INSIST(edn_joint_set_spring(world, joint, ED_AXIS_ANGLE, (ed_joint_spring){.damping = 1}) == ED_OK);
    }
}

static void disturb(void) {
    edn_world *world = trial.world;
    const edn_body *pile = trial.pile;
    const edn_joint_def joint = make_joint_def(ED_JOINT_HINGE, pile[0], pile[1], place(0.5, 0.5, 0));
    const edn_geometry hull = edn_geometry_hull(trial.hull);
    INSIST(edn_joint_create(world, &joint).id);
    tie_up();
    INSIST(edn_body_move_position(world, trial.paddle, place(-0.9, 0.6, 0)) == ED_OK);
    INSIST(edn_body_set_tag(world, pile[0], "a tag that is longer than the room that is left") == ED_OK);
    INSIST(edn_shape_set_filter(world, first_shape(world, pile[2]), (ed_filter){0}) == ED_OK);
    INSIST(edn_shape_set_geometry(world, first_shape(world, pile[6]), &hull) == ED_OK);
    INSIST(edn_shape_set_response(world, first_shape(world, pile[7]), ED_RESPONSE_TRIGGER) == ED_OK);
    INSIST(edn_body_set_type(world, pile[3], ED_STATIC) == ED_OK);
    INSIST(edn_body_set_enabled(world, trial.trigger, false) == ED_OK);
    INSIST(edn_body_set_enabled(world, trial.trigger, true) == ED_OK);
    INSIST(edn_shape_destroy(world, first_shape(world, pile[4])) == ED_OK);
    INSIST(edn_body_destroy(world, pile[5]) == ED_OK);
    const edn_body bullet =
        add(ED_DYNAMIC, place(-3, 1.9, 0.9), ball(0.05F), ED_RESPONSE_COLLIDE_WITH_EVENTS);
    edn_body_set_velocity(world, bullet, xyz(900, 0, 0));
}

// The boomerang is back, and disabled, before the scenario ends.
static void play_games(void) {
    edn_world *world = trial.world;
    const edn_field_def field = field_of(xyz(1, 0, 0), 2, 1);
    edn_explosion_def blast = explosion_at(place(1, 3, 0), 500, 5);
    edn_boomerang_def throw = throw_from(trial.paddle, xyz(1, 1, 0));
    blast.occlusion = throw.disable_when_caught = true;
    throw.speed = throw.return_speed = 100;
    throw.range = 2;
    const edn_body boomerang = add(ED_DYNAMIC, place(0, 9, 0), ball(0.1F), ED_RESPONSE_TRIGGER);
    INSIST(edn_body_set_enabled(world, boomerang, false) == ED_OK);
    INSIST(edn_boomerang_throw(world, boomerang, &throw) == ED_OK);
    INSIST(edn_shape_set_field(world, first_shape(world, trial.trigger), &field) == ED_OK);
    INSIST(edn_shape_set_material(world, first_shape(world, trial.ground), belt_of(1, xyz(1, 0, 0))) ==
           ED_OK);
    INSIST(add_plain_wing(world, trial.pile[8], (transform_t){.rotation = rot_identity()}, 1));
    INSIST(edn_world_explode(world, &blast, NULL, 0) > 0);
}

// A crate that is held in a hollow of a mesh, where it needs several records.
static void add_level(void) {
    edn_world *world = trial.world;
    const ed_material ice = ed_material_make(0.02F, 0);
    edn_mesh *mesh = blob_mesh(4);
    const edn_geometry geometry = edn_geometry_scaled_mesh(mesh, vec_splat(2));
    const edn_body rock = add(ED_STATIC, place(20, 3, 0), geometry, ED_RESPONSE_COLLIDE_WITH_EVENTS);
    const edn_body crate = add(ED_DYNAMIC, place(20.3, 3.9, 0), cube(1), ED_RESPONSE_COLLIDE);
    const edn_grab_def grab = make_grab_def(crate, place(20.3, 4, 0));
    edn_mesh_release(mesh);
    INSIST(edn_shape_set_materials(world, first_shape(world, rock), &ice, 1) == ED_OK);
    INSIST(edn_grab_create(world, &grab).id);
}

// Restoring into a new world has to find room for everything.
static void move_to_new_world(const edn_snapshot *snapshot) {
    edn_hull_release(trial.hull);
    edn_world_destroy(trial.world);
    const edn_world_def def = make_world_def(&trial.heap, &trial.log);
    do {
        trial.world = edn_world_create(&def, NULL);
    } while (!trial.world);
    INSIST(edn_world_restore(trial.world, snapshot) == ED_OK);
    trial.checker = trial.saved_checker;
}

// Returns the hash at the end.
static uint64_t run_scenario(uint64_t refused) {
    trial =
        (trial_t){.heap = {.first_refused = refused, .last_refused = refused, .poison = (uint8_t)refused}};
    open_world(2);
    edn_snapshot *snapshot = NULL;
    INSIST((snapshot = edn_snapshot_create(trial.world)) != NULL);
    build();
    step(4);
    disturb();
    play_games();
    add_level();
    step(2);
    INSIST(edn_snapshot_update(trial.world, snapshot) == ED_OK);
    trial.saved_checker = trial.checker;
    move_to_new_world(snapshot);
    step(4);
    const uint64_t hash = edn_world_hash(trial.world);
    trial.heap.last_refused = 0;
    event_checker_close(&trial.checker, trial.world);
    edn_world_destroy(trial.world);
    edn_snapshot_destroy(snapshot);
    assert_int_equal(trial.heap.bytes_held, 0);
    return hash;
}

// A refusal that no call reports, such as of the room to rebuild a tree, must make no difference.
static void each_allocation_may_fail(void **state) {
    (void)state;
    const uint64_t hash = run_scenario(UINT64_MAX);
    assert_true(trial.checker.collision_enters > 10 && trial.checker.trigger_enters > 10);
    uint64_t refused = 0;
    do {
        const uint64_t outcome = run_scenario(++refused);
        if (!trial.step_was_reduced) assert_int_equal(outcome, hash);
    } while (trial.heap.refusals);
    assert_true(refused > 100);
}

static void open_built_world(void) {
    trial = (trial_t){0};
    open_world(1);
    build();
    edn_hull_release(trial.hull);
}

static void contacts_that_were_put_off_come_later(void **state) {
    (void)state;
    open_built_world();
    const uint64_t before = world_fingerprint(trial.world);
    trial.heap.last_refused = UINT64_MAX;
    assert_int_equal(edn_world_step(trial.world, STEP), ED_ERROR_OUT_OF_MEMORY);
    assert_int_equal(world_fingerprint(trial.world), before);
    trial.heap.last_refused = 0;
    step(3);
    assert_true(edn_body_get_contacts(trial.world, trial.ground, NULL, 0) >= 5);
    assert_int_equal(edn_body_get_overlaps(trial.world, trial.trigger, NULL, 0),
                     trial.checker.trigger_enters);
    edn_world_destroy(trial.world);
}

// The same motion a second time, with its enters, exits and sleep, finds all the room that it needs.
static void steps_in_steady_state_allocate_nothing(void **state) {
    (void)state;
    open_built_world();
    edn_snapshot *snapshot = edn_snapshot_create(trial.world);
    int count = 0;
    for (; count < 600 && !edn_body_is_asleep(trial.world, trial.pile[0]); ++count)
        step(1);
    assert_in_range(count, 30, 599);
    edn_snapshot *later = edn_snapshot_create(trial.world);
    const uint64_t requests = trial.heap.requests;
    assert_int_equal(edn_world_restore(trial.world, snapshot), ED_OK);
    trial.checker.count = 0;
    step(count);
    assert_int_equal(edn_snapshot_update(trial.world, later), ED_OK);
    uint64_t digest = 0;
    assert_true(digest_queries(&digest, trial.world, &(random_t){1}, 1) > 0);
    assert_int_equal(trial.heap.requests, requests);
    edn_snapshot_destroy(snapshot);
    edn_snapshot_destroy(later);
    edn_world_destroy(trial.world);
}

static void memory_bytes_is_what_the_allocator_has_given(void **state) {
    (void)state;
    test_heap_t heap = {0};
    edn_world_def def = make_world_def(&heap, NULL);
    def.thread_count = 3;
    edn_world *world = edn_world_create(&def, NULL);
    for (int i = 0; i < 60; ++i) {
        edn_body_set_name(
            world, add_body_with(world, make_body_def(ED_DYNAMIC, place(i * 0.9, 0, 0)), cube(1)), "crate");
        edn_world_step(world, STEP);
        assert_int_equal(edn_world_get_stats(world).memory_bytes, heap.bytes_held);
    }
    edn_world_destroy(world);
    assert_int_equal(heap.bytes_held, 0);
}

static void names_that_come_and_go_do_not_pile_up(void **state) {
    (void)state;
    test_heap_t heap = {0};
    const edn_world_def def = make_world_def(&heap, NULL);
    edn_world *world = edn_world_create(&def, NULL);
    const edn_body body = add_body_with(world, make_body_def(ED_DYNAMIC, place(0, 0, 0)), cube(1));
    const size_t held = heap.bytes_held;
    for (int i = 0; i < 1000; ++i)
        edn_body_set_name(world, body, i % 2 ? "duck" : "drake");
    assert_at_most(heap.bytes_held, held + 100);
    edn_world_destroy(world);
}

// The poison stands for whatever was in memory past the end of what the last step planned.
static void a_wall_built_between_steps_stops_a_fast_body(void **state) {
    (void)state;
    test_heap_t heap = {.poison = 0x41};
    const edn_world_def def = make_world_def(&heap, NULL);
    edn_world *world = edn_world_create(&def, NULL);
    const edn_body sphere = add_body_with(world, make_body_def(ED_DYNAMIC, place(0, 0, 0)), ball(0.1F));
    edn_body_set_velocity(world, sphere, xyz(600, 0, 0));
    edn_world_step(world, STEP);
    for (int i = 100; i >= 0; --i)
        add_body_with(world, make_body_def(ED_STATIC, place(15, 3 * i, 0)), cube(1));
    edn_world_step(world, STEP);
    assert_near(edn_body_get_position(world, sphere).x, 14.4, 0.05);
    edn_world_destroy(world);
}

int test_memory(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(contacts_that_were_put_off_come_later),
        cmocka_unit_test(steps_in_steady_state_allocate_nothing),
        cmocka_unit_test(memory_bytes_is_what_the_allocator_has_given),
        cmocka_unit_test(names_that_come_and_go_do_not_pile_up),
        cmocka_unit_test(a_wall_built_between_steps_stops_a_fast_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
