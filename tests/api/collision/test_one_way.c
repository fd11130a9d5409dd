// One-way platforms.
#include "support/scenes/terrain.h"

static ed_material one_way(void) {
    ed_material material = ed_material_make(0, 0);
    material.one_way[1] = 2;
    return material;
}

static edn_body launch(edn_world *world, ed_geometry_type type, point_t from, vec_t velocity) {
    const edn_body body = add_body(world, ED_DYNAMIC, sample_geometry(type), from);
    set_surface(world, body, 0, 0);
    edn_body_set_locks(world, body, ED_LOCK_ROTATION);
    edn_body_set_velocity(world, body, velocity);
    return body;
}

// A jump from y = -2, whose feet rise to `peak`.
static edn_body jump(edn_world *world, ed_geometry_type type, double peak) {
    return launch(world, type, place(0.1, -2, 0.2), xyz(0, sqrt(2 * GRAVITY * (peak + 2.5)), 0));
}

static void a_body_jumps_up_through_and_lands_on_top(void **state) {
    for (int trial = 0; trial < 2 * TILING_COUNT * LAST_SOLID_TYPE; ++trial) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_tiled_floor(world, trial / 2 % TILING_COUNT, pose_at(0, 0, 0), 4, 0.5, one_way());
        const double peak = trial % 2 ? 0.3 : 40;
        const edn_body body = jump(world, ED_GEOMETRY_SPHERE + trial / 2 / TILING_COUNT, peak);
        const double speed = speed_of(world, body);
        const int rise = (int)(speed / GRAVITY / STEP);
        if (step_world(world, rise).collision_enters || fabs(y_of(world, body) - 0.5 - peak) > speed / 400)
            fail_msg("trial %d: it rose to %g", trial, y_of(world, body) - 0.5);
        step_world(world, rise + 30);
        if (fabs(y_of(world, body) - 0.5) > 0.002)
            fail_msg("trial %d: it ended at %g", trial, y_of(world, body));
    }
}

static void a_jump_that_falls_short_is_not_pulled_up(void **state) {
    for (int trial = 0; trial < TILING_COUNT * LAST_SOLID_TYPE; ++trial) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_tiled_floor(world, trial % TILING_COUNT, pose_at(0, 0, 0), 4, 0.5, one_way());
        const edn_body body = jump(world, ED_GEOMETRY_SPHERE + trial / TILING_COUNT, -0.1);
        if (step_world(world, 90).collision_enters || y_of(world, body) > -2)
            fail_msg("trial %d: it ended at %g", trial, y_of(world, body));
    }
}

static void a_body_passes_in_from_the_side(void **state) {
    for (int tiling = 0; tiling < TILING_COUNT; ++tiling) {
        edn_world *world = fixture_open(state, 0);
        add_tiled_floor(world, tiling, pose_at(0, 0, 0), 4, 0.5, one_way());
        const edn_body body = launch(world, ED_GEOMETRY_BOX, place(-2, 0.3, 0), xyz(4, 0, 0));
        step_world(world, 60);
        assert_point_near(edn_body_get_position(world, body), place(2, 0.3, 0), 1e-3);
    }
}

static void a_rising_platform_picks_a_body_up(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body body = launch(world, ED_GEOMETRY_BOX, place(0, 0.5, 0), xyz(0, 0, 0));
    const edn_body lift = add_body(world, ED_KINEMATIC, box(3, 0.2, 3), place(0, 2, 0));
    edn_shape_set_material(world, first_shape(world, lift), one_way());
    edn_body_set_velocity(world, lift, xyz(0, -3, 0));
    step_world(world, 60);
    assert_near(y_of(world, body), 0.5, 0.002);
    edn_body_set_velocity(world, lift, xyz(0, 3, 0));
    step_world(world, 60);
    assert_near(y_of(world, body), y_of(world, lift) + 0.6, 0.01);
}

int test_one_way(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_body_jumps_up_through_and_lands_on_top),
        fixture_test(a_jump_that_falls_short_is_not_pulled_up),
        fixture_test(a_body_passes_in_from_the_side),
        fixture_test(a_rising_platform_picks_a_body_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
