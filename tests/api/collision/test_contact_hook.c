// The contact hook (pre-solve callback), which edits or drops contacts.
#include "support/errors.h"
#include "support/scenes/terrain.h"

typedef struct hearing {
    edn_world *world;
    int calls;
    bool keeps;
    float friction, lift;
    vec_t belt;
    edn_contact_edit last;
} hearing_t;

static bool hear(void *context, edn_contact_edit *contact) {
    hearing_t *hearing = context;
    ++hearing->calls;
    hearing->last = *contact;
    contact->static_friction = contact->dynamic_friction = hearing->friction;
    contact->surface_velocity = hearing->belt;
    for (uint32_t i = 0; i < contact->point_count; ++i)
        contact->separations[i] -= hearing->lift;
    return hearing->keeps;
}

// A box on a floor that calls the hook.
static edn_body set_up(void **state, hearing_t *hearing, tiling_t tiling) {
    hearing->world = fixture_open(state, GRAVITY);
    add_tiled_floor(hearing->world, tiling, pose_at(0, 0, 0), 1, 40, ed_material_make(0.6F, 0));
    const edn_body body = add_body(hearing->world, ED_DYNAMIC, cube(1), place(3, 0.5, -1));
    edn_shape_set_calls_hook(hearing->world, first_shape(hearing->world, body), true);
    edn_world_set_contact_hook(hearing->world, hear, hearing);
    return body;
}

static void the_hook_hears_of_a_contact_once_in_each_step_and_only_if_asked(void **state) {
    hearing_t hearing = {.keeps = true};
    const edn_body body = set_up(state, &hearing, TILING_MESH);
    add_body(hearing.world, ED_DYNAMIC, cube(1), place(-3, 0.5, 0));
    step_world(hearing.world, 10);
    assert_int_equal(hearing.calls, 10);
    assert_same(hearing.last.b.body, body);
    assert_vec_near(hearing.last.normal, xyz(0, 1, 0), 1e-6);
    assert_int_equal(hearing.last.point_count, 2 * (DIM - 1));
    assert_near(fabs(hearing.last.points[0].x - 3), 0.5, 1e-3);
    assert_near(hearing.last.dynamic_friction, 0.6, 1e-6);
    edn_shape_set_calls_hook(hearing.world, first_shape(hearing.world, body), false);
    assert_false(edn_shape_get_calls_hook(hearing.world, first_shape(hearing.world, body)));
    step_world(hearing.world, 10);
    assert_int_equal(hearing.calls, 10);
}

static void edits_reach_the_solver(void **state) {
    for (int tiling = 0; tiling < TILING_COUNT; ++tiling) {
        hearing_t hearing = {.keeps = true, .friction = 0.1F, .lift = 0.01F, .belt = xyz(-5, 0, 0)};
        const edn_body body = set_up(state, &hearing, tiling);
        step_world(hearing.world, 120);
        assert_vec_near(edn_body_get_velocity(hearing.world, body), xyz(0.1 * GRAVITY * 2, 0, 0), 0.03);
        assert_near(y_of(hearing.world, body), 0.51, 0.001);
    }
}

static void a_dropped_contact_lets_go_with_one_exit(void **state) {
    hearing_t hearing = {.keeps = true};
    const edn_body body = set_up(state, &hearing, TILING_MESH);
    assert_int_equal(step_world(hearing.world, 10).collision_enters, 1);
    hearing.keeps = false;
    edn_body_set_velocity(hearing.world, body, xyz(0, -60, 0));
    const event_counts_t counts = step_world(hearing.world, 30);
    assert_int_equal(counts.collision_enters, 0);
    assert_int_equal(counts.collision_exits, 1);
    assert_near(y_of(hearing.world, body), 0.5 - 30 - GRAVITY / 8, 0.05);
}

static bool meddle(void *context, edn_contact_edit *contact) {
    hearing_t *hearing = context;
    ++hearing->calls;
    assert_true(edn_world_raycast(hearing->world, place(3, 5, -1), xyz(0, -9, 0), NULL, NULL));
    assert_int_equal(edn_body_destroy(hearing->world, contact->b.body), ED_ERROR_BUSY);
    assert_int_equal(edn_world_step(hearing->world, STEP), ED_ERROR_BUSY);
    contact->restitution = NAN;
    return true;
}

static void remember(void *context, const ed_error *error) {
    *(ed_error *)context = *error;
}

static void a_hook_can_ask_but_neither_change_the_world_nor_spoil_it(void **state) {
    ed_error error = {0};
    edn_world_def def = fixture_def(GRAVITY);
    def.diagnostic = remember;
    def.diagnostic_context = &error;
    hearing_t hearing = {.world = fixture_open_with(state, &def)};
    add_floor(hearing.world);
    const edn_body body = add_body(hearing.world, ED_DYNAMIC, cube(1), place(3, 0.5, -1));
    edn_shape_set_calls_hook(hearing.world, first_shape(hearing.world, body), true);
    edn_world_set_contact_hook(hearing.world, meddle, &hearing);
    assert_int_equal(edn_world_step(hearing.world, STEP), ED_ERROR_OUT_OF_RANGE);
    assert_error(error, ED_ERROR_OUT_OF_RANGE, "restitution");
    assert_int_equal(hearing.calls, 1);
    assert_near(y_of(hearing.world, body), 0.5, 0.001);
}

int test_contact_hook(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(the_hook_hears_of_a_contact_once_in_each_step_and_only_if_asked),
        fixture_test(edits_reach_the_solver),
        fixture_test(a_dropped_contact_lets_go_with_one_exit),
        fixture_test(a_hook_can_ask_but_neither_change_the_world_nor_spoil_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
