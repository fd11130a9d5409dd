// Creating and destroying characters, the effect of body functions on them, and bad input.
#include "character_builders.h"
#include "support/digest.h"
#include "support/errors.h"
#include "support/scenes/solver_scenes.h"

static void a_characters_settings_can_be_read_changed_and_taken_away(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    add_block(world, 1, 2, 0, 3);
    const edn_body character = add_character(world, place(0, 0, 0));
    edn_character_def def = make_character_def();
    def.radius = 0.5F;
    edn_body_set_character(world, character, &def);
    edn_character_def read = make_character_def();
    assert_true(edn_body_get_character(world, character, &read));
    assert_near(read.radius, 0.5, 0);
    walk_for(world, character, xyz(2, 0, 0), 1, 60);
    assert_near(x_of(world, character), 0.5, SNUG);
    assert_int_equal(edn_body_get_shapes(world, character, NULL, 0), 1);
    edn_body_set_character(world, character, NULL);
    assert_false(edn_body_get_character(world, character, NULL));
    assert_int_equal(edn_body_get_shapes(world, character, NULL, 0), 0);
}

static void a_character_ends_with_its_body_capsule_or_type_and_others_walk_on(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    edn_body characters[4];
    for (int i = 0; i < 4; ++i)
        characters[i] = add_character(world, place(3 * i, 0, 0));
    step_world(world, 2);
    edn_body_destroy(world, characters[0]);
    assert_false(edn_body_get_character(world, add_empty_body(world, ED_KINEMATIC, place(0, 0, 0)), NULL));
    edn_shape_destroy(world, first_shape(world, characters[1]));
    assert_false(edn_body_get_character(world, characters[1], NULL));
    edn_body_set_type(world, characters[2], ED_DYNAMIC);
    assert_false(edn_body_get_character(world, characters[2], NULL));
    walk_for(world, characters[3], xyz(2, 0, 0), 1, 60);
    assert_near(x_of(world, characters[3]), 9 + distance_from_rest(1, 2), SNUG);
}

static void a_character_can_be_launched_teleported_moved_and_disabled(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body floor = add_floor(world);
    const edn_body character = add_character(world, place(0, 0, 0));
    step_world(world, 2);
    edn_body_set_velocity(world, character, xyz(0, 5, 0));
    pass_time(world, 0.5, 60);
    assert_near(y_of(world, character), 25 / (2 * GRAVITY), SNUG);
    pass_time(world, 1, 60);
    edn_body_teleport(world, character, place(7, 0.25, 0), rot_identity());
    pass_time(world, 0.1, 60);
    assert_near(y_of(world, character), 0.25 - GRAVITY * 0.01 / 2, SNUG);
    edn_body_move_position(world, character, place(8, 1, 0));
    step_world(world, 1);
    edn_body_set_enabled(world, character, false);
    pass_time(world, 0.5, 60);
    assert_point_near(edn_body_get_position(world, character), place(8, 1, 0), 1e-5);
    edn_body_set_enabled(world, character, true);
    pass_time(world, 0.5, 60);
    assert_true(is_grounded(world, character));
    edn_body_destroy(world, floor);
    pass_time(world, 0.5, 60);
    assert_near(y_of(world, character), -GRAVITY * 0.25 / 2, SNUG);
}

static void a_snapshot_holds_a_crowd(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    solver_scene_add_ground(world);
    solver_scene_add_crowd(world, 0, 12);
    step_world(world, 15);
    edn_snapshot *snapshot = edn_snapshot_create(world);
    step_world(world, 40);
    const uint64_t first = world_fingerprint(world);
    edn_body bodies[64];
    for (size_t i = edn_world_get_bodies(world, bodies, COUNT_OF(bodies)); i-- > 0;)
        edn_body_set_character(world, bodies[i], NULL);
    edn_world_restore(world, snapshot);
    edn_snapshot_destroy(snapshot);
    assert_int_not_equal(world_fingerprint(world), first);
    step_world(world, 40);
    assert_int_equal(world_fingerprint(world), first);
}

#define assert_setting_refused(member, value, status)                                                        \
    def = make_character_def(), def.member = (value),                                                        \
    assert_refused(edn_body_set_character(world, character, &def), status, #member)

static void bad_input_is_named_and_changes_nothing(void **state) {
    (void)state;
    edn_world *world = error_fixture.world;
    const uint64_t before = error_fixture.fingerprint;
    const edn_body character = add_character(world, place(50, 0, 0));
    error_fixture.fingerprint = world_fingerprint(world);
    edn_character_def def = make_character_def();
    assert_refused(edn_body_set_character(world, error_fixture.body, &def), ED_ERROR_WRONG_BODY_TYPE,
                   "kinematic");
    assert_refused(edn_body_set_character(world, (edn_body){0}, &def), ED_ERROR_NULL, "body");
    assert_refused(edn_body_set_character(world, character, &(edn_character_def){0}),
                   ED_ERROR_DEF_NOT_INITIALIZED, "character_def_init");
    assert_setting_refused(radius, 0, ED_ERROR_NOT_POSITIVE);
    assert_setting_refused(height, 0.5F, ED_ERROR_OUT_OF_RANGE);
    assert_setting_refused(crouch_height, 2, ED_ERROR_OUT_OF_RANGE);
    assert_setting_refused(slope_limit, 45, ED_ERROR_OUT_OF_RANGE);
    assert_setting_refused(step_height, -1, ED_ERROR_OUT_OF_RANGE);
    assert_setting_refused(snap_distance, NAN, ED_ERROR_NOT_FINITE);
    assert_setting_refused(acceleration, 0, ED_ERROR_NOT_POSITIVE);
    assert_setting_refused(air_acceleration, -1, ED_ERROR_OUT_OF_RANGE);
    assert_setting_refused(mass, -1, ED_ERROR_NOT_POSITIVE);
    assert_setting_refused(push_force, INFINITY, ED_ERROR_NOT_FINITE);
    assert_setting_refused(swim_depth, 0, ED_ERROR_NOT_POSITIVE);
    assert_refused(edn_character_move(world, character, xyz(NAN, 0, 0)), ED_ERROR_NOT_FINITE, "velocity");
    assert_refused(edn_character_jump(world, character, -1), ED_ERROR_OUT_OF_RANGE, "speed");
    assert_zero_result(edn_character_get_hits(world, character, NULL, 1), ED_ERROR_NULL, "hits");
    assert_refused(edn_character_move(world, error_fixture.body, xyz(1, 0, 0)), ED_ERROR_NOT_A_CHARACTER,
                   "body");
    assert_refused(edn_character_crouch(world, error_fixture.body, true), ED_ERROR_NOT_A_CHARACTER, "body");
    assert_zero_result(is_grounded(world, error_fixture.body), ED_ERROR_NOT_A_CHARACTER, "body");
    edn_body_destroy(world, character);
    error_fixture.fingerprint = world_fingerprint(world);
    assert_refused(edn_character_drop(world, character), ED_ERROR_STALE_HANDLE, "body");
    edn_world_restore(world, error_fixture.start);
    error_fixture.fingerprint = before;
}

int test_character_life(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_characters_settings_can_be_read_changed_and_taken_away),
        fixture_test(a_character_ends_with_its_body_capsule_or_type_and_others_walk_on),
        fixture_test(a_character_can_be_launched_teleported_moved_and_disabled),
        fixture_test(a_snapshot_holds_a_crowd),
        ERROR_TEST(bad_input_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
