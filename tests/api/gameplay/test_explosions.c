// Explosions: which bodies are pushed, where and how hard, and which shapes give cover (occlusion).
#include "support/errors.h"
#include "support/fixture.h"
#include "support/gameplay.h"

// Of 2 kg.
static edn_body add_target(edn_world *world, edn_geometry geometry, point_t position) {
    const edn_body body = add_body(world, ED_DYNAMIC, geometry, position);
    edn_body_set_mass(world, body, 2);
    return body;
}

static edn_explosion_hit only_hit(edn_world *world, edn_explosion_def def) {
    edn_explosion_hit hit;
    assert_int_equal(edn_world_explode(world, &def, &hit, 1), 1);
    return hit;
}

static void the_push_falls_evenly_to_nothing_by_either_measure(void **state) {
    for (int i = 0; i < 12; ++i) {
        edn_world *world = fixture_open(state, 0);
        const double reach = 1.25 + 0.5 * i;
        const edn_body body = add_target(world, ball(0.5), place(1 - 0.6 * reach, 2 + 0.8 * reach, 0));
        edn_explosion_def def = explosion_at(place(1, 2, 0), 8, 5);
        def.measure = i % 2 ? ED_MEASURE_CENTER : ED_MEASURE_SURFACE;
        const double share = fmax(0, 1 - (i % 2 ? reach : reach - 0.5) / 5);
        assert_int_equal(edn_world_explode(world, &def, NULL, 0), share > 0);
        assert_vec_near(edn_body_get_velocity(world, body), vec_scale(xyz(-0.6, 0.8, 0), 4 * share), 1e-4);
    }
}

// From 4 m below, the line to the face at x = 3 is that of a 3-4-5 triangle. The distance is still 3.
static void the_upwards_modifier_turns_the_push_and_so_spins_the_body(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_target(world, cube(1), place(3.5, 0, 0));
    edn_body_add_explosion_force(world, body, 20, place(0, 0, 0), 6, 4, ED_IMPULSE);
    assert_vec_near(edn_body_get_velocity(world, body), xyz(3, 4, 0), 1e-4);
    assert_close(spin_of(world, body), -0.5 * 8 / (2.0 / 6), 1e-4);
}

static void each_mode_gives_its_change_of_velocity_once(void **state) {
    const double changes[] = {3 * STEP, 6 * STEP, 3, 6};
    const double reported[] = {6, 12, 6, 12};
    for (ed_force_mode mode = ED_FORCE; mode <= ED_VELOCITY_CHANGE; ++mode) {
        edn_world *world = fixture_open(state, 0);
        const edn_body body = add_target(world, ball(0.5), place(2.5, 0, 0));
        edn_explosion_def def = explosion_at(place(0, 0, 0), 12, 4);
        def.mode = mode;
        assert_vec_near(only_hit(world, def).impulse, xyz(reported[mode], 0, 0), 1e-4);
        assert_near(speed_of(world, body), mode >= ED_IMPULSE ? changes[mode] : 0, 1e-4);
        edn_body_add_explosion_force(world, body, -24, def.position, 4, 0, mode);
        step_world(world, 3);
        assert_vec_near(edn_body_get_velocity(world, body), xyz(-changes[mode], 0, 0), 1e-4);
    }
}

static void a_compound_is_pushed_once_at_its_nearest_colliding_shape(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_target(world, ball(0.5), place(4, 0, 0));
    add_shape(world, body, ball(0.5), xyz(-1.5, 0, 0));
    add_shape(world, body, ball(0.5), xyz(1.5, 0, 0));
    edn_shape_set_response(world, add_shape(world, body, ball(3.5), xyz(0, 0, 0)), ED_RESPONSE_TRIGGER);
    assert_point_near(only_hit(world, explosion_at(place(0, 0, 0), 10, 10)).point, place(2, 0, 0), 1e-4);
    assert_vec_near(edn_body_get_velocity(world, body), xyz(4, 0, 0), 1e-4);
}

