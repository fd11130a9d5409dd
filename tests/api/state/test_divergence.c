// A body that blows up is set aside and reported, and those that it touches or is jointed to go on.
#include "support/builders.h"
#include "support/events.h"
#include "support/gameplay.h"
#include "support/water.h"

#include <string.h>

enum { ROW = 5, MIDDLE = 2 };

static struct {
    error_log_t log;
    edn_world *world;
    edn_body row[ROW];
    event_checker_t checker;
} lab;

static void open_world(ed_simd simd, int thread_count) {
    memset(&lab, 0, sizeof lab);
    edn_world_def def = make_world_def(NULL, &lab.log);
    def.simd = simd;
    def.thread_count = thread_count;
    def.allow_sleep = false;
    lab.world = edn_world_create(&def, NULL);
}

static int set_up(void **state) {
    (void)state;
    open_world(ED_SIMD_AUTO, 1);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    event_checker_close(&lab.checker, lab.world);
    edn_world_destroy(lab.world);
    return 0;
}

static ed_status step(void) {
    const ed_status status = edn_world_step(lab.world, STEP);
    event_checker_read(&lab.checker, lab.world);
    return status;
}

static void run(int steps) {
    for (int i = 0; i < steps; ++i)
        assert_int_equal(step(), ED_OK);
    assert_world_valid(lab.world, &lab.log);
}

// Cubes that touch, along x.
static void add_row(double y) {
    for (int i = 0; i < ROW; ++i)
        lab.row[i] = add_body_with(lab.world, make_body_def(ED_DYNAMIC, place(i, y, 0)), cube(1));
    edn_body_set_name(lab.world, lab.row[MIDDLE], "rocket");
}

static void add_row_on_the_ground(void) {
    add_body_with(lab.world, make_body_def(ED_STATIC, place(0, 0, 0)), edn_geometry_plane());
    add_row(0.5);
    run(10);
}

// The others are left as they were before the step.
static void assert_only_the_rocket_goes(void) {
    point_t places[ROW];
    vec_t velocities[ROW];
    for (int i = 0; i < ROW; ++i) {
        places[i] = edn_body_get_position(lab.world, lab.row[i]);
        velocities[i] = edn_body_get_velocity(lab.world, lab.row[i]);
    }
    assert_int_equal(step(), ED_ERROR_DIVERGED);
    assert_non_null(strstr(lab.log.last.message, "\"rocket\""));
    assert_null(strstr(lab.log.last.message, "more"));
    for (int i = 0; i < ROW; ++i) {
        assert_int_equal(edn_body_is_enabled(lab.world, lab.row[i]), i != MIDDLE);
        assert_at_most(vec_length(point_sub(edn_body_get_position(lab.world, lab.row[i]), places[i])), 0);
        assert_vec_near(edn_body_get_velocity(lab.world, lab.row[i]),
                        i == MIDDLE ? vec_splat(0) : velocities[i], 0);
    }
}

static void assert_the_rest_stay_calm(double top_speed) {
    for (int i = 0; i < 30; ++i) {
        run(1);
        for (int k = 0; k < ROW; ++k)
            assert_at_most(vec_length(edn_body_get_velocity(lab.world, lab.row[k])), top_speed);
    }
}

// These give it from 2e9 m/s to more than a float can square.
static void a_diverging_push_does_not_reach_what_it_touches(void **state) {
    (void)state;
    add_row_on_the_ground();
    static const float forces[] = {4e14F, 1e18F, 1e24F};
    for (size_t i = 0; i < COUNT_OF(forces); ++i) {
        edn_body_add_force(lab.world, lab.row[MIDDLE], xyz(forces[i], 0, 0), ED_FORCE);
        assert_only_the_rocket_goes();
        assert_the_rest_stay_calm(0.05);
        edn_body_set_enabled(lab.world, lab.row[MIDDLE], true);
        assert_the_rest_stay_calm(0.05);
    }
}

