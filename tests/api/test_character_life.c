// How characters begin and end, what their bodies' functions do to them, and bad input.
#include "support/fairground.h"
#include "support/refusal.h"
#include "support/walkers.h"

static void its_settings_can_be_read_changed_and_taken_away(void **state) {
    edn_world *world = stage_open(state, GRAVITY);
    stage_floor(world);
    add_block(world, 1, 2, 0, 3);
    const edn_body walker = add_walker(world, place(0, 0, 0));
    edn_character_def def = walker_def();
    def.radius = 0.5F;
    edn_body_set_character(world, walker, &def);
    edn_character_def read = walker_def();
    assert_true(edn_body_get_character(world, walker, &read));
    assert_near(read.radius, 0.5, 0);
    walk_for(world, walker, xyz(2, 0, 0), 1, 60);
    assert_near(x_of(world, walker), 0.5, SNUG);
    assert_int_equal(edn_body_get_shapes(world, walker, NULL, 0), 1);
    edn_body_set_character(world, walker, NULL);
    assert_false(edn_body_get_character(world, walker, NULL));
    assert_int_equal(edn_body_get_shapes(world, walker, NULL, 0), 0);
}

static void it_ends_with_its_body_its_capsule_or_its_type_and_the_others_walk_on(void **state) {
    edn_world *world = stage_open(state, GRAVITY);
    stage_floor(world);
    edn_body walkers[4];
    for (int i = 0; i < 4; ++i)
        walkers[i] = add_walker(world, place(3 * i, 0, 0));
    stage_run(world, 2);
    edn_body_destroy(world, walkers[0]);
    assert_false(edn_body_get_character(world, stage_body(world, ED_KINEMATIC, place(0, 0, 0)), NULL));
    edn_shape_destroy(world, first_shape(world, walkers[1]));
    assert_false(edn_body_get_character(world, walkers[1], NULL));
    edn_body_set_type(world, walkers[2], ED_DYNAMIC);
    assert_false(edn_body_get_character(world, walkers[2], NULL));
    walk_for(world, walkers[3], xyz(2, 0, 0), 1, 60);
    assert_near(x_of(world, walkers[3]), 9 + way_in(1, 2), SNUG);
}

static void it_can_be_launched_teleported_moved_and_disabled(void **state) {
    edn_world *world = stage_open(state, GRAVITY);
    const edn_body floor = stage_floor(world);
    const edn_body walker = add_walker(world, place(0, 0, 0));
    stage_run(world, 2);
    edn_body_set_velocity(world, walker, xyz(0, 5, 0));
    pass_time(world, 0.5, 60);
    assert_near(y_of(world, walker), 25 / (2 * GRAVITY), SNUG);
    pass_time(world, 1, 60);
    edn_body_teleport(world, walker, place(7, 0.25, 0), rot_identity());
    pass_time(world, 0.1, 60);
    assert_near(y_of(world, walker), 0.25 - GRAVITY * 0.01 / 2, SNUG);
    edn_body_move_position(world, walker, place(8, 1, 0));
    stage_run(world, 1);
    edn_body_set_enabled(world, walker, false);
    pass_time(world, 0.5, 60);
    assert_point_near(edn_body_get_position(world, walker), place(8, 1, 0), 1e-5);
    edn_body_set_enabled(world, walker, true);
    pass_time(world, 0.5, 60);
    assert_true(is_grounded(world, walker));
    edn_body_destroy(world, floor);
    pass_time(world, 0.5, 60);
    assert_near(y_of(world, walker), -GRAVITY * 0.25 / 2, SNUG);
}

static void a_snapshot_holds_a_crowd(void **state) {
    edn_world *world = stage_open(state, GRAVITY);
    fairground_add_ground(world);
    fairground_add_crowd(world, 0, 12);
    stage_run(world, 15);
    edn_snapshot *snapshot = edn_snapshot_create(world);
    stage_run(world, 40);
    const uint64_t first = rig_fingerprint(world);
    edn_body bodies[64];
    for (size_t i = edn_world_get_bodies(world, bodies, COUNT_OF(bodies)); i-- > 0;)
        edn_body_set_character(world, bodies[i], NULL);
    edn_world_restore(world, snapshot);
    edn_snapshot_destroy(snapshot);
    assert_int_not_equal(rig_fingerprint(world), first);
    stage_run(world, 40);
    assert_int_equal(rig_fingerprint(world), first);
}

#define assert_setting_refused(member, value, status)                                                        \
    def = walker_def(), def.member = (value),                                                                \
    assert_refused(edn_body_set_character(world, walker, &def), status, #member)

static void bad_input_is_named_and_changes_nothing(void **state) {
    (void)state;
    edn_world *world = victim.world;
    const uint64_t before = victim.fingerprint;
    const edn_body walker = add_walker(world, place(50, 0, 0));
    victim.fingerprint = rig_fingerprint(world);
    edn_character_def def = walker_def();
    assert_refused(edn_body_set_character(world, victim.body, &def), ED_ERROR_WRONG_BODY_TYPE, "kinematic");
    assert_refused(edn_body_set_character(world, (edn_body){0}, &def), ED_ERROR_NULL, "body");
    assert_refused(edn_body_set_character(world, walker, &(edn_character_def){0}),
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
    assert_refused(edn_character_move(world, walker, xyz(NAN, 0, 0)), ED_ERROR_NOT_FINITE, "velocity");
    assert_refused(edn_character_jump(world, walker, -1), ED_ERROR_OUT_OF_RANGE, "speed");
    assert_nothing(edn_character_get_hits(world, walker, NULL, 1), ED_ERROR_NULL, "hits");
    assert_refused(edn_character_move(world, victim.body, xyz(1, 0, 0)), ED_ERROR_NOT_A_CHARACTER, "body");
    assert_refused(edn_character_crouch(world, victim.body, true), ED_ERROR_NOT_A_CHARACTER, "body");
    assert_nothing(is_grounded(world, victim.body), ED_ERROR_NOT_A_CHARACTER, "body");
    edn_body_destroy(world, walker);
    victim.fingerprint = rig_fingerprint(world);
    assert_refused(edn_character_drop(world, walker), ED_ERROR_STALE_HANDLE, "body");
    edn_world_restore(world, victim.start);
    victim.fingerprint = before;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(its_settings_can_be_read_changed_and_taken_away),
        stage_test(it_ends_with_its_body_its_capsule_or_its_type_and_the_others_walk_on),
        stage_test(it_can_be_launched_teleported_moved_and_disabled),
        stage_test(a_snapshot_holds_a_crowd),
        VICTIM_TEST(bad_input_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