static void from_inside_the_whole_push_acts_at_the_centre_of_mass(void **state) {
    for (int i = 0; i < 2 * LAST_SOLID_TYPE; ++i) {
        edn_world *world = fixture_open(state, 0);
        const edn_body body = add_target(world, sample_geometry(ED_GEOMETRY_SPHERE + i / 2), place(7, 3, 0));
        const point_t center = edn_body_get_world_center_of_mass(world, body);
        const point_t position = point_add(center, xyz(i % 2 ? 0.1 : 0, 0, 0));
        assert_near(only_hit(world, explosion_at(position, 6, 2)).distance, 0, 0);
        assert_vec_near(edn_body_get_velocity(world, body), i % 2 ? xyz(-3, 0, 0) : xyz(0, 3, 0), 1e-4);
        assert_near(spin_of(world, body), 0, 1e-4);
    }
}

static void no_radius_reaches_every_enabled_dynamic_body_in_full(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body far = add_target(world, ball(0.5), place(-5e4, 0, 0));
    const edn_body others[] = {add_body(world, ED_STATIC, cube(1), place(2, 0, 0)),
                               add_body(world, ED_KINEMATIC, cube(1), place(4, 0, 0)),
                               add_target(world, cube(1), place(6, 0, 0))};
    edn_body_set_enabled(world, others[2], false);
    assert_same(only_hit(world, explosion_at(place(0, 0, 0), 6, 0)).body, far);
    assert_vec_near(edn_body_get_velocity(world, far), xyz(-3, 0, 0), 1e-4);
    for (size_t i = 0; i < COUNT_OF(others); ++i) {
        edn_body_add_explosion_force(world, others[i], 6, place(0, 0, 0), 0, 0, ED_IMPULSE);
        assert_near(speed_of(world, others[i]), 0, 0);
    }
}

static void only_sleepers_that_are_in_range_on_its_layers_and_not_ignored_wake(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body woken = add_target(world, ball(0.5), place(2, 0, 0));
    const edn_body sleepers[] = {add_target(world, ball(0.5), place(0, 0, 0)),
                                 add_target(world, ball(0.5), place(-2, 0, 0)),
                                 add_target(world, ball(0.5), place(2.9, 2.9, 0))};
    edn_shape_set_filter(world, first_shape(world, sleepers[1]), (ed_filter){4, ED_ALL_LAYERS, 0});
    step_world(world, 40);
    assert_true(edn_body_is_asleep(world, woken));
    edn_explosion_def def = explosion_at(place(0, 0, 0), 8, 3);
    def.layers = 3;
    def.ignored_body = sleepers[0];
    assert_same(only_hit(world, def).body, woken);
    step_world(world, 30);
    assert_near(x_of(world, woken), 3, 1e-4);
    for (size_t i = 0; i < COUNT_OF(sleepers); ++i)
        assert_true(edn_body_is_asleep(world, sleepers[i]));
}

static void hits_come_nearest_first_and_all_are_pushed_whatever_the_capacity(void **state) {
    enum { COUNT = 7, CAPACITY = 4 };
    edn_world *world = fixture_open(state, 0);
    edn_body bodies[COUNT];
    for (int i = 0; i < COUNT; ++i) {
        const int rank = (3 * i + 2) % COUNT;
        bodies[rank] = add_target(world, ball(0.25), place(rank + 1.25, 0, 0));
        edn_body_set_user_data(world, bodies[rank], 100 + rank);
    }
    edn_explosion_hit hits[CAPACITY + 1] = {0};
    const edn_explosion_def def = explosion_at(place(0, 0, 0), 10, 10);
    assert_int_equal(edn_world_explode(world, &def, hits, CAPACITY), COUNT);
    for (int i = 0; i < CAPACITY; ++i) {
        assert_same(hits[i].body, bodies[i]);
        assert_int_equal(hits[i].user_data, 100 + i);
        assert_near(hits[i].distance, i + 1, 1e-4);
        assert_near(hits[i].exposure, 1, 0);
        assert_vec_near(hits[i].impulse, xyz(9 - i, 0, 0), 1e-4);
    }
    assert_int_equal(hits[CAPACITY].body.id, 0);
    for (int i = 0; i < COUNT; ++i)
        assert_near(speed_of(world, bodies[i]), (9 - i) / 2.0, 1e-4);
}

