// Settings that only 3D water has: a heading, rows, and waves that cross.
#include "support/errors.h"
#include "support/fixture.h"
#include "support/water.h"

// A turn about y takes x towards -z.
static void a_heading_turns_the_bounds_alone(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_water_def def = water_with(NULL, 0);
    def.size = xyz(100, 2, 4);
    def.heading = PI / 4;
    def.flow = xyz(1, 0, 0);
    const edn_water river = edn_water_create(world, &def);
    assert_same(edn_world_find_water(world, place(20, -1, -20), ED_ALL_LAYERS), river);
    assert_false(edn_world_find_water(world, place(20, -1, 20), ED_ALL_LAYERS).id);
    assert_false(edn_world_find_water(world, place(20, -1, 0), ED_ALL_LAYERS).id);
    assert_vec_near(edn_water_get_sample(world, river, place(0, -1, 0)).velocity, def.flow, 0);
}

// A wave across x rolls a raft as one along x pitches it.
static void a_raft_answers_a_wave_from_any_side_alike(void **state) {
    pose_t ends[2];
    const rot_t turn = rot_from_angular(about(0, 2, 0));
    for (int is_turned = 0; is_turned < 2; ++is_turned) {
        edn_world *world = fixture_open(state, GRAVITY);
        edn_wave wave = wave_along_x(0.15, 7);
        wave.steepness = 1;
        wave.direction = rot_apply(is_turned ? turn : rot_identity(), xyz(1, 0, 0.4));
        add_sea(world, &wave, 1);
        const edn_body raft = add_float(world, box(4, 0.5, 2), 500, place(0, 0, 0));
        if (is_turned) set_rotation(world, raft, turn);
        step_world(world, 200);
        ends[is_turned] = edn_body_get_pose(world, raft);
    }
    assert_vec_near(point_to_vec(ends[1].position), rot_apply(turn, point_to_vec(ends[0].position)), 1e-3);
    assert_rot_near(ends[1].rotation, rot_mul(turn, ends[0].rotation), 1e-3);
}

static void waves_at_right_angles_do_not_add_up_to_a_loop(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_wave waves[] = {wave_along_x(0.9, 2 * PI), wave_along_x(0.9, 2 * PI)};
    waves[0].steepness = waves[1].steepness = 1;
    waves[1].direction = xyz(0, 0, 1);
    assert_true(add_sea(world, waves, 2).id);
}

static void a_bad_heading_and_too_few_rows_are_refused(void **state) {
    (void)state;
    edn_water_def def = water_with(NULL, 0);
    def.position.y = -100;
    const edn_water water = edn_water_create(error_fixture.world, &def);
    error_fixture_accept();
    def.heading = NAN;
    assert_zero_result(edn_water_create(error_fixture.world, &def).id, ED_ERROR_NOT_FINITE, "heading");
    const edn_water_grid grid = grid_over(place(0, 0, 0), xyz(1, 0, 1), 2, 1);
    vec_t vertices[4];
    assert_refused(edn_water_fill_grid(error_fixture.world, water, &grid, vertices, NULL),
                   ED_ERROR_OUT_OF_RANGE, "grid.rows");
}

int test_water_space(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_heading_turns_the_bounds_alone),
        fixture_test(a_raft_answers_a_wave_from_any_side_alike),
        fixture_test(waves_at_right_angles_do_not_add_up_to_a_loop),
        ERROR_TEST(a_bad_heading_and_too_few_rows_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