static void a_diverging_force_field_does_not_spread(void **state) {
    (void)state;
    add_row_on_the_ground();
    const edn_body fan =
        add_body_with(lab.world, make_body_def(ED_STATIC, place(MIDDLE, 0.5, 0)), cube(0.2F));
    edn_field_def field = field_of(xyz(1e24, 0, 0), 0, 0);
    field.mode = ED_FORCE;
    edn_shape_set_response(lab.world, first_shape(lab.world, fan), ED_RESPONSE_TRIGGER);
    edn_shape_set_field(lab.world, first_shape(lab.world, fan), &field);
    assert_only_the_rocket_goes();
    assert_the_rest_stay_calm(0.05);
}

// A chain of hinges, most with limits and all of which can break, held at one end by a grab.
static void joints_and_grabs_neither_break_nor_remember(void **state) {
    (void)state;
    edn_joint joints[ROW - 1];
    edn_world_set_gravity(lab.world, vec_splat(0));
    add_row(0);
    for (int i = 0; i < ROW - 1; ++i) {
        edn_joint_def def = make_joint_def(ED_JOINT_HINGE, lab.row[i], lab.row[i + 1], place(i + 0.5, 0, 0));
        def.break_force = 1e6F;
        joints[i] = edn_joint_create(lab.world, &def);
        if (i)
            edn_joint_set_limit(lab.world, joints[i], ED_AXIS_ANGLE, (ed_joint_limit){.min = -1, .max = 1});
    }
    const edn_grab_def def = make_grab_def(lab.row[0], place(0, 0, 0));
    const edn_grab grab = edn_grab_create(lab.world, &def);
    edn_grab_set_target(lab.world, grab, place(0, 0.02, 0));
    run(3);
    edn_body_add_torque(lab.world, lab.row[MIDDLE], about_z(1e24), ED_FORCE);
    assert_only_the_rocket_goes();
    assert_at_most(vec_length(edn_grab_get_force(lab.world, grab)), 1e5);
    for (int i = 0; i < ROW - 1; ++i) {
        assert_true(edn_joint_is_valid(lab.world, joints[i]));
        assert_near(edn_joint_get_position(lab.world, joints[i], ED_AXIS_ANGLE), 0, 0.1);
    }
    assert_the_rest_stay_calm(0.5);
}

static void a_raft_floats_on_without_a_splash(void **state) {
    (void)state;
    add_sea(lab.world, NULL, 0);
    add_row(0);
    for (int i = 0; i < ROW; ++i) {
        edn_shape_set_density(lab.world, first_shape(lab.world, lab.row[i]), WATER_DENSITY / 2);
        const edn_joint_def def =
            make_joint_def(ED_JOINT_FIXED, lab.row[i], lab.row[(i + 1) % ROW], place(i, 0, 0));
        if (i + 1 < ROW) edn_joint_create(lab.world, &def);
    }
    run(5);
    edn_body_add_force(lab.world, lab.row[MIDDLE], xyz(0, 1e24, 0), ED_FORCE);
    assert_only_the_rocket_goes();
    size_t count = 0;
    edn_world_get_water_events(lab.world, &count);
    assert_int_equal(count, 0);
    assert_between(wet_share(lab.world, lab.row[0]), 0, 1);
    run(1);
    const edn_water_event *events = edn_world_get_water_events(lab.world, &count);
    assert_true(count == 1 && events->body.id == lab.row[MIDDLE].id);
    assert_near(wet_share(lab.world, lab.row[0]), 0.5, 0.01);
    assert_the_rest_stay_calm(0.05);
}