// ---- Cover

static edn_explosion_def covered_blast(point_t position) {
    edn_explosion_def def = explosion_at(position, 10, 0);
    def.occlusion = true;
    return def;
}

static void a_wall_gives_cover_unless_it_is_a_trigger_ignored_or_on_another_layer(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body body = add_target(world, cube(1), place(6, 0, 0));
    const edn_body wall = add_body(world, ED_STATIC, box(0.01, 4, 4), place(3, 0, 0));
    edn_explosion_def def = covered_blast(place(0, 0, 0));
    assert_int_equal(edn_world_explode(world, &def, NULL, 0), 0);
    assert_near(speed_of(world, body), 0, 0);
    def.cover_layers = 2;
    assert_near(only_hit(world, def).exposure, 1, 0);
    def.cover_layers = 1;
    def.ignored_body = wall;
    assert_near(only_hit(world, def).exposure, 1, 0);
    edn_shape_set_response(world, first_shape(world, wall), ED_RESPONSE_TRIGGER);
    assert_near(only_hit(world, covered_blast(place(0, 0, 0))).exposure, 1, 0);
}

// The wall is half way to a panel 2 m high, so its shadow ends at twice the height of its top.
static void partial_cover_leaves_the_share_of_the_push_that_is_in_view(void **state) {
    for (int sixths = 1; sixths < 6; ++sixths) {
        edn_world *world = fixture_open(state, 0);
        const double share = sixths / 6.0;
        const edn_body body = add_target(world, box(0.02, 2, 2), place(10, 0, 0));
        add_body(world, ED_STATIC, box(0.02, 4, 8), place(5, (1 - 2 * share) / 2 - 2, 0));
        const edn_explosion_hit hit = only_hit(world, covered_blast(place(0, 0, 0)));
        assert_near(hit.exposure, share, 0.04);
        assert_near(speed_of(world, body), 5 * hit.exposure, 1e-4);
    }
}

static void the_floor_hides_nothing_from_a_blast_that_lies_on_it(void **state) {
    for (int i = 0; i < 2 * LAST_SOLID_TYPE; ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        if (i % 2) add_floor(world);
        if (i % 2 == 0) add_body(world, ED_STATIC, edn_geometry_plane(), place(0, 0, 0));
        add_body(world, ED_DYNAMIC, sample_geometry(ED_GEOMETRY_SPHERE + i / 2), place(3, 0.5, 0));
        step_world(world, 10);
        assert_near(only_hit(world, covered_blast(place(0, 0, 0))).exposure, 1, 0);
    }
}

// A rocket goes off where its ray hit, which rounding puts on either side of the surface.
static void a_blast_on_a_wall_does_not_reach_through_it(void **state) {
    for (int i = -1; i <= 1; ++i) {
        edn_world *world = fixture_open(state, 0);
        add_body(world, ED_STATIC, box(1, 8, 8), place(0.5, 0, 0));
        const edn_body in_front = add_target(world, cube(1), place(-3, 0, 0));
        add_target(world, cube(1), place(3, 0, 0));
        const edn_explosion_hit hit = only_hit(world, covered_blast(place(1e-4 * i, 0, 0)));
        assert_same(hit.body, in_front);
        assert_near(hit.exposure, 1, 0);
    }
}

