// Surface velocity: friction acts as if the surface moved.
#include "support/fixture.h"
#include "support/gameplay.h"

#define FRICTION 0.4

static void set_belt(edn_world *world, edn_body body, vec_t velocity) {
    edn_shape_set_material(world, first_shape(world, body), belt_of(FRICTION, velocity));
}

static edn_body add_load(edn_world *world, edn_geometry geometry) {
    const edn_body body = add_body(world, ED_DYNAMIC, geometry, place(0, 0.5, 0));
    set_surface(world, body, FRICTION, 0);
    return body;
}

// Friction gives mu g, so a crate has half of 4 m/s after half a second, and all of it after one.
static void assert_carried_along(edn_world *world, edn_body crate, vec_t direction) {
    step_world(world, 30);
    assert_vec_near(edn_body_get_velocity(world, crate), vec_scale(direction, 2), 0.02);
    step_world(world, 60);
    assert_vec_near(edn_body_get_velocity(world, crate), vec_scale(direction, 4), 2e-3);
}

static void a_belt_of_any_length_brings_a_crate_up_to_its_speed(void **state) {
    const vec_t direction = vec_normalize_or(xyz(-3, 0, 4), xyz(0, 0, 0));
    for (int i = 0; i < 3; ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body belt =
            i ? add_floor(world) : add_body(world, ED_STATIC, edn_geometry_plane(), place(0, 0, 0));
        if (i == 2) edn_body_set_type(world, belt, ED_KINEMATIC);
        set_belt(world, belt, vec_scale(direction, 4));
        assert_carried_along(world, add_load(world, cube(1)), direction);
        assert_near(x_of(world, belt), 0, 0);
    }
}

// Two quarter turns put the belt upside down.
static void the_velocity_turns_with_the_shape_and_its_body(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body belt = add_floor(world);
    edn_shape_set_transform(world, first_shape(world, belt), (transform_t){xyz(0, 0, 0), tilt(PI / 2)});
    set_rotation(world, belt, tilt(PI / 2));
    set_belt(world, belt, xyz(4, 0, 0));
    assert_carried_along(world, add_load(world, cube(1)), xyz(-1, 0, 0));
}

// As a tank's track does. The crate is on its side, so its own y is the world's -x.
static void a_moving_surface_drives_its_own_body_the_other_way(void **state) {
    for (int is_first = 0; is_first < 2; ++is_first) {
        edn_world *world = fixture_open(state, GRAVITY);
        edn_body tank = is_first ? add_load(world, cube(1)) : (edn_body){0};
        set_surface(world, add_floor(world), FRICTION, 0);
        if (!is_first) tank = add_load(world, cube(1));
        set_rotation(world, tank, tilt(PI / 2));
        set_belt(world, tank, xyz(0, 4, 0));
        assert_carried_along(world, tank, xyz(1, 0, 0));
    }
}

static void two_surface_velocities_add_up_and_the_part_along_the_normal_does_nothing(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    set_belt(world, add_floor(world), xyz(1, 7, 0));
    const edn_body tank = add_load(world, cube(1));
    set_belt(world, tank, xyz(-3, 0, 0));
    assert_carried_along(world, tank, xyz(1, 0, 0));
}

// Angular momentum about the contact is kept, so with I = k m r^2 it rolls at k / (1 + k) of the belt's
// speed.
static void a_ball_rolls_backwards_and_goes_at_a_part_of_the_speed(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    set_belt(world, add_floor(world), xyz(3, 0, 0));
    const edn_body body = add_load(world, ball(0.5));
    const double k = DIM == 3 ? 0.4 : 0.5;
    step_world(world, 120);
    assert_close(edn_body_get_velocity(world, body).x, 3 * k / (1 + k), 0.01);
    assert_close(spin_of(world, body), 3 / (1 + k) / 0.5, 0.01);
}

static void a_belt_slower_than_sleep_still_carries_a_stack(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    set_belt(world, add_floor(world), xyz(0.01, 0, 0));
    add_load(world, cube(1));
    const edn_body top = add_body(world, ED_DYNAMIC, cube(1), place(0, 1.5, 0));
    step_world(world, 600);
    assert_false(edn_body_is_asleep(world, top));
    assert_close(x_of(world, top), 0.1, 0.02);
}

static void a_belt_can_be_started_reversed_and_stopped(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body belt = add_floor(world);
    const edn_body crate = add_load(world, cube(1));
    step_world(world, 60);
    assert_true(edn_body_is_asleep(world, crate));
    set_belt(world, belt, xyz(4, 0, 0));
    assert_carried_along(world, crate, xyz(1, 0, 0));
    set_belt(world, belt, xyz(-4, 0, 0));
    step_world(world, 60);
    assert_carried_along(world, crate, xyz(-1, 0, 0));
    set_belt(world, belt, xyz(0, 0, 0));
    step_world(world, 120);
    assert_true(edn_body_is_asleep(world, crate));
}

static void a_crate_held_by_a_stop_moves_off_when_that_goes(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    set_belt(world, add_floor(world), xyz(4, 0, 0));
    const edn_body stop = add_body(world, ED_STATIC, cube(1), place(1, 0.5, 0));
    const edn_body crate = add_load(world, cube(1));
    step_world(world, 90);
    assert_near(x_of(world, crate), 0, 0.01);
    assert_false(edn_body_is_asleep(world, crate));
    edn_body_destroy(world, stop);
    assert_carried_along(world, crate, xyz(1, 0, 0));
}

int test_conveyors(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_belt_of_any_length_brings_a_crate_up_to_its_speed),
        fixture_test(the_velocity_turns_with_the_shape_and_its_body),
        fixture_test(a_moving_surface_drives_its_own_body_the_other_way),
        fixture_test(two_surface_velocities_add_up_and_the_part_along_the_normal_does_nothing),
        fixture_test(a_ball_rolls_backwards_and_goes_at_a_part_of_the_speed),
        fixture_test(a_belt_slower_than_sleep_still_carries_a_stack),
        fixture_test(a_belt_can_be_started_reversed_and_stopped),
        fixture_test(a_crate_held_by_a_stop_moves_off_when_that_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