// None of them would blow up alone. The rocket is the one that was moving.
static void with_no_culprit_only_one_body_goes(void **state) {
    (void)state;
    edn_world_set_gravity(lab.world, vec_splat(0));
    add_row(0);
    const edn_body ram = add_body_with(lab.world, make_body_def(ED_KINEMATIC, place(-1, 0, 0)), cube(1));
    for (int i = 0; i < ROW; ++i) {
        const edn_joint_def def =
            make_joint_def(ED_JOINT_FIXED, i ? lab.row[i - 1] : ram, lab.row[i], place(i, 0, 0));
        edn_joint_create(lab.world, &def);
    }
    run(1);
    edn_body_set_velocity(lab.world, lab.row[MIDDLE], xyz(0, 1, 0));
    edn_body_move_position(lab.world, ram, place(1e9, 0, 0));
    assert_only_the_rocket_goes();
    edn_body_destroy(lab.world, ram);
    assert_the_rest_stay_calm(0.05);
}

static void the_report_counts_those_that_it_does_not_name(void **state) {
    (void)state;
    add_row_on_the_ground();
    for (int i = MIDDLE; i < ROW; ++i)
        edn_body_add_force(lab.world, lab.row[i], xyz(-1e24, 0, 0), ED_FORCE);
    assert_int_equal(step(), ED_ERROR_DIVERGED);
    assert_non_null(strstr(lab.log.last.message, "with 2 more"));
    for (int i = 0; i < ROW; ++i)
        assert_int_equal(edn_body_is_enabled(lab.world, lab.row[i]), i < MIDDLE);
}

// The wall is one island, large enough to be shared among threads. Returns where a stack beside it ends up.
static point_t play_beside_a_wall(ed_simd simd, int thread_count, float force, uint64_t *hash) {
    open_world(simd, thread_count);
    add_body_with(lab.world, make_body_def(ED_STATIC, place(0, 0, 0)), edn_geometry_plane());
    edn_body brick = {0};
    for (int i = 0; i < 600; ++i) {
        const int course = i / 150;
        brick = add_body_with(
            lab.world, make_body_def(ED_DYNAMIC, place(10 + i % 150 + course % 2 * 0.5, 0.5 + course, 0)),
            cube(1));
    }
    add_body_with(lab.world, make_body_def(ED_DYNAMIC, place(0, 0.5, 0)), cube(1));
    const edn_body top = add_body_with(lab.world, make_body_def(ED_DYNAMIC, place(0.6, 1.5, 0)), cube(1));
    run(1);
    edn_body_add_force(lab.world, brick, xyz(0, -force, 0), ED_FORCE);
    assert_int_equal(step(), force > 0 ? ED_ERROR_DIVERGED : ED_OK);
    run(2);
    assert_int_equal(edn_world_get_stats(lab.world).awake_body_count, 602 - (force > 0));
    const point_t end = edn_body_get_position(lab.world, top);
    *hash = edn_world_hash(lab.world);
    edn_world_destroy(lab.world);
    return end;
}

static void other_islands_feel_nothing_and_every_path_agrees(void **state) {
    (void)state;
    uint64_t hashes[3];
    const point_t calm = play_beside_a_wall(ED_SIMD_AUTO, 1, 0, &hashes[0]);
    const point_t wild = play_beside_a_wall(ED_SIMD_AUTO, 1, 1e24F, &hashes[1]);
    play_beside_a_wall(ED_SIMD_SCALAR, 3, 1e24F, &hashes[2]);
    assert_memory_equal(&calm, &wild, sizeof calm);
    assert_int_equal(hashes[1], hashes[2]);
}

int test_divergence(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_diverging_push_does_not_reach_what_it_touches, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_diverging_force_field_does_not_spread, set_up, tear_down),
        cmocka_unit_test_setup_teardown(joints_and_grabs_neither_break_nor_remember, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_raft_floats_on_without_a_splash, set_up, tear_down),
        cmocka_unit_test_setup_teardown(with_no_culprit_only_one_body_goes, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_report_counts_those_that_it_does_not_name, set_up, tear_down),
        cmocka_unit_test(other_islands_feel_nothing_and_every_path_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