#define assert_blast_refused(field, value, status)                                                           \
    do {                                                                                                     \
        edn_explosion_def def = explosion_at(place(0, 0, 0), 10, 5);                                         \
        def.field = value;                                                                                   \
        assert_zero_result(edn_world_explode(error_fixture.world, &def, NULL, 0), status, #field);           \
    } while (0)

static void bad_input_changes_nothing(void **state) {
    (void)state;
    assert_blast_refused(radius, -1, ED_ERROR_OUT_OF_RANGE);
    assert_blast_refused(force, NAN, ED_ERROR_NOT_FINITE);
    assert_blast_refused(position, place(INFINITY, 0, 0), ED_ERROR_NOT_FINITE);
    assert_blast_refused(upwards_modifier, NAN, ED_ERROR_NOT_FINITE);
    assert_blast_refused(mode, ED_VELOCITY_CHANGE + 1, ED_ERROR_OUT_OF_RANGE);
    assert_blast_refused(measure, ED_MEASURE_CENTER + 1, ED_ERROR_OUT_OF_RANGE);
    edn_world *world = error_fixture.world;
    const edn_explosion_def def = explosion_at(place(0, 0, 0), 10, 5);

    assert_zero_result(edn_world_explode(world, &def, NULL, 1), ED_ERROR_NULL, "hits");
    assert_zero_result(edn_world_explode(world, NULL, NULL, 0), ED_ERROR_NULL, "def");
    assert_refused(
        edn_body_add_explosion_force(world, error_fixture.body, 1e20F, def.position, 5, 0, ED_IMPULSE),
        ED_ERROR_OUT_OF_RANGE, "velocity");
    assert_refused(
        edn_body_add_explosion_force(world, error_fixture.body, 1, def.position, -1, 0, ED_IMPULSE),
        ED_ERROR_OUT_OF_RANGE, "radius");
    assert_refused(edn_body_add_explosion_force(world, (edn_body){0}, 1, def.position, 1, 0, ED_IMPULSE),
                   ED_ERROR_NULL, "body");
}

static void a_crumb_that_cannot_take_its_push_spares_nothing_else(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body crumb = add_body(world, ED_DYNAMIC, ball(0.01), place(-1, 0, 0));
    const edn_body crate = add_target(world, cube(1), place(3, 0, 0));
    edn_body_set_mass(world, crumb, 1e-6F);
    const edn_explosion_def def = explosion_at(place(0, 0, 0), 200, 5);
    edn_explosion_hit hits[2];
    assert_int_equal(edn_world_explode(world, &def, hits, 2), 2);
    assert_vec_near(edn_body_get_velocity(world, crate), xyz(50, 0, 0), 1e-3);
    assert_between(speed_of(world, crumb), ED_MAX_SPEED / 2, ED_MAX_SPEED);
    assert_close(vec_length(hits[0].impulse), 1e-6 * speed_of(world, crumb), 1e-5);
}

int test_explosions(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_crumb_that_cannot_take_its_push_spares_nothing_else),
        fixture_test(the_push_falls_evenly_to_nothing_by_either_measure),
        fixture_test(the_upwards_modifier_turns_the_push_and_so_spins_the_body),
        fixture_test(each_mode_gives_its_change_of_velocity_once),
        fixture_test(a_compound_is_pushed_once_at_its_nearest_colliding_shape),
        fixture_test(from_inside_the_whole_push_acts_at_the_centre_of_mass),
        fixture_test(no_radius_reaches_every_enabled_dynamic_body_in_full),
        fixture_test(only_sleepers_that_are_in_range_on_its_layers_and_not_ignored_wake),
        fixture_test(hits_come_nearest_first_and_all_are_pushed_whatever_the_capacity),
        fixture_test(a_wall_gives_cover_unless_it_is_a_trigger_ignored_or_on_another_layer),
        fixture_test(partial_cover_leaves_the_share_of_the_push_that_is_in_view),
        fixture_test(the_floor_hides_nothing_from_a_blast_that_lies_on_it),
        fixture_test(a_blast_on_a_wall_does_not_reach_through_it),
        ERROR_TEST(bad_input_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
